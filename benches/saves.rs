//! The size of a whole battle's save, and the time to open it:
//! `cargo bench --no-default-features --bench saves`.

use std::{fs, io, path::Path, process::ExitCode};

use criterion::Criterion;

const SCENARIOS: [&str; 5] = ["simgrad", "champion-hill", "key-bridge", "ceresole", "cheriton"];
/// The largest save of so many battles between each pair of players is the one measured.
const SEEDS: u32 = 10;

fn galloper(arguments: &[&str]) {
    let arguments = ["galloper"].iter().chain(arguments);
    assert_eq!(galloper::run(arguments, &mut io::sink()), ExitCode::SUCCESS);
}

fn largest_save(scenario: &str, folder: &Path) -> (u64, String) {
    let matches =
        (1..=SEEDS).flat_map(|seed| ["colonel,colonel", "random,random"].map(|it| (seed, it)));
    let saves = matches.map(|(seed, players)| {
        let file = folder.join(format!("{scenario}-{seed}-{players}.ron")).display().to_string();
        let seed = seed.to_string();
        galloper(&[
            "simulate",
            scenario,
            "--games",
            "1",
            "--seed",
            &seed,
            "--players",
            players,
            "--save",
            &file,
        ]);
        (fs::metadata(&file).expect("it has been saved").len(), file)
    });
    saves.max().expect("some battles were played")
}

fn main() {
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    for scenario in SCENARIOS {
        let (bytes, file) = largest_save(scenario, folder.path());
        println!("{scenario}: {bytes} bytes");
        criterion.bench_function(&format!("open/{scenario}"), |bencher| {
            bencher.iter(|| galloper(&["check", &file]))
        });
    }
    criterion.final_summary();
}
