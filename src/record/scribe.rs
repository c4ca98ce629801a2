//! Writes one battle's autosaves on a thread of its own, so that play never waits for the disk.

use std::thread::{self, JoinHandle};

use super::{Autosaves, Docket, Recorded, Save, Unkept};

pub struct Scribe<R: Recorded> {
    autosaves: Autosaves,
    docket: Docket,
    writing: Option<JoinHandle<Result<(), Unkept>>>,
    /// The latest save to have come while another was being written.
    waiting: Option<Save<R>>,
    trouble: Option<Unkept>,
}

impl<R: Recorded> Scribe<R> {
    pub fn new(autosaves: Autosaves, docket: Docket) -> Self {
        Self { autosaves, docket, writing: None, waiting: None, trouble: None }
    }

    pub fn keep(&mut self, save: Save<R>) {
        self.waiting = Some(save);
        self.attend();
    }

    /// Takes note of a write that has ended, and begins the next.
    pub fn attend(&mut self) {
        if self.writing.as_ref().is_none_or(JoinHandle::is_finished) {
            self.wait_and_go_on();
        }
    }

    fn wait_and_go_on(&mut self) {
        if let Some(writing) = self.writing.take() {
            self.trouble = writing.join().expect("a save can be put into words").err();
        }
        let (autosaves, docket) = (self.autosaves.clone(), self.docket);
        let write =
            move |save: Save<R>| autosaves.write(docket, &save.setup.title, &save.to_text());
        self.writing = self.waiting.take().map(|save| thread::spawn(move || write(save)));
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
        self.docket = Docket::fresh();
    }

    pub fn is_busy(&self) -> bool {
        self.writing.is_some()
    }

    /// Why the last write failed, if it did.
    pub fn trouble(&self) -> Option<&Unkept> {
        self.trouble.as_ref()
    }
}
