//! The words among a rule set's marks: tags, legends, badges and warning signs.

use bevy_egui::egui::{
    Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2,
};
use galloper_core::{
    table::{Point, RIDER_RADIUS, compass},
    umpire::{Line, Mark, Tone},
};

use super::{
    Over,
    labels::Labels,
    marks::{ALARM_RING, RIDE},
    tools,
};
use crate::{
    app::settings::worded,
    widgets::theme::{self, ALARM, CLARET, CREAM, GOLD, INK},
};

/// Turn tags and notes. Only the picked command has them all, or they would bury the table.
pub fn notes(labels: &mut Labels, over: &Over, marks: &[&Mark]) {
    let (viewport, painter) = (over.scene.viewport, labels.painter);
    let mut written: Vec<(Point, &str)> = Vec::new();
    for mark in marks {
        match **mark {
            Mark::Tick { at, .. } | Mark::Note { at, .. } | Mark::Alarm { at, .. }
                if !labels.in_sight(viewport.to_screen(at)) => {}
            // A mere legend is not worth squeezing in at the edge of the frame.
            Mark::Note { at, tone: Tone::Past, .. }
                if !viewport.frame().shrink(tools::HEIGHT).contains(viewport.to_screen(at)) => {}
            Mark::Tick { at, turn, line: Line::ToRide, command } if over.is_picked(command) => {
                labels.pill(viewport.to_screen(at), format!("turn {turn}"), RIDE, INK, 7.0);
            }
            Mark::Tick { at, turn, command, .. } if over.is_picked(command) => {
                let tag = labels.place(viewport.to_screen(at), vec2(15.0, 13.0), &[-1.0, 3.0, 9.0]);
                painter.rect_filled(tag, 3, INK);
                painter.text(tag.center(), Align2::CENTER_CENTER, turn, theme::bold(9.5), GOLD);
            }
            Mark::Ring { at, reach, ref legend, command, .. } if over.is_picked(command) => {
                let legend = &worded(painter.ctx(), legend);
                let rim = compass(24)
                    .map(|way| viewport.to_screen(at + way.perp() * (reach + RIDER_RADIUS)));
                let size = vec2(12.0 + 6.2 * legend.chars().count() as f32, 15.0);
                let places = rim
                    .zip(0u8..)
                    .map(|(at, turn)| (Rect::from_center_size(at, size), f32::from(turn)));
                badge(painter, labels.choose(places), legend, theme::PANEL);
            }
            Mark::Badge { at, ref text, tone } if labels.in_sight(viewport.to_screen(at)) => {
                let size = vec2(8.0 + 6.2 * text.chars().count() as f32, 14.0);
                let fill = match tone {
                    Tone::Plain => CREAM,
                    Tone::Past => GOLD,
                    Tone::Warning => ALARM,
                };
                badge(
                    painter,
                    labels.place(viewport.to_screen(at), size, &[-1.0, 3.0, 9.0]),
                    text,
                    fill,
                );
            }
            Mark::Alarm { at, ref text, is_urgent, .. } => {
                let (fill, edge) = if is_urgent { (CLARET, ALARM) } else { (GOLD, INK) };
                labels.pill(viewport.to_screen(at), text.clone(), fill, edge, ALARM_RING + 5.0);
            }
            Mark::Note { at, ref text, tone, command } => {
                let warns = tone == Tone::Warning;
                let repeats =
                    written.iter().any(|&(near, same)| same == text && near.distance(at) < 6.0);
                if !repeats && (over.is_picked(command) || !warns) {
                    written.push((at, text));
                    labels.pill(
                        viewport.to_screen(at),
                        text.clone(),
                        match tone {
                            Tone::Warning => ALARM,
                            Tone::Plain => RIDE,
                            Tone::Past => theme::PANEL,
                        },
                        INK,
                        9.0,
                    );
                }
            }
            _ => {}
        }
    }
}

fn badge(painter: &Painter, rect: Rect, text: &str, fill: Color32) {
    painter.rect(rect, 7, fill, Stroke::new(1.0, INK), StrokeKind::Outside);
    painter.text(
        rect.center(),
        Align2::CENTER_CENTER,
        text,
        theme::bold(10.0),
        theme::legible_on(fill),
    );
}

/// A sign at each place where a march will be halted. Marches halted side by side share one.
pub fn warnings(labels: &mut Labels, over: &Over, marks: &[&Mark]) {
    const SIZE: f32 = 8.0;
    let mut signs: Vec<Pos2> = Vec::new();
    for mark in marks {
        let Mark::Note { at, tone: Tone::Warning, .. } = **mark else { continue };
        let at = over.scene.viewport.to_screen(at);
        if signs.iter().all(|sign| sign.distance(at) > 3.0 * SIZE) {
            signs.push(at);
            labels.place(at, Vec2::splat(1.5 * SIZE), &[-1.0]);
            let corners =
                [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT].map(|way| at + way * SIZE);
            labels.painter.add(Shape::convex_polygon(
                corners.to_vec(),
                ALARM,
                Stroke::new(1.2, INK),
            ));
            labels.painter.text(at, Align2::CENTER_CENTER, "!", theme::bold(11.0), INK);
        }
    }
}
