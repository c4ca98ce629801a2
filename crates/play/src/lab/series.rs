//! Playing a series on every core, with the results coming back in order.

use std::{
    collections::BTreeMap,
    io,
    num::NonZeroUsize,
    ops::ControlFlow,
    sync::{
        atomic::{AtomicU32, Ordering::Relaxed},
        mpsc,
    },
    thread,
};

use galloper_core::{chance::Seed, table::PerSide, umpire::Viewer};
use galloper_host::work::{complete, pause};
use galloper_opponent::Computer;

use super::{Sites, event_log, outcome::Outcome};
use crate::{game::Game, record::BattleConfig};

/// A series of battles to play. Each depends only on the seed and its index.
#[derive(Clone, Copy, Debug)]
pub struct Series {
    pub players: PerSide<Computer>,
    pub games: u32,
    pub seed: Seed,
    pub jobs: NonZeroUsize,
}

/// One seed, played under each version of the battle.
pub struct Played {
    pub game: u32,
    pub outcomes: Vec<Outcome>,
    /// Its lines of the event log, for [`Detail::Log`].
    pub log: String,
    /// One for each version, for [`Detail::Sites`].
    pub sites: Vec<Sites>,
}

/// What is kept of a battle beside its outcome. Each costs time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    Nothing,
    Log,
    Sites,
}

/// Holds each game back until those before it have come.
#[derive(Default)]
pub struct InOrder {
    early: BTreeMap<u32, Played>,
    next: u32,
}

impl InOrder {
    /// Returns the games that are now due.
    pub fn add(&mut self, played: Played) -> Vec<Played> {
        self.early.insert(played.game, played);
        let mut due = Vec::new();
        while let Some(played) = self.early.remove(&self.next) {
            self.next += 1;
            due.push(played);
        }
        due
    }
}

impl Series {
    /// Hands each game to `take`, in order, until that breaks off. A game is forgotten once it has
    /// been taken, so memory does not grow with their number.
    pub fn play(
        &self,
        versions: &[BattleConfig],
        detail: Detail,
        mut take: impl FnMut(Played) -> ControlFlow<()>,
    ) -> io::Result<()> {
        let (jobs, begun) = (self.jobs.get().min(self.games as usize), AtomicU32::new(0));
        thread::scope(|scope| {
            let (sender, receiver) = mpsc::sync_channel(jobs);
            for sender in vec![sender; jobs] {
                // Sending fails, and so ends the series, once the receiver has been dropped.
                let deliver = move |played| sender.send(played).is_ok();
                let share = self.play_a_share(versions, detail, &begun, deliver);
                thread::Builder::new().spawn_scoped(scope, || complete(share))?;
            }
            let mut in_order = InOrder::default();
            let _ = receiver.iter().flat_map(|played| in_order.add(played)).try_for_each(&mut take);
            Ok(())
        })
    }

    /// Plays games that no other job has `begun`, for as long as they can be delivered.
    pub async fn play_a_share(
        self,
        versions: &[BattleConfig],
        detail: Detail,
        begun: &AtomicU32,
        deliver: impl Fn(Played) -> bool,
    ) {
        // Building a world and its schedules costs more than clearing one, so tables are reused.
        let mut tables = Vec::from_iter(versions.iter().map(BattleConfig::begin));
        let one_more = |begun| (begun < self.games).then(|| begun + 1);
        while let Ok(game) = begun.fetch_update(Relaxed, Relaxed, one_more) {
            let mut played =
                Played { game, outcomes: Vec::new(), log: String::new(), sites: Vec::new() };
            for (config, table) in versions.iter().zip(&mut tables) {
                let mut sites = (detail == Detail::Sites).then(Sites::default);
                table.restart(self.seed.of_game(game));
                self.play_out(&mut **table, sites.as_mut()).await;
                played.outcomes.push(table.outcome());
                played.sites.extend(sites);
                if detail == Detail::Log {
                    let log = table.log(Viewer::Umpire, 0);
                    played.log += &event_log::lines(game, log, &config.setup);
                }
            }
            if !deliver(played) {
                return;
            }
        }
    }

    async fn play_out(self, table: &mut dyn Game, mut sites: Option<&mut Sites>) {
        while table.verdict().is_none() {
            if let Some(decision) = table.decision()
                && let Computer::Marshal(budget) = self.players[decision.side]
                && let Some(thought) = table.thought(budget)
            {
                table.adopt(decision.side, thought.work.await);
            }
            match &mut sites {
                Some(sites) => table.take_sited_step(self.players, sites),
                None => table.take_step(self.players),
            }
            pause().await;
        }
    }
}
