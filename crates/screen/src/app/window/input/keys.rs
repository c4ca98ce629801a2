//! The keys that are down, and what each press means to egui.

use bevy::input::keyboard::{Key as Meaning, KeyCode, KeyboardInput};
use bevy_egui::{
    egui::{Event, Key, Modifiers},
    helpers::{bevy_to_egui_key, bevy_to_egui_physical_key},
};

use crate::app::platform::is_a_mac;

/// These answer questions, so holding one down must not answer the next.
const NEVER_REPEATED: [Key; 3] = [Key::Enter, Key::Space, Key::Escape];

/// Each key that is down, with what it meant as it went down. It may mean something else by the
/// time that it comes up, if Shift has come up first.
#[derive(Default)]
pub struct Keys(Vec<(KeyCode, Meaning)>);

impl Keys {
    pub fn modifiers(&self) -> Modifiers {
        let is_down = |wanted: Meaning| self.0.iter().any(|(_, meaning)| *meaning == wanted);
        let ctrl = is_down(Meaning::Control);
        let mac_cmd = is_a_mac() && is_down(Meaning::Super);
        Modifiers {
            alt: is_down(Meaning::Alt),
            ctrl,
            shift: is_down(Meaning::Shift),
            mac_cmd,
            command: if is_a_mac() { mac_cmd } else { ctrl },
        }
    }

    pub fn used(
        &mut self,
        input: &KeyboardInput,
        paste: impl FnOnce() -> Option<String>,
    ) -> Vec<Event> {
        let before = self.modifiers();
        let mut events = if input.state.is_pressed() {
            self.press(input, paste)
        } else if input.logical_key == Meaning::Super {
            // A browser on a Mac says nothing of keys that come up while Command is down.
            return self.let_go_of_all();
        } else {
            self.release(input.key_code)
        };
        if self.modifiers() != before {
            events.insert(0, Event::ModifiersChanged(self.modifiers()));
        }
        events
    }

    /// The window will not hear of keys that come up after it has lost the focus.
    pub fn let_go_of_all(&mut self) -> Vec<Event> {
        let places = Vec::from_iter(self.0.iter().map(|&(place, _)| place));
        let releases = places.into_iter().flat_map(|place| self.release(place));
        releases.chain([Event::ModifiersChanged(Modifiers::NONE)]).collect()
    }

    fn press(
        &mut self,
        input: &KeyboardInput,
        paste: impl FnOnce() -> Option<String>,
    ) -> Vec<Event> {
        let held = self.0.iter().find(|(place, _)| *place == input.key_code).cloned();
        let (place, meaning) = held.unwrap_or_else(|| {
            self.0.push((input.key_code, input.logical_key.clone()));
            (input.key_code, input.logical_key.clone())
        });
        let (key, modifiers) = (key(place, &meaning), self.modifiers());
        let is_muted = input.repeat && key.is_some_and(|key| NEVER_REPEATED.contains(&key));
        let stroke = self.stroke(place, &meaning, true).filter(|_| !is_muted);
        // On Windows, AltGr may come as Ctrl and Alt together.
        let is_shortcut = (modifiers.ctrl || modifiers.command) && !modifiers.alt;
        let effect = match key {
            Some(Key::C) if is_shortcut && modifiers.command => Some(Event::Copy),
            Some(Key::X) if is_shortcut && modifiers.command => Some(Event::Cut),
            Some(Key::V) if is_shortcut && modifiers.command => paste().map(Event::Paste),
            _ if is_shortcut => None,
            _ => {
                let text = input.text.as_ref().filter(|text| !text.contains(char::is_control));
                text.map(|text| Event::Text(text.to_string()))
            }
        };
        stroke.into_iter().chain(effect).collect()
    }

    fn release(&mut self, place: KeyCode) -> Vec<Event> {
        let Some(index) = self.0.iter().position(|(held, _)| *held == place) else {
            return Vec::new();
        };
        let (_, meaning) = self.0.remove(index);
        Vec::from_iter(self.stroke(place, &meaning, false))
    }

    fn stroke(&self, place: KeyCode, meaning: &Meaning, pressed: bool) -> Option<Event> {
        Some(Event::Key {
            key: key(place, meaning)?,
            physical_key: bevy_to_egui_physical_key(&place),
            pressed,
            // egui works this out for itself.
            repeat: false,
            modifiers: self.modifiers(),
        })
    }
}

/// A letter that egui has no key for, such as a Cyrillic one, goes by its place.
fn key(place: KeyCode, meaning: &Meaning) -> Option<Key> {
    match meaning {
        Meaning::Shift | Meaning::Control | Meaning::Alt | Meaning::Super => None,
        _ => bevy_to_egui_key(meaning).or(bevy_to_egui_physical_key(&place)),
    }
}
