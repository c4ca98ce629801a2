//! Undo and redo: through the draft first, and then through answers and acts of the hand.
//!
//! Nothing can be taken back once it has taught the player anything, so a roll, a draw, a reveal
//! and a change of player each bar the way.

use std::sync::Arc;

use super::{BattlePage, Mode, Wait};
use crate::{
    chance::DiceMark,
    record::{History, Position},
    screen::{
        desks::{Desk, Playable},
        widgets::revisions::{Revisions, Steps, Way},
    },
    table::{PerSide, Side},
    umpire::{Battle, Event},
};

/// The battle, and the desk with its draft, as they were before an answer or an act.
struct Moment<R: Playable> {
    position: Position<R>,
    history: History<R>,
    desk: R::Desk,
    wait: Wait,
}

pub struct Undo<R: Playable> {
    moments: Revisions<Moment<R>>,
    /// The dice as they were at all of the moments.
    dice: Option<DiceMark>,
    decider: Option<Side>,
    /// The draft's revisions as they were last seen, by which a new edit is noticed.
    draft: Steps,
}

impl<R: Playable> Default for Undo<R> {
    fn default() -> Self {
        Self { moments: Revisions::default(), dice: None, decider: None, draft: Steps::default() }
    }
}

impl<R: Playable> Undo<R> {
    pub fn bar(&mut self) {
        self.moments = Revisions::default();
    }

    pub fn turn_to(&mut self, side: Side) {
        if self.decider.replace(side).is_some_and(|last| last != side) {
            self.bar();
        }
    }

    /// The battle has moved on, with these events.
    pub fn follow(&mut self, battle: &Battle<R>, events: &[Arc<Event<R>>]) {
        self.moments.forget_later();
        let discloses = events.iter().filter_map(|event| event.ruling()).any(R::discloses);
        if discloses || self.dice != Some(battle.dice()) || battle.verdict().is_some() {
            self.bar();
        }
    }

    /// Once the draft is changed, the answer that was undone is no longer the one to redo.
    pub fn watch(&mut self, draft: Steps) {
        if std::mem::replace(&mut self.draft, draft) != draft {
            self.moments.forget_later();
        }
    }
}

impl<R: Playable> BattlePage<R> {
    fn moment(&mut self) -> Moment<R> {
        Moment {
            position: self.position(),
            history: self.history.clone(),
            desk: self.desk.clone(),
            wait: self.wait.clone(),
        }
    }

    /// To be called before anything that the player may want to take back.
    pub(super) fn note_for_undo(&mut self) {
        self.note_play();
        let moment = self.moment();
        self.undo.moments.note(moment);
        self.undo.dice = Some(self.battle.dice());
    }

    /// The draft is out of sight while the umpire's hand is in use.
    fn draft_steps(&self) -> Steps {
        if matches!(self.mode, Mode::Play) { self.desk.revisions() } else { Steps::default() }
    }

    pub(super) fn steps(&self) -> Steps {
        let (draft, moments) = (self.draft_steps(), self.undo.moments.steps());
        match self.mode {
            Mode::Review(_) => Steps::default(),
            _ => {
                Steps { back: draft.back + moments.back, forward: draft.forward + moments.forward }
            }
        }
    }

    pub(super) fn revise(&mut self, way: Way) {
        if self.draft_steps().allow(way) {
            self.desk.revise(way);
            self.advice = None;
        } else if self.undo.moments.steps().allow(way) {
            let mut moment = self.moment();
            self.undo.moments.step(way, &mut moment);
            (self.history, self.desk, self.wait) = (moment.history, moment.desk, moment.wait);
            self.go_back_to(moment.position);
        }
        self.undo.draft = self.desk.revisions();
    }

    /// Sets the table out as it once was. The history must be that of the same time.
    pub(super) fn go_back_to(&mut self, position: Position<R>) {
        self.staff = position.staff(self.config.seed);
        self.battle.restore(position.snapshot).expect("the battle has been there");
        (self.playback, self.marching_on, self.resolving) = (None, PerSide::default(), false);
        self.is_unsaved = true;
        self.look();
        self.write_up_log();
    }
}
