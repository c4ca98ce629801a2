//! Playing in a fog, by the mouse.

use bevy_egui::egui::Key;
use galloper_core::table::Side;
use galloper_testing::{COLONELS, bundled, fog::twins};

use crate::{
    app::page_stack::Navigate,
    tests::harness::{HOT_SEAT, SOLO, Screen, config},
};

fn resumed(scenario: &str, turn: u16) -> Screen {
    let mut save = config(scenario, SOLO).begin().save();
    save.play_on(COLONELS, |game| game.clock().turn >= turn && game.decision().is_some());
    Screen::on(Navigate::Resume(save), 1.0)
}

#[test]
fn all_that_is_on_the_screen_is_the_same_whatever_the_player_does_not_know() {
    for (scenario, sight) in
        [("arlanza", "saddle"), ("laurel-run", "saddle"), ("simgrad", "troops")]
    {
        for players in [SOLO, HOT_SEAT] {
            let mut battle = bundled(scenario, &[&format!("sight={sight}")]);
            battle.players = config(scenario, players).players;
            for pair in twins(&battle, Side::One, &[5]) {
                let [one, other] = pair.map(|save| {
                    let mut screen = Screen::on(Navigate::Resume(save), 1.0);
                    let mut seen = vec![screen.words()];
                    if players == HOT_SEAT {
                        screen.click_first("I command the");
                    }
                    for step in
                        ["View: Table", "View: Danger", "View: Command", "View: Orders", "Advice"]
                    {
                        screen.click(step);
                        seen.extend([screen.words(), screen.picture()]);
                    }
                    seen
                });
                assert!(one == other, "{scenario}");
            }
        }
    }
}

#[test]
fn two_players_are_shown_nothing_together() {
    let mut screen = Screen::playing("arlanza", HOT_SEAT, 1.0);
    for decision in 0..12 {
        let army = ["French", "British"][decision % 2];
        assert!(screen.shows(&format!("For {army} eyes only")), "{:?}", screen.words());
        screen.press(Key::Enter).click("Advice").press(Key::Space);
    }
}

#[test]
fn a_galloper_can_be_sent_for_news_and_called_back() {
    let mut screen = Screen::playing("arlanza", SOLO, 1.0);
    screen.click("Advice");
    while !screen.offers("Send for news…") {
        screen.press(Key::Space);
    }
    screen.click("Send for news…");
    let name = screen.buttons().into_iter().find(|it| it.contains(", silent since")).unwrap();
    let errand = format!("{}, for news", name.split(',').next().unwrap());
    assert!(screen.click(&name).shows(&errand));
    assert!(!screen.click_first("Call back the galloper").shows(&errand));
}

#[test]
fn an_order_is_given_its_place_by_a_click_and_is_then_awaited() {
    let mut screen = resumed("laurel-run", 2);
    screen.click("Select Penrose").click("Send Attack").click_cloth(43.0, 9.0);
    assert!(screen.shows("Attack near the iron furnace."));
    assert!(screen.click("Send the orders").shows("To Penrose: Attack near the iron furnace"));
}

#[test]
fn the_table_shows_what_he_would_see_before_he_rides() {
    let mut screen = resumed("laurel-run", 1);
    assert!(screen.shows("What General Amory can see"));
    screen.click("Select General Amory").click_cloth(23.0, 34.0);
    assert!(screen.shows("What General Amory would see from there") && screen.offers("Ride there"));
}

#[test]
fn only_a_battle_that_is_over_is_reviewed_beside_the_truth() {
    assert!(!resumed("laurel-run", 4).click("Game").click("Review or rewind").shows("What was so"));
    let mut screen = resumed("laurel-run", u16::MAX);
    screen.click("Review the battle").click("Earlier turn");
    assert!(screen.shows("What General Amory believed") && screen.shows("What was so"));
    assert!(screen.click("Confederate eyes").shows("What General Pegram believed"));
}
