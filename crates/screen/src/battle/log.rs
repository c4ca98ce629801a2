//! The log as whoever has the screen may read it.

use galloper_core::umpire::{LogEntry, Viewer};
use galloper_play::game::Game;

#[derive(Default)]
pub struct ShownLog {
    pub entries: Vec<LogEntry>,
    viewer: Option<Viewer>,
    /// How many of the battle's events it has been written from, those that it leaves out too.
    events_read: usize,
}

impl ShownLog {
    /// Adds what has happened since it was last written, or begins again for another viewer.
    pub fn keep_up(&mut self, game: &dyn Game, viewer: Viewer) {
        if self.viewer != Some(viewer) {
            *self = Self { viewer: Some(viewer), ..Self::default() };
        }
        self.entries.extend(game.log(viewer, self.events_read));
        self.events_read = game.events_so_far();
    }

    pub fn events_read(&self) -> usize {
        self.events_read
    }

    /// Its entries for the events from the one with some number on.
    pub fn since(&self, number: usize) -> &[LogEntry] {
        &self.entries[self.entries.partition_point(|entry| entry.number < number)..]
    }
}
