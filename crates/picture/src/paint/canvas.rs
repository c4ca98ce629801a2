//! Patches of colour, painted one over another. Lengths are in inches.

use std::f32::consts::TAU;

use bevy_math::Vec2;
use egui::Color32;
use galloper_core::{
    chance::Dice,
    table::{Outline, Point},
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Canvas(pub Vec<Daub>);

#[derive(Clone, Debug, PartialEq)]
pub enum Daub {
    /// A shape whose every corner can be seen from its first.
    Convex(Vec<Point>, Color32),
    /// One that shades from the first colour at its middle to the second at its rim.
    Glow {
        middle: Point,
        rim: Vec<Point>,
        colours: [Color32; 2],
    },
    /// Any shape. An outline inside another is a hole.
    Fill(Vec<Outline>, Color32),
    Stroke {
        points: Vec<Point>,
        is_closed: bool,
        width: f32,
        colour: Color32,
    },
    /// A rectangle that shades between colours at the corners of squares, so many to a row.
    Mottle {
        corners: Vec<(Point, Color32)>,
        row: u32,
    },
}

impl Canvas {
    /// The same picture in pale greys, as ground for a view's bands.
    pub fn quietened(mut self) -> Self {
        let quieten = |colour: &mut Color32| {
            let [r, g, b, alpha] = colour.to_srgba_unmultiplied();
            let grey = 70.0 + 255.0 * Color32::from_rgb(r, g, b).intensity();
            // A trace of its colour tells a river from a road.
            let [r, g, b] = [r, g, b].map(|it| (0.86 * grey + 0.14 * (f32::from(it) + 70.0)) as u8);
            *colour = Color32::from_rgba_unmultiplied(r, g, b, alpha);
        };
        for daub in &mut self.0 {
            match daub {
                Daub::Convex(_, colour) | Daub::Fill(_, colour) | Daub::Stroke { colour, .. } => {
                    quieten(colour);
                }
                Daub::Glow { colours, .. } => colours.iter_mut().for_each(quieten),
                Daub::Mottle { corners, .. } => {
                    corners.iter_mut().for_each(|it| quieten(&mut it.1))
                }
            }
        }
        self
    }

    /// The same picture in fewer triangles, for when `grain` is about the least that can be made out.
    /// Specks are left out, and small round shapes have fewer sides.
    pub fn coarsened(mut self, grain: f32) -> Self {
        self.0.retain_mut(|daub| {
            let Daub::Convex(corners, _) = daub else { return true };
            let [low, high] = Outline(corners.clone()).bounds();
            let breadth = (high - low).max_element();
            let (sides, enough) = (corners.len(), 4 + (breadth / grain / 2.0) as usize);
            if sides > enough.max(5) {
                *corners = (0..enough).map(|side| corners[side * sides / enough]).collect();
            }
            breadth > grain
        });
        self
    }

    pub fn convex(&mut self, corners: &[Point], colour: Color32) {
        self.0.push(Daub::Convex(corners.to_vec(), colour));
    }

    pub fn glow(&mut self, middle: Point, rim: &[Point], colours: [Color32; 2]) {
        self.0.push(Daub::Glow { middle, rim: rim.to_vec(), colours });
    }

    /// A straight line with square ends.
    pub fn line(&mut self, [from, to]: [Point; 2], width: f32, colour: Color32) {
        let side = (to - from).normalize_or_zero().perp() * width / 2.0;
        self.convex(&[from - side, to - side, to + side, from + side], colour);
    }

    pub fn oval(&mut self, at: Point, radii: [f32; 2], colour: Color32) {
        let sides = (6.0 + 36.0 * radii[0].max(radii[1])).min(20.0) as usize;
        self.0.push(Daub::Convex(ellipse(at, radii.into(), sides), colour));
    }

    pub fn block(&mut self, at: Point, [width, depth]: [f32; 2], colour: Color32) {
        self.convex(&oblong(at, Vec2::X, width, depth), colour);
    }

    pub fn fill(&mut self, outlines: &[Outline], colour: Color32) {
        self.0.push(Daub::Fill(outlines.to_vec(), colour));
    }

    pub fn stroke(&mut self, points: &[Point], width: f32, colour: Color32) {
        self.0.push(Daub::Stroke { points: points.to_vec(), is_closed: false, width, colour });
    }

    pub fn border(&mut self, outline: &Outline, width: f32, colour: Color32) {
        self.0.push(Daub::Stroke { points: outline.0.clone(), is_closed: true, width, colour });
    }

    /// Parallel lines in direction `along`, cut to the outlines.
    pub fn hatch(
        &mut self,
        outlines: &[Outline],
        along: Vec2,
        [spacing, width]: [f32; 2],
        colour: Color32,
    ) {
        let across = along.perp();
        let levels =
            outlines.iter().flat_map(|outline| &outline.0).map(|at| at.dot(across) / spacing);
        let (low, high) =
            levels.fold((f32::MAX, f32::MIN), |(low, high), l| (low.min(l), high.max(l)));
        for level in (low.ceil() as i32..=high as i32).map(|level| level as f32 * spacing) {
            let mut cuts: Vec<Point> = (outlines.iter().flat_map(Outline::sides))
                .filter_map(|[from, to]| {
                    let (a, b) = (from.dot(across) - level, to.dot(across) - level);
                    ((a > 0.0) != (b > 0.0)).then(|| from.lerp(to, a / (a - b)))
                })
                .collect();
            cuts.sort_by(|a, b| a.dot(along).total_cmp(&b.dot(along)));
            for ends in cuts.chunks_exact(2) {
                self.line([ends[0], ends[1]], width, colour);
            }
        }
    }
}

pub fn ellipse(centre: Point, radii: Vec2, sides: usize) -> Vec<Point> {
    (0..sides)
        .map(|side| centre + Vec2::from_angle(TAU * side as f32 / sides as f32) * radii)
        .collect()
}

/// A rectangle of this length in direction `along`, and this breadth across it.
pub fn oblong(centre: Point, along: Vec2, length: f32, breadth: f32) -> [Point; 4] {
    let (ahead, aside) = (along * length / 2.0, along.perp() * breadth / 2.0);
    [-ahead - aside, ahead - aside, ahead + aside, aside - ahead].map(|corner| centre + corner)
}

/// Points scattered evenly but not regularly over an area, from north to south.
pub fn scatter(area: &Outline, spacing: f32, dice: &mut Dice) -> Vec<Point> {
    /// A vast area is scattered more thinly, so that it costs no more than this to paint.
    const MOST: f32 = 2500.0;
    let [low, high] = area.bounds();
    let spacing = spacing.max(((high - low).element_product() / MOST).sqrt());
    let size = ((high - low) / spacing).as_uvec2() + 1;
    let squares = (0..size.y).rev().flat_map(|y| (0..size.x).map(move |x| (x, y)));
    let spots = squares.map(|(x, y)| {
        let stagger = Vec2::new(x as f32 + (y % 2) as f32 / 2.0, y as f32);
        low + (stagger + Vec2::new(dice.between(-0.3, 0.3), dice.between(-0.3, 0.3))) * spacing
    });
    spots.filter(|&spot| area.contains(spot)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_coarse_picture_loses_its_specks_and_keeps_its_thin_lines() {
        let (mut lines, ink) = (Canvas::default(), Color32::BLACK);
        lines.line([Point::ZERO, Point::Y], 0.02, ink);
        let mut all = lines.clone();
        all.oval(Point::ZERO, [0.03; 2], ink);
        all.oval(Point::ZERO, [0.12; 2], ink);
        let coarse = all.coarsened(0.08).0;
        assert_eq!(coarse[0], lines.0[0]);
        assert!(matches!(&coarse[1..], [Daub::Convex(corners, _)] if corners.len() == 5));
    }
}
