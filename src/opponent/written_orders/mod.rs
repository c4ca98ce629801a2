//! The computer players of Written Orders.

mod attack;
mod chart;
mod colonel;
mod defence;
mod random;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Doctrine;
use crate::{
    chance::Dice,
    rules::written_orders::{Answer, View, WrittenOrders},
    table::{self, CommandId, Junction, Side},
};

type Command = table::Command<WrittenOrders>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Notes {
    objectives: BTreeMap<CommandId, Objective>,
}

/// What a brigade is for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Objective {
    /// Get off the table along this line.
    BreakOut(Vec<Junction>),
    Guard(Junction),
}

impl Doctrine for WrittenOrders {
    type Notes = Notes;

    fn random(view: &View, side: Side, dice: &mut Dice) -> Answer {
        random::answer(view, side, dice)
    }

    fn colonel(view: &View, side: Side, notes: &mut Notes, dice: &mut Dice) -> Answer {
        colonel::answer(view, side, notes, dice)
    }
}
