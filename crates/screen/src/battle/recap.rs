//! The last turn, told: its traces on the cloth, the things that mattered, and the fallen.

use bevy_egui::egui::{Align, Layout, Ui, vec2};
use galloper_core::umpire::{DynView, LogEntry, Mark};
use galloper_picture::study::mark_of;
use galloper_play::record::{Highlight, highlights, traces};

use super::{log::ShownLog, playback::Playback};
use crate::{
    app::settings::coats,
    desks::Intent,
    table_view::figures::{self, Figure},
    widgets::{
        self,
        theme::{self, CREAM, FAINT, GOLD},
        words,
    },
};

const TOLD: usize = 3;
/// The earliest of the fallen are taken off the table when there are more than this.
const MOST_FALLEN: usize = 300;
const REPLAY_SECONDS: f32 = 3.0;

#[derive(Default)]
pub struct Recap {
    /// The table as each phase of the last turn began, with how many events there had been.
    phases: Vec<(usize, DynView)>,
    /// Each with the number of events that there had been when he fell.
    fallen: Vec<(usize, Figure)>,
    smoke: Vec<Figure>,
    pub marks: Vec<Mark>,
    highlights: Vec<Highlight>,
    /// Whether those are of the last view that it has kept up with.
    is_told: bool,
}

impl Recap {
    /// Lays down those who fell in a step. `stands` are the figures as they were before it.
    pub fn bury(&mut self, moments: [&DynView; 2], stands: &[Figure], events: usize) {
        self.fallen.extend(figures::fallen(moments, stands).into_iter().map(|it| (events, it)));
        self.fallen.drain(..self.fallen.len().saturating_sub(MOST_FALLEN));
    }

    /// Takes note of a view, which may be passed over before it is shown.
    pub fn keep_up(&mut self, view: &DynView, log: &ShownLog) {
        let (events, now) = (log.events_read(), (view.clock.turn, view.clock.phase));
        let is_recent = |then: &DynView| {
            then.clock.turn > 0
                && (then.clock.turn, then.clock.phase) <= now
                && (then.clock.turn + 1, then.clock.phase) >= now
        };
        self.fallen.retain(|&(then, _)| then <= events);
        self.phases.retain(|(then, seen)| *then <= events && is_recent(seen));
        if self.phases.last().is_none_or(|(_, it)| (it.clock.turn, it.clock.phase) != now) {
            self.phases.push((events, view.clone()));
        }
        self.is_told = false;
    }

    /// Tells of the turn that leads up to that view, as its viewer knows it.
    pub fn tell(&mut self, view: &DynView, log: &ShownLog) {
        if std::mem::replace(&mut self.is_told, true) {
            return;
        }
        let (from, before) = &self.phases[0];
        let left = traces([before, view], log.since(*from).iter());
        self.marks = left.iter().map(|trace| mark_of(trace, view.setup.rules.losses)).collect();
        self.smoke = figures::smoke(&left, &view.setup);
        self.highlights = highlights([before, view], log.since(*from).iter());
    }

    pub fn litter(&self) -> Vec<Figure> {
        self.fallen.iter().map(|&(_, figure)| figure).chain(self.smoke.iter().copied()).collect()
    }

    pub fn replay(&self, log: &ShownLog) -> Option<Playback> {
        let (from, before) = self.phases.first()?;
        let events: &[LogEntry] = log.since(*from);
        Some(Playback::new(figures::figures(before), events, REPLAY_SECONDS))
    }

    pub fn show(&self, ui: &mut Ui, view: &DynView, intents: &mut Vec<Intent>) {
        if self.marks.is_empty() && self.highlights.is_empty() {
            return;
        }
        let heading = match view.clock.turn {
            ..=1 => "So far".to_owned(),
            _ => format!("The last {}", view.setup.rules.turn_is),
        };
        let row = vec2(ui.available_width(), 28.0);
        ui.allocate_ui_with_layout(row, Layout::left_to_right(Align::Center), |ui| {
            words(ui, heading, theme::serif(18.0), GOLD);
            if widgets::chip(ui, "Replay", false).on_hover_text("Watch it again").clicked() {
                intents.push(Intent::Replay);
            }
        });
        if self.highlights.is_empty() {
            widgets::note(ui, "No losses were seen.");
        }
        for Highlight { side, text, .. } in self.highlights.iter().take(TOLD) {
            ui.horizontal_top(|ui| {
                let coat = side.map_or(FAINT, |side| coats(ui.ctx(), &view.setup.armies)[side]);
                widgets::swatch(ui, coat, 14.0);
                ui.vertical(|ui| words(ui, text, theme::sans(12.0), CREAM));
            });
        }
    }
}
