//! The dialogs that ask where a file is or should go, and the notices of what came of it.

use std::{
    path::{Path, PathBuf},
    task::Poll,
};

use bevy_egui::egui::{
    Align2, Area, Context, Event, Key, Modal, Order, ScrollArea, Stroke, Ui, vec2,
};
use galloper_host::disk;
use galloper_picture::file::png;
use galloper_play::record::{FileKind, Storage, file_name};

use super::platform::{self, Chooser};
use crate::widgets::{
    self,
    theme::{self, ALARM, CREAM, GOLD},
    words,
};

/// For how many seconds a remark stays up.
const READING_TIME: f64 = 6.0;
const UNWRITTEN: &str = "It has not been written";

/// A kind of file that can be made of a battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Export {
    Save,
    Report,
    Map,
    Sheet,
}

/// How the dialog offers to write one kind of file.
#[derive(Clone, Copy)]
pub struct SaveDialog {
    pub file: FileKind,
    pub title: &'static str,
    pub kind: &'static str,
    /// What is added to the file's name.
    pub suffix: &'static str,
    pub extension: &'static str,
}

/// How the dialog asks for one kind of file.
#[derive(Clone, Copy)]
pub struct OpenDialog {
    title: &'static str,
    kind: &'static str,
    pub extensions: &'static [&'static str],
}

impl SaveDialog {
    /// It is given as SVG, and written as PNG.
    pub const PICTURE: Self = Self {
        file: FileKind::Map,
        title: "Save a picture",
        kind: "Picture",
        suffix: "",
        extension: "png",
    };
}

impl OpenDialog {
    pub const ANY: Self = Self {
        title: "Open a saved battle, a scenario or a spreadsheet",
        kind: "Galloper's files",
        extensions: &["ron", "csv", "tsv", "xlsx", "xls", "ods"],
    };
    pub const SPREADSHEET: Self = Self {
        title: "Choose an order of battle",
        kind: "Spreadsheets",
        extensions: &["csv", "tsv", "txt", "xlsx", "xls", "ods"],
    };
    pub const PICTURE: Self =
        Self { title: "Choose a map", kind: "Pictures", extensions: &["png", "jpg", "jpeg"] };

    pub fn lists(self, path: &Path) -> bool {
        let extension = path.extension().unwrap_or_default();
        self.extensions.iter().any(|it| extension.eq_ignore_ascii_case(it))
    }
}

pub struct FileDialogs {
    /// Where the player last chose a file.
    folder: PathBuf,
    storage: Storage,
    /// A file that has been chosen with no dialog, and the one that a dialog last wrote.
    to_open: Option<PathBuf>,
    written: Option<PathBuf>,
    /// What was last written to a file of the player's own.
    last_text: String,
    /// With the text to write and how, unless a file is being opened.
    dialog: Option<(Chooser, Option<(String, SaveDialog)>)>,
    /// A heading and a cause, which stay up until they are dismissed.
    complaint: Option<(&'static str, String)>,
    /// With the time at which it was first shown.
    remark: Option<(String, Option<f64>)>,
}

impl Export {
    pub fn save_dialog(self) -> SaveDialog {
        let (file, title, kind, suffix, extension) = match self {
            Self::Save => (FileKind::Save, "Save the battle", "Saved battle", "", "ron"),
            Self::Report => {
                (FileKind::Report, "Write a battle report", "Web page", "report", "html")
            }
            Self::Map => (FileKind::Map, "Draw a map", "Drawing", "map", "svg"),
            Self::Sheet => {
                (FileKind::Sheet, "Rosters and quick reference", "Web page", "sheet", "html")
            }
        };
        SaveDialog { file, title, kind, suffix, extension }
    }
}

impl FileDialogs {
    pub fn new(storage: &Storage) -> Self {
        let (folder, storage) = (std::env::current_dir().unwrap_or_default(), storage.clone());
        Self {
            folder,
            storage,
            to_open: None,
            written: None,
            last_text: String::new(),
            dialog: None,
            complaint: None,
            remark: None,
        }
    }

    pub fn look_in(&mut self, folder: &Path) {
        self.folder = folder.to_owned();
    }

    /// Whether he has the player's attention.
    pub fn is_asking(&self) -> bool {
        self.dialog.is_some() || self.complaint.is_some()
    }

    pub fn open(&mut self, path: PathBuf) {
        self.to_open = Some(path);
    }

    pub fn ask_for(&mut self, wanted: OpenDialog) {
        let words = [wanted.title, wanted.kind];
        self.dialog = Some((Chooser::to_open(words, wanted, &self.folder, &self.storage), None));
    }

    /// `about` is the words of which to make a name for the file.
    pub fn ask_where_to_write(&mut self, save_dialog: SaveDialog, about: &str, text: String) {
        let SaveDialog { title, kind, suffix, extension, .. } = save_dialog;
        let name = format!("{}.{extension}", file_name(&format!("{about} {suffix}")));
        let dialog =
            Chooser::to_write([title, kind, extension], &name, &self.folder, &self.storage);
        self.dialog = Some((dialog, Some((text, save_dialog))));
        self.written = None;
    }

    /// The file that came of the last [`Self::ask_where_to_write`], if one did.
    pub fn written(&self) -> Option<&Path> {
        self.written.as_deref()
    }

    pub fn complain(&mut self, heading: &'static str, cause: impl ToString) {
        self.complaint = Some((heading, cause.to_string()));
    }

    pub fn hush(&mut self) {
        self.remark = None;
    }

    pub fn remark(&mut self, words: impl Into<String>) {
        self.remark = Some((words.into(), None));
    }

    /// Returns a file that the player has just chosen, or dropped on the window. It comes before
    /// the page, so that no key meant for a dialog reaches that.
    pub fn show(&mut self, ui: &Ui) -> Option<PathBuf> {
        let was_asking = self.is_asking();
        // A dialog that offers another place waits until the complaint has been read.
        let opened = if self.complaint.is_some() {
            self.show_complaint(ui.ctx());
            None
        } else {
            self.show_dialog(ui.ctx())
        };
        self.show_remark(ui.ctx());
        if was_asking {
            ui.input_mut(|input| {
                input.events.retain(|event| !matches!(event, Event::Key { .. } | Event::Text(_)));
                input.keys_down.retain(|key| [Key::Enter, Key::Escape, Key::Space].contains(key));
            });
        }
        let dropped = || platform::dropped(ui, &self.storage).filter(|_| !was_asking);
        opened.or(self.to_open.take()).or_else(dropped)
    }

    fn show_dialog(&mut self, context: &Context) -> Option<PathBuf> {
        let (dialog, _) = self.dialog.as_mut()?;
        let Poll::Ready(path) = dialog.show(context) else { return None };
        context.request_repaint();
        let ((_, text), path) = (self.dialog.take()?, path?);
        let Some((text, save_dialog)) = text else {
            self.turn_to_folder_of(&path);
            return Some(path);
        };
        self.write_as(path, save_dialog, &text);
        None
    }

    fn turn_to_folder_of(&mut self, path: &Path) {
        self.folder = path.parent().unwrap_or(&self.folder).to_owned();
    }

    /// A name is given its extension if it lacks it, or the dialog would never list the file.
    fn write_as(&mut self, typed: PathBuf, save_dialog: SaveDialog, text: &str) {
        let SaveDialog { file, extension, .. } = save_dialog;
        let has_extension = typed.extension().is_some_and(|it| it == extension);
        let path = if has_extension { typed } else { typed.with_added_extension(extension) };
        if !has_extension && disk::exists(&path) {
            return self.complain(
                UNWRITTEN,
                format!(
                    "{} is there already. To replace it, give its name in full",
                    path.display()
                ),
            );
        }
        // Scenarios, campaigns and saves have one extension, and are easily taken for each other.
        // A file that cannot be made out may be any of them.
        let is_other = |old: &FileKind| ![file, FileKind::Simulation].contains(old);
        if let Some(old) = FileKind::of(&path).filter(is_other) {
            let cause = format!("{} is {old}. Choose another name", path.display());
            return self.complain(UNWRITTEN, cause);
        }
        self.write(path, text);
    }

    /// Whether the last file that the player wrote is of just this text.
    pub fn has_written(&self, text: &str) -> bool {
        self.written.is_some() && self.last_text == text
    }

    /// Tells the player what came of it, and says whether it was written.
    pub fn write(&mut self, path: PathBuf, text: &str) -> bool {
        self.written = None;
        let is_picture = path.extension().is_some_and(|it| it == SaveDialog::PICTURE.extension);
        let bytes = if is_picture { png(text) } else { Ok(text.into()) };
        match bytes.and_then(|bytes| disk::write_whole(&path, bytes)) {
            Ok(()) => {
                self.turn_to_folder_of(&path);
                self.remark(platform::deliver(&path));
                self.written = Some(path);
                text.clone_into(&mut self.last_text);
            }
            Err(error) => self.complain(
                UNWRITTEN,
                format!(
                    "{} cannot be written: {error}. Any file that was there is as it was",
                    path.display()
                ),
            ),
        }
        self.written.is_some()
    }

    fn show_complaint(&mut self, context: &Context) {
        let Some((heading, cause)) = &self.complaint else { return };
        let dialog = Modal::new("complaint".into()).frame(widgets::sheet()).show(context, |ui| {
            ui.set_width(480.0);
            words(ui, *heading, theme::serif(28.0), ALARM);
            ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
                words(ui, format!("{}.", cause.trim_end()), theme::sans(13.5), CREAM)
            });
            ui.add_space(8.0);
            ui.horizontal(|ui| widgets::primary(ui, "Very well", true)).inner
                || ui.input(|it| it.key_pressed(Key::Enter))
        });
        if dialog.should_close() || dialog.inner {
            self.complaint = None;
            context.request_repaint();
        }
    }

    fn show_remark(&mut self, context: &Context) {
        let Some((text, since)) = &mut self.remark else { return };
        let now = context.input(|input| input.time);
        let left = READING_TIME - (now - *since.get_or_insert(now));
        if left <= 0.0 {
            return self.remark = None;
        }
        context.request_repaint_after_secs(left as f32);
        let area = Area::new("remark".into()).order(Order::Tooltip).interactable(false);
        area.anchor(Align2::CENTER_BOTTOM, vec2(0.0, -140.0)).show(context, |ui| {
            ui.set_max_width(620.0);
            let slip = widgets::slip().inner_margin(10).stroke(Stroke::new(1.0, GOLD));
            slip.show(ui, |ui| words(ui, text.as_str(), theme::sans(13.0), CREAM));
        });
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_name_is_given_its_extension_but_no_file_is_replaced_unasked() {
        let (folder, mut dialogs) =
            (tempfile::tempdir().unwrap(), FileDialogs::new(&Storage::nowhere()));
        for text in ["first", "second"] {
            dialogs.write_as(folder.path().join("turn 1.5"), Export::Save.save_dialog(), text);
            assert_eq!(fs::read_to_string(folder.path().join("turn 1.5.ron")).unwrap(), "first");
        }
        assert!(dialogs.complaint.take().unwrap().1.contains("is there already"));

        dialogs.write_as(
            folder.path().join("nowhere/battle.ron"),
            Export::Save.save_dialog(),
            "third",
        );
        assert!(dialogs.is_asking() && dialogs.folder == folder.path());
    }

    #[test]
    fn a_battle_is_not_saved_over_a_scenario_even_when_its_name_is_given_in_full() {
        let (folder, mut dialogs) =
            (tempfile::tempdir().unwrap(), FileDialogs::new(&Storage::nowhere()));
        let (path, scenario) = (folder.path().join("mine.ron"), "(rules: \"dice-bag\")");
        fs::write(&path, scenario).unwrap();
        dialogs.write_as(path.clone(), Export::Save.save_dialog(), "a battle");
        assert!(dialogs.complaint.unwrap().1.contains("is a scenario"));
        assert_eq!(fs::read_to_string(path).unwrap(), scenario);
    }
}
