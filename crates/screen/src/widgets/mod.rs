//! The small things that every panel is made of: words, sheets and buttons.

pub mod fields;
mod keyboard;
mod pieces;
mod undo;

use bevy_egui::egui::{
    Align, Button, Color32, FontId, Frame, Id, Key, Label, Layout, Margin, Panel, Response,
    RichText, Sense, Shadow, Stroke, Ui, vec2,
};
pub use galloper_picture::{showing::announce, theme};
use galloper_scenario::Notes;

use self::theme::{BAR, CREAM, DIM, GOLD, INK, RAISED};
pub use self::{keyboard::*, pieces::*, undo::undo_buttons};
use crate::app::settings::worded;

pub fn words(ui: &mut Ui, text: impl Into<String>, font: FontId, colour: Color32) -> Response {
    ui.add(Label::new(RichText::new(worded(ui.ctx(), text)).font(font).color(colour)).wrap())
}

/// Words kept to one line. If they are cut short, hovering shows them all.
pub fn one_line(ui: &mut Ui, text: impl Into<String>, font: FontId, colour: Color32) -> Response {
    ui.add(Label::new(RichText::new(worded(ui.ctx(), text)).font(font).color(colour)).truncate())
}

pub fn heading(ui: &mut Ui, text: impl Into<String>) -> Response {
    one_line(ui, text, theme::serif(21.0), GOLD)
}

pub fn note(ui: &mut Ui, text: impl Into<String>) -> Response {
    words(ui, text, theme::sans(12.0), DIM)
}

/// What a conversion or an import has changed or left out.
pub fn notes(ui: &mut Ui, notes: &Notes) {
    for line in notes.lines() {
        note(ui, format!("• {line}"));
    }
}

/// A word or two before a row of controls.
pub fn caption(ui: &mut Ui, text: &str) -> Response {
    ui.add(Label::new(RichText::new(text).font(theme::sans(12.0)).color(DIM)).extend())
}

/// A cell of a fixed width, in a row.
pub fn column<T>(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let column = ui.vertical(|ui| {
        ui.set_width(width);
        contents(ui)
    });
    column.inner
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

/// The usual width of the panel down the left of the title screen, and of a campaign's.
pub const MARGIN: f32 = 480.0;

pub fn margin<T>(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui) -> T) -> T {
    bar(Panel::left("title"), width, BAR, Margin::symmetric(30, 14)).show(ui, contents).inner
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
    let chip = ui.add(Button::new(label).fill(fill).corner_radius(13).min_size(vec2(26.0, 26.0)));
    if on {
        ui.ctx().accesskit_node_builder(chip.id, |node| node.set_toggled(true.into()));
    }
    chip
}

/// A chip for each choice, which screen readers hear after `what`. Returns one that has just been
/// picked.
pub fn chips<T: PartialEq, S: AsRef<str>>(
    ui: &mut Ui,
    what: &str,
    chosen: &T,
    choices: impl IntoIterator<Item = (S, T)>,
) -> Option<T> {
    let picked = choices.into_iter().filter(|(name, value)| {
        let chip = chip(ui, name.as_ref(), value == chosen);
        name_field(&chip, &format!("{what}: {}", name.as_ref()));
        chip.clicked() && value != chosen
    });
    picked.last().map(|(_, value)| value)
}

/// A patch of an army's colour, before its name.
pub fn swatch(ui: &mut Ui, colour: Color32, height: f32) {
    let (patch, _) = ui.allocate_exact_size(vec2(6.0, height), Sense::hover());
    ui.painter().rect_filled(patch, 2, colour);
}

/// Gives screen readers a name for a field, which keeps its value and its role.
pub fn name_field(response: &Response, label: &str) {
    response.ctx.accesskit_node_builder(response.id, |node| node.set_label(label));
}
