//! The computer players of Killer Beads.

mod beads;
mod generals;
mod random;
mod tactics;
#[cfg(test)]
mod tests;

use super::Doctrine;
use crate::{
    chance::Dice,
    rules::{
        common::marching::Drill,
        killer_beads::{Answer, Field, KillerBeads, Question, View},
    },
    table::Side,
};

impl Doctrine for KillerBeads {
    type Notes = ();

    fn random(view: &View, _: Side, dice: &mut Dice) -> Answer {
        random::answer(view, dice)
    }

    fn colonel(view: &View, side: Side, (): &mut (), _: &mut Dice) -> Answer {
        let field = Field::seen_in(view);
        match view.asked().map(|(_, question)| question) {
            Some(Question::Move) => {
                let drill = Drill::new(&field, &[], &tactics::marches(&field, side));
                Answer::Moves {
                    moves: drill.moves(&field),
                    rides: generals::rides(&drill.traffic.field, side),
                }
            }
            Some(Question::Fire) => Answer::Targets(tactics::targets(&field, side)),
            Some(Question::Waver(units)) => Answer::Hold(tactics::holders(&field, units)),
            Some(Question::Transfer) => Answer::Transfer(beads::transfer(view, &field, side)),
            None => Answer::Pass,
        }
    }
}
