//! The time to work out each view, in the middle of a battle: `cargo bench --bench views`.

#[path = "growth/front.rs"]
mod front;

use std::time::Duration;

use criterion::Criterion;
use galloper_core::{
    chance::Seed,
    table::{PerSide, Side},
    umpire::{Enquiry, Viewer},
};
use galloper_opponent::{Computer, Player};
use galloper_picture::study::{Aspect, Study};
use galloper_play::{game::handbooks, record::BattleConfig};
use galloper_scenario::Source;

const SCENARIOS: [&str; 6] =
    ["simgrad", "champion-hill", "gettysburg", "key-bridge", "ceresole", "cheriton"];
const TURN: u16 = 4;
/// A front of ten sectors, with five units in each of its brigades, has a hundred a side.
const SECTORS: u32 = 10;
const UNITS: u32 = 5;

fn main() {
    let brief = Duration::from_millis(700);
    let criterion =
        Criterion::default().sample_size(20).warm_up_time(brief).measurement_time(brief);
    let mut criterion = criterion.configure_from_args();
    let bundled = SCENARIOS.map(|name| Source::open(name).unwrap());
    let fronts = handbooks().iter().map(|rules| {
        Source::new(format!("front of {}", rules.name), front::scenario(rules.name, SECTORS, UNITS))
    });
    for source in bundled.into_iter().chain(fronts) {
        let scenario = source.name().to_owned();
        let setup = source.set_up(handbooks(), &[]).unwrap();
        let players = PerSide([Player::Computer(Computer::Colonel); 2]);
        let mut game = BattleConfig::new(source, setup, players, Seed(1)).begin();
        while game.verdict().is_none() && game.clock().turn < TURN {
            game.take_step(PerSide([Computer::Colonel; 2]));
        }
        let view = game.view(Viewer::Side(Side::One));
        for aspect in [Aspect::Danger, Aspect::Command, Aspect::Orders] {
            criterion.bench_function(&format!("{scenario}/{}", aspect.name()), |bencher| {
                bencher.iter(|| Study::new(&view, aspect, &Enquiry::of(Side::One)));
            });
        }
    }
    criterion.final_summary();
}
