//! Fronts, flanks and arcs of fire.

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_PI_4};

use bevy_math::Vec2;
use smallvec::SmallVec;

use crate::table::{
    Base, Body, Footprint, Ground, Inches, Outline, Point, Ranking, Shape, are_within,
};

/// An outline of an arc has a ray for each 3° at its corners, and each half inch of its front.
const RAYS_A_CORNER: usize = 15;
const RAYS_AN_INCH: f32 = 2.0;
/// Halving a ray this often finds where a 36" one is cut to within a hundredth of an inch.
const HALVINGS: usize = 12;

impl Body {
    /// The front edge, as a base with no depth.
    fn front_edge(&self) -> Base {
        let Base { centre, facing, size } = self.front();
        let centre = centre + facing * size.depth.0 / 2.0;
        Base { centre, facing, size: Footprint { depth: Inches::ZERO, ..size } }
    }

    /// Whether a point is ahead, or no more than 45° outside either end of the front.
    pub fn has_in_arc(&self, point: Point) -> bool {
        faces(&self.front_edge(), point)
    }

    /// An attack is on the flank when the attacker's centre is behind the target's front edge.
    pub fn is_flanked_by(&self, attacker: &Self) -> bool {
        let edge = self.front_edge();
        (attacker.centre() - edge.centre).dot(edge.facing) < 0.0
    }

    /// A quick test that holds if any of a target is in the arc and within `reach`.
    #[inline]
    pub fn might_bear_on(&self, target: &Self, reach: Inches) -> bool {
        let is_ahead = || {
            let edge = self.front_edge();
            let (seen, radius) =
                (edge.local(target.centre() - edge.centre), target.radius() + Inches::HAIR);
            let beside = (seen.x.abs() - edge.size.width.0 / 2.0).max(0.0);
            Inches(((beside - seen.y) * FRAC_1_SQRT_2).max(-seen.y)) <= radius
                && are_within(Point::new(beside, seen.y), Point::ZERO, reach + radius)
        };
        self.is_near(reach, target) && is_ahead()
    }

    /// The shortest line from the front edge to the target that is in the arc, within `reach`
    /// and `clear`.
    pub fn line_to(
        &self,
        target: &Self,
        reach: Inches,
        clear: impl Fn([Point; 2]) -> bool,
    ) -> Option<[Point; 2]> {
        if !self.might_bear_on(target, reach) {
            return None;
        }
        let (edge, length) =
            (self.front_edge(), |[from, to]: [Point; 2]| Inches::between(from, to));
        if let [whole] = target.blocks()
            && target.shape() != Shape::OpenRow
        {
            let [to, from] = whole.tape_to(&edge);
            if !length([from, to]).within(reach) {
                return None;
            } else if faces(&edge, to) && clear([from, to]) {
                return Some([from, to]);
            }
        }
        let to_stand = |stand: Base| {
            let [to, from] = stand.tape_to(&edge);
            let shortest = Some([from, to]).filter(|&line| length(line).within(reach))?;
            if faces(&edge, to) {
                return Some(shortest);
            }
            let corners = stand.corners().into_iter().filter(|&corner| faces(&edge, corner));
            let lines = corners.map(|corner| [edge.nearest(corner), corner]);
            lines.least_by(|&line| length(line)).filter(|&line| length(line).within(reach))
        };
        let lines = target.stands().filter_map(to_stand).map(|line| (length(line), line));
        let mut lines: SmallVec<[_; 8]> = lines.collect();
        lines.sort_by(|(a, _), (b, _)| a.0.total_cmp(&b.0));
        lines.iter().map(|&(_, line)| line).find(|&line| clear(line))
    }

    /// All the table that [`Self::line_to`] could reach, for drawing.
    pub fn arc(
        &self,
        ground: &Ground,
        reach: Inches,
        clear: impl Fn([Point; 2]) -> bool,
    ) -> Outline {
        let edge = self.front_edge();
        let [right, left, ..] = edge.corners();
        let turned = |share: f32| Vec2::from_angle(FRAC_PI_4 * share).rotate(edge.facing);
        let corner = |ray: usize| ray as f32 / RAYS_A_CORNER as f32;
        let across = (edge.size.width.0 * RAYS_AN_INCH).ceil() as usize;
        let rays = (1..=RAYS_A_CORNER).rev().map(|ray| (right, turned(-corner(ray))));
        let rays = rays
            .chain(
                (0..=across).map(|ray| (right.lerp(left, ray as f32 / across as f32), edge.facing)),
            )
            .chain((1..=RAYS_A_CORNER).map(|ray| (left, turned(corner(ray)))));
        let ends = rays.map(|(from, way)| {
            let reaches = |length: f32| {
                let to = from + way * length;
                ground.contains(to) && clear([from, to])
            };
            let halve = |[near, far]: [f32; 2], _| match near.midpoint(far) {
                middle if reaches(middle) => [middle, far],
                middle => [near, middle],
            };
            let cut = || (0..HALVINGS).fold([0.0, reach.0], halve)[0];
            from + way * if reaches(reach.0) { reach.0 } else { cut() }
        });
        Outline([left, right].into_iter().chain(ends).collect())
    }
}

fn faces(edge: &Base, point: Point) -> bool {
    let way = point - edge.nearest(point);
    way.dot(edge.facing) >= way.length() * FRAC_1_SQRT_2 - 0.005
}
