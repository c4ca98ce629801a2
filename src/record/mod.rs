//! What is kept on disk between one sitting and the next.

mod autosave;
mod autosaver;
mod campaign;
mod campaign_copy;
mod disk;
mod file_kind;
mod heading;
mod history;
mod library;
mod memory;
mod preferences;
mod save;
mod save_file;
mod storage;
#[cfg(test)]
pub mod tests;
mod traces;

pub(crate) use self::save::with_save;
pub use self::{
    autosave::{Autosaves, Docket, Shelved, Taken},
    autosaver::Scribe,
    campaign::{CHANGES_ON, Fortune, Fought, Progress},
    campaign_copy::UnopenedCopy,
    disk::{PendingFile, destination, file_name, is_stream, write_whole},
    file_kind::FileKind,
    heading::{Heading, is_save},
    history::{History, Position},
    library::{Library, Volume},
    memory::{Goal, Habit, Memory, Underway},
    preferences::{Palette, Preferences, Scale, Speed},
    save::{AnySave, Fixture, Involvement, Recorded, Save},
    save_file::Unopened,
    storage::{Shelf, Unkept},
    traces::{Trace, traces},
};
