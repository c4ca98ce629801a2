//! What a turn costs on a front of one sector, of ten, and of as many units as are allowed:
//! `cargo bench --no-default-features --bench growth`.

mod front;

use std::{fs, process::ExitCode, time::Instant};

use criterion::{Criterion, SamplingMode};
use serde_json::Value;

const RULES: [&str; 5] =
    ["written-orders", "order-chits", "command-cards", "killer-beads", "dice-bag"];

/// So many sectors, and battles. Reading the scenario is timed too.
const FRONTS: [(u32, u32); 3] = [(1, 40), (10, 4), (125, 1)];

/// In each brigade.
const UNITS: u32 = 10;

/// Returns how many turns were played.
fn simulate(file: &str, games: u32) -> f64 {
    let (count, mut json) = (games.to_string(), Vec::new());
    let arguments = ["galloper", "simulate", file, "--jobs", "1", "--json", "--games", &count];
    assert_eq!(galloper::run(arguments, &mut json), ExitCode::SUCCESS);
    let results: Value = serde_json::from_slice(&json).expect("it is JSON");
    results["mean_turns"].as_f64().expect("it has the length") * f64::from(games)
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let file = folder.path().join("front.ron").display().to_string();
    for rules in RULES {
        let mut group = criterion.benchmark_group(format!("a turn/{rules}"));
        group.sampling_mode(SamplingMode::Flat).sample_size(10);
        for (sectors, games) in FRONTS {
            fs::write(&file, front::scenario(rules, sectors, UNITS)).expect("it can be written");
            group.bench_function(sectors.to_string(), |bencher| {
                bencher.iter_custom(|times| {
                    let start = Instant::now();
                    let turns = simulate(&file, games);
                    start.elapsed().mul_f64(times as f64 / turns)
                });
            });
        }
        group.finish();
    }
    criterion.final_summary();
}
