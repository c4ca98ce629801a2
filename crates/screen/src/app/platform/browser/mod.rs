//! A canvas in a web page. The page's own part is in `web/site`.

mod chooser;
pub mod entry;
mod mirror;
mod requests;

use bevy::{app::PluginGroupBuilder, prelude::*};
use bevy_egui::EguiClipboard;
use wasm_bindgen::prelude::wasm_bindgen;

pub use self::{
    chooser::{Chooser, deliver, dropped},
    mirror::install,
    requests::plugin,
};

pub const CAN_QUIT: bool = false;

#[wasm_bindgen(raw_module = "./input.js")]
extern "C" {
    #[wasm_bindgen(js_name = isAMac)]
    pub fn is_a_mac() -> bool;
    #[wasm_bindgen(js_name = readClipboard)]
    fn read_clipboard();
}

pub fn window(title: &str) -> Window {
    Window {
        title: title.to_owned(),
        canvas: Some("#table".to_owned()),
        fit_canvas_to_parent: true,
        // The page says which keys are Galloper's, and the browser keeps the rest.
        prevent_default_event_handling: false,
        ..default()
    }
}

pub fn plugins(usual: PluginGroupBuilder) -> PluginGroupBuilder {
    usual
}

pub fn on_interrupt(_: impl Fn() + Send + 'static) {}

/// The text comes later, as a request from the page.
pub fn paste(_: &mut EguiClipboard) -> Option<String> {
    read_clipboard();
    None
}
