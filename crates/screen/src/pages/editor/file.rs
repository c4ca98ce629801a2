//! The editor's file: where it is, and whether it has all the player's work.

use std::{
    io,
    path::{Path, PathBuf},
};

use galloper_host::disk::{self, write_whole};
use galloper_play::record::{FileKind, Library};
use galloper_scenario::{Handbook, Setting, Source, draft::Draft};

use crate::app::{
    file_dialogs::{FileDialogs, SaveDialog},
    leaving::Unsaved,
};

pub(super) const SCENARIO: SaveDialog = SaveDialog {
    file: FileKind::Scenario,
    title: "Save the scenario",
    kind: "Scenario",
    suffix: "",
    extension: "ron",
};

/// What the editor is opened on.
#[derive(Clone)]
pub struct OpenedDraft {
    pub(super) draft: Draft,
    /// What it was read from.
    pub(super) source: Source,
    /// What its source holds, unless that is only some unsaved work.
    saved: Option<Draft>,
}

pub struct EditorFile {
    library: Library,
    path: Option<PathBuf>,
    /// The text as it was last read or written, whose comments are kept.
    text: String,
    /// The draft that the player could have again without the editor.
    saved: Option<Draft>,
    /// One that a dialog is asking where to write, with its text.
    saving: Option<(Draft, String)>,
    /// Where unsaved work is kept in case the program is killed.
    insurance: Option<PathBuf>,
    /// Why it could not be kept there, the last time that it was tried.
    uninsured: Option<io::Error>,
}

impl OpenedDraft {
    pub fn new(draft: Draft, source: &Source) -> Self {
        Self { saved: Some(draft.clone()), draft, source: source.clone() }
    }

    /// With some changes to its rule values, which have yet to be saved.
    pub fn under(mut self, settings: &[Setting]) -> Self {
        self.draft.values.extend(Setting::by_key(settings));
        self
    }

    pub fn blank(handbook: &'static Handbook) -> Self {
        Self::new(Draft::blank(handbook), &Source::new("untitled", ""))
    }

    /// Its file is one that an editor left among the unsaved work.
    pub fn recovered(self) -> Self {
        Self { saved: None, ..self }
    }
}

fn has(path: &Path, text: &str) -> bool {
    disk::is_file(path) && Source::read(path).is_ok_and(|it| it.text() == text)
}

impl EditorFile {
    pub fn new(OpenedDraft { source, saved, .. }: OpenedDraft, library: Library) -> Self {
        let file = disk::absolute(source.name()).ok().filter(|path| has(path, source.text()));
        let (path, insurance) = if saved.is_none() { (None, file) } else { (file, None) };
        let text = source.text().to_owned();
        Self { library, path, text, saved, saving: None, insurance, uninsured: None }
    }

    /// Whether an opened draft is of this same file, as it was before it was last saved.
    pub fn outdates(&self, OpenedDraft { source, .. }: &OpenedDraft) -> bool {
        let is_ours = |path: &&Path| disk::absolute(source.name()).is_ok_and(|it| it == *path);
        self.path.as_deref().filter(is_ours).is_some_and(|path| !has(path, source.text()))
    }

    pub fn is_behind(&self, draft: &Draft) -> bool {
        self.saved.as_ref() != Some(draft)
    }

    pub fn status(&self, is_unsaved: bool) -> String {
        match self.path.as_deref().and_then(Path::file_name) {
            _ if is_unsaved && self.uninsured.is_some() => {
                "Not saved, and no copy can be kept for recovery".to_owned()
            }
            Some(name) if is_unsaved => format!("{}, with unsaved changes", name.display()),
            Some(name) => format!("Saved as {}", name.display()),
            None if is_unsaved => "Not saved yet".to_owned(),
            None => String::new(),
        }
    }

    pub fn turn_to_its_folder(&self, dialogs: &mut FileDialogs) {
        let own = self.path.as_deref().and_then(Path::parent).map(Path::to_owned);
        for folder in own.or_else(|| self.library.scenarios_folder()).iter() {
            dialogs.look_in(folder);
        }
    }

    pub fn save(&mut self, draft: &Draft, dialogs: &mut FileDialogs) {
        let Some(path) = self.path.clone() else { return self.save_as(draft, dialogs) };
        if disk::exists(&path) && !has(&path, &self.text) {
            dialogs.remark(format!(
                "Something else has changed {}. Replace it, or choose another name",
                path.display()
            ));
            return self.save_as(draft, dialogs);
        }
        let text = draft.to_text(&self.text);
        if dialogs.write(path.clone(), &text) {
            self.written(path, (draft.clone(), text), dialogs);
        } else {
            self.save_as(draft, dialogs);
        }
    }

    pub fn save_as(&mut self, draft: &Draft, dialogs: &mut FileDialogs) {
        let text = draft.to_text(&self.text);
        self.turn_to_its_folder(dialogs);
        dialogs.ask_where_to_write(SCENARIO, &draft.title, text.clone());
        self.saving = Some((draft.clone(), text));
    }

    /// Learns what came of [`Self::save_as`].
    pub fn hear_from(&mut self, dialogs: &mut FileDialogs) {
        let saving = self.saving.take_if(|_| !dialogs.is_asking());
        if let Some((saved, path)) = saving.zip(dialogs.written().map(Path::to_owned)) {
            self.written(path, saved, dialogs);
        }
    }

    fn written(
        &mut self,
        path: PathBuf,
        (draft, text): (Draft, String),
        dialogs: &mut FileDialogs,
    ) {
        let path = self.library.remember(&path).unwrap_or_else(|error| {
            dialogs.remark(format!("It is saved, but the title screen will not list it: {error}"));
            path
        });
        self.give_up(&draft);
        self.path = Some(path);
        self.text = text;
    }

    /// From now on this draft is not worth asking about.
    pub fn give_up(&mut self, draft: &Draft) {
        self.saved = Some(draft.clone());
        self.insure(draft);
    }

    /// Keeps a copy for as long as there is unsaved work.
    pub fn insure(&mut self, draft: &Draft) {
        if self.is_behind(draft) {
            self.uninsured = self.write_copy(draft).err();
        } else {
            self.uninsured = None;
            if let Some(path) = self.insurance.take() {
                let _ = disk::remove(path);
            }
        }
    }

    fn write_copy(&mut self, draft: &Draft) -> io::Result<()> {
        let path = self.insurance.take().map_or_else(|| self.library.place_for_unsaved(), Ok)?;
        write_whole(self.insurance.insert(path), draft.to_text(&self.text))
    }

    /// The work, if it is neither saved nor to be recovered.
    pub fn at_risk(&self, draft: &Draft) -> Option<Unsaved> {
        Some(Unsaved {
            what: "this scenario",
            cause: format!("No copy of it can be kept for recovery: {}", self.uninsured.as_ref()?),
            save_dialog: SCENARIO,
            about: draft.title.clone(),
            text: draft.to_text(&self.text),
        })
    }
}
