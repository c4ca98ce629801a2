//! Movement and fire where one side acts at a time: each unit is a line or a column that is sent
//! somewhere, goes in its turn, and fights by coming into contact.
//!
//! `Traffic` makes a side's moves in the order given, and notes for what share of the move each
//! bridge is taken, so that a later column waits. `Drill` turns far goals into one move's worth,
//! and puts the moves in an order that works. The screen, the colonel and a Dice Bag group order
//! all use it.

mod arrivals;
mod contact;
mod drill;
mod fire;
mod losses;
mod marks;
mod misorder;
mod moved;
mod movement;
mod posture;
mod route;
mod ways;

use galloper_core::table::{Body, Inches, Pace};

pub use self::{
    drill::{Drill, Leg, March, Marches, keeping_places},
    misorder::Misorder,
    moved::Moved,
    movement::{Change, Halt, Marched, Move, Traffic},
    posture::{Attack, Formation, Posture},
    route::Route,
};
use super::{Deployed, Field, Leader, Regiment};

pub trait Marching: Deployed {
    /// Whether troops in contact fire, and are fired on.
    const FIRES_IN_MELEE: bool = false;

    fn posture(troops: &Self::Troops) -> &Posture;

    fn posture_mut(troops: &mut Self::Troops) -> &mut Posture;

    /// How far a unit goes in the move in hand.
    fn pace_of(unit: &Regiment<Self>, values: &Self::Values) -> Pace;

    /// A unit's close range and its longest, if it has anything to fire.
    fn ranges(unit: &Regiment<Self>, values: &Self::Values) -> Option<[Inches; 2]>;

    /// How far the infantry's fire carries, which tells a column when to deploy.
    fn musketry(values: &Self::Values) -> Inches;

    /// Foot with further than this to go form column for the march.
    fn long_march(_: &Self::Values) -> Inches {
        Inches::ENDLESS
    }

    /// Whether the rules let a unit end its move like this.
    fn may_end(_: &Field<Self>, _: &Regiment<Self>, _: &Body) -> bool {
        true
    }

    /// The enemy that a unit gets away from when it falls back.
    fn pursuer<'a>(field: &'a Field<Self>, unit: &'a Regiment<Self>) -> Option<&'a Regiment<Self>> {
        field.adversary(unit)
    }

    /// Whether a command's officer is moved by his player.
    fn rides(_: &Field<Self>, _: &Leader<Self>) -> bool {
        true
    }
}
