//! Unit Loss: the beads that are left on a unit take its stands.

use std::fmt;

use galloper_core::{chance::Percent, umpire::count};
use serde::{Deserialize, Serialize};

use crate::killer_beads::{Event, LiveField, Umpire, Values};

/// What a unit's beads will do to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Loss {
    /// The stands that it is sure to lose.
    pub certain: u8,
    /// The chance that it loses one more, if it has another to lose.
    pub risk: Percent,
}

impl Loss {
    pub fn expected(self) -> f32 {
        f32::from(self.certain) + self.risk.odds().fraction()
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.certain, self.risk) {
            (0, Percent(0)) => write!(f, "no loss"),
            (0, risk) => write!(f, "{risk} to lose a stand"),
            (certain, Percent(0)) => write!(f, "loses {}", count(certain, "stand")),
            (certain, risk) => write!(f, "loses {certain}, and {risk} another"),
        }
    }
}

impl Values {
    pub fn loss(&self, beads: u8, stands: u8) -> Loss {
        let (certain, over) = (beads / self.beads_a_stand, beads % self.beads_a_stand);
        let risk = self.stand_risk.times(if certain < stands { over } else { 0 });
        Loss { certain: certain.min(stands), risk }
    }
}

/// A unit that loses a stand sheds all its beads. One that does not keeps them.
pub fn take_stands(mut field: LiveField, mut umpire: Umpire) {
    let setup = umpire.setup();
    let mut losses = Vec::new();
    for unit in field.regiments.iter_mut().filter(|unit| unit.troops.beads > 0) {
        let (beads, stands) = (unit.troops.beads, unit.stands());
        let due @ Loss { certain, risk } = setup.values.loss(beads, stands);
        let roll = (beads % setup.values.beads_a_stand > 0).then(|| umpire.dice.d100());
        let lost = certain + u8::from(roll.is_some_and(|roll| risk.covers(roll)));
        unit.troops.beads = if lost > 0 { 0 } else { beads };
        losses.extend(std::iter::repeat_n(unit.id, lost.into()));
        umpire.announce(unit.side, Event::Lost { unit: unit.id, beads, stands, roll, lost, due });
    }
    for unit in losses {
        field.remove_stand(unit);
    }
    field.tidy_up(&mut umpire);
}
