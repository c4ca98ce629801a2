//! Which keys are a page's to use.

use bevy_egui::egui::{Event, Key, Modifiers, Ui};

/// Whether a key is the page's to use, and not a dialog's or that of the control with the focus.
pub fn is_free(ui: &Ui, key: Key) -> bool {
    use Key::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Enter, Space};
    let is_taken = match key {
        Space | Enter | ArrowUp | ArrowDown | ArrowLeft | ArrowRight => {
            ui.ctx().egui_wants_keyboard_input()
        }
        _ => ui.ctx().text_edit_focused(),
    };
    !is_taken && ui.memory(|memory| memory.top_modal_layer().is_none())
}

/// Whether a key has just been pressed for the page to use.
pub fn pressed(ui: &Ui, key: Key) -> bool {
    // A key held down must not run on through the next question.
    let held = |event: &Event| matches!(event, Event::Key { repeat: true, .. });
    is_free(ui, key)
        && ui.input_mut(|input| {
            !input.events.iter().any(held) && input.consume_key(Modifiers::NONE, key)
        })
}

/// Whether a key has just been pressed with Ctrl, or on a Mac with Command.
pub fn commanded(ui: &Ui, key: Key, with: Modifiers) -> bool {
    let is_free = ui.memory(|memory| memory.top_modal_layer().is_none());
    is_free && ui.input_mut(|input| input.consume_key(Modifiers::COMMAND | with, key))
}
