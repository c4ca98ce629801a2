//! The words among a rule set's marks: tags and badges.

use egui::{Align2, Pos2, Stroke, StrokeKind, vec2};
use galloper_core::{
    table::Point,
    umpire::{Line, Mark, Tone},
};

use super::{
    Over,
    labels::{Labels, around},
    marks::{ALARM_RING, RIDE},
    signs::SIGN,
};
use crate::theme::{self, ALARM, CLARET, CREAM, GOLD, INK};

/// A mere legend is not worth squeezing in this near to the edge of the frame.
const EDGE: f32 = 36.0;

/// Turn tags, notes and badges. Only the picked command has them all, or they would bury the table.
/// Returns the meaning of a badge that the pointer is on.
pub fn notes(labels: &mut Labels, over: &Over, pointer: Option<Pos2>) -> Option<String> {
    let (viewport, painter) = (over.scene.viewport, labels.painter);
    let (mut written, mut pointed): (Vec<(Point, &str)>, _) = (Vec::new(), None);
    for mark in over.marks {
        match *mark {
            Mark::Tick { at, .. }
            | Mark::Note { at, .. }
            | Mark::Alarm { at, .. }
            | Mark::Badge { at, .. }
                if !labels.in_sight(viewport.to_screen(at)) => {}
            Mark::Note { at, tone: Tone::Past, .. }
                if !viewport.frame().shrink(EDGE).contains(viewport.to_screen(at)) => {}
            Mark::Tick { at, turn, line: Line::ToRide, command } if over.is_picked(command) => {
                labels.pill(viewport.to_screen(at), format!("turn {turn}"), RIDE, INK, 7.0);
            }
            Mark::Tick { at, turn, command, .. } if over.is_picked(command) => {
                let tag = labels.place(viewport.to_screen(at), vec2(15.0, 13.0), &[-1.0, 3.0, 9.0]);
                painter.rect_filled(tag, 3, INK);
                painter.text(tag.center(), Align2::CENTER_CENTER, turn, theme::bold(9.5), GOLD);
                if pointer.is_some_and(|it| tag.contains(it)) {
                    pointed = Some(format!("Where they will be as turn {turn} ends"));
                }
            }
            Mark::Badge { at, ref text, tone, ref meaning } => {
                let fill = match tone {
                    Tone::Plain => CREAM,
                    Tone::Past => GOLD,
                    Tone::Warning => ALARM,
                };
                let text = painter.layout_no_wrap(text.clone(), theme::bold(10.0), INK);
                let places = around(
                    viewport.to_screen(at),
                    text.size() + vec2(6.0, 0.0),
                    &[-1.0, 6.0, 12.0, 20.0],
                );
                let Some(rect) = labels.choose_if_clear(places) else { continue };
                painter.rect(rect, 6, fill, Stroke::new(0.8, INK), StrokeKind::Outside);
                painter.galley(rect.min + vec2(3.0, 0.0), text, INK);
                if pointer.is_some_and(|it| rect.contains(it)) {
                    pointed = Some(meaning.clone());
                }
            }
            Mark::Melee { at }
                if pointer.is_some_and(|it| it.distance(viewport.to_screen(at)) < 2.5 * SIGN) =>
            {
                pointed = Some("Crossed swords: a fight at close quarters".to_owned());
            }
            Mark::Worst { at }
                if pointer.is_some_and(|it| it.distance(viewport.to_screen(at)) < SIGN) =>
            {
                pointed = Some("The most dangerous place on the table".to_owned());
            }
            Mark::Alarm { at, ref text, is_urgent, .. } => {
                let (fill, edge) = if is_urgent { (CLARET, ALARM) } else { (GOLD, INK) };
                labels.pill(viewport.to_screen(at), text.clone(), fill, edge, ALARM_RING + 5.0);
            }
            Mark::Note { at, ref text, tone, command } => {
                let repeats =
                    written.iter().any(|&(near, same)| same == text && near.distance(at) < 6.0);
                if !repeats && (over.is_picked(command) || tone != Tone::Warning) {
                    written.push((at, text));
                    let fill = match tone {
                        Tone::Warning => ALARM,
                        Tone::Plain => RIDE,
                        Tone::Past => theme::PANEL,
                    };
                    labels.pill(viewport.to_screen(at), text.clone(), fill, INK, 9.0);
                }
            }
            _ => {}
        }
    }
    pointed
}
