//! Undo and redo: through the draft first, and then through answers and acts of the hand. The game
//! says how far back those go, and the desk goes back with it.

use galloper_core::table::PerSide;
use galloper_play::game::{Revisions, Steps, Way};

use super::{BattlePage, Mode, Wait, log::ShownLog};
use crate::desks::Desk;

#[derive(Default)]
pub struct DeskUndo {
    /// The desk with its draft, and what was being waited for, at each of the game's moments.
    desks: Revisions<(Box<dyn Desk>, Wait)>,
    /// The draft's revisions as they were last seen, by which a new edit is noticed.
    draft: Steps,
}

impl BattlePage {
    /// To be called before an answer that the player may want to take back.
    pub(super) fn note_for_undo(&mut self) {
        self.game.remember(self.desk.memories());
        self.game.note_for_undo();
        self.note_the_desk();
    }

    /// The game has just noted a moment.
    pub(super) fn note_the_desk(&mut self) {
        self.note_play();
        if self.game.undo_steps().back <= 1 {
            self.undo.desks = Revisions::default();
        }
        self.undo.desks.note((self.desk.clone(), self.wait.clone()));
    }

    /// Once the draft is changed, the answer that was undone is no longer the one to redo.
    pub(super) fn watch_the_draft(&mut self) {
        if self.undo.draft != self.desk.revisions() {
            self.undo.draft = self.desk.revisions();
            self.game.forget_redo();
        }
    }

    /// The draft is out of sight while the umpire's hand is in use.
    fn draft_steps(&self) -> Steps {
        if matches!(self.mode, Mode::Play) { self.desk.revisions() } else { Steps::default() }
    }

    pub(super) fn steps(&self) -> Steps {
        if let Mode::Review(_) = self.mode {
            return Steps::default();
        }
        let (draft, moments) = (self.draft_steps(), self.game.undo_steps());
        Steps { back: draft.back + moments.back, forward: draft.forward + moments.forward }
    }

    pub(super) fn revise(&mut self, way: Way) {
        if self.draft_steps().allow(way) {
            self.desk.revise(way);
            self.advice = None;
        } else if self.game.undo_steps().allow(way) {
            self.game.remember(self.desk.memories());
            self.game.revise(way);
            let mut moment = (self.desk.clone(), self.wait.clone());
            let has_kept_up = self.undo.desks.step(way, &mut moment);
            assert!(has_kept_up, "a desk is noted with each of the game's moments");
            (self.desk, self.wait) = moment;
            self.forget_what_followed();
            self.look();
        }
        self.undo.draft = self.desk.revisions();
    }

    /// The game has been taken to another moment.
    pub(super) fn forget_what_followed(&mut self) {
        self.log = ShownLog::default();
        self.playback = None;
        self.marching_on = PerSide::default();
        self.resolving = false;
        self.is_unsaved = true;
    }
}
