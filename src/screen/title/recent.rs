//! The battles that have been left, to be taken up again from their autosaves.

use std::time::Duration;

use bevy_egui::egui::{Align, Key, Layout, Rect, ScrollArea, Ui, UiBuilder, WidgetType, vec2};

use crate::{
    record::{Heading, Shelf, Shelved},
    screen::{
        theme::{self, CREAM, DIM, GOLD},
        widgets::{self, announce, one_line},
    },
    umpire::count,
};

const WIDTH: f32 = 360.0;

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

    /// A sheet in the top right corner of what is left of the window. Returns the battle chosen.
    pub fn show(&mut self, ui: &mut Ui) -> Option<Shelved> {
        if self.battles.is_empty() {
            return None;
        }
        let room = ui.available_rect_before_wrap().shrink(22.0);
        let corner = Rect::from_min_max(room.right_top() - vec2(WIDTH, 0.0), room.right_bottom());
        let mut ui = ui.new_child(UiBuilder::new().max_rect(corner));
        let chosen = widgets::sheet().inner_margin(16).show(&mut ui, |ui| self.list(ui)).inner;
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
            ScrollArea::vertical().id_salt("recent").max_height(400.0).show(ui, |ui| {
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
        let size = vec2(ui.available_width(), 38.0);
        let row = ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
            let verb = if self.is_over { "Look back" } else { "Take up" };
            let button = ui.button(verb);
            announce(
                &button,
                WidgetType::Button,
                &format!("{verb}: {}, {}", self.title, self.state),
            );
            ui.with_layout(Layout::top_down(Align::Min), |ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                one_line(ui, &self.title, theme::bold(13.0), CREAM);
                one_line(ui, &self.state, theme::sans(11.5), DIM);
            });
            button.clicked()
        });
        row.inner
    }
}

fn ago(age: Duration) -> String {
    let units = [("day", 86_400), ("hour", 3_600), ("minute", 60)];
    let mut spans =
        units.into_iter().map(|(unit, seconds)| ((age.as_secs() / seconds) as usize, unit));
    let span = spans.find(|&(number, _)| number > 0);
    span.map_or("just now".to_owned(), |(number, unit)| format!("{} ago", count(number, unit)))
}
