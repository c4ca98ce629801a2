//! Troops from afar: a bold block for each stand, and a disc for each rider.

use bevy_math::Vec2;
use egui::Color32;
use galloper_core::{
    table::{Outline, Point, RIDER_RADIUS},
    umpire::{Condition, FigureKind},
};

use super::{
    canvas::{Canvas, ellipse},
    horses::{HIDES, Horse},
    lit,
    uniform::{BLACK, Uniform},
};
use crate::{
    figures::{Dress, Gait, Look, Rank, Stand},
    theme::{ALARM, CREAM, GOLD, INK, is_pale},
};

/// A block has a bright front, and the sign of its arm. Its front is broken while it is unloaded. It
/// is barred while it is shaken, and hollow in rout.
pub fn block(
    canvas: &mut Canvas,
    Stand { kind, size, condition, is_in_file, .. }: Stand,
    colour: Color32,
) {
    let (width, depth) = (size.width.0, size.depth.0);
    let ink = if is_pale(colour) { INK } else { Color32::WHITE };
    // The line between stands is faint, so that a unit reads as one block.
    let [rim, seam] =
        if is_in_file { [[0.16, 0.02], [0.04, 0.05]] } else { [[0.02, 0.16], [0.05, 0.04]] };
    // A pale line outside the dark one shows it on the darkest band of a view.
    canvas.block(Point::ZERO, [width + 1.9 * rim[0], depth + 1.9 * rim[1]], CREAM);
    canvas.block(Point::ZERO, [width + rim[0], depth + rim[1]], lit(colour, 0.22));
    canvas.block(Point::ZERO, [width - seam[0], depth - seam[1]], colour);
    let corner = Vec2::new(width, depth) / 2.0 - Vec2::new(0.12, 0.1);
    let front = Vec2::Y * depth * 0.38;
    match condition {
        Condition::Routed => return canvas.block(Point::ZERO, (corner * 1.7).into(), CREAM),
        Condition::Shaken => {
            canvas.block(Vec2::Y * depth * -0.12, [width * 0.5, depth * 0.72], GOLD);
            canvas.block(Vec2::Y * depth * -0.12, [width * 0.2, depth * 0.72], BLACK);
        }
        Condition::Steady | Condition::Unloaded => symbol(canvas, kind, corner, ink),
    }
    let share = if condition == Condition::Unloaded { 0.4 } else { 1.0 };
    canvas.block(front, [(width - seam[0]) * share, depth * 0.2], ink);
}

/// Troops who are out of sight are a flat wash with a broken edge, at any zoom.
pub fn marker(canvas: &mut Canvas, look: Look, colour: Color32, faded: u8) {
    let freshness = 1.0 - f32::from(faded) / f32::from(Dress::FAINTEST);
    let wash = colour.lerp_to_gamma(CREAM, 0.3).gamma_multiply(0.3 + 0.45 * freshness);
    let edge = CREAM.gamma_multiply(0.45 + 0.55 * freshness);
    match look {
        Look::Stand(Stand { kind, size, is_in_file, .. }) => {
            let half = Vec2::new(size.width.0, size.depth.0) / 2.0;
            canvas.block(Point::ZERO, (half * 2.0).into(), wash);
            let (along, across) = if is_in_file { (Vec2::Y, Vec2::X) } else { (Vec2::X, Vec2::Y) };
            for side in [-1.0, 1.0].map(|it| across * half * it) {
                canvas.line([-0.6, 0.6].map(|it| side + along * half * it), 0.12, edge);
            }
            if matches!(kind, FigureKind::Horse | FigureKind::Troopers | FigureKind::Dismounted) {
                canvas.line([-half * 0.8, half * 0.8], 0.1, edge);
            } else if matches!(kind, FigureKind::Gun | FigureKind::Limber) {
                canvas.oval(Point::ZERO, [half.min_element() * 0.4; 2], edge);
            }
        }
        _ => {
            canvas.oval(Point::ZERO, [RIDER_RADIUS.0 * 0.8; 2], wash);
            let rim = Outline(ellipse(Point::ZERO, Vec2::splat(RIDER_RADIUS.0 * 0.8), 14));
            canvas.border(&rim, 0.08, edge);
        }
    }
}

/// The map-maker's sign for an arm, inside a box with this corner.
fn symbol(canvas: &mut Canvas, kind: FigureKind, corner: Vec2, ink: Color32) {
    match kind {
        FigureKind::Battalion | FigureKind::Regiment | FigureKind::Skirmishers => {}
        FigureKind::Horse | FigureKind::Troopers | FigureKind::Harquebusiers => {
            canvas.line([-corner, corner], 0.13, ink)
        }
        FigureKind::Lancers => canvas.line([-corner, corner], 0.26, ink),
        FigureKind::Pike => {
            for x in [-0.5, 0.5].map(|across| corner.x * across) {
                canvas.line([Vec2::new(x, 0.0), Vec2::new(x, corner.y + 0.55)], 0.11, BLACK);
            }
        }
        FigureKind::Shot => canvas.oval(Vec2::Y * -0.07, [0.12; 2], ink),
        FigureKind::Sword => canvas.block(Vec2::Y * -0.1, [corner.x * 1.4, 0.1], ink),
        FigureKind::Dismounted | FigureKind::LightHorse => {
            canvas.line([-corner, Vec2::X * corner.x], 0.12, ink)
        }
        FigureKind::Gun => {
            canvas.line([Vec2::Y * -corner.y * 0.5, Vec2::Y * (corner.y + 0.65)], 0.3, BLACK)
        }
        FigureKind::Limber => canvas.oval(Point::ZERO, [corner.min_element() * 0.6; 2], BLACK),
    }
}

/// With a `uniform`, he is seen on his horse.
pub fn rider(canvas: &mut Canvas, rank: Rank, colour: Color32, uniform: Option<Uniform>) {
    let radius = RIDER_RADIUS.0;
    let (rim, hide) = match rank {
        Rank::Commander => (GOLD, HIDES[4]),
        Rank::Leader | Rank::Staff => (CREAM, HIDES[2]),
        Rank::Vacant => (ALARM, BLACK),
        Rank::Courier => (colour, HIDES[0]),
    };
    canvas.oval(Point::ZERO, [radius; 2], BLACK);
    canvas.oval(Point::ZERO, [radius * 0.9; 2], rim);
    canvas.oval(
        Point::ZERO,
        [radius * 0.68; 2],
        if rank == Rank::Courier { CREAM } else { colour },
    );
    match (rank, uniform) {
        (Rank::Vacant, _) => canvas.oval(Point::ZERO, [radius * 0.68; 2], hide),
        (_, Some(uniform)) => {
            Horse { at: Point::ZERO, length: radius * 2.1, hide, gait: Gait::Standing }
                .ridden(canvas, uniform.for_an_officer())
        }
        (Rank::Commander, _) => canvas.oval(Point::ZERO, [radius * 0.3; 2], GOLD),
        (Rank::Courier, _) => canvas.block(Point::ZERO, [radius * 0.5, radius * 0.7], colour),
        (Rank::Leader | Rank::Staff, _) => {}
    }
}
