//! The battles that have been left, to be taken up again from their autosaves.

use std::time::Duration;

use bevy_egui::egui::{Key, ScrollArea, Ui, WidgetType};

use crate::{
    record::{Heading, Shelf, Shelved},
    screen::{
        theme::{self, CREAM, GOLD},
        widgets::{self, announce, one_line},
    },
    umpire::count,
};

pub struct Recent {
    /// From the one last played.
    battles: Vec<Battle>,
    shows_all: bool,
}

struct Battle {
    shelved: Shelved,
    title: String,
    /// How far it had got, and when.
    state: String,
    is_over: bool,
}

impl Recent {
    pub fn on(shelf: &Shelf) -> Self {
        let battles = shelf.autosaves().battles().into_iter().map(|shelved| {
            let Heading { title, reached, is_over, .. } = shelved.heading();
            let state: Vec<String> = reached.into_iter().chain(shelved.age().map(ago)).collect();
            let title = title.unwrap_or_else(|| "A damaged autosave".to_owned());
            Battle { shelved, title, state: state.join(" · "), is_over }
        });
        Self { battles: battles.collect(), shows_all: false }
    }

    pub fn is_empty(&self) -> bool {
        self.battles.is_empty()
    }

    /// Returns the battle chosen.
    pub fn show(&mut self, ui: &mut Ui) -> Option<Shelved> {
        if self.is_empty() {
            return None;
        }
        let chosen = widgets::sheet().inner_margin(16).show(ui, |ui| self.list(ui)).inner;
        chosen.map(|index| self.battles[index].shelved.clone())
    }

    fn list(&mut self, ui: &mut Ui) -> Option<usize> {
        ui.set_width(ui.available_width());
        let (latest, mut chosen) = (self.battles.iter().position(|it| !it.is_over), None);
        if let Some(battle) = latest.map(|index| &self.battles[index]) {
            one_line(ui, &battle.title, theme::serif(26.0), GOLD);
            one_line(ui, &battle.state, theme::sans(12.5), CREAM);
            ui.add_space(2.0);
        }
        ui.horizontal(|ui| {
            chosen = latest.filter(|_| widgets::gold(ui, "Continue", true, Key::Enter));
            let has_others = self.battles.len() > usize::from(latest.is_some());
            self.shows_all ^= has_others && widgets::button(ui, "Earlier battles").clicked();
        });
        if self.shows_all {
            ui.separator();
            let others =
                self.battles.iter().enumerate().filter(|&(index, _)| Some(index) != latest);
            ScrollArea::vertical().id_salt("recent").max_height(230.0).show(ui, |ui| {
                others.for_each(|(index, battle)| {
                    chosen = battle.row(ui).then_some(index).or(chosen)
                });
            });
        }
        chosen
    }
}

impl Battle {
    fn row(&self, ui: &mut Ui) -> bool {
        let verb = if self.is_over { "Look back" } else { "Take up" };
        widgets::entry(ui, [&self.title, &self.state], |ui| {
            let button = ui.button(verb);
            announce(
                &button,
                WidgetType::Button,
                &format!("{verb}: {}, {}", self.title, self.state),
            );
            button.clicked()
        })
    }
}

fn ago(age: Duration) -> String {
    let units = [("day", 86_400), ("hour", 3_600), ("minute", 60)];
    let mut spans =
        units.into_iter().map(|(unit, seconds)| ((age.as_secs() / seconds) as usize, unit));
    let span = spans.find(|&(number, _)| number > 0);
    span.map_or("just now".to_owned(), |(number, unit)| format!("{} ago", count(number, unit)))
}
