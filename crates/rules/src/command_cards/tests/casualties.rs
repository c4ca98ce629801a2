//! Casualty Cards: what each does, buying them off, and their odds.

use galloper_core::{
    chance::{Dice, Seed, Stream},
    umpire::Viewer,
};

use super::*;
use crate::scenes::command_cards::Game;

/// X fires on A, who is dealt this card.
fn hit(game: &mut Game, card: Casualty) -> &mut Game {
    game.actions(&[Fire(CONFEDERATE)]).casualties(&[card]).pass()
}

/// X and Y fire on A, and W on B, with Grant holding these cards.
fn under_fire(hand: &[u16], cards: &[Casualty]) -> Game {
    let scene =
        Scene::new().brigade(UNION, "Hale", &[foot("A", 40.0, 30.0), foot("B", 60.0, 30.0)]);
    let enemy = [foot("X", 37.0, 38.0), foot("Y", 43.0, 38.0), foot("W", 60.0, 38.0)];
    let mut game = scene.brigade(CONFEDERATE, "Bragg", &enemy).begin();
    game.hand("Grant", hand).actions(&[Fire(CONFEDERATE)]).casualties(cards).pass();
    game
}

#[test]
fn a_card_sends_a_unit_back_three_inches_or_costs_a_stand_or_a_status_level() {
    let after = |card| {
        let mut game = Scene::face_to_face(8.0).begin();
        (hit(&mut game, card).place("A"), game.unit("A").stands(), game.status("Hale"))
    };
    assert_eq!(after(FallBack), ((40.0, 27.0), 5, Some(3)));
    assert_eq!(after(LoseStand), ((40.0, 30.0), 4, Some(3)));
    assert_eq!(after(LoseStatus), ((40.0, 30.0), 5, Some(2)));
}

#[test]
fn status_is_shared_by_a_brigade_and_at_nought_the_card_costs_a_stand() {
    let mut game = Scene::face_to_face(8.0).begin();
    hit(game.set_status("Hale", 1), LoseStatus);
    assert_eq!(
        (game.field().status_of(&game.unit("Hale's second")), game.unit("A").stands()),
        (0, 5)
    );
    hit(&mut game, LoseStatus);
    assert_eq!((game.status("Hale"), game.unit("A").stands()), (Some(0), 4));
}

#[test]
fn a_lone_battery_has_the_status_of_the_nearest_brigade() {
    let scene = Scene::new().brigade(UNION, "Pelham", &[guns("G", 40.0, 30.0)]).brigade(
        CONFEDERATE,
        "Bragg",
        &[foot("X", 40.0, 38.0)],
    );
    let scene = scene.with(UNION, "Hale", "leader: (status: 1)", &[foot("A", 60.0, 20.0)]);
    let mut game =
        scene.with(UNION, "Burke", "leader: (status: 4)", &[foot("B", 30.0, 20.0)]).begin();
    assert_eq!(game.field().status_of(&game.unit("G")), 4);
    hit(&mut game, LoseStatus);
    assert_eq!(["Pelham", "Hale", "Burke"].map(|name| game.status(name)), [None, Some(1), Some(3)]);
}

#[test]
fn a_unit_that_cannot_fall_back_loses_a_stand_and_one_driven_over_the_edge_is_gone() {
    let mut game = Scene::face_to_face(8.0)
        .terrain("River(width: 3, course: [(0, 27.5), (80, 27.5)])")
        .begin();
    assert_eq!((hit(&mut game, FallBack).place("A"), game.unit("A").stands()), ((40.0, 30.0), 4));
    let scene = Scene::new().brigade(UNION, "Hale", &[foot("A", 40.0, 2.0)]).brigade(
        CONFEDERATE,
        "Bragg",
        &[foot("X", 40.0, 9.0)],
    );
    assert!(hit(&mut scene.begin(), FallBack).find("A").is_none());
}

#[test]
fn the_tests_that_a_volley_calls_for_are_one_question() {
    let mut game = under_fire(&[1], &[TestMorale; 3]);
    assert_eq!(game.asked(), Some((UNION, Question::Morale(vec![game.id("A"), game.id("B")]))));
    assert_eq!(
        game.dice(&[25, 25]).pay("Grant", &[1], &["B"]).results("cards.morale"),
        "falls-back, holds"
    );
}

#[test]
fn a_player_is_asked_to_cancel_only_if_he_can_afford_to() {
    assert_eq!(under_fire(&[2, 1], &[FallBack; 3]).asked(), Some((CONFEDERATE, Question::Move)));
    assert_eq!(under_fire(&[3, 1], &[FallBack; 3]).asked(), Some((UNION, Question::BuyOff)));
}

#[test]
fn one_payment_of_whole_cards_cancels_several_unseen_and_gives_no_change() {
    let mut game = under_fire(&[5, 4, 1], &[FallBack, LoseStand, LoseStatus]);
    game.pay("Grant", &[5, 4], &["A", "B"]);
    assert_eq!(
        (game.facts("cards.buy-off", "paid"), game.results("cards.buy-off")),
        ("9".to_owned(), "2".to_owned())
    );
    assert_eq!(
        (game.results("cards.casualty"), game.corps("Grant").hand),
        ("fall-back".to_owned(), vec![Cp(1)])
    );
    assert_eq!(game.battle.snapshot().state.casualty.discards(), [FallBack]);
}

#[test]
fn a_payment_is_refused_if_it_is_short_or_not_held_or_for_a_card_that_is_not_there() {
    let mut game = under_fire(&[5, 5, 2], &[FallBack; 3]);
    let refusals = [
        (game.payment("Grant", &[5, 2], &["A", "B"]), Refusal::TooFewPoints(Cp(8), Cp(7))),
        (game.payment("Grant", &[4], &["A"]), Refusal::NotInHand),
        (game.payment("Lee", &[5], &["A"]), Refusal::NotInHand),
        (game.payment("Grant", &[5], &[]), Refusal::BuysNothing),
        (game.payment("Grant", &[5, 5], &["B", "B"]), Refusal::NoMoreCards("B".to_owned())),
        (game.payment("Grant", &[5], &["X"]), Refusal::NotConcerned("X".to_owned())),
    ];
    for (answer, refusal) in refusals {
        assert_eq!(game.refusal(answer), refusal);
    }
}

#[test]
fn under_the_early_draft_three_points_cancel_a_card() {
    let mut game = Scene::face_to_face(8.0).value("draft", "\"early\"").begin();
    assert_eq!(
        hit(game.hand("Grant", &[3]), LoseStand).pay("Grant", &[3], &["A"]).unit("A").stands(),
        5
    );
}

#[test]
fn the_cheapest_cards_waste_least() {
    let pay = |hand: &[u16], price| {
        cheapest(&hand.iter().copied().map(Cp).collect::<Vec<_>>(), Cp(price))
    };
    assert_eq!(pay(&[5, 4, 3, 1], 4), Some(vec![Cp(3), Cp(1)]));
    assert_eq!(pay(&[5, 3, 3], 4), Some(vec![Cp(5)]));
    assert_eq!((pay(&[2, 1], 4), pay(&[2, 1], 0)), (None, Some(Vec::new())));
}

#[test]
fn nobody_can_tell_a_dealt_card_or_one_that_was_cancelled() {
    let mut games = [[FallBack, LoseStand, LoseStatus], [FallBack, TestMorale, FallBack]]
        .map(|cards| under_fire(&[5, 4], &cards));
    for _ in ["face down", "cancelled"] {
        let [one, other] =
            games.each_mut().map(|game| game.battle.view(Viewer::Side(UNION)).state.clone());
        assert_eq!(one, other);
        for game in games.iter_mut().filter(|game| game.told("cards.buy-off").is_empty()) {
            game.pay("Grant", &[5, 4], &["A", "B"]);
        }
    }
}

#[test]
fn the_odds_on_a_pile_count_the_cards_that_have_not_been_seen() {
    let mut game = under_fire(&[5], &[FallBack; 3]);
    let (decks, unit) = (game.battle.view(Viewer::Both).state.clone(), game.id("A"));
    // 1 − 14/20 × 13/19, then 6/20.
    let odds = [0, 1, 2].map(|cancelled| {
        format!("{:.1}", decks.odds_on(unit, cancelled, |card| card == LoseStand))
    });
    assert_eq!(odds, ["52.1%", "30.0%", "0.0%"]);
}

#[test]
fn the_odds_allow_for_a_shuffle_in_the_middle_of_a_deal() {
    let mut game = Scene::face_to_face(8.0).begin();
    let (a, x, mut decks) = (game.id("A"), game.id("X"), game.battle.snapshot().state);
    decks
        .casualty
        .stack(&[&[FallBack; 7][..], &[LoseStatus; 4], &[TestMorale; 3], &[LoseStand; 5]].concat());
    let mut dice = Dice::new(Seed(1), Stream::Rules);
    for _ in 0..19 {
        decks.casualty.turn(&mut dice);
    }
    // A is dealt the last card, which everyone can tell. X is dealt one of the other nineteen.
    let decks = decks.if_dealt([a, x]);
    assert_eq!(
        [a, x].map(|unit| format!("{:.1}", decks.odds_on(unit, 0, |card| card == LoseStand))),
        ["100.0%", "26.3%"]
    );
}

#[test]
fn more_cards_than_the_deck_holds_are_dealt_in_batches() {
    let scene = Scene::new().brigade(UNION, "Hale", &[foot("A", 40.0, 30.0)]);
    let scene = scene.brigade(
        CONFEDERATE,
        "Bragg",
        &[foot("X", 34.0, 37.0), foot("Y", 40.0, 37.0), foot("W", 46.0, 37.0)],
    );
    let scene = ["fall_back_cards", "lose_status_cards", "test_morale_cards"]
        .into_iter()
        .fold(scene, |scene, key| scene.value(key, "0"));
    let mut game = scene.value("lose_stand_cards", "2").begin();
    assert_eq!(hit(&mut game, LoseStand).results("cards.deal"), "2, 1");
    assert_eq!(game.unit("A").stands(), 2);
}
