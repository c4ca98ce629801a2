//! Movement. A side's units move one after another, and take their turn at a bridge.

use std::collections::BTreeMap;

use bevy_math::Vec2;
use serde::{Deserialize, Serialize};

use super::Marching;
use crate::{
    rules::common::{Field, Regiment},
    table::{Arm, Body, Crossing, Inches, Manoeuvre, Pace, Path, Plot, Pose, UnitId},
};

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
    pub path: Path,
    pub spent: Inches,
    pub halt: Option<Halt>,
    /// Every place that it passes through, with what it has spent to get there.
    pub trail: Vec<(Body, Inches)>,
    /// The share of the move by which it is off each bridge or ford that it uses.
    clears: BTreeMap<Crossing, f32>,
}

/// One place that a unit passes through.
struct Footfall {
    body: Body,
    spent: Inches,
    crossing: Option<Crossing>,
    /// The share of the move that has gone, with any waiting.
    time: f32,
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
        let (mut trail, mut halt) = self.advance(&unit, order, time);
        while let [_, .., last] = &trail[..] {
            let friend = self.friends(from).find(|friend| friend.body.overlaps(&last.body));
            let may_end = R::may_end(&self.field, from, &last.body);
            if may_end && friend.is_none() && last.body.has_footing(&self.field.setup.ground) {
                break;
            }
            let crowded = friend.filter(|_| halt != Some(Halt::Queue));
            let crowded = crowded.map(|friend| Halt::Crowded(friend.id));
            halt = crowded.or((!may_end).then_some(Halt::Forbidden)).or(halt);
            trail.pop();
        }
        let path = trail.iter().map(|step| step.body.pose().at).collect();
        let clears = trail.iter().filter_map(|step| Some((step.crossing?, step.time))).collect();
        let last = &trail[trail.len() - 1];
        unit.body = last.body.clone();
        if let Some(change) = order.change.filter(|change| !change.is_first) {
            lacks_room = !self.field.change_formation(from, &mut unit, change.facing);
        }
        let contact = self.field.make_contact(&mut unit, &from.body).map(Halt::Contact);
        let halt = contact.or(lacks_room.then_some(Halt::NoRoomToForm)).or(halt);
        let spent = last.spent;
        let trail = trail.into_iter().map(|step| (step.body, step.spent)).collect();
        Marched { unit, path, spent, halt, trail, clears }
    }

    /// Makes a move that has been tried.
    pub fn make(&mut self, marched: &Marched<R>) {
        self.taken.extend(&marched.clears);
        if let Some(unit) = self.field.regiment_mut(marched.unit.id) {
            unit.clone_from(&marched.unit);
        }
    }

    fn friends(&self, unit: &Regiment<R>) -> impl Iterator<Item = &Regiment<R>> {
        let id = unit.id;
        self.field.of_side(unit.side).filter(move |friend| friend.id != id)
    }

    /// Follows a plot between two times in the move, as far as the enemy and any queue allow.
    fn advance(
        &self,
        unit: &Regiment<R>,
        order: &Move,
        [start, end]: [f32; 2],
    ) -> (Vec<Footfall>, Option<Halt>) {
        let (ground, pace) = (&self.field.setup.ground, unit.pace(self.field.values()));
        let allowance = pace.country * (end - start);
        let spend = Some(order.plot.spend.map_or(allowance, |spend| spend.min(allowance)));
        let steps =
            Manoeuvre::footfalls(ground, &unit.body, &Plot { spend, ..order.plot.clone() }, pace);
        let keep_off =
            order.keep_off.max(if unit.arm == Arm::Guns { STANDOFF } else { Inches::ZERO });
        let reach = pace.road + keep_off + unit.body.frontage_in_line();
        let enemies = self
            .field
            .of_side(unit.side.enemy())
            .filter(|enemy| enemy.body.at_least(&unit.body) < reach);
        // One that starts nearer than it is to keep may still move, so long as it does not close.
        let berth = |enemy: &Regiment<R>| keep_off.min(enemy.body.gap(&unit.body)) - Inches(GRACE);
        let enemies: Vec<(&Regiment<R>, Inches)> =
            enemies.map(|enemy| (enemy, berth(enemy))).collect();

        let (mut trail, mut waited): (Vec<Footfall>, f32) = (Vec::with_capacity(steps.len()), 0.0);
        for (body, spent) in steps {
            let (crossing, marching) =
                (ground.crossing_under(body.stands()), start + spent / pace.country);
            if let Some(last) = trail.last() {
                if let Some(crossing) = crossing {
                    let is_entering = last.crossing != Some(crossing);
                    let mut ahead = self
                        .friends(unit)
                        .filter(|friend| is_entering || friend.body.overlaps(&body));
                    if ahead
                        .any(|friend| ground.crossing_under(friend.body.stands()) == Some(crossing))
                    {
                        return (trail, Some(Halt::Queue));
                    }
                    let free = self.taken.get(&crossing).filter(|_| is_entering);
                    waited = free.map_or(waited, |free| waited.max(free - marching));
                }
                if marching + waited > end + GRACE {
                    return (trail, Some(Halt::Queue));
                }
                let stride = [last.body.pose().at, body.pose().at];
                let is_met = |&&(enemy, berth): &&(&Regiment<R>, Inches)| {
                    enemy.body.overlaps(&body)
                        || enemy.body.at_least(&body) < berth && enemy.body.gap(&body) < berth
                };
                if let Some((enemy, _)) = enemies.iter().find(is_met) {
                    let closed = (keep_off == Inches::ZERO)
                        .then(|| self.field.close_on(&last.body, stride, enemy));
                    let closed = closed.flatten().map(|body| Footfall { body, spent, ..*last });
                    trail.extend(closed);
                    return (trail, Some(Halt::KeptOff(enemy.id)));
                }
            }
            trail.push(Footfall { body, spent, crossing, time: marching + waited });
        }
        (trail, None)
    }
}

impl<R: Marching> Field<R> {
    /// Says whether there was room.
    fn change_formation(&self, from: &Regiment<R>, unit: &mut Regiment<R>, facing: Vec2) -> bool {
        let (into, at) = (unit.formation().other(), unit.body.pose().at);
        let suits = |body: &Body| {
            let leap = [at, body.pose().at];
            !self.of_side(unit.side.enemy()).any(|enemy| enemy.body.is_across(leap))
                && R::may_end(self, from, body)
        };
        let body = self.room_to_form(unit, (into.shape(), Pose { at, facing }), STANDOFF, suits);
        body.map(|body| (unit.body, R::posture_mut(&mut unit.troops).formation) = (body, into))
            .is_some()
    }
}
