//! `simulate`.

use std::{
    fs::File,
    io::{self, BufWriter, Write},
    ops::ControlFlow,
    path::Path,
    sync::Arc,
};

use serde::Serialize;

use super::{
    Failure,
    arguments::Simulate,
    figures::{Bill, Figure, Results, print_table},
    papers,
    progress::Progress,
};
use crate::{
    lab::{Detail, Measure, Played, Spreadsheet, Studied, Tally},
    opponent::Player,
    record::{Fixture, Recorded, Save},
    rules::with_setup,
    table::PerSide,
    umpire::Setup,
};

#[derive(Serialize)]
struct Simulation<'a> {
    #[serde(flatten)]
    bill: Bill<'a>,
    #[serde(flatten)]
    results: Results<'a>,
}

/// The files that are written as the battles come in.
struct Files<'a> {
    events: Option<(&'a Path, BufWriter<File>)>,
    csv: Option<(&'a Path, Spreadsheet<BufWriter<File>>)>,
}

pub fn simulate(arguments: &Simulate, output: &mut dyn Write) -> Result<(), Failure> {
    let (fixture, series) = (arguments.trial.battle.open()?, arguments.trial.series());
    let players = PerSide(series.players.0.map(Player::Computer));
    let last = Fixture { players, seed: series.seed.of_game(series.games - 1), ..fixture };
    with_setup!(&last.setup.clone(), |setup| {
        // First, so that a place that cannot be written to is found out before a long run.
        save(setup, last, arguments)?;
        play(setup, arguments, output)
    })
}

fn save<R: Recorded>(
    setup: &Arc<Setup<R>>,
    last: Fixture,
    Simulate { trial, save, .. }: &Simulate,
) -> Result<(), Failure> {
    let Some(path) = save else { return Ok(()) };
    let mut save = Save::begin(Arc::clone(setup), last);
    save.play_on(trial.players, |_| false);
    papers::write(path, &save.to_text(), trial.battle.scenario.as_ref())
}

fn play<R: Studied>(
    setup: &Arc<Setup<R>>,
    arguments: &Simulate,
    output: &mut dyn Write,
) -> Result<(), Failure> {
    let (series, mut files) = (arguments.trial.series(), Files::create(arguments, setup)?);
    let (mut tally, mut written, progress) =
        (Tally::new::<R>(), Ok(()), Progress::begin(series.games));
    let detail = if arguments.events.is_some() { Detail::Log } else { Detail::Nothing };
    series.play(std::slice::from_ref(setup), detail, |played| {
        tally.add(&played.outcomes[0]);
        written = files.add(&played);
        if written.is_ok() { progress.step() } else { ControlFlow::Break(()) }
    })?;
    let ending = progress.end();
    written.and_then(|()| files.finish())?;

    let simulation =
        Simulation { bill: Bill::new(setup, &series, tally.games), results: Results::of(&tally) };
    if arguments.trial.json {
        writeln!(output, "{}", serde_json::json!(simulation))?;
    } else {
        simulation.print(&tally, output)?;
    }
    ending
}

fn unwritten(path: &Path) -> impl Fn(io::Error) -> Failure {
    move |error| Failure::Write(path.display().to_string(), error)
}

impl<'a> Files<'a> {
    fn create<R: Studied>(arguments: &'a Simulate, setup: &Setup<R>) -> Result<Self, Failure> {
        let create = |path: &Path| {
            papers::spare_saves(arguments.trial.battle.scenario.as_ref(), path)?;
            File::create(path).map(BufWriter::new).map_err(unwritten(path))
        };
        let mut files = Self { events: None, csv: None };
        if let Some(path) = &arguments.events {
            files.events = Some((path, create(path)?));
        }
        if let Some(path) = &arguments.csv {
            files.csv =
                Some((path, Spreadsheet::new(create(path)?, setup).map_err(unwritten(path))?));
        }
        Ok(files)
    }

    fn add(&mut self, played: &Played) -> Result<(), Failure> {
        if let Some((path, log)) = &mut self.events {
            log.write_all(played.log.as_bytes()).map_err(unwritten(path))?;
        }
        let Some((path, sheet)) = &mut self.csv else { return Ok(()) };
        sheet.add(played.game, &played.outcomes[0]).map_err(unwritten(path))
    }

    fn finish(self) -> Result<(), Failure> {
        self.events.map_or(Ok(()), |(path, mut log)| log.flush().map_err(unwritten(path)))?;
        self.csv.map_or(Ok(()), |(path, sheet)| sheet.finish().map_err(unwritten(path)))
    }
}

impl Simulation<'_> {
    fn print(&self, tally: &Tally, output: &mut dyn Write) -> io::Result<()> {
        let (verdicts, rest) = self.results.measures.split_at(Measure::VERDICTS);
        writeln!(output, "{}, with 95% intervals", self.bill.heading())?;
        let verdict = |(figure, count): (&Figure, u32)| {
            let name = figure
                .measure
                .side
                .map_or(figure.measure.label.clone(), |side| self.bill.seat(side));
            vec![name, count.to_string(), figure.value(), figure.interval()]
        };
        print_table(&Vec::from_iter(verdicts.iter().zip(tally.verdicts()).map(verdict)), output)?;
        writeln!(output)?;
        let row = |it: &Figure| vec![self.bill.name_of(it.measure), it.value(), it.interval()];
        print_table(&Vec::from_iter(rest.iter().map(row)), output)
    }
}
