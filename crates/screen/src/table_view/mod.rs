//! The table itself: what is on it, how it is painted, and how it is handled.
//!
//! Marks are worked out when the view or the draft changes, and zones' meshes when their shapes do.

pub mod chits;
pub mod paint;
pub mod scene;
pub mod smoke;
pub mod surface;
pub mod viewport;
