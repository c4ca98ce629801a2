//! Movement. A side's units move one after another, and take their turn at a bridge.

use std::collections::BTreeMap;

use bevy_math::Vec2;
use serde::{Deserialize, Serialize};

use super::{Field, Formation, Regiment};
use crate::table::{
    Arm, Body, CommandId, Crossing, Inches, Manoeuvre, Path, Plot, Point, Pose, RIDER_RADIUS,
    UnitId,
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
}

/// How a move turns out.
#[derive(Clone, Debug)]
pub struct Marched {
    /// The unit as it ends.
    pub unit: Regiment,
    pub path: Path,
    pub spent: Inches,
    pub halt: Option<Halt>,
    /// The corps commanders that it rides down.
    pub captures: Vec<CommandId>,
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
pub struct Traffic {
    pub field: Field,
    /// The share of the move for which each bridge or ford has been taken.
    taken: BTreeMap<Crossing, f32>,
}

impl Traffic {
    pub fn new(field: Field) -> Self {
        Self { field, taken: BTreeMap::new() }
    }

    /// What would come of a move, made next.
    pub fn trial(&self, from: &Regiment, order: &Move) -> Marched {
        let (mut unit, mut lacks_room) = (from.clone(), false);
        let mut time = [0.0, 1.0];
        match order.change {
            Some(change) if change.is_first => {
                lacks_room = !self.field.change_formation(&mut unit, change.facing);
                time[0] = if lacks_room { 0.0 } else { TO_CHANGE };
            }
            Some(_) => time[1] -= TO_CHANGE,
            None => {}
        }
        let (mut trail, mut halt) = self.advance(&unit, order, time);
        while let [_, .., last] = &trail[..] {
            let friend = self.friends(from).find(|friend| friend.body.overlaps(&last.body));
            if friend.is_none() && last.body.has_footing(&self.field.setup.ground) {
                break;
            }
            let crowded = friend.filter(|_| halt != Some(Halt::Queue));
            halt = crowded.map(|friend| Halt::Crowded(friend.id)).or(halt);
            trail.pop();
        }
        let path = trail.iter().map(|step| step.body.pose().at).collect();
        let clears = trail.iter().filter_map(|step| Some((step.crossing?, step.time))).collect();
        let last = &trail[trail.len() - 1];
        unit.body = last.body.clone();
        if let Some(change) = order.change.filter(|change| !change.is_first) {
            lacks_room = !self.field.change_formation(&mut unit, change.facing);
        }
        let contact = self.field.make_contact(&mut unit, &from.body).map(Halt::Contact);
        let bodies = || trail.iter().map(|step| &step.body).chain([&unit.body]);
        let commanders = self.field.commanders(from.side.enemy());
        let captures = commanders.filter(|&(_, at)| bodies().any(|body| rides_down(body, at)));
        let captures = captures.map(|(corps, _)| corps).collect();
        let halt = contact.or(lacks_room.then_some(Halt::NoRoomToForm)).or(halt);
        Marched { unit, path, spent: last.spent, halt, captures, clears }
    }

    /// Makes a move that has been tried.
    pub fn make(&mut self, marched: &Marched) {
        self.taken.extend(&marched.clears);
        if let Some(unit) = self.field.regiment_mut(marched.unit.id) {
            unit.clone_from(&marched.unit);
        }
    }

    fn friends(&self, unit: &Regiment) -> impl Iterator<Item = &Regiment> {
        let id = unit.id;
        self.field.of_side(unit.side).filter(move |friend| friend.id != id)
    }

    /// Follows a plot between two times in the move, as far as the enemy and any queue allow.
    fn advance(
        &self,
        unit: &Regiment,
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
        let berth = |enemy: &Regiment| keep_off.min(enemy.body.gap(&unit.body)) - Inches(GRACE);
        let enemies: Vec<(&Regiment, Inches)> =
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
                let is_met = |&&(enemy, berth): &&(&Regiment, Inches)| {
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

/// Whether a unit touches a rider's base.
pub(super) fn rides_down(body: &Body, rider: Point) -> bool {
    body.distance_to(rider).within(RIDER_RADIUS)
}

impl Field {
    /// Says whether there was room.
    fn change_formation(&self, unit: &mut Regiment, facing: Vec2) -> bool {
        let (into, at) = (unit.troops.formation.other(), unit.body.pose().at);
        let stays_this_side = |body: &Body| {
            let leap = [at, body.pose().at];
            !self.of_side(unit.side.enemy()).any(|enemy| enemy.body.is_across(leap))
        };
        let body =
            self.room_to_form(unit, (into.shape(), Pose { at, facing }), STANDOFF, stays_this_side);
        body.map(|body| (unit.body, unit.troops.formation) = (body, into)).is_some()
    }
}

impl Marched {
    /// The formation that it has changed into, if it has.
    pub fn formed(&self, was: &Regiment) -> Option<Formation> {
        Some(self.unit.troops.formation).filter(|&now| now != was.troops.formation)
    }
}
