//! Lengths, bases, bodies of stands and lines on the table, and the distances between them.

pub mod arc;
pub mod base;
pub mod body;
pub mod contact;
pub mod crowd;
pub mod gaps;
pub mod inches;
pub mod lines;
pub mod measure;
pub mod outline;
pub mod path;
pub mod ranking;
