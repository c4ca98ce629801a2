//! The battles that have been left, to be taken up again from their autosaves.

use std::time::Duration;

use bevy_egui::egui::{Key, ScrollArea, Ui};
use galloper_core::umpire::count;
use galloper_play::record::{AutosavedBattle, Heading, Storage};

use super::deleting;
use crate::{
    app::file_dialogs::FileDialogs,
    widgets::{
        self, button, named_button, one_line,
        theme::{self, CREAM, GOLD},
    },
};

pub struct Recent {
    /// From the one last played.
    battles: Vec<Battle>,
    shows_all: bool,
    /// The index of the one that the player is being asked whether to delete.
    doomed: Option<usize>,
}

#[derive(Clone, Copy)]
enum Choice {
    TakeUp,
    Delete,
}

struct Battle {
    autosaved: AutosavedBattle,
    title: String,
    /// How far it had got, and when.
    state: String,
    is_over: bool,
}

impl Recent {
    pub fn on(storage: &Storage) -> Self {
        let battles = storage.autosaves().battles().into_iter().map(|autosaved| {
            let Heading { title, reached, is_over, .. } = autosaved.heading();
            let state: Vec<String> = reached.into_iter().chain(autosaved.age().map(ago)).collect();
            let title = title.unwrap_or_else(|| "A damaged autosave".to_owned());
            Battle { autosaved, title, state: state.join(" · "), is_over }
        });
        Self { battles: battles.collect(), shows_all: false, doomed: None }
    }

    pub fn is_empty(&self) -> bool {
        self.battles.is_empty()
    }

    pub fn titles(&self) -> impl Iterator<Item = &str> {
        self.battles.iter().map(|battle| &*battle.title)
    }

    /// Returns the battle chosen.
    pub fn show(&mut self, ui: &mut Ui, dialogs: &mut FileDialogs) -> Option<AutosavedBattle> {
        self.ask_before_deleting(ui, dialogs);
        if self.is_empty() {
            return None;
        }
        match widgets::sheet().inner_margin(16).show(ui, |ui| self.list(ui)).inner? {
            (index, Choice::TakeUp) => Some(self.battles[index].autosaved.clone()),
            (index, Choice::Delete) => {
                self.doomed = Some(index);
                None
            }
        }
    }

    fn list(&mut self, ui: &mut Ui) -> Option<(usize, Choice)> {
        ui.set_width(ui.available_width());
        let (latest, mut chosen) = (self.battles.iter().position(|it| !it.is_over), None);
        if let Some(battle) = latest.map(|index| &self.battles[index]) {
            one_line(ui, &battle.title, theme::serif(26.0), GOLD);
            one_line(ui, &battle.state, theme::sans(12.5), CREAM);
            ui.add_space(2.0);
        }
        ui.horizontal(|ui| {
            if let Some(index) = latest
                && widgets::gold(ui, "Continue", true, Key::Enter)
            {
                chosen = Some((index, Choice::TakeUp));
            }
            self.shows_all ^= button(ui, "Earlier battles").clicked();
        });
        if self.shows_all {
            ui.separator();
            ScrollArea::vertical().id_salt("recent").max_height(230.0).show(ui, |ui| {
                for (index, battle) in self.battles.iter().enumerate() {
                    if let Some(choice) = battle.row(ui) {
                        chosen = Some((index, choice));
                    }
                }
            });
        }
        chosen
    }

    fn ask_before_deleting(&mut self, ui: &Ui, dialogs: &mut FileDialogs) {
        let Some(index) = self.doomed else { return };
        let battle = &self.battles[index];
        let loss = format!("{}. Its autosaves cannot be brought back.", battle.state);
        let Some(deletes) = deleting::ask(ui, &battle.title, &loss) else { return };
        self.doomed = None;
        if deletes && deleting::is_done(battle.autosaved.delete(), dialogs) {
            self.battles.remove(index);
        }
    }
}

impl Battle {
    fn row(&self, ui: &mut Ui) -> Option<Choice> {
        let verb = if self.is_over { "Look back" } else { "Take up" };
        widgets::entry(ui, [&self.title, &self.state], |ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let mut chosen = None;
            for (verb, choice) in [("Delete", Choice::Delete), (verb, Choice::TakeUp)] {
                let name = format!("{verb}: {}, {}", self.title, self.state);
                if named_button(ui, verb, &name).clicked() {
                    chosen = Some(choice);
                }
            }
            chosen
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
