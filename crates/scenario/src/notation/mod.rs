//! RON as people type it, and as they like to find it written.
//!
//! The `ron` crate stops at the first fault, minds the case of every keyword, and keeps no places.
//! So text is parsed here into a tree that knows where each value is, and read from that.
//!
//! A value that cannot be read is noted and left blank, so one pass finds every slip, and the
//! checks that follow say nothing more of a blank.

mod blank;
mod comments;
mod parse;
mod read;
mod scan;
#[cfg(test)]
mod tests;
mod tree;
mod words;
mod write;

use std::ops::Range;

pub use self::{
    parse::{Parsed, parse},
    read::read,
    tree::{Key, Node, Place},
    words::{Quantity, is_same_keyword, is_same_name, nearest},
    write::write,
};

/// A fault in the way that something is written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slip {
    pub span: Range<usize>,
    pub cause: String,
    pub help: String,
}

/// The slips in one text. Past so many they are only counted.
#[derive(Debug, Default)]
pub struct Slips {
    pub kept: Vec<Slip>,
    pub more: usize,
}

impl Slips {
    const MOST: usize = 100;

    fn note(&mut self, span: Range<usize>, cause: impl ToString, help: impl ToString) {
        if self.kept.len() < Self::MOST {
            self.kept.push(Slip { span, cause: cause.to_string(), help: help.to_string() });
        } else {
            self.more += 1;
        }
    }
}
