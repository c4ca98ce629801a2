//! What the rule sets that move units freely have in common.

mod field;
mod room;

pub use self::{
    field::{Field, Leader, Regiment},
    room::{CLEARANCE, places_in_line},
};
use crate::{table::Shape, umpire::Rules};

/// A rule set under which each unit is a row or a file that goes where its player plots.
pub trait Deployed: Rules<Profile: Copy> {
    fn shape(troops: &Self::Troops) -> Shape;

    /// Clears what is left of a command that has lost its last unit.
    fn strike_off(standing: &mut Self::Standing);
}
