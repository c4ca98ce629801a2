//! Getting the battle onto the disk: autosaves, saves and papers.

use std::sync::Arc;

use bevy_egui::egui::{Align2, Area, Modal, Order, Stroke, Ui, vec2};

use super::{Mode, Sitting, Wait};
use crate::{
    print,
    record::{Position, Save},
    screen::{
        clerk::{Clerk, Paper},
        desk::{Departure, Desk, Intent, Playable},
        front::{Home, Turn},
        panels::Errand,
        theme::{self, ALARM, CLARET, CREAM},
        widgets::{self, button, words},
    },
    umpire::Viewer,
};

impl<R: Playable> Sitting<R> {
    pub(super) fn position(&mut self) -> Position<R> {
        Position::of(&mut self.battle, &self.staff, self.desk.memories())
    }

    pub fn save(&mut self) -> Save<R> {
        let (fixture, setup) = (self.fixture.clone(), Arc::clone(self.battle.setup()));
        Save { fixture, setup, now: self.position(), history: self.history.clone() }
    }

    /// One is due whenever the battle waits for a player, and as each phase begins.
    pub(super) fn autosave_if_due(&mut self) {
        let (clock, saved) = (self.battle.clock(), self.autosaved.snapshot.clock);
        let is_held = self.wait != Wait::Playing || !matches!(self.mode, Mode::Play);
        if is_held || (saved.turn, saved.phase) != (clock.turn, clock.phase) {
            self.autosave();
        }
        self.scribe.attend();
    }

    /// The lab can play its battles again, so they take no place among the autosaves.
    pub(super) fn autosave(&mut self) {
        if std::mem::take(&mut self.is_unsaved) && self.panels.home != Home::Lab {
            let save = self.save();
            self.autosaved = save.now.clone();
            self.scribe.keep(save);
        }
    }

    /// A write that failed is tried again, and a standing answer that has just been changed is kept.
    pub(super) fn autosave_and_wait(&mut self) {
        self.scribe.finish();
        self.is_unsaved |=
            self.scribe.trouble().is_some() || self.desk.memories() != self.autosaved.memories;
        self.autosave();
        self.scribe.finish();
    }

    pub(super) fn run_errand(&mut self, clerk: &mut Clerk) -> Option<Turn> {
        match self.panels.errand.take()? {
            Errand::Leave => return Some(Turn::Title),
            Errand::Open => clerk.ask_for_a_file(),
            Errand::Write(paper) => self.write(paper, clerk),
        }
        None
    }

    fn write(&mut self, paper: Paper, clerk: &mut Clerk) {
        let save = self.save();
        let table = save.view(&save.now.snapshot, Viewer::Both);
        let text = match paper {
            Paper::Save => save.to_text(),
            Paper::Report => print::report(&save),
            Paper::Map => print::map(&table, &save.reached()),
            Paper::Sheet => print::sheet(&table),
        };
        let about = match paper {
            Paper::Save | Paper::Map => {
                format!("{} {} {}", save.setup.title, R::TURN_IS, save.now.turn())
            }
            Paper::Report | Paper::Sheet => save.setup.title.clone(),
        };
        clerk.ask_where_to_write(paper.stationery(), &about, text);
    }

    /// The warning stays up for as long as autosaves fail.
    pub(super) fn warn_of_trouble(&self, ui: &Ui) {
        let Some(trouble) = self.scribe.trouble() else { return };
        let area = Area::new("unsaved".into()).order(Order::Middle).interactable(false);
        area.anchor(Align2::CENTER_TOP, vec2(0.0, 92.0)).show(ui.ctx(), |ui| {
            ui.set_max_width(560.0);
            let warning = format!("Autosave has failed: {trouble}. Use Save in the Game menu.");
            let slip = widgets::slip().fill(CLARET).stroke(Stroke::new(1.0, ALARM));
            slip.show(ui, |ui| words(ui, warning, theme::sans(12.5), CREAM));
        });
    }

    pub(super) fn confirm(&mut self, ui: &Ui, departure: Departure) {
        let verb = if matches!(departure, Departure::Rewind(_)) { "Rewind" } else { "Leave" };
        let cause = self.scribe.trouble().map(ToString::to_string).unwrap_or_default();
        let dialog = Modal::new("leaving".into()).frame(widgets::sheet()).show(ui.ctx(), |ui| {
            ui.set_width(420.0);
            widgets::heading(ui, format!("{verb} this battle?"));
            widgets::note(
                ui,
                format!(
                    "Its autosave has failed: {cause}. Unless you have saved it, it will be lost."
                ),
            );
            ui.add_space(8.0);
            ui.horizontal(|ui| ["Stay", "Save…", verb].map(|label| button(ui, label).clicked()))
                .inner
        });
        let [stays, saves, goes] = dialog.inner;
        self.panels.in_doubt.take_if(|_| stays || saves || goes || dialog.should_close());
        self.panels.errand = saves.then_some(Errand::Write(Paper::Save));
        self.intents.extend(goes.then_some(Intent::DepartRegardless(departure)));
    }
}
