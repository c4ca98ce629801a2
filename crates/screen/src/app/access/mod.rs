//! Reaching the panels by other means than a mouse: the keyboard, and AccessKit.

mod focus;
pub mod labelled_widgets;

use std::time::Duration;

use bevy::{
    a11y::{AccessibilityRequested, ActionRequest},
    prelude::*,
    winit::{UpdateMode, WinitSettings},
};
use bevy_egui::{
    EguiInput, EguiPreUpdateSet,
    egui::{Context, Event},
};

pub use self::labelled_widgets::{LabelledWidget, labelled_widgets};
use super::platform;

/// A screen reader's requests do not wake the window, so while there is one it only dozes.
const DOZE: Duration = Duration::from_millis(250);

pub fn plugin(app: &mut App) {
    let forward = forward_requests.after(EguiPreUpdateSet::ProcessInput);
    app.add_systems(PreUpdate, forward.before(EguiPreUpdateSet::BeginPass))
        .add_systems(Update, doze.run_if(|reader: Res<AccessibilityRequested>| reader.get()));
}

pub fn install(context: &Context) {
    context.enable_accesskit();
    context.add_plugin(focus::Ring);
    platform::install(context);
}

/// `bevy_egui` tells a screen reader what there is, but does not pass on what it asks to press.
fn forward_requests(mut requests: MessageReader<ActionRequest>, mut input: Single<&mut EguiInput>) {
    input.events.extend(requests.read().map(|it| Event::AccessKitActionRequest(it.0.clone())));
}

fn doze(mut settings: ResMut<WinitSettings>) {
    settings.focused_mode = UpdateMode::reactive_low_power(DOZE);
}

#[cfg(test)]
mod tests;
