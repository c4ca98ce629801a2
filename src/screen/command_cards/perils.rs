//! The warning round a corps commander whom the enemy could reach.

use bevy_egui::egui::{Align2, Rect, Sense, Shape, Stroke, Ui, Vec2, WidgetType, vec2};

use super::Sheet;
use crate::screen::{
    lens::Lens,
    theme::{self, ALARM, CLARET, CREAM, GOLD, INK},
    widgets::announce,
};

impl Sheet {
    /// A ring round each corps commander who is in danger, with a line from the enemy who is it.
    pub(super) fn show_perils(&mut self, ui: &Ui, lens: Lens) {
        const RING: f32 = 19.0;
        let (perils, painter) = (self.preview().perils.clone(), ui.painter_at(lens.frame()));
        for (corps, at, peril) in perils {
            let after = self
                .preview
                .as_ref()
                .and_then(|preview| preview.drill.as_ref())
                .map_or(&self.field, |drill| &drill.traffic.field);
            let Some(enemy) = after.regiment(peril.from) else { continue };
            let (centre, from) = (lens.to_screen(at), lens.to_screen(enemy.body.centre()));
            let line = [from, centre + (from - centre).normalized() * RING];
            let (colour, text) = if peril.is_imminent {
                (ALARM, "Can be captured!")
            } else {
                (GOLD, "Enemy two moves off")
            };
            painter.circle_stroke(centre, RING, Stroke::new(5.0, INK));
            painter.circle_stroke(centre, RING, Stroke::new(3.0, colour));
            if peril.is_imminent {
                painter.circle(
                    centre,
                    RING + 6.0,
                    ALARM.gamma_multiply(0.2),
                    Stroke::new(2.0, CLARET),
                );
                painter.line_segment(line, Stroke::new(4.5, INK));
            }
            painter.extend(Shape::dashed_line(
                &line,
                Stroke::new(if peril.is_imminent { 2.5 } else { 1.5 }, colour),
                7.0,
                4.0,
            ));
            let text = painter.layout_no_wrap(
                text.to_owned(),
                theme::bold(11.5),
                if peril.is_imminent { CREAM } else { INK },
            );
            let size = text.size() + vec2(12.0, 5.0);
            let tag = Align2::CENTER_TOP.anchor_size(centre + Vec2::DOWN * (RING + 8.0), size);
            let tag = Rect::from_min_size(
                lens.frame().with_max_y(lens.frame().bottom() - size.y).clamp(tag.min),
                size,
            );
            painter.rect_filled(tag, 6, if peril.is_imminent { CLARET } else { GOLD });
            painter.galley(tag.min + vec2(6.0, 2.5), text, INK);
            let widget = ui.interact(tag, ui.id().with(("peril", corps)), Sense::hover());
            announce(
                &widget,
                WidgetType::Label,
                &format!("{}: {}", self.field.setup.command(corps).name, self.field.warning(peril)),
            );
        }
    }
}
