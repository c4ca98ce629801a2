//! Everything that a screen reader would be told of, with its place.

use bevy_egui::egui::{Context, FullOutput, Plugin, Rect, accesskit::Role, pos2};

#[derive(Clone, Debug, PartialEq)]
pub struct LabelledWidget {
    pub label: String,
    pub is_button: bool,
    pub is_enabled: bool,
    pub rect: Rect,
}

#[derive(Default)]
struct Survey {
    is_wanted: bool,
    found: Vec<LabelledWidget>,
}

/// Those of the last frame. If this frame's differ, another follows it.
pub fn labelled_widgets(context: &Context) -> Vec<LabelledWidget> {
    let survey = context.plugin_or_default::<Survey>();
    let mut survey = survey.lock();
    survey.is_wanted = true;
    survey.found.clone()
}

pub fn in_frame(output: &FullOutput) -> Vec<LabelledWidget> {
    let nodes = output.platform_output.accesskit_update.iter().flat_map(|tree| &tree.nodes);
    let labelled_widgets = nodes.filter_map(|(_, node)| {
        let (label, bounds) = (node.label().or(node.value())?.to_owned(), node.bounds()?);
        let [min, max] = [(bounds.x0, bounds.y0), (bounds.x1, bounds.y1)];
        let [min, max] = [min, max].map(|(x, y)| pos2(x as f32, y as f32));
        let (is_button, is_enabled) = (node.role() == Role::Button, !node.is_disabled());
        Some(LabelledWidget { label, is_button, is_enabled, rect: Rect { min, max } })
    });
    labelled_widgets.collect()
}

impl Plugin for Survey {
    fn debug_name(&self) -> &'static str {
        "signposts"
    }

    fn output_hook(&mut self, context: &Context, output: &mut FullOutput) {
        let found = if std::mem::take(&mut self.is_wanted) { in_frame(output) } else { Vec::new() };
        if found != self.found {
            self.found = found;
            context.request_repaint();
        }
    }
}
