//! The checks on orders to move, to fire and to ride, and the reasons for refusing them.

use std::collections::{BTreeMap, BTreeSet};

use galloper_core::{
    table::{CommandId, Inches, Measure, Point, Side, UnitId},
    umpire::{Cited, require},
};
use thiserror::Error;

use super::{Marching, Move};
use crate::common::{Field, Regiment};

#[derive(Clone, Debug, Error, PartialEq)]
pub enum Misorder {
    #[error("That is not one of your units on the table")]
    NoSuchUnit,
    #[error("{0} has been given two orders")]
    ActsTwice(String),
    #[error("The move for {0} is off the table, or means nothing")]
    UnsoundMove(String),
    #[error("{0} has nothing to fire, or has moved its guns")]
    CannotFire(String),
    #[error("{0} is in column, and a column cannot fire")]
    InColumn(String),
    #[error("{target} is {:.1} away, and the range is {}", measure.of(*gap), measure.of(*range))]
    OutOfRange { target: String, gap: Inches, range: Inches, measure: Measure },
    #[error("{0} is in contact, and can fire only at those that it touches")]
    InContact(String),
    #[error("{0} is in a melee, and nobody fires into one or out of one")]
    InMelee(String),
    #[error("{0} is out of the arc of fire, or hidden by terrain or troops")]
    NoLineOfFire(String),
    #[error("Only a commander of yours who is on the table can ride, and only to dry ground")]
    CannotRide,
}

impl Cited for Misorder {
    fn rule(&self) -> &'static str {
        match self {
            Self::NoSuchUnit | Self::ActsTwice(..) | Self::UnsoundMove(..) => "common.move",
            Self::CannotFire(..)
            | Self::InColumn(..)
            | Self::OutOfRange { .. }
            | Self::InContact(..)
            | Self::InMelee(..)
            | Self::NoLineOfFire(..) => "common.fire",
            Self::CannotRide => "common.ride",
        }
    }
}

impl<R: Marching> Field<R> {
    pub fn unit_of(&self, side: Side, id: UnitId) -> Result<&Regiment<R>, Misorder> {
        self.regiment(id).filter(|unit| unit.side == side).ok_or(Misorder::NoSuchUnit)
    }

    /// Each must be the side's own, and be named only once.
    pub fn check_units(
        &self,
        side: Side,
        units: impl IntoIterator<Item = UnitId>,
    ) -> Result<(), Misorder> {
        let mut named = BTreeSet::new();
        units.into_iter().try_for_each(|id| {
            self.unit_of(side, id)?;
            require(named.insert(id), || Misorder::ActsTwice(self.unit_name(id)))
        })
    }

    pub fn check_moves(&self, side: Side, moves: &[Move]) -> Result<(), Misorder> {
        self.check_units(side, moves.iter().map(|order| order.unit))?;
        moves.iter().try_for_each(|Move { unit, plot, change, keep_off }| {
            let faces = change.is_none_or(|change| change.facing.is_normalized());
            let is_sound = plot.is_sound(&self.setup.ground) && faces && *keep_off >= Inches::ZERO;
            require(is_sound, || Misorder::UnsoundMove(self.unit_name(*unit)))
        })
    }

    pub fn check_targets(
        &self,
        side: Side,
        targets: &BTreeMap<UnitId, UnitId>,
    ) -> Result<(), Misorder> {
        targets.iter().try_for_each(|(&firer, &target)| {
            self.check_target(self.unit_of(side, firer)?, self.unit_of(side.enemy(), target)?)
        })
    }

    pub fn check_rides(
        &self,
        side: Side,
        rides: &BTreeMap<CommandId, Point>,
    ) -> Result<(), Misorder> {
        rides.iter().try_for_each(|(&command, &to)| {
            let is_mounted = self.commanders(side).any(|(id, _)| id == command);
            require(is_mounted && self.setup.ground.bears_rider(to), || Misorder::CannotRide)
        })
    }
}
