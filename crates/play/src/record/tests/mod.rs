//! What is kept on disk.

mod autosaves;
mod campaign;
mod files;
mod preferences;
