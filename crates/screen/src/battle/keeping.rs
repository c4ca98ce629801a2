//! Getting the battle onto the disk: autosaves, saves and papers.

use bevy_egui::egui::{Align2, Area, Order, Stroke, Ui, vec2};
use galloper_play::{
    print,
    record::{Involvement, Save},
};

use super::{BattlePage, Mode, Wait, panels::Request};
use crate::{
    app::{
        file_dialogs::{Export, FileDialogs, OpenDialog, SaveDialog},
        leaving::{Reply, Unsaved},
        page_stack::{Home, Navigate},
    },
    desks::Intent,
    widgets::{
        self,
        theme::{self, ALARM, CLARET, CREAM},
        words,
    },
};

impl BattlePage {
    pub fn save(&mut self) -> Save {
        self.game.remember(self.desk.memories());
        let mut save = self.game.save();
        save.involvement = self.involvement;
        save.begun = self.begun.clone().or(self.desk.begun());
        save
    }

    /// A player has done something that must not be lost.
    pub(super) fn note_play(&mut self) {
        self.involvement = Involvement::Played;
        self.is_unsaved = true;
    }

    /// The panels change a draft in place, so changes to it are found by comparing.
    fn note_changes_to_the_draft(&mut self) {
        let draft = self.desk.begun();
        if draft != self.noted_draft {
            self.noted_draft = draft;
            self.note_play();
        }
    }

    /// Puts back on the desk the orders that had been begun when the battle was saved.
    pub(super) fn take_up_begun(&mut self) {
        let Some(begun) = self.begun.take() else { return };
        self.unsound_draft = self.desk.take_up(&begun, &self.view).err();
        self.noted_draft = self.desk.begun();
    }

    /// One is due whenever the battle waits for a player, as he writes his orders, and as each phase
    /// begins.
    pub(super) fn autosave_if_due(&mut self) {
        if !self.surface.is_dragging() {
            self.note_changes_to_the_draft();
        }
        let (clock, saved) = (self.game.clock(), self.autosaved.0);
        let is_held = self.wait != Wait::Playing || !matches!(self.mode, Mode::Play);
        if is_held || (saved.turn, saved.phase) != (clock.turn, clock.phase) {
            self.autosave();
        }
        self.autosaver.attend();
    }

    /// The lab can play its battles again, so they take no place among the autosaves unless the
    /// player has changed them.
    pub(super) fn autosave(&mut self) {
        let is_the_labs = self.panels.home == Home::Lab && self.involvement < Involvement::Played;
        if std::mem::take(&mut self.is_unsaved) && !is_the_labs {
            let save = self.save();
            self.autosaved = (save.clock, self.desk.memories());
            self.autosaver.keep(save);
        }
    }

    /// A write that failed is tried again, and a standing answer that has just been changed is kept.
    /// Returns the battle, if it has not been.
    pub(super) fn autosave_and_wait(&mut self) -> Option<Unsaved> {
        self.note_changes_to_the_draft();
        self.autosaver.finish();
        self.is_unsaved |=
            self.autosaver.trouble().is_some() || self.desk.memories() != self.autosaved.1;
        self.autosave();
        self.autosaver.finish();
        let cause = format!("Its autosave has failed: {}", self.autosaver.trouble()?);
        let save = self.save();
        Some(Unsaved {
            what: "this battle",
            cause,
            save_dialog: Export::Save.save_dialog(),
            about: title_and_turn(&save),
            text: save.to_text(),
        })
    }

    pub(super) fn carry_out_request(&mut self, dialogs: &mut FileDialogs) -> Option<Navigate> {
        if let Some(fault) = self.unsound_draft.take() {
            dialogs.complain("The orders that were begun cannot be taken up", fault);
        }
        if let Some(svg) = self.panels.picture.take() {
            dialogs.ask_where_to_write(SaveDialog::PICTURE, &title_and_turn(&self.save()), svg);
        }
        match self.panels.request.take()? {
            Request::Leave => return Some(Navigate::Title),
            Request::Open => dialogs.ask_for(OpenDialog::ANY),
            Request::Write(export) => self.write(export, dialogs),
        }
        None
    }

    fn write(&mut self, export: Export, dialogs: &mut FileDialogs) {
        let save = self.save();
        let table = save.table();
        let text = match export {
            Export::Save => match save.to_file() {
                Ok(text) => text,
                Err(error) => return dialogs.complain("It cannot be saved", error),
            },
            Export::Report => print::report(&save),
            Export::Map => print::map(&table, &save.reached()),
            Export::Sheet => print::sheet(&table),
        };
        let about = match export {
            Export::Save | Export::Map => title_and_turn(&save),
            Export::Report | Export::Sheet => save.config.setup.title.clone(),
        };
        dialogs.ask_where_to_write(export.save_dialog(), &about, text);
    }

    /// The warning stays up for as long as autosaves fail, unless it is dismissed.
    pub(super) fn warn_of_trouble(&mut self, ui: &Ui) {
        let is_dismissed = &mut self.panels.warning_put_away;
        *is_dismissed &= self.autosaver.trouble().is_some();
        let Some(trouble) = self.autosaver.trouble().filter(|_| !*is_dismissed) else { return };
        let area = Area::new("unsaved".into()).order(Order::Middle);
        area.anchor(Align2::CENTER_TOP, vec2(0.0, 92.0)).show(ui.ctx(), |ui| {
            ui.set_max_width(560.0);
            let warning = format!("Autosave has failed: {trouble}. Use Save in the Game menu.");
            let slip = widgets::slip().fill(CLARET).stroke(Stroke::new(1.0, ALARM));
            slip.show(ui, |ui| {
                words(ui, warning, theme::sans(12.5), CREAM);
                *is_dismissed = widgets::chip(ui, "Dismiss the warning", false).clicked();
            });
        });
    }

    /// Says whether there is a rewind to ask about.
    pub(super) fn confirm_rewind(&mut self, ui: &Ui, dialogs: &mut FileDialogs) -> bool {
        let Some((turn, unsaved)) = &self.rewinding else { return false };
        if let Some(reply) = unsaved.ask(ui.ctx(), "Rewind", dialogs) {
            if reply == Reply::Go {
                self.intents.push(Intent::RewindRegardless(*turn));
            }
            self.rewinding = None;
        }
        true
    }
}

fn title_and_turn(save: &Save) -> String {
    let setup = &save.config.setup;
    format!("{} {} {}", setup.title, setup.rules.turn_is, save.clock.turn)
}
