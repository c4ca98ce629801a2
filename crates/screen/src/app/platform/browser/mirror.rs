//! A canvas is closed to screen readers and to tools, so the page is told what is on it.

use std::collections::HashMap;

use bevy_egui::egui::{
    Context, FullOutput, Plugin,
    accesskit::{Node, NodeId, Role, Toggled},
};
use serde::Serialize;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(raw_module = "./mirror.js")]
extern "C" {
    /// A JSON array of controls, in the order in which they are read.
    fn mirror(controls: &str);
}

#[derive(Serialize)]
struct Control<'a> {
    /// It is too large for a number in JavaScript.
    id: String,
    /// As ARIA has it. Plain words have none.
    role: Option<&'static str>,
    label: &'a str,
    value: Option<&'a str>,
    is_enabled: bool,
    is_on: Option<bool>,
    has_focus: bool,
    /// Left, top, width and height, in CSS pixels.
    place: [i32; 4],
}

#[derive(Default)]
struct Mirror {
    told: String,
}

pub fn install(context: &Context) {
    context.add_plugin(Mirror::default());
}

impl Plugin for Mirror {
    fn debug_name(&self) -> &'static str {
        "mirror"
    }

    fn output_hook(&mut self, context: &Context, output: &mut FullOutput) {
        let Some(update) = &output.platform_output.accesskit_update else { return };
        let nodes: HashMap<NodeId, &Node> = update.nodes.iter().map(|(id, it)| (*id, it)).collect();
        let mut unread = Vec::from_iter(update.tree.as_ref().map(|tree| tree.root));
        let mut controls = Vec::new();
        while let Some((&id, node)) = unread.pop().and_then(|id| nodes.get_key_value(&id)) {
            controls.extend(control(id, node, update.focus, context.zoom_factor()));
            unread.extend(node.children().iter().rev());
        }
        let text = serde_json::to_string(&controls).expect("they are plain data");
        if text != self.told {
            mirror(&text);
            self.told = text;
        }
    }
}

fn control(id: NodeId, node: &Node, focus: NodeId, zoom: f32) -> Option<Control<'_>> {
    let role = match node.role() {
        // Its words are those of the label that it is a line of.
        Role::TextRun => return None,
        Role::Button | Role::ComboBox => Some("button"),
        Role::CheckBox | Role::RadioButton => Some("checkbox"),
        Role::Link => Some("link"),
        Role::TextInput | Role::MultilineTextInput | Role::SpinButton => Some("textbox"),
        _ => None,
    };
    let bounds = node.bounds()?;
    let place = [bounds.x0, bounds.y0, bounds.width(), bounds.height()];
    Some(Control {
        id: id.0.to_string(),
        role,
        label: node.label().or(node.value())?,
        value: node.label().and(node.value()),
        is_enabled: !node.is_disabled(),
        is_on: node.toggled().map(|it| it == Toggled::True),
        has_focus: id == focus,
        place: place.map(|points| (points * f64::from(zoom)).round() as i32),
    })
}
