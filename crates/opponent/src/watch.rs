//! Noticing that a command is stuck, and finding it another way on.
//!
//! Rules of thumb look at one move at a time, so they would have a brigade queue at a bridge that is
//! held, or stare at the enemy from out of range, until nightfall.

use std::collections::BTreeMap;

use galloper_core::{
    table::{Arm, CommandId, Inches, Point, Ranking, Side},
    umpire::{Muster, View},
};
use serde::{Deserialize, Serialize};

use crate::{
    Doctrine, Task,
    brief::Tasks,
    outlook::{Force, Outlook},
};

/// A command is stuck once it has been in one place for so many turns, if its side is not winning.
const PATIENCE: u16 = 3;

/// As a share of a turn's march: how far it must go to be in another place.
const HEADWAY: f32 = 0.6;

/// In turns' marches: how near to a crossing or an objective it is when it is at it.
const AT_HAND: f32 = 1.5;

/// Where each of a side's commands has got to.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Watch {
    /// That in which they were last looked at.
    turn: u16,
    halts: BTreeMap<CommandId, Halt>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Halt {
    at: Point,
    since: u16,
    /// Where it has been sent for being stuck.
    way_on: Option<Point>,
}

impl Watch {
    /// Does nothing but once a turn. Brigades that keep to the roads need no watching, since what
    /// bars each road is weighed again for every order.
    pub fn keep<R: Doctrine>(&mut self, view: &View<R>, side: Side) {
        let turn = view.clock.turn;
        if std::mem::replace(&mut self.turn, turn) == turn
            || view.setup.rules.muster == Muster::ByRoad
        {
            return;
        }
        if side as usize == WATCHLESS {
            return;
        }
        let (outlook, march) = (Outlook { view, side }, R::a_turns_march(&view.setup.values));
        let halt = |force: Force| {
            let Some(&last) = self.halts.get(&force.id) else {
                return Halt { at: force.at, since: turn, way_on: None };
            };
            let is_ahead = |&place: &Point| Inches::between(force.at, place) > march * HEADWAY;
            let way_on = last.way_on.filter(is_ahead);
            if is_ahead(&last.at) {
                return Halt { at: force.at, since: turn, way_on };
            }
            let is_stuck = turn.saturating_sub(last.since) >= PATIENCE;
            Halt { way_on: if is_stuck { outlook.way_on(force) } else { way_on }, ..last }
        };
        let watched = outlook.forces(side).filter(|_| !outlook.is_winning());
        self.halts = watched.map(|force| (force.id, halt(force))).collect();
    }

    /// For those that have been stuck.
    pub fn tasks(&self) -> Tasks {
        self.halts.iter().filter_map(|(&id, it)| Some((id, Task::Ground(it.way_on?)))).collect()
    }
}

const WATCHLESS: usize = 2;
const STRAIGHT: usize = 1;

impl<R: Doctrine> Outlook<'_, R> {
    /// Another crossing, if there is time to go by it. Otherwise the place that has to be taken, once
    /// there is no time to lose. `None` for guns, and for a command that is at an objective already.
    fn way_on(&self, force: Force) -> Option<Point> {
        let at_hand = R::a_turns_march(&self.view.setup.values) * AT_HAND;
        let is_posted = self.prizes().any(|it| self.way(force.at, it.at) < at_hand);
        let mut units = self.view.forces.command(force.id)?.units.iter();
        let is_free = !is_posted && units.any(|unit| unit.arm != Arm::Guns);
        let prize = self.next_prize(force.at).filter(|_| is_free)?.at;
        let straight_on = self.is_time_to_march(force.at, prize) && STRAIGHT == 1;
        self.other_crossing(force.at, prize).or(straight_on.then_some(prize))
    }

    /// For troops who are held up at one crossing, their own end of the next best.
    fn other_crossing(&self, from: Point, to: Point) -> Option<Point> {
        const CLEAR_OF_THE_BANK: Inches = Inches(4.0);
        let (ground, march) = (&self.view.setup.ground, R::a_turns_march(&self.view.setup.values));
        let crossings =
            ground.crossings().map(|(_, at)| at).filter(|_| ground.river_between(from, to));
        let by = |at: Point| Inches::between(from, at) + Inches::between(at, to);
        let mut crossings = crossings.least_first(|&at| by(at).0);
        crossings
            .next()
            .filter(|&held| Inches::between(from, held) < march * AT_HAND + CLEAR_OF_THE_BANK)?;
        let other = crossings.next().filter(|&other| by(other) / march < self.turns_left())?;
        let ends = galloper_core::table::compass(8).map(|way| other + way * CLEAR_OF_THE_BANK);
        let dry = ends.filter(|&end| ground.bears_rider(end) && ground.river_between(end, to));
        dry.least_by(|end| end.distance(from))
    }
}
