//! The computer players of Order Chits, and the drill that they share with the screen.

mod battery;
mod charge;
mod colonel;
mod drill;
mod missions;
mod orders;
mod plan;
mod random;
mod situation;
mod strength;
mod tactics;
#[cfg(test)]
mod tests;

pub use self::{drill::Drill, strength::Presence};
use super::Doctrine;
use crate::{
    chance::Dice,
    rules::order_chits::{Answer, OrderChits, View},
    table::Side,
};

impl Doctrine for OrderChits {
    type Notes = plan::Notes;

    fn random(view: &View, side: Side, dice: &mut Dice) -> Answer {
        random::answer(view, side, dice)
    }

    fn colonel(view: &View, side: Side, notes: &mut plan::Notes, dice: &mut Dice) -> Answer {
        colonel::answer(view, side, notes, dice)
    }
}
