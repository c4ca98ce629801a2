//! The shared panels and those of Written Orders, driven as a player would drive them.

pub mod fit;
pub mod harness;

use bevy_egui::egui::{Event, Key, Modifiers, MouseWheelUnit, TouchPhase, vec2};
use galloper_core::table::Point;

use self::harness::{HOT_SEAT, SOLO, Screen};

impl Screen {
    fn battle(players: [&str; 2]) -> Self {
        Self::playing("simgrad", players, 1.0)
    }

    fn type_order(&mut self, text: &str) -> &mut Self {
        self.click("Order").0.event(Event::Text(text.to_owned()));
        self.settle()
    }

    /// Marches on and resolves combats until a button is offered.
    fn play_until(&mut self, goal: &str) {
        for _ in 0..400 {
            if self.offers(goal) {
                return;
            }
            let onward = ["Resolve this combat", "Continue", "March on until something happens"];
            let next = onward.into_iter().find(|label| self.offers(label));
            self.click(next.unwrap_or_else(|| panic!("stuck among {:#?}", self.words())));
        }
        panic!("\"{goal}\" was never offered");
    }
}

#[test]
fn a_solo_battle_goes_from_the_title_screen_to_a_verdict_and_back() {
    let mut screen = Screen::open(None, 1.0);
    screen.click("Choose The Road to Simgrad").click("Begin the battle");
    screen.click("Advice").click("Seal the orders").play_until("Play again");
    assert!(screen.shows(" victory"));
    assert!(screen.click("Title screen").offers("Choose The Road to Simgrad"));
}

#[test]
fn a_hot_seat_battle_needs_no_curtain_after_first_orders_if_nobody_writes_any() {
    let mut screen = Screen::battle(HOT_SEAT);
    for side in ["French", "British"] {
        assert!(screen.shows(&format!("For {side} eyes only")) && !screen.shows("Plotsky"));
        screen
            .click(&format!("I command the {side} army"))
            .click("Advice")
            .click("Seal the orders");
    }
    screen.play_until("Play again");
    assert!(screen.shows(" victory"));
}

#[test]
fn an_order_is_written_by_clicking_junctions_and_can_be_undone() {
    let mut screen = Screen::battle(SOLO);
    screen.click("Junction 3").click("Junction 6");
    assert!(screen.shows("3 › 4 › 19 › 17 › 5 › 6, hold"));
    assert!(screen.click("Junction 32").shows("6 › 32, exit"));
    assert!(!screen.click("Take back").shows("exit"));
    assert!(screen.click("Next brigade").shows("To Vasseur") && !screen.offers("Seal the orders"));
}

#[test]
fn a_typed_order_through_a_junction_that_does_not_exist_is_refused_in_words() {
    let mut screen = Screen::battle(SOLO);
    screen.type_order("3, 4, 99, hold").click("Advice");
    assert!(screen.shows("Plotsky: There is no junction 99") && !screen.offers("Seal the orders"));
}

#[test]
fn the_couriers_ride_and_the_first_threat_are_previewed_before_sending() {
    let mut screen = Screen::battle(SOLO);
    screen.click("Junction 4").click("Advice").click("Seal the orders");
    screen.click("No orders").play_until("No orders");
    screen.click("No orders").play_until("No orders");
    screen.click("Select Plotsky").click("Junction 32");
    let outlook = screen.words().into_iter().find(|words| words.starts_with("Courier: ")).unwrap();
    assert!(
        outlook.contains("to ride, arrives turn 3") && outlook.contains("'s threat zone"),
        "{outlook}"
    );
    screen.click("Send the courier").play_until("No orders");
    assert!(screen.shows("Plotsky has new orders"));
}

/// The shared screen and the British player's own, after the French have sealed this first order.
fn what_the_british_see(plotskys_order: &str) -> Vec<String> {
    let mut screen = Screen::battle(HOT_SEAT);
    screen.click("I command the French army").type_order(plotskys_order).click("+").click("Advice");
    screen.click("Seal the orders").click("I command the British army");
    [screen.click("French").picture(), screen.click("Advice").click("Seal the orders").picture()]
        .concat()
}

#[test]
fn one_players_secrets_change_nothing_in_the_others_picture() {
    let [one, other] = ["3, 6, hold", "1, 31, exit"].map(what_the_british_see);
    assert_eq!(one.len(), other.len());
    for (one, other) in one.iter().zip(other) {
        assert_eq!(*one, other);
    }
}

#[test]
fn the_curtain_falls_on_a_yes_and_the_table_is_shared_again_afterwards() {
    let mut screen = Screen::battle(HOT_SEAT);
    for side in ["French", "British"] {
        screen
            .click(&format!("I command the {side} army"))
            .click("Advice")
            .click("Seal the orders");
    }
    assert!(screen.shows("French: any orders?") && !screen.shows(" › "));
    assert!(screen.click("Write orders").shows("For French eyes only"));
    assert!(screen.click("I command the French army").shows(" › "));
    screen.click("Select Plotsky").click("Junction 14").click("Send the courier");
    assert!(screen.shows("British: any orders?") && !screen.shows("14, hold"));
    screen.click("No orders").click("Write orders").click("I command the French army");
    assert!(screen.shows("SINCE YOU LAST LOOKED") && screen.shows("14, hold"));
}

#[test]
fn picking_and_measuring_agree_at_every_scale() {
    for scale in [1.0, 1.5, 2.0] {
        let mut screen = Screen::playing("simgrad", SOLO, scale);
        let viewport = screen.pages().scene().viewport;
        let [from, to] =
            [Point::new(57.0, 15.0), Point::new(65.0, 15.0)].map(|at| viewport.to_screen(at));
        assert!(screen.click_at(from).shows("3 › 4, hold"), "at scale {scale}");
        screen.0.key_down(Key::T);
        screen.settle().0.hover_at(to);
        assert!(screen.settle().shows("Tape: 8.00\""), "at scale {scale}");
    }
}

#[test]
fn the_wheel_zooms_the_table_but_not_from_over_a_panel() {
    let mut screen = Screen::battle(SOLO);
    let mut scale_after_scrolling_over = |label| {
        screen.0.hover_at(screen.place_of(label));
        let (unit, phase, modifiers) = (MouseWheelUnit::Line, TouchPhase::Move, Modifiers::NONE);
        screen.settle().0.event(Event::MouseWheel {
            unit,
            delta: vec2(0.0, 2.0),
            phase,
            modifiers,
        });
        let before = screen.pages().scene().viewport.scale();
        screen.settle().pages().scene().viewport.scale() / before
    };
    assert_eq!(scale_after_scrolling_over("Select Plotsky"), 1.0);
    assert!(scale_after_scrolling_over("Junction 17") > 1.1);
}

#[test]
fn a_log_line_opens_its_rule() {
    let mut screen = Screen::battle(SOLO);
    screen.click("All");
    let line =
        screen.words().into_iter().find(|words| words.contains("has an initiative of")).unwrap();
    assert!(screen.click(&line).shows("dices for an Initiative Rating"));
}

#[test]
fn each_sides_dice_are_tallied_during_play() {
    let mut screen = Screen::battle(SOLO);
    screen.click("Advice").click("Seal the orders").play_until("Play again");
    screen.click("Look at the table").click("Dice");
    let tallies = screen.words().into_iter().filter(|words| words.starts_with("d10, "));
    assert!(tallies.count() == 2 && screen.shows("against 5.5"));
}

#[test]
fn a_seed_that_is_not_a_number_keeps_the_battle_from_beginning() {
    let mut screen = Screen::open(None, 1.0);
    screen
        .click("Choose The Road to Simgrad")
        .click("Seed to play")
        .0
        .event(Event::Text("x".into()));
    assert!(
        screen.settle().shows("A seed is a whole number") && !screen.offers("Begin the battle")
    );
}

#[test]
fn digits_go_to_the_selected_brigades_order_and_enter_moves_to_the_next() {
    let mut screen = Screen::battle(SOLO);
    for order in ["3, 4", "1 31 exit"] {
        screen.0.event(Event::Text(order.to_owned()));
        screen.settle().0.key_press(Key::Enter);
        screen.settle();
    }
    assert!(
        screen.shows("3 › 4, hold") && screen.shows("30 › 31, exit") && screen.shows("To Lenoir")
    );
}

#[test]
fn the_order_of_battle_shows_when_a_queued_brigade_enters_and_it_can_be_put_first() {
    let mut screen = Screen::battle(SOLO);
    screen.click("Junction 4").click("Select Vasseur").click("Junction 17");
    assert!(screen.shows("Turn 2: 3 › 4 › 19 › 17, hold"));
    assert!(screen.click("Go first").shows("Turn 1: 3 › 4 › 19 › 17, hold"));
}

#[test]
fn two_fingers_pan_the_table_as_far_as_they_move_and_do_not_zoom_it() {
    use bevy_egui::egui::{Event, Modifiers, MouseWheelUnit, TouchPhase, vec2};
    let mut screen = Screen::playing("simgrad", SOLO, 1.0);
    screen.click("+").click("+");
    let size = screen.pages().scene().ground.size();
    let (before, scale) =
        (screen.spot(size.x / 2.0, size.y / 2.0), screen.pages().scene().viewport.scale());
    screen.0.hover_at(before);
    let (unit, delta) = (MouseWheelUnit::Point, vec2(30.0, -20.0));
    screen.0.event(Event::MouseWheel {
        unit,
        delta,
        phase: TouchPhase::Move,
        modifiers: Modifiers::NONE,
    });
    let after = screen.settle().spot(size.x / 2.0, size.y / 2.0);
    assert!((after - before - delta).length() < 0.1, "{before} to {after}");
    assert_eq!(screen.pages().scene().viewport.scale(), scale);
}
