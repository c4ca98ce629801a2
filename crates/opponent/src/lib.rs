//! Computer players. Each is a function of its side's view, its side's notes, and dice of its own.
//!
//! Each rule set has one body of rules of thumb, which answers to a `Brief`: a `Style` of weights
//! and distances, a `Task` for any of the commands, and which commands it is for. The marshal's may
//! also have a `Manner` for any unit, or a route for any brigade.
//!
//! | Player | Style | Tasks | For |
//! |---|---|---|---|
//! | `colonel` | His own | Only for a command that is stuck | The whole side |
//! | A sparring partner | The colonel's, or a bolder one | His trick's | The whole side |
//! | A delegate | The marshal's, but it waits for nobody | The player's | The delegated commands |
//! | A subordinate, from the saddle | A delegate's, in character | His orders | His own command, on what he can see |
//! | `marshal`, and advice | His own, or a bolder or a warier one | His plan's | The whole side |

mod brief;
mod claims;
mod command_cards;
mod dice_bag;
mod doctrine;
mod fieldcraft;
mod footwork;
mod killer_beads;
mod manner;
mod marshal;
pub mod order_chits;
mod outlook;
mod player;
mod reserve;
mod saddle;
#[cfg(test)]
#[expect(dead_code, reason = "the rules' own tests use the rest")]
#[path = "../../rules/src/scenes/mod.rs"]
mod scenes;
mod sparring;
mod staff;
mod watch;
mod whims;
mod written_orders;

pub use self::{
    brief::{Delegations, Task},
    doctrine::Doctrine,
    marshal::{Budget, Counsel, Problem, Progress},
    player::{Computer, Player},
    sparring::Partner,
    staff::{Intentions, Staff},
};
