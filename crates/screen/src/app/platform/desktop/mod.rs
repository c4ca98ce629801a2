//! A window on a desktop.

mod chooser;
pub mod entry;
mod failure;
mod graphics;
mod probe;
mod size;

use bevy::{
    app::{PluginGroupBuilder, TerminalCtrlCHandlerPlugin, ctrlc},
    render::{RenderPlugin, pipelined_rendering::PipelinedRenderingPlugin},
};
use bevy_egui::EguiClipboard;

pub use self::{
    chooser::{Chooser, deliver, dropped},
    probe::install,
    size::{plugin, window},
};

pub const CAN_QUIT: bool = true;

pub fn plugins(usual: PluginGroupBuilder) -> PluginGroupBuilder {
    usual
        .add_before::<RenderPlugin>(graphics::Graphics)
        .disable::<RenderPlugin>()
        // It does not wake a sleeping window.
        .disable::<TerminalCtrlCHandlerPlugin>()
        // Rendering a frame late would leave a sleeping window showing the one before last.
        .disable::<PipelinedRenderingPlugin>()
}

/// With no handler, Ctrl-C loses only what has happened since the last autosave.
pub fn on_interrupt(handler: impl Fn() + Send + 'static) {
    let _ = ctrlc::set_handler(handler);
}

pub fn is_a_mac() -> bool {
    cfg!(target_os = "macos")
}

/// The clipboard's text.
pub fn paste(clipboard: &mut EguiClipboard) -> Option<String> {
    Some(clipboard.get_text().unwrap_or_default())
}
