//! The Undo and Redo buttons.

use bevy_egui::egui::{Button, Key, Modifiers, Ui};
use galloper_play::game::{Steps, Way};

use super::commanded;

/// Redo and Undo, from right to left, with their keys. `why_not` explains an idle Undo.
pub fn undo_buttons(ui: &mut Ui, steps: Steps, why_not: &str) -> Option<Way> {
    let is_keyed = |key, with| !ui.ctx().text_edit_focused() && commanded(ui, key, with);
    let redo = is_keyed(Key::Z, Modifiers::SHIFT) || is_keyed(Key::Y, Modifiers::NONE);
    let undo = is_keyed(Key::Z, Modifiers::NONE);
    let buttons = [
        (Way::Forward, redo, "Redo", "Ctrl+Y", "Nothing has been undone"),
        (Way::Back, undo, "Undo", "Ctrl+Z", why_not),
    ];
    ui.add_space(4.0);
    ui.spacing_mut().item_spacing.x = 3.0;
    let chosen = buttons.map(|(way, is_keyed, name, keys, why_not)| {
        let button = ui.add_enabled(steps.allow(way), Button::new(name));
        (button.on_hover_text(keys).on_disabled_hover_text(why_not).clicked() || is_keyed)
            .then_some(way)
    });
    ui.spacing_mut().item_spacing.x = 8.0;
    chosen.into_iter().flatten().next()
}
