//! Which way a unit would go to reach a place, and so whether a corps commander is in danger.

use super::{Field, Move, Regiment, Traffic, movement::rides_down};
use crate::table::{Body, Crowd, Inches, Plot, Point, Ranking, Shape, Side, UnitId};

/// A column that has no further than this to go does not look for a road.
const ACROSS_COUNTRY: Inches = Inches(12.0);

/// An enemy who could capture a corps commander if he stayed where he is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Peril {
    pub from: UnitId,
    /// With his next move. Otherwise he needs two, which an Action card may give him.
    pub is_imminent: bool,
}

impl Field {
    /// Whether a body must use a bridge or a ford to reach a place, or go round a bend of the
    /// river.
    pub fn has_river_to_cross(&self, body: &Body, to: Point) -> bool {
        let ground = &self.setup.ground;
        ground.crossing_under(body.stands()).is_some() || ground.river_between(body.pose().at, to)
    }

    /// A line goes straight. A column with far to go, or a river to cross, takes the quickest way.
    pub fn way(&self, shape: Shape, from: Point, to: Point) -> Vec<Point> {
        let (ground, map) =
            (&self.setup.ground, self.setup.marching.as_ref().unwrap_or(&self.setup.riding));
        let to = ground.nearest_inside(to);
        let is_direct = || {
            Inches::between(from, to) <= ACROSS_COUNTRY
                && ground.cost_across_country(from, to).is_some()
        };
        if shape != Shape::File || is_direct() {
            return vec![to];
        }
        // A route cannot start in the water beside a bridge's roadway.
        let start =
            ground.roads().crown(from).filter(|_| !ground.bears_rider(from)).unwrap_or(from);
        let Some(ride) = map.quickest(ground, [start, to], &Crowd::default(), Inches::ZERO) else {
            return vec![to];
        };
        let path = ride.path();
        path.points()
            .iter()
            .skip(1)
            .take(Plot::MOST_POINTS)
            .map(|&point| ground.nearest_inside(point))
            .collect()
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
