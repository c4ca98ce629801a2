//! Playing a series on every core, with the results coming back in order.

use std::{
    collections::BTreeMap,
    io,
    num::NonZeroUsize,
    ops::ControlFlow,
    sync::{Arc, mpsc},
};

use rayon::prelude::*;

use super::{Sites, Studied, event_log, outcome::Outcome};
use crate::{
    chance::Seed,
    opponent::{Computer, Staff},
    table::PerSide,
    umpire::{Battle, Event, Setup},
};

/// A series of battles to play. Each depends only on the seed and its index.
#[derive(Clone, Copy, Debug)]
pub struct Series {
    pub players: PerSide<Computer>,
    pub games: u32,
    pub seed: Seed,
    pub jobs: NonZeroUsize,
}

/// One seed, played under each of the set-ups.
pub struct Played {
    pub game: u32,
    pub outcomes: Vec<Outcome>,
    /// Its lines of the event log, for [`Detail::Log`].
    pub log: String,
    /// One for each set-up, for [`Detail::Sites`].
    pub sites: Vec<Sites>,
}

/// What is kept of a battle beside its outcome. Each costs time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    Nothing,
    Log,
    Sites,
}

impl Series {
    pub fn every_core() -> NonZeroUsize {
        std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
    }

    /// Hands each game to `take`, in order, until that breaks off. A game is forgotten once it has
    /// been taken, so memory does not grow with their number.
    pub fn play<R: Studied>(
        &self,
        setups: &[Arc<Setup<R>>],
        detail: Detail,
        mut take: impl FnMut(Played) -> ControlFlow<()>,
    ) -> io::Result<()> {
        let jobs = self.jobs.get().min(self.games.max(1) as usize);
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(jobs).build().map_err(io::Error::other)?;
        let (sender, receiver) = mpsc::sync_channel(jobs);
        // Building a world and its schedules costs more than clearing one, so tables are reused.
        let tables = || -> Vec<_> {
            setups.iter().map(|it| Battle::new(Arc::clone(it), self.seed)).collect()
        };
        pool.in_place_scope(|scope| {
            scope.spawn(move |_| {
                // Sending fails, and so ends the series, once the receiver has been dropped.
                let _ = (0..self.games).par_bridge().try_for_each_init(tables, |tables, game| {
                    sender.send(self.play_game(game, tables, detail))
                });
            });
            let (mut early, mut next) = (BTreeMap::new(), 0);
            for played in receiver {
                early.insert(played.game, played);
                while let Some(played) = early.remove(&next) {
                    next += 1;
                    if take(played).is_break() {
                        return;
                    }
                }
            }
        });
        Ok(())
    }

    fn play_game<R: Studied>(&self, game: u32, tables: &mut [Battle<R>], detail: Detail) -> Played {
        let mut played =
            Played { game, outcomes: Vec::new(), log: String::new(), sites: Vec::new() };
        for battle in tables {
            let mut sites = (detail == Detail::Sites).then(Sites::default);
            let events = play_out(battle, self.players, self.seed.of_game(game), sites.as_mut());
            played.outcomes.push(Outcome::of(battle, &events));
            played.log.extend(
                (detail == Detail::Log).then(|| event_log::lines(game, &events, battle.setup())),
            );
            played.sites.extend(sites);
        }
        played
    }

    #[cfg(test)]
    pub fn tally<R: Studied>(&self, setup: &Arc<Setup<R>>) -> super::Tally {
        let mut tally = super::Tally::new::<R>();
        let add = |played: Played| {
            tally.add(&played.outcomes[0]);
            ControlFlow::Continue(())
        };
        self.play(std::slice::from_ref(setup), Detail::Nothing, add).unwrap();
        tally
    }
}

/// Plays a battle from its start to its verdict, and returns its events.
pub(super) fn play_out<R: Studied>(
    battle: &mut Battle<R>,
    players: PerSide<Computer>,
    seed: Seed,
    mut sites: Option<&mut Sites>,
) -> Vec<Event<R>> {
    battle.restart(seed);
    let (mut staff, mut events) = (Staff::new(seed), Vec::new());
    while battle.verdict().is_none() {
        let (before, first) = (sites.is_some().then(|| battle.snapshot().forces), events.len());
        staff.take_step(battle, players);
        events.append(&mut battle.collect_events());
        if let Some((sites, before)) = sites.as_mut().zip(before) {
            sites.add(&before, &events[first..], battle.setup());
        }
    }
    events
}
