//! The colonel's judgement and the marshal's, in small scenes.

use galloper_core::chance::{Bag, Seed};
use galloper_rules::dice_bag::{Deed, Die, Face, Load, Order};

use super::*;
use crate::{
    Computer, Staff,
    scenes::dice_bag::{BLUE, Game, RED, Scene, armies, face_to_face, foot, gun, horse},
};

fn order_by(computer: Computer, game: &mut Game) -> Option<Order> {
    match Staff::new(Seed(0)).answer(computer, &game.battle.question().unwrap()).unwrap() {
        Answer::Order(order) => Some(order),
        _ => None,
    }
}

/// The face of the colonel's order and how many units it is for, if he gives one.
fn order(game: &mut Game) -> Option<(Face, usize)> {
    order_by(Computer::Colonel, game).map(|order| (order.deed.face(), order.units.len()))
}

/// The marshal's, by his rules of thumb alone.
fn marshals(game: &mut Game) -> Option<Order> {
    order_by(Computer::Marshal(0.try_into().unwrap()), game)
}

fn line(count: u8, y: f32) -> Vec<String> {
    (0..count).map(|it| foot(&format!("F{it}"), 10.0 + 5.0 * f32::from(it), y)).collect()
}

#[test]
fn a_whole_line_advances_on_one_die() {
    assert_eq!(
        order(&mut armies(&line(3, 30.0), &[foot("X", 15.0, 60.0)]).begin()),
        Some((Face::Advance, 3))
    );
}

#[test]
fn he_fires_at_effective_range_and_then_reloads() {
    let mut game = face_to_face(12.0).begin();
    assert_eq!(order(&mut game), Some((Face::Fire, 1)));
    let fire = Deed::Fire(game.id("X"));
    game.order("Waller", &["A"], fire).afresh("A");
    assert_eq!(
        (game.unit("A").troops.load, order(&mut game)),
        (Load::Unloaded, Some((Face::Down, 1)))
    );
}

#[test]
fn the_line_advances_while_there_is_time_and_the_volley_goes_first_when_there_is_not() {
    let units = [line(3, 20.0), vec![foot("A", 40.0, 40.0)]].concat();
    let mut game = armies(&units, &[foot("X", 40.0, 45.0), foot("Y", 15.0, 45.0)]).begin();
    assert_eq!(order(&mut game), Some((Face::Advance, 3)));
    game.change(|snapshot| snapshot.state.bag = Bag::new([Die::Army(BLUE), Die::Black]));
    assert_eq!(order(&mut game), Some((Face::Fire, 1)));
}

#[test]
fn he_rallies_a_battered_unit_but_does_not_risk_it_for_a_scratch() {
    let scene = Scene::default()
        .command(BLUE, "Waller", (40.0, 37.0), &[foot("A", 40.0, 40.0)])
        .command(RED, "Hopton", (40.0, 78.0), &[foot("X", 40.0, 75.0)]);
    let mut game = scene
        .victory("objectives: [(name: \"Here\", at: (40, 40)), (name: \"There\", at: (4, 3))]")
        .begin();
    assert_eq!(order(game.with_cohesion("A", 7)), Some((Face::Rally, 1)));
    assert_ne!(order(game.with_cohesion("A", 9)), Some((Face::Rally, 1)));
}

#[test]
fn horse_charges_horse_but_not_the_front_of_pikes() {
    let against = |enemy| {
        order(&mut armies(&[horse("A", 40.0, 40.0)], &[enemy]).begin()).map(|(face, _)| face)
    };
    assert_eq!(against(horse("X", 40.0, 50.0)), Some(Face::Run));
    assert_ne!(against(foot("X", 40.0, 50.0)), Some(Face::Run));
}

#[test]
fn the_marshal_keeps_a_charge_back_until_it_cannot_be_answered() {
    let enemy = [horse("X", 40.0, 49.0), horse("Y", 35.0, 52.0), horse("Z", 45.0, 52.0)];
    let charges = |cohesion, is_the_last_die| {
        let mut game = armies(&[horse("A", 40.0, 40.0)], &enemy).begin();
        if is_the_last_die {
            game.change(|snapshot| snapshot.state.bag = Bag::new([Die::Black]));
        }
        marshals(game.with_cohesion("X", cohesion)).is_some_and(|it| it.deed.face() == Face::Run)
    };
    let [early, late] = [false, true].map(|it| (3..=10).filter(|&foe| charges(foe, it)).count());
    assert!(early < late, "he charges {early} of the eight early, and {late} late");
}

#[test]
fn the_marshal_meets_horse_with_an_ambush_where_the_colonel_charges() {
    let mut game = armies(&[horse("A", 40.0, 40.0)], &[horse("X", 40.0, 52.0)]).begin();
    assert_eq!(order(&mut game), Some((Face::Run, 1)));
    assert_eq!(marshals(&mut game).map(|order| order.deed), Some(Deed::Ambush));
}

#[test]
fn a_battery_that_is_where_it_should_be_unlimbers() {
    let limbered = gun("A", 40.0, 40.0).replace("at:", "formed: Column, at:");
    let mut game = armies(&[limbered], &[foot("X", 40.0, 60.0)]).begin();
    // The first die goes to some foot who are far away.
    for _ in 0..2 {
        assert!(game.unit("A").is_in_file());
        let order = order_by(Computer::Colonel, &mut game).unwrap();
        game.answer(Answer::Order(order));
    }
    assert!(!game.unit("A").is_in_file());
}

#[test]
fn the_marshal_leaves_his_reserve_behind_when_the_line_advances() {
    let units = [line(7, 7.5), vec![foot("Last", 20.0, 2.5)]].concat();
    let goes_too = |computer| {
        let mut game = armies(&units, &[foot("X", 20.0, 60.0)]).begin();
        let order = order_by(computer, &mut game).unwrap();
        assert_eq!(order.deed.face(), Face::Advance);
        order.units.contains(&game.id("Last"))
    };
    assert_eq!(
        [Computer::Colonel, Computer::Marshal(0.try_into().unwrap())].map(goes_too),
        [true, false]
    );
}
