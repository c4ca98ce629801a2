//! Computer players. Each is a function of its side's view, its side's notes, and dice of its own.

mod brief;
mod command_cards;
mod dice_bag;
mod doctrine;
mod fieldcraft;
mod footwork;
mod killer_beads;
mod marshal;
pub mod order_chits;
mod player;
#[cfg(test)]
#[expect(dead_code, reason = "the rules' own tests use the rest")]
#[path = "../../rules/src/scenes/mod.rs"]
mod scenes;
mod staff;
mod whims;
mod written_orders;

pub use self::{
    brief::{Delegations, Task},
    doctrine::Doctrine,
    marshal::{Budget, Counsel, Problem, Progress},
    player::{Computer, Player},
    staff::{Intentions, Staff},
};
