//! The rule sets, a folder each, and what they have in common.

pub mod command_cards;
pub mod common;
pub mod dice_bag;
#[cfg(test)]
pub mod game;
pub mod killer_beads;
#[cfg(test)]
pub mod log;
pub mod order_chits;
pub mod written_orders;

pub use self::{
    command_cards::CommandCards, dice_bag::DiceBag, killer_beads::KillerBeads,
    order_chits::OrderChits, written_orders::WrittenOrders,
};
