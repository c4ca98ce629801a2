//! A battle's past: every event, and how things stood as each turn began.

use std::sync::Arc;

use galloper_core::{
    chance::Seed,
    ensure,
    table::{PerSide, Side},
    umpire::{Battle, Event, Happening, Setup, Snapshot, Unsound, check_references},
};
use galloper_opponent::{Doctrine, Intentions, Staff};
use serde::{Deserialize, Serialize};

use super::Memory;
use crate::game::Runnable;

/// All that is needed to play on from one moment.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Position<R: Doctrine> {
    pub snapshot: Snapshot<R>,
    /// The computer's plans, and the players' own.
    pub notes: PerSide<R::Notes>,
    pub memories: PerSide<Memory>,
    #[serde(default)]
    pub intentions: PerSide<Intentions>,
}

/// Its parts are shared, so that undo and autosave can keep copies of it cheaply.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct History<R: Doctrine> {
    /// One for each turn that has begun, and one for any opening.
    pub turns: Vec<Arc<Position<R>>>,
    pub events: Vec<Arc<Event<R>>>,
}

impl<R: Doctrine> Position<R> {
    pub fn of(battle: &mut Battle<R>, staff: &Staff<R>, memories: PerSide<Memory>) -> Self {
        let (notes, intentions) = (staff.notes().clone(), staff.intentions().clone());
        Self { snapshot: battle.snapshot(), notes, memories, intentions }
    }

    /// The computer, as it then was.
    pub fn staff(&self, seed: Seed) -> Staff<R> {
        Staff::resume(seed, self.notes.clone(), self.intentions.clone())
    }

    pub fn turn(&self) -> u16 {
        self.snapshot.clock.turn
    }
}

impl<R: Runnable> Position<R> {
    pub fn audit(&self, setup: &Setup<R>) -> Result<(), Unsound> {
        self.snapshot.audit(setup)?;
        check_references(&(&self.notes, &self.memories, &self.intentions), setup)?;
        for side in Side::BOTH {
            let are_sound = R::can_follow(&self.notes[side], setup)
                && self.memories[side].has_true_facings()
                && self.intentions[side].are_sound(side, setup);
            ensure!(are_sound, "the {} plans cannot be followed", setup.armies[side].name);
        }
        Ok(())
    }
}

impl<R: Doctrine> History<R> {
    pub fn new(first: Position<R>) -> Self {
        Self { turns: vec![Arc::new(first)], events: Vec::new() }
    }

    /// Forgets everything since a turn began, and returns how things stood then.
    pub fn rewind(&mut self, turn: u16) -> Option<Position<R>> {
        let index = self.turns.iter().position(|position| position.turn() == turn)?;
        self.turns.truncate(index + 1);
        self.events.retain(|event| event.turn < turn);
        Some(Position::clone(&self.turns[index]))
    }
}

impl<R: Runnable> History<R> {
    pub(super) fn complete_format_1(&mut self, values: &R::Values) {
        for event in &mut self.events {
            if let Happening::Rule(event) = &mut Arc::make_mut(event).what {
                R::complete_format_1(event, values);
            }
        }
    }

    /// `latest` is the turn that the battle has reached.
    pub(super) fn audit(&self, latest: u16, setup: &Setup<R>) -> Result<(), Unsound> {
        let first = setup.phases.first_turn();
        let has_all = self.turns.iter().map(|position| position.turn()).eq(first..=latest);
        ensure!(has_all && latest >= first, "its history is not of the turns that it has played");
        for position in &self.turns {
            let when = |Unsound(fault)| {
                format!("as {} {} began, {fault}", R::INFO.turn_is, position.turn())
            };
            position.audit(setup).map_err(when).map_err(Unsound)?;
        }
        let turns = self.events.iter().map(|event| event.turn);
        let is_in_order =
            turns.clone().is_sorted() && turns.clone().all(|it| (first..=latest).contains(&it));
        ensure!(is_in_order, "its events are out of order");
        for (event, number) in self.events.iter().zip(1usize..) {
            let which = |Unsound(fault)| Unsound(format!("in event {number}, {fault}"));
            event.audit(setup).map_err(which)?;
        }
        Ok(())
    }
}
