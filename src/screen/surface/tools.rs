//! The row of switches along the top of the table.

use bevy_egui::egui::{Align, Key, Layout, Rect, Ui, UiBuilder, vec2};

use super::{Over, Surface};
use crate::{
    screen::{
        desk::Switch,
        preferences::Preferences,
        widgets::{chip, pressed},
    },
    umpire::Describe,
};

pub const HEIGHT: f32 = 42.0;
const ZOOM_STEP: f32 = 1.5;

impl Surface {
    pub(super) fn tools<R: Describe>(
        &mut self,
        ui: &mut Ui,
        frame: Rect,
        over: &Over<R>,
        preferences: &mut Preferences,
    ) {
        let row =
            Rect::from_min_size(frame.min, vec2(frame.width(), HEIGHT)).shrink2(vec2(10.0, 0.0));
        let mut left = ui
            .new_child(UiBuilder::new().max_rect(row).layout(Layout::left_to_right(Align::Center)));
        left.spacing_mut().item_spacing.x = 5.0;
        for &Switch { overlay, name, key, legend } in over.manner.overlays {
            let hidden = &mut preferences.hidden_overlays;
            let was_on = !hidden.contains(&overlay);
            if chip(&mut left, name, was_on)
                .on_hover_text(format!("{legend} ({})", key.name()))
                .clicked()
                || pressed(ui, key)
            {
                hidden.retain(|&other| other != overlay);
                hidden.extend(was_on.then_some(overlay));
            }
        }
        let mut right = ui
            .new_child(UiBuilder::new().max_rect(row).layout(Layout::right_to_left(Align::Center)));
        right.spacing_mut().item_spacing.x = 5.0;
        let zooms =
            [("+", [Key::Plus, Key::Equals], ZOOM_STEP), ("−", [Key::Minus; 2], 1.0 / ZOOM_STEP)];
        for (sign, keys, by) in zooms {
            if chip(&mut right, sign, false).clicked() || keys.iter().any(|&key| pressed(ui, key)) {
                self.camera.lens = self.camera.lens.zoomed(by, frame.center());
            }
        }
        if chip(&mut right, "Fit", false).on_hover_text("Show the whole table (F)").clicked()
            || pressed(ui, Key::F)
        {
            self.camera.glide_to(self.camera.lens.fitted());
        }
        if chip(&mut right, "Front", false)
            .on_hover_text("Move in on where the armies are nearest (G)")
            .clicked()
            || pressed(ui, Key::G)
        {
            let lens = self.camera.lens;
            self.camera.glide_to(
                over.tableau
                    .front_line()
                    .map_or(lens, |front| lens.fitted().close_on(front, frame)),
            );
        }
        let tape =
            chip(&mut right, "Tape", self.tape.in_hand).on_hover_text("Drag to measure, or hold T");
        self.tape.in_hand ^= tape.clicked();
    }
}
