//! The log, newest first. A line shows its dice, points at its pieces, and opens its rule.

use std::sync::Arc;

use bevy_egui::egui::{
    Align, Color32, CursorIcon, Layout, Rangef, Response, ScrollArea, Sense, Stroke, Ui, UiBuilder,
    WidgetType, vec2,
};

use super::{State, luck};
use crate::{
    record::Preferences,
    screen::{
        app::settings::coats,
        desks::{Desk, Playable},
        pages::rulebook,
        widgets::{
            self, announce,
            theme::{self, CREAM, DIM, FAINT, GOLD},
            words,
        },
    },
    table::Piece,
    umpire::{Event, Rules, Telling, View},
};

/// How many lines are laid out at a time.
const PAGE: usize = 60;

pub struct Entry<R: Rules> {
    pub event: Arc<Event<R>>,
    pub telling: Telling,
}

/// Returns the pieces that the line under the pointer is about. The viewer's own secrets from
/// `unread_from` on come first, as a recap of what happened while the screen was shared.
pub fn show<R: Playable>(
    ui: &mut Ui,
    view: &View<R>,
    log: &[Entry<R>],
    unread_from: usize,
    preferences: &mut Preferences,
    state: &mut State,
) -> Vec<Piece> {
    ui.horizontal(|ui| {
        widgets::heading(ui, "Dispatches");
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let all = widgets::chip(ui, "All", preferences.routine_dispatches);
            preferences.routine_dispatches ^=
                all.on_hover_text("Show every march, ride, card and shot").clicked();
            luck::offer(ui, view, log);
        });
    });

    // The blow-by-blow is shown for the combat in hand or, if there are no combats, for the last
    // turn.
    let mut is_recent = R::Desk::is_fighting(view) || !R::Desk::CONFIG.has_combats;
    let is_missed = |index: usize, entry: &Entry<R>| {
        index >= unread_from && entry.event.secret && !entry.telling.routine
    };
    let newest_first =
        log.iter().enumerate().rev().filter(|(_, entry)| entry.event.is_known_to(view.viewer));
    let recap = newest_first
        .clone()
        .take_while(|&(index, _)| index >= unread_from)
        .filter(|&(index, entry)| is_missed(index, entry))
        .map(|(_, entry)| entry);
    let others =
        newest_first.filter(|&(index, entry)| !is_missed(index, entry)).map(|(_, entry)| entry);
    let shown = others.filter(|Entry { telling, event }| {
        is_recent &= if R::Desk::CONFIG.has_combats {
            !telling.news
        } else {
            event.turn + 1 >= view.clock.turn
        };
        preferences.routine_dispatches || !telling.routine && (is_recent || !telling.detail)
    });
    let mut entries =
        recap.map(|entry| (None, entry)).chain(shown.map(|entry| (Some(entry.event.turn), entry)));

    let mut pointed_at = Vec::new();
    ScrollArea::vertical().id_salt(("log", view.clock.decisions_made)).auto_shrink(false).show(
        ui,
        |ui| {
            let mut under = None;
            for (turn, entry) in entries.by_ref().take(PAGE * (1 + state.earlier_pages)) {
                if under.replace(turn) != Some(turn) {
                    match turn {
                        None => words(ui, "SINCE YOU LAST LOOKED", theme::bold(10.5), GOLD),
                        Some(0) => words(ui, "BEFORE PLAY", theme::bold(10.5), FAINT),
                        Some(turn) => words(
                            ui,
                            format!("{} {turn}", R::TURN_IS.to_uppercase()),
                            theme::bold(10.5),
                            FAINT,
                        ),
                    };
                }
                let coat = entry
                    .event
                    .side
                    .map_or(FAINT, |side| coats(ui.ctx(), &view.setup.armies)[side]);
                let line = line(ui, &entry.telling, coat).on_hover_cursor(CursorIcon::PointingHand);
                if line.contains_pointer() {
                    pointed_at.clone_from(&entry.telling.pieces);
                }
                if line.clicked() {
                    rulebook::look_up(ui.ctx(), entry.telling.rule);
                }
            }
            if under.is_none() {
                widgets::note(ui, "Nothing to report yet. Every roll will be shown here.");
            }
            if entries.next().is_some() && ui.button("Earlier").clicked() {
                state.earlier_pages += 1;
            }
        },
    );
    pointed_at
}

fn line(ui: &mut Ui, telling: &Telling, coat: Color32) -> Response {
    let line = ui.scope_builder(UiBuilder::new().sense(Sense::click()), |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing = vec2(6.0, 1.0);
        ui.horizontal_top(|ui| {
            ui.add_space(8.0);
            if let [only] = telling.dice[..] {
                widgets::die(ui, only);
            }
            ui.vertical(|ui| {
                words(ui, &telling.headline, theme::sans(12.5), CREAM);
                if !telling.working.is_empty() {
                    words(ui, &telling.working, theme::sans(11.5), DIM);
                }
                if telling.dice.len() > 1 {
                    ui.spacing_mut().item_spacing.x = 2.0;
                    ui.horizontal_wrapped(|ui| {
                        telling.dice.iter().for_each(|&roll| widgets::small_die(ui, roll))
                    });
                }
            });
        });
    });
    announce(&line.response, WidgetType::Button, &format!("Rule for: {}", telling.headline));
    let rect = line.response.rect;
    ui.painter().vline(
        rect.left() + 1.5,
        Rangef::new(rect.top() + 1.0, rect.bottom() - 1.0),
        Stroke::new(2.5, coat),
    );
    if line.response.contains_pointer() {
        ui.painter().rect_filled(rect.expand(2.0), 4, Color32::from_white_alpha(6));
    }
    line.response
}
