//! The hand's panels: the dials of the piece that is picked, the markers, and the prompt.

use std::f32::consts::PI;

use bevy_egui::egui::{Align, DragValue, Layout, ScrollArea, TextEdit, Ui, WidgetType, vec2};
use bevy_math::Vec2;
use galloper_core::{
    table::Piece,
    umpire::{Act, DialFace, DynView, Marker, Muster, Scale, Shift, capitalised},
};

use super::Hand;
use crate::{
    battle::panels::prompt::{guidance, headline},
    desks::{
        Intent,
        drafting::{NOTCH, adjustments},
    },
    widgets::{
        self, announce, chip, one_line, primary,
        theme::{self, ALARM, CREAM},
        words,
    },
};

/// A count with more values than this is too many to click through.
const LONG_SCALE: usize = 16;

impl Hand {
    pub fn panel(&mut self, ui: &mut Ui, view: &DynView, intents: &mut Vec<Intent>) {
        widgets::heading(ui, "The umpire's hand");
        let mut acts = Vec::new();
        let list = ScrollArea::vertical().id_salt("hand").max_height(ui.available_height() * 0.72);
        list.show(ui, |ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
            widgets::slip().show(ui, |ui| {
                ui.set_width(ui.available_width());
                match self.picked.filter(|&piece| view.forces.place_of(piece).is_some()) {
                    Some(piece) => self.piece(ui, view, piece, &mut acts),
                    None => {
                        _ = widgets::note(ui, "Click any piece to change its losses or its state.")
                    }
                }
            });
            widgets::slip().show(ui, |ui| self.markers(ui, &view.markers, &mut acts));
        });
        intents.extend(acts.into_iter().map(Intent::Intervene));
    }

    fn piece(&self, ui: &mut Ui, view: &DynView, piece: Piece, acts: &mut Vec<Act>) {
        one_line(ui, view.details.name(piece), theme::bold(13.5), CREAM);
        for dial in view.details.dials(piece) {
            acts.extend(turn_dial(ui, &dial).map(|to| Act::Set { piece, dial: dial.name, to }));
        }
        if self.pose(view).is_some() {
            widgets::caption(ui, "Turn");
            ui.horizontal_wrapped(|ui| {
                for (name, angle) in [("Left", NOTCH), ("Right", -NOTCH), ("About", PI)] {
                    let turn = Act::Shift(piece, Shift::turning(Vec2::from_angle(angle)));
                    if chip(ui, name, false).clicked() {
                        acts.push(turn);
                    }
                }
            });
        }
        acts.extend(
            adjustments(ui).into_iter().map(|(turn, by)| Act::Shift(piece, Shift { turn, by })),
        );
    }

    fn markers(&mut self, ui: &mut Ui, markers: &[Marker], acts: &mut Vec<Act>) {
        one_line(ui, "Markers", theme::bold(13.5), CREAM);
        let field = TextEdit::singleline(&mut self.label).char_limit(Marker::LONGEST_LABEL);
        let field = field.hint_text("Type a new marker's label").margin(vec2(6.0, 5.0));
        announce(
            &ui.add(field.desired_width(f32::INFINITY)),
            WidgetType::TextEdit,
            "Marker's label",
        );
        for (index, Marker { label, .. }) in markers.iter().enumerate() {
            row(ui, label, |ui| {
                let lift = chip(ui, "Lift", false);
                announce(&lift, WidgetType::Button, &format!("Lift {label}"));
                if lift.clicked() {
                    acts.push(Act::LiftMarker(index));
                }
            });
        }
    }

    pub fn prompt(&self, ui: &mut Ui, view: &DynView, intents: &mut Vec<Intent>) {
        headline(ui, "The umpire's hand: outside the rules, and logged", |ui| {
            if primary(ui, "Play on", true) {
                intents.push(Intent::BackToPlay);
            }
        });
        let moving = match view.setup.rules.muster {
            Muster::ByRoad => {
                "Drag a brigade along the roads, or a commander, a courier or a marker anywhere."
            }
            Muster::Deployed => {
                "Drag any unit, rider or marker, or a leader's name for all his troops."
            }
        };
        match self.refusal {
            Some(refusal) => _ = words(ui, format!("{refusal}."), theme::sans(13.0), ALARM),
            None if !self.label.trim().is_empty() => {
                guidance(ui, "Click the table to drop the marker.")
            }
            None => guidance(
                ui,
                format!(
                    "{moving} Orders that you were writing start afresh if a piece is changed, but those that have been given still stand."
                ),
            ),
        }
    }
}

/// A name, with controls added from the right.
fn row(ui: &mut Ui, name: &str, controls: impl FnOnce(&mut Ui)) {
    let size = vec2(ui.available_width(), 26.0);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        controls(ui);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            one_line(ui, name, theme::sans(12.0), theme::DIM)
        });
    });
}

/// Returns the value that the player has just set.
fn turn_dial(ui: &mut Ui, dial: &DialFace) -> Option<u8> {
    let mut set = None;
    let mut offer = |ui: &mut Ui, label: &str, to: Option<u8>| {
        let to = to.filter(|&to| dial.scale.reading(to).is_some());
        let choice = chip(ui, label, to == Some(dial.value));
        announce(&choice, WidgetType::Button, &format!("{}: {label}", dial.name));
        set = set.or(to.filter(|_| choice.clicked()));
    };
    let mut typed = None;
    match &dial.scale {
        Scale::Named(names) => {
            widgets::caption(ui, dial.name);
            ui.horizontal_wrapped(|ui| {
                for (name, to) in names.iter().zip(0..) {
                    offer(ui, &capitalised(name), Some(to));
                }
            });
        }
        Scale::Count(range) => row(ui, dial.name, |ui| {
            offer(ui, "+", dial.value.checked_add(1));
            if range.len() > LONG_SCALE {
                let mut value = dial.value;
                let field = DragValue::new(&mut value).range(range.clone()).speed(0.0);
                let field = ui.add(field.update_while_editing(false));
                widgets::name_field(&field, dial.name);
                typed = field.changed().then_some(value);
            } else {
                one_line(ui, dial.value.to_string(), theme::bold(13.0), CREAM);
            }
            offer(ui, "−", dial.value.checked_sub(1));
        }),
    }
    set.or(typed).filter(|&to| to != dial.value)
}
