//! Movement. A side's units move one after another, and take their turn at a bridge.

use std::{cell::LazyCell, collections::BTreeMap};

use bevy_math::Vec2;
use galloper_core::table::{Arm, Body, Crossing, Inches, Manoeuvre, Pace, Plot, Pose, UnitId};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::Marching;
use crate::common::{Field, Regiment};

/// The share of a move that a change of formation takes.
const TO_CHANGE: f32 = 0.5;
/// Guns come no nearer to the enemy than this, and nobody does by changing formation.
const STANDOFF: Inches = Inches(0.5);
/// Rounding must not cut a move short.
const GRACE: f32 = 0.004;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Move {
    pub unit: UnitId,
    pub plot: Plot,
    pub change: Option<Change>,
    /// It halts before it comes this near an enemy. With none, it goes on into contact.
    pub keep_off: Inches,
}

impl Move {
    /// How much it may spend on marching, with any change of formation paid for.
    pub fn allowance(&self, pace: Pace) -> Inches {
        let whole = pace.country * if self.change.is_some() { 1.0 - TO_CHANGE } else { 1.0 };
        self.plot.spend.map_or(whole, |spend| spend.min(whole))
    }
}

/// A change from line to column, or from column to line.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Change {
    /// It is made before marching, and not after.
    pub is_first: bool,
    pub facing: Vec2,
}

/// What ended a move early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Halt {
    /// It waits its turn at a bridge or a ford.
    Queue,
    /// It would have ended on top of this friend.
    Crowded(UnitId),
    KeptOff(UnitId),
    Contact(UnitId),
    NoRoomToForm,
    /// The rule set does not let it end any further on.
    Forbidden,
}

/// How a move turns out.
#[derive(Clone, Debug)]
pub struct Marched<R: Marching> {
    /// The unit as it ends.
    pub unit: Regiment<R>,
    pub spent: Inches,
    pub halt: Option<Halt>,
    /// Every place that it passes through.
    pub trail: Manoeuvre,
    /// The share of the move by which it is off each bridge or ford that it uses.
    clears: BTreeMap<Crossing, f32>,
}

/// One step on a bridge or in a ford.
struct Passage {
    step: usize,
    crossing: Crossing,
    /// The share of the move that has gone, with any waiting.
    time: f32,
}

/// An enemy that a move might run into.
struct Obstacle<'a, R: Marching> {
    enemy: &'a Regiment<R>,
    /// The distance that is to be kept from him.
    berth: Inches,
    /// He is out of reach before this.
    from_step: usize,
}

impl<R: Marching> Obstacle<'_, R> {
    fn stops(&self, body: &Body) -> bool {
        let enemy = &self.enemy.body;
        enemy.overlaps(body)
            || self.berth > Inches::ZERO
                && enemy.is_near(self.berth, body)
                && enemy.gap(body) < self.berth
    }
}

/// The field part way through one side's moves.
#[derive(Clone)]
pub struct Traffic<R: Marching> {
    pub field: Field<R>,
    /// The share of the move for which each bridge or ford has been taken.
    taken: BTreeMap<Crossing, f32>,
}

impl<R: Marching> Traffic<R> {
    pub fn new(field: Field<R>) -> Self {
        Self { field, taken: BTreeMap::new() }
    }

    /// What would come of a move, made next.
    pub fn trial(&self, from: &Regiment<R>, order: &Move) -> Marched<R> {
        let (mut unit, mut lacks_room) = (from.clone(), false);
        let mut time = [0.0, 1.0];
        match order.change {
            Some(change) if change.is_first => {
                lacks_room = !self.field.change_formation(from, &mut unit, change.facing);
                time[0] = if lacks_room { 0.0 } else { TO_CHANGE };
            }
            Some(_) => time[1] -= TO_CHANGE,
            None => {}
        }
        let (mut trail, passages, mut halt) = self.advance(&unit, order, time);
        unit.body = trail.end();
        while trail.steps().len() > 1 {
            let friend = self.friends_under(from, &unit.body).next();
            let may_end = self.field.may_end(from, &unit.body);
            if may_end && friend.is_none() && unit.body.has_footing(&self.field.setup.ground) {
                break;
            }
            let crowded = friend.filter(|_| halt != Some(Halt::Queue));
            let crowded = crowded.map(|friend| Halt::Crowded(friend.id));
            halt = crowded.or((!may_end).then_some(Halt::Forbidden)).or(halt);
            trail.cut_short(trail.steps().len() - 1);
            unit.body = trail.end();
        }
        let mut clears = BTreeMap::new();
        let made = passages.iter().filter(|it| it.step < trail.steps().len());
        clears.extend(made.map(|it| (it.crossing, it.time)));
        if let Some(change) = order.change.filter(|change| !change.is_first) {
            lacks_room = !self.field.change_formation(from, &mut unit, change.facing);
        }
        let contact = self.field.make_contact(&mut unit, &from.body).map(Halt::Contact);
        let halt = contact.or(lacks_room.then_some(Halt::NoRoomToForm)).or(halt);
        Marched { unit, spent: trail.spent(), halt, trail, clears }
    }

    /// Makes a move that has been tried.
    pub fn make(&mut self, marched: &Marched<R>) {
        self.taken.extend(&marched.clears);
        if let Some(unit) = self.field.regiment_mut(marched.unit.id) {
            unit.clone_from(&marched.unit);
        }
        self.field.regiments.bound();
    }

    /// Those that a unit would be on top of, if it stood like this.
    fn friends_under<'a>(
        &'a self,
        unit: &Regiment<R>,
        body: &Body,
    ) -> impl Iterator<Item = &'a Regiment<R>> {
        let near = self.field.near(unit.side, body, Inches::ZERO);
        near.filter(|friend| friend.id != unit.id && friend.body.overlaps(body))
    }

    /// Follows a plot between two times in the move, as far as the enemy and any queue allow.
    fn advance(
        &self,
        unit: &Regiment<R>,
        order: &Move,
        [start, end]: [f32; 2],
    ) -> (Manoeuvre, Vec<Passage>, Option<Halt>) {
        let (ground, pace) = (&self.field.setup.ground, unit.pace(self.field.values()));
        let mut trail =
            Manoeuvre::passing(ground, &unit.body, &order.plot, pace, pace.country * (end - start));
        let keep_off =
            order.keep_off.max(if unit.arm == Arm::Guns { STANDOFF } else { Inches::ZERO });
        let enemies = self.enemies_along(&trail, unit, keep_off);
        let by_a_crossing = trail.first_step_near(|at, reach| ground.is_near_a_crossing(at, reach));

        let (mut passages, mut waited): (Vec<Passage>, f32) = (Vec::new(), 0.0);
        for index in 0..trail.steps().len() {
            let step = trail.steps()[index];
            let (body, marching) =
                (LazyCell::new(|| trail.body(&step)), start + step.spent / pace.country);
            let crossing = (index >= by_a_crossing).then(|| body.crossing(ground)).flatten();
            if index > 0 {
                let is_on = |crossing| {
                    passages
                        .last()
                        .is_some_and(|it| (it.step + 1, it.crossing) == (index, crossing))
                };
                // A tail that dips back into the water as a column turns away does not enter it.
                let is_ahead = |crossing| {
                    let from = trail.steps()[index - 1].at;
                    let mut all = ground.crossings();
                    all.any(|(it, at)| it == crossing && step.at.distance(at) < from.distance(at))
                };
                let entered = crossing.filter(|&it| !is_on(it) && is_ahead(it));
                waited = entered
                    .and_then(|it| self.taken.get(&it))
                    .map_or(waited, |free| waited.max(free - marching));
                let is_blocked =
                    crossing.is_some_and(|it| self.is_blocked(it, unit, &body, entered.is_some()));
                if is_blocked || marching + waited > end + GRACE {
                    trail.cut_short(index);
                    return (trail, passages, Some(Halt::Queue));
                }
                if let Some(&Obstacle { enemy, .. }) =
                    enemies.iter().find(|it| index >= it.from_step && it.stops(&body))
                {
                    trail.cut_short(index);
                    let stride = [trail.steps()[index - 1].at, step.at];
                    let closed = (keep_off == Inches::ZERO)
                        .then(|| self.field.close_on(&trail.end(), stride, enemy));
                    if let Some(by) = closed.flatten() {
                        trail.close_up(by, step.spent);
                    }
                    return (trail, passages, Some(Halt::KeptOff(enemy.id)));
                }
            }
            passages.extend(crossing.map(|crossing| Passage {
                step: index,
                crossing,
                time: marching + waited,
            }));
        }
        (trail, passages, None)
    }

    /// The enemies that a move might come near. A unit that starts nearer than `keep_off` may still
    /// move, so long as it does not close.
    fn enemies_along(
        &self,
        trail: &Manoeuvre,
        unit: &Regiment<R>,
        keep_off: Inches,
    ) -> SmallVec<[Obstacle<'_, R>; 4]> {
        let (middle, reach) = trail.bounds();
        let near = self.field.about(unit.side.enemy(), middle, reach + keep_off);
        let obstacles = near.filter_map(|enemy| {
            let from_step = trail.first_step_near(|at, reach| {
                enemy.body.is_about(at, reach + keep_off)
                    && enemy.body.distance_to(at).within(reach + keep_off)
            });
            let is_close = keep_off > Inches::ZERO && enemy.body.is_near(keep_off, &unit.body);
            let berth = if is_close { keep_off.min(enemy.body.gap(&unit.body)) } else { keep_off };
            (from_step < trail.steps().len()).then_some(Obstacle {
                enemy,
                berth: berth - Inches(GRACE),
                from_step,
            })
        });
        obstacles.collect()
    }

    /// A unit does not set foot on a bridge that a friend is on, nor pass one on it.
    fn is_blocked(
        &self,
        crossing: Crossing,
        unit: &Regiment<R>,
        body: &Body,
        is_entering: bool,
    ) -> bool {
        let is_on_it = |friend: &Regiment<R>| {
            friend.id != unit.id && friend.body.crossing(&self.field.setup.ground) == Some(crossing)
        };
        if is_entering {
            self.field.of_side(unit.side).any(is_on_it)
        } else {
            self.friends_under(unit, body).any(is_on_it)
        }
    }
}

impl<R: Marching> Field<R> {
    /// Troops who are beaten go no nearer to the enemy.
    fn may_end(&self, unit: &Regiment<R>, end: &Body) -> bool {
        let gap = |body| self.gap_to_enemy(unit.side, body);
        let keeps_away = || gap(&unit.body).within(gap(end));
        (!self.is_withdrawing(unit) || keeps_away()) && R::may_end(self, unit, end)
    }

    /// Says whether there was room.
    fn change_formation(&self, from: &Regiment<R>, unit: &mut Regiment<R>, facing: Vec2) -> bool {
        let (into, at) = (unit.formation().other(), unit.body.pose().at);
        let suits = |body: &Body| {
            let leap = [at, body.pose().at];
            self.across(leap).all(|other| other.side == unit.side) && self.may_end(from, body)
        };
        let body = self.room_to_form(unit, (into.shape(), Pose { at, facing }), STANDOFF, suits);
        body.map(|body| (unit.body, R::posture_mut(&mut unit.troops).formation) = (body, into))
            .is_some()
    }
}
