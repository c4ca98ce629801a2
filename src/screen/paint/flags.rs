//! The colours that a unit carries. They tell the sides apart for those who cannot tell the coats.

use bevy_egui::egui::Color32;
use bevy_math::Vec2;

use super::{
    lit,
    sketch::{BLACK, Sketch},
};
use crate::{
    screen::theme::{CREAM, GOLD},
    table::Point,
    umpire::Colours,
};

const SCARLET: Color32 = Color32::from_rgb(204, 52, 46);
const NAVY: Color32 = Color32::from_rgb(36, 54, 118);

pub fn flag(colours: Colours, coat: Color32) -> Sketch {
    let (mut sketch, cloth, [width, depth]) =
        (Sketch::default(), Vec2::new(0.33, 0.74), [0.6, 0.42]);
    let diagonals = [Vec2::new(width, depth) * 0.44, Vec2::new(width, -depth) * 0.44];
    sketch.line(Point::ZERO, Vec2::Y, 0.05, BLACK);
    sketch.block(cloth, [width + 0.07, depth + 0.07], BLACK);
    let is_plain = matches!(colours, Colours::Tricolour | Colours::Cross);
    sketch.block(cloth, [width, depth], if is_plain { lit(coat, 1.15) } else { SCARLET });
    match colours {
        Colours::Tricolour => {
            sketch.block(cloth, [width / 3.0, depth], CREAM);
            sketch.block(cloth + Vec2::X * width / 3.0, [width / 3.0, depth], SCARLET);
        }
        Colours::Cross => {
            diagonals
                .into_iter()
                .for_each(|corner| sketch.line(cloth - corner, cloth + corner, 0.045, CREAM));
            sketch.block(cloth, [0.09, depth], CREAM);
            sketch.block(cloth, [width, 0.09], CREAM);
        }
        Colours::Stripes => {
            for stripe in [-2.0, 0.0, 2.0] {
                sketch.block(cloth + Vec2::Y * depth * stripe / 7.0, [width, depth / 7.0], CREAM);
            }
            sketch.block(
                cloth + Vec2::new(-width * 0.28, depth * 0.215),
                [width * 0.44, depth * 0.57],
                NAVY,
            );
        }
        Colours::Saltire => {
            for (breadth, colour) in [(0.12, CREAM), (0.075, NAVY)] {
                diagonals.into_iter().for_each(|corner| {
                    sketch.line(cloth - corner, cloth + corner, breadth, colour)
                });
            }
        }
    }
    sketch.oval(Vec2::Y, [0.055; 2], GOLD);
    sketch
}
