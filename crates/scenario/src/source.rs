//! Where scenario text comes from: the program itself, or a file.

use std::{borrow::Cow, io, path::Path};

use galloper_bundled::{BATTLES, CAMPAIGNS};
use galloper_host::disk;
use thiserror::Error;

use crate::{NotUtf8, decode, notation::nearest};

const LARGEST_FILE: u64 = 10 * 1024 * 1024;

/// A scenario's text, and what to call it in messages.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    name: String,
    text: Cow<'static, str>,
}

#[derive(Debug, Error)]
pub enum Unreadable {
    #[error("\"{name}\" is neither a file nor a bundled scenario\n{advice}")]
    Missing { name: String, advice: String },
    #[error("cannot read {0}: {1}")]
    Io(String, io::Error),
    #[error("{0} is larger than 10 MB, the most that a scenario may be")]
    TooLarge(String),
    #[error("{0}: {1}")]
    NotText(String, NotUtf8),
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<Cow<'static, str>>) -> Self {
        Self { name: name.into(), text: text.into() }
    }

    pub fn bundled() -> impl Iterator<Item = Self> {
        BATTLES.iter().map(|&(name, text)| Self::new(name, text))
    }

    pub fn bundled_campaigns() -> impl Iterator<Item = Self> {
        CAMPAIGNS.iter().map(|&(name, text)| Self::new(name, text))
    }

    pub fn is_bundled(name: &str) -> bool {
        Self::bundled().any(|source| source.name == name)
    }

    /// A bundled scenario or campaign by its name, or else a file by its path.
    pub fn open(name: &str) -> Result<Self, Unreadable> {
        if let Some(bundled) =
            Self::bundled().chain(Self::bundled_campaigns()).find(|source| source.name == name)
        {
            return Ok(bundled);
        }
        Self::read(name.as_ref())
    }

    pub fn read(path: &Path) -> Result<Self, Unreadable> {
        let name = &*path.to_string_lossy();
        match disk::read(path, LARGEST_FILE + 1) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                let advice =
                    match nearest(name, BATTLES.iter().chain(CAMPAIGNS).map(|&(name, _)| name)) {
                        Some(meant) => format!("help: did you mean \"{meant}\"?"),
                        None => "help: `galloper list` names the bundled scenarios".to_owned(),
                    };
                Err(Unreadable::Missing { name: name.to_owned(), advice })
            }
            Err(error) => Err(Unreadable::Io(name.to_owned(), error)),
            Ok(bytes) if bytes.len() as u64 > LARGEST_FILE => {
                Err(Unreadable::TooLarge(name.to_owned()))
            }
            Ok(bytes) => Self::decoded(name, &bytes),
        }
    }

    pub(super) fn decoded(name: &str, bytes: &[u8]) -> Result<Self, Unreadable> {
        let text = decode(bytes).map_err(|fault| Unreadable::NotText(name.to_owned(), fault))?;
        Ok(Self::new(name, text))
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn text(&self) -> &str {
        &self.text
    }
}
