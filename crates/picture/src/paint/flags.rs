//! The colours that a unit carries. They tell the sides apart for those who cannot tell the coats.

use bevy_math::Vec2;
use egui::Color32;
use galloper_core::{table::Point, umpire::Colours};

use super::{
    SHADE,
    canvas::{Canvas, Daub},
    lit,
    uniform::{BLACK, WOOD},
};
use crate::theme::{CREAM, GOLD};

const SCARLET: Color32 = Color32::from_rgb(204, 52, 46);
const NAVY: Color32 = Color32::from_rgb(36, 54, 118);

pub const BEAD: Color32 = Color32::from_rgb(236, 44, 52);
/// Its width and depth.
const CLOTH: [f32; 2] = [0.64, 0.46];
const BEAD_PITCH: f32 = 0.3;
/// More beads than this go on a second string.
const A_STRING: u8 = 6;

/// The length of a staff, which grows to take its beads.
pub fn staff(beads: u8) -> f32 {
    (0.7 + BEAD_PITCH * f32::from(beads.min(A_STRING))).max(1.0)
}

pub fn flag(canvas: &mut Canvas, colours: Colours, beads: u8, coat: Color32) {
    let top = Vec2::Y * staff(beads);
    let mut flat = Canvas::default();
    design(
        &mut flat,
        top + Vec2::new(0.02, -0.05) + Vec2::new(CLOTH[0], -CLOTH[1]) / 2.0,
        colours,
        coat,
    );
    canvas.line([Point::ZERO, top], 0.05, BLACK);
    canvas.line([Point::ZERO, top], 0.025, WOOD);
    fly(canvas, &flat);
    canvas.oval(top, [0.055; 2], GOLD);
    for bead in 0..beads {
        let at =
            Vec2::new(-f32::from(bead / A_STRING), f32::from(bead % A_STRING) + 0.7) * BEAD_PITCH;
        canvas.oval(at, [0.17; 2], BLACK);
        canvas.oval(at, [0.135; 2], BEAD);
        canvas.oval(at + Vec2::new(-0.04, 0.045), [0.045; 2], CREAM);
    }
}

/// The cloth laid flat, about its middle, with its shadow.
fn design(canvas: &mut Canvas, cloth: Point, colours: Colours, coat: Color32) {
    let [width, depth] = CLOTH;
    let diagonals = [Vec2::new(width, depth) * 0.44, Vec2::new(width, -depth) * 0.44];
    canvas.block(cloth + Vec2::new(0.07, -0.09), CLOTH, SHADE);
    canvas.block(cloth, CLOTH.map(|it| it + 0.025), BLACK);
    let ground = match colours {
        Colours::Stripes | Colours::Saltire => SCARLET,
        Colours::RaggedStaff => CREAM,
        _ => lit(coat, 1.15),
    };
    canvas.block(cloth, [width, depth], ground);
    match colours {
        Colours::Tricolour => {
            canvas.block(cloth, [width / 3.0, depth], CREAM);
            canvas.block(cloth + Vec2::X * width / 3.0, [width / 3.0, depth], SCARLET);
        }
        Colours::Cross => {
            for corner in diagonals {
                canvas.line([cloth - corner, cloth + corner], 0.045, CREAM);
            }
            canvas.block(cloth, [0.09, depth], CREAM);
            canvas.block(cloth, [width, 0.09], CREAM);
        }
        Colours::Stripes => {
            for stripe in [-2.0, 0.0, 2.0] {
                canvas.block(cloth + Vec2::Y * depth * stripe / 7.0, [width, depth / 7.0], CREAM);
            }
            canvas.block(
                cloth + Vec2::new(-width * 0.28, depth * 0.215),
                [width * 0.44, depth * 0.57],
                NAVY,
            );
        }
        Colours::WhiteCross => {
            canvas.block(cloth, [0.11, depth], CREAM);
            canvas.block(cloth, [width, 0.11], CREAM);
        }
        Colours::RaggedStaff => {
            for corner in diagonals {
                canvas.line([cloth - corner, cloth + corner], 0.09, SCARLET);
            }
        }
        Colours::Roundels | Colours::Piles => {
            let canton = cloth + Vec2::new(-width * 0.3, depth * 0.22);
            canvas.block(canton, [0.24, 0.23], CREAM);
            canvas.block(canton, [0.24, 0.06], SCARLET);
            canvas.block(canton, [0.06, 0.23], SCARLET);
            if colours == Colours::Piles {
                canvas.line([canton + Vec2::new(0.1, -0.1), cloth + diagonals[1]], 0.09, GOLD);
            } else {
                canvas.oval(cloth + Vec2::new(0.14, -0.04), [0.09; 2], CREAM);
            }
        }
        Colours::Saltire => {
            for (breadth, colour) in [(0.12, CREAM), (0.075, NAVY)] {
                for corner in diagonals {
                    canvas.line([cloth - corner, cloth + corner], breadth, colour);
                }
            }
        }
    }
}

/// Cuts a flat cloth into strips, each of which the wind lifts and turns from the light.
fn fly(canvas: &mut Canvas, flat: &Canvas) {
    const STRIP: f32 = 0.06;
    let ripple = |x: f32| Vec2::from_angle(x * 13.0);
    let lifted = |at: Point| at + Vec2::Y * (ripple(at.x).y * 0.045 - at.x * 0.12);
    for daub in &flat.0 {
        let Daub::Convex(corners, colour) = daub else { continue };
        for left in (0..13u8).map(|strip| f32::from(strip) * STRIP) {
            let strip = between(corners, [left, left + STRIP]);
            let light = 0.94 + 0.16 * ripple(left).x;
            let colour = if colour.is_opaque() { lit(*colour, light) } else { *colour };
            if strip.len() > 2 {
                canvas.convex(&Vec::from_iter(strip.into_iter().map(lifted)), colour);
            }
        }
    }
}

/// The part of a convex shape that is between two upright lines.
fn between(corners: &[Point], [left, right]: [f32; 2]) -> Vec<Point> {
    let sides = corners.iter().zip(corners.iter().cycle().skip(1));
    let crossing = sides.filter(|(from, to)| from.x.max(to.x) >= left && from.x.min(to.x) <= right);
    let ends = crossing.flat_map(|(&from, &to)| {
        [from, to].map(|end| match end.x.clamp(left, right) {
            x if x == end.x => end,
            x => from.lerp(to, (x - from.x) / (to.x - from.x)),
        })
    });
    ends.collect()
}
