//! Many battles at once, played by the computer without a window.

#[cfg(test)]
mod conformance;
mod event_log;

use std::{
    io::{self, Write},
    num::NonZeroUsize,
    sync::{Arc, Mutex},
};

use rayon::prelude::*;
use serde::Serialize;

use crate::{
    chance::Seed,
    opponent::{Computer, Doctrine, Staff},
    table::PerSide,
    umpire::{Battle, Setup, Verdict},
};

/// Each thread plays this many battles between writes of the event log, which bounds its memory.
const BATCH: u32 = 32;

/// A series of battles to play.
#[derive(Clone, Copy, Debug)]
pub struct Series {
    pub players: PerSide<Computer>,
    pub games: u32,
    pub seed: Seed,
    pub jobs: NonZeroUsize,
}

/// How a series came out. It is the same for any number of jobs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Tally {
    pub games: u32,
    pub wins: PerSide<u32>,
    pub draws: u32,
    #[serde(skip)]
    turns: u64,
}

impl Tally {
    pub fn mean_turns(&self) -> f64 {
        self.turns as f64 / f64::from(self.games.max(1))
    }

    fn add(&mut self, verdict: Verdict, turns: u16) {
        self.games += 1;
        self.turns += u64::from(turns);
        match verdict.winner {
            Some(side) => self.wins[side] += 1,
            None => self.draws += 1,
        }
    }
}

impl Series {
    /// Plays every battle, and writes their events to `log` in order of battle.
    pub fn play<R: Doctrine>(
        &self,
        setup: &Arc<Setup<R>>,
        mut log: Option<&mut dyn Write>,
    ) -> io::Result<Tally> {
        let jobs = self.jobs.get().min(self.games.max(1) as usize);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).build();
        let pool = pool.map_err(io::Error::other)?;
        // Building a world and its schedules costs more than clearing one, so tables are reused.
        let tables = Mutex::new(Vec::new());
        let spare_tables = || tables.lock().expect("no battle panics");
        let logging = log.is_some();
        let play = |game: u32| {
            let seed = self.seed.of_game(game);
            let spare = spare_tables().pop();
            let mut battle = spare.unwrap_or_else(|| Battle::new(Arc::clone(setup), seed));
            let verdict = play_out(&mut battle, self.players, seed);
            let lines = logging.then(|| event_log::lines(game, &battle.collect_events(), setup));
            let turns = battle.clock().turn;
            spare_tables().push(battle);
            (verdict, turns, lines)
        };

        let (mut tally, batch) = (Tally::default(), BATCH * jobs as u32);
        for first in (0..self.games).step_by(batch as usize) {
            let games = first..self.games.min(first.saturating_add(batch));
            let results: Vec<_> = pool.install(|| games.into_par_iter().map(play).collect());
            for (verdict, turns, lines) in results {
                tally.add(verdict, turns);
                if let (Some(log), Some(lines)) = (&mut log, lines) {
                    log.write_all(lines.as_bytes())?;
                }
            }
        }
        Ok(tally)
    }
}

/// Plays a battle from its start to its verdict.
fn play_out<R: Doctrine>(
    battle: &mut Battle<R>,
    players: PerSide<Computer>,
    seed: Seed,
) -> Verdict {
    battle.restart(seed);
    let mut staff = Staff::new(seed);
    loop {
        match battle.verdict() {
            Some(verdict) => return verdict,
            None => staff.take_step(battle, players),
        }
    }
}
