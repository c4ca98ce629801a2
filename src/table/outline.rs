//! The boundary of an area of terrain.

use serde::{Deserialize, Serialize};

use super::Point;

/// The corners of a closed shape, in order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Outline(pub Vec<Point>);

impl Outline {
    pub fn sides(&self) -> impl Iterator<Item = [Point; 2]> + '_ {
        self.0.iter().zip(self.0.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
    }

    pub fn contains(&self, point: Point) -> bool {
        let to_the_east = self.sides().filter(|[from, to]| {
            (from.y > point.y) != (to.y > point.y)
                && point.x < from.x + (point.y - from.y) / (to.y - from.y) * (to.x - from.x)
        });
        to_the_east.count() % 2 == 1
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
