//! Lengths, bases, bodies of stands and lines on the table, and the distances between them.
//!
//! Most of a battle's time goes on moves and shots that a computer player tries and rejects. So
//! every test between pieces begins with their bounding circles, and a straight `Body` keeps only
//! its first stand and the step to the next.

pub mod arc;
pub mod base;
pub mod body;
pub mod bounds;
pub mod contact;
pub mod crowd;
pub mod gaps;
pub mod grid;
pub mod inches;
pub mod lines;
pub mod measure;
pub mod outline;
pub mod path;
pub mod ranking;
