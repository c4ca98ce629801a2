//! The window itself: opening it, passing on the mouse and the keys, and letting it sleep.
//!
//! It gives egui its input and its clock itself, so that no quick key or click after a sleep is
//! lost.

mod clock;
mod failure;
mod input;
mod interrupt;
mod size;
mod sleep;

use std::{env, panic};

use bevy::{
    app::{PanicHandlerPlugin, TerminalCtrlCHandlerPlugin},
    asset::AssetEventSystems,
    log::{Level, LogPlugin},
    prelude::*,
    render::{
        RenderPlugin,
        pipelined_rendering::PipelinedRenderingPlugin,
        settings::{InstanceFlags, MemoryHints, WgpuSettings},
    },
};
use bevy_egui::{EguiPlugin, EguiPostUpdateSet};

use self::failure::cause_of;
pub use self::{clock::Clock, failure::NoWindow, interrupt::Interruption};
use crate::widgets::theme;

/// How the window came to be closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Closing {
    Asked,
    /// By Ctrl-C in the terminal.
    Interrupted,
}

pub fn run(game: impl FnOnce(&mut App)) -> Result<Closing, NoWindow> {
    let needs_x = cfg!(all(unix, not(target_os = "macos")));
    if needs_x && env::var_os("DISPLAY").is_none_or(|display| display.is_empty()) {
        return Err(NoWindow::NoDisplay);
    }
    let mut app = start()?;
    game(&mut app);
    match app.run() {
        AppExit::Success => Ok(Closing::Asked),
        exit if exit == Interruption::exit() => Ok(Closing::Interrupted),
        AppExit::Error(_) => Err(NoWindow::Crashed),
    }
}

/// Bevy panics when it finds no display server or no graphics driver, and offers no way to ask
/// first. Neither is a bug, so the panic is caught and told plainly.
fn start() -> Result<App, NoWindow> {
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let app = panic::catch_unwind(|| {
        let mut app = App::new();
        app.add_plugins(plugin);
        app
    });
    panic::set_hook(usual_hook);
    app.map_err(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default();
        cause_of(text)
    })
}

fn plugin(app: &mut App) {
    let window = size::window("Galloper");
    let frugal = WgpuSettings {
        memory_hints: MemoryHints::MemoryUsage,
        instance_flags: InstanceFlags::empty(),
        ..default()
    };
    let plugins = (DefaultPlugins.build())
        .set(RenderPlugin { render_creation: frugal.into(), ..default() })
        // A page may have something to ask before the window closes.
        .set(WindowPlugin {
            primary_window: Some(window),
            close_when_requested: false,
            ..default()
        })
        .set(LogPlugin { level: Level::ERROR, ..default() })
        .disable::<PanicHandlerPlugin>()
        // It does not wake a sleeping window.
        .disable::<TerminalCtrlCHandlerPlugin>()
        // Rendering a frame late would leave a sleeping window showing the one before last.
        .disable::<PipelinedRenderingPlugin>();
    let [r, g, b, _] = theme::ROOM.to_array();
    app.add_plugins((plugins, EguiPlugin::default()))
        .insert_resource(ClearColor(Color::srgb_u8(r, g, b)))
        // Or letters that egui has not drawn before would reach the graphics card a frame late.
        .configure_sets(PostUpdate, AssetEventSystems.after(EguiPostUpdateSet::PostProcessOutput))
        .add_plugins((
            clock::plugin,
            input::plugin,
            interrupt::plugin,
            size::plugin,
            sleep::plugin,
        ));
}
