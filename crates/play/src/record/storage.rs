//! The folder in which settings, campaigns, autosaves and the player's own files are kept. A file
//! that cannot be read is never written over.

use std::{
    io,
    path::{Path, PathBuf},
};

use galloper_host::disk;
use galloper_scenario::{NotUtf8, decode};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use thiserror::Error;
use unicode_normalization::UnicodeNormalization;

use super::{
    Autosaves, Campaign, Library, Preferences, Progress, campaign, file_name, preferences,
};

/// Far more than fifty battles come to.
const LARGEST_FILE: u64 = 1 << 20;
const SETTINGS: &str = "settings.ron";

#[derive(Clone, Debug)]
pub struct Storage {
    /// `None` if the player has no home folder.
    folder: Option<PathBuf>,
}

#[derive(Debug, Error)]
pub enum StorageError {
    #[error("there is no home folder to keep it in")]
    NoFolder,
    #[error("cannot read {0}: {1}")]
    Read(PathBuf, io::Error),
    #[error("cannot write {0}: {1}")]
    Write(PathBuf, io::Error),
    #[error("{0}: {1}")]
    NotText(PathBuf, NotUtf8),
    #[error("{0} is damaged: {1}")]
    Damaged(PathBuf, Box<ron::error::SpannedError>),
    #[error("{0} is in format {1}, and this Galloper reads {2}")]
    Format(PathBuf, u32, u32),
    #[error("{0} is for other battles than this campaign now has")]
    OtherBattles(PathBuf),
}

#[derive(Deserialize)]
#[serde(rename = "Progress")]
struct Heading {
    format: u32,
}

impl Storage {
    pub fn usual() -> Self {
        Self { folder: disk::home() }
    }

    pub fn at(folder: &Path) -> Self {
        Self { folder: Some(folder.to_owned()) }
    }

    pub fn nowhere() -> Self {
        Self { folder: None }
    }

    pub fn autosaves(&self) -> Autosaves {
        Autosaves { folder: self.folder.as_ref().map(|folder| folder.join("autosaves")) }
    }

    pub fn library(&self) -> Library {
        Library { folder: self.folder.clone() }
    }

    fn folder(&self) -> Result<&Path, StorageError> {
        self.folder.as_deref().ok_or(StorageError::NoFolder)
    }

    /// A campaign that was begun with the accents of its title apart from their letters is filed
    /// under that spelling.
    fn path(&self, title: &str) -> Result<PathBuf, StorageError> {
        let folder = self.folder()?.join("campaigns");
        let [usual, apart] = [title.nfc().collect(), title.nfd().collect()]
            .map(|title: String| folder.join(file_name(&title) + ".ron"));
        Ok(if disk::exists(&apart) && !disk::exists(&usual) { apart } else { usual })
    }

    /// A campaign's progress, if it has been begun.
    pub fn load(&self, campaign: &Campaign) -> Result<Option<Progress>, StorageError> {
        let path = self.path(&campaign.title)?;
        match read::<Progress>(&path, campaign::FORMAT)? {
            Some(progress) if !progress.belongs_to(campaign) => {
                Err(StorageError::OtherBattles(path))
            }
            progress => Ok(progress),
        }
    }

    pub fn save(&self, progress: &Progress) -> Result<(), StorageError> {
        write(&self.path(&progress.campaign)?, progress)
    }

    /// Where one of a campaign's battles is kept once it has been fought, if there is anywhere.
    pub fn file_of_battle(&self, progress: &Progress, index: usize) -> Option<PathBuf> {
        let path = self.path(&progress.campaign).ok()?;
        Some(path.with_extension(format!("{}-{}.ron", progress.seed.0, index + 1)))
    }

    /// Puts a campaign's file aside, so that it can be begun again.
    pub fn put_aside(&self, campaign: &Campaign) -> Result<(), StorageError> {
        put_aside(&self.path(&campaign.title)?)
    }

    /// The usual ones, if none have been kept.
    pub fn preferences(&self) -> Result<Preferences, StorageError> {
        let Ok(folder) = self.folder() else { return Ok(Preferences::default()) };
        Ok(read(&folder.join(SETTINGS), preferences::FORMAT)?.unwrap_or_default())
    }

    pub fn keep_preferences(&self, preferences: &Preferences) -> Result<(), StorageError> {
        let path = self.folder()?.join(SETTINGS);
        if self.preferences().is_err() {
            put_aside(&path)?;
        }
        write(&path, preferences)
    }
}

/// `None` if there is no such file.
pub(super) fn read<T: DeserializeOwned>(
    path: &Path,
    known: u32,
) -> Result<Option<T>, StorageError> {
    let bytes = match disk::read(path, LARGEST_FILE) {
        Err(error) if is_absence(&error) => return Ok(None),
        Err(error) => return Err(StorageError::Read(path.to_owned(), error)),
        Ok(bytes) => bytes,
    };
    let text = decode(&bytes).map_err(|fault| StorageError::NotText(path.to_owned(), fault))?;
    let damaged = |error| StorageError::Damaged(path.to_owned(), Box::new(error));
    let Heading { format } = ron::from_str(&text).map_err(damaged)?;
    if format != known {
        return Err(StorageError::Format(path.to_owned(), format, known));
    }
    ron::from_str(&text).map(Some).map_err(damaged)
}

pub(super) fn to_text(value: &impl Serialize) -> String {
    ron::ser::to_string_pretty(value, Default::default()).expect("it is plain data")
}

fn write(path: &Path, value: &impl Serialize) -> Result<(), StorageError> {
    let text = to_text(value);
    (path.parent().map_or(Ok(()), disk::make_folder))
        .and_then(|()| disk::write_whole(path, &text))
        .map_err(|error| StorageError::Write(path.to_owned(), error))
}

/// Gives a file a name that is not taken.
fn put_aside(path: &Path) -> Result<(), StorageError> {
    let mut names = (1u32..).map(|number| path.with_extension(format!("{number}.old")));
    let free = names.find(|name| !disk::exists(name)).expect("the numbers do not run out");
    match disk::rename(path, free) {
        Err(error) if !is_absence(&error) => Err(StorageError::Write(path.to_owned(), error)),
        _ => Ok(()),
    }
}

fn is_absence(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}
