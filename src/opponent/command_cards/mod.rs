//! The computer players of Command Cards.

mod colonel;

mod plan;
mod purse;
mod random;
mod sites;
mod staff;
mod tactics;
#[cfg(test)]
mod tests;

use super::Doctrine;
use crate::{
    chance::Dice,
    rules::command_cards::{Answer, CommandCards, View},
    table::Side,
};

impl Doctrine for CommandCards {
    type Notes = plan::Notes;

    fn random(view: &View, _: Side, dice: &mut Dice) -> Answer {
        random::answer(view, dice)
    }

    fn colonel(view: &View, _: Side, notes: &mut plan::Notes, _: &mut Dice) -> Answer {
        colonel::answer(view, notes)
    }
}
