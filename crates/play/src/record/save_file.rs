//! A save as a file: one RON value that needs nothing else to be opened.
//!
//! Every saved type, steps and events included, is part of the format. A new field needs
//! `#[serde(default)]`. Anything else needs a higher `FORMAT`, a migration, and a new folder of
//! fixtures beside the old ones, which are never edited.

use std::{io, path::Path};

use galloper_core::{
    chance::Seed,
    ensure,
    table::PerSide,
    umpire::{DynSetup, RuleValues, Rules, Setup, Unsound},
};
use galloper_host::disk;
use galloper_opponent::{Doctrine, Player};
use galloper_scenario::{Faults, NotUtf8, Setting, Source, decode};
use ron::{Options, error::SpannedError, extensions::Extensions, ser::PrettyConfig};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use thiserror::Error;

use super::{
    BattleConfig, BattleRecord, History, Involvement, Position, Save,
    heading::{Heading, NAME, is_save, starts_a_save},
};
use crate::game::{RuleSet, Runnable, handbooks};

/// The version of the format that this program writes.
pub const FORMAT: u32 = 2;
pub(super) const BANNER: &str =
    "// A Galloper battle. It holds both sides' secrets. Open it with `galloper play`.";
/// In megabytes: a hundred times the largest bundled battle.
const LARGEST_FILE: u64 = 200;

/// The fields of the [`Heading`] come first.
#[derive(Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields, rename = "Save")]
struct Filed<R: Doctrine> {
    format: u32,
    rules: String,
    title: String,
    reached: String,
    over: bool,
    seed: Seed,
    campaign: Option<String>,
    players: PerSide<Player>,
    #[serde(default)]
    involvement: Option<Involvement>,
    /// The text of its file.
    scenario: String,
    /// The players' own changes to the rule values, for playing it again.
    settings: Vec<Setting>,
    /// Every value in force, so that a change to the usual ones leaves the battle as it was.
    values: Map<String, Value>,
    /// Each command's leader, whom a campaign may have made other than the scenario has him.
    leaders: Vec<R::Leader>,
    now: Position<R>,
    history: History<R>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    begun: Option<String>,
}

/// Why a save was not opened. The file is never touched.
#[derive(Debug, Error)]
#[error("{file} {cause}")]
pub struct OpenError {
    pub file: String,
    pub cause: Cause,
}

#[derive(Debug, Error)]
pub enum Cause {
    #[error("cannot be read: {0}")]
    Unreadable(#[from] io::Error),
    #[error("is larger than {LARGEST_FILE} MB, the most that a save may be")]
    TooLarge,
    #[error("cannot be read: {0}")]
    NotText(#[from] NotUtf8),
    #[error("is not a saved battle")]
    NotASave,
    #[error("is cut off: it ends before the battle has all been written")]
    CutOff,
    #[error("is damaged at line {0}: {1}")]
    Damaged(usize, String),
    #[error("is in save format {0}, from a newer Galloper: this one reads up to format {FORMAT}")]
    Newer(u32),
    #[error("is damaged: there is no save format 0")]
    NoSuchFormat,
    #[error("is for the rule set \"{0}\", which this Galloper does not have")]
    Rules(String),
    #[error("has a scenario or rule values that cannot be played:\n{0}")]
    Scenario(Box<Faults>),
    #[error("is not a battle that could have happened: {0}")]
    Impossible(#[from] Unsound),
}

fn options() -> Options {
    Options::default().with_default_extension(Extensions::UNWRAP_NEWTYPES)
}

impl<R: Runnable> BattleRecord<R> {
    pub(super) fn write(&self, save: &Save) -> String {
        let (config, setup) = (&save.config, &self.setup);
        let filed = Filed::<R> {
            format: FORMAT,
            rules: R::INFO.name.to_owned(),
            title: setup.title.clone(),
            reached: save.reached(),
            over: save.verdict.is_some(),
            seed: config.seed,
            campaign: config.campaign.clone(),
            players: config.players,
            involvement: Some(save.involvement),
            scenario: config.source.text().to_owned(),
            settings: config.settings.clone(),
            values: setup.values.by_key(),
            leaders: setup.commands.iter().map(|command| command.leader.clone()).collect(),
            now: self.now.clone(),
            history: self.history.clone(),
            begun: save.begun.clone(),
        };
        let style =
            PrettyConfig::new().depth_limit(3).indentor(" ").new_line("\n").escape_strings(false);
        let body = options().to_string_pretty(&filed, style).expect("a save is plain data");
        format!("{BANNER}\n{NAME}{body}\n")
    }
}

impl Save {
    /// Each event has a line, as has each earlier turn.
    pub fn to_text(&self) -> String {
        self.record.to_text(self)
    }

    /// The same, unless it would be too large to be opened again.
    pub fn to_file(&self) -> io::Result<String> {
        let text = self.to_text();
        if text.len() as u64 > LARGEST_FILE << 20 {
            return Err(io::Error::other(format!("the battle {}", Cause::TooLarge)));
        }
        Ok(text)
    }

    pub(crate) fn read<R: Runnable>(text: &str) -> Result<Self, Cause> {
        let filed: Filed<R> = options().from_str(text).map_err(|error| diagnose(text, &error))?;
        let Filed {
            format,
            scenario,
            settings,
            values,
            leaders,
            players,
            seed,
            campaign,
            now,
            mut history,
            involvement,
            begun,
            ..
        } = filed;
        let source = Source::new("its scenario", scenario);
        let values: Vec<_> =
            values.into_iter().map(|(key, value)| Setting { key, value }).collect();
        let mut setup: Setup<R> =
            source.set_up_as_saved(&values).map_err(|it| Cause::Scenario(it.into()))?;
        appoint(&mut setup, leaders)?;
        if format == 1 {
            history.complete_format_1(&setup.values);
        }
        now.audit(&setup)?;
        history.audit(now.turn(), &setup)?;
        let setup = DynSetup::new(setup);
        let typed = setup.typed::<R>().expect("it has just been made under these rules");
        let config = BattleConfig { source, settings, setup, players, seed, campaign };
        let is_over = now.snapshot.verdict.is_some();
        let involvement = involvement.unwrap_or(Involvement::usual(players, is_over));
        let save = Self::new(config, BattleRecord { setup: typed, now, history });
        Ok(Self { involvement, begun, ..save })
    }
}

fn appoint<R: Rules>(setup: &mut Setup<R>, leaders: Vec<R::Leader>) -> Result<(), Unsound> {
    ensure!(leaders.len() == setup.commands.len(), "its leaders are not the scenario's");
    for (command, leader) in setup.commands.iter_mut().zip(leaders) {
        if std::mem::replace(&mut command.leader, leader) != command.leader
            && let Some((_, fault)) = R::inspect(command).pop()
        {
            return Err(Unsound(format!("{} {fault}", command.name)));
        }
    }
    Ok(())
}

/// A save ends with a bracket on a line of its own. One that does not, and that reads well as far
/// as its last line, has been cut off.
fn diagnose(text: &str, error: &SpannedError) -> Cause {
    let text = text.trim_end_matches(|it: char| it.is_whitespace() || it == '\0');
    let runs_out = matches!(error.code, ron::Error::Eof | ron::Error::ExpectedStringEnd)
        || error.span.end.line >= text.lines().count();
    if runs_out && !text.ends_with("\n)") {
        Cause::CutOff
    } else {
        Cause::Damaged(error.span.end.line, error.code.to_string())
    }
}

impl Save {
    pub fn open(path: &Path) -> Result<Self, OpenError> {
        let opened = read(path).and_then(|text| Self::from_text(&text));
        opened.map_err(|cause| OpenError { file: path.display().to_string(), cause })
    }

    pub fn from_text(text: &str) -> Result<Self, Cause> {
        let text = text.trim_start_matches('\u{feff}');
        if text.trim().is_empty() {
            return Err(Cause::CutOff);
        } else if !starts_a_save(text) {
            return Err(Cause::NotASave);
        }
        let Heading { format, rules, .. } = Heading::of(text);
        match format {
            Some(0) => return Err(Cause::NoSuchFormat),
            Some(format) if format > FORMAT => return Err(Cause::Newer(format)),
            _ => {}
        }
        // With no rule set named, a full reading says best what is wrong.
        let name = rules.unwrap_or_else(|| handbooks()[0].name.to_owned());
        let rule_set = RuleSet::named(&name).ok_or(Cause::Rules(name))?;
        (rule_set.read_save)(text)
    }
}

fn read(path: &Path) -> Result<String, Cause> {
    let largest = LARGEST_FILE << 20;
    if disk::facts(path).is_some_and(|file| file.size > largest) {
        return Err(Cause::TooLarge);
    }
    // A pipe has no size until it has been read.
    let bytes = disk::read(path, largest + 1)?;
    if bytes.len() as u64 > largest {
        return Err(Cause::TooLarge);
    }
    decode(&bytes).map_err(|fault| match str::from_utf8(&bytes) {
        _ if !is_save(path) => Cause::NotASave,
        // A crash may cut a file off in the middle of a letter, or leave zeros at its end.
        Err(error) if error.error_len().is_none() => Cause::CutOff,
        _ if bytes.ends_with(&[0, 0]) => Cause::CutOff,
        _ => fault.into(),
    })
}
