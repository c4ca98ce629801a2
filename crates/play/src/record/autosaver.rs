//! Writes one battle's autosaves in the background, so that play never waits for the disk.

use galloper_host::work::Job;

use super::{AutosaveId, Autosaves, Save, StorageError};

pub struct Autosaver {
    autosaves: Autosaves,
    place: Place,
    writing: Option<Job<Result<Place, StorageError>>>,
    /// The latest save to have come while another was being written.
    waiting: Option<Save>,
    trouble: Option<StorageError>,
}

/// Where a battle's autosaves go, and the serial of the newest that is known to be there.
#[derive(Clone, Copy)]
struct Place {
    autosave_id: AutosaveId,
    newest: Option<u64>,
}

impl Place {
    fn fresh() -> Self {
        Self { autosave_id: AutosaveId::fresh(), newest: None }
    }

    /// If another window has played on from the same autosave, the two battles are kept apart.
    fn write(self, save: &Save, autosaves: &Autosaves) -> Result<Self, StorageError> {
        let is_ours = autosaves.newest(self.autosave_id) == self.newest;
        let autosave_id = if is_ours { self.autosave_id } else { AutosaveId::fresh() };
        let text = save.to_file().map_err(|error| {
            StorageError::Write(autosaves.folder.clone().unwrap_or_default(), error)
        })?;
        autosaves.write(autosave_id, &save.config.setup.title, &text)?;
        Ok(Self { autosave_id, newest: autosaves.newest(autosave_id) })
    }
}

impl Autosaver {
    pub fn new(autosaves: Autosaves, autosave_id: AutosaveId) -> Self {
        let place = Place { autosave_id, newest: autosaves.newest(autosave_id) };
        Self { autosaves, place, writing: None, waiting: None, trouble: None }
    }

    pub fn keep(&mut self, save: Save) {
        self.waiting = Some(save);
        self.attend();
    }

    /// Takes note of a write that has ended, and begins the next.
    pub fn attend(&mut self) {
        if self.writing.as_ref().is_none_or(Job::is_finished) {
            self.wait_and_go_on();
        }
    }

    fn wait_and_go_on(&mut self) {
        if let Some(writing) = self.writing.take() {
            let written = writing.outcome();
            self.place = *written.as_ref().unwrap_or(&self.place);
            self.trouble = written.err();
        }
        if let Some(save) = self.waiting.take() {
            let (autosaves, place) = (self.autosaves.clone(), self.place);
            self.writing = Some(Job::begin(async move { place.write(&save, &autosaves) }));
        }
    }

    /// Waits until everything has been written.
    pub fn finish(&mut self) {
        while self.is_busy() {
            self.wait_and_go_on();
        }
    }

    /// Leaves the autosaves so far as they are, and keeps later ones as another battle's.
    pub fn turn_over(&mut self) {
        self.finish();
        self.place = Place::fresh();
    }

    pub fn is_busy(&self) -> bool {
        self.writing.is_some()
    }

    /// Why the last write failed, if it did.
    pub fn trouble(&self) -> Option<&StorageError> {
        self.trouble.as_ref()
    }
}
