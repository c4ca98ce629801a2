//! The questions that a side may be asked. One that leaves it no choice is never put.

use bevy_ecs::system::Res;
use galloper_core::{
    table::{Side, UnitId},
    umpire::OpenQuestion,
};
use serde::{Deserialize, Serialize};

use super::{Field, Initiative, LiveField, Loading, Step, Umpire};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Question {
    Move,
    /// At whom.
    Fire,
    /// Which of these units, which have failed their tests, are to hold and not retire.
    Waver(Vec<UnitId>),
    /// Which beads the generals are to take.
    Transfer,
}

/// Puts a question to each side in order of initiative. Fire is followed by its morale tests.
pub fn put_to_both(field: LiveField, mut umpire: Umpire, initiative: Res<Initiative>) {
    let Step::Both(question) = umpire.step().clone() else { return };
    let steps = initiative.order().map(|side| field.put(side, question.clone()));
    umpire.next(steps.into_iter().chain((question == Question::Fire).then_some(Step::Morale)));
}

impl Field {
    pub(super) fn put(&self, side: Side, question: Question) -> Step {
        let mut units = self.of_side(side);
        let is_asked = match &question {
            Question::Move => {
                units.any(|unit| self.check_mover(unit).is_ok())
                    || self.commanders(side).next().is_some()
            }
            Question::Fire => units.any(|unit| self.targets(unit).nth(1).is_some()),
            Question::Waver(units) => !units.is_empty(),
            Question::Transfer => {
                self.loading(side) == Loading::Choice && !self.every_bead(side).is_empty()
            }
        };
        Step::Settle(OpenQuestion { side, question, is_asked })
    }
}
