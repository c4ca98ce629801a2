//! What must hold of retreats and queues, over many seeded battles on a crowded road network.

use std::{collections::BTreeMap, sync::Arc};

use galloper_core::{
    chance::Seed,
    table::{Inches, PerSide},
    umpire::{Battle, Snapshot},
};
use galloper_opponent::{Computer, Staff};
use galloper_rules::written_orders::{Event, WrittenOrders};
use galloper_scenario::Source;

/// Shows `check` the battle and the events after every step.
fn after_each_step(mut check: impl FnMut(u64, &Snapshot<WrittenOrders>, Vec<Event>)) {
    let setup = Source::open("simgrad").unwrap().set_up_under::<WrittenOrders>(&[]).unwrap();
    let mut battle = Battle::new(Arc::new(setup), Seed(0));
    for seed in 0..60 {
        let players = PerSide(
            [seed % 2, seed / 2 % 2].map(|n| [Computer::Colonel, Computer::Random][n as usize]),
        );
        let mut staff = Staff::new(Seed(seed));
        battle.restart(Seed(seed));
        while battle.verdict().is_none() {
            staff.take_step(&mut battle, players);
            let events =
                battle.collect_events().iter().filter_map(|e| e.ruling().cloned()).collect();
            check(seed, &battle.snapshot(), events);
        }
    }
}

#[test]
fn a_retreat_ends_outside_every_threat_zone_and_is_never_longer_than_forty_inches() {
    let mut retreats = 0;
    after_each_step(|seed, snapshot, events| {
        for event in events {
            let Event::Retired { brigade, distance } = event else { continue };
            let brigade = snapshot.forces.command(brigade).unwrap();
            let enemy = snapshot.forces.crowd(brigade.side.enemy());
            assert!(
                brigade.bases().all(|base| enemy.nearest_within(&base, Inches(8.0)).is_none()),
                "seed {seed}"
            );
            assert!((0.0..=40.0).contains(&distance.0), "seed {seed}");
            retreats += 1;
        }
    });
    assert!(retreats > 200);
}

#[test]
fn no_brigade_waits_for_its_friends_turn_after_turn_while_nothing_else_moves() {
    let mut idle_marches = BTreeMap::new();
    after_each_step(|seed, snapshot, events| {
        let queued = events.iter().filter_map(|event| match event {
            Event::Queued { brigade } => snapshot.forces.command(*brigade),
            _ => None,
        });
        if let (Some(brigade), true) = (queued.clone().next(), queued.count() == events.len()) {
            let count = idle_marches.entry((seed, brigade.id)).or_insert(0);
            *count += 1;
            assert!(
                *count < 3,
                "seed {seed}: {:?} is stuck on turn {}",
                brigade.id,
                snapshot.clock.turn
            );
        }
    });
}
