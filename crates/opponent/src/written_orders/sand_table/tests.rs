//! The sand table is a second account of the rules, so it is held to the first.

use galloper_core::{
    table::{Piece, Whereabouts},
    umpire::{Battle, Viewer},
};
use galloper_rules::written_orders::{Posture, Stage, View};
use galloper_scenario::Source;

use super::{counter::State, *};
use crate::{Computer, Staff};

/// What became of a brigade in one side's March and Combat, on the sand table and in the battle.
struct Fates {
    apart: Inches,
    is_repulsed: [bool; 2],
}

/// The counters after the March that is about to begin, with the true orders, and its combats.
fn foretold(view: &View, side: Side, seed: Seed) -> Vec<Counter> {
    let terms = &Terms::of(view);
    let in_play = view.forces.commands.iter().filter(|it| it.whereabouts.in_play());
    let counters = in_play.filter_map(|brigade| terms.counter(brigade, view));
    let mut game = Game {
        terms,
        counters: counters.map(|it| Counter { letter: None, ..it }).collect(),
        holders: view.holders.0.clone(),
        turn: view.clock.turn,
        threat: view.setup.values.threat + GIRTH * 0.5,
        seed,
    };
    game.march(side);
    game.fight(side);
    game.counters.into_iter().filter(|it| it.side == side && it.state != State::Awaited).collect()
}

fn fates(counter: &Counter, view: &View) -> Fates {
    let brigade = view.forces.command(counter.id).unwrap();
    let head = brigade.state.head(view.setup.ground.roads());
    let is_out = matches!(brigade.whereabouts, Whereabouts::Exited(_));
    let is_gone = !is_out && view.forces.place_of(Piece::Command(brigade.id)).is_none();
    let is_marching =
        counter.state == State::Marching && brigade.state.posture == Posture::Marching;
    Fates {
        apart: head
            .filter(|_| is_marching)
            .map_or(Inches::ZERO, |it| Inches::between(it, counter.extent[0])),
        is_repulsed: [
            matches!(counter.state, State::Reforming | State::Gone),
            is_gone || brigade.state.posture == Posture::Reforming,
        ],
    }
}

#[test]
fn counters_march_as_far_as_brigades_do_and_are_repulsed_about_as_often() {
    let setup =
        Arc::new(Source::open("simgrad").unwrap().set_up_under::<WrittenOrders>(&[]).unwrap());
    let mut all: Vec<Fates> = Vec::new();
    for seed in (0..60).map(Seed) {
        let (mut battle, mut staff) = (Battle::new(Arc::clone(&setup), seed), Staff::new(seed));
        let mut counters: Vec<Counter> = Vec::new();
        while battle.verdict().is_none() {
            let view = battle.view(Viewer::Umpire);
            if let Some(step) = view.next_step().filter(|step| step.stage == Stage::March) {
                all.extend(counters.iter().map(|counter| fates(counter, &view)));
                counters = foretold(&view, step.side, Seed(all.len() as u64));
            }
            staff.take_step(&mut battle, PerSide([Computer::Colonel; 2]));
        }
    }
    let astray = all.iter().filter(|it| it.apart > Inches(4.0)).count();
    assert!(astray * 10 < all.len(), "{astray} of {}", all.len());
    let [on_the_sand, in_battle] =
        [0, 1].map(|at| all.iter().filter(|it| it.is_repulsed[at]).count());
    assert!(
        in_battle > 100 && on_the_sand.abs_diff(in_battle) * 4 < in_battle,
        "{on_the_sand}, {in_battle}"
    );
}
