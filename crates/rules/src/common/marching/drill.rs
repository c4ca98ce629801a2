//! Drill: from where each unit is sent, to the moves that it makes now and the order that they
//! are made in.

use std::collections::{BTreeMap, VecDeque};

use bevy_math::Vec2;
use galloper_core::table::{Inches, Path, Point, Pose, UnitId};
use serde::{Deserialize, Serialize};

use super::{Formation, Halt, Marched, Marching, Move, Route, Traffic};
use crate::common::{Field, Regiment};

/// A unit this near its place is there.
pub(super) const THERE: Inches = Inches(0.3);
/// How often a unit lets others go first, in case they make room for it.
const PATIENCE: u8 = 2;

/// Where a unit is sent. It may take many moves.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum March {
    To {
        /// For the centre of a line, or the head of a column.
        at: Point,
        facing: Option<Vec2>,
        /// What it is to be in when it gets there.
        formation: Formation,
    },
    Attack(UnitId),
}

pub type Marches = BTreeMap<UnitId, March>;

impl March {
    pub fn in_line(Pose { at, facing }: Pose) -> Self {
        Self::To { at, facing: Some(facing), formation: Formation::Line }
    }

    pub fn goal<R: Marching>(self, field: &Field<R>) -> Option<Point> {
        match self {
            Self::To { at, .. } => Some(field.setup.ground.nearest_inside(at)),
            Self::Attack(target) => field.regiment(target).map(|target| target.body.centre()),
        }
    }

    /// Whether a unit has nothing more to do for it.
    pub fn is_done<R: Marching>(self, unit: &Regiment<R>, field: &Field<R>) -> bool {
        let pose = unit.body.pose();
        match self {
            Self::To { facing, formation, .. } => {
                let faces = unit.is_in_file()
                    || facing.is_none_or(|facing| facing.dot(pose.facing) > 0.999);
                let is_there =
                    self.goal(field).is_some_and(|at| Inches::between(pose.at, at) <= THERE);
                is_there && faces && unit.formation() == formation
            }
            Self::Attack(target) => {
                field.regiment(target).is_none_or(|target| target.body.touches(&unit.body))
            }
        }
    }
}

/// Some units' places when the middle of them goes to a spot and they keep their places relative to
/// each other. With a `facing`, the whole body turns that way.
pub fn keeping_places<'a, R: Marching>(
    units: impl Iterator<Item = &'a Regiment<R>> + Clone,
    to: Point,
    facing: Option<Vec2>,
) -> impl Iterator<Item = (&'a Regiment<R>, Pose)> {
    let now = Pose::mean(units.clone().map(|unit| unit.body.pose()));
    let turn = facing.map_or(Vec2::X, |facing| Vec2::from_angle(now.facing.angle_to(facing)));
    units.map(move |unit| {
        let pose = unit.body.pose();
        let at = to + turn.rotate(pose.at - now.at);
        (unit, Pose { at, facing: turn.rotate(pose.facing).normalize() })
    })
}

/// One unit's part of a march, and what comes of it.
#[derive(Clone, Debug)]
pub struct Leg<R: Marching> {
    pub order: Move,
    pub marched: Marched<R>,
}

impl<R: Marching> Leg<R> {
    pub fn strikes(&self, target: UnitId) -> bool {
        self.marched.halt == Some(Halt::Contact(target))
    }

    /// The way that is left for later moves.
    pub fn onward(&self) -> Path {
        let start = self.marched.trail.steps().iter().take(1).map(|step| &step.at);
        let whole: Path = start.chain(&self.order.plot.way).copied().collect();
        whole.part(whole.closest(self.marched.unit.body.pose().at).0, whole.length())
    }
}

/// A side's moves, in the order that they are to be made.
#[derive(Clone)]
pub struct Drill<R: Marching> {
    pub legs: Vec<Leg<R>>,
    pub traffic: Traffic<R>,
}

impl<R: Marching> Drill<R> {
    /// Those who have no river to cross go first, which clears the far ends of the bridges. The
    /// rest go in the order that they stand in the queue. Any moves that are `settled` come before
    /// all.
    pub fn new(field: &Field<R>, settled: &[Move], marches: &Marches) -> Self {
        let mut waiting: Vec<_> = (marches.iter())
            .filter_map(|(&id, &march)| {
                let unit = field.regiment(id).filter(|unit| !march.is_done(unit, field))?;
                Some((Route::new(field, unit, march)?, 0))
            })
            .collect();
        waiting.sort_by(|(a, _), (b, _)| a.precedence.total_cmp(&b.precedence));
        let mut waiting = VecDeque::from(waiting);
        let mut drill = Self {
            legs: Vec::with_capacity(settled.len() + waiting.len()),
            traffic: Traffic::new(field.clone()),
        };
        for order in settled {
            let Some(unit) = field.regiment(order.unit) else { continue };
            drill.make(Leg { marched: drill.traffic.trial(unit, order), order: order.clone() });
        }
        while let Some((route, deferred)) = waiting.pop_front() {
            let mut leg = route.leg(&drill.traffic);
            if let Some(Halt::Crowded(by)) = leg.marched.halt {
                let ahead = waiting.iter().position(|(other, _)| other.unit.id == by);
                if deferred < PATIENCE
                    && let Some(ahead) = ahead
                {
                    waiting.insert(ahead + 1, (route, deferred + 1));
                    continue;
                }
                leg = route.sidestep(leg, &drill.traffic);
            }
            if leg.marched.unit.body != route.unit.body || leg.marched.halt.is_some() {
                drill.make(leg);
            }
        }
        drill
    }

    fn make(&mut self, leg: Leg<R>) {
        self.traffic.make(&leg.marched);
        self.legs.push(leg);
    }

    /// The moves that come to anything.
    pub fn moves(&self, field: &Field<R>) -> Vec<Move> {
        let moves = |leg: &&Leg<R>| {
            field.regiment(leg.order.unit).is_some_and(|was| was.body != leg.marched.unit.body)
        };
        self.legs.iter().filter(moves).map(|leg| leg.order.clone()).collect()
    }
}
