//! Ambush: a unit waits, and fires or charges with no further die when an enemy comes in reach.
//!
//! An ambush splits a move in two: as far as the first step in its reach, and then the rest with
//! what is left to spend.

use galloper_core::{
    table::{Cm, Inches, Side, UnitId},
    umpire::{Mark, Threat},
};
use serde::{Deserialize, Serialize};

use crate::{
    common::{
        marching::{Halt, Marched, Marching, Traffic},
        zone,
    },
    dice_bag::{
        Answer, Deed, DiceBag, Event, Face, Field, LiveField, Question, Refusal, Regiment, Slot,
        Umpire,
    },
};

/// A unit's chance to spring its ambush on a mover.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chance {
    pub unit: UnitId,
    /// He is within its effective range.
    is_last: bool,
}

impl Field {
    /// Its effective range or its standard move, whichever is the longer.
    pub fn ambush_reach(&self, unit: &Regiment) -> Inches {
        self.effective_range(unit).max(unit.stride(self.values()))
    }

    fn longest_ambush(&self) -> Inches {
        let values = self.values();
        let ranges = [values.musket_effective, values.pistol_range, values.gun_effective];
        ranges.into_iter().map(Cm::inches).fold(self.longest_stride(), Inches::max)
    }

    fn effective_range(&self, unit: &Regiment) -> Inches {
        DiceBag::ranges(unit, self.values()).map_or(Inches::ZERO, |[close, _]| close)
    }

    pub fn ambushers(&self, side: Side) -> impl Iterator<Item = &Regiment> + Clone {
        self.of_side(side).filter(|unit| unit.troops.is_in_ambush)
    }

    /// The ground that some units cover in ambush.
    pub fn ambush_zone<'a>(&self, side: Side, units: impl Iterator<Item = &'a Regiment>) -> Mark {
        let arcs = units.map(|unit| self.arc(unit, self.ambush_reach(unit))).collect();
        zone(side, Threat::Ambush, arcs)
    }

    /// The first ambush that a move sets off, with how much of the move has then been spent. A unit
    /// that has let the mover by has one more chance, if he was not yet in its effective range.
    pub fn first_ambush(
        &self,
        marched: &Marched<DiceBag>,
        let_by: &[Chance],
    ) -> Option<(Chance, Inches)> {
        let (mut mover, side) = (marched.unit.clone(), marched.unit.side);
        let watch = |unit: &Regiment| match let_by.iter().rfind(|had| had.unit == unit.id) {
            None => Some(self.ambush_reach(unit)),
            Some(had) => (!had.is_last).then(|| self.effective_range(unit)),
        };
        let (trail, (middle, radius)) = (&marched.trail, marched.trail.bounds());
        let near = self.about(side.enemy(), middle, radius + self.longest_ambush());
        let waiting = near
            .filter(|unit| unit.troops.is_in_ambush)
            .filter_map(|unit| Some((unit, watch(unit)?)));
        let waiting: Vec<_> =
            waiting.filter(|&(unit, reach)| unit.body.is_about(middle, radius + reach)).collect();
        trail.steps().iter().skip(1).filter(|_| !waiting.is_empty()).find_map(|step| {
            mover.body = trail.body(step);
            let sees = |unit, reach| self.line_of_sight(unit, &mover, reach).is_some();
            let &(unit, _) = waiting.iter().find(|&&(unit, reach)| sees(unit, reach))?;
            let chance = Chance { unit: unit.id, is_last: sees(unit, self.effective_range(unit)) };
            (self.has_room_for(&mover.body, mover.id) && !self.is_in_contact(&mover))
                .then_some((chance, step.spent))
        })
    }

    /// The ambusher's charge, if it would get home.
    pub fn pounce(&self, unit: UnitId, victim: UnitId) -> Option<Marched<DiceBag>> {
        let leg = self.drill(&[unit], Deed::Run(victim)).legs.pop()?;
        (leg.marched.halt == Some(Halt::Contact(victim))).then_some(leg.marched)
    }

    pub fn check_spring(&self, [unit, victim]: [UnitId; 2], face: Face) -> Result<(), Refusal> {
        let (Some(ambusher), Some(target)) = (self.regiment(unit), self.regiment(victim)) else {
            return Err(Refusal::WrongAnswer);
        };
        match face {
            Face::Fire => Ok(self.check_target(ambusher, target)?),
            Face::Run if self.pounce(unit, victim).is_some() => Ok(()),
            Face::Run => Err(Refusal::CannotGetHome(self.unit_name(unit))),
            _ => Err(Refusal::WrongAnswer),
        }
    }
}

/// Its die is turned to show what was done, if it is still on the command table.
pub fn spring(mut field: LiveField, mut umpire: Umpire) {
    let (side, Question::Ambush { unit, victim }) = umpire.question() else { return };
    let Some(Answer::Spring(face)) = umpire.take_answer() else { return };
    umpire.announce(side, Event::Sprung { unit, victim, face });
    let is_its = |slot: &Slot| slot.units.contains(&unit);
    let tables = field.leaders.iter_mut().map(|leader| &mut leader.state.slots);
    for slots in tables.filter(|slots| slots.iter().any(is_its)) {
        for slot in slots.iter_mut().filter(|slot| is_its(slot)) {
            slot.face = face;
        }
    }
    let Some(ambusher) = field.regiment_mut(unit) else { return };
    ambusher.troops.is_in_ambush = false;
    ambusher.troops.order = ambusher.troops.order.and(Some(face));
    let ambusher = ambusher.clone();
    if face == Face::Fire {
        field.fire(&[unit], victim, &mut umpire);
    } else if let Some(charge) = field.pounce(unit, victim) {
        let mut traffic = Traffic::new(field.clone());
        traffic.finish(&ambusher, charge, &mut umpire);
        field.replace(traffic.field);
    }
    field.tidy_up(&mut umpire);
}
