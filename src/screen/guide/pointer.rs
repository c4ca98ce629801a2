//! The ring and the arrow with which the guide points at something.

use bevy_egui::egui::{
    Color32, Id, LayerId, Order, Popup, Rect, Sense, Shape, Stroke, StrokeKind, Ui, WidgetType,
    vec2,
};

use crate::screen::{theme::INK, widgets::announce};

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
    for pen in [Stroke::new(6.0, INK), Stroke::new(3.0, BEACON)] {
        painter.rect_stroke(ring, corner, pen, StrokeKind::Middle);
    }
    let tip = ring.center_top() - vec2(0.0, 5.0);
    let arrow = [vec2(0.0, 0.0), vec2(-12.0, -20.0), vec2(12.0, -20.0)].map(|to| tip + to);
    painter.add(Shape::convex_polygon(arrow.to_vec(), BEACON, Stroke::new(1.5, INK)));
}
