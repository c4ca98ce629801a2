//! The stages of a turn, a file each, with the rules that they apply.

pub mod ambush;
pub mod bag;
pub mod casualties;
pub mod fire;
pub mod melee;
pub mod movement;
pub mod order;
pub mod rally;
pub mod turn_end;
