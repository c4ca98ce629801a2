//! The Game menu: files, review, the umpire's hand, and how the players like to play.

use bevy_egui::egui::{
    Key, Modifiers, PopupCloseBehavior, Ui,
    containers::menu::{MenuButton, MenuConfig},
    vec2,
};

use super::{Request, top_bar::TopBar};
use crate::{
    app::{
        file_dialogs::Export,
        page_stack::Home,
        settings::{self, Tab},
    },
    desks::Intent,
    widgets::{self, commanded},
};

const EXPORTS: [(Export, &str, &str); 3] = [
    (
        Export::Report,
        "Write a battle report…",
        "A web page. Until the battle is over it keeps its secrets",
    ),
    (Export::Map, "Draw a map…", "The table as it stands, to lay out real terrain from"),
    (Export::Sheet, "Print rosters and rules…", "A web page of rosters and quick reference"),
];

pub fn show(ui: &mut Ui, bar: &mut TopBar) {
    let [mut saves, mut opens] = [Key::S, Key::O].map(|key| commanded(ui, key, Modifiers::NONE));
    let stays_open = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    MenuButton::new("Game").config(stays_open).ui(ui, |ui| {
        ui.spacing_mut().button_padding = vec2(10.0, 5.0);
        ui.spacing_mut().item_spacing.y = 3.0;
        saves |= item(ui, "Save…", "Keep the battle in a file of your own (Ctrl+S)");
        opens |= item(ui, "Open…", "Take up a saved battle (Ctrl+O)");
        bar.state.wants_picture |=
            item(ui, "Save picture…", "The table as you see it now, as a PNG");
        for (export, name, hint) in EXPORTS {
            if item(ui, name, hint) {
                bar.state.request = Some(Request::Write(export));
            }
        }
        ui.separator();
        bar.state.is_projected |=
            item(ui, "Projector view", "Only the table, the turn and the score (B)");
        outside_the_rules(ui, bar);
        ui.separator();
        preferences(ui, bar);
        ui.separator();
        widgets::note(ui, format!("Seed {}", bar.config.seed.0));
        let (leave, hint) = match bar.state.home {
            Home::Title => ("Leave this battle", "It is kept, and the title screen offers it"),
            home => (home.way_back(), "It is as you left it"),
        };
        if item(ui, leave, hint) {
            bar.state.request = Some(Request::Leave);
        }
    });
    if saves {
        bar.state.request = Some(Request::Write(Export::Save));
    } else if opens {
        bar.state.request = Some(Request::Open);
    }
}

/// One that closes the menu when it is chosen.
fn item(ui: &mut Ui, name: &str, hint: &str) -> bool {
    let is_chosen = ui.button(name).on_hover_text(hint).clicked();
    if is_chosen {
        ui.close();
    }
    is_chosen
}

fn outside_the_rules(ui: &mut Ui, bar: &mut TopBar) {
    let name = if bar.config.allows_rewind(bar.is_over) { "Review or rewind" } else { "Review" };
    if item(ui, name, &format!("Go through the battle {0} by {0}", bar.view.setup.rules.turn_is)) {
        bar.intents.push(Intent::Review);
    }
    let hint = match bar.view.knowledge {
        Some(_) => "Drop a marker. In a fog it cannot move or alter a piece",
        None => "Move or alter any piece, or drop a marker",
    };
    if !bar.is_over && item(ui, "The umpire's hand", hint) {
        bar.intents.push(Intent::TakeUpHand);
    }
}

fn preferences(ui: &mut Ui, TopBar { preferences, config, .. }: &mut TopBar) {
    if item(ui, "Settings…", "The size of the interface, animation, lengths and colours") {
        settings::open(ui.ctx(), Tab::Settings);
    }
    if item(ui, "Mouse and keys", "What each does (F1)") {
        settings::open(ui.ctx(), Tab::Keys);
    }
    if config.is_hot_seat() {
        ui.checkbox(&mut preferences.curtains, "Curtain between the players");
    }
}
