//! The small things that every panel is made of: words, buttons, dice, cards and box tracks.

use bevy_egui::egui::{
    Align, Align2, Button, Color32, Event, FontId, Frame, Id, Key, Label, Layout, Margin,
    Modifiers, Painter, Panel, Pos2, Rect, Response, RichText, Sense, Shadow, Shape, Stroke,
    StrokeKind, Ui, Vec2, WidgetInfo, WidgetType, pos2, vec2,
};

use super::theme::{self, BAR, CLARET, CREAM, DIM, GOLD, INK, RAISED};
use crate::umpire::{Face, Roll, Track};

pub const DIE: f32 = 24.0;
pub const CARD: Vec2 = vec2(78.0, 106.0);

pub fn words(ui: &mut Ui, text: impl Into<String>, font: FontId, colour: Color32) -> Response {
    ui.add(Label::new(RichText::new(text).font(font).color(colour)).wrap())
}

/// Words kept to one line. If they are cut short, hovering shows them all.
pub fn one_line(ui: &mut Ui, text: impl Into<String>, font: FontId, colour: Color32) -> Response {
    ui.add(Label::new(RichText::new(text).font(font).color(colour)).truncate())
}

pub fn heading(ui: &mut Ui, text: impl Into<String>) -> Response {
    one_line(ui, text, theme::serif(21.0), GOLD)
}

pub fn note(ui: &mut Ui, text: impl Into<String>) -> Response {
    words(ui, text, theme::sans(12.0), DIM)
}

/// A word or two before a row of controls.
pub fn caption(ui: &mut Ui, text: &str) -> Response {
    ui.add(Label::new(RichText::new(text).font(theme::sans(12.0)).color(DIM)).extend())
}

/// A row of a list: a name over a note, and buttons from the right.
pub fn entry<T>(ui: &mut Ui, [name, note]: [&str; 2], buttons: impl FnOnce(&mut Ui) -> T) -> T {
    let size = vec2(ui.available_width(), 38.0);
    let row = ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        let pressed = buttons(ui);
        ui.with_layout(Layout::top_down(Align::Min), |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            one_line(ui, name, theme::bold(13.0), CREAM);
            one_line(ui, note, theme::sans(11.5), DIM);
        });
        pressed
    });
    row.inner
}

/// The dark slip of paper that a brigade or a courier is written on.
pub fn slip() -> Frame {
    Frame::new().fill(BAR).corner_radius(6).inner_margin(Margin::symmetric(9, 6))
}

/// A panel of a fixed size along one edge.
pub fn bar(panel: Panel, size: f32, fill: Color32, margin: Margin) -> Panel {
    let frame = Frame::new().fill(fill).inner_margin(margin);
    panel.exact_size(size).resizable(false).show_separator_line(false).frame(frame)
}

/// A sheet laid over the whole window.
pub fn sheet() -> Frame {
    let shadow =
        Shadow { offset: [0, 8], blur: 28, spread: 0, color: Color32::from_black_alpha(170) };
    slip()
        .inner_margin(26)
        .corner_radius(10)
        .stroke(Stroke::new(1.0, GOLD.gamma_multiply(0.5)))
        .shadow(shadow)
}

/// Something that a tooltip would otherwise work out in every frame. It is kept under a name for as
/// long as its `basis` stays the same.
pub fn remembered<B, T>(ui: &Ui, name: &str, basis: B, work_out: impl FnOnce() -> T) -> T
where
    B: Clone + PartialEq + Send + Sync + 'static,
    T: Clone + Send + Sync + 'static,
{
    let kept =
        ui.data(|data| data.get_temp::<(B, T)>(Id::new(name))).filter(|(of, _)| *of == basis);
    let value = kept.map_or_else(work_out, |(_, value)| value);
    ui.data_mut(|data| data.insert_temp(Id::new(name), (basis, value.clone())));
    value
}

/// Whether a key has just been pressed, other than to type with.
pub fn pressed(ui: &Ui, key: Key) -> bool {
    let free = !ui.ctx().egui_wants_keyboard_input()
        && ui.memory(|memory| memory.top_modal_layer().is_none());
    // A key held down must not run on through the next question.
    let held = |event: &Event| matches!(event, Event::Key { repeat: true, .. });
    free && ui.input_mut(|input| {
        !input.events.iter().any(held) && input.consume_key(Modifiers::NONE, key)
    })
}

/// Whether a key has just been pressed with Ctrl, or on a Mac with Command.
pub fn commanded(ui: &Ui, key: Key, with: Modifiers) -> bool {
    let is_free = ui.memory(|memory| memory.top_modal_layer().is_none());
    is_free && ui.input_mut(|input| input.consume_key(Modifiers::COMMAND | with, key))
}

pub fn button(ui: &mut Ui, text: &str) -> Response {
    ui.add(Button::new(RichText::new(text).font(theme::bold(13.0))).min_size(vec2(0.0, 34.0)))
}

/// A small one, with a name for screen readers that tells it from others like it.
pub fn named_button(ui: &mut Ui, text: &str, name: &str) -> Response {
    let button = ui.button(text);
    name_field(&button, name);
    button
}

/// The button that moves the game on. The space bar presses it too, except in a dialog.
pub fn primary(ui: &mut Ui, text: &str, enabled: bool) -> bool {
    gold(ui, text, enabled, Key::Space)
}

pub fn gold(ui: &mut Ui, text: &str, enabled: bool, key: Key) -> bool {
    let (fill, ink) = if enabled { (GOLD, INK) } else { (RAISED, CREAM) };
    let label = RichText::new(text).font(theme::bold(13.5)).color(ink);
    let response =
        ui.add_enabled(enabled, Button::new(label).fill(fill).min_size(vec2(132.0, 34.0)));
    if response.hovered() {
        ui.painter().rect_filled(response.rect, 5, Color32::from_white_alpha(24));
    }
    response.clicked() || (enabled && pressed(ui, key))
}

/// A rounded button that is lit while it is on.
pub fn chip(ui: &mut Ui, text: &str, on: bool) -> Response {
    let (fill, ink) = if on { (GOLD, INK) } else { (RAISED, CREAM) };
    let label = RichText::new(text).font(theme::sans(12.5)).color(ink);
    ui.add(Button::new(label).fill(fill).corner_radius(13).min_size(vec2(26.0, 26.0)))
}

/// A patch of an army's colour, before its name.
pub fn swatch(ui: &mut Ui, colour: Color32, height: f32) {
    let (patch, _) = ui.allocate_exact_size(vec2(6.0, height), Sense::hover());
    ui.painter().rect_filled(patch, 2, colour);
}

/// Tells screen readers of something that has been painted by hand.
pub fn announce(response: &Response, kind: WidgetType, label: &str) {
    response.widget_info(|| WidgetInfo::labeled(kind, true, label));
}

/// Gives screen readers a name for a field, which keeps its value and its role.
pub fn name_field(response: &Response, label: &str) {
    response.ctx.accesskit_node_builder(response.id, |node| node.set_label(label));
}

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
pub fn paint_card(painter: &Painter, rect: Rect, face: &Face, turned: f32) {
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
                text,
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
