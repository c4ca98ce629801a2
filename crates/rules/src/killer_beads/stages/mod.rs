//! The stages of a turn, a file each, with the rules that they apply.

pub mod fighting;
pub mod initiative;
pub mod losses;
pub mod morale;
pub mod movement;
pub mod officers;
pub mod transfer;
