//! The row of switches along the top of the table.

use bevy_egui::egui::{Align, Key, Layout, Rect, Ui, UiBuilder, vec2};
use galloper_play::record::Preferences;

use super::{Over, Surface};
use crate::{
    desks::OverlayToggle,
    widgets::{chip, pressed, pressed_at},
};

pub const HEIGHT: f32 = 42.0;

/// The two ends of the row.
pub fn switches(ui: &mut Ui, frame: Rect) -> [Ui; 2] {
    let row = Rect::from_min_size(frame.min, vec2(frame.width(), HEIGHT)).shrink2(vec2(10.0, 0.0));
    [Layout::left_to_right(Align::Center), Layout::right_to_left(Align::Center)].map(|layout| {
        let mut end = ui.new_child(UiBuilder::new().max_rect(row).layout(layout));
        end.spacing_mut().item_spacing.x = 5.0;
        end
    })
}

impl Surface {
    pub(super) fn tools(
        &mut self,
        ui: &mut Ui,
        frame: Rect,
        over: &Over,
        preferences: &mut Preferences,
    ) {
        let [mut left, mut right] = switches(ui, frame);
        for &OverlayToggle { overlay, name, key, legend } in over.desk_config.overlays {
            let hidden = &mut preferences.hidden_overlays;
            let was_on = !hidden.contains(&overlay);
            if chip(&mut left, name, was_on)
                .on_hover_text(format!("{legend} ({})", key.name()))
                .clicked()
                || pressed(ui, key)
                || pressed_at(ui, key)
            {
                hidden.retain(|&other| other != overlay);
                if was_on {
                    hidden.push(overlay);
                }
            }
        }
        self.camera.buttons(&mut right);
        if chip(&mut right, "Front", false)
            .on_hover_text("Move in on where the armies are nearest (G)")
            .clicked()
            || pressed(ui, Key::G)
        {
            let viewport = self.camera.viewport;
            self.camera.glide_to(
                over.scene
                    .front_line()
                    .map_or(viewport, |front| viewport.fitted().close_on(front, frame)),
            );
        }
        let tape =
            chip(&mut right, "Tape", self.tape.in_hand).on_hover_text("Drag to measure, or hold T");
        self.tape.in_hand ^= tape.clicked();
    }
}
