use galloper_core::table::Point;
use galloper_play::record::Save;
use galloper_scenario::Source;
use galloper_testing::{fixtures, played};

use crate::{
    Navigate,
    tests::harness::{HOT_SEAT, SOLO, Screen},
};

fn resumed(scenario: &str, turn: u16) -> Screen {
    let save = Save::from_text(&played(&Source::open(scenario).unwrap(), turn));
    Screen::on(Navigate::Resume(save.unwrap()), 1.0)
}

fn has_troops_at(screen: &mut Screen, x: f32, y: f32) -> bool {
    let mut stands = screen.pages().scene().figures.iter().filter(|it| it.base().is_some());
    stands.any(|it| it.at.distance(Point::new(x, y)) < 1.0)
}

#[test]
fn the_hand_moves_and_alters_an_enemy_unit_and_each_act_is_logged_and_can_be_undone() {
    let mut screen = Screen::playing("zlett", HOT_SEAT, 1.0);
    let [from, to] = [(24.0, 6.0), (24.0, 11.0)].map(|(x, y)| screen.spot(x, y));
    screen.click("Game").click("The umpire's hand").drag(from, to);
    assert!(screen.shows("The umpire moves Globb's 5th") && has_troops_at(&mut screen, 24.0, 11.0));
    assert!(screen.click("Stands: −").shows("Stands: 5, from 6"));
    assert!(
        !screen.click("Undo").click("Undo").shows("The umpire moves")
            && !has_troops_at(&mut screen, 24.0, 11.0)
    );
    assert!(
        screen.click("Redo").click("Play on").shows("Milanese: move")
            && has_troops_at(&mut screen, 24.0, 11.0)
    );
}

#[test]
fn the_hand_says_why_a_piece_cannot_go_somewhere() {
    let mut screen = Screen::playing("zlett", SOLO, 1.0);
    let [from, to] = [(24.0, 6.0), (24.0, -1.0)].map(|(x, y)| screen.spot(x, y));
    screen.click("Game").click("The umpire's hand").drag(from, to);
    assert!(screen.shows("It must stay on the table") && !screen.offers("Undo"));
}

#[test]
fn a_marker_leaves_the_orders_in_hand_as_they_were_and_can_be_lifted() {
    let mut screen = Screen::playing("simgrad", SOLO, 1.0);
    screen.click("Junction 3").click("Junction 4").drop_marker("Mud", 40.0, 30.0);
    assert!(screen.shows("Marker: Mud") && screen.shows("3 › 4, hold"));
    assert!(
        !screen.click("Game").click("The umpire's hand").click("Lift Mud").shows("Marker: Mud")
    );
}

#[test]
fn a_review_during_play_keeps_the_enemys_secrets_and_one_afterwards_shows_them() {
    let mut screen = resumed("simgrad", 3);
    screen
        .click("Game")
        .click("Review or rewind")
        .click("Go to: The first orders")
        .click("British");
    assert!(screen.shows("as the French army saw it") && !screen.offers("Every secret"));
    let orders = |screen: &Screen| screen.words().iter().filter(|it| it.contains('›')).count();
    let known = orders(&screen);

    let mut screen = resumed("simgrad", u16::MAX);
    screen.click("Review the battle").click("Go to: The first orders").click("British");
    assert!(orders(&screen) > known);
    assert_eq!(orders(screen.click("French eyes")), known);
    assert!(screen.click("Back to the result").offers("Play again"));
}

#[test]
fn every_moment_of_every_finished_fixture_can_be_reviewed() {
    for path in fixtures::saves().filter(|path| path.to_string_lossy().ends_with(".over.ron")) {
        let mut screen = Screen::on(Navigate::Resume(Save::open(&path).unwrap()), 1.0);
        screen.click("Review the battle");
        for _ in 0..7 {
            screen.click_first("Earlier ");
        }
        assert!(screen.words().contains(&"The table as it was set out".to_owned()));
    }
}

#[test]
fn a_lone_player_can_rewind_and_the_battle_that_he_leaves_is_kept() {
    let mut screen = resumed("zlett", 4);
    screen.click("Game").click("Review or rewind").click("Go to: The end of bound 1");
    assert!(
        screen.click("Rewind to here").shows("Bound 2 of 10")
            && screen.shows("It had reached bound 4")
    );
    screen.click("Game").click("Leave this battle").click("Earlier battles");
    assert!(screen.click_first("Take up: The Town of Zlett, Bound 4").shows("Bound 4 of 10"));
}

#[test]
fn two_players_cannot_rewind() {
    let mut screen = Screen::playing("zlett", HOT_SEAT, 1.0);
    assert!(!screen.click("Game").click("Review").click("Earlier bound").shows("Rewind"));
}
