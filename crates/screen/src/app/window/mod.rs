//! The window itself: opening it, passing on the mouse and the keys, and letting it sleep.
//!
//! It gives egui its input and its clock itself, so that no quick key or click after a sleep is
//! lost.

mod clock;
mod input;
mod interrupt;
pub mod sleep;
pub mod warm_up;

use bevy::{
    app::PanicHandlerPlugin,
    asset::AssetEventSystems,
    log::{Level, LogPlugin},
    prelude::*,
};
use bevy_egui::{EguiPlugin, EguiPostUpdateSet};

pub use self::{clock::Clock, interrupt::Interruption};
use super::platform;
use crate::widgets::theme;

/// How the window came to be closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Closing {
    Asked,
    /// By Ctrl-C in the terminal.
    Interrupted,
}

pub fn plugin(app: &mut App) {
    let plugins = (DefaultPlugins.build())
        // A page may have something to ask before the window closes.
        .set(WindowPlugin {
            primary_window: Some(platform::window("Galloper")),
            close_when_requested: false,
            ..default()
        })
        .set(LogPlugin { level: Level::ERROR, ..default() })
        .disable::<PanicHandlerPlugin>();
    let [r, g, b, _] = theme::ROOM.to_array();
    app.add_plugins((platform::plugins(plugins), EguiPlugin::default(), platform::plugin))
        .insert_resource(ClearColor(Color::srgb_u8(r, g, b)))
        // Or letters that egui has not drawn before would reach the graphics card a frame late.
        .configure_sets(PostUpdate, AssetEventSystems.after(EguiPostUpdateSet::PostProcessOutput))
        .add_plugins((
            clock::plugin,
            input::plugin,
            interrupt::plugin,
            sleep::plugin,
            warm_up::plugin,
        ));
}
