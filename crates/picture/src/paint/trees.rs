//! Woods of single trees, and hedges.

use std::f32::consts::TAU;

use bevy_math::Vec2;
use egui::Color32;
use galloper_core::{
    chance::Dice,
    table::{Ground, Inches, Outline, Path, Point},
};

use super::{
    SHADE, SHADOW,
    canvas::{Canvas, ellipse, scatter},
    is_open, lit,
};

const LEAVES: [[u8; 3]; 6] =
    [[52, 96, 48], [60, 106, 50], [46, 88, 52], [72, 112, 50], [56, 100, 44], [98, 120, 50]];

fn leaf(dice: &mut Dice) -> Color32 {
    let [r, g, b] = LEAVES[dice.below(LEAVES.len())];
    Color32::from_rgb(r, g, b)
}

/// A ragged ball of leaves, lit from the north-west.
fn clump(canvas: &mut Canvas, at: Point, radius: f32, leaf: Color32, dice: &mut Dice) {
    let rim = ellipse(Point::ZERO, Vec2::splat(radius), 16).into_iter();
    let rim = rim.zip([1.04, 0.9].into_iter().cycle());
    let rim =
        Vec::from_iter(rim.map(|(out, reach)| at + out * (reach + dice.between(-0.07, 0.07))));
    canvas.glow(at - SHADOW * radius * 0.45, &rim, [lit(leaf, 1.38), lit(leaf, 0.8)]);
}

pub fn bush(canvas: &mut Canvas, at: Point, radius: f32, dice: &mut Dice) {
    canvas.convex(&ellipse(at + SHADOW * radius * 0.5, Vec2::splat(radius), 8), SHADE);
    clump(canvas, at, radius, leaf(dice), dice);
}

pub fn tree(canvas: &mut Canvas, at: Point, radius: f32, dice: &mut Dice) {
    const BOUGHS: usize = 4;
    let (leaf, turn) = (leaf(dice), dice.between(0.0, TAU));
    canvas.convex(&ellipse(at + SHADOW * radius * 0.5, Vec2::splat(radius), 9), SHADE);
    for bough in 0..BOUGHS {
        let out = Vec2::from_angle(turn + TAU * bough as f32 / BOUGHS as f32);
        let sunlit = 0.9 - 0.2 * out.dot(SHADOW);
        clump(
            canvas,
            at + out * radius * 0.5,
            radius * dice.between(0.54, 0.64),
            lit(leaf, sunlit),
            dice,
        );
    }
    clump(canvas, at - SHADOW * radius * 0.1, radius * 0.55, lit(leaf, 1.08), dice);
}

pub fn wood(canvas: &mut Canvas, area: &Outline, ground: &Ground, dice: &mut Dice) {
    for at in scatter(area, 1.7, dice) {
        let radius = dice.between(0.66, 1.02);
        if is_open(ground, at, radius * 0.8) {
            tree(canvas, at, radius, dice);
        }
    }
}

pub fn hedge(canvas: &mut Canvas, course: &[Point], dice: &mut Dice) {
    const STEP: f32 = 0.36;
    let path: Path = course.iter().copied().collect();
    for step in 0..=(path.length().0 / STEP) as usize {
        let (at, along) = path.at(Inches(step as f32 * STEP));
        bush(canvas, at + along.perp() * dice.between(-0.06, 0.06), dice.between(0.24, 0.36), dice);
    }
}
