//! A battle as it is saved: how it was arranged, where it stands, and how it came there.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{History, Position};
use crate::{
    chance::Seed,
    opponent::{Computer, Doctrine, Player, Staff},
    rules::{AnySetup, CommandCards, DiceBag, KillerBeads, OrderChits, WrittenOrders, with_setup},
    scenario::{Setting, Source},
    table::{PerSide, Side},
    umpire::{Audited, Battle, Handled, Reported, Setup, Snapshot, View, Viewer, capitalised},
};

/// A rule set whose battles can be saved, altered by hand and reported.
pub trait Recorded: Doctrine + Audited + Handled + Reported {}

impl<R: Doctrine + Audited + Handled + Reported> Recorded for R {}

/// A battle as the players have arranged it.
#[derive(Clone, Debug)]
pub struct BattleConfig {
    pub source: Source,
    pub settings: Vec<Setting>,
    pub setup: AnySetup,
    pub players: PerSide<Player>,
    pub seed: Seed,
    /// The name or the path of the campaign that it is part of.
    pub campaign: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Save<R: Doctrine> {
    pub config: BattleConfig,
    /// The config's set-up, with its type.
    pub setup: Arc<Setup<R>>,
    pub now: Position<R>,
    pub history: History<R>,
    pub involvement: Involvement,
    /// The orders that the player who is being asked has begun and not yet given, as his desk wrote
    /// them down. They are his secret.
    pub begun: Option<String>,
}

/// How much a person has had to do with a battle, and so how carefully its file is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Involvement {
    /// `simulate` played it, and could again.
    Simulated,
    /// It has been on screen, and nobody has given an order or touched a piece.
    Watched,
    Played,
}

impl Involvement {
    /// That of a save that does not say.
    pub(super) fn usual(players: PerSide<Player>, is_over: bool) -> Self {
        match (players.0.contains(&Player::Human), is_over) {
            (true, _) => Self::Played,
            (false, true) => Self::Simulated,
            (false, false) => Self::Watched,
        }
    }
}

/// A save under any of the rule sets.
#[derive(Clone, Debug)]
pub enum AnySave {
    WrittenOrders(Box<Save<WrittenOrders>>),
    OrderChits(Box<Save<OrderChits>>),
    CommandCards(Box<Save<CommandCards>>),
    KillerBeads(Box<Save<KillerBeads>>),
    DiceBag(Box<Save<DiceBag>>),
}

/// Evaluates `$body` with `$save` bound to the typed save inside an [`AnySave`].
macro_rules! with_save {
    ($any:expr, |$save:ident| $body:expr) => {
        match $any {
            $crate::record::AnySave::WrittenOrders($save) => $body,
            $crate::record::AnySave::OrderChits($save) => $body,
            $crate::record::AnySave::CommandCards($save) => $body,
            $crate::record::AnySave::KillerBeads($save) => $body,
            $crate::record::AnySave::DiceBag($save) => $body,
        }
    };
}
pub(crate) use with_save;

impl BattleConfig {
    /// A battle by itself, under its scenario's own rule values.
    pub fn new(source: Source, setup: AnySetup, players: PerSide<Player>, seed: Seed) -> Self {
        Self { source, settings: Vec::new(), setup, players, seed, campaign: None }
    }

    /// Each bundled scenario, for a player against the colonel.
    pub fn bundled() -> impl Iterator<Item = Self> {
        Source::bundled().map(|source| {
            let setup = source.set_up(&[]).expect("the bundled scenarios are sound");
            Self::new(source, setup, Player::SOLO, Seed::fresh())
        })
    }

    /// Every name that its scenario gives to anything.
    pub fn names(&self) -> Vec<&str> {
        with_setup!(&self.setup, |setup| setup.names().collect())
    }

    pub fn is_hot_seat(&self) -> bool {
        self.players.0 == [Player::Human; 2]
    }

    /// Only a lone player may take a battle back, and not once a campaign has taken its result.
    pub fn allows_rewind(&self, is_over: bool) -> bool {
        self.humans().len() == 1 && !(is_over && self.campaign.is_some())
    }

    pub fn humans(&self) -> Vec<Side> {
        Side::BOTH.into_iter().filter(|&side| self.players[side] == Player::Human).collect()
    }
}

impl AnySave {
    pub fn config_mut(&mut self) -> &mut BattleConfig {
        with_save!(self, |save| &mut save.config)
    }
}

impl<R: Doctrine> Save<R> {
    /// The battle before its first step.
    pub fn begin(setup: Arc<Setup<R>>, config: BattleConfig) -> Self {
        let mut battle = Battle::new(Arc::clone(&setup), config.seed);
        let now = Position::of(&mut battle, &Staff::new(config.seed), PerSide::default());
        let history = History::new(now.clone());
        let involvement =
            if config.humans().is_empty() { Involvement::Simulated } else { Involvement::Watched };
        Self { config, setup, now, history, involvement, begun: None }
    }

    /// Sets the table out again, and seats the computer at it.
    pub fn resume(&self) -> (Battle<R>, Staff<R>) {
        let mut battle = Battle::new(Arc::clone(&self.setup), self.config.seed);
        battle.restore(self.now.snapshot.clone()).expect("a save has been audited");
        (battle, self.now.staff(self.config.seed))
    }

    /// Has the computer play on, to the end or until `is_enough`.
    pub fn play_on(
        &mut self,
        players: PerSide<Computer>,
        mut is_enough: impl FnMut(&mut Battle<R>) -> bool,
    ) {
        let ((mut battle, mut staff), memories) = (self.resume(), &self.now.memories);
        while battle.verdict().is_none() && !is_enough(&mut battle) {
            staff.take_step(&mut battle, players);
            self.history.keep_up(&mut battle, &staff, || memories.clone());
        }
        self.now = Position::of(&mut battle, &staff, memories.clone());
        self.begun = None;
    }

    /// Whose knowledge a page about the battle is limited to. Until it is over, that is a lone
    /// player's, or else what both sides know.
    pub fn reader(&self) -> Viewer {
        match (self.now.snapshot.verdict, &self.config.humans()[..]) {
            (Some(_), _) => Viewer::Umpire,
            (None, &[solo]) => Viewer::Side(solo),
            (None, _) => Viewer::Both,
        }
    }

    pub fn view(&self, snapshot: &Snapshot<R>, viewer: Viewer) -> View<R> {
        View::new(Arc::clone(&self.setup), snapshot.clone(), viewer)
    }

    /// How things stood as each turn began, and then how they stand now.
    pub fn moments(&self) -> Vec<&Snapshot<R>> {
        let turns = self.history.turns.iter().map(|position| &position.snapshot);
        turns.chain([&self.now.snapshot]).collect()
    }

    /// `Turn 3 of 12`, or the verdict.
    pub fn reached(&self) -> String {
        match (self.now.snapshot.verdict, self.now.turn()) {
            (Some(verdict), _) => verdict.tell(&self.setup).headline,
            (None, 0) => "Before play".to_owned(),
            (None, turn) => {
                format!("{} {turn} of {}", capitalised(R::TURN_IS), self.setup.victory.turn_limit)
            }
        }
    }
}
