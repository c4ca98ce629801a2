//! Standing answers, for the questions that come up again and again.

use bevy_egui::egui::{Grid, Ui, WidgetType, vec2};

use crate::{
    rules::command_cards::{Question, View},
    screen::{
        desk::Habit,
        widgets::{self, announce, chip},
    },
    table::{PerSide, Side},
};

/// Each kind of question, and what declining it is called.
const KINDS: [(&str, &str); 5] = [
    ("Targets", "Nearest"),
    ("Cancelling cards", "Never"),
    ("Melee", "Never"),
    ("Morale", "Never"),
    ("Replenish", "Never"),
];

#[derive(Default)]
pub struct Habits {
    /// `None` for a side whose player has never been asked anything.
    of: PerSide<Option<[Habit; KINDS.len()]>>,
}

/// A move is always asked about.
fn kind(question: &Question) -> Option<usize> {
    Some(match question {
        Question::Move | Question::MoveOrFire => return None,
        Question::Fire => 0,
        Question::BuyOff => 1,
        Question::Press(_) => 2,
        Question::Morale(_) => 3,
        Question::Replenish(_) => 4,
    })
}

impl Habits {
    /// Notes that a side is a player's.
    pub fn seat(&mut self, side: Option<Side>) {
        side.into_iter().for_each(|side| _ = self.of[side].get_or_insert_default());
    }

    pub fn of(&self, side: Side, question: &Question) -> Habit {
        self.of[side].zip(kind(question)).map_or(Habit::Ask, |(habits, kind)| habits[kind])
    }

    pub fn has_players(&self) -> bool {
        self.of.0.iter().any(Option::is_some)
    }

    fn choose(&mut self, ui: &mut Ui, side: Side, kind: usize) {
        let (Some(habits), (name, decline)) = (&mut self.of[side], KINDS[kind]) else { return };
        for (habit, label) in
            [(Habit::Ask, "Ask"), (Habit::Delegate, "Colonel"), (Habit::Decline, decline)]
        {
            let choice = chip(ui, label, habits[kind] == habit);
            announce(&choice, WidgetType::Button, &format!("{name}: {label}"));
            if choice.clicked() {
                habits[kind] = habit;
            }
        }
    }

    /// The choice for the question in hand.
    pub fn next_time(&mut self, ui: &mut Ui, side: Side, question: &Question) {
        let Some(kind) = kind(question) else { return };
        widgets::caption(ui, "Next time");
        self.choose(ui, side, kind);
    }

    pub fn menu(&mut self, ui: &mut Ui, view: &View) {
        ui.spacing_mut().button_padding = vec2(10.0, 5.0);
        for side in Side::BOTH {
            if self.of[side].is_none() {
                continue;
            }
            widgets::heading(ui, &view.setup.armies[side].name);
            Grid::new(("habits", side)).spacing([8.0, 5.0]).show(ui, |ui| {
                for (kind, (name, _)) in KINDS.into_iter().enumerate() {
                    ui.label(name);
                    self.choose(ui, side, kind);
                    ui.end_row();
                }
            });
        }
    }
}
