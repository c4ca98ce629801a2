//! The Transfer phase, in which generals take their units' beads, and the odds of that gamble.

use std::collections::BTreeMap;

use galloper_core::{
    chance::Percent,
    table::{CommandId, Side, UnitId},
};

use crate::killer_beads::{Answer, Event, Field, LiveField, Loading, Regiment, Umpire};

/// How many beads go from each unit to its general.
pub type Transfer = BTreeMap<UnitId, u8>;

/// Both sides of one general's gamble.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gamble {
    pub beads: u16,
    /// The chance that he dies.
    pub risk: Percent,
    /// The stands that his division can expect to lose in this bound.
    pub stands: f32,
    /// Those, and what his risk is worth in stands.
    pub toll: f32,
}

impl Field {
    pub(crate) fn loading(&self, side: Side) -> Loading {
        [self.values().first_loads, self.values().second_loads][side as usize]
    }

    /// All the beads that a side could transfer.
    pub fn every_bead(&self, side: Side) -> Transfer {
        let units = self
            .of_side(side)
            .filter(|unit| unit.troops.beads > 0 && self.check_general(unit).is_ok());
        units.map(|unit| (unit.id, unit.troops.beads)).collect()
    }

    pub fn gamble(&self, division: CommandId, transfer: &Transfer) -> Gamble {
        let (values, units) = (self.values(), self.of_command(division));
        let moved = |unit: &Regiment| transfer.get(&unit.id).copied().unwrap_or(0);
        let beads: u16 = units.clone().map(|unit| u16::from(moved(unit))).sum();
        let risk = values.bead_risk.times(beads);
        let returned = if values.beads_return { risk.odds().fraction() } else { 0.0 };
        let loss = |unit: &Regiment| {
            let with = |beads| values.loss(beads, unit.stands()).expected();
            with(unit.troops.beads - moved(unit)) * (1.0 - returned)
                + with(unit.troops.beads) * returned
        };
        let stands = units.map(loss).fold(0.0, |sum, loss| sum + loss);
        let toll = stands + risk.odds().fraction() * f32::from(values.general_worth);
        Gamble { beads, risk, stands, toll }
    }
}

pub fn transfer(mut field: LiveField, mut umpire: Umpire) {
    let (side, _) = umpire.question();
    let transfer = match (umpire.take_answer(), field.loading(side)) {
        (Some(Answer::Transfer(transfer)), _) => transfer,
        (_, Loading::Always) => field.every_bead(side),
        _ => Transfer::new(),
    };
    for (id, beads) in transfer.into_iter().filter(|&(_, beads)| beads > 0) {
        let Some(unit) = field.regiment_mut(id) else { continue };
        unit.troops.beads -= beads;
        let division = unit.command;
        field.leader_mut(division).state.burden.push((id, beads));
    }
    for leader in field.leaders_of(side).filter(|leader| !leader.state.burden.is_empty()) {
        let (general, from) = (field.general(leader.id), leader.state.burden.clone());
        umpire.announce(side, Event::Transferred { general, from });
    }
}
