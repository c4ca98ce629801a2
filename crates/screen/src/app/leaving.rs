//! The question that is asked before work is left that could not be kept in its usual place.

use bevy_egui::egui::{Context, Modal};

use super::file_dialogs::{FileDialogs, SaveDialog};
use crate::widgets::{self, button};

/// Work that is not on the disk.
pub struct Unsaved {
    /// Such as `this battle`.
    pub what: &'static str,
    /// Why it is not, as a sentence without its full stop.
    pub cause: String,
    /// How it can be written somewhere else, and the words of which to make the file's name.
    pub save_dialog: SaveDialog,
    pub about: String,
    pub text: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reply {
    Stay,
    Go,
}

impl Unsaved {
    /// `verb` is the way in which the player is going. Once he has saved the work elsewhere, he
    /// goes.
    pub fn ask(&self, context: &Context, verb: &str, dialogs: &mut FileDialogs) -> Option<Reply> {
        if dialogs.is_asking() {
            return None;
        } else if dialogs.has_written(&self.text) {
            return Some(Reply::Go);
        }
        let dialog = Modal::new("leaving".into()).frame(widgets::sheet()).show(context, |ui| {
            ui.set_width(420.0);
            widgets::heading(ui, format!("{verb} {}?", self.what));
            let warning = "It will be lost, unless you save it somewhere else";
            widgets::note(ui, format!("{}. {warning}.", self.cause));
            ui.add_space(8.0);
            let labels = ["Stay", "Save elsewhere…", verb];
            ui.horizontal(|ui| labels.map(|label| button(ui, label).clicked())).inner
        });
        let [stays, saves, goes] = dialog.inner;
        if saves {
            dialogs.ask_where_to_write(self.save_dialog, &self.about, self.text.clone());
        }
        if stays || saves || goes {
            context.request_repaint();
        }
        match (goes, stays || dialog.should_close()) {
            (true, _) => Some(Reply::Go),
            (_, true) => Some(Reply::Stay),
            _ => None,
        }
    }
}
