//! Delegation, advice, a marshal for an opponent, and watching.

use bevy_egui::egui::{Event, Key, Modifiers};
use galloper_opponent::Budget;

use crate::tests::harness::{HOT_SEAT, SOLO, Screen};

impl Screen {
    /// Presses the gold button until something is shown, and counts the presses.
    fn press_on(&mut self, until: &str) -> usize {
        (0..400)
            .find(|_| {
                self.shows(until) || {
                    self.0.key_press(Key::Space);
                    self.settle();
                    false
                }
            })
            .unwrap_or_else(|| panic!("no {until} among {:#?}", self.words()))
    }
}

#[test]
fn with_everything_delegated_the_player_is_asked_once_a_turn() {
    for (scenario, turns) in [("crossroads", 12), ("zlett", 10), ("roundway-down", 12)] {
        let mut screen = Screen::playing(scenario, SOLO, 1.0);
        screen.click("Delegate all");
        // An odd press is for first orders, or for the question at which he delegated.
        assert!(screen.press_on("Play again") <= turns + 1, "{scenario}");
    }
}

#[test]
fn delegated_brigades_have_their_orders_written_and_their_marches_drafted() {
    let mut screen = Screen::playing("simgrad", SOLO, 1.0);
    assert!(screen.click("Plotsky: Objective…").shows("What is Plotsky to go for?"));
    assert!(
        screen.click("Junction 13").shows("Delegated, for junction 13") && screen.shows("13, hold")
    );
    assert!(screen.shows("7 to write") && screen.click("Delegate all").offers("Seal the orders"));
    assert!(screen.click("Plotsky: Take over").shows("1 to write"));

    let mut screen = Screen::playing("key-bridge", SOLO, 1.0);
    screen.click("Select 2nd Division").click("2nd Division: Objective…").click("Go for the camp");
    let delegated = screen.words().into_iter().filter(|words| words == "Delegated, for the camp");
    assert!(delegated.count() == 3 && screen.shows("2 moving"));
    assert!(screen.click("Take all back").offers("Stand fast") && !screen.shows("Delegated"));
}

#[test]
fn a_command_that_is_taken_over_is_ready_for_orders() {
    let mut screen = Screen::playing("key-bridge", SOLO, 1.0);
    screen.click("Select 2nd Division").click("2nd Division: Delegate");
    assert!(!screen.offers("Column") && screen.click("2nd Division: Take over").offers("Column"));
}

#[test]
fn undo_brings_back_what_the_player_had_drafted_before_he_delegated() {
    let mut screen = Screen::playing("simgrad", SOLO, 1.0);
    screen.click("Junction 3").click("Junction 4").click("Delegate all");
    assert!(screen.offers("Seal the orders"));
    assert!(screen.click("Undo").shows("3 › 4, hold") && screen.shows("7 to write"));

    let mut screen = Screen::playing("zlett", SOLO, 1.0);
    let moves_one = |screen: &Screen| screen.words().iter().any(|words| words == "1 moving");
    assert!(moves_one(screen.click_cloth(42.0, 6.0).click_cloth(3.0, 0.5)));
    assert!(!moves_one(screen.click("Delegate all")));
    assert!(moves_one(screen.click("Undo")));
}

#[test]
fn a_delegate_is_pointed_at_an_enemy_by_a_click_and_the_pointing_can_be_called_off() {
    let mut screen = Screen::playing("zlett", SOLO, 1.0);
    screen.click("Select Baron Stumpf").click("Baron Stumpf: Objective…").click("Cancel");
    assert!(!screen.shows("Delegated") && screen.offers("Stand fast"));
    screen.click("Baron Stumpf: Objective…").click("Captain Orzo on the table");
    assert!(screen.shows("Delegated, for Captain Orzo") && screen.shows("2 moving"));
}

#[test]
fn a_die_is_the_players_to_leave_to_a_delegate_or_to_use_himself() {
    let mut screen = Screen::playing("cheriton", SOLO, 1.0);
    screen.press_on("your die");
    screen.click("Select Balfour").click("Balfour: Delegate");
    assert!(screen.offers("Leave it to Balfour") && screen.shows("Balfour would "));
    assert!(screen.click("Select Haselrig").click("Order: Advance").offers("Give the order"));
}

#[test]
fn a_hot_seat_player_does_not_see_what_the_other_has_delegated() {
    let mut screen = Screen::playing("zlett", HOT_SEAT, 1.0);
    let first = if screen.shows("Bavarian: move") { "Bavarian" } else { "Milanese" };
    assert!(screen.click("Delegate all").shows("Delegated"));
    assert!(!screen.click("Move").click(first).shows("Delegated"));
}

#[test]
fn advice_comes_with_a_reason_and_the_trials_behind_it_and_goes_with_the_decision() {
    let mut screen = Screen::playing("zlett", SOLO, 1.0);
    screen.pages().settings.preferences.advice = "54".parse::<Budget>().unwrap();
    screen.click("Advice");
    assert!(
        screen.shows("Advice: bring ")
            && screen.shows("It is the best of ")
            && screen.shows(" moving")
    );
    assert!(!screen.click("Move").shows("Advice: "));
}

#[test]
fn advice_that_is_undone_takes_its_reason_with_it() {
    let mut screen = Screen::playing("zlett", SOLO, 1.0);
    assert!(screen.click("Advice").shows("Advice: "));
    assert!(!screen.click("Undo").shows("Advice: "));
}

#[test]
fn the_window_is_live_while_the_marshal_thinks() {
    let mut screen = Screen::playing("crossroads", ["human", "marshal:100000"], 1.0);
    screen.click("Advice").0.key_press(Key::Space);
    for _ in 0..3 {
        screen.0.step();
        screen.pages().advance(10.0);
    }
    screen.0.step();
    assert!(screen.shows("The Confederate marshal is thinking") && screen.offers("Game"));
}

#[test]
fn a_battle_between_computers_is_paused_stepped_and_played_out() {
    let mut screen = Screen::playing("key-bridge", ["marshal:0", "colonel"], 1.0);
    assert!(screen.shows("The Union plan: "));
    screen.0.key_press(Key::Space);
    assert!(screen.settle().shows("Paused"));
    let paused = screen.words();
    assert_eq!(screen.settle().words(), paused);
    let stepped = screen.click("Step").click("Step").words();
    assert!(screen.shows("Paused") && stepped != paused);
    assert!(screen.click("To the result").offers("Play again"));
}

#[test]
fn a_player_who_is_tapping_the_space_bar_still_sees_the_result() {
    let mut screen = Screen::playing("zlett", SOLO, 1.0);
    screen.click("Delegate all");
    // One press in every frame, so that one falls on the frame in which the result appears.
    for _ in 0..2000 {
        screen.pages().advance(10.0);
        let (key, modifiers) = (Key::Space, Modifiers::NONE);
        let event =
            |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        screen.0.input_mut().events.extend([true, false].map(event));
        screen.0.step();
        if screen.shows("Play again") {
            break;
        }
    }
    assert!(screen.settle().offers("Play again"));
}
