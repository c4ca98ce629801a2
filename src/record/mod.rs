//! What is kept on disk between one sitting and the next.

mod campaign;
mod shelf;
#[cfg(test)]
mod tests;

pub use self::{
    campaign::{CHANGES_ON, Fortune, Fought, Progress},
    shelf::{Shelf, Unkept},
};
