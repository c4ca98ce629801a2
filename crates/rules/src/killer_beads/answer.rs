//! Answers, and the reasons for refusing them.

use std::collections::{BTreeMap, BTreeSet};

use galloper_core::{
    table::{CommandId, Inches, Point, Side, UnitId},
    umpire::{Cited, count, require},
};
use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::{Field, Leash, Question, Regiment, Transfer, View};
use crate::common::marching::{Misorder, Move};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    /// Nobody moves, fire is at the nearest, all who waver retire, and no bead is transferred. It
    /// is always legal.
    Pass,
    Moves {
        /// In the order that they are made.
        moves: Vec<Move>,
        /// Where each general is to ride, once the troops have moved.
        rides: BTreeMap<CommandId, Point>,
    },
    /// The units that are not to fire at the nearest target, and whom they fire at.
    Targets(BTreeMap<UnitId, UnitId>),
    Hold(BTreeSet<UnitId>),
    Transfer(Transfer),
}

#[derive(Clone, Debug, Error, PartialEq)]
pub enum Refusal {
    #[error("That is not what has been asked")]
    WrongAnswer,
    #[error(transparent)]
    Misorder(#[from] Misorder),
    #[error("{0} is in a melee, and leaves it only by retiring when it fails a morale test")]
    InMelee(String),
    #[error("{0} began this move outside its general's command radius of {1}, and must stand")]
    OutOfCommand(String, Inches),
    #[error("{0} has not failed a morale test")]
    NotWavering(String),
    #[error("{0} has only {beads}", beads = count(*.1, "bead"))]
    TooFewBeads(String, u8),
    #[error("{0} has no general to take its beads")]
    NoGeneral(String),
    #[error("The general of {0} has just arrived, and takes no beads in this bound")]
    NewGeneral(String),
}

impl Cited for Refusal {
    fn rule(&self) -> &'static str {
        match self {
            Self::Misorder(misorder) => misorder.rule(),
            Self::WrongAnswer => "table.victory",
            Self::InMelee(..) => "beads.move",
            Self::OutOfCommand(..) => "beads.radius",
            Self::NotWavering(..) => "beads.morale",
            Self::TooFewBeads(..) | Self::NoGeneral(..) => "beads.transfer",
            Self::NewGeneral(..) => "beads.replacement",
        }
    }
}

impl Answer {
    pub(super) fn check(&self, view: &View) -> Result<(), Refusal> {
        let (side, question) = view.asked().ok_or(Refusal::WrongAnswer)?;
        let field = Field::seen_in(view);
        match (self, question) {
            (Self::Pass, _) => Ok(()),
            (Self::Moves { moves, rides }, Question::Move) => {
                field.check_moves(side, moves)?;
                field.check_rides(side, rides)?;
                moves
                    .iter()
                    .try_for_each(|order| field.check_mover(field.unit_of(side, order.unit)?))
            }
            (Self::Targets(targets), Question::Fire) => Ok(field.check_targets(side, targets)?),
            (Self::Hold(holding), Question::Waver(wavering)) => {
                holding.iter().try_for_each(|&id| {
                    field.unit_of(side, id)?;
                    require(wavering.contains(&id), || Refusal::NotWavering(field.unit_name(id)))
                })
            }
            (Self::Transfer(transfer), Question::Transfer) => field.check_transfer(side, transfer),
            _ => Err(Refusal::WrongAnswer),
        }
    }
}

impl Field {
    pub fn check_mover(&self, unit: &Regiment) -> Result<(), Refusal> {
        let name = || self.unit_name(unit.id);
        require(!self.is_in_contact(unit), || Refusal::InMelee(name()))?;
        require(unit.troops.leash != Leash::Halted, || {
            Refusal::OutOfCommand(name(), self.values().radius)
        })
    }

    /// Whether a unit's general can take beads from it.
    pub fn check_general(&self, unit: &Regiment) -> Result<(), Refusal> {
        let (leader, name) = (self.leader(unit.command), || self.unit_name(unit.id));
        require(leader.at.is_some(), || Refusal::NoGeneral(name()))?;
        require(!leader.state.is_new, || Refusal::NewGeneral(name()))
    }

    fn check_transfer(&self, side: Side, transfer: &Transfer) -> Result<(), Refusal> {
        transfer.iter().try_for_each(|(&id, &beads)| {
            let unit = self.unit_of(side, id)?;
            self.check_general(unit)?;
            require(beads <= unit.troops.beads, || {
                Refusal::TooFewBeads(self.unit_name(id), unit.troops.beads)
            })
        })
    }
}
