//! Playing a series on every core, with the results coming back in order.

use std::{
    collections::BTreeMap,
    io,
    num::NonZeroUsize,
    ops::ControlFlow,
    sync::{Arc, mpsc},
};

use rayon::prelude::*;

use super::{Studied, event_log, outcome::Outcome};
use crate::{
    chance::Seed,
    opponent::{Computer, Doctrine, Staff},
    table::PerSide,
    umpire::{Battle, Setup},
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
    /// Its lines of the event log, if those were asked for.
    pub log: String,
}

impl Series {
    /// Hands each game to `take`, in order, until that breaks off. A game is forgotten once it has
    /// been taken, so memory does not grow with their number.
    pub fn play<R: Studied>(
        &self,
        setups: &[Arc<Setup<R>>],
        is_logged: bool,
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
                    sender.send(self.play_game(game, tables, is_logged))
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

    fn play_game<R: Studied>(
        &self,
        game: u32,
        tables: &mut [Battle<R>],
        is_logged: bool,
    ) -> Played {
        let mut played = Played { game, outcomes: Vec::new(), log: String::new() };
        for battle in tables {
            play_out(battle, self.players, self.seed.of_game(game));
            let events = battle.collect_events();
            played.outcomes.push(Outcome::of(battle, &events));
            played.log.extend(is_logged.then(|| event_log::lines(game, &events, battle.setup())));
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
        self.play(std::slice::from_ref(setup), false, add).unwrap();
        tally
    }
}

/// Plays a battle from its start to its verdict.
pub(super) fn play_out<R: Doctrine>(
    battle: &mut Battle<R>,
    players: PerSide<Computer>,
    seed: Seed,
) {
    battle.restart(seed);
    let mut staff = Staff::new(seed);
    while battle.verdict().is_none() {
        staff.take_step(battle, players);
    }
}
