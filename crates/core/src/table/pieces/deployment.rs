//! Where a scenario puts a command or a unit, and how its stands are laid out there.

use bevy_math::Vec2;
use serde::{Deserialize, Serialize};

use crate::table::{Body, Edge, Footprint, Ground, Inches, Path, Point, Pose, Ranking, Shape};

/// The space between units.
pub const INTERVAL: Inches = Inches(0.5);
/// A column whose head is this near a road is strung out along it.
const BY_THE_ROAD: Inches = Inches(1.0);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Place")]
pub struct Deployment {
    /// The centre of a line or a mass, or the head of a column.
    pub at: Point,
    /// Without it, troops face away from their baseline.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub facing: Option<Bearing>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub formed: Array,
}

/// In degrees clockwise from north.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Bearing(pub f64);

/// Whether a value goes without saying in a file.
pub fn is_usual<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Bearing {
    /// To the nearest degree.
    pub fn of(way: Vec2) -> Self {
        Self(f64::from(way.angle_to(Vec2::Y).to_degrees().round().rem_euclid(360.0)).abs())
    }

    pub fn way(self) -> Vec2 {
        Vec2::from_angle(-((self.0 % 360.0) as f32).to_radians()).rotate(Vec2::Y)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Array {
    /// Rows, side by side.
    #[default]
    Line,
    /// Files, one behind another.
    Column,
    /// Files, side by side.
    Mass,
}

/// An entry that nobody knows the place of: so many inches along an edge, from its west or south
/// end, as a die shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DicedEntry {
    pub edge: Edge,
    pub die: u8,
}

impl DicedEntry {
    /// Where a roll puts troops whose place is `at`. An entry in a river moves to the nearer bank.
    pub fn gate(self, ground: &Ground, at: Point, roll: u8) -> Point {
        const STEP: f32 = 0.25;
        let along = self.edge.inward().perp().abs();
        let rolled = ground.nearest_inside(at + along * (f32::from(roll) - at.dot(along)));
        let steps =
            (0..(ground.size().dot(along) / STEP) as u16).map(|step| f32::from(step) * STEP);
        let mut spots = steps.flat_map(|off| [rolled - along * off, rolled + along * off]);
        spots.find(|&spot| ground.contains(spot) && !ground.going().is_wet(spot)).unwrap_or(rolled)
    }
}

impl Deployment {
    /// In line, facing away from the baseline.
    pub fn at(at: Point) -> Self {
        Self { at, facing: None, formed: Array::Line }
    }

    pub fn pose(&self, forward: Vec2) -> Pose {
        Pose { at: self.at, facing: self.facing.map_or(forward, Bearing::way) }
    }

    /// Lays out units of so many stands, from left to right or from head to tail.
    pub fn lay_out(
        &self,
        ground: &Ground,
        forward: Vec2,
        units: &[(Footprint, usize)],
    ) -> Vec<Body> {
        let pose = self.pose(forward);
        let shape = match self.formed {
            Array::Column => return column(ground, pose, units),
            Array::Line => Shape::Row,
            Array::Mass => Shape::File,
        };
        let frontage = |&(size, stands): &(Footprint, usize)| match shape {
            Shape::File => size.width * 2.0,
            _ => size.width * stands as f32,
        };
        let places = abreast(pose, &units.iter().map(frontage).collect::<Vec<_>>());
        let body = |(at, &(size, stands))| Body::formed(shape, Pose { at, ..pose }, size, stands);
        places.into_iter().zip(units).map(body).collect()
    }
}

/// The centres of units of these frontages, side by side from left to right.
pub fn abreast(pose: Pose, frontages: &[Inches]) -> Vec<Point> {
    let whole: Inches = frontages.iter().map(|&frontage| frontage + INTERVAL).sum();
    let mut left = whole * -0.5;
    let centre = |&frontage: &Inches| {
        left += frontage + INTERVAL;
        pose.at - pose.facing.perp() * (left - (frontage + INTERVAL) * 0.5).0
    };
    frontages.iter().map(centre).collect()
}

fn column(ground: &Ground, Pose { at, facing }: Pose, units: &[(Footprint, usize)]) -> Vec<Body> {
    let roads = ground.roads().courses().iter().flat_map(|road| [road.clone(), road.reversed()]);
    let squareness = |road: &Path| road.at(road.closest(at).0).1.dot(facing);
    let roads =
        roads.filter(|road| road.closest(at).1.within(BY_THE_ROAD) && squareness(road) > 0.5);
    let road = roads.most_by(squareness);
    let track = road.unwrap_or_else(|| Path::from(vec![at - facing, at]));
    let mut head = track.closest(at).0;
    let file = |&(size, stands): &(Footprint, usize)| {
        let body = Body::on_track(&track, head, size, stands);
        let tail = body.last_stand().centre;
        // The next unit's stands may be up to twice as deep.
        head -= Inches::between(body.pose().at, tail) + size.depth * 1.5 + INTERVAL;
        body
    };
    units.iter().map(file).collect()
}
