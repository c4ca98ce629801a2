//! The marshal's thinking, in the background so that the window stays live.

use std::sync::Arc;

use bevy_egui::egui::{ProgressBar, Ui, WidgetType};
use galloper_core::table::Side;
use galloper_host::work::Job;
use galloper_opponent::{Budget, Counsel, Progress};
use galloper_play::game::Thought;

use crate::widgets::{announce, chip, theme::GOLD};

/// Dropping it calls the thinking off.
pub struct Thinking {
    pub side: Side,
    progress: Arc<Progress>,
    job: Option<Job<Counsel>>,
}

impl Thinking {
    pub fn begin(side: Side, Thought { work, progress }: Thought) -> Self {
        Self { side, progress, job: Some(Job::begin(work)) }
    }

    /// What he has decided, once he has.
    pub fn outcome(&mut self) -> Option<Counsel> {
        self.job.take_if(|job| job.is_finished()).map(Job::outcome)
    }

    pub fn show(&self, ui: &mut Ui) {
        ui.add(
            ProgressBar::new(self.progress.share())
                .desired_width(ui.available_width().min(260.0))
                .desired_height(5.0)
                .fill(GOLD),
        );
    }
}

/// Chips for how long he thinks. Screen readers hear `whose` before each. They are added in the
/// order that reads from left to right in the layout.
pub fn choose_budget(ui: &mut Ui, whose: &str, budget: &mut Budget) {
    let typed = format!("Budget {budget}");
    let mut choices = vec![
        ("Quick", Budget::QUICK, "About a quarter of a second a turn"),
        ("Careful", Budget::USUAL, "About a second a turn"),
        ("Deep", Budget::DEEP, "About five seconds a turn"),
    ];
    if choices.iter().all(|&(_, choice, _)| choice != *budget) {
        choices.push((&typed, *budget, "As it was typed on the command line"));
    }
    if ui.layout().prefer_right_to_left() {
        choices.reverse();
    }
    for (name, choice, hint) in choices {
        let chip = chip(ui, name, *budget == choice).on_hover_text(hint);
        announce(&chip, WidgetType::Button, &format!("{whose}: {name}"));
        if chip.clicked() {
            *budget = choice;
        }
    }
}
