//! The subcommands and their flags.

use std::{
    num::{NonZeroU32, NonZeroUsize},
    path::PathBuf,
};

use clap::{Args, Parser, Subcommand, value_parser};
use clap_complete::Shell;
use galloper_core::{chance::Seed, table::PerSide, umpire::require};
use galloper_opponent::{Computer, Player};
use galloper_picture::study::Aspect;
use galloper_play::{game::handbooks, lab::Series};
use galloper_scenario::{Handbook, Setting, is_same_keyword, plainly};

use super::battle_choice::BattleChoice;

/// More threads than this only get in each other's way.
const MOST_JOBS: NonZeroUsize = NonZeroUsize::new(256).unwrap();

/// A miniatures wargames table on screen, with the computer as umpire.
///
/// With no command, opens the title screen.
#[derive(Debug, Parser)]
#[command(name = "galloper", version, after_help = examples(&[
    "learn written-orders",
    "play key-bridge --players human,marshal",
    "show simgrad > mine.ron",
    "simulate crossroads --games 500",
    "help compare",
]))]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Play a rule set's guided first battle, which takes about five minutes
    #[command(after_help = examples(&["learn dice-bag", "learn order-chits --saddle"]))]
    Learn {
        #[arg(value_parser = rule_set, help = rule_sets(), default_value = "written-orders")]
        rules: &'static Handbook,
        /// Learn to command with only your general's eyes and his reports
        #[arg(long)]
        saddle: bool,
    },
    /// Open a scenario or a saved battle in the window
    #[command(after_help = examples(&[
        "play simgrad",
        "play zlett --players human,human --set command=radius-halt",
        "play battle.ron",
    ]))]
    Play(Play),
    /// Open a campaign in the window, where it was left
    Campaign {
        /// A bundled campaign's name, or a path
        #[arg(default_value = "war-in-the-west")]
        campaign: String,
    },
    /// Open the scenario editor
    #[command(after_help = examples(&["edit cheriton"]))]
    Edit {
        /// A bundled scenario's name, or a path [default: an empty table]
        scenario: Option<String>,
    },
    /// Make up a table for two matched armies, or for those of a spreadsheet, and print the scenario
    #[command(after_help = examples(&[
        "quick dice-bag --seed 7 > mine.ron",
        "quick order-chits --armies gettysburg.xlsx --men-per-stand 100 > mine.ron",
    ]))]
    Quick(Quick),
    /// List the bundled scenarios
    List {
        /// Print an array of {name, title, rules, sides}
        #[arg(long)]
        json: bool,
    },
    /// Print a scenario's RON, to start your own from
    #[command(after_help = examples(&[
        "show simgrad > mine.ron",
        "show cheriton --rules killer-beads > mine.ron",
    ]))]
    Show {
        /// A bundled scenario's name, or a path
        scenario: String,
        /// Convert it to another rule set
        #[arg(long, value_name = "NAME", value_parser = rule_set)]
        rules: Option<&'static Handbook>,
    },
    /// Check scenarios, house rules, campaigns and saves, and report every fault with its line
    #[command(after_help = examples(&["check mine.ron battle.ron"]))]
    Check {
        /// Paths, or the names of bundled scenarios
        #[arg(required = true, value_name = "FILE")]
        files: Vec<String>,
    },
    /// Play battles without a window, computer against computer
    #[command(after_help = examples(&[
        "simulate simgrad --games 1000 --csv battles.csv",
        "simulate zlett --players marshal,colonel --games 1 --save battle.ron",
    ]))]
    Simulate(Simulate),
    /// Play the same seeds under each value of a rule, or each rule set, and say what differs beyond chance
    #[command(after_help = examples(&[
        "compare simgrad --games 1000 --vary courier_road=20,10,40",
        "compare champion-hill --vary rules=order-chits,command-cards",
    ]))]
    Compare(Compare),
    /// List the rule values that --set and --vary can change
    #[command(after_help = examples(&["values key-bridge --set draft=early"]))]
    Values {
        #[command(flatten)]
        battle: BattleChoice,
        /// Print an array of {key, value, usual, meaning, limits, authority}
        #[arg(long)]
        json: bool,
    },
    /// Write a saved battle's report, as one HTML page
    #[command(after_help = examples(&["report battle.ron -o battle.html"]))]
    Report {
        /// A saved battle
        save: PathBuf,
        #[command(flatten)]
        to: Destination,
    },
    /// Draw the table of a scenario or a save, as SVG, or as PNG if the file's name ends in .png
    #[command(after_help = examples(&[
        "map key-bridge -o key-bridge.svg",
        "map champion-hill --view command --side Union -o grant.png",
    ]))]
    Map {
        #[command(flatten)]
        battle: BattleChoice,
        /// Paint it as the window does: table, danger, command or orders. Otherwise it is a plan
        /// with an inch scale
        #[arg(long, value_name = "VIEW")]
        view: Option<Aspect>,
        /// The side whose view it is, by its name. The usual one is the first that a person plays
        #[arg(long, value_name = "NAME", requires = "view")]
        side: Option<String>,
        #[command(flatten)]
        to: Destination,
    },
    /// Write rosters and a quick-reference sheet to print, as one HTML page
    #[command(after_help = examples(&["sheet zlett -o zlett.html"]))]
    Sheet {
        #[command(flatten)]
        battle: BattleChoice,
        #[command(flatten)]
        to: Destination,
    },
    /// Print a script that completes Galloper's commands in a shell
    #[command(after_help = examples(&[
        "completions bash >> ~/.bash_completion",
        "completions zsh > ~/.zfunc/_galloper",
        "completions fish > ~/.config/fish/completions/galloper.fish",
    ]))]
    Completions {
        /// The shell that is to read it
        shell: Shell,
    },
    /// Print the licences of Galloper and its fonts
    #[command(alias = "license")]
    Licence,
}

#[derive(Debug, Args)]
pub struct Quick {
    #[arg(value_parser = rule_set, help = rule_sets())]
    pub rules: &'static Handbook,
    /// Take both armies from an order of battle in a CSV, TSV, XLSX or ODS file
    #[arg(long, value_name = "FILE")]
    pub armies: Option<PathBuf>,
    /// How many men a stand represents [default: a scale that suits the armies]
    #[arg(long, value_name = "N", requires = "armies")]
    pub men_per_stand: Option<NonZeroU32>,
    /// The same seed gives the same scenario [default: a fresh one]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

#[derive(Debug, Args)]
pub struct Destination {
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

#[derive(Debug, Args)]
pub struct Play {
    #[command(flatten)]
    pub battle: BattleChoice,
    /// Who plays each side, in the scenario's order: human, marshal, colonel or random.
    /// marshal:N gives him a budget of N, where 1000 is usual [default: human,colonel, or as saved]
    #[arg(long, value_name = "A,B", value_parser = Player::pair)]
    pub players: Option<PerSide<Player>>,
    /// The same seed and answers give the same battle [default: a fresh one]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Open this battle of the series that `simulate` plays from the seed, counting from 0
    #[arg(long, value_name = "N", requires = "seed")]
    pub game: Option<u32>,
}

/// Which battles the computer is to play.
#[derive(Debug, Args)]
pub struct Trial {
    #[command(flatten)]
    pub battle: BattleChoice,
    /// Who plays each side, in the scenario's order: marshal, colonel or random. marshal:N gives
    /// him a budget of N, where 1000 is usual and takes about a second a turn. The sparring
    /// partners are sitter, rusher, flanker, baiter, hunter, gatekeeper and snatcher
    #[arg(long, value_name = "A,B", default_value = "colonel,colonel", value_parser = computers)]
    pub players: PerSide<Computer>,
    /// How many battles to play
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..))]
    pub games: u32,
    /// The same seed gives the same battles
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// How many battles to play at once [default: one for each core]
    #[arg(long, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    /// Print the results as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Debug, Args)]
pub struct Compare {
    #[command(flatten)]
    pub trial: Trial,
    /// The values to try, each against the first, as in --vary courier_road=12,24,48. The key
    /// `rules` takes rule sets
    #[arg(long, value_name = "KEY=V1,V2,...", value_parser = variation)]
    pub vary: Variation,
}

/// Two or more settings of one key, or two or more rule sets.
#[derive(Clone, Debug)]
pub enum Variation {
    Values(Vec<Setting>),
    Rules(Vec<&'static Handbook>),
}

#[derive(Debug, Args)]
pub struct Simulate {
    #[command(flatten)]
    pub trial: Trial,
    /// Write a row for each battle, for a spreadsheet
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// Write every event, with nothing hidden, as one JSON object a line
    #[arg(long, value_name = "FILE")]
    pub events: Option<PathBuf>,
    /// Save the last battle, to review it or to write its report
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
}

impl Trial {
    pub(super) fn series(&self) -> Series {
        let jobs = self.jobs.unwrap_or_else(galloper_host::work::cores);
        Series {
            players: self.players,
            games: self.games,
            seed: Seed(self.seed),
            jobs: jobs.min(MOST_JOBS),
        }
    }
}

fn examples(commands: &[&str]) -> String {
    commands.iter().fold("Examples:".to_owned(), |text, command| text + "\n  galloper " + command)
}

fn rule_sets() -> String {
    Vec::from_iter(handbooks().iter().map(|it| it.name)).join(", ")
}

pub fn rule_set(name: &str) -> Result<&'static Handbook, String> {
    Handbook::named(handbooks(), name).ok_or_else(|| format!("choose from {}", rule_sets()))
}

fn variation(text: &str) -> Result<Variation, String> {
    let (key, values) = text.split_once('=').unwrap_or((text, ""));
    let settings = Setting::each_of(key, values)?;
    require(settings.len() > 1, || "name a key and two values or more, as in courier_road=12,24")?;
    if !is_same_keyword(key, "rules") {
        return Ok(Variation::Values(settings));
    }
    let rule_sets = settings.iter().map(|setting| rule_set(&plainly(&setting.value)));
    rule_sets.collect::<Result<_, _>>().map(Variation::Rules)
}

fn computers(text: &str) -> Result<PerSide<Computer>, String> {
    match Player::pair(text)?.0 {
        [Player::Computer(one), Player::Computer(two)] => Ok(PerSide([one, two])),
        _ => Err("a human needs the window: use `galloper play`".to_owned()),
    }
}

#[cfg(test)]
mod tests {
    use clap::{CommandFactory, error::ErrorKind};

    use super::*;

    #[test]
    fn every_example_in_the_help_can_be_typed_as_it_stands() {
        let program = Arguments::command();
        let helps =
            program.get_subcommands().chain([&program]).filter_map(|it| it.get_after_help());
        let helps = Vec::from_iter(helps.map(ToString::to_string));
        assert!(!helps.is_empty());
        for example in helps.iter().flat_map(|help| help.lines().skip(1)) {
            let words = example.split_whitespace().take_while(|word| !word.starts_with('>'));
            let fault = Arguments::try_parse_from(words).err().map(|fault| fault.kind());
            assert!(matches!(fault, None | Some(ErrorKind::DisplayHelp)), "{example}");
        }
    }
}
