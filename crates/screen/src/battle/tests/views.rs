//! The views, the folding panels and the last turn, as a player comes on them.

use bevy_egui::egui::{Key, vec2};

use galloper_core::umpire::Viewer;
use galloper_testing::COLONELS;
use image::Rgb;

use crate::{
    battle::panels::standing,
    tests::harness::{SOLO, Screen, config},
};

const ONE_OF_EACH: [&str; 5] = ["simgrad", "crossroads", "key-bridge", "zlett", "cheriton"];

#[test]
fn every_rule_set_has_every_view_with_its_key() {
    for scenario in ONE_OF_EACH {
        let mut screen = Screen::playing(scenario, SOLO, 1.0);
        for view in ["View: Danger", "View: Command", "View: Orders"] {
            assert!(screen.click(view).shows("Key: "), "{scenario}, {view}");
            assert!(screen.pages().scene().shading.is_some(), "{scenario}, {view}");
        }
        assert!(!screen.click("View: Table").shows("Key: "), "{scenario}");
    }
}

#[test]
fn the_table_has_seven_tenths_of_a_small_window_until_a_panel_is_opened() {
    let window = vec2(1366.0, 768.0);
    for scenario in ONE_OF_EACH {
        let mut screen = Screen::playing(scenario, SOLO, 1.0);
        screen.0.set_size(window);
        let table = screen.unfold(false).settle().pages().scene().viewport.frame();
        assert!(table.area() > 0.7 * window.x * window.y, "{scenario}: {table}");
        assert!(!screen.shows("Dispatches") && screen.click("Log").shows("Dispatches"));
        assert!(!screen.shows("Delegate all") && screen.click("Armies").shows("Delegate all"));
    }
}

#[test]
fn the_projector_view_has_only_the_table_the_turn_and_the_score() {
    let mut screen = Screen::playing("zlett", SOLO, 1.0);
    assert!(screen.press(Key::B).shows("Now: ") && screen.shows("Bound 1 of"));
    assert!(!screen.offers("Advice") && !screen.shows("Dispatches"));
    assert!(screen.click("Back to the panels").offers("Advice"));
}

#[test]
fn a_view_is_not_worked_out_again_while_nothing_changes() {
    let mut screen = Screen::playing("zlett", SOLO, 1.0);
    let first = screen.press(Key::Z).pages().scene().shading.clone().unwrap();
    let later = screen.settle().pages().scene().shading.clone().unwrap();
    assert!(std::sync::Arc::ptr_eq(&first, &later));
}

#[test]
fn the_last_turn_can_be_replayed() {
    let mut screen = Screen::playing("zlett", SOLO, 1.0);
    while !screen.offers("Replay") {
        screen.press(Key::H).press(Key::Space);
    }
    let now = screen.pages().scene().figures.clone();
    screen.click_in_no_time("Replay");
    assert_ne!(screen.pages().scene().figures, now);
    assert_eq!(screen.settle().pages().scene().figures, now);
}

#[test]
fn a_picture_is_saved_of_the_view_that_is_up() {
    let (mut screen, folder) = (Screen::playing("zlett", SOLO, 1.0), tempfile::tempdir().unwrap());
    screen.pages().dialogs.look_in(folder.path());
    screen.click("View: Danger").click("Game").click("Save picture…").press(Key::Enter);
    let picture = std::fs::read(screen.pages().dialogs.written().unwrap()).unwrap();
    let picture = image::load_from_memory(&picture).unwrap();
    let is_danger = |pixel: &&Rgb<u8>| pixel[0] > 200 && pixel[1] > 100 && pixel[2] < 90;
    assert!(picture.into_rgb8().pixels().filter(is_danger).count() > 5000);
}

#[test]
fn a_space_that_comes_as_a_question_appears_does_not_answer_it() {
    let mut screen = Screen::playing("zlett", SOLO, 1.0);
    screen.0.key_press(Key::Space);
    screen.0.step();
    for _ in 0..40 {
        screen.pages().advance(10.0);
    }
    screen.0.key_press(Key::Space);
    let mut patient = Screen::playing("zlett", SOLO, 1.0);
    assert_eq!(screen.settle().words(), patient.press(Key::Space).words());
}

#[test]
fn an_army_is_said_to_waver_before_it_breaks_and_not_as_it_takes_the_field() {
    let mut game = config("cheriton", SOLO).begin();
    let mut warnings = Vec::new();
    while game.verdict().is_none() {
        warnings.push(standing::in_brief(&game.view(Viewer::Both)).contains("waver"));
        game.take_step(COLONELS);
    }
    assert!(!warnings[0] && warnings.contains(&true));
}
