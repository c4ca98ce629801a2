//! The marshal's thinking, on a thread of its own so that the window stays live.

use std::{
    panic,
    sync::Arc,
    thread::{self, JoinHandle},
};

use bevy_egui::egui::{ProgressBar, Ui, WidgetType};
use galloper_core::table::Side;
use galloper_opponent::{Budget, Counsel, Progress};
use galloper_play::game::Thought;

use crate::widgets::{announce, chip, theme::GOLD};

/// Dropping it calls the thinking off.
pub struct Thinking {
    pub side: Side,
    progress: Arc<Progress>,
    thread: Option<JoinHandle<Counsel>>,
}

impl Thinking {
    pub fn begin(side: Side, thought: Thought) -> Self {
        let progress = Arc::new(Progress::default());
        let reported = Arc::clone(&progress);
        Self { side, progress, thread: Some(thread::spawn(move || thought(&reported))) }
    }

    /// What he has decided, once he has.
    pub fn outcome(&mut self) -> Option<Counsel> {
        let finished = self.thread.take_if(|thread| thread.is_finished())?;
        Some(finished.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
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

impl Drop for Thinking {
    fn drop(&mut self) {
        self.progress.call_off();
    }
}

/// Chips for how long he thinks. Screen readers hear `whose` before each. They are added in the
/// order that reads from left to right in the layout.
pub fn choose_budget(ui: &mut Ui, whose: &str, budget: &mut Budget) {
    let mut choices = [
        ("Quick", Budget::QUICK, "About a quarter of a second a turn"),
        ("Careful", Budget::USUAL, "About a second a turn"),
        ("Deep", Budget::DEEP, "About five seconds a turn"),
    ];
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
