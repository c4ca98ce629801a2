//! Ambush: a unit waits, and fires or charges with no further die when an enemy comes in reach.

use super::{
    Answer, Deed, DiceBag, Event, Face, Field, Pieces, Question, Refusal, Regiment, Umpire,
};
use crate::{
    rules::common::marching::{Halt, Marched, Marching, Traffic},
    table::{Inches, Side, UnitId},
    umpire::{Mark, Reach, Threat},
};

impl Field {
    /// Its effective range or its standard move, whichever is the longer.
    pub fn ambush_reach(&self, unit: &Regiment) -> Inches {
        let effective =
            DiceBag::ranges(unit, self.values()).map_or(Inches::ZERO, |[close, _]| close);
        effective.max(unit.stride(self.values()))
    }

    pub fn ambushers(&self, side: Side) -> impl Iterator<Item = &Regiment> + Clone {
        self.of_side(side).filter(|unit| unit.troops.is_in_ambush)
    }

    /// The ground that some units cover in ambush.
    pub fn ambush_zone<'a>(&self, side: Side, units: impl Iterator<Item = &'a Regiment>) -> Mark {
        let arcs = units.map(|unit| self.arc(unit, self.ambush_reach(unit))).collect();
        Mark::Zone { side, threat: Threat::Ambush, reach: Reach::Arcs(arcs) }
    }

    /// The first unit whose ambush a move sets off, with how much of the move has then been spent.
    /// Those that have `let_by` this mover already do not count.
    pub fn first_ambush(
        &self,
        marched: &Marched<DiceBag>,
        let_by: &[UnitId],
    ) -> Option<(UnitId, Inches)> {
        let (mut mover, side) = (marched.unit.clone(), marched.unit.side);
        let waiting: Vec<&Regiment> =
            self.ambushers(side.enemy()).filter(|unit| !let_by.contains(&unit.id)).collect();
        marched.trail.iter().skip(1).filter(|_| !waiting.is_empty()).find_map(|(body, spent)| {
            mover.body.clone_from(body);
            let sees = |unit: &&&Regiment| {
                self.line_of_sight(unit, &mover, self.ambush_reach(unit)).is_some()
            };
            let ambusher = waiting.iter().find(sees)?;
            (self.has_room_for(body, mover.id) && !self.is_in_contact(&mover))
                .then_some((ambusher.id, *spent))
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
pub fn spring(mut umpire: Umpire, mut pieces: Pieces) {
    let (side, Question::Ambush { unit, victim }) = umpire.question() else { return };
    let Some(Answer::Spring(face)) = umpire.take_answer() else { return };
    let mut field = Field::lift(&umpire, &pieces);
    umpire.announce(side, Event::Sprung { unit, victim, face });
    let slots = field.leaders.iter_mut().flat_map(|leader| &mut leader.standing.slots);
    slots.filter(|slot| slot.units.contains(&unit)).for_each(|slot| slot.face = face);
    let Some(ambusher) = field.regiment_mut(unit) else { return };
    ambusher.troops.is_in_ambush = false;
    ambusher.troops.order = ambusher.troops.order.and(Some(face));
    let ambusher = ambusher.clone();
    if face == Face::Fire {
        field.fire(&[unit], victim, &mut umpire);
    } else if let Some(charge) = field.pounce(unit, victim) {
        let mut traffic = Traffic::new(field);
        traffic.finish(&ambusher, charge, &mut umpire);
        field = traffic.field;
    }
    field.close(&mut umpire, &mut pieces);
}
