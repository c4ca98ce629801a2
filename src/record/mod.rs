//! What is kept on disk between one run and the next.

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
    autosave::{AutosaveId, AutosavedBattle, Autosaves, OpenedAutosave},
    autosaver::Autosaver,
    campaign::{CHANGES_ON, Fortune, Fought, Progress},
    campaign_copy::OpenCopyError,
    disk::{PendingFile, destination, file_name, is_stream, write_whole},
    file_kind::FileKind,
    heading::{Heading, is_save},
    history::{History, Position},
    library::{Library, ListedScenario},
    memory::{Habit, Memory, Underway, UnitGoal},
    preferences::{Palette, Preferences, Scale, Speed},
    save::{AnySave, BattleConfig, Involvement, Recorded, Save},
    save_file::OpenError,
    storage::{Storage, StorageError},
    traces::{Trace, traces},
};
