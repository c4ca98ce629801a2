//! The review's bar, in place of the prompt: a stop for each turn, and whose eyes to look through.

use bevy_egui::egui::{Align2, Key, Rect, Sense, Stroke, Ui, WidgetType, pos2, vec2};
use galloper_core::umpire::{Viewer, capitalised};

use super::Review;
use crate::{
    battle::panels::prompt::headline,
    desks::Intent,
    widgets::{
        announce, button, chip, pressed, primary,
        theme::{self, CREAM, DIM, GOLD, INK, RAISED},
    },
};

/// Stops that are closer than this, in points, are not all numbered.
const ROOM_FOR_A_NUMBER: f32 = 24.0;

impl Review {
    /// The turn that ended at a moment, unless it is the first.
    fn turn_before(&self, moment: usize) -> Option<u16> {
        self.save.turn_at(moment.checked_sub(1)?)
    }

    fn name_of(&self, moment: usize) -> String {
        let is_going_on = moment == self.save.present() && self.save.verdict.is_none();
        match self.turn_before(moment) {
            None => "The table as it was set out".to_owned(),
            Some(0) => "The first orders".to_owned(),
            Some(turn) if is_going_on => {
                format!("{} {turn}, so far", capitalised(self.save.config.setup.rules.turn_is))
            }
            Some(turn) => format!("The end of {} {turn}", self.save.config.setup.rules.turn_is),
        }
    }

    pub fn caption(&self) -> String {
        match self.scene.view.viewer {
            Viewer::Side(side) => {
                format!("Review, as the {} army saw it", self.save.config.setup.armies[side].name)
            }
            Viewer::Both => "Review, of what both players have seen".to_owned(),
            Viewer::Umpire => "Review, with every secret shown".to_owned(),
        }
    }

    pub fn prompt(&mut self, ui: &mut Ui, intents: &mut Vec<Intent>) {
        let is_over = self.save.verdict.is_some();
        headline(ui, &self.name_of(self.wanted.0), |ui| {
            let back = if is_over { "Back to the result" } else { "Back to the battle" };
            if primary(ui, back, true) {
                intents.push(Intent::BackToPlay);
            }
            if self.save.config.allows_rewind(is_over) {
                let turn = self.save.turn_at(self.wanted.0);
                let rewind =
                    ui.add_enabled_ui(turn.is_some(), |ui| button(ui, "Rewind to here")).inner;
                let rewind = rewind
                    .on_hover_text("Play on from here. The battle as it stands is kept among the earlier battles")
                    .on_disabled_hover_text(format!("Pick an earlier {} first", self.save.config.setup.rules.turn_is));
                intents.extend(turn.filter(|_| rewind.clicked()).map(Intent::Rewind));
            }
            if self.viewers.len() > 1 {
                for &viewer in self.viewers.iter().rev() {
                    let name = match viewer {
                        Viewer::Side(side) => {
                            format!("{} eyes", self.save.config.setup.armies[side].name)
                        }
                        _ => "Every secret".to_owned(),
                    };
                    if chip(ui, &name, viewer == self.wanted.1).clicked() {
                        self.wanted.1 = viewer;
                    }
                }
            }
        });
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            ui.set_height(34.0);
            for (name, key, by) in [("Earlier", Key::Comma, -1), ("Later", Key::Period, 1)] {
                let step = chip(ui, name, false).on_hover_text(format!("Or press {}", key.name()));
                announce(
                    &step,
                    WidgetType::Button,
                    &format!("{name} {}", self.save.config.setup.rules.turn_is),
                );
                if step.clicked() || pressed(ui, key) {
                    self.wanted.0 =
                        self.wanted.0.saturating_add_signed(by).min(self.save.present());
                }
            }
            self.track(ui);
        });
    }

    fn track(&mut self, ui: &mut Ui) {
        let last = self.save.present();
        let (whole, track) =
            ui.allocate_exact_size(vec2(ui.available_width(), 34.0), Sense::click_and_drag());
        let line = whole.shrink2(vec2(22.0, 0.0));
        let pitch = line.width() / last as f32;
        if let Some(pointer) = track.interact_pointer_pos() {
            self.wanted.0 = (((pointer.x - line.left()) / pitch).round() as usize).min(last);
        }
        let stop = |moment: usize| pos2(line.left() + pitch * moment as f32, line.center().y);
        let painter = ui.painter();
        painter.line_segment([stop(0), stop(last)], Stroke::new(4.0, RAISED));
        painter.line_segment(
            [stop(0), stop(self.wanted.0)],
            Stroke::new(4.0, GOLD.gamma_multiply(0.6)),
        );
        for moment in (0..=last).filter(|&it| it != self.wanted.0).chain([self.wanted.0]) {
            let (fill, ink, radius) =
                if moment == self.wanted.0 { (GOLD, INK, 13.0) } else { (RAISED, CREAM, 10.0) };
            if pitch >= ROOM_FOR_A_NUMBER || moment == self.wanted.0 {
                let number =
                    self.turn_before(moment).map_or("•".to_owned(), |turn| turn.to_string());
                painter.circle_filled(stop(moment), radius, fill);
                painter.text(stop(moment), Align2::CENTER_CENTER, number, theme::bold(11.0), ink);
            } else {
                painter.circle_filled(stop(moment), 2.5, DIM);
            }
            let place = Rect::from_center_size(stop(moment), vec2(pitch.min(26.0), 26.0));
            let widget = ui.interact(place, track.id.with(moment), Sense::hover());
            announce(&widget, WidgetType::Button, &format!("Go to: {}", self.name_of(moment)));
        }
    }
}
