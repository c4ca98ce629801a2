//! What can be undone. Nothing can be once it has taught the player anything, so a roll, a draw, a
//! reveal and a change of player each bar the way. In a fog any step may, and to say which would tell him something.

use std::sync::Arc;

use galloper_core::{
    chance::DiceMark,
    table::Side,
    umpire::{Battle, Event},
};
use galloper_opponent::Doctrine;

use super::Revisions;
use crate::record::{History, Position};

/// The battle as it was before an answer or an act.
pub(super) type Moment<R> = (Position<R>, History<R>);

pub(super) struct Undo<R: Doctrine> {
    pub moments: Revisions<Moment<R>>,
    /// The dice as they were at all of the moments.
    dice: Option<DiceMark>,
    /// The side that was last asked anything.
    decider: Option<Side>,
}

impl<R: Doctrine> Undo<R> {
    pub fn new(battle: &Battle<R>) -> Self {
        let decider = battle.decision().map(|decision| decision.side);
        Self { moments: Revisions::default(), dice: None, decider }
    }

    pub fn note(&mut self, moment: Moment<R>) {
        self.dice = moment.0.snapshot.dice;
        self.moments.note(moment);
    }

    pub fn bar(&mut self) {
        self.moments = Revisions::default();
    }

    /// The battle has moved on, with these events.
    pub fn follow(&mut self, battle: &Battle<R>, events: &[Arc<Event<R>>]) {
        let last_decider = self.decider;
        if let Some(decision) = battle.decision() {
            self.decider = Some(decision.side);
        }
        self.moments.forget_later();
        if self.moments.last().is_none() {
            return;
        }
        let has_changed_player = last_decider.is_some() && last_decider != self.decider;
        let discloses = events.iter().filter_map(|event| event.ruling()).any(R::discloses);
        let has_rolled = self.dice != Some(battle.dice());
        let has_taught = discloses || has_rolled || battle.is_fogged();
        if has_changed_player || has_taught || battle.verdict().is_some() {
            self.bar();
        }
    }
}
