//! `simulate`.

use std::{
    fs::File,
    io::{self, BufWriter, Write},
    num::NonZeroUsize,
    sync::Arc,
    thread,
};

use serde::Serialize;

use super::{Failure, arguments::Simulate, papers};
use crate::{
    chance::Seed,
    lab::{Series, Tally},
    opponent::{Computer, Doctrine, Player},
    record::{Fixture, Save},
    rules::with_setup,
    table::{PerSide, Side},
    umpire::Setup,
};

/// More threads than this only get in each other's way.
const MOST_JOBS: NonZeroUsize = NonZeroUsize::new(256).unwrap();

#[derive(Serialize)]
struct Results<'a> {
    title: &'a str,
    sides: PerSide<&'a str>,
    players: PerSide<Computer>,
    seed: Seed,
    #[serde(flatten)]
    tally: Tally,
    mean_turns: f64,
}

pub fn simulate(arguments: &Simulate, output: &mut dyn Write) -> Result<(), Failure> {
    let (source, any) = arguments.battle.open()?;
    with_setup!(&any, |setup| {
        // First, so that a place that cannot be written to is found out before a long run.
        if let Some(path) = &arguments.save {
            let (players, seed) =
                (arguments.players, Seed(arguments.seed).of_game(arguments.games - 1));
            let fixture =
                Fixture::new(source, any.clone(), PerSide(players.0.map(Player::Computer)), seed);
            let settings = arguments.battle.settings.clone();
            let mut save = Save::begin(Arc::clone(setup), Fixture { settings, ..fixture });
            save.play_on(players, |_| false);
            papers::write(path, &save.to_text(), arguments.battle.scenario.as_ref())?;
        }
        play(setup, arguments, output)
    })
}

fn play<R: Doctrine>(
    setup: &Arc<Setup<R>>,
    arguments: &Simulate,
    output: &mut dyn Write,
) -> Result<(), Failure> {
    let &Simulate { players, games, seed, jobs, json, .. } = arguments;
    let jobs = jobs.or(thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN);
    let series = Series { players, games, seed: Seed(seed), jobs: jobs.min(MOST_JOBS) };
    let tally = match &arguments.events {
        None => series.play(setup, None)?,
        Some(path) => {
            let logged = || -> io::Result<Tally> {
                let mut log = BufWriter::new(File::create(path)?);
                let tally = series.play(setup, Some(&mut log))?;
                log.flush().map(|()| tally)
            };
            logged().map_err(|error| Failure::Write(path.display().to_string(), error))?
        }
    };
    let results = Results {
        title: &setup.title,
        sides: PerSide::from_fn(|side| setup.armies[side].name.as_str()),
        players,
        seed: series.seed,
        tally,
        mean_turns: tally.mean_turns(),
    };
    if json {
        Ok(writeln!(output, "{}", serde_json::json!(results))?)
    } else {
        Ok(results.print(output)?)
    }
}

impl Results<'_> {
    fn print(&self, output: &mut dyn Write) -> io::Result<()> {
        let Tally { games, wins, draws, .. } = self.tally;
        let battles = if games == 1 { "battle" } else { "battles" };
        writeln!(output, "{}: {games} {battles} from seed {}", self.title, self.seed.0)?;
        let victors = Side::BOTH.map(|side| {
            (format!("{} ({})", self.sides[side], Player::Computer(self.players[side])), wins[side])
        });
        for (name, count) in victors.into_iter().chain([("Drawn".to_owned(), draws)]) {
            let share = 100.0 * f64::from(count) / f64::from(games);
            writeln!(output, "  {name:<24} {count:>6} {share:>6.1}%")?;
        }
        writeln!(output, "  {:<24} {:>6.1} turns", "Mean length", self.mean_turns)
    }
}
