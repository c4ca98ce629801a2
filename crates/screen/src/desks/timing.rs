//! Timing the overlays, for the benchmark of them.

use std::{
    collections::BTreeMap,
    hint::black_box,
    time::{Duration, Instant},
};

use galloper_core::{
    chance::Seed,
    table::PerSide,
    umpire::{Decision, DynView, Mark, Viewer},
};
use galloper_opponent::Computer;
use galloper_play::{
    game::{DynAnswer, Game},
    record::BattleConfig,
};
use galloper_scenario::Source;

use super::desk_for;
use crate::{
    table_view::{paint, scene::Zone},
    widgets::theme::GOLD,
};

/// It does one piece of work, and says how long that took.
type Job = Box<dyn Fn() -> Duration>;

/// The width of a hatching line when the whole table is shown.
const PEN: f32 = 0.2;

/// Each thing that the overlays have to work out in a battle between colonels, under its name, at
/// the decision where it is slowest. There is nothing if the scenario cannot be set up.
pub fn overlay_jobs(scenario: &str) -> Vec<(String, Job)> {
    let source = Source::open(scenario).ok();
    let config = source.and_then(|source| BattleConfig::solo(source, Seed(1)).ok());
    config.map_or(Vec::new(), |config| slowest(config.begin()))
}

fn slowest(mut game: Box<dyn Game>) -> Vec<(String, Job)> {
    let mut slowest: BTreeMap<String, (Option<Duration>, Job)> = BTreeMap::new();
    while game.verdict().is_none() {
        let Some(Decision { side, .. }) = game.decision() else {
            game.step();
            continue;
        };
        let advice = game.computers_answer(Computer::Colonel).expect("he has been asked");
        for (name, job) in jobs(&game.view(Viewer::Side(side)), &advice) {
            let time = (0..3).map(|_| job()).min();
            if slowest.get(&name).is_none_or(|(worst, _)| time > *worst) {
                slowest.insert(name, (time, job));
            }
        }
        game.answer(side, &advice).expect("his answer is legal");
    }
    slowest.into_iter().map(|(name, (_, job))| (name, job)).collect()
}

fn jobs(view: &DynView, advice: &DynAnswer) -> Vec<(String, Job)> {
    let mut fresh = desk_for(view.setup.rules, PerSide::default());
    fresh.clear(view, true);
    let mut advised = fresh.clone();
    let mut overlays: BTreeMap<String, Vec<Zone>> = BTreeMap::new();
    for (overlay, mark) in advised.marks(view) {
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
    advised.advise(advice, view);
    for (name, desk) in
        [("all marks of a new view", fresh), ("all routes of a full draft", advised)]
    {
        let view = view.clone();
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
