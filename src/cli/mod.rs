//! The command line. Results go to standard output, and errors to standard error.

mod about;
mod arguments;
mod compare;
mod figures;
mod papers;
mod progress;
mod scenarios;
mod simulate;
mod values;
mod window;

use std::{
    ffi::OsString,
    io::{self, Write},
    process::ExitCode,
};

use clap::Parser;
use thiserror::Error;

use self::arguments::{Arguments, Command};
use crate::{
    record::{AnySave, Fixture, Unopened, is_save},
    rules::AnySetup,
    scenario::{Faults, Source, Unreadable},
};

/// Why a command could not be carried out. All but an interruption are bad input.
#[derive(Debug, Error)]
enum Failure {
    #[error("error: {0}")]
    Unreadable(#[from] Unreadable),
    #[error("{0}")]
    Faults(#[from] Faults),
    #[error("error: {0}")]
    Unopened(#[from] Unopened),
    #[error("error: {0} is a saved battle, and this command takes a scenario")]
    NotAScenario(String),
    #[error("error: {0} cannot be used with a saved battle, whose dice and rules are settled")]
    Settled(&'static str),
    #[error(
        "error: \"{0}\" is neither a file nor house rules for {1}\nhelp: those that have been kept are: {2}"
    )]
    NoHouseRules(String, &'static str, String),
    #[error("error: {0} is house rules for {1}, and this scenario is under {2}")]
    OtherRules(String, &'static str, &'static str),
    #[error("error: will not write over {0}, which is the file being read")]
    OverInput(String),
    #[error("error: {0} is a saved battle, and has not been written over")]
    OverSave(String),
    #[error("error: {0} of the {1} files did not pass")]
    Check(usize, usize),
    #[error("error: cannot write {0}: {1}")]
    Write(String, io::Error),
    #[error("error: {0}")]
    Window(String),
    #[error("interrupted: these are the results of the first {0}")]
    Interrupted(String),
}

/// What a command that takes either has been given.
enum Opened {
    Scenario(Fixture),
    Save(AnySave),
}

impl Opened {
    fn setup(self) -> AnySetup {
        match self {
            Self::Scenario(fixture) => fixture.setup,
            Self::Save(mut save) => save.fixture_mut().setup.clone(),
        }
    }
}

fn names_a_save(name: &str) -> bool {
    !Source::is_bundled(name) && is_save(name.as_ref())
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Write("the output".to_owned(), error)
    }
}

/// Runs Galloper with a command line, whose first word is the program's name. Results are written
/// to `output`. The status is 0 for success, 1 for bad input, 2 for bad usage, and 130 for
/// a series that Ctrl-C has cut short.
///
/// ```
/// let mut output = Vec::new();
/// galloper::run(["galloper", "list"], &mut output);
/// assert!(String::from_utf8_lossy(&output).contains("The Road to Simgrad"));
/// ```
pub fn run(
    arguments: impl IntoIterator<Item = impl Into<OsString> + Clone>,
    output: &mut dyn Write,
) -> ExitCode {
    let done = match Arguments::try_parse_from(arguments) {
        Ok(arguments) => carry_out(arguments.command, output),
        Err(usage) if usage.use_stderr() => {
            eprint!("{usage}");
            return ExitCode::from(2);
        }
        Err(help) => write!(output, "{help}").map_err(Failure::from),
    };
    match done {
        Ok(()) => ExitCode::SUCCESS,
        // A reader such as `head` that has seen enough is not a failure.
        Err(Failure::Write(_, error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            ExitCode::SUCCESS
        }
        Err(failure) => {
            eprintln!("{failure}");
            if matches!(failure, Failure::Interrupted(_)) {
                ExitCode::from(130)
            } else {
                ExitCode::FAILURE
            }
        }
    }
}

fn carry_out(command: Option<Command>, output: &mut dyn Write) -> Result<(), Failure> {
    match command {
        None => window::title(),
        Some(Command::Learn { rules }) => window::learn(rules),
        Some(Command::Play(play)) => window::play(play),
        Some(Command::Campaign { campaign }) => window::campaign(&campaign),
        Some(Command::Edit { scenario }) => window::edit(scenario),
        Some(Command::Quick { rules, seed }) => scenarios::quick(rules, seed, output),
        Some(Command::List { json }) => scenarios::list(json, output),
        Some(Command::Show { scenario }) => scenarios::show(&scenario, output),
        Some(Command::Check { files }) => scenarios::check(&files, output),
        Some(Command::Simulate(arguments)) => simulate::simulate(&arguments, output),
        Some(Command::Compare(arguments)) => compare::compare(&arguments, output),
        Some(Command::Values { battle, json }) => values::values(&battle, json, output),
        Some(Command::Report { save, to }) => papers::report(&save, &to, output),
        Some(Command::Map { battle, to }) => papers::map(&battle, &to, output),
        Some(Command::Sheet { battle, to }) => papers::sheet(&battle, &to, output),
        Some(Command::Completions { shell }) => about::completions(shell, output),
        Some(Command::Licence) => about::licence(output),
    }
}
