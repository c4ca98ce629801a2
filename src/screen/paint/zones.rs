//! Threat zones: the true merged outline of all the ground that a side can reach.

use std::f32::consts::FRAC_PI_2;

use bevy_egui::egui::Color32;
use bevy_math::Vec2;
use i_overlay::{core::fill_rule::FillRule, float::simplify::SimplifyShape};

use super::{canvas::Canvas, lit};
use crate::{
    screen::tableau::Zone,
    table::{Base, Inches, Outline, Path, Side},
    umpire::{Reach, Threat},
};

/// With this many sides to a corner, an 8" zone is drawn to within half a hundredth of an inch.
const ARC: usize = 24;
const CHARGE: Color32 = Color32::from_rgb(132, 24, 20);
const AMBUSH: Color32 = Color32::from_rgb(255, 190, 60);
const DANGER: Color32 = Color32::from_rgb(96, 40, 128);

/// All the ground within `reach` of one base.
fn around(base: &Base, reach: Inches) -> Vec<[f32; 2]> {
    let arcs = base.corners().into_iter().enumerate().flat_map(|(quarter, corner)| {
        (0..=ARC).map(move |step| {
            let turn = Vec2::from_angle(FRAC_PI_2 * (quarter as f32 + step as f32 / ARC as f32));
            (corner + turn.rotate(base.right()) * reach.0).to_array()
        })
    });
    arcs.collect()
}

/// The stands of a straight line or column make one long base, which is quicker to draw round.
fn joined(bases: &[Base]) -> Vec<Base> {
    let mut blocks: Vec<Base> = Vec::new();
    for &base in bases {
        let grown = blocks.last().filter(|block| block.facing.distance(base.facing) < 1e-3);
        let grown = grown.and_then(|block| {
            let apart = base.centre - block.centre;
            let (across, width) = (apart.dot(block.right()), block.size.width + base.size.width);
            let abreast =
                apart.dot(block.facing).abs() < 1e-3 && block.size.depth == base.size.depth;
            (abreast && (across.abs() - width.0 / 2.0).abs() < 1e-3).then(|| {
                let mut grown = *block;
                grown.centre += block.right() * across.signum() * base.size.width.0 / 2.0;
                grown.size.width = width;
                grown
            })
        });
        blocks.truncate(blocks.len() - usize::from(grown.is_some()));
        blocks.push(grown.unwrap_or(base));
    }
    blocks
}

fn merged(each: Vec<Vec<[f32; 2]>>) -> Vec<Outline> {
    let contours = each.simplify_shape(FillRule::NonZero).into_iter().flatten();
    contours.map(|contour| Outline(contour.into_iter().map(Vec2::from).collect())).collect()
}

fn outlines(bases: &[Base], reach: Inches) -> Vec<Outline> {
    merged(joined(bases).iter().map(|base| around(base, reach)).collect())
}

/// An outline in dashes of this length.
fn dashed(canvas: &mut Canvas, outline: &Outline, [dash, width]: [f32; 2], colour: Color32) {
    let path: Path = outline.0.iter().chain(outline.0.first()).copied().collect();
    for index in 0..(path.length().0 / dash / 1.6) as usize {
        let from = Inches(index as f32 * dash * 1.6);
        canvas.line([path.at(from).0, path.at(from + Inches(dash)).0], width, colour);
    }
}

/// The two sides' zones are hatched opposite ways, so that colour is not all that tells them apart.
/// `pen` is the width of a hatching line, in inches.
pub fn paint(canvas: &mut Canvas, zone: &Zone, coat: Color32, pen: f32) {
    let outlines = match &zone.reach {
        Reach::Around(bases, reach) => outlines(bases, *reach),
        Reach::Arcs(arcs) => {
            merged(arcs.iter().map(|arc| arc.0.iter().map(|at| at.to_array()).collect()).collect())
        }
    };
    let slant = Vec2::new(if zone.side == Side::One { -1.0 } else { 1.0 }, 1.0).normalize();
    let (dark, pale) = (lit(coat, 0.72), Color32::from_rgba_unmultiplied(250, 240, 220, 150));
    let mut edge = |width: f32, colour| {
        outlines.iter().for_each(|outline| canvas.border(outline, pen * width, colour))
    };
    match zone.threat {
        Threat::Close => {
            // Arcs have long ragged edges, which a heavy line would make the loudest thing on the
            // table.
            let weight = if matches!(zone.reach, Reach::Arcs(_)) { 0.5 } else { 1.0 };
            edge(3.8 * weight, pale);
            edge(2.0 * weight, dark);
            canvas.fill(&outlines, coat.gamma_multiply(0.07));
            canvas.hatch(&outlines, slant, [pen * 11.0, pen], lit(coat, 0.6).gamma_multiply(0.55));
        }
        Threat::Distant => {
            edge(1.0, lit(coat, 0.4).gamma_multiply(0.6));
            canvas.fill(&outlines, lit(coat, 0.3).gamma_multiply(0.13));
        }
        Threat::Charge => outlines
            .iter()
            .for_each(|outline| dashed(canvas, outline, [pen * 4.0, pen * 1.3], CHARGE)),
        Threat::Ambush => {
            edge(2.6, dark);
            edge(1.4, AMBUSH);
            canvas.fill(&outlines, AMBUSH.gamma_multiply(0.2));
            for along in [Vec2::X, Vec2::Y] {
                canvas.hatch(&outlines, along, [pen * 8.0, pen * 0.8], dark.gamma_multiply(0.6));
            }
        }
        Threat::ToRiders => {
            edge(1.4, DANGER);
            canvas.fill(&outlines, DANGER.gamma_multiply(0.09));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::table::{Basing, Point};

    #[test]
    fn the_outline_agrees_with_the_ruling_a_hundredth_either_side_of_eight_inches() {
        let facing = Vec2::new(0.6, 0.8);
        let stand = |place: f32| Base {
            centre: facing.perp() * place,
            facing,
            size: Basing::default().foot,
        };
        let bases = [0.0, 1.0, 2.0, 3.3].map(stand);
        let zone = outlines(&bases, Inches(8.0));
        assert_eq!(zone.len(), 1);
        for bearing in 0..60 {
            let far = Point::from_angle(bearing as f32 / 9.5) * 50.0;
            let edges = bases.iter().map(|base| base.nearest(far));
            let edge = edges.min_by(|a, b| a.distance(far).total_cmp(&b.distance(far))).unwrap();
            let inside = |gap: f32| zone[0].contains(edge + (far - edge).normalize() * gap);
            assert!(inside(7.99) && !inside(8.01), "on bearing {bearing}");
        }
    }
}
