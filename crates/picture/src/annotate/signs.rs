//! The small round signs that say what is happening at a place.

use egui::{Align2, Color32, Painter, Pos2, Shape, Stroke, Vec2, vec2};
use galloper_core::{
    table::Point,
    umpire::{Mark, Tone},
};

use super::{Labels, Over};
use crate::theme::{self, ALARM, CLARET, CREAM, INK};

/// The radius of one, in points.
pub const SIGN: f32 = 8.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Sign {
    Melee,
    /// A move will be stopped here, or come to harm.
    Warning,
    Worst,
}

impl Sign {
    pub fn of(mark: &Mark) -> Option<(Self, Point)> {
        match *mark {
            Mark::Melee { at } => Some((Self::Melee, at)),
            Mark::Note { at, tone: Tone::Warning, .. } => Some((Self::Warning, at)),
            Mark::Worst { at } => Some((Self::Worst, at)),
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Melee => "Melee",
            Self::Warning => "Trouble on the way",
            Self::Worst => "Most dangerous place",
        }
    }

    pub fn paint(self, painter: &Painter, at: Pos2) {
        let ways = [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT];
        match self {
            Self::Melee => {
                painter.circle(at, SIGN, CREAM, Stroke::new(1.2, INK));
                for lean in [-1.0, 1.0] {
                    let (blade, guard) = (vec2(lean * 5.0, -5.0), vec2(lean * 2.0, 2.0));
                    painter.line_segment([at - blade, at + blade], Stroke::new(1.5, CLARET));
                    let hilt = at - blade * 0.55;
                    painter.line_segment([hilt - guard, hilt + guard], Stroke::new(1.2, CLARET));
                }
            }
            Self::Warning => {
                let corners = ways.map(|way| at + way * SIGN).to_vec();
                painter.add(Shape::convex_polygon(corners, ALARM, Stroke::new(1.2, INK)));
                painter.text(at, Align2::CENTER_CENTER, "!", theme::bold(11.0), INK);
            }
            // A skull.
            Self::Worst => {
                painter.circle(at, SIGN, Color32::BLACK, Stroke::new(1.4, Color32::WHITE));
                painter.circle_filled(at - vec2(0.0, 1.2), 4.8, Color32::WHITE);
                let jaw = [at + vec2(0.0, 2.0), at + vec2(0.0, 5.8)];
                painter.line_segment(jaw, Stroke::new(5.0, Color32::WHITE));
                for x in [-2.1, 2.1] {
                    painter.circle_filled(at + vec2(x, -0.6), 1.5, Color32::BLACK);
                }
            }
        }
    }
}

/// Those of a kind that are side by side share one.
pub fn signs(labels: &mut Labels, over: &Over) {
    let mut shown: Vec<(Sign, Pos2)> = Vec::new();
    for (sign, at) in over.marks.iter().filter_map(Sign::of) {
        let at = over.scene.viewport.to_screen(at);
        let is_shown = shown.iter().any(|&(it, near)| it == sign && near.distance(at) < 3.5 * SIGN);
        if labels.in_sight(at) && !is_shown {
            shown.push((sign, at));
            let rect = labels.place(at, Vec2::splat(1.8 * SIGN), &[-1.0, 5.0, 11.0, 18.0]);
            sign.paint(labels.painter, rect.center());
        }
    }
}
