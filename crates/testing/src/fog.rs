//! Pairs of battles that differ in all that one side does not know, and in nothing else.

use std::sync::Arc;

use galloper_core::{
    chance::Seed,
    table::{PerSide, Piece, Point, Side},
    umpire::{Battle, Event, Setup, Snapshot, View, Viewer},
};
use galloper_opponent::{Computer, Staff};
use galloper_play::{
    game::Runnable,
    record::{BattleConfig, BattleRecord, History, Position, Save},
};

use crate::with_rules;

/// A battle stopped at each of a side's decisions in some turns, each time with its twin.
pub fn twins(config: &BattleConfig, side: Side, turns: &[u16]) -> Vec<[Save; 2]> {
    with_rules!(config.setup.rules, R => twins_under::<R>(config, side, turns), WrittenOrders OrderChits)
}

fn twins_under<R: Runnable>(config: &BattleConfig, side: Side, turns: &[u16]) -> Vec<[Save; 2]> {
    let setup = config.setup.typed::<R>().unwrap();
    let stops = |seed, players| stops(&setup, (Seed(seed), players), side, turns);
    let battles = stops(config.seed.0, PerSide([Computer::Colonel; 2]));
    let others = stops(config.seed.0 + 1, PerSide([Computer::Random; 2]));
    let pair = |record: BattleRecord<R>| {
        let other = others.iter().rfind(|it| it.now.turn() <= record.now.turn()).unwrap();
        let twin = twin_of(&record, other, side);
        assert_ne!(record.now.snapshot.forces, twin.now.snapshot.forces, "nothing is hidden");
        [record, twin].map(|record| Save::new(config.clone(), record))
    };
    battles.into_iter().map(pair).collect()
}

fn stops<R: Runnable>(
    setup: &Arc<Setup<R>>,
    (seed, players): (Seed, PerSide<Computer>),
    side: Side,
    turns: &[u16],
) -> Vec<BattleRecord<R>> {
    let (mut battle, mut staff) = (Battle::new(Arc::clone(setup), seed), Staff::new(seed));
    let mut history = History::new(Position::of(&mut battle, &staff, PerSide::default()));
    let mut stops = Vec::new();
    while battle.verdict().is_none() && Some(&battle.clock().turn) <= turns.last() {
        let is_asked =
            battle.decision().is_some_and(|it| it.side == side) && !battle.is_for_subordinates();
        if is_asked && turns.contains(&battle.clock().turn) {
            let now = Position::of(&mut battle, &staff, PerSide::default());
            stops.push(BattleRecord { setup: Arc::clone(setup), now, history: history.clone() });
        }
        staff.take_step(&mut battle, players);
        history.events.extend(battle.collect_events().into_iter().map(Arc::new));
        if history.turns.last().is_some_and(|it| it.turn() < battle.clock().turn) {
            history.turns.push(Arc::new(Position::of(&mut battle, &staff, PerSide::default())));
        }
    }
    stops
}

/// The same battle as a side knows it, with the rest taken from another, now and in each past turn.
fn twin_of<R: Runnable>(
    record: &BattleRecord<R>,
    other: &BattleRecord<R>,
    side: Side,
) -> BattleRecord<R> {
    let blend = |ours: &Position<R>, theirs: &Position<R>| {
        let mut blend = ours.clone();
        if ours.turn() > 0 {
            blend.snapshot = blended(&ours.snapshot, &theirs.snapshot, side, &record.setup);
            blend.notes[side.enemy()] = theirs.notes[side.enemy()].clone();
        }
        blend
    };
    let turns = record.history.turns.iter().map(|ours| Arc::new(blend(ours, &other.now)));
    let is_known = |event: &&Arc<Event<R>>| event.is_known_to(Viewer::Side(side));
    let unknown = other.history.events.iter().filter(|event| !is_known(event));
    let mut events =
        Vec::from_iter(record.history.events.iter().filter(is_known).chain(unknown).cloned());
    events.sort_by_key(|event| event.turn);
    BattleRecord {
        setup: Arc::clone(&record.setup),
        now: blend(&record.now, &other.now),
        history: History { turns: turns.collect(), events },
    }
}

fn blended<R: Runnable>(
    ours: &Snapshot<R>,
    theirs: &Snapshot<R>,
    side: Side,
    setup: &Arc<Setup<R>>,
) -> Snapshot<R> {
    let view = View::new(Arc::clone(setup), ours.clone(), Viewer::Side(side));
    let mut blend = Snapshot { dice: theirs.dice, ..ours.clone() };
    blend.clock.decisions_made += 7;
    blend.clock.couriers_sent += 5;
    for listed in setup.commands.iter().filter(|it| view.age_of(it.id).is_some()) {
        blend.forces.commands[listed.id.index()] =
            theirs.forces.commands[listed.id.index()].clone();
        let officer = theirs.forces.officers.iter().find(|it| it.id == listed.officer).unwrap();
        blend.forces.put_officer(officer.id, officer.rider);
    }
    blend.forces.couriers.retain(|it| view.forces.couriers.iter().any(|seen| seen.at == it.at));
    if let Some(chief) = blend.forces.commander(side.enemy()).map(|it| it.id)
        && view.forces.place_of(Piece::Officer(chief)).is_none()
    {
        blend.forces.put_officer(chief, None);
    }
    for holder in &mut blend.holders.0 {
        *holder = holder.map_or(Some(side), |it| Some(it.enemy()));
    }

    // The fog's parts are private, so they are changed as they would be in a file.
    let [mut fog, other] = [ours, theirs].map(|it| serde_json::to_value(&it.fog).unwrap());
    let enemy = side.enemy() as usize;
    fog["beliefs"][enemy] = other["beliefs"][enemy].clone();
    for part in ["diaries", "leads", "unnumbered"] {
        fog[part] = other[part].clone();
    }
    let gallopers = fog["gallopers"].as_array_mut().unwrap();
    gallopers.retain(|it| {
        let at: Point = serde_json::from_value(it["at"].clone()).unwrap();
        view.forces.couriers.iter().any(|seen| seen.at == at)
    });
    Snapshot { fog: serde_json::from_value(fog).unwrap(), ..blend }
}
