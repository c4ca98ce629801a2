//! Turns, phases, steps and decisions.
//!
//! A schedule cannot pause, so work in progress is a stack of steps, the agenda. Each step names
//! the schedule that carries it out. When the agenda is empty, the next phase begins.

use bevy_ecs::{
    prelude::*,
    schedule::{
        InternedScheduleLabel, LogLevel, ScheduleBuildSettings, ScheduleLabel,
        SingleThreadedExecutor,
    },
    system::ScheduleSystem,
};
use serde::{Deserialize, Serialize};

use super::{Plain, Rules, Setup};
use crate::table::{CourierId, Side};

/// A piece of work on the agenda.
pub trait Step: Plain {
    /// The schedule that carries it out.
    fn stage(&self) -> InternedScheduleLabel;

    /// The answer that it needs first, if it needs one.
    fn decision(&self) -> Option<Decision>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
pub trait SidedStage: ScheduleLabel + Plain + Copy {
    /// How its decision is made, if it is one.
    fn secrecy(self) -> Option<Secrecy>;
}

/// A stage, and the side that it is for: the first, if it is for both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sided<S> {
    pub stage: S,
    pub side: Side,
}

impl<S: SidedStage> Step for Sided<S> {
    fn stage(&self) -> InternedScheduleLabel {
        self.stage.intern()
    }

    fn decision(&self) -> Option<Decision> {
        Some(Decision { side: self.side, secrecy: self.stage.secrecy()? })
    }
}

/// One line of a turn sequence.
#[derive(Clone, Copy, Debug)]
pub struct Phase<S> {
    pub name: &'static str,
    pub mover: Whose,
    /// Its first step, given the side whose phase it is: the first mover, if it is both sides'.
    pub step: fn(Side) -> S,
}

/// Whose phase it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Whose {
    First,
    Second,
    Both,
}

impl<S> Phase<S> {
    pub const fn new(mover: Whose, name: &'static str, step: fn(Side) -> S) -> Self {
        Self { name, mover, step }
    }

    /// The side whose phase it is, given the side that moves first.
    pub fn side(&self, first: Side) -> Option<Side> {
        match self.mover {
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

impl Clock {
    /// The phases of the turn in hand.
    pub fn phases<R: Rules>(&self) -> &'static [Phase<R::Step>] {
        if self.turn == 0 { R::OPENING } else { R::TURN }
    }

    pub fn phase<R: Rules>(&self) -> &'static Phase<R::Step> {
        &self.phases::<R>()[self.phase]
    }

    /// The step that opens the phase in hand.
    pub(super) fn first_step<R: Rules>(&self, setup: &Setup<R>) -> R::Step {
        let phase = self.phase::<R>();
        (phase.step)(phase.side(setup.first).unwrap_or(setup.first))
    }

    pub(super) fn is_last_phase<R: Rules>(&self) -> bool {
        self.phase + 1 == self.phases::<R>().len()
    }

    pub(super) fn next_phase<R: Rules>(&mut self) {
        (self.turn, self.phase) = if self.is_last_phase::<R>() {
            (self.turn + 1, 0)
        } else {
            (self.turn, self.phase + 1)
        };
    }

    pub fn number_courier(&mut self) -> CourierId {
        self.couriers_sent += 1;
        CourierId(self.couriers_sent)
    }
}

/// The schedule for one stage. It runs on one thread and refuses systems whose order is left to
/// chance, so that a seed always plays the same.
pub fn stage<M>(
    label: impl ScheduleLabel,
    systems: impl IntoScheduleConfigs<ScheduleSystem, M>,
) -> Schedule {
    let mut schedule = Schedule::new(label);
    let strict =
        ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..Default::default() };
    schedule.set_executor(SingleThreadedExecutor::new()).set_build_settings(strict);
    schedule.add_systems(systems);
    schedule
}
