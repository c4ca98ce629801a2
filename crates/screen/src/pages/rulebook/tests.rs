//! The rulebook has a place for every value and every refusal, and is reached from them.

use std::collections::BTreeSet;

use galloper_play::game::handbooks;

use super::Rulebook;
use crate::tests::harness::{SOLO, Screen, config};

/// `sources` are the files in which its refusals name their rules.
fn has_a_place_for_everything(scenario: &str, sources: &[&str]) {
    let setup = config(scenario, SOLO).setup;
    let book = Rulebook::new(&setup);
    let shown = book.sections.iter().flat_map(|section| book.values_under(section));
    let shown = BTreeSet::from_iter(shown.map(|value| value.key.clone()));
    assert_eq!(shown, setup.values.by_key.keys().cloned().collect());

    for source in sources {
        let citations = source.split("impl Cited").nth(1).unwrap().split("\n}").next().unwrap();
        for rule in citations.split('"').skip(1).step_by(2) {
            assert!(book.covering(rule).is_some(), "{} has no place for {rule}", setup.rules.title);
        }
    }
}

#[test]
fn every_value_and_every_refusal_has_its_section() {
    let marching = include_str!("../../../../rules/src/common/marching/misorder.rs");
    let [orders, chits, cards, beads, bag] = [
        include_str!("../../../../rules/src/written_orders/answer.rs"),
        include_str!("../../../../rules/src/order_chits/answer.rs"),
        include_str!("../../../../rules/src/command_cards/answer.rs"),
        include_str!("../../../../rules/src/killer_beads/answer.rs"),
        include_str!("../../../../rules/src/dice_bag/answer.rs"),
    ];
    has_a_place_for_everything("simgrad", &[orders]);
    has_a_place_for_everything("crossroads", &[chits]);
    has_a_place_for_everything("key-bridge", &[cards, marching]);
    has_a_place_for_everything("zlett", &[beads, marching]);
    has_a_place_for_everything("cheriton", &[bag, marching]);
}

#[test]
fn a_changed_value_is_shown_beside_the_usual_one() {
    let mut battle = config("simgrad", SOLO);
    battle.settings = vec!["courier_road=30".parse().unwrap()];
    battle.setup = battle.source.set_up(handbooks(), &battle.settings).unwrap();
    let mut screen = Screen::open(Some(battle), 1.0);
    screen.click("Rules").click_first("Couriers");
    assert!(screen.shows("by road: 30\", and not 20\"") && screen.shows("Wally Simon"));
    assert!(screen.shows("Article") && screen.shows("Ruling") && screen.shows("House"));
    assert!(screen.click("Quick reference").shows("30\""));
}

#[test]
fn a_refusal_opens_its_rule() {
    let mut screen = Screen::playing("simgrad", SOLO, 1.0);
    screen.type_in("Order", "3, 99").click("See the rule");
    assert!(screen.shows("An order lists the junctions to pass through"));
}

#[test]
fn the_rules_can_be_read_from_the_title_screen() {
    let mut screen = Screen::open(None, 1.0);
    screen.click("Rules of Dice Bag").click("On screen");
    assert!(screen.shows("Choose a group") && !screen.shows("images/"));
}
