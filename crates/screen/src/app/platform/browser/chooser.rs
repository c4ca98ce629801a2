//! Files in a browser are uploads, drops and downloads. The browser has its own dialogs for them.

use std::{
    path::{Path, PathBuf},
    task::Poll,
};

use bevy_egui::egui::{Context, Ui};
use galloper_host::disk;
use galloper_play::record::{FileKind, Storage};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::app::file_dialogs::OpenDialog;

const DOWNLOADS: &str = "/downloads";

#[wasm_bindgen(raw_module = "./files.js")]
extern "C" {
    #[wasm_bindgen(js_name = askForFiles)]
    fn ask_for_files(accepted: &str);
    #[wasm_bindgen(js_name = takeUploads)]
    fn take_uploads() -> Vec<String>;
    fn download(path: &str);
}

pub struct Chooser(Option<PathBuf>);

impl Chooser {
    /// What is chosen comes later, as if it had been dropped.
    pub fn to_open(_: [&str; 2], wanted: OpenDialog, _: &Path, _: &Storage) -> Self {
        ask_for_files(&format!(".{}", wanted.extensions.join(",.")));
        Self(None)
    }

    pub fn to_write(_: [&str; 3], name: &str, _: &Path, _: &Storage) -> Self {
        let path = Path::new(DOWNLOADS).join(name);
        // The browser has the last download of this name, if there was one.
        let _ = disk::remove(&path);
        Self(Some(path))
    }

    pub fn show(&mut self, _: &Context) -> Poll<Option<PathBuf>> {
        Poll::Ready(self.0.take())
    }
}

/// Scenarios and campaigns are put with the player's own, where a campaign can find its battles. Of
/// several files, a campaign is the one that is opened.
pub fn dropped(_: &Ui, storage: &Storage) -> Option<PathBuf> {
    let keep = |path: PathBuf| match FileKind::of(&path) {
        Some(FileKind::Scenario | FileKind::Campaign) => {
            storage.library().take_in(&path).unwrap_or(path)
        }
        _ => path,
    };
    let paths = Vec::from_iter(take_uploads().into_iter().map(PathBuf::from).map(keep));
    paths.into_iter().min_by_key(|path| FileKind::of(path) != Some(FileKind::Campaign))
}

/// Hands over a file that has just been written, unless it is one that the browser keeps, and says
/// where it is.
pub fn deliver(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().display();
    if disk::is_lasting(path) {
        return format!("{name} is among your own battles. Save as… downloads it");
    }
    download(&path.to_string_lossy());
    format!("Downloaded as {name}")
}
