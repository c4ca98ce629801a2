//! How a rule set shows itself on screen, on paper and in the lab.

pub mod describe;
pub mod gauge;
pub mod marks;
pub mod report;
