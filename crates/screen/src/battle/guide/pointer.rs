//! The ring with which the guide points at something.

use bevy_egui::egui::{
    Color32, Id, LayerId, Order, Popup, Rect, Sense, Stroke, StrokeKind, Ui, WidgetType,
};

use crate::widgets::{announce, theme::INK};

pub const NAME: &str = "Where the guide is pointing";
/// Nothing else on the table or the panels is this colour.
const BEACON: Color32 = Color32::from_rgb(96, 236, 255);

pub fn show(ui: &Ui, at: Rect) {
    let context = ui.ctx();
    if context.memory(|memory| memory.top_modal_layer().is_some()) || Popup::is_any_open(context) {
        return;
    }
    announce(&ui.interact(at, Id::new(NAME), Sense::hover()), WidgetType::Label, NAME);
    let (painter, ring) =
        (context.layer_painter(LayerId::new(Order::Foreground, Id::new(NAME))), at.expand(4.0));
    let corner = if ring.height() < 40.0 && ring.width() < 120.0 { 20 } else { 9 };
    // It is hollow, so that it hides none of the words round about.
    for (width, colour) in [(16.0, BEACON.gamma_multiply(0.3)), (7.0, INK), (4.0, BEACON)] {
        painter.rect_stroke(ring, corner, Stroke::new(width, colour), StrokeKind::Middle);
    }
}
