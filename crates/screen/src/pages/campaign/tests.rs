//! The campaign screen, driven as a player would drive it.

use std::{fs, path::Path};

use galloper_play::record::{Save, Storage};
use galloper_testing::zlett;

use crate::{Closing, Navigate, tests::harness::Screen};

const FILE: &str = "campaigns/the-war-in-the-west.ron";

fn open(folder: &Path) -> Screen {
    let mut screen = Screen::at(Navigate::Title, Storage::at(folder), 1.0);
    screen.click("Choose The War in the West");
    screen
}

#[test]
fn a_result_is_kept_even_if_the_window_is_closed_on_it_and_the_campaign_is_resumed() {
    let folder = tempfile::tempdir().unwrap();
    let mut screen = open(folder.path());
    screen.click("Parliament: Colonel").click("Royalist: Random").click("Fight Lansdown");
    assert!(screen.click("To the result").offers("Back to the campaign"));
    assert!(open(folder.path()).offers("Fight Roundway Down"));
    assert!(screen.click("Back to the campaign").offers("Fight Roundway Down"));
    let mut later = open(folder.path());
    assert!(
        later.click("Review Lansdown").click("Back to the campaign").offers("Fight Roundway Down")
    );
}

#[test]
fn promotions_and_disgraces_are_shown_and_beginning_again_asks_first() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("campaigns")).unwrap();
    fs::write(
        folder.path().join(FILE),
        include_str!("../../../../../tests/fixtures/campaign-format-1.ron"),
    )
    .unwrap();
    let mut screen = open(folder.path());
    assert!(
        screen.shows("Hopton is promoted to Extraordinary") && screen.shows("Balfour is disgraced")
    );
    assert!(screen.click("Begin again").click("No").offers("Fight Roundway Down"));
    assert!(screen.click("Begin again").click("Yes, begin again").offers("Fight Lansdown"));
}

#[test]
fn a_damaged_file_is_named_and_not_written_over() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("campaigns")).unwrap();
    fs::write(folder.path().join(FILE), "(format: 1, camp").unwrap();
    let screen = open(folder.path());
    assert!(screen.shows("is damaged") && !screen.offers("Fight Lansdown"));
    assert_eq!(fs::read_to_string(folder.path().join(FILE)).unwrap(), "(format: 1, camp");
}

#[test]
fn a_battle_that_is_left_half_way_goes_on_within_its_campaign() {
    let folder = tempfile::tempdir().unwrap();
    let mut screen = open(folder.path());
    screen.click("Fight Lansdown").drop_marker("Left here", 20.0, 20.0);
    screen.click("Game").click("Leave this battle");
    assert!(screen.click("Continue Lansdown").shows("Marker: Left here"));
    drop(screen);

    let mut screen = Screen::at(Navigate::Title, Storage::at(folder.path()), 1.0);
    assert!(screen.click("Continue").shows("Marker: Left here"));
    assert!(screen.click("Game").click("Leave this battle").offers("Continue Lansdown"));
}

#[test]
fn a_campaign_that_cannot_be_saved_offers_another_place_and_goes_on_from_there() {
    let folder = tempfile::tempdir().unwrap();
    let mut screen = Screen::at(Navigate::Title, Storage::nowhere(), 1.0);
    screen.pages().dialogs.look_in(folder.path());
    screen.click("Choose The War in the West").click("Parliament: Colonel").click("Fight Lansdown");
    assert!(
        screen.click("To the result").click("Back to the campaign").shows("Leave this battle?")
    );
    assert!(screen.click("Leave").click("Back").shows("Leave this campaign?"));
    screen.click("Stay").pages().ask_for(Navigate::Quit(Closing::Asked));
    screen.settle().click("Save elsewhere…").pick("Save");
    assert!(screen.pages().closing.is_some());

    let data = folder.path().join("data");
    open(&data).click("Fight Lansdown");
    let copy = folder.path().join("the-war-in-the-west-progress.ron");
    assert!(open(&data).drop_file(&copy).offers("Fight Roundway Down"));
    assert!(open(&data).offers("Fight Roundway Down"));
    assert!(data.join("campaigns/the-war-in-the-west.1.old").exists());
}

#[test]
fn a_save_under_other_rules_that_claims_to_be_the_campaigns_is_played_by_itself() {
    let folder = tempfile::tempdir().unwrap();
    let storage = Storage::at(folder.path());
    open(folder.path()).click("Fight Lansdown").drop_marker("Left here", 20.0, 20.0);
    let awaited = storage.autosaves().battles()[0].open().unwrap().save.config;
    let mut save = Save::from_text(&zlett(u16::MAX)).unwrap();
    save.config.campaign = awaited.campaign;
    save.config.seed = awaited.seed;
    assert!(Screen::at(Navigate::Resume(save), storage, 1.0).offers("Play again"));
}

#[test]
fn a_window_that_has_been_left_open_does_not_undo_a_battle_fought_in_another() {
    let folder = tempfile::tempdir().unwrap();
    let mut first = open(folder.path());
    first.click("Parliament: Colonel").click("Royalist: Random").click("Fight Lansdown");
    first.click("To the result").click("Back to the campaign");
    let mut second = open(folder.path());
    first.click("Fight Roundway Down").click("To the result");
    assert!(second.click("Fight Roundway Down").shows("Cheriton"));
    assert!(open(folder.path()).offers("Review Roundway Down"));
}
