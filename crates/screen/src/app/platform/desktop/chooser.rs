//! Files on a desktop are chosen in a dialog, or dropped on the window.

use std::{
    path::{Path, PathBuf},
    task::Poll,
};

use bevy_egui::egui::{Align2, Context, Ui, Vec2, vec2};
use egui_file_dialog::{DialogState, FileDialog, Filter};
use galloper_play::record::Storage;

use crate::app::file_dialogs::OpenDialog;

pub struct Chooser(FileDialog);

impl Chooser {
    pub fn to_open(
        [title, kind]: [&str; 2],
        wanted: OpenDialog,
        folder: &Path,
        storage: &Storage,
    ) -> Self {
        let filter = Filter::new(move |path: &Path| wanted.lists(path));
        let dialog = dialog(title, folder, storage).add_file_filter(kind, filter);
        let mut dialog = dialog.default_file_filter(kind);
        dialog.pick_file();
        Self(dialog)
    }

    pub fn to_write(
        [title, kind, extension]: [&str; 3],
        name: &str,
        folder: &Path,
        storage: &Storage,
    ) -> Self {
        let dialog = dialog(title, folder, storage).add_save_extension(kind, extension);
        let mut dialog = dialog.default_save_extension(kind).default_file_name(name);
        dialog.save_file();
        Self(dialog)
    }

    /// It is ready once the player has chosen a file, or thought better of it.
    pub fn show(&mut self, context: &Context) -> Poll<Option<PathBuf>> {
        match self.0.update(context).state() {
            DialogState::Open => Poll::Pending,
            _ => Poll::Ready(self.0.take_picked()),
        }
    }
}

fn dialog(title: &str, folder: &Path, storage: &Storage) -> FileDialog {
    let folders = [
        ("Autosaves", storage.autosaves().folder().map(Path::to_owned)),
        ("My scenarios", storage.library().scenarios_folder()),
    ];
    let folders =
        folders.into_iter().filter_map(|(name, it)| Some((name, it.filter(|it| it.is_dir())?)));
    FileDialog::new()
        .add_quick_access("Galloper", |list| {
            for (name, it) in folders {
                list.add_path(name, it);
            }
        })
        .title(title)
        .id("files")
        .initial_directory(folder.to_owned())
        .anchor(Align2::CENTER_CENTER, Vec2::ZERO)
        .default_size(vec2(760.0, 420.0))
        .show_devices(false)
        .show_removable_devices(false)
        // A sleeping window would not wake to show what a thread had listed.
        .load_via_thread(false)
}

pub fn dropped(ui: &Ui, _: &Storage) -> Option<PathBuf> {
    ui.input(|input| Some(input.raw.dropped_files.first()?.path().to_owned()))
}

/// Says where a file is that has just been written.
pub fn deliver(path: &Path) -> String {
    format!("Written to {}", path.display())
}
