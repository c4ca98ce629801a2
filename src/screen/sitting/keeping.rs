//! Getting the battle onto the disk: autosaves, saves and papers.

use std::sync::Arc;

use bevy_egui::egui::{Align2, Area, Modal, Order, Stroke, Ui, vec2};

use super::{Mode, Sitting, Wait};
use crate::{
    print,
    record::{Position, Save},
    screen::{
        clerk::{Clerk, Paper},
        desk::{Desk, Playable},
        front::Turn,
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
        let clock = self.battle.clock();
        let is_held = self.wait != Wait::Playing || !matches!(self.mode, Mode::Play);
        if is_held || self.autosaved != (clock.turn, clock.phase) {
            self.autosave();
        }
        self.scribe.attend();
    }

    pub(super) fn autosave(&mut self) {
        if std::mem::take(&mut self.is_unsaved) {
            let save = self.save();
            self.autosaved = (save.now.turn(), save.now.snapshot.clock.phase);
            self.scribe.keep(save);
        }
    }

    pub(super) fn autosave_and_wait(&mut self) {
        self.autosave();
        self.scribe.finish();
    }

    pub(super) fn run_errand(&mut self, clerk: &mut Clerk) {
        let paper = match self.panels.errand.take() {
            Some(Errand::Write(paper)) => paper,
            Some(Errand::Open) => return clerk.ask_for_a_save(),
            None => return,
        };
        let save = self.save();
        let text = match paper {
            Paper::Save => save.to_text(),
            Paper::Report => print::report(&save),
            Paper::Map => print::map(&save.view(&save.now.snapshot, Viewer::Both), &save.reached()),
            Paper::Sheet => print::sheet(&save.setup),
        };
        let about = match paper {
            Paper::Save | Paper::Map => {
                format!("{} {} {}", save.setup.title, R::TURN_IS, save.now.turn())
            }
            Paper::Report | Paper::Sheet => save.setup.title.clone(),
        };
        clerk.ask_where_to_write(paper, &about, text);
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

    /// The player is asked first only if the battle could not be kept.
    pub(super) fn leave(&mut self, ui: &Ui) -> Option<Turn> {
        self.autosave_and_wait();
        let Some(trouble) = self.scribe.trouble() else { return Some(Turn::Title) };
        let dialog = Modal::new("leaving".into()).frame(widgets::sheet()).show(ui.ctx(), |ui| {
            ui.set_width(420.0);
            widgets::heading(ui, "Leave this battle?");
            widgets::note(ui, format!("It has not been kept: {trouble}."));
            ui.add_space(8.0);
            ui.horizontal(|ui| ["Stay", "Save…", "Leave"].map(|label| button(ui, label).clicked()))
                .inner
        });
        let [stays, saves, leaves] = dialog.inner;
        self.panels.leaving = !(stays || saves || dialog.should_close());
        self.panels.errand = saves.then_some(Errand::Write(Paper::Save));
        leaves.then_some(Turn::Title)
    }
}
