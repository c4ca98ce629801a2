//! What is kept on disk between one run and the next.

mod autosave;
mod autosaver;
mod campaign;
mod campaign_copy;
mod config;
mod file_kind;
mod heading;
mod highlights;
mod history;
mod library;
mod memory;
mod names;
mod preferences;
mod save;
mod save_file;
mod storage;
#[cfg(test)]
mod tests;
mod traces;

pub use self::{
    autosave::{AutosaveId, AutosavedBattle, Autosaves, OpenedAutosave},
    autosaver::Autosaver,
    campaign::{CHANGES_ON, Campaign, Fortune, Fought, Progress, read_campaign},
    campaign_copy::OpenCopyError,
    config::BattleConfig,
    file_kind::FileKind,
    heading::{Heading, is_save},
    highlights::{Highlight, Weight, highlights},
    history::{History, Position},
    library::{Library, ListedScenario},
    memory::{Habit, Memory, Underway, UnitGoal},
    names::file_name,
    preferences::{Palette, Preferences, Scale, Speed},
    save::{BattleRecord, Involvement, Save},
    save_file::{Cause, FORMAT, OpenError},
    storage::{Storage, StorageError},
    traces::{Trace, tolls, traces},
};
