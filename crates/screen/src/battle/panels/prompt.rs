//! The prompt bar, which always says whose turn it is and what to do.

use bevy_egui::egui::{Align, Key, Layout, Ui};
use galloper_core::{table::Side, umpire::DynView};

use super::State;
use crate::{
    battle::thinking::Thinking,
    desks::{Desk, Intent, Pause},
    widgets::{
        button, one_line, pressed, primary,
        theme::{self, CREAM, DIM},
        words,
    },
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

pub fn advice(ui: &mut Ui, intents: &mut Vec<Intent>) {
    let advice = button(ui, "Advice").on_hover_text(
        "Draft what your marshal would do, with his reasons, to accept or change (H)",
    );
    if advice.clicked() || pressed(ui, Key::H) {
        intents.push(Intent::Advise);
    }
}

pub fn march_on(ui: &mut Ui, intents: &mut Vec<Intent>) {
    let hint = "Send no orders until a brigade halts, arrives or leaves the table (M)";
    if button(ui, "March on until something happens").on_hover_text(hint).clicked()
        || pressed(ui, Key::M)
    {
        intents.push(Intent::MarchOn);
    }
}

pub fn resolve(ui: &mut Ui, intents: &mut Vec<Intent>) {
    let hint = "Skip to how it ends. Your colonel picks any stance still to be picked (R)";
    if button(ui, "Resolve this combat").on_hover_text(hint).clicked() || pressed(ui, Key::R) {
        intents.push(Intent::Resolve);
    }
}

/// Asks in the open whether a side wants a secret decision at all.
pub fn offer(ui: &mut Ui, view: &DynView, desk: &dyn Desk, side: Side, intents: &mut Vec<Intent>) {
    let ([question, yes, no], army) = (desk.offer(view), &view.setup.armies[side].name);
    headline(ui, &format!("{army}: {question}"), |ui| {
        if primary(ui, no, true) {
            intents.push(Intent::Answer(desk.decline()));
        }
        if button(ui, yes).clicked() {
            intents.push(Intent::DrawCurtain);
        }
        if desk.config().has_combats {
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

pub fn pause(ui: &mut Ui, pause: &Pause, intents: &mut Vec<Intent>) {
    headline(ui, &pause.heading, |ui| {
        if primary(ui, pause.button, true) {
            intents.push(Intent::Proceed);
        }
        if !pause.is_last {
            resolve(ui, intents);
        }
    });
    guidance(ui, &pause.guidance);
}

/// What is going on while nobody is being asked anything.
pub struct Interval<'a> {
    pub is_paused: bool,
    /// Whether the player is declining every optional decision.
    pub is_marching_on: bool,
    /// The computers' plans, if both sides are theirs.
    pub watched: Option<Vec<String>>,
    pub thinking: Option<&'a Thinking>,
}

impl Interval<'_> {
    pub fn show(self, ui: &mut Ui, view: &DynView, desk: &dyn Desk, intents: &mut Vec<Intent>) {
        let heading = match self.thinking {
            _ if self.is_paused => "Paused".to_owned(),
            Some(thinking) => {
                format!("The {} marshal is thinking", view.setup.armies[thinking.side].name)
            }
            None => "The umpire is at work".to_owned(),
        };
        headline(ui, &heading, |ui| match self.watched {
            Some(_) => self.controls_for_watching(ui, intents),
            None => self.controls_for_waiting(ui, view, desk, intents),
        });
        ui.spacing_mut().item_spacing.y = 2.0;
        for plan in self.watched.into_iter().flatten() {
            one_line(ui, plan, theme::sans(12.5), DIM);
        }
        if let Some(thinking) = self.thinking {
            thinking.show(ui);
        }
    }

    fn controls_for_watching(&self, ui: &mut Ui, intents: &mut Vec<Intent>) {
        let (label, intent) =
            if self.is_paused { ("Play on", Intent::Proceed) } else { ("Pause", Intent::Stop) };
        if primary(ui, label, true) {
            intents.push(intent);
        }
        let step =
            button(ui, "Step").on_hover_text("Show the next thing that happens, and pause (N)");
        if step.clicked() || pressed(ui, Key::N) {
            intents.push(Intent::Step);
        }
        if button(ui, "To the result").clicked() {
            intents.push(Intent::Finish);
        }
    }

    fn controls_for_waiting(
        &self,
        ui: &mut Ui,
        view: &DynView,
        desk: &dyn Desk,
        intents: &mut Vec<Intent>,
    ) {
        // Not the space bar, nor where a question has its buttons, or a late press would answer it.
        ui.add_space(if desk.config().has_combats { 140.0 } else { 400.0 });
        let skip = button(ui, "Skip").on_hover_text("Skip to the next question (Escape)").clicked();
        if skip || pressed(ui, Key::Escape) {
            intents.push(Intent::Skip);
        }
        if desk.is_fighting(view) {
            resolve(ui, intents);
        }
        if self.is_marching_on && button(ui, "Stop").clicked() {
            intents.push(Intent::Stop);
        }
    }
}

pub fn over(ui: &mut Ui, view: &DynView, state: &mut State) {
    let Some(telling) = view.verdict.map(|verdict| verdict.tell(&view.setup)) else { return };
    headline(ui, &telling.headline, |ui| {
        if state.result_put_away && primary(ui, "Show the result", true) {
            state.result_put_away = false;
        }
    });
    guidance(ui, format!("{}.", telling.working));
}
