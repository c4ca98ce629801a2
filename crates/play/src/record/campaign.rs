//! A campaign's progress: the battles fought, and the commanders promoted and disgraced.

use galloper_core::{
    chance::{Dice, Percent, Seed, Stream},
    table::{Command, PerSide, Side},
    umpire::{Degree, DynSetup, Losses, Setup},
};
use galloper_opponent::Player;
use galloper_rules::dice_bag::{DiceBag, Quality, View};
use galloper_scenario::{Faults, Source, is_same_name};
use serde::{Deserialize, Serialize};

use super::BattleConfig;
use crate::game::handbooks;

/// The version of the saved form that this program writes and reads.
pub(super) const FORMAT: u32 = 1;
/// After a narrow result, a commander's quality changes on this d6 or more.
pub const CHANGES_ON: u8 = 5;

/// Only Dice Bag has rules for what becomes of commanders between battles.
pub type Campaign = galloper_scenario::Campaign<DiceBag>;

pub fn read_campaign(source: &Source) -> Result<Campaign, Faults> {
    source.campaign(handbooks())
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Progress {
    format: u32,
    pub campaign: String,
    pub players: PerSide<Player>,
    pub(super) seed: Seed,
    pub fought: Vec<Fought>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fought {
    pub title: String,
    pub winner: Option<Side>,
    /// The share of each army's units that routed.
    pub losses: PerSide<Percent>,
    pub is_decisive: bool,
    /// The winner's best commander and the loser's worst.
    pub fortunes: Vec<Fortune>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fortune {
    pub commander: String,
    pub side: Side,
    /// The hits that his units dealt, less those that they took.
    pub merit: i16,
    /// There is none after a decisive result.
    pub roll: Option<u8>,
    pub was: Quality,
    pub now: Quality,
}

impl Progress {
    /// Whether it is the same as another, or has gone on from it.
    pub fn follows(&self, earlier: &Self) -> bool {
        self.seed == earlier.seed && self.fought.starts_with(&earlier.fought)
    }

    pub fn new(campaign: &Campaign, players: PerSide<Player>, seed: Seed) -> Self {
        Self { format: FORMAT, campaign: campaign.title.clone(), players, seed, fought: Vec::new() }
    }

    /// Whether the battles fought so far are this campaign's.
    pub(super) fn belongs_to(&self, campaign: &Campaign) -> bool {
        let mut titles = campaign.battles.iter().map(|(_, setup)| &setup.title);
        let is_next =
            |it: &Fought| titles.next().is_some_and(|title| is_same_name(title, &it.title));
        is_same_name(&self.campaign, &campaign.title) && self.fought.iter().all(is_next)
    }

    /// A commander's quality now: what his fortunes have made it, or else what it was in the first
    /// battle that names him.
    pub fn quality(&self, campaign: &Campaign, commander: &str) -> Quality {
        let mut fortunes = self.fought.iter().flat_map(|battle| &battle.fortunes);
        let mut listed = campaign.battles.iter().flat_map(|(_, setup)| &setup.commands);
        let first = listed.find(|it| is_same_name(&it.name, commander)).map(|it| it.leader.quality);
        let latest = fortunes.rfind(|it| is_same_name(&it.commander, commander)).map(|it| it.now);
        latest.or(first).unwrap_or_default()
    }

    /// The next battle, with its commanders as they now are, unless the campaign is over.
    pub fn next_battle(&self, campaign: &Campaign) -> Option<BattleConfig> {
        let (source, _) = campaign.battles.get(self.fought.len())?;
        let mut setup: Setup<DiceBag> = source.set_up_under(&[]).expect("it has been checked");
        for command in &mut setup.commands {
            command.leader.quality = self.quality(campaign, &command.name);
        }
        let seed = self.seed.of_game(self.fought.len() as u32);
        let config = BattleConfig::new(source.clone(), DynSetup::new(setup), self.players, seed);
        Some(BattleConfig { campaign: Some(campaign.name.clone()), ..config })
    }

    pub fn wins(&self, side: Side) -> usize {
        self.fought.iter().filter(|battle| battle.winner == Some(side)).count()
    }

    /// Enters a battle that has ended.
    pub fn enter(&mut self, view: &View) {
        let Some(verdict) = view.verdict else { return };
        let losses = PerSide::from_fn(|side| Losses::of(side, &view.forces, &view.setup).share());
        let is_decisive = verdict.degree() == Some(Degree::Decisive);
        let mut dice = Dice::new(self.seed, Stream::Campaign(self.fought.len() as u32));
        let fortune = |(side, has_won): (Side, bool)| {
            let merit = |command: &&Command<DiceBag>| {
                i32::from(command.state.merit) * if has_won { -1 } else { 1 }
            };
            let commanders =
                view.forces.of(side).filter(|it| !view.setup.command(it.id).units.is_empty());
            let command = commanders.min_by_key(merit)?;
            let listed = view.setup.command(command.id);
            let (was, roll) = (listed.leader.quality, (!is_decisive).then(|| dice.d6()));
            let now = match roll {
                Some(..CHANGES_ON) => was,
                _ if has_won => was.raised(),
                _ => was.lowered(),
            };
            Some(Fortune {
                commander: listed.name.clone(),
                side,
                merit: command.state.merit,
                roll,
                was,
                now,
            })
        };
        let sides =
            verdict.winner.into_iter().flat_map(|winner| [(winner, true), (winner.enemy(), false)]);
        let fortunes = sides.filter_map(fortune).collect();
        self.fought.push(Fought {
            title: view.setup.title.clone(),
            winner: verdict.winner,
            losses,
            is_decisive,
            fortunes,
        });
    }
}
