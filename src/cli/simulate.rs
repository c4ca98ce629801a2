//! `simulate`.

use std::{
    io::{self, Write},
    ops::ControlFlow,
    path::PathBuf,
};

use galloper_core::table::PerSide;
use galloper_opponent::Player;
use galloper_play::{
    lab::{Detail, Measure, Played, Spreadsheet, Tally},
    record::{BattleConfig, FileKind},
};
use serde::Serialize;

use super::{
    Failure,
    arguments::Simulate,
    figures::{Figure, Results, SeriesHeading, print_table},
    output::{Output, check_apart, complain, unwritten},
    progress::Progress,
};

#[derive(Serialize)]
struct Simulation<'a> {
    #[serde(flatten)]
    about: SeriesHeading<'a>,
    #[serde(flatten)]
    results: Results<'a>,
}

/// The files that have been asked for. None takes its place until all is done.
struct Files {
    save: Option<Output>,
    events: Option<Output>,
    csv: Option<Output>,
}

pub fn simulate(arguments: &Simulate, output: &mut dyn Write) -> Result<(), Failure> {
    let (config, series) = (arguments.trial.battle.open()?, arguments.trial.series());
    let players = PerSide(series.players.0.map(Player::Computer));
    let last = BattleConfig { players, seed: series.seed.of_game(series.games - 1), ..config };
    // First, so that a place that cannot be written to is found out before a long run.
    let mut files = Files::create(arguments)?;
    let played = play(&last, arguments, &mut files, output);
    match played {
        Ok(()) => files.all().try_for_each(Output::commit),
        Err(Failure::Interrupted(_)) => files.commit_those_that_are_new().and(played),
        Err(_) => played,
    }
}

/// `last` is the last battle of the series.
fn play(
    last: &BattleConfig,
    Simulate { trial, .. }: &Simulate,
    Files { save, events, csv }: &mut Files,
    output: &mut dyn Write,
) -> Result<(), Failure> {
    let (series, progress) = (trial.series(), Progress::begin(trial.games));
    let setup = &last.setup;
    let mut sheet = match csv {
        Some(csv) => {
            let unwritten = unwritten(csv.path());
            Some((Spreadsheet::new(&mut csv.file, setup).map_err(&unwritten)?, unwritten))
        }
        None => None,
    };
    let detail = if events.is_some() { Detail::Log } else { Detail::Nothing };
    let mut write = |played: &Played| {
        if let Some((sheet, unwritten)) = &mut sheet {
            sheet.add(played.game, &played.outcomes[0]).map_err(&*unwritten)?;
        }
        events.as_mut().map_or(Ok(()), |events| events.write(&played.log))
    };
    let (mut tally, mut written) = (Tally::new(setup.rules), Ok(()));
    series.play(std::slice::from_ref(last), detail, |played| {
        tally.add(&played.outcomes[0]);
        written = write(&played);
        if written.is_ok() { progress.step() } else { ControlFlow::Break(()) }
    })?;
    let ending = progress.end();
    written?;
    sheet.map_or(Ok(()), |(sheet, unwritten)| sheet.finish().map_err(unwritten))?;

    // A series that has been cut short has no last battle.
    save.take_if(|_| ending.is_err());
    if let Some(file) = save {
        let mut battle = last.begin().save();
        battle.play_on(trial.players, |_| false);
        file.write(&battle.to_file().map_err(unwritten(file.path()))?)?;
    }
    for file in [save, events, csv].into_iter().flatten() {
        file.sync()?;
        file.replaces()?;
    }

    let simulation = Simulation {
        about: SeriesHeading::new(setup, &series, tally.games),
        results: Results::of(&tally),
    };
    if trial.json {
        writeln!(output, "{}", serde_json::json!(simulation))?;
    } else {
        simulation.print(&tally, output)?;
    }
    output.flush()?;
    ending
}

impl Files {
    fn create(Simulate { save, events, csv, .. }: &Simulate) -> Result<Self, Failure> {
        check_apart([save, events, csv].into_iter().flatten().map(PathBuf::as_path))?;
        let create = |path: &Option<PathBuf>, kind| {
            path.as_deref().map(|path| Output::create(path, kind)).transpose()
        };
        Ok(Self {
            save: create(save, FileKind::Simulation)?,
            events: create(events, FileKind::EventLog)?,
            csv: create(csv, FileKind::Spreadsheet)?,
        })
    }

    fn all(self) -> impl Iterator<Item = Output> {
        [self.save, self.events, self.csv].into_iter().flatten()
    }

    /// Part of a series is worth keeping, but not in place of a whole one.
    fn commit_those_that_are_new(self) -> Result<(), Failure> {
        for file in self.all() {
            if file.replaces()? {
                complain(format_args!("{} is left as it was", file.path().display()));
            } else {
                file.commit()?;
            }
        }
        Ok(())
    }
}

impl Simulation<'_> {
    fn print(&self, tally: &Tally, output: &mut dyn Write) -> io::Result<()> {
        let (verdicts, rest) = self.results.measures.split_at(Measure::VERDICTS);
        writeln!(output, "{}, with 95% intervals", self.about.heading())?;
        let verdict = |(figure, count): (&Figure, u32)| {
            let name = figure
                .measure
                .side
                .map_or(figure.measure.label.clone(), |side| self.about.seat(side));
            vec![name, count.to_string(), figure.value(), figure.interval()]
        };
        print_table(&Vec::from_iter(verdicts.iter().zip(tally.verdicts()).map(verdict)), output)?;
        writeln!(output)?;
        let row = |it: &Figure| vec![self.about.name_of(it.measure), it.value(), it.interval()];
        let measured = rest.iter().filter(|it| it.estimate.is_some());
        print_table(&Vec::from_iter(measured.map(row)), output)?;
        tally.victories().map_or(Ok(()), |it| writeln!(output, "\n  {it}"))
    }
}
