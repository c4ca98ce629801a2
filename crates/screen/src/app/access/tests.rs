//! The panels, used with no mouse.

use bevy_egui::egui::{
    Key,
    accesskit::{Action, Role},
};
use egui_kittest::kittest::{NodeT, Queryable};
use galloper_play::game::handbooks;

use crate::{
    app::page_stack::Navigate,
    pages::editor::OpenedDraft,
    tests::harness::{SOLO, Screen, config},
};

impl Screen {
    /// Presses Tab until something has the focus, and then Enter.
    fn tab_to(&mut self, label: &str) -> &mut Self {
        for _ in 0..200 {
            if self.0.query_all_by_label(label).any(|node| node.is_focused()) {
                return self.press(Key::Enter);
            }
            self.0.key_press(Key::Tab);
            self.0.step();
        }
        panic!("Tab never reached \"{label}\" among {:#?}", self.words());
    }

    /// The roles of whatever can be pressed and has no name.
    fn nameless(&self) -> Vec<(Role, String)> {
        let nodes = self.0.query_all_by(|_| true).map(|node| node.accesskit_node());
        let pressable = nodes.filter(|node| node.data().supports_action(Action::Click));
        let nameless = pressable.filter(|node| node.label().or(node.value()).is_none());
        nameless
            .filter(|node| node.role() != Role::ScrollBar)
            .map(|node| (node.role(), format!("{:?}", node.raw_bounds())))
            .collect()
    }
}

#[test]
fn a_battle_is_chosen_and_its_orders_given_by_keyboard_alone() {
    let mut screen = Screen::open(None, 1.0);
    screen.tab_to("Choose The Crossroads").tab_to("Begin the battle");
    screen.tab_to("Give Hold").tab_to("Advice").tab_to("Seal the orders");
    assert!(screen.tab_to("Select Hale").shows("Hale's brigade, under"));
}

#[test]
fn enter_clicks_the_table_under_the_cross_hair() {
    let mut screen = Screen::playing("key-bridge", SOLO, 1.0);
    screen.click("Select Dole").press(Key::P).press(Key::ArrowLeft).press(Key::Enter);
    assert!(screen.shows(" moving"), "{:#?}", screen.words());
}

#[test]
fn everything_that_can_be_pressed_has_a_name() {
    let battles = ["simgrad", "crossroads", "key-bridge", "zlett", "cheriton"];
    let battles = battles.map(|name| Navigate::Battle(config(name, SOLO)));
    let others = [
        Navigate::Title,
        Navigate::SetUp(config("zlett", SOLO)),
        Navigate::Lab(config("zlett", SOLO)),
        Navigate::edit(OpenedDraft::blank(&handbooks()[1])),
    ];
    for (index, page) in battles.into_iter().chain(others).enumerate() {
        assert_eq!(Screen::on(page, 1.0).nameless(), [], "on page {index}");
    }
}
