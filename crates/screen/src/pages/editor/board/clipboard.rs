//! Cut, copy, paste and delete. What is copied outlasts the scenario that it came from.

use bevy_egui::egui::{Event, Id, Key, Modifiers, Ui};
use galloper_scenario::draft::Clipping;

use crate::{
    pages::editor::state::EditorState,
    widgets::{chip, commanded, pressed},
};

pub fn buttons(ui: &mut Ui, state: &mut EditorState) {
    let (id, selected) = (Id::new("clipping"), state.selected.clone());
    let clipping = ui.data(|data| data.get_temp::<Clipping>(id));
    let copy = selected.as_ref().and_then(|part| state.draft.copy(part));
    let can_paste = clipping.as_ref().is_some_and(|it| {
        matches!(it, Clipping::Feature(..) | Clipping::Objective(_))
            || state.draft.host(it, selected.as_ref()).is_some()
    });
    let can_delete = selected.as_ref().is_some_and(|part| state.draft.can_remove(part));
    let cuts = command(ui, ["Cut", "Ctrl+X"], copy.is_some(), |ui| {
        keyed(ui, Key::X, |it| *it == Event::Cut)
    });
    let copies = command(ui, ["Copy", "Ctrl+C"], copy.is_some(), |ui| {
        keyed(ui, Key::C, |it| *it == Event::Copy)
    });
    let hint = "Ctrl+V. Troops join the command or the army that is selected";
    let pastes = command(ui, ["Paste", hint], can_paste, |ui| {
        keyed(ui, Key::V, |it| matches!(it, Event::Paste(_)))
    });
    let deletes = command(ui, ["Delete", "The Delete key"], can_delete, |ui| {
        pressed(ui, Key::Delete) || pressed(ui, Key::Backspace)
    });
    if (cuts || copies)
        && let Some(copy) = copy
    {
        ui.data_mut(|data| data.insert_temp(id, copy));
    }
    if let Some(part) = state.selected.take_if(|_| cuts || deletes) {
        state.draft.remove(&part);
    }
    if pastes && let Some(clipping) = clipping {
        state.selected = state.draft.paste(&clipping, selected.as_ref(), &state.scene.ground);
    }
}

fn command(
    ui: &mut Ui,
    [name, hint]: [&str; 2],
    is_offered: bool,
    is_keyed: impl Fn(&Ui) -> bool,
) -> bool {
    let button = ui.add_enabled_ui(is_offered, |ui| {
        chip(ui, name, false).on_hover_text(hint).on_disabled_hover_text(hint)
    });
    button.inner.clicked() || is_offered && is_keyed(ui)
}

/// Some platforms report these keys only as what they usually do.
fn keyed(ui: &Ui, key: Key, means_it: impl Fn(&Event) -> bool) -> bool {
    !ui.ctx().text_edit_focused()
        && (commanded(ui, key, Modifiers::NONE)
            || ui.input(|input| input.events.iter().any(means_it)))
}
