//! Turns, phases, steps and decisions.
//!
//! A schedule cannot pause, so work in progress is a stack of steps, the agenda. Each is
//! carried out by a stage of its rule set's [`super::Sequence`]. When the agenda is empty, the next phase begins.

use bevy_ecs::resource::Resource;
use serde::{Deserialize, Serialize};

use super::Plain;
use crate::table::{CourierId, Side};

/// A piece of work on the agenda.
pub trait Step: Plain {
    /// The answer that it needs first, if it needs one.
    fn decision(&self) -> Option<Decision>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Decision {
    pub side: Side,
    pub secrecy: Secrecy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Secrecy {
    /// Made with both players watching.
    Open,
    Secret,
    /// Made in secret, but the chooser can openly decline to make it.
    SecretIfTaken,
}

/// A stage whose steps need to say only which side they are for.
pub trait SidedStage: Plain + Copy {
    /// How its decision is made, if it is one.
    fn secrecy(self) -> Option<Secrecy>;

    /// Picks out its steps, for either side.
    fn steps(self) -> impl Fn(&Sided<Self>) -> bool + Send + Sync + 'static {
        move |step| step.stage == self
    }
}

/// A stage, and the side that it is for: the first, if it is for both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sided<S> {
    pub stage: S,
    pub side: Side,
}

impl<S: SidedStage> Step for Sided<S> {
    fn decision(&self) -> Option<Decision> {
        Some(Decision { side: self.side, secrecy: self.stage.secrecy()? })
    }
}

/// One line of a turn sequence.
#[derive(Clone, Copy, Debug)]
pub struct Phase {
    pub name: &'static str,
    pub whose: Whose,
}

#[derive(Clone, Debug)]
pub struct Phases {
    /// Played once, before the first turn.
    pub opening: Vec<Phase>,
    pub turn: Vec<Phase>,
}

/// Whose phase it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Whose {
    First,
    Second,
    Both,
}

impl Phase {
    /// The side whose phase it is, given the side that moves first.
    pub fn side(&self, first: Side) -> Option<Side> {
        match self.whose {
            Whose::First => Some(first),
            Whose::Second => Some(first.enemy()),
            Whose::Both => None,
        }
    }
}

/// How far a battle has got.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clock {
    /// 0 during the opening.
    pub turn: u16,
    /// The index of the phase in hand.
    pub phase: usize,
    pub decisions_made: u32,
    pub couriers_sent: u32,
}

impl Phases {
    /// Turn 0 is the opening.
    pub fn of_turn(&self, turn: u16) -> &[Phase] {
        if turn == 0 { &self.opening } else { &self.turn }
    }

    pub fn in_hand(&self, clock: Clock) -> Phase {
        self.of_turn(clock.turn)[clock.phase]
    }

    pub fn first_turn(&self) -> u16 {
        u16::from(self.opening.is_empty())
    }
}

impl Clock {
    pub(super) fn is_last_phase(&self, phases: &Phases) -> bool {
        self.phase + 1 == phases.of_turn(self.turn).len()
    }

    pub(super) fn next_phase(&mut self, phases: &Phases) {
        if self.is_last_phase(phases) {
            self.turn += 1;
            self.phase = 0;
        } else {
            self.phase += 1;
        }
    }

    pub fn number_courier(&mut self) -> CourierId {
        self.couriers_sent += 1;
        CourierId(self.couriers_sent)
    }
}
