//! The folder in which campaigns, autosaves and the player's own files are kept. A campaign's file that cannot be read is
//! never written over.

use std::{
    fs,
    io::{self, Read},
    path::PathBuf,
};

use etcetera::BaseStrategy;
use serde::Deserialize;
use thiserror::Error;

use super::{Autosaves, Library, Progress, campaign::FORMAT, file_name, write_whole};
use crate::scenario::Campaign;

/// Far more than fifty battles come to.
const LARGEST_FILE: u64 = 1 << 20;

#[derive(Clone, Debug)]
pub struct Shelf {
    /// `None` if the player has no home folder.
    folder: Option<PathBuf>,
}

#[derive(Debug, Error)]
pub enum Unkept {
    #[error("there is no home folder to keep it in")]
    NoFolder,
    #[error("cannot read {0}: {1}")]
    Read(PathBuf, io::Error),
    #[error("cannot write {0}: {1}")]
    Write(PathBuf, io::Error),
    #[error("{0} is damaged: {1}")]
    Damaged(PathBuf, Box<ron::error::SpannedError>),
    #[error("{0} is in format {1}, and this Galloper reads {FORMAT}")]
    Format(PathBuf, u32),
    #[error("{0} is for other battles than this campaign now has")]
    OtherBattles(PathBuf),
}

#[derive(Deserialize)]
#[serde(rename = "Progress")]
struct Heading {
    format: u32,
}

impl Shelf {
    /// In the platform's folder for a program's data.
    pub fn usual() -> Self {
        let platform = etcetera::base_strategy::choose_native_strategy().ok();
        Self { folder: platform.map(|it| it.data_dir().join("galloper")) }
    }

    #[cfg(test)]
    pub fn at(folder: &std::path::Path) -> Self {
        Self { folder: Some(folder.to_owned()) }
    }

    #[cfg(test)]
    pub fn nowhere() -> Self {
        Self { folder: None }
    }

    pub fn autosaves(&self) -> Autosaves {
        Autosaves { folder: self.folder.as_ref().map(|folder| folder.join("autosaves")) }
    }

    pub fn library(&self) -> Library {
        Library { folder: self.folder.clone() }
    }

    fn campaigns(&self) -> Result<PathBuf, Unkept> {
        Ok(self.folder.as_ref().ok_or(Unkept::NoFolder)?.join("campaigns"))
    }

    fn path(&self, title: &str) -> Result<PathBuf, Unkept> {
        Ok(self.campaigns()?.join(file_name(title) + ".ron"))
    }

    /// A campaign's progress, if it has been begun.
    pub fn load(&self, campaign: &Campaign) -> Result<Option<Progress>, Unkept> {
        let (path, mut text) = (self.path(&campaign.title)?, String::new());
        match fs::File::open(&path)
            .and_then(|file| file.take(LARGEST_FILE).read_to_string(&mut text))
        {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            Err(error) => return Err(Unkept::Read(path, error)),
            Ok(_) => {}
        }
        let damaged = |error| Unkept::Damaged(path.clone(), Box::new(error));
        let Heading { format } = ron::from_str(&text).map_err(damaged)?;
        if format != FORMAT {
            return Err(Unkept::Format(path, format));
        }
        let progress: Progress = ron::from_str(&text).map_err(damaged)?;
        if progress.belongs_to(campaign) {
            Ok(Some(progress))
        } else {
            Err(Unkept::OtherBattles(path))
        }
    }

    pub fn save(&self, progress: &Progress) -> Result<(), Unkept> {
        let path = self.path(&progress.campaign)?;
        let text =
            ron::ser::to_string_pretty(progress, Default::default()).expect("it is plain data");
        fs::create_dir_all(self.campaigns()?)
            .and_then(|()| write_whole(&path, &text))
            .map_err(|error| Unkept::Write(path, error))
    }

    /// Puts a campaign's file aside under a name that is not taken, so that it can be begun again.
    pub fn put_aside(&self, campaign: &Campaign) -> Result<(), Unkept> {
        let path = self.path(&campaign.title)?;
        let mut names = (1u32..).map(|number| path.with_extension(format!("{number}.old")));
        let free = names.find(|name| !name.exists()).expect("the numbers do not run out");
        match fs::rename(&path, free) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                Err(Unkept::Write(path, error))
            }
            _ => Ok(()),
        }
    }
}
