//! Whole battles between colonels a second: `cargo bench --no-default-features --bench battles`.

use std::{io, process::ExitCode};

use criterion::{Criterion, SamplingMode, Throughput};

/// Enough that reading the scenario, which is timed too, counts for little.
const BATTLES: u64 = 200;

const SCENARIOS: [&str; 7] =
    ["simgrad", "crossroads", "key-bridge", "zlett", "cheriton", "champion-hill", "ceresole"];

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    for scenario in SCENARIOS {
        let mut group = criterion.benchmark_group(scenario);
        group
            .throughput(Throughput::Elements(BATTLES))
            .sampling_mode(SamplingMode::Flat)
            .sample_size(10);
        for jobs in [1, 2] {
            let command = format!("galloper simulate {scenario} --jobs {jobs} --games {BATTLES}");
            group.bench_function(format!("jobs/{jobs}"), |bencher| {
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
