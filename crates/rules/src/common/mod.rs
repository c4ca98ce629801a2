//! What the rule sets that move units freely have in common.
//!
//! Under them every leader, the side's commander included, leads a command, and commands form a
//! tree. The screen and the computer players build from a view the same `Field` that a stage is
//! given.

mod audit;
mod danger;
mod field;
mod hand;
mod lifting;
pub mod marching;
mod regiments;
mod retreat;
mod room;
mod throw;
mod withdrawal;
mod words;

use galloper_core::{table::Shape, umpire::Rules};

pub use self::{
    audit::audit_bodies,
    danger::{Firing, zone},
    field::{Field, Leader, Regiment},
    regiments::Regiments,
    retreat::Retreat,
    room::{CLEARANCE, places_in_line},
    throw::{Blow, Factor, Throw},
    withdrawal::withdraw,
    words::{Words, list},
};

/// A rule set under which each unit is a row or a file that goes where its player plots.
pub trait Deployed: Rules<Profile: Copy, Field = Field<Self>> {
    fn shape(troops: &Self::Troops) -> Shape;

    /// Clears what is left of a command that has lost its last unit.
    fn strike_off(state: &mut Self::CommandState);

    /// Sets right what depends on where units stand, after the umpire's hand has been among them.
    fn tidy(field: &mut Field<Self>);
}
