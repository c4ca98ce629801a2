//! Whole battles a second on one core: `cargo bench --no-default-features`.

use std::{io, process::ExitCode};

use criterion::{Criterion, SamplingMode, Throughput};

/// Enough that reading the scenario, which is timed too, counts for little.
const BATTLES: u64 = 100;
const SCENARIOS: [&str; 7] =
    ["simgrad", "crossroads", "champion-hill", "key-bridge", "zlett", "ceresole", "cheriton"];

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    for scenario in SCENARIOS {
        let mut group = criterion.benchmark_group(scenario);
        group
            .throughput(Throughput::Elements(BATTLES))
            .sampling_mode(SamplingMode::Flat)
            .sample_size(10);
        for players in ["colonel,colonel", "random,random"] {
            let command = format!(
                "galloper simulate {scenario} --jobs 1 --games {BATTLES} --players {players}"
            );
            group.bench_function(players, |bencher| {
                bencher.iter(|| {
                    assert_eq!(
                        galloper::run(command.split(' '), &mut io::sink()),
                        ExitCode::SUCCESS
                    )
                });
            });
        }
        group.finish();
    }
    criterion.final_summary();
}
