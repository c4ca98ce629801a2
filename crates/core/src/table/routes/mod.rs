//! The quickest ways for riders and columns.

pub mod ride;
pub mod riding_map;
