//! Why something cannot be done, in words, with a link to the rule that says so.

use bevy_egui::egui::Ui;
use galloper_core::umpire::{Cited, capitalised};

use crate::{
    pages::rulebook,
    widgets::{
        theme::{self, ALARM},
        words,
    },
};

#[derive(Clone, Debug, PartialEq)]
pub struct Objection {
    pub words: String,
    pub rule: &'static str,
}

impl<T: Cited> From<T> for Objection {
    fn from(refusal: T) -> Self {
        Self::new(refusal.to_string(), refusal.rule())
    }
}

impl Objection {
    pub fn new(words: impl Into<String>, rule: &'static str) -> Self {
        Self { words: words.into(), rule }
    }

    pub fn show(&self, ui: &mut Ui) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().interact_size.y = 14.0;
            words(ui, format!("{}.", capitalised(&self.words)), theme::sans(12.5), ALARM);
            rulebook::link(ui, self.rule);
        });
    }
}
