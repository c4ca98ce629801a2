//! Campaign files: a list of scenarios under one rule set that share their commanders.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use galloper_core::{
    table::Side,
    umpire::{Rules, Setup},
};
use galloper_host::disk;
use serde::Deserialize;

use crate::{Faults, Handbooks, Kind, Place, Source, is_same_name, raw::reflowed, reader::Reader};

const MOST_BATTLES: usize = 50;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "Campaign")]
struct RawCampaign {
    #[serde(rename = "format")]
    _format: u32,
    campaign: String,
    #[serde(default)]
    briefing: String,
    battles: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Campaign<R: Rules> {
    /// Its bundled name or its whole path, by which a saved battle finds it again.
    pub name: String,
    pub title: String,
    pub briefing: String,
    /// There is at least one, and all have the same two sides.
    pub battles: Vec<(Source, Arc<Setup<R>>)>,
}

impl Source {
    pub fn campaign<R: Rules>(&self, handbooks: Handbooks) -> Result<Campaign<R>, Faults> {
        let mut reader = Reader::of(self);
        let raw = reader.could_be(Kind::Campaign).then(|| reader.read()).flatten();
        let campaign = raw.map(|raw| self.check_campaign(raw, handbooks, &mut reader));
        reader.verdict(campaign)
    }

    fn check_campaign<R: Rules>(
        &self,
        raw: RawCampaign,
        handbooks: Handbooks,
        reader: &mut Reader,
    ) -> Campaign<R> {
        let listed = (0..raw.battles.len()).take(MOST_BATTLES);
        let listed: Vec<_> =
            listed.map(|index| reader.paths_at(&Place::of("battles").item(index))).collect();
        let checker = &mut reader.checker;
        let has_name = raw.campaign.chars().any(char::is_alphanumeric);
        checker.require(
            has_name,
            &Place::of("campaign"),
            "a campaign needs a title",
            "give it one",
        );
        let cause = format_args!("a campaign has from 1 to {MOST_BATTLES} battles");
        let is_in_bounds = (1..=MOST_BATTLES).contains(&raw.battles.len());
        checker.require(is_in_bounds, &Place::of("battles"), cause, "list their names or paths");
        let mut battles: Vec<(Source, Arc<Setup<R>>)> = Vec::new();
        for (index, names) in listed.iter().enumerate() {
            let battle = self.battle(names, handbooks).and_then(|(source, setup)| {
                battles.iter().try_for_each(|(_, earlier)| follows(earlier, &setup))?;
                Ok((source, setup))
            });
            match battle {
                Ok(battle) => battles.push(battle),
                Err(fault) => checker.fault(
                    Place::of("battles").item(index),
                    fault,
                    "mend it, or name another",
                ),
            }
        }
        let is_bundled = Self::bundled_campaigns().any(|bundled| bundled == *self);
        let path = disk::absolute(self.name()).ok().filter(|_| !is_bundled);
        let name = path.map_or(self.name().to_owned(), |path| path.display().to_string());
        Campaign { name, title: raw.campaign, briefing: reflowed(&raw.briefing), battles }
    }

    /// Where a scenario is that the campaign names in one of these ways. It is sought beside the
    /// campaign's own file, and then beside any link by which that has been reached.
    fn find(&self, names: &[String]) -> PathBuf {
        let reached = Path::new(self.name());
        let real = fs::canonicalize(reached).ok().filter(|_| reached.is_symlink());
        let files = real.as_deref().into_iter().chain([reached]);
        let mut paths = files.flat_map(|file| names.iter().map(|name| file.with_file_name(name)));
        let likeliest = paths.clone().take(names.len()).last().unwrap_or_default();
        paths.find(|path| disk::exists(path)).unwrap_or(likeliest)
    }

    /// One of this campaign's scenarios.
    fn battle<R: Rules>(
        &self,
        names: &[String],
        handbooks: Handbooks,
    ) -> Result<(Self, Arc<Setup<R>>), String> {
        let bundled =
            Self::bundled().find(|it| names.iter().any(|name| is_same_name(it.name(), name)));
        let source = match bundled {
            Some(bundled) => bundled,
            None => Self::read(&self.find(names)).map_err(|error| error.to_string())?,
        };
        let path = source.name().to_owned();
        match source.set_up(handbooks, &[]).map(|setup| setup.typed()) {
            Ok(Some(setup)) => Ok((source, setup)),
            Ok(None) => Err(format!(
                "a campaign's battles are all under {}, and this is not",
                R::INFO.title
            )),
            Err(_) => Err(format!("this scenario has faults: `galloper check {path}` shows them")),
        }
    }
}

/// Whether one battle can come after another.
fn follows<R: Rules>(earlier: &Setup<R>, later: &Setup<R>) -> Result<(), String> {
    let [one, two] = Side::BOTH.map(|side| &earlier.armies[side].name);
    if Side::BOTH
        .into_iter()
        .any(|side| !is_same_name(&earlier.armies[side].name, &later.armies[side].name))
    {
        return Err(format!(
            "its sides must be {one} and {two}, in that order, as at {}",
            earlier.title
        ));
    }
    let mut commanders = later.commands.iter();
    match commanders.find(|it| {
        earlier.commands.iter().any(|was| is_same_name(&was.name, &it.name) && was.side != it.side)
    }) {
        Some(turncoat) => {
            Err(format!("{} is on the other side at {}", turncoat.name, earlier.title))
        }
        None => Ok(()),
    }
}
