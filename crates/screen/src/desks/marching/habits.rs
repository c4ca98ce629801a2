//! Standing answers, for the questions that come up again and again.

use std::{collections::BTreeMap, marker::PhantomData};

use bevy_egui::egui::{
    Align, Grid, Layout, PopupCloseBehavior, Ui, WidgetType,
    containers::menu::{MenuButton, MenuConfig},
    vec2,
};
use galloper_core::{
    table::{PerSide, Side},
    umpire::View,
};
use galloper_play::record::{Habit, Memory};

use super::MarchingUi;
use crate::widgets::{self, announce, chip};

#[derive(Clone)]
pub struct Habits<R> {
    /// `None` for a side whose player has never been asked anything.
    of: PerSide<Option<Vec<Habit>>>,
    rules: PhantomData<R>,
}

impl<R: MarchingUi> Habits<R> {
    pub fn recalling(memories: &PerSide<Memory>) -> Self {
        let of = PerSide::from_fn(|side| {
            let named = &memories[side].habits;
            let habits =
                R::HABITS.iter().map(|&(name, _)| named.get(name).copied().unwrap_or_default());
            (!named.is_empty()).then(|| habits.collect())
        });
        Self { of, rules: PhantomData }
    }

    /// Those that are not to ask.
    pub fn by_name(&self, side: Side) -> BTreeMap<String, Habit> {
        let habits = R::HABITS.iter().zip(self.of[side].iter().flatten());
        let standing = habits.filter(|&(_, &habit)| habit != Habit::Ask);
        standing.map(|(&(name, _), &habit)| (name.to_owned(), habit)).collect()
    }

    /// Notes that a side is a player's.
    pub fn seat(&mut self, side: Option<Side>) {
        if let Some(side) = side {
            self.of[side].get_or_insert(vec![Habit::Ask; R::HABITS.len()]);
        }
    }

    pub fn of(&self, side: Side, question: &R::Question) -> Habit {
        self.of[side]
            .as_ref()
            .zip(R::habit(question))
            .map_or(Habit::Ask, |(habits, kind)| habits[kind])
    }

    /// The right-hand panel's heading, with the menu of standing answers beside it.
    pub fn heading(&mut self, ui: &mut Ui, view: &View<R>, heading: &str) {
        ui.horizontal(|ui| {
            widgets::heading(ui, heading);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let stays_open =
                    MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
                if self.of.0.iter().any(Option::is_some) {
                    let (menu, _) = MenuButton::new("Ask me…")
                        .config(stays_open)
                        .ui(ui, |ui| self.menu(ui, view));
                    menu.on_hover_text("Which questions to ask you, and which to answer for you");
                }
            });
        });
    }

    fn choose(&mut self, ui: &mut Ui, side: Side, kind: usize) {
        let (Some(habits), (name, decline)) = (&mut self.of[side], R::HABITS[kind]) else { return };
        for (habit, label, hint) in [
            (Habit::Ask, "Ask", "Ask me each time"),
            (
                Habit::Delegate,
                "Colonel",
                "Have the computer answer this question for me from now on",
            ),
            (Habit::Decline, decline, "Give this answer from now on, without asking"),
        ] {
            let choice = chip(ui, label, habits[kind] == habit);
            announce(&choice, WidgetType::Button, &format!("{name}: {label}"));
            if choice.on_hover_text(hint).clicked() {
                habits[kind] = habit;
            }
        }
    }

    /// The choice for the question in hand.
    pub fn next_time(&mut self, ui: &mut Ui, side: Side, question: &R::Question) {
        let Some(kind) = R::habit(question) else { return };
        widgets::caption(ui, "Next time");
        self.choose(ui, side, kind);
    }

    fn menu(&mut self, ui: &mut Ui, view: &View<R>) {
        ui.spacing_mut().button_padding = vec2(10.0, 5.0);
        for side in Side::BOTH {
            if self.of[side].is_none() {
                continue;
            }
            widgets::heading(ui, &view.setup.armies[side].name);
            Grid::new(("habits", side)).spacing([8.0, 5.0]).show(ui, |ui| {
                for (kind, (name, _)) in R::HABITS.iter().enumerate() {
                    ui.label(*name);
                    self.choose(ui, side, kind);
                    ui.end_row();
                }
            });
        }
    }
}
