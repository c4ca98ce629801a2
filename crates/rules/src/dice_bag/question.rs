//! The questions that a side may be asked. One that leaves it no choice is never put.

use galloper_core::{
    table::{Side, UnitId},
    umpire::OpenQuestion,
};
use serde::{Deserialize, Serialize};

use super::{Face, Field, Step};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Question {
    /// What to do with the die that has been drawn.
    Order,
    /// At whom they fire.
    Guns,
    /// Whether to fire, to charge or to go on waiting.
    Ambush { unit: UnitId, victim: UnitId },
    /// Where those who have not moved in this turn are to ride.
    Officers,
}

impl Field {
    /// The side that the scenario names first, and then the other.
    pub(super) fn sides(&self) -> [Side; 2] {
        [self.setup.first, self.setup.first.enemy()]
    }

    pub(super) fn put(&self, side: Side, question: Question) -> Step {
        let is_asked = match question {
            Question::Order => self.has_use_for_a_die(side),
            Question::Guns => self.guns(side).any(|gun| {
                self.standing_target(gun).is_none() && self.targets(gun).nth(1).is_some()
            }),
            Question::Ambush { unit, victim } => [Face::Fire, Face::Run]
                .into_iter()
                .any(|face| self.check_spring([unit, victim], face).is_ok()),
            Question::Officers => self.commanders(side).any(|(id, _)| self.check_rider(id).is_ok()),
        };
        Step::Settle(OpenQuestion { side, question, is_asked })
    }
}
