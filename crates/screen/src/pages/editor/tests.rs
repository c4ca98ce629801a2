//! The editor, clicked through as a player would.

use std::{fs, path::Path, sync::Arc};

use bevy_egui::egui::{DroppedFile, Event, Key, Modifiers, PointerButton};
use galloper_core::table::{Feature, Point};
use galloper_play::{
    game::handbooks,
    record::{BattleConfig, Storage},
};
use galloper_scenario::{Source, draft::Draft};
use galloper_testing::{changed, meaning};
use tempfile::TempDir;

use super::OpenedDraft;
use crate::{
    Closing,
    app::page_stack::Navigate,
    tests::harness::{SOLO, Screen, config},
};

pub(super) fn on(first: Navigate) -> (Screen, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    (Screen::at(first, Storage::at(folder.path()), 1.0), folder)
}

fn editing(source: &Source) -> (Screen, TempDir) {
    on(Navigate::edit(OpenedDraft::new(source.draft(handbooks()).unwrap(), source)))
}

pub(super) fn zlett() -> (Screen, TempDir) {
    editing(&Source::open("zlett").unwrap())
}

/// The only file in one of the storage's folders.
pub(super) fn filed(folder: &TempDir, name: &str) -> Source {
    let mut files = fs::read_dir(folder.path().join(name)).unwrap();
    Source::read(&files.next().expect("a file").unwrap().path()).unwrap()
}

pub(super) fn unsaved(folder: &TempDir) -> Draft {
    filed(folder, "unsaved").draft(handbooks()).unwrap()
}

#[derive(Debug)]
struct Dropped(std::path::PathBuf);

impl DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        fs::read(&self.0).map_err(|it| it.to_string())
    }
}

impl Screen {
    pub fn drag_cloth(&mut self, [from, to]: [(f32, f32); 2]) -> &mut Self {
        let [from, to] = [from, to].map(|(x, y)| self.spot(x, y));
        self.drag(from, to)
    }

    pub fn retype(&mut self, field: &str, text: &str) -> &mut Self {
        self.click(field).0.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.0.event(Event::Text(text.to_owned()));
        self.settle().0.key_press(Key::Enter);
        self.settle()
    }

    /// Takes the name that the dialog offers.
    pub fn agree_to_the_name(&mut self) -> &mut Self {
        let button = self.buttons().into_iter().find(|label| label.ends_with(" Save"));
        self.click(&button.expect("the dialog is open"))
    }

    pub fn drop_file(&mut self, path: &Path) -> &mut Self {
        self.0.input_mut().dropped_files.push(Arc::new(Dropped(path.to_owned())));
        self.settle()
    }
}

#[test]
fn a_battle_is_built_from_an_empty_table_saved_and_played_under_each_rule_set() {
    for handbook in handbooks() {
        let (mut screen, folder) = on(Navigate::Title);
        screen.click("New scenario").click(&format!("New scenario: {}", handbook.title));
        assert!(screen.shows("has no commands") && !screen.offers("Play now"));
        screen.retype("Title", "Mill Lane").retype("Table width", "60").click("Terrain");
        screen.click("Draw: River").drag_cloth([(50.0, 0.0), (50.0, 70.0)]);
        screen.click("Draw: Road").click_cloth(0.0, 18.0).click_cloth(60.0, 18.0).click("Finish");
        screen.click("Draw: Woods").drag_cloth([(10.0, 20.0), (18.0, 25.0)]);
        screen.click("Victory").click("Draw: New objective").click_cloth(30.0, 18.0);
        let add = format!("Add a {}", handbook.command_is);
        let enemy = format!("Army: {}", Draft::blank(handbook).sides[1].name);
        screen.click("Armies").click(&add).click(&enemy).click(&add);
        assert!(screen.shows("No problems"), "{:#?}", screen.words());
        assert_eq!(screen.pages().scene().ground.bridges().len(), 1);

        screen.click("Save").agree_to_the_name();
        assert!(screen.shows("Saved as mill-lane.ron"));
        assert_eq!(filed(&folder, "scenarios").draft(handbooks()).unwrap().table.x, 60.0);
        screen.click("Play now").click("Game").click("Back to the editor").click("Title screen");
        assert!(screen.click("Play Mill Lane").click("Begin the battle").offers("Advice"));
    }
}

#[test]
fn only_a_scenario_in_gallopers_own_folder_can_be_deleted_and_only_after_a_question() {
    let folder = tempfile::tempdir().unwrap();
    let storage = Storage::at(folder.path());
    let kept = storage.library().scenarios_folder().unwrap().join("mine.ron");
    let elsewhere = folder.path().join("theirs.ron");
    for (path, title) in [(&kept, "\"Mine\""), (&elsewhere, "\"Theirs\"")] {
        fs::write(path, changed("zlett", &[("\"The Town of Zlett\"", title)]).text()).unwrap();
        storage.library().remember(path).unwrap();
    }
    let mut screen = Screen::at(Navigate::Title, storage, 1.0);
    assert!(screen.offers("Play Theirs") && !screen.offers("Delete Theirs"));
    assert!(screen.click("Delete Mine").click("Keep it").offers("Play Mine") && kept.exists());
    assert!(!screen.click("Delete Mine").click("Delete it").offers("Play Mine") && !kept.exists());
}

#[test]
fn terrain_is_reshaped_moved_and_deleted_and_each_is_one_step_to_undo() {
    let (mut screen, _folder) = zlett();
    let town = |screen: &mut Screen| {
        let mut features = screen.pages().scene().ground.features().iter();
        features
            .find(|it| matches!(it, Feature::Town { .. }))
            .map(|it| it.outline().unwrap().0.clone())
    };
    let mut shapes = vec![town(&mut screen)];
    screen.click_cloth(21.0, 18.5);
    for drag in
        [[(20.0, 19.5), (18.5, 21.0)], [(28.0, 15.75), (29.5, 15.5)], [(21.0, 18.5), (21.0, 19.5)]]
    {
        shapes.push(town(screen.drag_cloth(drag)));
    }
    let corners = [(20.0, 14.0), (28.0, 13.5), (29.5, 16.5), (28.0, 20.0), (18.5, 22.0)];
    assert_eq!(shapes[3], Some(corners.map(Point::from).to_vec()));

    let (pos, modifiers) = (screen.spot(29.5, 16.5), Modifiers::NONE);
    screen.0.hover_at(pos);
    for pressed in [true, false] {
        screen.0.event(Event::PointerButton {
            pos,
            button: PointerButton::Secondary,
            pressed,
            modifiers,
        });
    }
    shapes.push(town(screen.settle()));
    assert_eq!((shapes[4].as_ref().map(Vec::len), town(screen.click("Delete"))), (Some(4), None));
    for shape in shapes.iter().rev() {
        assert_eq!(town(screen.click("Undo")), *shape);
    }
    assert!(!screen.offers("Undo") && town(screen.click("Redo")) == shapes[1]);
}

#[test]
fn an_area_can_be_drawn_freehand_and_nothing_is_deleted_while_drawing() {
    let (mut screen, folder) = zlett();
    screen.click_cloth(21.0, 18.5).click("Terrain").click("Draw: Marsh").click_cloth(5.0, 12.0);
    screen.0.key_press(Key::Backspace);
    let way = [(3.0, 10.0), (8.0, 10.0), (11.0, 13.0), (8.0, 16.0), (3.0, 15.0), (3.0, 10.5)];
    let way = way.map(|(x, y)| screen.spot(x, y));
    screen.settle().drag_along(&way);
    let terrain = unsaved(&folder).terrain;
    assert!(
        matches!(&terrain[7], Feature::Marsh { outline } if outline.0.len() == 5),
        "{terrain:?}"
    );
}

#[test]
fn a_problem_points_at_its_place_and_goes_when_it_is_mended() {
    let (mut screen, _folder) = zlett();
    screen.drag_cloth([(17.5, 6.0), (22.0, 6.0)]).click_cloth(1.0, 12.0);
    assert!(screen.shows("Nothing is selected") && !screen.offers("Play now"));
    screen.click("Problem: 4th Arquebusiers would be on top of Globb's 5th");
    assert!(screen.offers("Select 4th Arquebusiers") && screen.offers("Kind: Shot"));
    assert!(screen.click("Delete").offers("Play now"));
}

#[test]
fn troops_are_copied_from_one_scenario_into_another_under_other_rules() {
    let (mut screen, folder) = zlett();
    screen
        .click("Ritter Plonk on the table")
        .click("Copy")
        .click("New")
        .click("New scenario: Dice Bag");
    screen.click("Armies").click("Army: Royalist").click("Paste").click("Select Border Riders");
    screen.click("Quality: Veteran").click("Kind: Dragoons").click("Stands: 2");
    let text = filed(&folder, "unsaved").text().to_owned();
    assert!(
        text.contains("arm: Horse,") && text.contains("troops: (kind: Dragoons, quality: Veteran)"),
        "{text}"
    );
}

#[test]
fn a_deck_is_changed_and_kept_as_house_rules_for_another_battle() {
    let (mut screen, folder) = editing(&Source::open("key-bridge").unwrap());
    screen.click("Rules").click("Command Point cards").click("Add to Command Point cards");
    screen
        .retype("Command Point cards: 16", "9")
        .type_in("Name of the house rules", "Club night")
        .click("Keep");
    assert_eq!(unsaved(&folder).values["cp_deck"][15], 9);

    screen
        .click("Title screen")
        .click("Discard them")
        .click("Choose Stover's Mill")
        .click("Club night");
    screen
        .click("Begin the battle")
        .click("Advice")
        .click("Move")
        .click("Game")
        .click("Leave this battle");
    let autosave =
        Storage::at(folder.path()).autosaves().battles()[0].open().unwrap().save.config.clone();
    let deck = autosave.settings.iter().find(|it| it.key == "cp_deck").unwrap();
    assert_eq!(deck.value[15], 9);
}

#[test]
fn unsaved_work_is_not_lost_without_asking() {
    let (mut screen, folder) = zlett();
    screen.retype("Title", "Second Zlett").click("Title screen").click("Stay").click("Play now");
    // The window is closed in the middle of the trial.
    screen.pages().ask_for(Navigate::Quit(Closing::Asked));
    assert!(screen.settle().shows("Save your changes?") && screen.pages().closing.is_none());
    screen.click("Save them").agree_to_the_name();
    assert!(screen.pages().closing.is_some());
    assert_eq!(
        meaning(&filed(&folder, "scenarios")),
        meaning(&changed("zlett", &[("\"The Town of Zlett\"", "\"Second Zlett\"")])),
    );
    assert_eq!(Storage::at(folder.path()).library().unsaved().len(), 0);
}

#[test]
fn work_that_was_cut_short_is_offered_on_the_title_screen() {
    let (mut screen, folder) = zlett();
    screen.retype("Title", "Second Zlett");
    std::mem::forget(screen);
    let mut screen = Screen::at(Navigate::Title, Storage::at(folder.path()), 1.0);
    assert!(screen.click("Recover Second Zlett").click("Title screen").shows("Save your changes?"));
    assert!(!screen.click("Discard them").shows("Second Zlett"));
}

#[test]
fn a_file_that_something_else_has_changed_is_not_written_over_unasked() {
    let elsewhere = tempfile::tempdir().unwrap();
    let path = elsewhere.path().join("mine.ron");
    fs::write(&path, changed("zlett", &[]).text()).unwrap();
    let (mut screen, folder) = editing(&Source::read(&path).unwrap());
    screen.retype("Title", "Mine").click("Save");
    assert_eq!(Storage::at(folder.path()).library().scenarios()[0].title, "Mine");
    screen.retype("Title", "Mine too").drop_file(&path).click("Save them");
    assert!(screen.shows("Mine too") && screen.shows("Saved as mine.ron"));
    fs::write(&path, "// Another's work").unwrap();
    assert!(screen.retype("Title", "Mine again").click("Save").shows("Something else has changed"));
    assert_eq!(fs::read_to_string(&path).unwrap(), "// Another's work");
}

#[test]
fn a_dropped_file_opens_as_whatever_it_is() {
    let (mut screen, folder) = on(Navigate::Title);
    let mut drop = |source: Source, then: &str| {
        let path = folder.path().join("dropped.ron");
        fs::write(&path, source.text()).unwrap();
        assert!(screen.drop_file(&path).shows(then), "{then}: {:#?}", screen.words());
    };
    drop(
        changed("zlett", &[("Baron Stumpf", "武田 信玄"), ("The Town of", "مدينة")]),
        "Begin the battle",
    );
    drop(changed("war-in-the-west", &[]), "Lansdown");
    drop(changed("zlett", &[("stands: 6", "stands: 60")]), "1 problem");
    drop(changed("zlett", &[("stands: 6", "stnds: 6")]), "did you mean `stands`?");
}

#[test]
fn a_quick_battle_can_be_tested_for_balance_and_played() {
    let (mut screen, _folder) = on(Navigate::Title);
    screen
        .click("Quick battle")
        .click("Quick battle: Killer Beads")
        .click("Another table")
        .click("Edit");
    assert!(screen.click("Test balance").shows("The rules lab"));
    assert!(screen.click("Back to the editor").click("Play now").offers("Advice"));
}

#[test]
fn a_player_arranges_his_own_troops_within_their_zone() {
    let (mut screen, folder) = zlett();
    screen
        .click("Armies")
        .click("Select Bavarian")
        .click("Draw: A zone")
        .drag_cloth([(0.0, 0.0), (48.0, 11.0)]);
    let source = filed(&folder, "unsaved");
    let (mut screen, _folder) = on(Navigate::Battle(BattleConfig {
        setup: source.set_up(handbooks(), &[]).unwrap(),
        source,
        ..config("zlett", SOLO)
    }));
    assert!(!screen.drag_cloth([(24.0, 6.0), (24.0, 14.0)]).offers("Begin the battle"));
    let has_a_stand_at = |screen: &mut Screen, y| {
        screen.pages().scene().figures.iter().any(|it| it.at.distance(Point::new(23.5, y)) < 0.1)
    };
    screen.drag_cloth([(24.0, 14.0), (24.0, 9.0)]).drag_cloth([(24.0, 26.0), (24.0, 25.0)]);
    assert!(has_a_stand_at(&mut screen, 26.0));
    assert!(
        screen.click("Begin the battle").shows("Bavarian: move")
            && has_a_stand_at(&mut screen, 9.0)
    );
}

#[test]
fn names_in_any_script_are_shown_in_the_editor_and_in_battle() {
    let names = ["武田 信玄", "صلاح الدين", "Дмитрий", "शिवाजी", "🐎"];
    let changes = Vec::from_iter(
        ["General Weeb", "Baron Stumpf", "Ritter Plonk", "Duke Farfalle", "Captain Orzo"]
            .map(|it| format!("name: \"{it}\""))
            .into_iter()
            .zip(names.map(|it| format!("name: \"{it}\""))),
    );
    let (mut screen, _folder) = editing(&changed(
        "zlett",
        &Vec::from_iter(changes.iter().map(|(from, to)| (&**from, &**to))),
    ));
    for _ in 0..2 {
        assert!(names.iter().all(|name| screen.shows(&format!("{name} on the table"))));
        if screen.offers("Play now") {
            screen.click("Play now");
        }
    }
}

#[test]
fn ctrl_c_leaves_unsaved_work_to_be_recovered_or_else_offers_another_place() {
    let (mut screen, folder) = zlett();
    screen.retype("Title", "Second Zlett").pages().ask_for(Navigate::Quit(Closing::Interrupted));
    assert_eq!(screen.settle().pages().closing, Some(Closing::Interrupted));
    assert_eq!(Storage::at(folder.path()).library().unsaved()[0].title, "Second Zlett");

    let source = changed("zlett", &[]);
    let editor =
        Navigate::edit(super::OpenedDraft::new(source.draft(handbooks()).unwrap(), &source));
    let mut screen = Screen::at(editor, Storage::nowhere(), 1.0);
    screen.pages().dialogs.look_in(folder.path());
    assert!(screen.retype("Title", "Third Zlett").shows("no copy can be kept for recovery"));
    screen.pages().ask_for(Navigate::Quit(Closing::Interrupted));
    assert!(screen.settle().shows("Leave this scenario?") && screen.pages().closing.is_none());
    screen.click("Save elsewhere…").agree_to_the_name();
    assert!(screen.pages().closing.is_some() && folder.path().join("third-zlett.ron").exists());
}

#[test]
fn a_scenario_that_is_not_utf_8_is_still_listed_and_says_how_to_mend_it() {
    let folder = tempfile::tempdir().unwrap();
    let storage = Storage::at(folder.path());
    let source = changed("zlett", &[("Baron Stumpf", "Кутузов")]);
    let path = storage.library().scenarios_folder().unwrap().join("borodino.ron");
    fs::write(path, encoding_rs::WINDOWS_1251.encode(source.text()).0).unwrap();
    assert!(Screen::at(Navigate::Title, storage, 1.0).click("Play borodino").shows("is not UTF-8"));
}

#[test]
fn a_change_of_rule_set_says_what_it_has_changed_and_can_be_undone() {
    let (mut screen, folder) = zlett();
    screen.click("Rule set").click("Change to: Dice Bag");
    assert!(screen.shows("Pike becomes Pike and shot") && screen.shows("No problems"));
    assert_eq!(unsaved(&folder).rules, "dice-bag");
    assert!(!screen.click("Undo").shows("becomes") && !screen.shows("Not saved"));
}

#[test]
fn a_command_can_arrive_by_the_clock() {
    let (mut screen, folder) = zlett();
    screen.retype("Starts at", "2 pm").click("Armies").click("Select Baron Stumpf");
    assert!(screen.retype("By the clock", "14:40").shows("No problems"));
    let setup = filed(&folder, "unsaved").set_up(handbooks(), &[]).unwrap();
    assert_eq!(setup.when(setup.commands[1].arrives), "bound 3 (14:30)");
}
