//! The table itself: what is on it, how it is painted, and how it is handled.

pub mod chits;
pub mod paint;
pub mod scene;
pub mod smoke;
pub mod surface;
pub mod viewport;
