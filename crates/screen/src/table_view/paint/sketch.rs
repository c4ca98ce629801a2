//! Men, horses and guns as patches of colour, seen from above and facing north.

use bevy_egui::egui::Color32;
use bevy_math::Vec2;
use galloper_core::table::Point;

use super::{
    canvas::{ellipse, oblong},
    lit,
};
use crate::widgets::theme::{CREAM, GOLD};

pub const BLACK: Color32 = Color32::from_rgb(26, 24, 26);
pub const HIDES: [Color32; 2] = [Color32::from_rgb(112, 70, 40), Color32::from_rgb(66, 46, 34)];
const STEEL: Color32 = Color32::from_rgb(222, 226, 230);
const WOOD: Color32 = Color32::from_rgb(86, 56, 32);
const CARRIAGE: Color32 = Color32::from_rgb(78, 84, 48);
const BRONZE: Color32 = Color32::from_rgb(214, 164, 70);
const ASH: Color32 = Color32::from_rgb(226, 196, 140);
const FELT: Color32 = Color32::from_rgb(70, 54, 42);

/// Convex patches of colour, in the order painted. Both Bevy and egui can draw them.
#[derive(Default)]
pub struct Sketch(pub Vec<(Vec<Point>, Color32)>);

#[derive(Clone, Copy)]
pub struct Uniform {
    pub coat: Color32,
    pub hat: Hat,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Hat {
    /// With epaulettes.
    Shako,
    /// A forage cap in the colour of the coat.
    Cap,
    Helmet,
    /// Felt, with a broad brim and a feather.
    Broad,
}

impl Sketch {
    pub(super) fn oval(&mut self, at: Point, radii: [f32; 2], colour: Color32) {
        let sides = (4.0 + 50.0 * radii[0].max(radii[1])).min(22.0) as usize;
        self.0.push((ellipse(at, radii.into(), sides), colour));
    }

    pub(super) fn block(&mut self, at: Point, [width, depth]: [f32; 2], colour: Color32) {
        self.0.push((oblong(at, Vec2::X, width, depth).to_vec(), colour));
    }

    pub(super) fn line(&mut self, from: Point, to: Point, width: f32, colour: Color32) {
        let corners = oblong(from.midpoint(to), (to - from).normalize(), from.distance(to), width);
        self.0.push((corners.to_vec(), colour));
    }

    /// A man's shoulders and hat, `size` across.
    pub(super) fn man(&mut self, at: Point, size: f32, Uniform { coat, hat }: Uniform) {
        self.oval(at, [size * 0.54, size * 0.36], lit(coat, 0.45));
        self.oval(at, [size * 0.48, size * 0.3], lit(coat, 1.15));
        let patches: &[_] = match hat {
            Hat::Shako => &[
                ([-0.36, 0.0], [0.1; 2], CREAM),
                ([0.36, 0.0], [0.1; 2], CREAM),
                ([0.0, 0.04], [0.23, 0.25], BLACK),
                ([0.0, 0.2], [0.07; 2], GOLD),
            ],
            Hat::Cap => {
                &[([0.0, 0.12], [0.22, 0.27], BLACK), ([0.0, 0.02], [0.19; 2], lit(coat, 0.85))]
            }
            Hat::Helmet => {
                &[([0.0, 0.04], [0.25, 0.32], lit(STEEL, 0.4)), ([0.0, 0.04], [0.19, 0.25], STEEL)]
            }
            Hat::Broad => &[
                ([0.0, 0.04], [0.31; 2], FELT),
                ([0.0, 0.04], [0.17; 2], BLACK),
                ([-0.16, -0.08], [0.08, 0.17], CREAM),
            ],
        };
        for &(offset, radii, colour) in patches {
            self.oval(at + Vec2::from(offset) * size, radii.map(|radius| radius * size), colour);
        }
    }

    pub(super) fn pikeman(&mut self, at: Point, size: f32, uniform: Uniform) {
        let pike = |along: f32| at + Vec2::new(0.4, along) * size;
        self.man(at, size, uniform);
        self.line(pike(-0.3), pike(2.7), size * 0.17, WOOD);
        self.line(pike(-0.3), pike(2.7), size * 0.1, ASH);
        self.line(pike(2.7), pike(3.1), size * 0.12, STEEL);
    }

    pub(super) fn swordsman(&mut self, at: Point, size: f32, uniform: Uniform) {
        let part = |x: f32, y: f32| at + Vec2::new(x, y) * size;
        self.line(part(0.4, 0.1), part(0.55, 0.9), size * 0.1, STEEL);
        self.man(at, size, uniform);
        self.oval(part(-0.36, 0.36), [size * 0.33, size * 0.24], BLACK);
        self.oval(part(-0.36, 0.36), [size * 0.27, size * 0.18], BRONZE);
    }

    /// A man-at-arms on a horse in a trapper, with his lance couched.
    pub(super) fn lancer(&mut self, at: Point, length: f32, hide: Color32, uniform: Uniform) {
        let part = |x: f32, y: f32| at + Vec2::new(x, y) * length;
        self.horse(at, length, hide);
        self.oval(part(0.0, -0.08), [length * 0.185, length * 0.33], GOLD);
        self.oval(part(0.0, -0.08), [length * 0.16, length * 0.305], lit(uniform.coat, 0.9));
        self.oval(part(0.0, 0.38), [length * 0.045, length * 0.08], STEEL);
        self.man(part(0.0, -0.04), length * 0.29, uniform);
        self.line(part(0.15, -0.2), part(0.1, 0.72), length * 0.035, CREAM);
    }

    pub(super) fn infantryman(&mut self, at: Point, size: f32, uniform: Uniform) {
        let musket = |along: f32| at + Vec2::new(0.3, along) * size;
        self.block(at - Vec2::Y * size * 0.34, [size * 0.56, size * 0.26], WOOD);
        self.line(musket(0.0), musket(0.55), size * 0.1, WOOD);
        self.line(musket(0.55), musket(0.8), size * 0.06, STEEL);
        self.man(at, size, uniform);
    }

    pub(super) fn horse(&mut self, at: Point, length: f32, hide: Color32) {
        let part = |y: f32| at + Vec2::Y * y * length;
        self.oval(part(-0.43), [length * 0.035, length * 0.09], BLACK);
        self.oval(part(-0.09), [length * 0.145, length * 0.31], lit(hide, 0.55));
        self.oval(part(-0.09), [length * 0.125, length * 0.29], hide);
        self.oval(part(0.24), [length * 0.07, length * 0.16], hide);
        self.oval(part(0.4), [length * 0.055, length * 0.1], lit(hide, 1.12));
        self.line(part(0.12), part(0.34), length * 0.03, BLACK);
    }

    /// A horse `length` long, and its rider.
    pub(super) fn horseman(&mut self, at: Point, length: f32, hide: Color32, uniform: Uniform) {
        let part = |x: f32, y: f32| at + Vec2::new(x, y) * length;
        self.horse(at, length, hide);
        self.block(part(0.0, -0.08), [length * 0.3, length * 0.27], GOLD);
        self.block(part(0.0, -0.08), [length * 0.26, length * 0.23], lit(uniform.coat, 0.8));
        self.line(part(0.13, -0.02), part(0.18, 0.26), length * 0.022, STEEL);
        self.man(part(0.0, -0.04), length * 0.29, uniform);
    }

    /// A field gun with its axle at `at`. A negative `length` points it south.
    pub(super) fn gun(&mut self, at: Point, length: f32) {
        let (part, size) = (|x: f32, y: f32| at + Vec2::new(x, y) * length, length.abs());
        self.line(part(0.0, 0.05), part(0.0, -0.58), size * 0.11, CARRIAGE);
        self.line(part(-0.27, 0.0), part(0.27, 0.0), size * 0.07, CARRIAGE);
        for wheel in [-0.25, 0.25] {
            self.line(part(wheel, -0.22), part(wheel, 0.22), size * 0.07, BLACK);
        }
        self.line(part(0.0, -0.18), part(0.0, 0.42), size * 0.12, lit(BRONZE, 0.45));
        self.line(part(0.0, -0.16), part(0.0, 0.4), size * 0.075, BRONZE);
    }
}
