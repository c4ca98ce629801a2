//! Any legal answer.

use galloper_core::chance::Dice;
use galloper_rules::killer_beads::{Answer, Field, Question, View};

use crate::whims::{coin, random_rides, wander};

pub fn answer(view: &View, dice: &mut Dice) -> Answer {
    let Some((side, question)) = view.asked() else { return Answer::Pass };
    let field = Field::seen_in(view);
    match question {
        Question::Move => {
            let free = field.of_side(side).filter(|unit| field.check_mover(unit).is_ok());
            let moving: Vec<_> = free.filter(|_| coin(dice)).collect();
            let moves = moving.into_iter().map(|unit| wander(&field, unit, dice)).collect();
            Answer::Moves { moves, rides: random_rides(&field, side, dice) }
        }
        Question::Fire => {
            let targets = field.of_side(side).filter_map(|unit| {
                let targets: Vec<_> = field.targets(unit).collect();
                dice.pick(&targets).map(|(target, _)| (unit.id, target.id))
            });
            Answer::Targets(targets.collect())
        }
        Question::Waver(units) => {
            Answer::Hold(units.iter().copied().filter(|_| coin(dice)).collect())
        }
        Question::Transfer => {
            let some = |(unit, beads)| (unit, dice.below(usize::from(beads) + 1) as u8);
            Answer::Transfer(field.every_bead(side).into_iter().map(some).collect())
        }
    }
}
