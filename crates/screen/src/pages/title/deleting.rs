//! The question that comes before anything of the player's is deleted.

use std::io;

use bevy_egui::egui::{Modal, Ui};

use crate::{
    app::file_dialogs::FileDialogs,
    widgets::{self, button},
};

/// Returns whether it is to go, once the player has said.
pub fn ask(ui: &Ui, title: &str, loss: &str) -> Option<bool> {
    let dialog = Modal::new("deleting".into()).frame(widgets::sheet()).show(ui.ctx(), |ui| {
        ui.set_width(420.0);
        widgets::heading(ui, format!("Delete {title}?"));
        widgets::note(ui, loss);
        ui.add_space(8.0);
        ui.horizontal(|ui| ["Keep it", "Delete it"].map(|it| button(ui, it).clicked())).inner
    });
    let [keeps, deletes] = dialog.inner;
    (keeps || deletes || dialog.should_close()).then_some(deletes)
}

/// Tells the player if it is not.
pub fn is_done(deleted: io::Result<()>, dialogs: &mut FileDialogs) -> bool {
    deleted.map_err(|error| dialogs.complain("It has not been deleted", error)).is_ok()
}
