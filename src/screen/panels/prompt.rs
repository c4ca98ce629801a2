//! The prompt bar, which always says whose turn it is and what to do.

use bevy_egui::egui::{Align, Key, Layout, Ui};

use super::State;
use crate::{
    screen::{
        desk::{Desk, Intent, Pause, Playable},
        theme::{self, CREAM, DIM},
        widgets::{button, one_line, pressed, primary, words},
    },
    table::Side,
    umpire::{Rules, View},
};

/// The bar's first row: a heading, with `buttons` added from the right.
pub fn headline(ui: &mut Ui, heading: &str, buttons: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        ui.set_height(34.0);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            buttons(ui);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                one_line(ui, heading, theme::serif(23.0), CREAM);
            });
        });
    });
}

pub fn guidance(ui: &mut Ui, text: impl Into<String>) {
    words(ui, text, theme::sans(13.0), DIM);
}

pub fn advice<R: Rules>(ui: &mut Ui, intents: &mut Vec<Intent<R>>) {
    let advice =
        button(ui, "Advice").on_hover_text("Draft what your colonel would do, to accept or change");
    intents.extend(advice.clicked().then_some(Intent::Advise));
}

pub fn march_on<R: Rules>(ui: &mut Ui, intents: &mut Vec<Intent<R>>) {
    let hint = "Send no orders until a brigade halts, arrives or leaves the table (M)";
    if button(ui, "March on until something happens").on_hover_text(hint).clicked()
        || pressed(ui, Key::M)
    {
        intents.push(Intent::MarchOn);
    }
}

pub fn resolve<R: Rules>(ui: &mut Ui, intents: &mut Vec<Intent<R>>) {
    let hint = "Skip to how it ends. Your colonel picks any stance still to be picked (R)";
    if button(ui, "Resolve this combat").on_hover_text(hint).clicked() || pressed(ui, Key::R) {
        intents.push(Intent::Resolve);
    }
}

/// Asks in the open whether a side wants a secret decision at all.
pub fn offer<R: Playable>(ui: &mut Ui, view: &View<R>, side: Side, intents: &mut Vec<Intent<R>>) {
    let ([question, yes, no], army) = (R::Desk::offer(view), &view.setup.armies[side].name);
    headline(ui, &format!("{army}: {question}"), |ui| {
        intents.extend(primary(ui, no, true).then_some(Intent::Answer(R::Desk::DECLINE)));
        intents.extend(button(ui, yes).clicked().then_some(Intent::DrawCurtain));
        if R::Desk::MANNER.has_combats {
            march_on(ui, intents);
        }
    });
    guidance(
        ui,
        format!(
            "Both players may watch. \"{yes}\" draws the curtain, and shows the {army} their own \
                secrets."
        ),
    );
}

pub fn pause<R: Rules>(ui: &mut Ui, pause: &Pause, intents: &mut Vec<Intent<R>>) {
    headline(ui, &pause.heading, |ui| {
        intents.extend(primary(ui, pause.button, true).then_some(Intent::Proceed));
        if !pause.is_last {
            resolve(ui, intents);
        }
    });
    guidance(ui, &pause.guidance);
}

pub fn playing<R: Playable>(
    ui: &mut Ui,
    view: &View<R>,
    [stopped, can_stop, is_watching]: [bool; 3],
    intents: &mut Vec<Intent<R>>,
) {
    let heading = if stopped { "Paused" } else { "The umpire is at work" };
    headline(ui, heading, |ui| {
        if stopped {
            intents.extend(primary(ui, "Play on", true).then_some(Intent::Proceed));
            return;
        }
        // Not the space bar, nor where a question has its buttons, or a late press would answer it.
        ui.add_space(if R::Desk::MANNER.has_combats || is_watching { 140.0 } else { 400.0 });
        let skip = button(ui, "Skip").on_hover_text("Skip to the next question (Escape)").clicked();
        intents.extend((skip || pressed(ui, Key::Escape)).then_some(Intent::Skip));
        if R::Desk::is_fighting(view) {
            resolve(ui, intents);
        }
        if is_watching {
            intents.extend(button(ui, "To the result").clicked().then_some(Intent::Finish));
        }
        if can_stop {
            intents.extend(button(ui, "Stop").clicked().then_some(Intent::Stop));
        }
    });
}

pub fn over<R: Rules>(ui: &mut Ui, view: &View<R>, state: &mut State) {
    let Some(telling) = view.verdict.map(|verdict| verdict.tell(&view.setup)) else { return };
    headline(ui, &telling.headline, |ui| {
        if state.result_put_away && primary(ui, "Show the result", true) {
            state.result_put_away = false;
        }
    });
    guidance(ui, format!("{}.", telling.working));
}
