//! The colonel's judgement and the marshal's, in small scenes.

use galloper_core::chance::{Seed, Stream};

use super::*;
use crate::{
    Computer, Staff,
    scenes::killer_beads::{BLUE, Game, RED, Scene, globb, unit},
};

fn colonel(game: &mut Game) -> Answer {
    let view = game.battle.question().unwrap();
    KillerBeads::colonel(
        &view,
        view.decision().unwrap().side,
        &mut (),
        &mut Dice::new(Seed(0), Stream::Rules),
    )
}

/// A large army, so that one general's death is far from breaking it.
fn army(beads_return: &str) -> Scene {
    let reserves: Vec<String> = (0..6u8)
        .map(|it| unit(&format!("R{it}"), "Pike", 20.0, 10.0 + 2.0 * f32::from(it)))
        .collect();
    globb(5.0).command(BLUE, "Stumpf", (20.0, 5.0), &reserves).value("beads_return", beads_return)
}

fn beads_taken(scene: &Scene, beads: u8) -> u8 {
    let mut game: Game = scene.game();
    game.with_beads("Globb", beads).start_at("Transfer", &[]);
    let Answer::Transfer(transfer) = colonel(&mut game) else { panic!("he transfers") };
    transfer.values().sum()
}

#[test]
fn he_takes_the_beads_that_would_linger_and_leaves_those_that_a_lost_stand_will_shed() {
    assert_eq!([1, 5].map(|beads| beads_taken(&army("true"), beads)), [1, 0]);
}

#[test]
fn a_general_who_is_as_good_as_dead_takes_everything_unless_it_would_all_come_back() {
    let heavy = |returns| army(returns).value("general_worth", "2");
    assert_eq!(beads_taken(&heavy("false"), 15), 15);
    assert!(beads_taken(&heavy("true"), 15) < 15);
}

#[test]
fn a_general_rides_to_the_unit_that_is_about_to_fight() {
    let units = [unit("A", "Pike", 20.0, 40.0), unit("B", "Guns", 50.0, 30.0)];
    let scene = Scene::default().command(BLUE, "Weeb", (36.0, 34.0), &units).command(
        RED,
        "Linguini",
        (20.0, 60.0),
        &[unit("X", "Pike", 20.0, 44.0)],
    );
    let mut game: Game = scene.game();
    let answer = colonel(game.start_at("First Move", &[]));
    game.answer(answer);
    let (field, pikes) = (game.field(), game.unit("A"));
    assert!(field.is_in_contact(&pikes));
    let distance = field.distance_to_general(&pikes).unwrap();
    assert!(distance.0 < 6.0, "{distance:?} from its centre, where he was 17\"");
}

#[test]
fn horse_rides_down_shot_and_leaves_the_front_of_pikes_alone() {
    for (kind, attacks) in [("Shot", true), ("Pike", false)] {
        let scene = Scene::default()
            .command(BLUE, "Weeb", (40.0, 35.0), &[unit("A", "HeavyHorse", 40.0, 40.0)])
            .command(RED, "Linguini", (40.0, 60.0), &[unit("X", kind, 40.0, 48.0)]);
        let mut game: Game = scene.game();
        let answer = colonel(game.start_at("First Move", &[]));
        let horse = game.answer(answer).unit("A");
        assert_eq!(game.field().is_in_contact(&horse), attacks, "{kind}");
    }
}

#[test]
fn the_marshal_leaves_his_reserve_behind_when_the_line_advances() {
    let line = (0..7u8).map(|it| unit(&it.to_string(), "Pike", 20.0 + 5.0 * f32::from(it), 8.5));
    let units = Vec::from_iter(line.chain([unit("Last", "Pike", 22.0, 2.5)]));
    let scene = Scene::default().command(BLUE, "Weeb", (35.0, 4.0), &units);
    let scene = scene.command(RED, "Linguini", (40.0, 70.0), &[unit("X", "Shot", 20.0, 60.0)]);
    let gets_to = |computer| {
        let mut game: Game = scene.game();
        let view = game.start_at("First Move", &[]).battle.question().unwrap();
        game.answer(Staff::new(Seed(0)).answer(computer, &view).unwrap());
        game.unit("Last").body.centre().y.floor()
    };
    assert_eq!(
        [Computer::Colonel, Computer::Marshal(0.try_into().unwrap())].map(gets_to),
        [8.0, 3.0]
    );
}
