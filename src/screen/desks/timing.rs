//! Timing the overlays, for the benchmark of them.

use std::{
    collections::BTreeMap,
    hint::black_box,
    sync::Arc,
    time::{Duration, Instant},
};

use super::{Desk, Playable};
use crate::{
    chance::Seed,
    opponent::{Computer, Staff},
    rules::with_setup,
    scenario::Source,
    screen::{
        table_view::{paint, scene::Zone},
        widgets::theme::GOLD,
    },
    table::PerSide,
    umpire::{Battle, Mark, Setup, View},
};

/// It does one piece of work, and says how long that took.
type Job = Box<dyn Fn() -> Duration>;

/// The width of a hatching line when the whole table is shown.
const PEN: f32 = 0.2;

/// Each thing that the overlays have to work out in a battle between colonels, under its name, at
/// the decision where it is slowest. There is nothing if the scenario cannot be set up.
pub fn overlay_jobs(scenario: &str) -> Vec<(String, Job)> {
    let setup = Source::open(scenario).ok().and_then(|source| source.set_up(&[]).ok());
    setup.map_or(Vec::new(), |setup| with_setup!(setup, |setup| slowest(setup)))
}

fn slowest<R: Playable>(setup: Arc<Setup<R>>) -> Vec<(String, Job)> {
    let (mut battle, mut staff) = (Battle::new(setup, Seed(1)), Staff::new(Seed(1)));
    let mut slowest: BTreeMap<String, (Option<Duration>, Job)> = BTreeMap::new();
    while battle.verdict().is_none() {
        let Some(view) = battle.question() else {
            battle.step();
            continue;
        };
        let advice = staff.answer(Computer::Colonel, &view).expect("he has been asked");
        for (name, job) in jobs(view, advice.clone()) {
            let time = (0..3).map(|_| job()).min();
            if slowest.get(&name).is_none_or(|(worst, _)| time > *worst) {
                slowest.insert(name, (time, job));
            }
        }
        battle.answer(advice).expect("his answer is legal");
    }
    slowest.into_iter().map(|(name, (_, job))| (name, job)).collect()
}

fn jobs<R: Playable>(view: Arc<View<R>>, advice: R::Answer) -> Vec<(String, Job)> {
    let mut fresh = R::Desk::default();
    fresh.clear(&view, true);
    let mut advised = fresh.clone();
    let mut overlays: BTreeMap<String, Vec<Zone>> = BTreeMap::new();
    for (overlay, mark) in advised.marks(&view) {
        if let Mark::Zone { side, threat, reach } = mark.clone() {
            overlays.entry(format!("mesh of {overlay:?}")).or_default().push(Zone {
                side,
                threat,
                reach,
            });
        }
    }
    let painting = |(name, zones): (String, Vec<Zone>)| -> (String, Job) {
        (name, Box::new(move || timed(|| paint::zones(&zones, PerSide([GOLD; 2]), PEN))))
    };
    let mut jobs: Vec<_> = overlays.into_iter().map(painting).collect();
    advised.advise(advice, &view);
    for (name, desk) in
        [("all marks of a new view", fresh), ("all routes of a full draft", advised)]
    {
        let view = Arc::clone(&view);
        let marking = move || {
            let mut desk = desk.clone();
            timed(|| desk.marks(&view).len())
        };
        jobs.push((name.to_owned(), Box::new(marking)));
    }
    jobs
}

fn timed<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    black_box(work());
    start.elapsed()
}
