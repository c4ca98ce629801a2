//! A battle as it is saved: how it was arranged, where it stands, and how it came there.

use std::{fmt::Debug, sync::Arc};

use galloper_core::{
    table::PerSide,
    umpire::{
        Clock, DynSetup, DynView, LogEntry, OrderFate, OrderRecord, Setup, Verdict, View, Viewer,
        capitalised,
    },
};
use galloper_opponent::{Computer, Player};
use serde::{Deserialize, Serialize};

use super::{BattleConfig, History, Position};
use crate::game::{Game, Runnable, Running};

#[derive(Clone, Debug)]
pub struct Save {
    pub config: BattleConfig,
    pub involvement: Involvement,
    /// The orders that the player who is being asked has begun and not yet given, as his desk wrote
    /// them down. They are his secret.
    pub begun: Option<String>,
    pub clock: Clock,
    pub verdict: Option<Verdict>,
    pub(super) record: Arc<dyn Record>,
}

/// The part of a save that is in its rule set's own types.
#[derive(Clone, Debug)]
pub struct BattleRecord<R: Runnable> {
    pub setup: Arc<Setup<R>>,
    pub now: Position<R>,
    pub history: History<R>,
}

/// A [`BattleRecord`] under any rules.
pub(super) trait Record: Debug + Send + Sync {
    fn resume(&self, config: BattleConfig) -> Box<dyn Game>;

    fn view(&self, setup: &DynSetup, moment: usize, viewer: Viewer) -> DynView;

    fn log(&self, viewer: Viewer) -> Vec<LogEntry>;

    fn orders(&self, viewer: Viewer) -> Vec<OrderRecord>;

    fn to_text(&self, save: &Save) -> String;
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

impl Save {
    pub fn new<R: Runnable>(config: BattleConfig, record: BattleRecord<R>) -> Self {
        let involvement =
            if config.humans().is_empty() { Involvement::Simulated } else { Involvement::Watched };
        let (clock, verdict) = (record.now.snapshot.clock, record.now.snapshot.verdict);
        Self { config, involvement, begun: None, clock, verdict, record: Arc::new(record) }
    }

    /// Sets the table out again, and seats the computer at it.
    pub fn resume(&self) -> Box<dyn Game> {
        self.record.resume(self.config.clone())
    }

    /// Has the computer play on, to the end or until `is_enough`.
    pub fn play_on(
        &mut self,
        players: PerSide<Computer>,
        mut is_enough: impl FnMut(&mut dyn Game) -> bool,
    ) {
        let mut game = self.resume();
        while game.verdict().is_none() && !is_enough(&mut *game) {
            game.take_step(players);
        }
        *self = Self { involvement: self.involvement, ..game.save() };
    }

    /// Whose knowledge a page about the battle is limited to. Until it is over, that is a lone
    /// player's, or else what both sides know.
    pub fn reader(&self) -> Viewer {
        match (self.verdict, &self.config.humans()[..]) {
            (Some(_), _) => Viewer::Umpire,
            (None, &[solo]) => Viewer::Side(solo),
            (None, _) => Viewer::Both,
        }
    }

    /// The table for a map or a roster: what both sides know or, in a fog, what its reader does.
    pub fn table(&self) -> DynView {
        self.view(if self.is_fogged() { self.reader() } else { Viewer::Both })
    }

    /// A save's moments are the start of each turn that has begun, and then the present. This is
    /// the index of the present.
    pub fn present(&self) -> usize {
        usize::from(self.clock.turn + 1 - self.config.setup.phases.first_turn())
    }

    /// The turn that begins at a moment, unless that is the present.
    pub fn turn_at(&self, moment: usize) -> Option<u16> {
        (moment < self.present()).then(|| self.config.setup.phases.first_turn() + moment as u16)
    }

    pub fn view_at(&self, moment: usize, viewer: Viewer) -> DynView {
        self.record.view(&self.config.setup, moment, viewer)
    }

    pub fn view(&self, viewer: Viewer) -> DynView {
        self.view_at(self.present(), viewer)
    }

    pub fn log(&self, viewer: Viewer) -> Vec<LogEntry> {
        self.record.log(viewer)
    }

    /// Every order that a viewer knows of, in the order given.
    pub fn orders(&self, viewer: Viewer) -> Vec<OrderRecord> {
        let mut orders = self.record.orders(viewer);
        if self.view(viewer).is_from_the_saddle() {
            for order in orders.iter_mut().filter(|it| it.fate == OrderFate::Outstanding) {
                order.remark = "You did not see what became of it".to_owned();
            }
        }
        orders
    }

    /// Whether its players saw less than the whole table.
    pub fn is_fogged(&self) -> bool {
        self.view_at(0, Viewer::Both).knowledge.is_some()
    }

    /// `Turn 3 of 12`, or the verdict.
    pub fn reached(&self) -> String {
        let setup = &self.config.setup;
        match (self.verdict, self.clock.turn) {
            (Some(verdict), _) => verdict.tell(setup).headline,
            (None, 0) => "Before play".to_owned(),
            (None, turn) => {
                format!(
                    "{} {turn} of {}",
                    capitalised(setup.rules.turn_is),
                    setup.victory.turn_limit
                )
            }
        }
    }
}

impl<R: Runnable> Record for BattleRecord<R> {
    fn resume(&self, config: BattleConfig) -> Box<dyn Game> {
        Box::new(Running::resume(config, self))
    }

    fn view(&self, setup: &DynSetup, moment: usize, viewer: Viewer) -> DynView {
        let position = self.history.turns.get(moment).map_or(&self.now, |position| position);
        DynView::new(setup, View::new(Arc::clone(&self.setup), position.snapshot.clone(), viewer))
    }

    fn log(&self, viewer: Viewer) -> Vec<LogEntry> {
        LogEntry::all(&self.history.events, 0, viewer, &self.setup)
    }

    fn orders(&self, viewer: Viewer) -> Vec<OrderRecord> {
        let events = self.history.events.iter().map(|event| &**event);
        R::orders(&Vec::from_iter(events.filter(|event| event.is_known_to(viewer))), &self.setup)
    }

    fn to_text(&self, save: &Save) -> String {
        self.write(save)
    }
}
