//! A unit's front, reach and range, for quick estimates of what it could do in a later move.

use std::f32::consts::FRAC_PI_4;

use bevy_math::Vec2;
use galloper_core::table::{Arm, Base, Inches, Point, Pose, compass};
use galloper_rules::common::{Field, Regiment, marching::Marching};

use super::Harm;

/// The shares of its move that a line thinks of spending on the way.
const STRIDES: [f32; 3] = [0.3, 0.6, 0.95];

/// The most by which a quick gap is too wide.
const SLACK: Inches = Inches(1.0);

#[derive(Clone, Copy)]
pub struct Stance {
    pub front: Base,
    pub pace: Inches,
    /// How far off it can attack.
    pub reach: Inches,
    pub range: Inches,
    /// The share of its stands that it has lost.
    pub lost: f32,
}

impl Stance {
    pub fn of<R: Marching>(field: &Field<R>, unit: &Regiment<R>) -> Self {
        let pace = unit.pace(field.values()).country;
        Self {
            front: unit.body.front(),
            pace,
            reach: if unit.arm == Arm::Guns { Inches::ZERO } else { pace },
            range: unit.range(field.values()).unwrap_or(Inches::ZERO),
            lost: 1.0 - f32::from(unit.stands()) / f32::from(unit.mustered),
        }
    }

    pub fn at(self, Pose { at, facing }: Pose) -> Self {
        Self { front: Base { centre: at, facing, ..self.front }, ..self }
    }

    /// Whether either could be in the other's range, with this [`Self::gap`] between them.
    pub fn may_trade_fire(&self, other: &Self, gap: Inches) -> bool {
        gap < self.range.max(other.range) + SLACK
    }

    /// Whether it seems to have another in its arc and its range.
    pub fn fires_on(&self, other: &Self) -> bool {
        self.bears_on(other) && self.gap(other) < self.range
    }

    /// Nearly the gap between the two, and far quicker to find.
    pub fn gap(&self, other: &Self) -> Inches {
        let nearest = other.front.nearest(self.front.centre);
        self.front.distance_to(nearest)
    }

    /// Whether another's middle is behind its front.
    pub fn is_outflanked_by(&self, other: &Self) -> bool {
        self.bearing(other).0 < 0.0
    }

    /// How far another's middle is ahead of it, and how far beyond its end.
    fn bearing(&self, other: &Self) -> (f32, f32) {
        let (front, offset) = (self.front, other.front.centre - self.front.centre);
        (
            offset.dot(front.facing) - front.size.depth.0 / 2.0,
            offset.dot(front.right()).abs() - front.size.width.0 / 2.0,
        )
    }

    fn bears_on(&self, other: &Self) -> bool {
        let (ahead, aside) = self.bearing(other);
        ahead > 0.0 && aside < ahead + other.front.size.width.0 / 2.0
    }

    /// What its attack on another would come to, if it could get home in one move.
    pub fn attack(&self, other: &Self, gap: Inches, harm: Harm) -> Option<f32> {
        let wheel = if self.bears_on(other) { Inches::ZERO } else { self.front.size.width * 0.6 };
        (gap + wheel < self.reach).then(|| harm.melee[usize::from(other.is_outflanked_by(self))])
    }

    /// Places in each direction. At each, the line has turned as far towards the `nearest` enemy as
    /// the rest of its move allows.
    pub fn places(&self, nearest: impl Fn(Point) -> Point) -> impl Iterator<Item = Pose> {
        let (front, reach) = (self.front, self.pace.0);
        let steps = compass(8).flat_map(move |turn| {
            // Any step but one within 45° of its front costs double.
            let (turn, cost) = if turn.x > 0.5 {
                (Vec2::from_angle(turn.y * FRAC_PI_4 * 1.3), 1.0)
            } else {
                (turn, 2.0)
            };
            STRIDES.map(|share| (turn.rotate(front.facing) * reach * share / cost, share))
        });
        steps.chain([(Vec2::ZERO, 0.0)]).map(move |(step, share)| {
            let (at, most) = (front.centre + step, reach * (0.95 - share) / front.radius().0);
            let wanted = front.facing.angle_to((nearest(at) - at).normalize_or(front.facing));
            let wheel = Vec2::from_angle(wanted.min(most).max(-most));
            Pose { at, facing: wheel.rotate(front.facing).normalize() }
        })
    }
}
