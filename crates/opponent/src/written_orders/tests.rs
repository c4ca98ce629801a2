//! What the colonel is expected to think of. How well it plays is measured with `simulate`.

use std::{collections::BTreeSet, sync::Arc};

use galloper_core::{
    chance::Seed,
    table::{Junction, PerSide},
    umpire::Battle,
};
use galloper_rules::written_orders::{Answer, Ending, Letter, Stage, WrittenOrders};
use galloper_scenario::Source;
use pathfinding::directed::bfs::bfs_reach;

use super::Objective;
use crate::{
    Computer, Staff,
    scenes::written_orders::{BRITISH, FRENCH},
};

const EXITS: [Junction; 3] = [Junction(31), Junction(32), Junction(33)];

fn simgrad(seed: u64) -> (Battle<WrittenOrders>, Staff<WrittenOrders>) {
    let setup = Source::open("simgrad").unwrap().set_up_under(&[]).unwrap();
    let mut battle = Battle::new(Arc::new(setup), Seed(seed));
    battle.play_on();
    (battle, Staff::new(Seed(seed)))
}

/// Gives the colonel's answer, and returns the orders in it.
fn letters(battle: &mut Battle<WrittenOrders>, staff: &mut Staff<WrittenOrders>) -> Vec<Letter> {
    let answer = staff.answer(Computer::Colonel, &battle.question().unwrap()).unwrap();
    battle.answer(answer.clone()).unwrap();
    battle.play_on();
    match answer {
        Answer::FirstOrders(letters) | Answer::Dispatch { letters, .. } => letters,
        Answer::Stance(_) => Vec::new(),
    }
}

#[test]
fn attacking_it_makes_for_the_exits_and_puts_its_weight_on_one_that_differs_by_seed() {
    let main_efforts = (0..12).map(|seed| {
        let (mut battle, mut staff) = simgrad(seed);
        let orders = letters(&mut battle, &mut staff);
        assert!(orders.iter().all(|letter| letter.order.ending == Ending::Exit));
        let bound_for =
            |exit: &Junction| orders.iter().filter(|l| l.order.line.last() == Some(exit)).count();
        assert_eq!(EXITS.iter().map(bound_for).sum::<usize>(), orders.len());
        let main_effort = EXITS.into_iter().max_by_key(bound_for).unwrap();
        assert!(bound_for(&main_effort) * 2 >= orders.len(), "seed {seed}");
        main_effort
    });
    assert_eq!(main_efforts.collect::<BTreeSet<_>>().len(), 3);
}

#[test]
fn defending_it_leaves_no_road_to_an_exit_without_a_post_on_it() {
    for seed in 0..12 {
        let (mut battle, mut staff) = simgrad(seed);
        letters(&mut battle, &mut staff);
        let orders = letters(&mut battle, &mut staff);
        let posts: Vec<Junction> =
            orders.iter().filter_map(|l| l.order.line.last().copied()).collect();
        let roads = battle.setup().ground.roads();
        let onward = |&from: &Junction| {
            roads.neighbours(from).iter().map(|leg| leg.0).filter(|next| !posts.contains(next))
        };
        let mut open =
            battle.setup().armies[FRENCH].entries.iter().flat_map(|&on| bfs_reach(on, onward));
        assert!(!open.any(|junction| EXITS.contains(&junction)), "seed {seed}: {posts:?}");
    }
}

#[test]
fn defending_it_sends_couriers_once_the_whole_attack_is_seen_to_come_on_one_flank() {
    let (mut battle, mut staff) = simgrad(1);
    let brigades = battle.setup().commands.iter().filter(|command| command.side == FRENCH);
    let by_the_east = brigades.map(|c| Letter { to: c.id, order: "7, 33, exit".parse().unwrap() });
    battle.answer(Answer::FirstOrders(by_the_east.collect())).unwrap();
    let mut sent_to = Vec::new();
    while battle.verdict().is_none() && battle.clock().turn <= 8 {
        match battle.snapshot().next_step().copied() {
            Some(step) if step == Stage::SendOrders.of(FRENCH) => {
                battle.answer(Answer::NO_ORDERS).unwrap()
            }
            Some(step) if step == Stage::SendOrders.of(BRITISH) => {
                sent_to.extend(
                    letters(&mut battle, &mut staff)
                        .iter()
                        .filter_map(|l| l.order.line.last().copied()),
                );
            }
            _ => staff.take_step(&mut battle, PerSide([Computer::Colonel; 2])),
        }
    }
    let roads = battle.setup().ground.roads();
    let in_the_east = sent_to.iter().filter(|&&post| roads.place_of(post).unwrap().x > 70.0);
    assert!(in_the_east.count() >= 1, "{sent_to:?}");
}

#[test]
fn the_marshal_posts_a_brigade_apart_from_the_rest_and_commits_it_when_the_enemy_comes() {
    let players = PerSide([Computer::Colonel, Computer::Marshal(0.try_into().unwrap())]);
    let (mut battle, mut staff) = simgrad(1);
    letters(&mut battle, &mut staff);
    let answer = staff.decide(&mut battle, players[BRITISH]).unwrap();
    let Answer::FirstOrders(orders) = answer.clone() else { panic!("{answer:?}") };
    let reserve = staff.notes()[BRITISH].reserve.unwrap();
    let post = |letter: &Letter| letter.order.line.last().copied();
    let waits_at = orders.iter().find(|it| it.to == reserve).and_then(post);
    assert_eq!(orders.iter().filter(|it| post(it) == waits_at).count(), 1, "{orders:?}");

    battle.answer(answer).unwrap();
    while staff.notes()[BRITISH].reserve.is_some() && battle.verdict().is_none() {
        staff.take_step(&mut battle, players);
    }
    assert!((2..=6).contains(&battle.clock().turn), "{:?}", battle.clock());
    let waiting = waits_at.map(Objective::Guard);
    while battle.verdict().is_none()
        && staff.notes()[BRITISH].objectives.get(&reserve) == waiting.as_ref()
    {
        staff.take_step(&mut battle, players);
    }
    assert!(battle.verdict().is_none(), "it is never sent anywhere");
}

#[test]
fn a_brigade_with_no_road_to_the_others_is_not_kept_in_reserve() {
    let brigade = |name: &str, arm: &str, entry: u8| {
        format!(
            "(name: {name:?}, entries: [{entry}], units: [(name: {name:?}, arm: {arm}, stands: 4)]),"
        )
    };
    let foot = ["A", "B", "C"].map(|name| brigade(name, "Foot", 1)).concat();
    let (horse, enemy) = (brigade("Horse", "Horse", 4), brigade("X", "Foot", 3));
    let text = format!(
        r#"(format: 1, rules: "written-orders", title: "Two Roads", table: (96, 60), first: "French",
        victory: (turns: 14, objectives: [(name: "North", at: (40, 50)), (name: "South", at: (30, 9))],
            otherwise: Draw),
        sides: [(name: "French", colour: (0, 0, 255), baseline: West, entries: [1, 4],
                commander: (name: "Foy", at: (5, 30)), commands: [{foot}{horse}]),
            (name: "British", colour: (255, 0, 0), baseline: East, entries: [3, 6],
                commander: (name: "Hope", at: (91, 30)), commands: [{enemy}])],
        junctions: [(number: 1, at: (0, 50)), (number: 2, at: (40, 50)), (number: 3, at: (96, 50)),
            (number: 4, at: (0, 9)), (number: 5, at: (30, 9)), (number: 6, at: (96, 9))],
        terrain: [Road(through: [At(1), At(2), At(3)]), Road(through: [At(4), At(5), At(6)])])"#
    );
    let setup = Source::new("two-roads.ron", text).set_up_under::<WrittenOrders>(&[]).unwrap();
    let mut battle = Battle::new(Arc::new(setup), Seed(1));
    battle.play_on();
    let answer = Staff::new(Seed(1)).decide(&mut battle, Computer::Marshal(0.try_into().unwrap()));
    let Some(Answer::FirstOrders(orders)) = answer else { panic!("{answer:?}") };
    assert!(orders.iter().any(|it| it.order.line == [Junction(4), Junction(5)]), "{orders:?}");
}
