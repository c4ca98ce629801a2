//! The dice from the bag, and the six faces of an order.

use bevy_egui::egui::{Align2, Color32, Painter, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};
use galloper_core::umpire::Setup;
use galloper_rules::dice_bag::{DiceBag, Die, Face};

use crate::{
    app::settings::coats,
    table_view::paint::lit,
    widgets::theme::{self, CREAM},
};

const RED: Color32 = Color32::from_rgb(226, 40, 36);
const BLACK: Color32 = Color32::from_rgb(12, 12, 14);

pub fn initials(face: Face) -> &'static str {
    match face {
        Face::Run => "RUN",
        Face::Advance => "ADV",
        Face::Fire => "FIRE",
        Face::Down => "DWN",
        Face::Ambush => "AMB",
        Face::Rally => "RLY",
    }
}

/// A red die has a cannonball on it, and a black one a cross, so that neither is only a colour.
pub fn paint(painter: &Painter, rect: Rect, die: Die, face: Option<Face>, setup: &Setup<DiceBag>) {
    let colour = match die {
        Die::Army(side) => coats(painter.ctx(), &setup.armies)[side],
        Die::Red => RED,
        Die::Black => BLACK,
    };
    let (size, ink) = (rect.width(), theme::legible_on(colour));
    let edge = if die == Die::Black { theme::FAINT } else { lit(colour, 1.3) };
    painter.rect_filled(
        rect.translate(Vec2::splat(size / 14.0)),
        size / 5.0,
        Color32::from_black_alpha(110),
    );
    painter.rect(rect, size / 5.0, colour, Stroke::new(1.0, edge), StrokeKind::Inside);
    match (die, face) {
        (Die::Red, _) => _ = painter.circle_filled(rect.center(), size * 0.22, BLACK),
        (Die::Black, _) => painter.extend([vec2(0.2, 0.2), vec2(0.2, -0.2)].map(|arm| {
            Shape::line_segment(
                [rect.center() - arm * size, rect.center() + arm * size],
                Stroke::new(size / 10.0, CREAM),
            )
        })),
        (_, Some(face)) => {
            _ = painter.text(
                rect.center(),
                Align2::CENTER_CENTER,
                initials(face),
                theme::bold(size * 0.36),
                ink,
            )
        }
        (Die::Army(side), None) => {
            let initial = setup.armies[side].name.chars().next().unwrap_or(' ');
            painter.text(
                rect.center(),
                Align2::CENTER_CENTER,
                initial,
                theme::bold(size * 0.6),
                ink,
            );
        }
    }
}
