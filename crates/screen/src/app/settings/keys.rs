//! The list of what the mouse and the keys do.

use bevy_egui::egui::{Ui, vec2};

use crate::widgets::{
    self,
    theme::{self, CREAM, GOLD},
    words,
};

type Row = (&'static str, &'static str);

const PANELS: [Row; 6] = [
    ("Space", "Press the gold button"),
    ("Tab, Shift+Tab", "Go to the next control, or the one before"),
    ("Enter", "Press the control that is ringed"),
    ("Escape", "Leave a control or a dialog"),
    ("F1", "Show this list"),
    ("On AZERTY", "W, A and Q are Z, Q and A, and Z is W"),
];

const TABLE: [Row; 9] = [
    ("Z, C, L", "Show or put away Danger, Command, Orders"),
    ("O, J, B", "The order of battle; the log; the projector view"),
    ("Wheel, pinch, + and −", "Zoom"),
    ("Drag the cloth, arrows", "Move about the table. So do two fingers"),
    ("Hold a finger still", "Show what a resting pointer would"),
    ("F, G", "Fit the whole table; move in on the front"),
    ("Hold T", "Measure from where the pointer was"),
    ("P", "Point a cross-hair with the arrows. Enter clicks there"),
    ("Escape", "Skip the animations, or select nothing"),
];

const BATTLE: [Row; 5] = [
    ("H", "Ask for advice"),
    ("Ctrl+Z, Ctrl+Y", "Undo; redo"),
    ("Ctrl+S, Ctrl+O", "Save the battle; open another"),
    ("Comma, full stop", "In a review, the turn before; the turn after"),
    ("N", "Watching the computer, show the next thing"),
];

/// What a page adds to the list.
pub struct Handling {
    heading: &'static str,
    rows: Vec<Row>,
}

impl Handling {
    pub fn new(heading: &'static str, rows: &[Row]) -> Self {
        Self { heading, rows: rows.to_vec() }
    }

    /// For a page that has no keys of its own.
    pub fn plain() -> Self {
        Self::new(
            "Under each rule set",
            &[("F1, in a battle", "List its own gestures and keys here")],
        )
    }

    pub(super) fn show(&self, ui: &mut Ui) {
        ui.columns_const(|[left, right]| {
            list(left, self.heading, &self.rows);
            list(left, "Any battle", &BATTLE);
            list(right, "The table", &TABLE);
            list(right, "Panels", &PANELS);
        });
    }
}

fn list(ui: &mut Ui, heading: &str, rows: &[Row]) {
    ui.spacing_mut().item_spacing = vec2(6.0, 5.0);
    ui.spacing_mut().interact_size.y = 14.0;
    widgets::heading(ui, heading);
    for &(input, effect) in rows {
        ui.horizontal_top(|ui| {
            widgets::column(ui, 156.0, |ui| words(ui, input, theme::bold(13.0), GOLD));
            words(ui, effect, theme::sans(13.0), CREAM);
        });
    }
    ui.add_space(8.0);
}
