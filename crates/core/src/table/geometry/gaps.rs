//! Measuring from a body to other things. Most are far off, so each test begins with a quick one.

use bevy_math::Vec2;

use crate::table::{Base, Body, Inches, Point, RIDER_RADIUS, Ranking, are_within};

impl Body {
    /// A quick figure that is never more than [`Self::gap`].
    #[inline]
    pub fn at_least(&self, other: &Self) -> Inches {
        Inches::between(self.centre(), other.centre()) - self.radius() - other.radius()
    }

    /// A quick test that holds if any of it is within `reach` of a point.
    #[inline]
    pub fn is_about(&self, point: Point, reach: Inches) -> bool {
        are_within(self.centre(), point, self.radius() + reach + Inches::HAIR)
    }

    /// The same for another body.
    #[inline]
    pub fn is_near(&self, reach: Inches, other: &Self) -> bool {
        self.is_about(other.centre(), other.radius() + reach)
    }

    fn pairs<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (&'a Base, &'a Base)> {
        self.blocks()
            .iter()
            .flat_map(|ours| other.blocks().iter().map(move |theirs| (ours, theirs)))
    }

    /// The ends of the tape between the nearest edges, this body's end first.
    #[inline]
    pub fn tape_to(&self, other: &Self) -> [Point; 2] {
        let tapes = self.pairs(other).map(|(ours, theirs)| ours.tape_to(theirs));
        tapes.least_by(|[from, to]| from.distance_squared(*to)).expect("a body has a stand")
    }

    #[inline]
    pub fn gap(&self, other: &Self) -> Inches {
        if let ([ours], [theirs]) = (self.blocks(), other.blocks()) {
            return ours.gap(theirs);
        }
        self.pairs(other).map(|(ours, theirs)| ours.gap(theirs)).fold(Inches::ENDLESS, Inches::min)
    }

    #[inline]
    pub fn is_within(&self, reach: Inches, other: &Self) -> bool {
        self.is_near(reach, other) && self.gap(other).within(reach)
    }

    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        self.is_near(Inches::ZERO, other) && other.blocks().iter().any(|block| self.covers(block))
    }

    /// Whether a base overlaps any of it.
    #[inline]
    pub fn covers(&self, base: &Base) -> bool {
        self.blocks().iter().any(|block| block.overlaps(base))
    }

    #[inline]
    pub fn distance_to(&self, point: Point) -> Inches {
        self.blocks()
            .iter()
            .map(|block| block.distance_to(point))
            .fold(Inches::ENDLESS, Inches::min)
    }

    /// The gap between it and the base of a rider.
    #[inline]
    pub fn gap_to_rider(&self, at: Point) -> Inches {
        (self.distance_to(at) - RIDER_RADIUS).max(Inches::ZERO)
    }

    #[inline]
    pub fn is_by_rider(&self, at: Point, reach: Inches) -> bool {
        self.is_about(at, reach + RIDER_RADIUS) && self.gap_to_rider(at).within(reach)
    }

    /// Whether a straight line passes through it.
    #[inline]
    pub fn is_across(&self, line @ [from, to]: [Point; 2]) -> bool {
        let is_beside = (self.centre() - from.midpoint(to))
            .abs()
            .cmplt((to - from).abs() / 2.0 + self.radius().0);
        is_beside.all() && self.blocks().iter().any(|block| block.is_across(line))
    }

    /// How far its foremost corner is in a direction, from the table's origin.
    #[inline]
    pub fn extent(&self, towards: Vec2) -> Inches {
        let corners = self.blocks().iter().flat_map(Base::corners);
        Inches(corners.map(|corner| corner.dot(towards)).fold(f32::MIN, f32::max))
    }
}
