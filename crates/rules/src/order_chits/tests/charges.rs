//! Charges: reach, defensive fire, and the opposed roll.

use Order::{Attack, Hold};

use super::*;

const MISSES: [u8; 8] = [1; 8];

fn hale() -> Brigade {
    Brigade::new("Hale", Attack, 40.0, 30.0)
}

/// Hale charges Bragg, whose fire misses, and then these dice are rolled.
fn charge(dice: &[u8]) -> Game {
    let mut game = Scene::face_to_face(5.0).begin();
    game.charge("Hale 1", "Bragg 1").roll(Stage::Charges, &[&MISSES, dice].concat());
    game
}

#[test]
fn foot_charges_eight_inches_and_horse_fourteen_less_what_the_ground_costs() {
    let can_charge = |scene: Scene| scene.begin().charge("Hale 1", "Bragg 1").refusal().is_empty();
    let horse =
        |gap: f32| Scene::new(&[hale().of(&[Brigade::HORSE])]).against(&[Scene::bragg(gap + 0.25)]);
    let over_a_wall = |gap| Scene::face_to_face(gap).terrain("Wall(course: [(30, 33), (50, 33)])");
    assert_eq!([8.0, 8.01].map(Scene::face_to_face).map(can_charge), [true, false]);
    assert_eq!([14.0, 14.01].map(horse).map(can_charge), [true, false]);
    assert_eq!([6.0, 6.01].map(over_a_wall).map(can_charge), [true, false]);
}

#[test]
fn a_charge_that_is_allowed_reaches_a_target_that_stays_put() {
    for scene in [
        Scene::face_to_face(8.0),
        Scene::face_to_face(6.0).terrain("Wall(course: [(30, 33), (50, 33)])"),
    ] {
        assert_eq!(
            scene
                .begin()
                .charge("Hale 1", "Bragg 1")
                .roll(Stage::Movement, &[])
                .results("chits.charge"),
            "contact"
        );
    }
}

#[test]
fn shaken_troops_cannot_be_marked_to_charge_and_those_shaken_by_first_fire_do_not_start() {
    let mut game = Scene::face_to_face(5.0).begin();
    assert!(
        game.morale("Hale 1", Morale::Shaken)
            .charge("Hale 1", "Bragg 1")
            .refusal()
            .contains("good morale")
    );
    game.morale("Hale 1", Morale::Good)
        .charge("Hale 1", "Bragg 1")
        .until(Stage::Movement)
        .morale("Hale 1", Morale::Shaken);
    assert_eq!(game.step().results("chits.charge"), "balks");
}

#[test]
fn the_defender_holds_on_a_tie_and_the_loser_falls_back_and_tests() {
    let mut held = charge(&[3, 4, 3, 4, 6, 6]);
    assert_eq!(
        (held.results("chits.melee").as_str(), held.gap("Hale 1", "Bragg 1")),
        ("defender", 4.0)
    );
    assert_eq!([held.unit("Hale 1").figures(), held.unit("Bragg 1").figures()], [15, 15]);

    let mut won = charge(&[5, 5, 3, 4, 1, 1]);
    assert_eq!((won.results("chits.melee").as_str(), won.place("Hale 1").1), ("attacker", 35.0));
    assert_eq!(
        (won.unit("Bragg 1").figures(), won.unit("Bragg 1").troops.morale),
        (13, Morale::Shaken)
    );
}

#[test]
fn a_holding_defender_keeps_its_fire_for_the_charge_and_a_charger_that_it_shakes_recoils() {
    let mut game = Scene::face_to_face(5.0).begin();
    assert!(game.charge("Hale 1", "Bragg 1").until(Stage::Charges).told("chits.fire").is_empty());
    game.roll(Stage::Charges, &[6, 6, 6, 6, 1, 1, 1, 1, 1, 1]);
    assert_eq!(
        (game.results("chits.charge").as_str(), game.told("chits.melee").len()),
        ("contact, recoils", 0)
    );
}

#[test]
fn each_factor_is_worth_what_the_table_says() {
    let margin = |scene: Scene, morale| {
        let mut game = scene.begin();
        let field = game.morale("Bragg 1", morale).field();
        field
            .clash(&[&game.unit("Hale 1")], &game.unit("Bragg 1"), false)
            .margin([7, 7], field.values())
    };
    let on = |bragg: Brigade| Scene::new(&[hale()]).against(&[bragg]);
    let hill = |y: f32| {
        format!("Hill(outline: [(20, {}), (60, {0}), (60, {}), (20, {1})])", y - 3.0, y + 3.0)
    };
    let table = [
        (on(Scene::bragg(5.0)), 0),
        (on(Scene::bragg(5.0).of(&["arm: Foot, stands: 2"])), 2),
        (on(Scene::bragg(5.0).led(Methodical, 2)), -2),
        (on(Scene::bragg(5.0).placed("facing: 90")), 3),
        (on(Scene::bragg(5.0).in_column()), 2),
        (Scene::new(&[hale().of(&[Brigade::HORSE])]).against(&[Scene::bragg(5.0)]), 1),
        (on(Scene::bragg(5.0)).terrain(&hill(30.0)), 1),
        (on(Scene::bragg(5.0)).terrain(&hill(36.0)), -1),
        (on(Scene::bragg(5.0)).terrain("Wall(course: [(30, 35), (50, 35)])"), -1),
    ];
    for (index, (scene, expected)) in table.into_iter().enumerate() {
        assert_eq!(margin(scene, Morale::Good), expected, "row {index}");
    }
    assert_eq!(margin(on(Scene::bragg(5.0)), Morale::Shaken), 2);
}

#[test]
fn a_charge_on_the_flank_lines_up_against_it_and_takes_no_fire() {
    let mut game = Scene::new(&[hale().placed("facing: 10")])
        .against(&[Scene::bragg(6.0).placed("facing: 90")])
        .begin();
    game.charge("Hale 1", "Bragg 1").until(Stage::Charges);
    assert!(
        game.unit("Hale 1").body.pose().facing.abs_diff_eq(Point::Y, 1e-4)
            && game.gap("Hale 1", "Bragg 1") == 0.0
    );
    assert_eq!(
        (game.step().results("chits.charge").as_str(), game.told("chits.fire").len()),
        ("flank", 0)
    );
}

#[test]
fn mutual_charges_meet_midway_and_both_rebound_from_a_tie() {
    let mut game =
        Scene::new(&[hale()]).against(&[Brigade::new("Bragg", Attack, 40.0, 36.75)]).begin();
    game.charge("Hale 1", "Bragg 1").charge("Bragg 1", "Hale 1").until(Stage::Charges);
    assert!((game.place("Hale 1").1 - 33.0).abs() <= 0.5);
    game.roll(Stage::Charges, &[3, 4, 3, 4]);
    assert_eq!(
        (game.results("chits.melee").as_str(), game.gap("Hale 1", "Bragg 1")),
        ("drawn", 2.0)
    );
}

#[test]
fn two_chargers_add_their_stands_and_beaten_guns_are_taken() {
    let pair = Brigade::new("Hale", Attack, 40.0, 30.0).of_two();
    let mut game = Scene::new(&[pair])
        .against(&[Brigade::new("Bragg", Hold, 40.0, 36.0).of(&[Brigade::GUNS])])
        .begin();
    game.charge("Hale 1", "Bragg 1")
        .charge("Hale 2", "Bragg 1")
        .roll(Stage::Charges, &[&MISSES[..], &[1, 1, 3, 4]].concat());
    assert_eq!(game.told("chits.melee")[0].facts["margin"], 1);
    assert!(game.field().regiment(game.unit_id("Bragg 1")).is_none());
}

#[test]
fn a_routed_unit_that_is_caught_loses_a_stand_and_runs_with_no_roll() {
    let mut game = Scene::face_to_face(5.0).begin();
    game.charge("Hale 1", "Bragg 1")
        .until(Stage::Movement)
        .morale("Bragg 1", Morale::Routed)
        .roll(Stage::Charges, &[]);
    assert_eq!(
        (
            game.unit("Bragg 1").stands(),
            game.gap("Hale 1", "Bragg 1"),
            game.told("chits.melee").len()
        ),
        (3, 6.0, 0)
    );
}
