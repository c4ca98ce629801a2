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

use self::plan::Mission;
use super::Doctrine;
use crate::{
    chance::Dice,
    rules::command_cards::{Answer, CommandCards, View},
    table::Side,
    umpire::Setup,
};

impl Doctrine for CommandCards {
    type Notes = plan::Notes;

    fn can_follow(notes: &plan::Notes, setup: &Setup<Self>) -> bool {
        notes.missions.values().all(|mission| match *mission {
            Mission::Objective(index) => index < setup.victory.objectives.len(),
            Mission::Block { facing, .. } => facing.is_normalized(),
            Mission::Hunt => true,
        })
    }

    fn random(view: &View, _: Side, dice: &mut Dice) -> Answer {
        random::answer(view, dice)
    }

    fn colonel(view: &View, _: Side, notes: &mut plan::Notes, _: &mut Dice) -> Answer {
        colonel::answer(view, notes)
    }
}
