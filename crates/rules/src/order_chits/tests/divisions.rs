//! A corps: divisions' orders, and what they require of their commanders.

use Order::{Attack, Disengage, Hold, Move};

use super::*;

/// Hovey has two brigades under the same order as himself, and Logan holds.
fn corps(order: Order, first_brigadier: Personality) -> Scene {
    let brigades = [
        Brigade::new("McGinnis", order, 30.0, 20.0).of_two().led(first_brigadier, 0),
        Brigade::new("Slack", order, 44.0, 16.0).of_two(),
    ];
    let logan =
        Brigade::new("Logan", Hold, 60.0, 8.0).over(&[Brigade::new("Smith", Hold, 60.0, 16.0)]);
    Scene::new(&[Brigade::new("Hovey", order, 37.0, 10.0).over(&brigades), logan])
}

/// The turn after Hovey, who was attacking, has accepted a new order.
fn hovey_told_to(order: Order, first_brigadier: Personality) -> Game {
    let mut game = corps(Attack, first_brigadier).begin();
    game.send("Hovey", order).roll(Stage::Reaction, &[6]);
    assert_eq!(game.order("Hovey"), order);
    game
}

#[test]
fn a_division_commander_who_fails_his_first_roll_holds_his_brigades_until_he_passes() {
    let mut game = corps(Attack, Rash).face_down();
    game.roll(Stage::Reaction, &[3]);
    assert_eq!(["Hovey", "McGinnis", "Slack"].map(|name| game.order(name)), [Hold; 3]);
    assert!(game.send("Slack", Move).refusal().contains("has taken up his own"));
    game.roll(Stage::Reaction, &[4, 3]);
    assert_eq!(["Hovey", "McGinnis", "Slack"].map(|name| game.order(name)), [Attack, Attack, Hold]);
}

#[test]
fn a_division_with_a_new_order_must_send_one_conforming_order_a_turn_until_all_conform() {
    let mut game = hovey_told_to(Disengage, Methodical);
    assert!(game.refusal().contains("must send a brigade an order that conforms"));
    assert!(game.send("Slack", Move).refusal().contains("does not allow a brigade Move"));
    game.send("Slack", Hold).roll(Stage::Reaction, &[1]);
    assert_eq!(game.order("McGinnis"), Attack, "old orders stand meanwhile");
    assert!(!game.refusal().is_empty());
    game.send("McGinnis", Disengage).roll(Stage::Reaction, &[1, 1]);
    assert_eq!(
        game.refusal(),
        "",
        "orders that are delivered conform, though neither has been obeyed"
    );
}

#[test]
fn a_brigade_conforms_whatever_its_leaders_temper_makes_of_the_order() {
    let mut game = hovey_told_to(Hold, Rash);
    game.send("McGinnis", Hold)
        .roll(Stage::Reaction, &[6, 5])
        .send("Slack", Hold)
        .roll(Stage::Reaction, &[6]);
    assert_eq!((game.order("McGinnis"), game.refusal().as_str()), (Attack, ""));
}

#[test]
fn a_division_cannot_take_away_the_one_order_that_its_own_requires() {
    let mut game = corps(Attack, Methodical).begin();
    game.send("Slack", Hold).roll(Stage::Reaction, &[6]);
    assert!(game.send("McGinnis", Move).refusal().contains("one of his brigades must have Attack"));
}

#[test]
fn under_a_divisions_hold_no_brigade_passes_the_foremost() {
    let mut game = corps(Hold, Methodical).begin();
    game.send("Slack", Move).roll(Stage::Reaction, &[6]);
    assert_eq!(game.mark("Slack 1", go(41.75, 20.0)).refusal(), "");
    assert!(game.mark("Slack 1", go(41.75, 20.1)).refusal().contains("Hold line"));
}

#[test]
fn a_side_with_one_division_is_not_bound_by_table_b() {
    let only =
        Brigade::new("Hovey", Hold, 37.0, 10.0).over(&[Brigade::new("Slack", Attack, 44.0, 16.0)]);
    assert_eq!(Scene::new(&[only]).unopened().until(Stage::FirstOrders).refusal(), "");
}

#[test]
fn corps_and_division_each_have_a_courier_of_their_own() {
    let mut game = corps(Attack, Methodical).begin();
    game.send("Logan", Move).send("Slack", Hold).roll(Stage::Send, &[]);
    let senders: Vec<_> =
        game.told("chits.dispatch").iter().map(|told| told.facts["from"].clone()).collect();
    assert_eq!(senders, ["Grant", "Hovey"]);
}
