//! The umpire: runs any rule set's turn sequence, asks for decisions and tells what happened.

mod audit;
mod battle;
mod describe;
mod event;
mod gauge;
mod hand;
mod marks;
mod question;
mod report;
mod rules;
mod score;
mod sequence;
mod setup;
mod snapshot;
mod systems;
mod values;
mod victory;

pub(crate) use audit::ensure;
pub use audit::{Audited, Unsound, are_d6, check_references};
pub use battle::Battle;
#[cfg(test)]
pub use battle::Refused;
pub use describe::{Colours, DeckPiece, Describe, Face, Guise, Retinue, RosterEntry, Track};
pub use event::{Event, Motion, Roll, Telling, Viewer, capitalised, count};
pub use gauge::{Doings, Gauge, Incident, Measured, Reading};
pub use hand::{Act, Dial, Handled, Marker, Mishap, Scale, Shift};
pub use marks::{Line, Mark, Overlay, Reach, Threat, Tone};
pub use question::{Asking, Put};
pub use report::{Crib, Missive, Reported, Upshot};
pub use rules::{Cited, Muster, Plain, Rules, require};
pub use score::{Holders, Losses, Objective, Strength};
pub use sequence::{Clock, Decision, Mover, Phase, Secrecy, Sided, SidedStage, Step, stage};
pub use setup::{Army, CommandSetup, Setup, UnitSetup};
pub use snapshot::{Snapshot, View};
pub use systems::Umpire;
pub use values::{Authority, Knob, Preset, RuleValues, Switch, Table};
pub use victory::{Goal, Reason, Verdict, Victory};
