//! Dice, cards and box tracks, as they lie in the panels.

use bevy_egui::egui::{
    Align2, Color32, Painter, Pos2, Rect, Sense, Shape, Stroke, StrokeKind, Ui, Vec2, pos2, vec2,
};
use galloper_core::umpire::{CardFace, Roll, Track};

use super::theme::{self, CLARET, CREAM, GOLD, INK, RAISED};
use crate::app::settings::worded;

pub const DIE: f32 = 24.0;
pub const CARD: Vec2 = vec2(78.0, 106.0);

/// A d10 is a kite, and any other die a square.
pub fn paint_die(painter: &Painter, centre: Pos2, roll: Roll, face: Color32) {
    let (half, edge) = (DIE / 2.0, Stroke::new(1.0, Color32::from_black_alpha(160)));
    if roll.faces == 10 {
        let corners =
            [(0.0, -1.12), (1.02, -0.3), (1.02, 0.36), (0.0, 1.12), (-1.02, 0.36), (-1.02, -0.3)];
        let corners = corners.map(|(x, y)| centre + vec2(x, y) * half);
        painter.add(Shape::convex_polygon(corners.to_vec(), face, edge));
    } else {
        painter.rect(
            Rect::from_center_size(centre, Vec2::splat(DIE)),
            5,
            face,
            edge,
            StrokeKind::Inside,
        );
    }
    let font = theme::bold(if roll.shows > 99 { 10.5 } else { 12.5 });
    painter.text(centre, Align2::CENTER_CENTER, roll.shows, font, theme::legible_on(face));
}

pub fn die(ui: &mut Ui, roll: Roll) {
    let (rect, _) = ui.allocate_exact_size(vec2(DIE + 1.0, DIE + 3.0), Sense::hover());
    paint_die(ui.painter(), rect.center(), roll, CREAM);
}

/// A d6 shows its pips. Any other die is too intricate to draw small.
pub fn small_die(ui: &mut Ui, roll: Roll) {
    if roll.faces != 6 {
        return die(ui, roll);
    }
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(16.0), Sense::hover());
    ui.painter().rect_filled(rect, 3, CREAM);
    let pairs = [(2, vec2(4.0, -4.0)), (4, vec2(4.0, 4.0)), (6, vec2(4.0, 0.0))]
        .into_iter()
        .filter(|&(from, _)| roll.shows >= from);
    for pip in
        pairs.flat_map(|(_, pip)| [pip, -pip]).chain((roll.shows % 2 == 1).then_some(Vec2::ZERO))
    {
        ui.painter().circle_filled(rect.center() + pip, 1.6, INK);
    }
}

/// A blank card of some colour.
pub fn paint_stock(painter: &Painter, rect: Rect, fill: Color32) {
    let scale = rect.height() / CARD.y;
    let (corner, shadow) = ((7.0 * scale).max(2.5), vec2(2.0, 3.0) * scale.max(0.5));
    painter.rect_filled(rect.translate(shadow), corner, Color32::from_black_alpha(90));
    painter.rect_filled(rect, corner, fill);
    if rect.width() > 12.0 {
        let border = rect.shrink((5.0 * scale).max(2.0));
        painter.rect_stroke(border, corner * 0.57, Stroke::new(1.0, GOLD), StrokeKind::Inside);
    }
}

/// A pile of cards, face down, with how many there are.
pub fn paint_pile(painter: &Painter, rect: Rect, cards: usize) {
    paint_place(painter, rect);
    for card in (0..cards.min(3)).rev() {
        paint_stock(painter, rect.translate(Vec2::splat(2.0 * card as f32)), CLARET);
    }
    let lozenge = [(0.0, -34.0), (24.0, 0.0), (0.0, 34.0), (-24.0, 0.0)];
    let lozenge = lozenge.map(|(x, y)| rect.center() + vec2(x, y) * rect.size() / CARD).to_vec();
    painter.add(Shape::closed_line(lozenge, Stroke::new(1.0, GOLD.gamma_multiply(0.6))));
    painter.text(rect.center(), Align2::CENTER_CENTER, cards, theme::bold(17.0), GOLD);
}

/// Where a card would lie.
pub fn paint_place(painter: &Painter, rect: Rect) {
    painter.rect_stroke(rect, 7, Stroke::new(1.0, RAISED), StrokeKind::Inside);
}

/// A card being turned over: face down at 0, and face up at 1.
pub fn paint_card(painter: &Painter, rect: Rect, face: &CardFace, turned: f32) {
    let seen =
        Rect::from_center_size(rect.center(), rect.size() * vec2((2.0 * turned - 1.0).abs(), 1.0));
    paint_stock(painter, seen, if turned < 0.5 { CLARET } else { CREAM });
    if turned >= 0.5 {
        let painter = painter.with_clip_rect(seen.shrink(4.0));
        let line = |y: f32| pos2(rect.center().x, rect.top() + y);
        painter.text(line(29.0), Align2::CENTER_CENTER, face.title, theme::serif(19.0), CLARET);
        painter.line_segment(
            [line(44.0) - vec2(16.0, 0.0), line(44.0) + vec2(16.0, 0.0)],
            Stroke::new(1.0, GOLD),
        );
        for (index, text) in face.lines.iter().enumerate() {
            painter.text(
                line(60.0 + 17.0 * index as f32),
                Align2::CENTER_CENTER,
                worded(painter.ctx(), text),
                theme::sans(12.0),
                INK,
            );
        }
    }
}

/// A unit's boxes from left to right, `pitch` apart, crossed off from the right. Those that can
/// be won back are left empty.
pub fn paint_track(painter: &Painter, left: Pos2, pitch: f32, track: Track) {
    for index in 0..track.boxes {
        let centre = left + vec2((f32::from(index) + 0.5) * pitch, 0.0);
        let square = Rect::from_center_size(centre, Vec2::splat(pitch * 0.8));
        if index < track.boxes - track.crossed {
            painter.rect_filled(square, pitch * 0.15, theme::BONE);
        } else if index < track.boxes - track.crossed + track.open {
            painter.rect_stroke(
                square,
                pitch * 0.15,
                Stroke::new(1.0, theme::BONE),
                StrokeKind::Inside,
            );
        } else {
            let (cross, pen) = (square.shrink(pitch * 0.16), Stroke::new(1.2, theme::ALARM));
            painter.rect_filled(square, pitch * 0.15, CLARET);
            painter.line_segment([cross.left_top(), cross.right_bottom()], pen);
            painter.line_segment([cross.left_bottom(), cross.right_top()], pen);
        }
    }
}
