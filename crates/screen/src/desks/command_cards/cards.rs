//! What the three kinds of card look like, at any size.

use bevy_egui::egui::{
    Align, Align2, Color32, Painter, Rect, Shape, Stroke, Vec2, text::LayoutJob, vec2,
};
use galloper_core::{table::PerSide, umpire::Army};
use galloper_rules::command_cards::{Action, Casualty, Cp};

use crate::{
    app::settings::coats,
    widgets::{
        paint_stock,
        theme::{self, ALARM, CLARET, CREAM, GOLD, INK},
    },
};

/// The backs of Casualty Cards and of CP cards. Those of Action cards are claret.
pub const MOURNING: Color32 = Color32::from_rgb(34, 32, 40);
pub const BAIZE: Color32 = Color32::from_rgb(38, 84, 62);

/// The size of a card of this height.
pub fn size(height: f32) -> Vec2 {
    vec2((height * 0.72).round(), height)
}

pub fn back(painter: &Painter, rect: Rect, colour: Color32) {
    paint_stock(painter, rect, colour);
    let lozenge = [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT]
        .map(|way| rect.center() + way * rect.size() * 0.22);
    painter.add(Shape::convex_polygon(lozenge.to_vec(), GOLD.gamma_multiply(0.75), Stroke::NONE));
}

/// A card so far through being turned face up, from 0 to 1.
pub fn turning(
    painter: &Painter,
    rect: Rect,
    colour: Color32,
    turned: f32,
    face: impl FnOnce(&Painter, Rect),
) {
    let seen = Rect::from_center_size(
        rect.center(),
        rect.size() * vec2((2.0 * turned.clamp(0.0, 1.0) - 1.0).abs(), 1.0),
    );
    if turned < 0.5 {
        return back(painter, seen, colour);
    }
    paint_stock(painter, seen, CREAM);
    face(&painter.with_clip_rect(seen.intersect(painter.clip_rect())), rect);
}

fn centred(painter: &Painter, rect: Rect, text: &str, points: f32, colour: Color32) {
    let mut job = LayoutJob::simple(text.to_owned(), theme::serif(points), colour, rect.width());
    job.halign = Align::Center;
    for section in &mut job.sections {
        section.format.line_height = Some(points);
    }
    let galley = painter.layout_job(job);
    painter.galley(rect.center() - vec2(0.0, galley.size().y / 2.0), galley, colour);
}

/// The face of an Action card, under a band in the colour of the side that it is for. A small one
/// has only an initial.
pub fn action(painter: &Painter, rect: Rect, card: Action, armies: &PerSide<Army>) {
    let is_small = rect.height() < 40.0;
    let colour = card.side().map_or(CLARET, |side| coats(painter.ctx(), armies)[side]);
    let inner = rect.shrink(if is_small { 0.0 } else { 6.0 });
    let (band, rest) = inner.split_top_bottom_at_fraction(if is_small { 0.28 } else { 0.22 });
    painter.rect_filled(band, 2, colour);
    if is_small {
        let initial = match card {
            Action::Morale(_) => "T",
            _ => &card.title()[..1],
        };
        painter.text(rest.center(), Align2::CENTER_CENTER, initial, theme::bold(10.5), INK);
        return;
    }
    let (name, ink) =
        (card.side().map_or("Both sides", |side| &armies[side].name), theme::legible_on(colour));
    let banner = painter.with_clip_rect(band.intersect(painter.clip_rect()));
    banner.text(band.center(), Align2::CENTER_CENTER, name, theme::bold(9.5), ink);
    centred(painter, rest, card.title(), 14.5, INK);
}

pub fn casualty(painter: &Painter, rect: Rect, card: Casualty) {
    centred(painter, rect.shrink(2.0), card.title(), rect.height() * 0.235, CLARET);
}

pub fn points(painter: &Painter, rect: Rect, card: Cp) {
    paint_stock(painter, rect, CREAM);
    if rect.height() < 40.0 {
        painter.text(
            rect.center(),
            Align2::CENTER_CENTER,
            card.0,
            theme::bold(rect.height() * 0.48),
            INK,
        );
    } else {
        painter.text(
            rect.center() - vec2(0.0, 5.0),
            Align2::CENTER_CENTER,
            card.0,
            theme::bold(rect.height() * 0.42),
            BAIZE,
        );
        painter.text(
            rect.center_bottom() - vec2(0.0, 6.0),
            Align2::CENTER_BOTTOM,
            "CP",
            theme::bold(9.5),
            INK,
        );
    }
}

/// The cross on a card that is being cancelled.
pub fn cross(painter: &Painter, rect: Rect) {
    let inner = rect.shrink(2.0);
    painter.rect_filled(rect, 3, Color32::from_black_alpha(130));
    painter.line_segment([inner.left_top(), inner.right_bottom()], Stroke::new(2.5, ALARM));
    painter.line_segment([inner.left_bottom(), inner.right_top()], Stroke::new(2.5, ALARM));
}

/// Where so many cards lie from the left of a row. They overlap if they must.
pub fn fan(row: Rect, cards: usize, gap: f32) -> impl Iterator<Item = Rect> {
    let card = size(row.height());
    let pitch = (card.x + gap).min((row.width() - card.x) / (cards.max(2) - 1) as f32);
    (0..cards)
        .map(move |index| Rect::from_min_size(row.min + vec2(pitch * index as f32, 0.0), card))
}
