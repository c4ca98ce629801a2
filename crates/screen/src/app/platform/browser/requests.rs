//! Input that comes by way of the page, and not of the canvas.

use bevy::prelude::*;
use bevy_egui::{
    EguiGlobalSettings, EguiInput, EguiPreUpdateSet,
    egui::{
        Event, Key, Modifiers,
        accesskit::{Action, ActionRequest, NodeId, TreeId},
    },
};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use crate::app::window::sleep::waker;

#[wasm_bindgen(raw_module = "./requests.js")]
extern "C" {
    #[wasm_bindgen(js_name = wakeWith)]
    fn wake_with(wake: JsValue);
    /// Each is JSON.
    #[wasm_bindgen(js_name = takeRequests)]
    fn take_requests() -> Vec<String>;
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Request {
    /// A control in the mirror, by its id.
    Press(String),
    Focus(String),
    /// From a keyboard on the screen.
    Text(String),
    Key(String),
    Paste(String),
    /// A pinch on a trackpad.
    Zoom(f32),
}

pub fn plugin(app: &mut App) {
    wake_with(Closure::<dyn Fn()>::new(waker(app)).into_js_value());
    let mut settings = app.world_mut().resource_mut::<EguiGlobalSettings>();
    // It would hear of a paste only when something else woke the window.
    settings.input_system_settings.run_write_web_clipboard_messages_system = false;
    let pass_on = pass_on.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass);
    app.add_systems(PreUpdate, pass_on);
}

fn pass_on(mut input: Single<&mut EguiInput>) {
    let requests = take_requests().into_iter().filter_map(|it| serde_json::from_str(&it).ok());
    input.events.extend(requests.flat_map(events));
}

fn events(request: Request) -> Vec<Event> {
    let act = |action, id: String| {
        let (target_tree, target_node) = (TreeId::ROOT, NodeId(id.parse().ok()?));
        let request = ActionRequest { action, target_tree, target_node, data: None };
        Some(Event::AccessKitActionRequest(request))
    };
    let stroke = |key, pressed| {
        let modifiers = Modifiers::NONE;
        Event::Key { key, physical_key: None, pressed, repeat: false, modifiers }
    };
    match request {
        Request::Press(id) => Vec::from_iter(act(Action::Click, id)),
        Request::Focus(id) => Vec::from_iter(act(Action::Focus, id)),
        Request::Text(text) => vec![Event::Text(text)],
        Request::Key(name) => Key::from_name(&name)
            .map_or(Vec::new(), |key| vec![stroke(key, true), stroke(key, false)]),
        Request::Paste(text) => vec![Event::Paste(text)],
        Request::Zoom(by) => vec![Event::Zoom(by)],
    }
}
