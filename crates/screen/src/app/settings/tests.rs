//! The settings, changed as a player would change them.

use bevy_egui::egui::{Key, vec2};
use galloper_core::table::Measure;
use galloper_play::record::{Scale, Storage};
use galloper_testing::changed;

use super::zoom;
use crate::{
    app::page_stack::Navigate,
    tests::harness::{SOLO, Screen, config},
    widgets::theme::contrast,
};

#[test]
fn settings_are_still_in_force_when_the_window_is_next_opened() {
    let folder = tempfile::tempdir().unwrap();
    let mut screen = Screen::at(Navigate::Title, Storage::at(folder.path()), 1.0);
    screen.click("Settings").click("Lengths: Centimetres").click("Colours: Colour-blind");
    screen.click("Interface size: 125%").click("Done");
    drop(screen);

    let battle = Navigate::Battle(config("simgrad", SOLO));
    let mut screen = Screen::at(battle, Storage::at(folder.path()), 1.0);
    assert_eq!(screen.0.ctx.zoom_factor(), 1.25);
    assert!(screen.click("Rules").click("The threat zone").shows("within 20.32 cm of an enemy"));
    let [french, british] = screen.pages().scene().coats().0;
    assert!(contrast(french, british) > 7.0);
}

#[test]
fn the_interface_grows_with_the_window_but_never_outgrows_it() {
    let windows = [vec2(1280.0, 720.0), vec2(1920.0, 1080.0), vec2(3840.0, 2160.0)];
    assert_eq!(windows.map(|window| zoom(None, window)), [1.0, 1.25, 2.5]);
    assert_eq!(windows.map(|window| zoom(Some(Scale(300)), window)), [1.125, 1.625, 3.0]);
    assert_eq!(zoom(Some(Scale(0)), windows[0]), 0.75);
    assert_eq!(zoom(None, vec2(960.0, 540.0)), 0.75);
}

#[test]
fn f1_lists_the_keys_of_the_rule_set_in_hand() {
    let mut screen = Screen::playing("crossroads", SOLO, 1.0);
    screen.0.key_press(Key::F1);
    assert!(screen.settle().shows("Mark a chit from the tray") && screen.shows("Undo; redo"));
    assert!(!screen.click("Done").shows("Undo; redo"));
}

#[test]
fn a_length_in_a_name_is_not_converted() {
    let names =
        [("Baron Stumpf", r#"Stumpf's 3\" Guns"#), ("\"The Town of Zlett", r#""The 12\" Wall"#)];
    let battle = crate::tests::harness::config_of(changed("zlett", &names), SOLO);
    let mut screen = Screen::on(Navigate::SetUp(battle), 1.0);
    screen.pages().settings.preferences.lengths = Some(Measure::Centimetres);
    assert!(screen.settle().shows("The 12\" Wall"));
    screen.click("Begin the battle").click("Select Stumpf's 3\" Guns");
    screen.click("Rules").click("Quick reference");
    assert!(screen.shows(" cm") && !screen.shows("7.62 cm Guns") && !screen.shows("cm Wall"));
}
