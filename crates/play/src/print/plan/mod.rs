//! The table in plan, as SVG. One unit of the drawing is a tenth of an inch.

mod lettering;
mod terrain;
mod troops;

use bevy_math::Vec2;
use galloper_core::table::{Inches, Point};

pub use self::{
    lettering::Lettering,
    terrain::{Symbol, patterns, terrain},
    troops::{Insignia, objectives, traces, troops},
};

pub const TO_THE_INCH: f32 = 10.0;
pub const INK: &str = "#261e16";
pub const SANS: &str = "Inter, Helvetica, Arial, sans-serif";
pub const SERIF: &str = "'EB Garamond', Garamond, Georgia, serif";

/// The mapping from the table, whose north is up, to the drawing.
#[derive(Clone, Copy)]
pub struct Plan {
    pub table: Vec2,
}

impl Plan {
    pub fn size(self) -> Vec2 {
        self.table * TO_THE_INCH
    }

    pub fn at(self, point: Point) -> Vec2 {
        (Vec2::new(point.x, self.table.y - point.y) * TO_THE_INCH * 10.0).round() / 10.0
    }

    /// The `d` of a path through some points.
    pub fn line(self, points: &[Point]) -> String {
        let points =
            points.iter().map(|&point| self.at(point)).map(|it| format!("{} {}", it.x, it.y));
        format!("M{}", points.collect::<Vec<_>>().join(" "))
    }

    pub fn shape(self, points: &[Point]) -> String {
        self.line(points) + "Z"
    }
}

pub fn length(inches: Inches) -> f32 {
    tenths(inches.0 * TO_THE_INCH)
}

/// A number that is short to write.
pub fn tenths(number: f32) -> f32 {
    (number * 10.0).round() / 10.0
}
