//! The stages of a turn, a file each, with the rules that they apply.

pub mod couriers;
pub mod dispatch;
pub mod march;
pub mod opening;
