//! The panels that every rule set shares. Each is a function from a view to intents.

pub mod curtain;
pub mod delegates;
pub mod dispatches;
mod game_menu;
mod luck;
pub mod news;
pub mod projector;
pub mod prompt;
pub mod result;
pub mod roster;
pub mod standing;
pub mod top_bar;

use bevy_egui::egui::Rect;
use galloper_core::table::{Piece, Side};

use crate::{
    app::{file_dialogs::Export, page_stack::Home},
    pages::rulebook::Rulebook,
};

/// What the panels remember between frames. None of it is part of the battle.
#[derive(Debug, Default)]
pub struct State {
    pub home: Home,
    /// Whose order of battle the player has turned to, if not the obvious one.
    pub roster: Option<Side>,
    /// The selection that the order of battle was last scrolled to.
    pub scrolled_to: Option<Piece>,
    /// How many times the player has asked for earlier dispatches.
    pub earlier_pages: usize,
    /// The number of the decision at which the log was last scrolled to its latest line.
    pub log_opened_at: Option<u32>,
    pub rulebook: Option<Rulebook>,
    pub request: Option<Request>,
    pub result_put_away: bool,
    pub papers_put_away: bool,
    pub warning_put_away: bool,
    pub is_projected: bool,
    /// How many decisions had been made when the prompt came up, and the time at which it did.
    pub prompted: Option<(u32, f64)>,
    /// Where the two ends of the row of switches lie on the table.
    pub switches: Option<[Rect; 2]>,
    /// Whether a picture has been asked for, and then the picture, as SVG.
    pub wants_picture: bool,
    pub picture: Option<String>,
}

/// Something that takes more than the battle itself to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    Leave,
    Open,
    Write(Export),
}

impl State {
    /// Clears whatever would tell one player what the other has been looking at.
    pub fn forget_viewer(&mut self) {
        *self =
            Self { home: self.home, warning_put_away: self.warning_put_away, ..Self::default() };
    }
}
