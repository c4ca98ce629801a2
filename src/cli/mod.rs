//! The command line. Results go to standard output, and errors to standard error.

mod about;
mod arguments;
mod battle_choice;
mod compare;
mod figures;
mod output;
mod papers;
mod progress;
mod scenarios;
mod simulate;
mod values;
mod window;

use std::{
    ffi::OsString,
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
};

use clap::Parser;
use galloper_play::record::{BattleConfig, FileKind, OpenCopyError, OpenError, Save, is_save};
use galloper_scenario::{Faults, Source, Unconvertible, Unreadable, spreadsheet::Refusals};
use thiserror::Error;

use self::{
    arguments::{Arguments, Command},
    output::{Pipe, complain},
};

/// Why a command could not be carried out. All but an interruption are bad input.
#[derive(Debug, Error)]
enum Failure {
    #[error("there is no side called {name}. The sides are {} and {}", sides[0], sides[1])]
    NoSuchSide { name: String, sides: [String; 2] },
    #[error("error: {0}")]
    Unreadable(#[from] Unreadable),
    #[error("{0}")]
    Faults(#[from] Faults),
    #[error("{0}")]
    Spreadsheet(#[from] Refusals),
    #[error("error: {0}")]
    Unsuited(String),
    #[error("error: --rules names one rule set, and --vary names others\nhelp: leave --rules out")]
    RulesTwice,
    #[error("error: {0}")]
    OpenError(#[from] OpenError),
    #[error("error: {0}")]
    OpenCopyError(#[from] OpenCopyError),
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
    #[error(
        "error: {path} is {old}, and has not been written over\n\
         help: {new} replaces only another. Give it a new name, or move that file first"
    )]
    InTheWay { path: PathBuf, old: FileKind, new: FileKind },
    #[error("error: {0} is named for two outputs\nhelp: give each a file of its own")]
    SameFile(PathBuf),
    #[error("error: {0} of the {1} files did not pass")]
    Check(usize, usize),
    #[error("error: cannot write {0}: {1}")]
    Write(String, io::Error),
    #[error("error: {0}")]
    Window(String),
    #[error("interrupted: these are the results of the first {0}")]
    Interrupted(String),
    #[error("interrupted")]
    #[cfg_attr(not(feature = "window"), expect(dead_code))]
    WindowInterrupted,
}

/// What a command that takes either has been given.
enum Opened {
    Scenario(BattleConfig),
    Save(Save),
}

impl Opened {
    /// A scenario is as a save of it would be before play.
    fn into_save(self) -> Save {
        match self {
            Self::Scenario(config) => config.begin().save(),
            Self::Save(save) => save,
        }
    }
}

fn names_a_save(name: &str) -> bool {
    !Source::is_bundled(name) && is_save(name.as_ref())
}

fn names_progress(name: &str) -> bool {
    FileKind::of(name.as_ref()) == Some(FileKind::CampaignProgress)
}

impl From<Unconvertible> for Failure {
    fn from(fault: Unconvertible) -> Self {
        match fault {
            Unconvertible::Faulty(faults) => Self::Faults(faults),
            Unconvertible::Unsuited { .. } => Self::Unsuited(fault.to_string()),
        }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Write("the output".to_owned(), error)
    }
}

/// Runs Galloper with a command line, whose first word is the program's name. Results are written
/// to `output`. The status is 0 for success, 1 for bad input, 2 for bad usage, and 130 for
/// a series or a window that Ctrl-C has cut short.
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
    let output = &mut Pipe(output);
    let done = match Arguments::try_parse_from(arguments) {
        Ok(arguments) => carry_out(arguments.command, output),
        Err(usage) if usage.use_stderr() => {
            complain(usage.to_string().trim_end());
            return ExitCode::from(2);
        }
        Err(help) => write!(output, "{help}").map_err(Failure::from),
    };
    match done.and_then(|()| Ok(output.flush()?)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            complain(&failure);
            match failure {
                Failure::Interrupted(_) | Failure::WindowInterrupted => ExitCode::from(130),
                _ => ExitCode::FAILURE,
            }
        }
    }
}

fn carry_out(command: Option<Command>, output: &mut dyn Write) -> Result<(), Failure> {
    match command {
        None => window::title(),
        Some(Command::Learn { rules, saddle }) => window::learn(rules, saddle),
        Some(Command::Play(play)) => window::play(play),
        Some(Command::Campaign { campaign }) => window::campaign(&campaign),
        Some(Command::Edit { scenario }) => window::edit(scenario),
        Some(Command::Quick(arguments)) => scenarios::quick(&arguments, output),
        Some(Command::List { json }) => scenarios::list(json, output),
        Some(Command::Show { scenario, rules }) => scenarios::show(&scenario, rules, output),
        Some(Command::Check { files }) => scenarios::check(&files, output),
        Some(Command::Simulate(arguments)) => simulate::simulate(&arguments, output),
        Some(Command::Compare(arguments)) => compare::compare(&arguments, output),
        Some(Command::Values { battle, json }) => values::values(&battle, json, output),
        Some(Command::Report { save, to }) => papers::report(&save, &to, output),
        Some(Command::Map { battle, view, side, to }) => {
            papers::map(&battle, (view, side.as_deref()), &to, output)
        }
        Some(Command::Sheet { battle, to }) => papers::sheet(&battle, &to, output),
        Some(Command::Completions { shell }) => about::completions(shell, output),
        Some(Command::Licence) => about::licence(output),
    }
}
