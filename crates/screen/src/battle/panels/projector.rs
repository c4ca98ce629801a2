//! The one bar of the projector view: the battle, the turn and the score.

use bevy_egui::egui::{Align, Layout, Ui};
use galloper_core::umpire::DynView;

use super::{State, standing, top_bar::turn};
use crate::widgets::{
    chip, one_line,
    theme::{self, CREAM, GOLD},
};

pub fn bar(ui: &mut Ui, view: &DynView, state: &mut State) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        state.is_projected &= !chip(ui, "Back to the panels", false).on_hover_text("(B)").clicked();
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 24.0;
            one_line(ui, &view.setup.title, theme::serif(28.0), GOLD);
            one_line(ui, turn(view), theme::bold(18.0), CREAM);
            let score = match view.verdict {
                Some(verdict) => verdict.tell(&view.setup).headline,
                None => standing::in_brief(view),
            };
            one_line(ui, score, theme::sans(18.0), CREAM);
        });
    });
}
