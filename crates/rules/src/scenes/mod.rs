//! Builders of small battles, for tests. The opponent's tests include this folder too, so it
//! names the rules as `galloper_rules`, and never as `crate`.

pub mod command_cards;
pub mod dice_bag;
pub mod game;
pub mod killer_beads;
pub mod log;
pub mod order_chits;
pub mod written_orders;
