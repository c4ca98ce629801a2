use galloper_core::table::Point;

use super::*;

/// A has this Cohesion, and Waller is so many centimetres behind it.
fn shaken(scene: Scene, gap: f32, cohesion: u8) -> Game {
    let scene = scene.command(BLUE, "Waller", (40.0, 39.25 - cm(gap)), &[foot("A", 40.0, 40.0)]);
    let mut game = scene.command(RED, "Hopton", (40.0, 75.0), &[foot("X", 40.0, 70.0)]).begin();
    game.with_cohesion("A", cohesion);
    game
}

fn rallied(mut game: Game, dice: [u8; 2]) -> [String; 3] {
    game.rolling(&dice).order("Waller", &["A"], Deed::Rally);
    let troops = game.unit("A").troops;
    assert_eq!(game.facts("bag.rally", "new_maximum"), troops.maximum.to_string());
    [game.results("bag.rally"), troops.cohesion.to_string(), troops.maximum.to_string()]
}

#[test]
fn seven_restores_a_point_and_six_lowers_the_maximum_for_good() {
    assert_eq!(rallied(shaken(Scene::default(), 10.0, 6), [3, 4]), ["1", "7", "10"]);
    assert_eq!(rallied(shaken(Scene::default(), 10.0, 6), [3, 3]), ["0", "6", "6"]);
}

#[test]
fn twelve_restores_two_unless_the_option_is_off_or_only_one_is_lost() {
    assert_eq!(rallied(shaken(Scene::default(), 5.0, 6), [6, 6]), ["2", "8", "10"]);
    assert_eq!(rallied(shaken(Scene::default(), 5.0, 9), [6, 6]), ["1", "10", "10"]);
    assert_eq!(
        rallied(shaken(Scene::default().value("perfect_rally", "false"), 5.0, 6), [6, 6]),
        ["1", "7", "10"]
    );
}

#[test]
fn a_rally_needs_an_officer_within_10_cm_who_may_ride_up_first() {
    let mut game = shaken(Scene::default(), 10.1, 6);
    assert_eq!(
        game.objection("Waller", &["A"], Deed::Rally),
        "A is 10.1 cm from an officer, and a Rally needs one to ride within 10 cm"
    );
    let order = Order {
        ride: Some(Point::new(40.0, 37.0)),
        ..game.ordering("Waller", &["A"], Deed::Rally)
    };
    assert_eq!(game.answer(Answer::Order(order)).facts("bag.rally", "distance"), "2.25");
}

#[test]
fn a_unit_at_its_maximum_has_nothing_to_rally() {
    let mut game = shaken(Scene::default(), 5.0, 6);
    game.rolling(&[1, 1]).order("Waller", &["A"], Deed::Rally).afresh("A");
    assert_eq!(
        game.objection("Waller", &["A"], Deed::Rally),
        "A has all the Cohesion that it can have"
    );
}
