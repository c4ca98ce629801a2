//! The colonel's judgement, in small scenes.

use super::*;
use crate::{
    chance::{Bag, Seed},
    opponent::{Computer, Staff},
    rules::dice_bag::{
        Deed, Die, Face, Load,
        tests::{BLUE, Game, RED, Scene, armies, face_to_face, foot, horse},
    },
};

/// The face of his order and how many units it is for, if he gives one.
fn order(game: &mut Game) -> Option<(Face, usize)> {
    match Staff::new(Seed(0)).answer(Computer::Colonel, &game.battle.question().unwrap()).unwrap() {
        Answer::Order(order) => Some((order.deed.face(), order.units.len())),
        _ => None,
    }
}

fn line(count: u8, y: f32) -> Vec<String> {
    (0..count).map(|it| foot(&format!("F{it}"), 10.0 + 5.0 * f32::from(it), y)).collect()
}

#[test]
fn a_whole_line_advances_on_one_die() {
    assert_eq!(
        order(&mut armies(&line(4, 30.0), &[foot("X", 18.0, 60.0)]).begin()),
        Some((Face::Advance, 4))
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
