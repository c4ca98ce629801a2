//! Tells a test that drives the real window where the widgets are.
//!
//! If `GALLOPER_PROBE` names a file, it is kept up to date with what a screen reader would be
//! told: a JSON array of `{label, enabled, x, y}`, with each widget's centre in pixels.

use std::{env, fs, path::PathBuf};

use bevy_egui::egui::{Context, FullOutput, Plugin};
use serde_json::{Value, json};

use crate::app::access::labelled_widgets;

struct Probe {
    file: PathBuf,
    written: String,
}

pub fn install(context: &Context) {
    if let Some(file) = env::var_os("GALLOPER_PROBE") {
        context.add_plugin(Probe { file: file.into(), written: String::new() });
    }
}

impl Plugin for Probe {
    fn debug_name(&self) -> &'static str {
        "probe"
    }

    fn output_hook(&mut self, _: &Context, output: &mut FullOutput) {
        let widgets = labelled_widgets::in_frame(output).into_iter().map(|it| {
            let at = it.rect.center() * output.pixels_per_point;
            json!({"label": it.label, "enabled": it.is_enabled, "x": at.x as i32, "y": at.y as i32})
        });
        let text = Value::from_iter(widgets).to_string();
        if text != self.written {
            // A reader must never find half a file.
            let draft = self.file.with_extension("part");
            match fs::write(&draft, &text).and_then(|()| fs::rename(&draft, &self.file)) {
                Ok(()) => {}
                Err(error) => eprintln!("error: cannot write {}: {error}", self.file.display()),
            }
            self.written = text;
        }
    }
}
