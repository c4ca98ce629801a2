//! The boundary of an area of terrain.

use serde::{Deserialize, Serialize};

use super::path::crossing;
use crate::table::Point;

/// The corners of a closed shape, in order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Outline(pub Vec<Point>);

impl Outline {
    pub fn sides(&self) -> impl Iterator<Item = [Point; 2]> + '_ {
        self.0.iter().zip(self.0.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
    }

    pub fn contains(&self, point: Point) -> bool {
        self.cuts(point.y).filter(|&x| point.x < x).count() % 2 == 1
    }

    /// How far east each side is that passes so far north.
    pub(crate) fn cuts(&self, north: f32) -> impl Iterator<Item = f32> + '_ {
        let passing = self.sides().filter(move |[from, to]| (from.y > north) != (to.y > north));
        passing.map(move |[from, to]| from.x + (north - from.y) / (to.y - from.y) * (to.x - from.x))
    }

    /// Where two of its sides cross, if any do. A corner may be given twice running, as the first
    /// often is to close the shape.
    pub fn knot(&self) -> Option<Point> {
        let sides = Vec::from_iter(self.sides().filter(|[from, to]| from != to));
        sides.iter().enumerate().find_map(|(index, &side)| {
            let apart = sides[..sides.len() - usize::from(index == 0)].iter().skip(index + 2);
            apart.into_iter().find_map(|&other| crossing(side, other))
        })
    }

    /// In square inches.
    pub fn area(&self) -> f32 {
        let centre = self.centre();
        self.sides().map(|[from, to]| (from - centre).perp_dot(to - centre)).sum::<f32>().abs()
            / 2.0
    }

    pub fn centre(&self) -> Point {
        self.0.iter().sum::<Point>() / self.0.len().max(1) as f32
    }

    /// The south-west and north-east corners of the box round it.
    pub fn bounds(&self) -> [Point; 2] {
        let corners = self.0.iter();
        corners.fold([Point::MAX, Point::MIN], |[low, high], &p| [low.min(p), high.max(p)])
    }

    /// The same shape with its corners worn off, as woods and hills have them.
    pub fn rounded(&self) -> Self {
        let cut = |shape: &Self| {
            Self(shape.sides().flat_map(|[a, b]| [a.lerp(b, 0.25), a.lerp(b, 0.75)]).collect())
        };
        cut(&cut(&cut(self)))
    }
}
