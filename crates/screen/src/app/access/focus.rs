//! A ring round whatever has the keyboard's focus, for many controls are painted by hand.

use bevy_egui::egui::{Color32, Id, LayerId, Order, Plugin, Stroke, StrokeKind, Ui};

pub struct Ring;

impl Plugin for Ring {
    fn debug_name(&self) -> &'static str {
        "focus ring"
    }

    fn on_end_pass(&mut self, ui: &mut Ui) {
        let context = ui.ctx();
        let focused = context.memory(|memory| memory.focused());
        let Some(control) = focused.and_then(|id| context.read_response(id)) else { return };
        // A field that is being typed in has its cursor.
        if !context.text_edit_focused() && control.interact_rect.is_positive() {
            let painter = context.layer_painter(LayerId::new(Order::Tooltip, Id::new("focus")));
            let pen = Stroke::new(2.0, Color32::WHITE);
            painter.rect_stroke(control.interact_rect.expand(2.0), 7, pen, StrokeKind::Middle);
        }
    }
}
