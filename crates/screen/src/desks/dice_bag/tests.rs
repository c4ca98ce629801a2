//! The panels of Dice Bag, driven as a player would drive them.

use bevy_egui::egui::Key;
use galloper_core::{
    table::Side,
    umpire::{Reach, Threat},
};

use crate::{
    table_view::scene::Zone,
    tests::harness::{HOT_SEAT, SOLO, Screen},
};

const ONWARD: [&str; 8] = [
    "Give the order",
    "Fire the guns",
    "Ride",
    "Stay",
    "Open fire",
    "Run at them",
    "Let them by",
    "Pass",
];

/// The Parliament's first die, with nobody having moved.
fn first_die() -> Screen {
    let mut screen = Screen::playing("cheriton", HOT_SEAT, 1.0);
    while !screen.shows("Parliament: your die") {
        screen.decline();
    }
    screen
}

impl Screen {
    fn decline(&mut self) {
        let next = ONWARD.into_iter().find(|label| self.offers(label));
        self.click(next.unwrap());
    }
}

#[test]
fn cheriton_is_played_to_a_verdict() {
    let mut screen = Screen::playing("cheriton", SOLO, 1.0);
    assert!(screen.follow_advice(&ONWARD, "Play again").shows("Cohesion lost"));
}

#[test]
fn units_clicked_one_by_one_take_one_order_from_their_commander_and_fill_one_slot() {
    let mut screen = first_die();
    assert!(
        screen.shows("that the turn ends before your next die") && !screen.offers("Give the order")
    );
    screen.click_cloth(43.0, 9.0).click_cloth(47.0, 9.0).click_cloth(45.0, 14.0);
    assert!(screen.shows("Balfour: Advance with 2 units"));
    assert!(
        screen
            .click("Give the order")
            .shows("Balfour: Advance for Balfour's Horse and Middleton's Horse")
    );
}

#[test]
fn units_of_two_wings_are_refused_in_words() {
    let mut screen = first_die();
    screen.click_cloth(43.0, 9.0).click_cloth(9.0, 9.0).click_cloth(28.0, 14.0);
    assert!(
        screen.shows("who orders others' units only within 10 cm")
            && !screen.offers("Give the order")
    );
}

#[test]
fn orders_that_nobody_can_take_say_why_and_an_ambush_shows_its_reach() {
    let mut screen = first_die();
    screen.click("Select Waller").click_cloth(17.0, 9.5);
    assert!(
        screen.click("Order: Run").shows("and a Run is 20 cm") && !screen.offers("Give the order")
    );
    assert!(screen.click("Order: Ambush").shows(" alone"));
    let covers =
        |zone: &&Zone| zone.threat == Threat::Ambush && zone.reach != Reach::Arcs(Vec::new());
    assert_eq!(
        screen
            .click("Give the order")
            .pages()
            .scene()
            .zones
            .iter()
            .filter(covers)
            .map(|zone| zone.side)
            .next(),
        Some(Side::One)
    );
}

#[test]
fn one_button_passes_the_remaining_dice() {
    let mut screen = first_die();
    screen.click("Pass the rest");
    while !screen.shows("Turn 2 of") {
        assert!(!screen.shows("Parliament: your die"));
        screen.decline();
    }
}

/// With a Run drafted for Haselrig's wing, some of whom will fall short.
fn a_ragged_charge() -> Screen {
    let mut screen = Screen::playing("cheriton", SOLO, 1.0);
    while !screen.shows(" will not reach ") {
        if screen.offers("Advice") {
            screen.click("Advice");
        }
        screen.decline();
        for label in ["Select Haselrig", "Order: Run"] {
            if screen.shows("your die") && screen.offers(label) {
                screen.click(label);
            }
        }
    }
    screen
}

#[test]
fn a_run_names_those_who_will_not_reach_their_target() {
    assert!(a_ragged_charge().shows(": Run with "));
}

#[test]
fn an_order_is_forgotten_with_the_group_that_it_was_drafted_for() {
    let mut screen = a_ragged_charge();
    screen.press(Key::Escape).click("Select Haselrig");
    assert!(screen.offers("Order: Run") && !screen.offers("Give the order"));
}
