//! The marshal at the screen: as an opponent who is thinking, and as the player's adviser.

use bevy_egui::egui::{Stroke, Ui};
use galloper_core::table::Side;
use galloper_opponent::{Budget, Computer, Player};
use galloper_play::game;

use super::{BattlePage, Mode, Wait, thinking::Thinking};
use crate::widgets::{
    self,
    theme::{self, CREAM, DIM, GOLD},
    words,
};

/// What has come of pressing Advice, at the decision in hand.
pub enum Advising {
    Awaited,
    /// What he would do and why, and the plan behind it if he has just made one.
    Given {
        reason: String,
        plan: Option<String>,
    },
}

impl BattlePage {
    /// Sets the marshal thinking, and says whether he had anything to think about.
    pub(super) fn think(&mut self, side: Side, budget: Budget) -> bool {
        self.thinking = self.game.thought(budget).map(|thought| Thinking::begin(side, thought));
        self.thinking.is_some()
    }

    /// Takes in whatever he has finished thinking about, and gives any advice that is awaited.
    pub(super) fn consult(&mut self, budget: Budget) {
        if let Some(thinking) = &mut self.thinking {
            let Some(counsel) = thinking.outcome() else { return };
            self.game.adopt(thinking.side, counsel);
            self.thinking = None;
        }
        if let (Some(Advising::Awaited), &Wait::Answer(side)) = (&self.advice, &self.wait)
            && !self.think(side, budget)
        {
            self.advice = self.advise(budget);
        }
    }

    fn advise(&mut self, budget: Budget) -> Option<Advising> {
        let game::Advice { answer, reason, plan } = self.game.advice(budget)?;
        self.desk.advise(&answer, &self.view);
        Some(Advising::Given { reason, plan })
    }

    /// Each marshal's plan, for those who are only watching.
    pub(super) fn plans_in_hand(&self) -> Vec<String> {
        let plan = |side: Side| {
            let Player::Computer(Computer::Marshal(_)) = self.config.players[side] else {
                return None;
            };
            let wording = self.game.intentions(side).counsel.as_ref()?.wording(&self.view);
            Some(format!("The {} plan: {wording}", self.view.setup.armies[side].name))
        };
        Side::BOTH.into_iter().filter_map(plan).collect()
    }

    /// At the head of the right-hand panel, where it hides none of the ghosts.
    pub(super) fn show_advice(&self, ui: &mut Ui) {
        let (Some(advice), Mode::Play) = (&self.advice, &self.mode) else { return };
        widgets::slip().stroke(Stroke::new(1.0, GOLD.gamma_multiply(0.6))).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing.y = 3.0;
            let Advising::Given { reason, plan } = advice else {
                words(ui, "Your marshal is trying plans out", theme::sans(12.0), CREAM);
                if let Some(thinking) = &self.thinking {
                    thinking.show(ui);
                }
                return;
            };
            words(ui, format!("Advice: {reason}"), theme::sans(12.0), CREAM);
            if let Some(plan) = plan {
                words(ui, plan, theme::sans(11.0), DIM);
            }
        });
    }
}
