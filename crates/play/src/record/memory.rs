//! What a player has left standing from one decision to the next. It is his side's secret.

use std::collections::BTreeMap;

use bevy_math::Vec2;
use galloper_core::table::{CommandId, Point, UnitId};
use galloper_rules::common::marching::March;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Memory {
    /// Standing answers, by the name of the kind of question.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub habits: BTreeMap<String, Habit>,
    /// Where one side moves at a time: the marches and rides that may not be finished.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub marches: BTreeMap<UnitId, Underway>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub rides: BTreeMap<CommandId, Point>,
    /// Where moves are plotted with chits: the places that units are making for.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub goals: BTreeMap<UnitId, UnitGoal>,
    /// And how far each was last plotted to go.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub strides: BTreeMap<UnitId, Vec2>,
}

/// How a kind of decision is to be answered each time that it comes up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Habit {
    #[default]
    Ask,
    /// As the colonel would.
    Delegate,
    Decline,
}

/// A march, with the unit as its last move left it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Underway {
    pub march: March,
    pub left_at: Point,
    pub stands: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct UnitGoal {
    pub at: Point,
    pub facing: Option<Vec2>,
}

impl Memory {
    /// Whether everything that it would have face some way, does.
    pub(super) fn has_true_facings(&self) -> bool {
        let marches = self.marches.values().filter_map(|underway| match underway.march {
            March::To { facing, .. } => facing,
            March::Attack(_) => None,
        });
        marches.chain(self.goals.values().filter_map(|goal| goal.facing)).all(Vec2::is_normalized)
    }
}
