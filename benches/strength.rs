//! The share of the decided battles that `marshal:100` takes from each other player, as a table:
//! `cargo bench --no-default-features --bench strength`. Name rule sets after `--` to play only those.
//! The notes on converting battles go to standard error.

use std::{env, fs, path::Path, process::ExitCode};

use galloper_opponent::Partner;
use galloper_play::lab::Estimate;
use rayon::prelude::*;
use serde_json::Value;

const MARSHAL: &str = "marshal:100";

/// Each rule set, and two battles between real armies that he was not tuned on.
const RULES: [(&str, [&str; 2]); 5] = [
    ("written-orders", ["valmar", "quatre-bras"]),
    ("order-chits", ["champion-hill", "gettysburg"]),
    ("command-cards", ["stovers-mill", "champion-hill"]),
    ("killer-beads", ["ceresole", "lansdown"]),
    ("dice-bag", ["lansdown", "ceresole"]),
];

/// He was tuned on no quick table from this seed on.
const FIRST_SEED: u32 = 2026;

/// How many quick tables are played in each seat, and how often each real battle.
#[derive(Clone, Copy)]
struct Series {
    tables: u32,
    times: u32,
}

const LONG: Series = Series { tables: 80, times: 10 };
const SHORT: Series = Series { tables: 24, times: 3 };

fn output(arguments: &[&str]) -> Vec<u8> {
    let mut output = Vec::new();
    let command = ["galloper"].iter().chain(arguments).copied();
    assert_eq!(galloper::run(command, &mut output), ExitCode::SUCCESS);
    output
}

/// His wins and losses in one battle in each seat.
fn both_seats(rules: &str, scenario: &str, seed: u32, foe: &str) -> [u32; 2] {
    let wins = |players: [&str; 2]| {
        let (players, seed) = (players.join(","), seed.to_string());
        let series = ["--rules", rules, "--players", &players, "--seed", &seed, "--games", "1"];
        let json =
            output(&[&["simulate", scenario, "--jobs", "1", "--json"], &series[..]].concat());
        let results: Value = serde_json::from_slice(&json).expect("it is JSON");
        [0, 1].map(|side| u32::from(results["wins"][side] == 1))
    };
    let ([won, lost], [lost_second, won_second]) = (wins([MARSHAL, foe]), wins([foe, MARSHAL]));
    [won + won_second, lost + lost_second]
}

fn sum(a: [u32; 2], b: [u32; 2]) -> [u32; 2] {
    [a[0] + b[0], a[1] + b[1]]
}

/// With its Wilson interval at 95%.
fn share([won, lost]: [u32; 2]) -> String {
    let Estimate { value, low, high } = Estimate::of_share(won, won + lost);
    format!("{:.0}% ({:.0} to {:.0})", 100.0 * value, 100.0 * low, 100.0 * high)
}

fn report(rules: &str, real: [&str; 2], folder: &Path) {
    let table = |seed: u32| folder.join(format!("{seed}.ron")).display().to_string();
    for seed in FIRST_SEED..FIRST_SEED + LONG.tables {
        let text = output(&["quick", rules, "--seed", &seed.to_string()]);
        fs::write(table(seed), text).expect("it can be written");
    }
    let partners = Partner::ALL.map(|partner| (partner.name(), SHORT));
    for (foe, series) in [("colonel", LONG), ("marshal:0", LONG)].into_iter().chain(partners) {
        let seeds = |count| (FIRST_SEED..FIRST_SEED + count).into_par_iter();
        let quick = seeds(series.tables).map(|seed| both_seats(rules, &table(seed), seed, foe));
        let real =
            seeds(series.times).flat_map(|seed| real.map(|it| both_seats(rules, it, seed, foe)));
        let (quick, real) = (quick.reduce(|| [0; 2], sum), real.reduce(|| [0; 2], sum));
        let [all, quick, real] = [sum(quick, real), quick, real].map(share);
        println!("| {rules} | {foe} | {all} | {quick} | {real} |");
    }
}

fn main() {
    let named = Vec::from_iter(env::args().skip(1).filter(|it| !it.starts_with('-')));
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    println!("| Rules | Against | In all | Quick tables | Real armies |\n|---|---|---|---|---|");
    for (rules, real) in RULES {
        if named.is_empty() || named.iter().any(|it| it == rules) {
            report(rules, real, folder.path());
        }
    }
}
