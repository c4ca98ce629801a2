//! Whether a battle that has been read from a file could have come about.
//!
//! The rules and the screen take much for granted of a snapshot and an event. All of it is
//! checked here, so that they need not check it again.
//!
//! Ids and lengths are checked by walking the value as a serializer would, and then the pieces.
//! Each rule set's `audit.rs` checks its own steps, decks and numbers. The audit must pass
//! everything that play and the umpire's hand can bring about, and the conformance suite holds it
//! to that.

mod pieces;
mod references;

use thiserror::Error;

pub(super) use self::pieces::check_pieces_alone;
pub use self::references::check_references;
use super::{
    Clock, Event, Marker, Rules, Setup, Snapshot, Verdict, event::Happening, sequence::Sequences,
    victory::Reason,
};

/// No count of decisions or couriers comes near this.
const MOST_COUNTED: u32 = 1 << 30;

pub trait Audited: Rules {
    /// Checks the rule set's own part of a snapshot. The rest has been checked, and every id in it
    /// is the scenario's.
    fn audit(snapshot: &Snapshot<Self>, setup: &Setup<Self>) -> Result<(), Unsound>;

    /// Fills in the outcomes that save format 1 left out of an event. It has not been audited yet.
    fn complete_format_1(_: &mut Self::Event, _: &Self::Values) {}

    /// Whether an event's numbers are small enough for it to be told.
    fn can_tell(event: &Self::Event, values: &Self::Values) -> bool;
}

/// What is impossible about a battle.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("{0}")]
pub struct Unsound(pub String);

/// Returns [`Unsound`], with a message as for `format!`, unless something holds.
#[macro_export]
macro_rules! ensure {
    ($holds:expr, $($fault:tt)+) => {
        $crate::umpire::require($holds, || $crate::umpire::Unsound(format!($($fault)+)))?
    };
}

/// Whether these could be the faces of six-sided dice.
pub fn are_d6(dice: &[u8]) -> bool {
    dice.iter().all(|die| (1..=6).contains(die))
}

impl Clock {
    fn is_in_sequence<R: Rules>(self, setup: &Setup<R>) -> bool {
        self.turn <= setup.victory.turn_limit && self.phase < setup.phases.of_turn(self.turn).len()
    }
}

impl Verdict {
    fn is_open_to<R: Rules>(self, setup: &Setup<R>) -> bool {
        match self.reason {
            Reason::Goal(index) => index < setup.victory.goals.len(),
            Reason::Seized(index) => index < setup.victory.objectives.len(),
            _ => true,
        }
    }
}

impl<R: Rules> Snapshot<R> {
    /// The least that must hold for it to be set out on the table at all.
    pub(super) fn check_outline(&self, setup: &Setup<R>) -> Result<(), Unsound> {
        ensure!(self.dice.is_some(), "it has no dice");
        ensure!(self.clock.is_in_sequence(setup), "its turn or phase is not in the sequence");
        let is_over = self.verdict.is_some();
        ensure!(is_over || !self.agenda.is_empty(), "it is unfinished, with nothing to do next");
        ensure!(!is_over || self.agenda.is_empty(), "it has a verdict, and yet more to do");
        let has_holders = self.holders.0.len() == setup.victory.objectives.len();
        ensure!(has_holders, "its objectives are not those of the scenario");
        pieces::check_roll(&self.forces, setup)
    }
}

impl<R: Audited> Snapshot<R> {
    pub fn audit(&self, setup: &Setup<R>) -> Result<(), Unsound> {
        check_references(self, setup)?;
        self.check_outline(setup)?;
        let Clock { decisions_made, couriers_sent, .. } = self.clock;
        let can_count = decisions_made.max(couriers_sent) < MOST_COUNTED;
        ensure!(can_count, "it has had more decisions or couriers than any battle could");
        let is_open = self.verdict.is_none_or(|verdict| verdict.is_open_to(setup));
        ensure!(is_open, "its verdict is not one that the scenario allows");
        ensure!(self.markers.len() <= Marker::MOST, "it has more than {} markers", Marker::MOST);
        for marker in &self.markers {
            ensure!(marker.check(setup).is_ok(), "a marker is off the table or badly labelled");
        }
        let mut sequences = Sequences::<R>::new();
        let have_stages = self.agenda.iter().all(|step| sequences.schedule_for(step).is_some());
        ensure!(have_stages, "it has a step that is no part of these rules");
        pieces::check(self, setup)?;
        R::audit(self, setup)?;
        ensure!(
            self.fog.is_some() == setup.fog().is_some(),
            "its fog does not go with its `sight`"
        );
        self.fog.iter().try_for_each(|fog| fog.audit(self, setup))
    }
}

impl<R: Audited> Event<R> {
    pub fn audit(&self, setup: &Setup<R>) -> Result<(), Unsound> {
        check_references(self, setup)?;
        let clock = Clock { turn: self.turn, phase: self.phase, ..Clock::default() };
        ensure!(clock.is_in_sequence(setup), "its turn or phase is not in the sequence");
        let can_tell = match &self.what {
            Happening::Rule(event) => R::can_tell(event, &setup.values),
            Happening::Taken { objective, .. } => *objective < setup.victory.objectives.len(),
            Happening::Verdict(verdict) => verdict.is_open_to(setup),
            Happening::Defeat(_)
            | Happening::Tidings(_)
            | Happening::Hand(_)
            | Happening::Rewound { .. } => true,
        };
        ensure!(can_tell, "it has a number that the rules cannot give");
        for roll in self.tell(setup).dice {
            ensure!(
                (1..=roll.faces).contains(&roll.shows),
                "a d{} shows {}",
                roll.faces,
                roll.shows
            );
        }
        Ok(())
    }
}
