//! The Settings dialog, which any page can open.

use bevy_egui::egui::{Align, Context, Id, Layout, Modal, ScrollArea, Ui, vec2};
use galloper_core::table::Measure;
use galloper_play::record::{Palette, Preferences, Scale, Speed};

use super::{Handling, window_size, zoom};
use crate::{
    battle::thinking::choose_budget,
    widgets::{
        self, chips, one_line,
        theme::{self, CREAM, GOLD},
    },
};

const SCALES: [u16; 6] = [85, 100, 125, 150, 200, 300];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tab {
    Settings,
    Keys,
}

pub fn open(context: &Context, tab: Tab) {
    context.data_mut(|data| data.insert_temp(Id::NULL, tab));
    context.request_repaint();
}

pub fn show(context: &Context, preferences: &mut Preferences, handling: impl FnOnce() -> Handling) {
    let Some(tab) = context.data(|data| data.get_temp::<Tab>(Id::NULL)) else { return };
    let dialog = Modal::new("settings".into()).frame(widgets::sheet()).show(context, |ui| {
        let size = if tab == Tab::Keys { vec2(980.0, 560.0) } else { vec2(640.0, 480.0) };
        ui.set_min_size(size);
        ui.set_max_size(size);
        let is_done = ui.horizontal(|ui| tabs(ui, tab)).inner;
        ui.add_space(10.0);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match tab {
            Tab::Settings => settings(ui, preferences),
            Tab::Keys => handling().show(ui),
        });
        is_done
    });
    if dialog.should_close() || dialog.inner {
        context.data_mut(|data| data.remove::<Tab>(Id::NULL));
        context.request_repaint();
    }
}

/// Says whether the player has done.
fn tabs(ui: &mut Ui, shown: Tab) -> bool {
    let [settings, keys] = [(Tab::Settings, "Settings"), (Tab::Keys, "Mouse and keys")];
    let (this, (other, name)) =
        if shown == Tab::Keys { (keys, settings) } else { (settings, keys) };
    one_line(ui, this.1, theme::serif(30.0), GOLD);
    let buttons = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let is_done = widgets::primary(ui, "Done", true);
        if widgets::button(ui, name).clicked() {
            open(ui.ctx(), other);
        }
        is_done
    });
    buttons.inner
}

fn settings(ui: &mut Ui, preferences: &mut Preferences) {
    let window = window_size(ui.ctx());
    let in_use = format!(
        "Now {:.0}%. Larger sizes need a larger window.",
        zoom(preferences.scale, window) * 100.0
    );
    row(ui, "Interface size", &in_use, |ui| {
        choose(ui, "Interface size", &mut preferences.scale, &[("Suit the window", None)]);
        for percent in SCALES {
            let scale = Some(Scale(percent));
            ui.add_enabled_ui(zoom(scale, window) >= f32::from(percent) / 100.0, |ui| {
                choose(
                    ui,
                    "Interface size",
                    &mut preferences.scale,
                    &[(&format!("{percent}%"), scale)],
                );
            });
        }
    });
    row(ui, "Animation", "Escape skips to the next question at any speed.", |ui| {
        use Speed::{Fast, Instant, Normal, Slow};
        let speeds = [("Slow", Slow), ("Normal", Normal), ("Fast", Fast), ("Instant", Instant)];
        choose(ui, "Animation", &mut preferences.speed, &speeds);
    });
    row(ui, "Lengths", "Only the figures shown change, and not the rules.", |ui| {
        let measures = [
            ("As the rules have them", None),
            ("Inches", Some(Measure::Inches)),
            ("Centimetres", Some(Measure::Centimetres)),
        ];
        choose(ui, "Lengths", &mut preferences.lengths, &measures);
    });
    row(ui, "Armies' colours", "Navy and primrose stand out from the cloth, even in grey.", |ui| {
        let palettes =
            [("Their uniforms", Palette::Uniforms), ("Colour-blind", Palette::ColourBlind)];
        choose(ui, "Colours", &mut preferences.palette, &palettes);
    });
    row(ui, "Advice", "How long your marshal thinks when you ask him.", |ui| {
        choose_budget(ui, "Advice", &mut preferences.advice);
    });
    row(ui, "Combats", "Under Written Orders.", |ui| {
        ui.checkbox(&mut preferences.follow_combats, "Move in close for each");
        ui.add_space(8.0);
        ui.checkbox(&mut preferences.always_resolve, "Always resolve at once");
    });
}

fn row(ui: &mut Ui, name: &str, note: &str, controls: impl FnOnce(&mut Ui)) {
    widgets::slip().fill(theme::PANEL).inner_margin(10).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        ui.horizontal_top(|ui| {
            widgets::column(ui, 132.0, |ui| one_line(ui, name, theme::serif(19.0), CREAM));
            ui.vertical(|ui| {
                ui.horizontal(controls);
                widgets::note(ui, note);
            });
        });
    });
}

fn choose<T: Copy + PartialEq>(ui: &mut Ui, what: &str, chosen: &mut T, choices: &[(&str, T)]) {
    if let Some(choice) = chips(ui, what, chosen, choices.iter().copied()) {
        *chosen = choice;
        ui.ctx().request_repaint();
    }
}
