//! The miniatures, seen from above. Each is drawn facing north, about its own centre.

use bevy_egui::egui::Color32;
use bevy_math::Vec2;

use super::{
    canvas::{ellipse, oblong},
    lit,
};
use crate::{
    screen::{
        tableau::{Look, Rank},
        theme::{CREAM, GOLD},
    },
    table::{Arm, Footprint, Point, RIDER_RADIUS, Side},
};

const FLOCK: Color32 = Color32::from_rgb(150, 150, 98);
const BLACK: Color32 = Color32::from_rgb(26, 24, 26);
const STEEL: Color32 = Color32::from_rgb(222, 226, 230);
const WOOD: Color32 = Color32::from_rgb(86, 56, 32);
const HIDES: [Color32; 2] = [Color32::from_rgb(112, 70, 40), Color32::from_rgb(66, 46, 34)];
const SCARLET: Color32 = Color32::from_rgb(204, 52, 46);
const GREY: Color32 = Color32::from_rgb(226, 222, 212);

/// Convex patches of colour, in the order painted. Both Bevy and egui can draw them.
#[derive(Default)]
pub struct Sketch(pub Vec<(Vec<Point>, Color32)>);

impl Sketch {
    fn oval(&mut self, at: Point, radii: [f32; 2], colour: Color32) {
        let sides = (4.0 + 50.0 * radii[0].max(radii[1])).min(22.0) as usize;
        self.0.push((ellipse(at, radii.into(), sides), colour));
    }

    fn block(&mut self, at: Point, [width, depth]: [f32; 2], colour: Color32) {
        self.0.push((oblong(at, Vec2::X, width, depth).to_vec(), colour));
    }

    fn line(&mut self, from: Point, to: Point, width: f32, colour: Color32) {
        let corners = oblong(from.midpoint(to), (to - from).normalize(), from.distance(to), width);
        self.0.push((corners.to_vec(), colour));
    }

    /// A man's shoulders and shako, `size` across.
    fn man(&mut self, at: Point, size: f32, coat: Color32) {
        self.oval(at, [size * 0.54, size * 0.36], lit(coat, 0.45));
        self.oval(at, [size * 0.48, size * 0.3], lit(coat, 1.15));
        for shoulder in [-0.36, 0.36] {
            self.oval(at + Vec2::X * size * shoulder, [size * 0.1; 2], CREAM);
        }
        self.oval(at + Vec2::Y * size * 0.04, [size * 0.23, size * 0.25], BLACK);
        self.oval(at + Vec2::Y * size * 0.2, [size * 0.07; 2], GOLD);
    }

    fn infantryman(&mut self, at: Point, size: f32, coat: Color32) {
        let musket = |along: f32| at + Vec2::new(0.3, along) * size;
        self.block(at - Vec2::Y * size * 0.34, [size * 0.56, size * 0.26], WOOD);
        self.line(musket(0.0), musket(0.55), size * 0.1, WOOD);
        self.line(musket(0.55), musket(0.8), size * 0.06, STEEL);
        self.man(at, size, coat);
    }

    /// A horse `length` long, and its rider.
    fn horseman(&mut self, at: Point, length: f32, hide: Color32, coat: Color32) {
        let part = |x: f32, y: f32| at + Vec2::new(x, y) * length;
        self.oval(part(0.0, -0.43), [length * 0.035, length * 0.09], BLACK);
        self.oval(part(0.0, -0.09), [length * 0.145, length * 0.31], lit(hide, 0.55));
        self.oval(part(0.0, -0.09), [length * 0.125, length * 0.29], hide);
        self.oval(part(0.0, 0.24), [length * 0.07, length * 0.16], hide);
        self.oval(part(0.0, 0.4), [length * 0.055, length * 0.1], lit(hide, 1.12));
        self.line(part(0.0, 0.12), part(0.0, 0.34), length * 0.03, BLACK);
        self.block(part(0.0, -0.08), [length * 0.3, length * 0.27], GOLD);
        self.block(part(0.0, -0.08), [length * 0.26, length * 0.23], lit(coat, 0.8));
        self.line(part(0.13, -0.02), part(0.18, 0.26), length * 0.022, STEEL);
        self.man(part(0.0, -0.04), length * 0.29, coat);
    }
}

/// A stand with its figures, or from far off a plain block. Its front edge is pale.
pub fn stand(arm: Arm, size: Footprint, coat: Color32, close_up: bool) -> Sketch {
    let (mut sketch, width, depth) = (Sketch::default(), size.width.0, size.depth.0);
    sketch.block(Point::ZERO, [width, depth], lit(coat, 0.4));
    if !close_up {
        sketch.block(Point::ZERO, [width - 0.08, depth - 0.14], coat);
        if arm == Arm::Horse {
            let corner = Vec2::new(width / 2.0 - 0.12, depth / 2.0 - 0.16);
            sketch.line(-corner, corner, 0.1, CREAM);
        }
        sketch.block(Vec2::Y * (depth / 2.0 - 0.11), [width - 0.08, 0.09], CREAM);
        return sketch;
    }
    sketch.block(Point::ZERO, [width - 0.03, depth - 0.03], coat);
    sketch.block(Point::ZERO, [width - 0.13, depth - 0.13], FLOCK);
    sketch.block(Vec2::Y * (depth / 2.0 - 0.04), [width - 0.03, 0.05], CREAM);
    match arm {
        Arm::Foot => {
            let size = (width * 0.29).min(depth * 0.39);
            for (file, rank) in (0..6u8).map(|man| (f32::from(man % 3), f32::from(man / 3))) {
                let at = Vec2::new((file - 1.0) * width * 0.29, (0.14 - rank * 0.37) * depth);
                sketch.infantryman(at, size, coat);
            }
        }
        Arm::Horse => {
            for (file, hide) in [-0.22, 0.22].into_iter().zip(HIDES) {
                sketch.horseman(
                    Vec2::X * width * file,
                    (depth * 0.88).min(width * 1.2),
                    hide,
                    coat,
                );
            }
        }
    }
    sketch
}

/// One side's colours are a tricolour and the other's a cross, for those who cannot tell the coats.
fn flag(side: Side, coat: Color32) -> Sketch {
    let (mut sketch, cloth, [width, depth]) =
        (Sketch::default(), Vec2::new(0.33, 0.74), [0.6, 0.42]);
    sketch.line(Point::ZERO, Vec2::Y, 0.05, BLACK);
    sketch.block(cloth, [width + 0.07, depth + 0.07], BLACK);
    sketch.block(cloth, [width, depth], lit(coat, 1.15));
    match side {
        Side::One => {
            sketch.block(cloth, [width / 3.0, depth], CREAM);
            sketch.block(cloth + Vec2::X * width / 3.0, [width / 3.0, depth], SCARLET);
        }
        Side::Two => {
            for corner in [Vec2::new(width, depth) * 0.46, Vec2::new(width, -depth) * 0.46] {
                sketch.line(cloth - corner, cloth + corner, 0.045, CREAM);
            }
            sketch.block(cloth, [0.09, depth], CREAM);
            sketch.block(cloth, [width, 0.09], CREAM);
        }
    }
    sketch.oval(Vec2::Y, [0.055; 2], GOLD);
    sketch
}

fn rider(rank: Rank, coat: Color32, close_up: bool) -> Sketch {
    let (mut sketch, radius) = (Sketch::default(), RIDER_RADIUS.0);
    let (rim, hide) = match rank {
        Rank::Commander => (GOLD, GREY),
        Rank::Leader => (CREAM, HIDES[1]),
        Rank::Courier => (coat, HIDES[0]),
    };
    sketch.oval(Point::ZERO, [radius; 2], BLACK);
    sketch.oval(Point::ZERO, [radius * 0.92; 2], rim);
    sketch.oval(Point::ZERO, [radius * 0.68; 2], if rank == Rank::Courier { CREAM } else { coat });
    match rank {
        _ if close_up => sketch.horseman(Point::ZERO, radius * 2.1, hide, coat),
        Rank::Commander => sketch.oval(Point::ZERO, [radius * 0.3; 2], GOLD),
        Rank::Courier => sketch.block(Point::ZERO, [radius * 0.5, radius * 0.7], coat),
        Rank::Leader => {}
    }
    sketch
}

pub fn sketch(look: Look, coat: Color32, close_up: bool) -> Sketch {
    match look {
        Look::Stand(arm, size) => stand(arm, size, coat, close_up),
        Look::Flag(side) if close_up => flag(side, coat),
        Look::Flag(_) => Sketch::default(),
        Look::Rider(rank) => rider(rank, coat, close_up),
    }
}
