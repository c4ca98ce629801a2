//! The stages of a turn, a file each, with the rules that they apply.

pub mod arrivals;
pub mod casualties;
pub mod charges;
pub mod couriers;
pub mod dispatch;
pub mod fire;
pub mod mark;
pub mod morale;
pub mod movement;
pub mod officers;
pub mod opening;
pub mod reaction;
pub mod reveal;
