//! A box round some pieces, so that all of them can be passed over with one comparison.

use bevy_math::{Vec4, Vec4Swizzles};

use crate::table::{Body, Inches, Point};

/// Its west and south edges, and its east and north ones negated, so that all four compare at once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds(Vec4);

impl Bounds {
    pub const NOWHERE: Self = Self(Vec4::INFINITY);
    pub const EVERYWHERE: Self = Self(Vec4::NEG_INFINITY);

    /// Round a circle, with a little to spare for rounding. It is never endless, so that it never
    /// meets [`Self::NOWHERE`].
    #[inline]
    pub fn about(point: Point, reach: Inches) -> Self {
        let reach = (reach + Inches::HAIR * 2.0).0.min(f32::MAX);
        Self(Vec4::from((point, -point)) - reach)
    }

    #[inline]
    pub fn of_line([from, to]: [Point; 2]) -> Self {
        Self::about(from, Inches::ZERO).with(Self::about(to, Inches::ZERO))
    }

    /// Round both.
    #[inline]
    pub fn with(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self.0.cmple(-other.0.zwxy()).all()
    }

    /// Nothing in it is nearer to the point than this.
    #[inline]
    pub fn distance_to(self, point: Point) -> Inches {
        let outside = self.0 - Vec4::from((point, -point));
        Inches(outside.xy().max(outside.zw()).max(Point::ZERO).length())
    }
}

impl FromIterator<Self> for Bounds {
    fn from_iter<I: IntoIterator<Item = Self>>(parts: I) -> Self {
        parts.into_iter().fold(Self::NOWHERE, Self::with)
    }
}

impl Body {
    /// Round all that is within `reach` of it.
    #[inline]
    pub fn bounds(&self, reach: Inches) -> Bounds {
        Bounds::about(self.centre(), self.radius() + reach)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn square(x: f32, y: f32) -> Bounds {
        Bounds::about(Point::new(x, y), Inches(1.0))
    }

    #[test]
    fn boxes_meet_only_if_they_overlap_both_ways() {
        let others = [square(12.0, 8.0), square(12.5, 10.0), square(10.0, 7.5)];
        assert_eq!(others.map(|it| it.meets(square(10.0, 10.0))), [true, false, false]);
    }

    #[test]
    fn a_box_round_nothing_is_met_by_no_reach() {
        let endless = Bounds::about(Point::ONE, Inches::ENDLESS);
        assert!(!Bounds::from_iter([]).meets(endless));
        assert!(square(500.0, 500.0).meets(endless));
    }

    #[test]
    fn the_distance_is_to_the_nearest_corner_or_edge() {
        let both = Bounds::from_iter([square(10.0, 10.0), square(20.0, 10.0)]);
        let places = [(15.0, 10.0), (15.0, 14.0), (6.0, 5.0)];
        assert_eq!(places.map(|at| both.distance_to(at.into()).0.round()), [0.0, 3.0, 5.0]);
    }
}
