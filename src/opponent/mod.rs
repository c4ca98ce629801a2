//! Computer players. Each is a function of its side's view, its side's notes, and dice of its own.

mod command_cards;
mod dice_bag;
mod fieldcraft;
mod killer_beads;
pub mod order_chits;
mod whims;
mod written_orders;

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{
    chance::{Dice, Seed, Stream},
    table::{PerSide, Side},
    umpire::{Battle, Plain, Rules, Setup, View},
};

/// How the computer plays one rule set.
pub trait Doctrine: Rules {
    /// What a side remembers between decisions. They are that side's secret.
    type Notes: Plain + Default;

    /// Whether notes that have been read from a file could be for this battle.
    fn can_follow(_: &Self::Notes, _: &Setup<Self>) -> bool {
        true
    }

    /// Any legal answer.
    fn random(view: &View<Self>, side: Side, dice: &mut Dice) -> Self::Answer;

    /// A sensible answer, by rules of thumb.
    fn colonel(
        view: &View<Self>,
        side: Side,
        notes: &mut Self::Notes,
        dice: &mut Dice,
    ) -> Self::Answer;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Computer {
    Random,
    Colonel,
}

/// Who sits on one side of the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Player {
    Human,
    Computer(Computer),
}

impl Player {
    /// The usual seating: a player against the colonel.
    pub const SOLO: PerSide<Self> = PerSide([Self::Human, Self::Computer(Computer::Colonel)]);

    pub const ALL: [Self; 3] =
        [Self::Human, Self::Computer(Computer::Colonel), Self::Computer(Computer::Random)];
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Human => "human",
            Self::Computer(Computer::Random) => "random",
            Self::Computer(Computer::Colonel) => "colonel",
        })
    }
}

impl FromStr for Player {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let named = |player: &Self| player.to_string().eq_ignore_ascii_case(name.trim());
        Self::ALL.into_iter().find(named).ok_or_else(|| {
            let known = Self::ALL.map(|player| player.to_string()).join(", ");
            format!("there is no player called \"{name}\": choose from {known}")
        })
    }
}

/// The computer's notes for both sides of one battle, and the seed of its whims.
pub struct Staff<R: Doctrine> {
    seed: Seed,
    notes: PerSide<R::Notes>,
}

impl<R: Doctrine> Staff<R> {
    pub fn new(seed: Seed) -> Self {
        Self::resume(seed, PerSide::default())
    }

    pub fn resume(seed: Seed, notes: PerSide<R::Notes>) -> Self {
        Self { seed, notes }
    }

    pub fn notes(&self) -> &PerSide<R::Notes> {
        &self.notes
    }

    /// A computer's answer to the decision pending in the chooser's own view.
    pub fn answer(&mut self, computer: Computer, view: &View<R>) -> Option<R::Answer> {
        let side = view.decision()?.side;
        let stream = Stream::Player { seat: side as u8, decision: view.clock.decisions_made };
        let mut dice = Dice::new(self.seed, stream);
        Some(match computer {
            Computer::Random => R::random(view, side, &mut dice),
            Computer::Colonel => R::colonel(view, side, &mut self.notes[side], &mut dice),
        })
    }

    /// Does the next step of a battle between computers, answering it if it is a decision.
    pub fn take_step(&mut self, battle: &mut Battle<R>, players: PerSide<Computer>) {
        let view = battle.question();
        match view.and_then(|view| self.answer(players[view.decision()?.side], &view)) {
            Some(answer) => battle.answer(answer).expect("a computer player's answer is legal"),
            None => _ = battle.step(),
        }
    }
}
