//! The ways in which the marshal may have one unit handled for one turn, in place of what his rules
//! of thumb would do with it.

use std::collections::BTreeMap;

use bevy_math::Vec2;
use galloper_core::table::{Arm, Inches, Point, Pose, Ranking, Shape, Side, UnitId};
use galloper_rules::common::{
    Deployed, Field, Regiment,
    marching::{March, Marching},
};
use serde::{Deserialize, Serialize};

use crate::fieldcraft::turned;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Manner {
    /// It keeps its ground, and faces the enemy.
    Stand,
    /// It attacks if it can, and otherwise goes straight at the nearest enemy.
    Close,
    /// It works round that enemy, to one hand or the other.
    Left,
    Right,
    Back,
    /// It makes for an objective.
    Seize(Point),
}

/// A unit that has none is handled as usual.
pub type Manners = BTreeMap<UnitId, Manner>;

/// A unit whose handling is worth thinking about, and the manners that are open to it.
pub struct Choice {
    pub unit: UnitId,
    pub at: Point,
    pub manners: Vec<Manner>,
}

/// How near a unit that closes goes, if it cannot attack.
const AT_GRIPS: Inches = Inches(2.0);

/// The slant from the straight way to the enemy at which a unit works round him, in radians: from
/// afar, and from within a move.
const SLANTS: [f32; 2] = [0.75, 1.25];

/// A unit thinks of an objective that is within so many moves.
const TO_AN_OBJECTIVE: f32 = 3.0;

impl Manner {
    /// Where it takes a unit whose move is `stride`.
    pub fn place<R: Deployed>(self, field: &Field<R>, unit: &Regiment<R>, stride: Inches) -> Pose {
        let now = unit.body.pose();
        let (focus, gap) = match (field.nearest_enemy(unit.side, &unit.body), self) {
            (Some((enemy, gap)), _) => (enemy.body.centre(), gap),
            (None, Self::Seize(place)) => (place, Inches::ENDLESS),
            (None, _) => return now,
        };
        let towards = |from: Point| (focus - from).normalize_or(now.facing);
        let aside = |hand: f32| {
            let slant = Vec2::from_angle(hand * SLANTS[usize::from(gap < stride)]);
            now.at + slant.rotate(towards(now.at)) * stride * 0.7
        };
        let at = field.setup.ground.nearest_inside(match self {
            Self::Stand => now.at,
            Self::Close => {
                now.at + towards(now.at) * (gap - AT_GRIPS).max(Inches::ZERO).min(stride)
            }
            Self::Left => aside(1.0),
            Self::Right => aside(-1.0),
            Self::Back => now.at - towards(now.at) * stride * 0.5,
            Self::Seize(place) => now.at.move_towards(place, stride.0),
        });
        Pose { at, facing: turned(now.facing, towards(at)) }
    }

    /// A unit's march, where it does not attack. `field` then has it where it will be.
    pub fn march<R: Marching>(self, field: &mut Field<R>, unit: &Regiment<R>) -> March {
        let pose = self.place(field, unit, unit.pace(field.values()).country);
        let body = unit.body.reformed(Shape::Row, pose);
        if field.has_room_for(&body, unit.id) {
            field.place(unit.id, body);
        }
        March::in_line(pose)
    }
}

/// The choices for a side's lines of foot and horse. `stride` is the move of any that is free to
/// make one, and they matter once the enemy is within `danger` of the end of it.
pub fn choices<R: Deployed>(
    field: &Field<R>,
    (side, holders): (Side, &[Option<Side>]),
    danger: Inches,
    stride: impl Fn(&Regiment<R>) -> Option<Inches>,
) -> Vec<Choice> {
    let objectives = field.setup.victory.objectives.iter().zip(holders);
    let wanted = objectives.filter(|&(_, &holder)| holder != Some(side)).map(|(it, _)| it.at);
    let choice = |unit: &Regiment<R>| {
        let (stride, at) = (stride(unit)?, unit.body.centre());
        let nearest = wanted.clone().least_by(|place| place.distance(at));
        let is_in_reach = |&place: &Point| Inches::between(at, place) < stride * TO_AN_OBJECTIVE;
        let is_late = f32::from(field.setup.victory.turns_left(field.turn)) <= TO_AN_OBJECTIVE;
        let prize = nearest.filter(is_in_reach).filter(|_| is_late).map(Manner::Seize);
        let mut manners = Vec::from_iter(prize);
        if field.gap_to_enemy(side, &unit.body) < stride + danger {
            manners.extend([Manner::Stand, Manner::Close]);
            // There is room for no more, and one that has a prize to take does not give ground.
            manners.extend(Some(Manner::Back).filter(|_| prize.is_none()));
            manners.extend([Manner::Left, Manner::Right]);
        }
        (!manners.is_empty()).then_some(Choice { unit: unit.id, at, manners })
    };
    let lines = field.of_side(side).filter(|it| it.arm != Arm::Guns && !it.is_in_file());
    lines.filter(|unit| !field.is_withdrawing(unit)).filter_map(choice).collect()
}
