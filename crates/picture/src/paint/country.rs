//! Hills, fields, marsh, rough ground and walls.

use std::slice;

use bevy_math::Vec2;
use egui::Color32;
use galloper_core::{
    chance::Dice,
    table::{Feature, Inches, Outline, Path, Point},
};

use super::{
    SHADE, SHADOW,
    canvas::{Canvas, ellipse, oblong, scatter},
    cloth::tuft,
    lit, trees,
};

const CROPS: [[u8; 3]; 4] = [[204, 178, 92], [142, 108, 70], [150, 166, 78], [188, 160, 96]];
const STONE: Color32 = Color32::from_rgb(168, 162, 148);

fn shifted(outline: &Outline, by: Vec2) -> Outline {
    Outline(outline.0.iter().map(|&at| at + by).collect())
}

/// A hill in steps, as it would be cut from board.
pub fn hill(canvas: &mut Canvas, feature: &Feature, dice: &mut Dice) {
    let Some(foot) = feature.area() else { return };
    let summit = foot.centre() + Vec2::new(dice.between(-1.0, 1.0), dice.between(-0.6, 0.6));
    for (step, size) in [1.0, 0.76, 0.52, 0.28].into_iter().enumerate() {
        let contour = Outline(foot.0.iter().map(|&at| summit.lerp(at, size)).collect());
        let turf = Color32::from_rgb(132, 152, 82)
            .lerp_to_gamma(Color32::from_rgb(184, 184, 112), step as f32 / 3.0);
        // Only what will show is painted, for close up each layer would fill the window.
        let crescent = |depth: f32| [shifted(&contour, SHADOW * depth), contour.clone()];
        for depth in [0.7, 0.45, 0.22] {
            canvas.fill(&crescent(depth), Color32::from_black_alpha(34));
        }
        canvas.fill(&crescent(-0.14), lit(turf, 1.16));
        canvas.fill(slice::from_ref(&contour), turf);
        canvas.border(&contour, 0.05, lit(turf, 0.74));
    }
    for at in scatter(&foot, 1.5, dice) {
        tuft(canvas, at, 0.2, Color32::from_rgba_unmultiplied(70, 96, 44, 80));
    }
}

/// The ground under a feature, over which roads and rivers are painted.
pub fn floor(canvas: &mut Canvas, feature: &Feature, dice: &mut Dice) {
    let Some(area) = feature.area() else { return };
    let mut wash = |[r, g, b, a]: [u8; 4]| {
        canvas.border(&area, 1.0, Color32::from_rgba_unmultiplied(r, g, b, a / 4));
        canvas.fill(slice::from_ref(&area), Color32::from_rgba_unmultiplied(r, g, b, a));
    };
    match feature {
        Feature::Field { .. } => field(canvas, &area, dice),
        Feature::Woods { .. } => wash([48, 72, 38, 215]),
        Feature::Town { .. } | Feature::Camp { .. } => wash([170, 156, 112, 150]),
        Feature::Marsh { .. } => {
            wash([84, 118, 88, 200]);
            marsh(canvas, &area, dice);
        }
        Feature::Rough { .. } => {
            wash([146, 136, 88, 170]);
            rough(canvas, &area, dice);
        }
        _ => {}
    }
}

fn field(canvas: &mut Canvas, area: &Outline, dice: &mut Dice) {
    let [r, g, b] = CROPS[dice.below(CROPS.len())];
    let crop = Color32::from_rgb(r, g, b);
    let [from, to] = area.sides().nth(dice.below(2)).unwrap_or([Point::ZERO, Point::X]);
    let (areas, along) = (slice::from_ref(area), (to - from).normalize_or(Vec2::X));
    canvas.fill(areas, crop);
    canvas.hatch(areas, along, [0.42, 0.13], lit(crop, 0.84));
    canvas.border(area, 0.2, lit(crop, 0.68));
    for [from, to] in area.sides() {
        for _ in 0..(from.distance(to) / 1.6) as usize {
            trees::bush(
                canvas,
                from.lerp(to, dice.between(0.0, 1.0)),
                dice.between(0.16, 0.3),
                dice,
            );
        }
    }
}

fn marsh(canvas: &mut Canvas, area: &Outline, dice: &mut Dice) {
    for at in scatter(area, 1.7, dice) {
        let radii = Vec2::new(dice.between(0.4, 0.9), dice.between(0.18, 0.36));
        canvas.convex(&ellipse(at, radii + 0.08, 14), Color32::from_rgb(66, 96, 70));
        canvas.convex(&ellipse(at, radii, 14), Color32::from_rgb(98, 146, 156));
    }
    for at in scatter(area, 0.95, dice) {
        tuft(canvas, at, dice.between(0.3, 0.5), Color32::from_rgb(170, 176, 100));
    }
}

fn rough(canvas: &mut Canvas, area: &Outline, dice: &mut Dice) {
    for at in scatter(area, 1.15, dice) {
        let size = dice.between(0.14, 0.34);
        match dice.below(3) {
            0 => trees::bush(canvas, at, size, dice),
            1 => tuft(canvas, at, size * 1.4, Color32::from_rgb(104, 100, 56)),
            _ => {
                let rock = ellipse(at, Vec2::new(size, size * 0.75), 6);
                canvas.convex(&ellipse(at + SHADOW * 0.14, Vec2::splat(size), 6), SHADE);
                canvas.glow(at - SHADOW * size / 2.0, &rock, [lit(STONE, 1.15), lit(STONE, 0.75)]);
            }
        }
    }
}

pub fn wall(canvas: &mut Canvas, course: &[Point], dice: &mut Dice) {
    const BLOCK: f32 = 0.42;
    let shadow: Vec<Point> = course.iter().map(|&at| at + SHADOW * 0.2).collect();
    canvas.stroke(&shadow, 0.36, SHADE);
    canvas.stroke(course, 0.36, lit(STONE, 0.55));
    let path: Path = course.iter().copied().collect();
    for block in 0..(path.length().0 / BLOCK) as usize {
        let (at, along) = path.at(Inches((block as f32 + 0.5) * BLOCK));
        canvas.convex(&oblong(at, along, BLOCK - 0.06, 0.28), lit(STONE, dice.between(0.85, 1.15)));
    }
}
