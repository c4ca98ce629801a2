//! Moves and rides at random, for the marching rule sets.

use std::{collections::BTreeMap, f32::consts::TAU};

use bevy_math::Vec2;
use galloper_core::{
    chance::Dice,
    table::{CommandId, Inches, Plot, Point, Side},
};
use galloper_rules::common::{
    Field, Regiment,
    marching::{Change, Marching, Move},
};

pub fn coin(dice: &mut Dice) -> bool {
    dice.roll(2) == 1
}

/// Any direction.
pub fn bearing(dice: &mut Dice) -> Vec2 {
    Vec2::from_angle(dice.between(0.0, TAU)).normalize()
}

pub fn somewhere_near<R: Marching>(field: &Field<R>, at: Point, dice: &mut Dice) -> Point {
    field.setup.ground.nearest_inside(at + bearing(dice) * dice.between(0.0, 16.0))
}

/// At the nearest enemy, or anywhere.
pub fn wander<R: Marching>(field: &Field<R>, unit: &Regiment<R>, dice: &mut Dice) -> Move {
    let enemy = field.nearest_enemy(unit.side, &unit.body).filter(|_| dice.roll(3) == 1);
    let to = enemy.map_or_else(
        || somewhere_near(field, unit.body.centre(), dice),
        |(enemy, _)| enemy.body.centre(),
    );
    let change = (dice.d6() == 1).then(|| Change { is_first: coin(dice), facing: bearing(dice) });
    Move { unit: unit.id, plot: Plot::to(to, None), change, keep_off: Inches::ZERO }
}

/// Now and then an officer rides somewhere on his own side of any river.
pub fn random_rides<R: Marching>(
    field: &Field<R>,
    side: Side,
    dice: &mut Dice,
) -> BTreeMap<CommandId, Point> {
    let ground = &field.setup.ground;
    let ride = |(command, at)| {
        let to = somewhere_near(field, at, dice);
        let is_easy = ground.bears_rider(to) && !ground.river_between(at, to);
        (is_easy && dice.d6() == 1).then_some((command, to))
    };
    field.commanders(side).filter_map(ride).collect()
}
