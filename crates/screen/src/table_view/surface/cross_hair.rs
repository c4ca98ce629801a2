//! Pointing at the table without a mouse. While the table has the focus, the arrow keys move it
//! under a cross-hair, and Enter clicks there.

use bevy_egui::egui::{EventFilter, Key, Painter, Pos2, Response, Stroke, Ui, Vec2, WidgetType};

use crate::widgets::{
    announce, pressed,
    theme::{CREAM, INK},
};

/// Where the cross-hair is, if it is in use.
pub fn aim(ui: &Ui, table: &Response) -> Option<Pos2> {
    announce(table, WidgetType::Other, "The table: aim with the arrow keys, and press Enter");
    if pressed(ui, Key::P) {
        table.request_focus();
    }
    if ui.input(|input| input.pointer.any_pressed()) {
        table.surrender_focus();
    }
    let arrows =
        EventFilter { horizontal_arrows: true, vertical_arrows: true, ..Default::default() };
    ui.memory_mut(|memory| memory.set_focus_lock_filter(table.id, arrows));
    table.has_focus().then(|| table.rect.center())
}

pub fn paint(painter: &Painter, at: Pos2) {
    for pen in [Stroke::new(4.0, INK), Stroke::new(2.0, CREAM)] {
        for way in [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT] {
            painter.line_segment([at + way * 5.0, at + way * 17.0], pen);
        }
    }
}
