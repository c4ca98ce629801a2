//! Killer Beads, as the suite needs to know it.

use galloper_core::{table::UnitId, umpire::Snapshot};
use galloper_rules::killer_beads::{Answer, Field, KillerBeads, Question, Regiment, View};

use super::Conformant;

impl Conformant for KillerBeads {
    const RANDOM_BATTLES: u32 = 100;

    /// It has no cards and no bag.
    fn census(_: &Snapshot<Self>) -> Vec<String> {
        Vec::new()
    }

    /// Passing, and the opposite: the furthest targets, holding with all, and every bead.
    fn offered(view: &View) -> Vec<Answer> {
        let ((side, question), field) = (view.asked().unwrap(), Field::seen_in(view));
        let last =
            |unit: &Regiment| field.targets(unit).last().map(|(target, _)| (unit.id, target.id));
        let other = match question {
            Question::Move => {
                Answer::Moves { moves: Vec::new(), rides: field.commanders(side).collect() }
            }
            Question::Fire => Answer::Targets(field.of_side(side).filter_map(last).collect()),
            Question::Waver(units) => Answer::Hold(units.iter().copied().collect()),
            Question::Transfer => Answer::Transfer(field.every_bead(side)),
        };
        vec![Answer::Pass, other]
    }

    fn nonsense() -> Answer {
        Answer::Transfer([(UnitId(u32::MAX), 1)].into())
    }
}
