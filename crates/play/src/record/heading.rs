//! The first lines of a save, which say what it is without the rest having to be read.

use std::{fmt, path::Path};

use galloper_core::{chance::Seed, table::PerSide};
use galloper_host::disk;
use galloper_opponent::Player;
use serde::{
    Deserializer,
    de::{self, IgnoredAny, MapAccess, Visitor},
};

use super::Involvement;

/// Enough of a file to tell what it is.
const HEAD: u64 = 16 * 1024;

/// The name with which a save's RON starts.
pub(super) const NAME: &str = "Save";

/// Each part is `None` if it was not found before something that could not be read.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Heading {
    pub format: Option<u32>,
    pub rules: Option<String>,
    pub title: Option<String>,
    pub reached: Option<String>,
    pub is_over: bool,
    pub seed: Option<Seed>,
    pub campaign: Option<String>,
    players: Option<PerSide<Player>>,
    involvement: Option<Involvement>,
}

/// The start of a file, as text. A pipe is not looked at, for it could not be read again.
pub(super) fn head(path: &Path) -> Option<String> {
    let bytes = disk::is_file(path).then(|| disk::read(path, HEAD))?.ok()?;
    Some(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// Whether a file is meant for a save, and not for a scenario.
pub fn is_save(path: &Path) -> bool {
    head(path).is_some_and(|text| starts_a_save(&text))
}

pub(super) fn starts_a_save(text: &str) -> bool {
    let mut lines = text.trim_start_matches('\u{feff}').lines().map(str::trim_start);
    match lines.find(|line| !line.is_empty() && !line.starts_with("//")) {
        Some(first) => first.starts_with(NAME),
        None => text.starts_with(super::save_file::BANNER.split('.').next().unwrap_or_default()),
    }
}

impl Heading {
    /// A save that does not say is judged by its players, and one that is too damaged to name them
    /// is taken to have been played.
    pub fn involvement(&self) -> Involvement {
        let usual = |players| Involvement::usual(players, self.is_over);
        self.involvement.or(self.players.map(usual)).unwrap_or(Involvement::Played)
    }

    pub(super) fn of_file(path: &Path) -> Self {
        head(path).map(|text| Self::of(&text)).unwrap_or_default()
    }

    pub(super) fn of(text: &str) -> Self {
        let mut heading = Self::default();
        // The reading always ends in an error, since it stops short.
        if let Ok(mut reader) = ron::Deserializer::from_str(text) {
            let _ = reader.deserialize_struct(NAME, &[], &mut heading);
        }
        heading
    }
}

#[derive(serde::Deserialize)]
#[serde(field_identifier, rename_all = "lowercase")]
enum Field {
    Format,
    Rules,
    Title,
    Reached,
    Over,
    Seed,
    Campaign,
    Players,
    Involvement,
    #[serde(other)]
    Other,
}

impl<'de> Visitor<'de> for &mut Heading {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a save")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        while let Some(field) = fields.next_key()? {
            match field {
                Field::Format => self.format = Some(fields.next_value()?),
                Field::Rules => self.rules = Some(fields.next_value()?),
                Field::Title => self.title = Some(fields.next_value()?),
                Field::Reached => self.reached = Some(fields.next_value()?),
                Field::Over => self.is_over = fields.next_value()?,
                Field::Seed => self.seed = Some(fields.next_value()?),
                Field::Campaign => self.campaign = fields.next_value()?,
                Field::Players => self.players = Some(fields.next_value()?),
                Field::Involvement => self.involvement = fields.next_value()?,
                Field::Other if self.format.is_some() && self.rules.is_some() => break,
                Field::Other => _ = fields.next_value::<IgnoredAny>()?,
            }
        }
        Err(de::Error::custom("the rest is not part of the heading"))
    }
}
