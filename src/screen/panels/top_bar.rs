//! The top bar: the battle's title, the turn, the phase strip and the menus.

use bevy_egui::egui::{
    Align, Align2, Button, Layout, Modal, PopupCloseBehavior, Sense, Ui, WidgetType,
    containers::menu::{MenuButton, MenuConfig},
    vec2,
};

use super::{State, rulebook::Opening};
use crate::{
    screen::{
        Fixture,
        desk::{Desk, Playable},
        front::Turn,
        preferences::Preferences,
        theme::{self, CREAM, DIM, GOLD, INK, PANEL},
        widgets::{self, announce, button, chip, one_line},
    },
    umpire::{Rules, View},
};

const SPEEDS: [(&str, f32); 4] =
    [("Slow", 0.5), ("Normal", 1.0), ("Fast", 2.5), ("Instant", 1000.0)];

pub fn show<R: Playable>(
    ui: &mut Ui,
    view: &View<R>,
    fixture: &Fixture,
    hot_seat: bool,
    preferences: &mut Preferences,
    state: &mut State,
) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let stays_open = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        MenuButton::new("Game")
            .config(stays_open)
            .ui(ui, |ui| game_menu::<R>(ui, fixture, hot_seat, preferences, state));
        if ui.add(Button::new("Rules")).clicked() {
            state.rulebook = Some(Opening::Section(0));
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.scope(|ui| {
                ui.set_max_width((ui.available_width() - 760.0).max(60.0));
                one_line(ui, &view.setup.title, theme::serif(24.0), GOLD);
            });
            ui.add_space(8.0);
            let turn = match view.clock.turn {
                0 => "Before play".to_owned(),
                turn => format!(
                    "{} {turn} of {}",
                    widgets::capitalised(R::TURN_IS),
                    view.setup.victory.turn_limit
                ),
            };
            one_line(ui, turn, theme::sans(13.0), CREAM);
            phase_strip(ui, view);
        });
    });
}

/// The turn sequence, as the rule set declares it, under the name of each side in turn.
fn phase_strip<R: Rules>(ui: &mut Ui, view: &View<R>) {
    ui.spacing_mut().item_spacing.x = 3.0;
    let width = |name: &str| {
        ui.painter().layout_no_wrap(name.to_owned(), theme::sans(12.0), DIM).size().x + 21.0
    };
    let is_cramped = view.clock.phases::<R>().iter().map(|phase| width(phase.name)).sum::<f32>()
        + 14.0
        > ui.available_width();
    let mut mover = None;
    for (index, phase) in view.clock.phases::<R>().iter().enumerate() {
        let side = phase.side(view.setup.first);
        if index == 0 || side != mover {
            ui.add_space(14.0);
        }
        if let Some(army) = side.filter(|_| side != mover).map(|side| &view.setup.armies[side]) {
            let (swatch, _) = ui.allocate_exact_size(vec2(7.0, 14.0), Sense::hover());
            ui.painter().rect_filled(swatch.shrink2(vec2(1.5, 0.0)), 1, theme::coat(army));
            one_line(ui, &army.name, theme::bold(12.5), CREAM);
            ui.add_space(3.0);
        }
        mover = side;
        let now = index == view.clock.phase && view.verdict.is_none();
        let name = if is_cramped && !now { (index + 1).to_string() } else { phase.name.to_owned() };
        let (fill, ink) = if now { (GOLD, INK) } else { (PANEL, DIM) };
        let text = ui.painter().layout_no_wrap(name, theme::sans(12.0), ink);
        let (pill, response) =
            ui.allocate_exact_size(vec2(text.size().x + 18.0, 26.0), Sense::hover());
        ui.painter().rect_filled(pill, 13, fill);
        ui.painter().galley(
            Align2::CENTER_CENTER.anchor_size(pill.center(), text.size()).min,
            text,
            ink,
        );
        if now {
            announce(&response, WidgetType::Label, &format!("Phase: {}", phase.name));
        }
    }
}

fn game_menu<R: Playable>(
    ui: &mut Ui,
    fixture: &Fixture,
    hot_seat: bool,
    preferences: &mut Preferences,
    state: &mut State,
) {
    ui.spacing_mut().button_padding = vec2(10.0, 5.0);
    widgets::note(ui, "Animation");
    ui.horizontal(|ui| {
        for (name, speed) in SPEEDS {
            if chip(ui, name, preferences.speed == speed).clicked() {
                preferences.speed = speed;
            }
        }
    });
    ui.separator();
    if R::Desk::MANNER.has_combats {
        ui.checkbox(&mut preferences.always_resolve, "Always resolve combats at once");
        ui.checkbox(&mut preferences.follow_combats, "Move in close for each combat");
    }
    if hot_seat {
        ui.checkbox(&mut preferences.curtains, "Curtain between the players");
    }
    ui.separator();
    widgets::note(ui, format!("Seed {}", fixture.seed.0));
    if ui.button("Leave this battle").clicked() {
        state.leaving = true;
        ui.close();
    }
}

/// An unfinished battle is lost by leaving it, so the player is asked first.
pub fn confirm_leaving(ui: &mut Ui, is_over: bool, state: &mut State) -> Option<Turn> {
    if !state.leaving || is_over {
        return state.leaving.then_some(Turn::Title);
    }
    let dialog = Modal::new("leaving".into()).frame(widgets::sheet()).show(ui.ctx(), |ui| {
        widgets::heading(ui, "Leave this battle?");
        widgets::note(ui, "It is not finished, and cannot be taken up again.");
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            state.leaving = !button(ui, "Play on").clicked();
            button(ui, "Leave").clicked().then_some(Turn::Title)
        })
    });
    state.leaving &= !dialog.should_close();
    dialog.inner.inner
}
