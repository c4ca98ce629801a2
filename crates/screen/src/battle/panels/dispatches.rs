//! The log. The newest turn comes first, and is told in order. A line shows its dice, finds its
//! pieces, and opens its rule.

use bevy_egui::egui::{
    Align, Color32, CursorIcon, Layout, Rangef, Response, ScrollArea, Sense, Stroke, Ui, UiBuilder,
    WidgetType, style::ScrollAnimation, vec2,
};
use galloper_core::{
    table::Piece,
    umpire::{DynView, LogEntry, Sign, Telling},
};
use galloper_play::record::Preferences;

use super::{State, luck};
use crate::{
    app::settings::coats,
    desks::{Desk, Intent, Target},
    pages::rulebook,
    widgets::{
        self, announce,
        theme::{self, CREAM, DIM, FAINT, GOLD},
        words,
    },
};

/// How many lines are laid out at a time.
const PAGE: usize = 60;

pub struct Dispatches<'a> {
    pub view: &'a DynView,
    pub desk: &'a dyn Desk,
    pub log: &'a [LogEntry],
    /// The viewer's own secrets, from the event with this number on, come first. They are a recap
    /// of what happened while the screen was shared.
    pub unread_from: Option<usize>,
}

impl Dispatches<'_> {
    /// Returns the pieces that the line under the pointer is about.
    pub fn show(
        &self,
        ui: &mut Ui,
        preferences: &mut Preferences,
        state: &mut State,
        intents: &mut Vec<Intent>,
    ) -> Vec<Piece> {
        ui.horizontal(|ui| {
            widgets::heading(ui, "Dispatches");
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                let all = widgets::chip(ui, "All", preferences.routine_dispatches);
                preferences.routine_dispatches ^=
                    all.on_hover_text("Show every march, ride, card and shot").clicked();
                luck::offer(ui, self.view, self.log);
            });
        });
        let list = ScrollArea::vertical().id_salt(("log", self.view.clock.decisions_made));
        list.auto_shrink(false).show(ui, |ui| self.lines(ui, preferences, state, intents)).inner
    }

    /// The entries to list, each with the turn that it is listed under, or none for the recap.
    fn listed(&self, with_routine: bool) -> impl Iterator<Item = (Option<u16>, &LogEntry)> {
        let is_unread = |entry: &LogEntry| self.unread_from.is_some_and(|it| entry.number >= it);
        let is_missed =
            move |entry: &LogEntry| is_unread(entry) && entry.secret && !entry.telling.routine;
        let unread = self.log.iter().rev().take_while(move |entry| is_unread(entry));
        let recap = unread.filter(move |entry| is_missed(entry));

        // The blow-by-blow is shown for the combat in hand or, if there are no combats, for the
        // last turn.
        let has_combats = self.desk.config().has_combats;
        let mut is_recent = self.desk.is_fighting(self.view) || !has_combats;
        let others = self.log.iter().rev().filter(move |entry| !is_missed(entry));
        let shown = others.filter(move |LogEntry { telling, turn, sign, .. }| {
            is_recent &= if has_combats { !telling.news } else { turn + 1 >= self.view.clock.turn };
            let is_idle = matches!(sign, Some(Sign::Fight { has_effect: false, .. }));
            with_routine || !telling.routine && !is_idle && (is_recent || !telling.detail)
        });
        recap.map(|entry| (None, entry)).chain(shown.map(|entry| (Some(entry.turn), entry)))
    }

    fn lines(
        &self,
        ui: &mut Ui,
        preferences: &Preferences,
        state: &mut State,
        intents: &mut Vec<Intent>,
    ) -> Vec<Piece> {
        let setup = &self.view.setup;
        let mut entries = self.listed(preferences.routine_dispatches);
        let mut pointed_at = Vec::new();
        let mut under = None;
        let page = Vec::from_iter(entries.by_ref().take(PAGE * (1 + state.earlier_pages)));
        // A long turn opens at its latest line, once for each decision.
        let decision = self.view.clock.decisions_made;
        let is_fresh = state.log_opened_at.replace(decision) != Some(decision);
        let latest = page.first().filter(|_| is_fresh).map(|(_, entry)| entry.number);
        let turns = page.chunk_by(|one, other| one.0 == other.0);
        for &(turn, entry) in turns.flat_map(|turn| turn.iter().rev()) {
            if under.replace(turn) != Some(turn) {
                let (heading, ink) = match turn {
                    None => ("Since you last looked".to_owned(), GOLD),
                    Some(0) => ("Before play".to_owned(), FAINT),
                    Some(turn) => (format!("{} {turn}", setup.rules.turn_is), FAINT),
                };
                words(ui, heading.to_uppercase(), theme::bold(10.5), ink);
            }
            let coat = entry.side.map_or(FAINT, |side| coats(ui.ctx(), &setup.armies)[side]);
            if matches!(entry.sign, Some(Sign::Arrival)) {
                words(ui, "ARRIVAL", theme::bold(9.5), GOLD);
            }
            let line = line(ui, &entry.telling, coat).on_hover_cursor(CursorIcon::PointingHand);
            if latest == Some(entry.number) {
                line.scroll_to_me_animation(None, ScrollAnimation::none());
            }
            if line.contains_pointer() {
                pointed_at.clone_from(&entry.telling.pieces);
            }
            if line.clicked() {
                rulebook::look_up(ui.ctx(), entry.telling.rule);
            }
            if line.contains_pointer()
                && let Some(&piece) = entry.telling.pieces.first()
                && find(ui, &line, &self.view.details.name(piece))
            {
                intents.push(Intent::Point(Target { piece: Some(piece), ..Target::default() }));
            }
        }
        if under.is_none() {
            widgets::note(ui, "Nothing to report yet. Every roll will be shown here.");
        }
        if entries.next().is_some() && ui.button("Earlier").clicked() {
            state.earlier_pages += 1;
        }
        pointed_at
    }
}

/// A button at the corner of a line, which says whether it has been pressed.
fn find(ui: &mut Ui, line: &Response, name: &str) -> bool {
    let corner = UiBuilder::new().max_rect(line.rect).layout(Layout::right_to_left(Align::Max));
    let button = ui.new_child(corner).small_button("Find");
    widgets::name_field(&button, &format!("Find {name}"));
    button.clicked()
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
                        for &roll in &telling.dice {
                            widgets::small_die(ui, roll);
                        }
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
