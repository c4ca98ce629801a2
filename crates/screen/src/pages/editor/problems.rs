//! The list of what is wrong with the draft. A click on a problem goes to its place.

use bevy_egui::egui::{CursorIcon, ScrollArea, Sense, Ui, WidgetType};
use galloper_core::umpire::{capitalised, count};
use galloper_scenario::draft::Part;

use super::state::EditorState;
use crate::widgets::{
    self, announce, one_line,
    theme::{self, ALARM, CREAM, DIM, GOLD},
    words,
};

/// Enough to show them all.
pub fn height(state: &EditorState) -> f32 {
    36.0 + 68.0 * state.inspection.report.problems.len() as f32
}

pub fn show(ui: &mut Ui, state: &EditorState) -> Option<Part> {
    let (report, mut chosen) = (&state.inspection.report, None);
    ui.add_space(6.0);
    match report.count {
        0 if report.sound.is_none() => return None,
        0 => one_line(ui, "No problems: it is ready to play", theme::serif(19.0), GOLD),
        number => one_line(ui, count(number, "problem"), theme::serif(19.0), ALARM),
    };
    ScrollArea::vertical().id_salt("problems").auto_shrink(false).show(ui, |ui| {
        for (index, (part, fault)) in report.problems.iter().enumerate() {
            let cause = capitalised(&fault.cause.replace('`', ""));
            let about = state
                .draft
                .name_of(part)
                .filter(|name| !cause.contains(name) && *part != Part::Battle);
            let cause = about
                .map_or(cause.clone(), |name| format!("{name}: {}", fault.cause.replace('`', "")));
            let slip = widgets::slip().show(ui, |ui| {
                ui.set_width(ui.available_width());
                ui.spacing_mut().item_spacing.y = 1.0;
                words(ui, &cause, theme::sans(12.5), CREAM);
                words(ui, capitalised(&fault.help.replace('`', "")), theme::sans(11.5), DIM);
            });
            let slip = ui.interact(slip.response.rect, ui.id().with(index), Sense::click());
            announce(&slip, WidgetType::Button, &format!("Problem: {cause}"));
            if slip.on_hover_cursor(CursorIcon::PointingHand).clicked() {
                chosen = Some(part.clone());
            }
        }
    });
    chosen
}
