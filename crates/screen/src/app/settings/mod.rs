//! The player's settings: keeping them, putting them into force, and the dialog that changes them.
//!
//! The palette and the measure in force are left with egui for the frame, as `Showing`, so any
//! widget can ask for them. Lengths are converted in the finished words, which covers the rulebook
//! and briefings too, and leaves the rules ignorant of the setting.

mod dialog;
mod keys;
mod lengths;
mod palette;

use std::sync::Arc;

use bevy_egui::egui::{Context, Id, Key, Ui, Vec2, vec2};
use galloper_core::table::Measure;
use galloper_play::record::{Palette, Preferences, Scale, Storage};

pub use self::{
    dialog::{Tab, open},
    keys::Handling,
    palette::{coats, coats_in},
};
use super::file_dialogs::FileDialogs;

/// The least room that the panels fit into, and the room in which they are comfortable, in points.
pub const LEAST_ROOM: Vec2 = vec2(1100.0, 640.0);
const AMPLE_ROOM: Vec2 = vec2(1500.0, 840.0);
const LEAST_ZOOM: f32 = 0.75;

pub struct Settings {
    pub preferences: Preferences,
    /// As they were when they were last read or written.
    kept: Preferences,
    storage: Storage,
}

/// The settings that any widget may need. They are left with egui, to save handing them down.
#[derive(Clone, Debug, Default)]
pub struct Showing {
    pub lengths: Option<Measure>,
    pub palette: Palette,
    /// The names on the page that have a length in them, which is never converted.
    names: Arc<[String]>,
}

impl Settings {
    pub fn on(storage: &Storage, dialogs: &mut FileDialogs) -> Self {
        let kept = storage.preferences().unwrap_or_else(|fault| {
            let sequel = "The usual ones are in use, and a change to them will put that file aside";
            dialogs.complain("Your settings cannot be read", format!("{fault}. {sequel}"));
            Preferences::default()
        });
        Self { preferences: kept.clone(), kept, storage: storage.clone() }
    }

    /// Writes them out, if they have changed.
    pub fn keep(&mut self, dialogs: &mut FileDialogs) {
        if self.kept != self.preferences {
            self.kept.clone_from(&self.preferences);
            if let Err(fault) = self.storage.keep_preferences(&self.kept) {
                dialogs.remark(format!("Your settings last only until the window closes: {fault}"));
            }
        }
    }

    /// Shows the dialog, if it is open. `handling` is the page's own part of the list of keys.
    pub fn show(&mut self, ui: &Ui, handling: impl FnOnce() -> Handling) {
        let context = ui.ctx();
        if ui.input(|input| input.key_pressed(Key::F1)) {
            open(context, Tab::Keys);
        }
        dialog::show(context, &mut self.preferences, handling);
        context.set_zoom_factor(zoom(self.preferences.scale, window_size(context)));
    }

    /// `names` are all those that may be on the page.
    pub fn showing<'a>(&self, names: impl FnOnce() -> Vec<&'a str>) -> Showing {
        let Preferences { lengths, palette, .. } = self.preferences;
        let names = lengths.map(|measure| lengths::with_lengths(names(), measure));
        Showing { lengths, palette, names: names.unwrap_or_default().into() }
    }
}

impl Showing {
    pub fn of(context: &Context) -> Self {
        context.data(|data| data.get_temp(Id::NULL)).unwrap_or_default()
    }

    pub fn apply(self, context: &Context) {
        context.data_mut(|data| data.insert_temp(Id::NULL, self));
    }
}

/// Words with their lengths in the measure that the player has chosen.
pub fn worded(context: &Context, words: impl Into<String>) -> String {
    let Showing { lengths, names, .. } = Showing::of(context);
    match lengths {
        Some(measure) => lengths::converted(&words.into(), measure, &names),
        None => words.into(),
    }
}

/// In points, as they would be with no zoom.
fn window_size(context: &Context) -> Vec2 {
    (context.viewport_rect().size() * context.zoom_factor()).round()
}

/// The interface is never so large that the panels would not fit. It goes up in steps, for each
/// new size has all its letters drawn again.
fn zoom(scale: Option<Scale>, window: Vec2) -> f32 {
    let most = |room: Vec2| ((window / room).min_elem() * 8.0).floor() / 8.0;
    let wanted = match scale {
        Some(Scale(percent)) => f32::from(percent) / 100.0,
        None => most(AMPLE_ROOM).max(1.0),
    };
    wanted.min(most(LEAST_ROOM)).max(LEAST_ZOOM)
}

#[cfg(test)]
mod tests;
