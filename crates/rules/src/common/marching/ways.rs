//! The way that a unit or an officer takes to a place.

use galloper_core::table::{
    Body, CommandId, Crowd, Ford, Inches, Path, Plot, Point, RIDER_RADIUS, Ride, Shape, Side,
    nearest_spot,
};

use super::Marching;
use crate::common::Field;

/// A column that has no further than this to go does not look for a road.
const ACROSS_COUNTRY: Inches = Inches(12.0);

/// Riders go round the enemy with this much to spare.
pub(super) const BERTH: Inches = Inches(0.1);

impl<R: Marching> Field<R> {
    /// Whether a body must use a bridge or a ford to reach a place, or go round a bend of the
    /// river.
    pub fn has_river_to_cross(&self, body: &Body, to: Point) -> bool {
        let ground = &self.setup.ground;
        body.crossing(ground).is_some() || ground.river_between(body.pose().at, to)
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
        let start = if ground.bears_rider(from) {
            from
        } else {
            ground.roads().crown(from).unwrap_or(from)
        };
        let Some(ride) = map.quickest(ground, [start, to], &Crowd::default(), Inches::ZERO) else {
            return vec![to];
        };
        let path = ground.fords().iter().fold(ride.path(), squarely_through);
        path.points()
            .iter()
            .skip(1)
            .take(Plot::MOST_POINTS)
            .map(|&point| ground.nearest_inside(point))
            .collect()
    }

    /// A side's officers on the table who go where their player sends them, and where they are.
    pub fn commanders(&self, side: Side) -> impl Iterator<Item = (CommandId, Point)> {
        let riders = self.leaders_of(side).filter(|leader| R::rides(self, leader));
        riders.filter_map(|leader| Some((leader.id, leader.at?)))
    }

    /// A rider's quickest way, unless he is cut off.
    pub fn ride(&self, side: Side, [from, to]: [Point; 2]) -> Option<Ride> {
        let setup = &self.setup;
        // No road is quicker than a straight line over open ground, so that needs no search.
        let length = Inches::between(from, to);
        let is_open =
            setup.ground.cost_across_country(from, to).is_some_and(|cost| cost.within(length));
        let beside =
            self.about(side.enemy(), from.midpoint(to), length * 0.5 + RIDER_RADIUS + BERTH);
        let beside = Crowd::from_iter(beside.map(|it| it.body.blocks().iter().copied()));
        if is_open && beside.closest_to(&Path::from(vec![from, to])) > RIDER_RADIUS + BERTH {
            return Some(Ride::straight([from, to], length / R::pace(self.values()).country));
        }
        setup.riding.quickest(&setup.ground, [from, to], &self.crowd(side.enemy()), BERTH)
    }

    /// Gives an officer one move towards a place, and returns the way that he went.
    pub fn ride_towards(&mut self, command: CommandId, to: Point) -> Option<Path> {
        let leader = self.leader(command);
        let stint = self.ride(leader.side, [leader.at?, to])?.one_move();
        self.leader_mut(command).at = Some(stint.end());
        Some(stint.path)
    }

    /// Where an officer who joins a unit stands: just behind it, or else as near as he can.
    pub fn place_behind(&self, side: Side, body: &Body) -> Point {
        const BEHIND: Inches = Inches(1.3);
        const CLEAR: Inches = Inches(RIDER_RADIUS.0 * 2.0);
        let back = -body.pose().facing;
        let is_clear = |at| {
            self.about(side.enemy(), at, CLEAR).all(|it| !it.body.distance_to(at).within(CLEAR))
        };
        let is_free = |at| self.setup.ground.bears_rider(at) && is_clear(at);
        nearest_spot(body.centre() + back * BEHIND, back, is_free).unwrap_or(body.centre())
    }

    /// Each officer whom the enemy has overrun gallops to his side's nearest unit. Returns the
    /// ways that they went.
    pub fn scatter_officers(&mut self) -> Vec<(CommandId, Path)> {
        let flight = |side: Side, (command, at): (CommandId, Point)| {
            self.about(side.enemy(), at, BERTH + RIDER_RADIUS)
                .find(|it| it.body.is_by_rider(at, BERTH))?;
            let refuge = self.nearest_to(side, at, |_| true)?;
            Some((command, Path::from(vec![at, self.place_behind(side, &refuge.body)])))
        };
        let of_side = |side| self.commanders(side).filter_map(move |rider| flight(side, rider));
        let flights: Vec<_> = Side::BOTH.into_iter().flat_map(of_side).collect();
        for (command, way) in &flights {
            self.leader_mut(*command).at = way.end();
        }
        flights
    }
}

/// A rider's way may cut the corner of a ford, where a column has no footing. This is the same way,
/// taken straight across the middle.
fn squarely_through(way: Path, ford: &Ford) -> Path {
    /// A column does not turn back for a place that it has all but passed.
    const PASSED: f32 = 0.5;
    let (along, off) = way.closest(ford.centre);
    if off > ford.radius || way.end().is_none_or(|end| ford.carries(end)) {
        return way;
    }
    let [enters, leaves] =
        [-2.0, 2.0].map(|radii| (along + ford.radius * radii).max(Inches::ZERO).min(way.length()));
    let [from, to] = [enters, leaves].map(|it| way.at(it).0 - ford.centre);
    let onward = ford.across * to.dot(ford.across).signum();
    let is_outside = from.length() > ford.radius.0 + PASSED;
    let is_ahead =
        |&place: &f32| place > from.dot(onward) + PASSED || is_outside && from.dot(onward) < 0.0;
    let across = [-ford.radius.0, 0.0, ford.radius.0].into_iter().filter(is_ahead);
    let (before, after) = (way.part(Inches::ZERO, enters), way.part(leaves, way.length()));
    (before.points().iter().copied())
        .chain(across.map(|place| ford.centre + onward * place))
        .chain(after.points().iter().copied())
        .collect()
}
