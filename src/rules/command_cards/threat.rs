//! Whether a move rides down a corps commander, and so whether one is in danger.

use super::{Field, Marched, Regiment, Traffic};
use crate::{
    rules::common::marching::Move,
    table::{
        Body, CommandId, Inches, Plot, Point, RIDER_RADIUS, Ranking, Side, UnitId, are_within,
    },
};

/// An enemy who could capture a corps commander if he stayed where he is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Peril {
    pub from: UnitId,
    /// With his next move. Otherwise he needs two, which an Action card may give him.
    pub is_imminent: bool,
}

/// Whether a unit touches a rider's base.
pub(super) fn rides_down(body: &Body, rider: Point) -> bool {
    body.is_about(rider, RIDER_RADIUS) && body.distance_to(rider).within(RIDER_RADIUS)
}

impl Field {
    /// The enemy's corps commanders that a move rides down.
    pub fn captures(&self, marched: &Marched) -> Vec<CommandId> {
        let Marched { trail, unit, .. } = marched;
        let passes = |at| {
            let mut near = trail
                .steps()
                .iter()
                .filter(|step| are_within(step.at, at, trail.span() + RIDER_RADIUS + Inches::HAIR));
            near.any(|step| rides_down(&trail.body(step), at))
        };
        let commanders = self.commanders(unit.side.enemy());
        let captures = commanders.filter(|&(_, at)| passes(at) || rides_down(&unit.body, at));
        captures.map(|(corps, _)| corps).collect()
    }

    /// The enemy who is the greatest danger to a side's commander at a place, if any is one.
    pub fn peril(&self, side: Side, at: Point) -> Option<Peril> {
        let reach = |enemy: &Regiment| enemy.body.distance_to(at) / enemy.pace(self.values()).road;
        let mut near = self.of_side(side.enemy()).filter(|enemy| reach(enemy) <= 2.0).peekable();
        near.peek()?;
        let table = Traffic::new(self.clone());
        let moves_needed = |enemy: &Regiment| {
            let mut unit = enemy.clone();
            (1..=2).find(|_| {
                let plot = Plot {
                    way: self.way(unit.body.shape(), unit.body.pose().at, at),
                    ..Plot::default()
                };
                unit = table
                    .trial(
                        &unit,
                        &Move { unit: unit.id, plot, change: None, keep_off: Inches::ZERO },
                    )
                    .unit;
                rides_down(&unit.body, at)
            })
        };
        let captors = near.filter_map(|enemy| Some((enemy, moves_needed(enemy)?)));
        let (enemy, moves) = captors.least_by(|&(enemy, moves)| (moves, reach(enemy)))?;
        Some(Peril { from: enemy.id, is_imminent: moves == 1 })
    }
}
