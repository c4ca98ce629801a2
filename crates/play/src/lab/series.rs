//! Playing a series on every core, with the results coming back in order.

use std::{collections::BTreeMap, io, num::NonZeroUsize, ops::ControlFlow, sync::mpsc};

use galloper_core::{chance::Seed, table::PerSide, umpire::Viewer};
use galloper_opponent::Computer;
use rayon::prelude::*;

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

impl Series {
    pub fn every_core() -> NonZeroUsize {
        std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
    }

    /// Hands each game to `take`, in order, until that breaks off. A game is forgotten once it has
    /// been taken, so memory does not grow with their number.
    pub fn play(
        &self,
        versions: &[BattleConfig],
        detail: Detail,
        mut take: impl FnMut(Played) -> ControlFlow<()>,
    ) -> io::Result<()> {
        let jobs = self.jobs.get().min(self.games.max(1) as usize);
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(jobs).build().map_err(io::Error::other)?;
        let (sender, receiver) = mpsc::sync_channel(jobs);
        // Building a world and its schedules costs more than clearing one, so tables are reused.
        let tables = || Vec::from_iter(versions.iter().map(|it| (it, it.begin())));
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

    fn play_game(
        &self,
        game: u32,
        tables: &mut [(&BattleConfig, Box<dyn Game>)],
        detail: Detail,
    ) -> Played {
        let mut played =
            Played { game, outcomes: Vec::new(), log: String::new(), sites: Vec::new() };
        for (config, table) in tables {
            let mut sites = (detail == Detail::Sites).then(Sites::default);
            table.restart(self.seed.of_game(game));
            played.outcomes.push(table.play_out(self.players, sites.as_mut()));
            played.sites.extend(sites);
            if detail == Detail::Log {
                played.log += &event_log::lines(game, table.log(Viewer::Umpire, 0), &config.setup);
            }
        }
        played
    }
}
