//! Rally: a point may come back, but a failure makes what has been lost permanent.

use galloper_core::{
    chance::Odds,
    table::{Inches, UnitId},
    umpire::require,
};
use serde::{Deserialize, Serialize};

use crate::dice_bag::{Event, Field, Refusal, Regiment, Umpire, Values};

/// An attempt, with the unit as it was before the roll.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rally {
    pub cohesion: u8,
    pub maximum: u8,
    /// From the nearest officer.
    pub distance: Inches,
}

impl Rally {
    /// The unit's Cohesion and its maximum after a roll of this total.
    pub fn outcome(self, total: u8, values: &Values) -> [u8; 2] {
        if total < values.rally_on {
            return [self.cohesion; 2];
        }
        let points = if total == 12 && values.perfect_rally { 2 } else { 1 };
        [self.maximum.min(self.cohesion + points), self.maximum]
    }

    pub fn odds(self, values: &Values) -> Odds {
        Odds::on_two_d6(|total| self.outcome(total, values)[0] > self.cohesion)
    }
}

impl Field {
    pub fn rally_of(&self, unit: &Regiment) -> Result<Rally, Refusal> {
        let (cohesion, maximum) = (unit.troops.cohesion, unit.troops.maximum);
        require(cohesion < maximum, || Refusal::NothingToRally(self.unit_name(unit.id)))?;
        let distance = self.nearest_officer(unit).map_or(Inches::ENDLESS, |(_, gap)| gap);
        let reach = self.values().rally_reach;
        require(distance.within(reach.inches()), || Refusal::NoOfficerNear {
            unit: self.unit_name(unit.id),
            gap: distance,
            reach,
        })?;
        Ok(Rally { cohesion, maximum, distance })
    }

    pub(crate) fn rally(&mut self, id: UnitId, umpire: &mut Umpire) {
        let Some(Ok(rally)) = self.regiment(id).map(|unit| self.rally_of(unit)) else { return };
        let dice = umpire.dice.two_d6();
        let [cohesion, maximum] = rally.outcome(dice[0] + dice[1], self.values());
        let Some(unit) = self.regiment_mut(id) else { return };
        unit.troops.cohesion = cohesion;
        unit.troops.maximum = maximum;
        let regained = cohesion - rally.cohesion;
        umpire.announce(unit.side, Event::Rallied { unit: id, rally, dice, regained, maximum });
    }
}
