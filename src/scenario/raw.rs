//! A scenario as its file has it, before anything is checked.

use std::collections::BTreeMap;

use bevy_math::Vec2;
use serde::{Deserialize, Serialize};

use crate::{
    table::{Arm, Basing, Edge, Feature, Junction, JunctionSite, Point},
    umpire::Rules,
};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields, rename = "Scenario")]
pub struct RawScenario<R: Rules> {
    pub format: u32,
    pub rules: String,
    pub title: String,
    #[serde(default)]
    pub briefing: String,
    pub table: Vec2,
    #[serde(default)]
    pub basing: Basing,
    #[serde(default)]
    pub values: BTreeMap<String, serde_json::Value>,
    pub first: String,
    pub victory: RawVictory,
    pub sides: Vec<RawSide<R>>,
    pub junctions: Vec<JunctionSite>,
    pub terrain: Vec<Feature>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Victory")]
pub struct RawVictory {
    pub turns: u16,
    pub goals: Vec<RawGoal>,
    pub otherwise: Otherwise,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Goal")]
pub enum RawGoal {
    Exit { side: String, commands: usize, by: Vec<Junction> },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Otherwise {
    Wins(String),
    Draw,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields, rename = "Side")]
pub struct RawSide<R: Rules> {
    pub name: String,
    #[serde(default)]
    pub briefing: String,
    pub colour: [u8; 3],
    pub baseline: Edge,
    pub commander: RawCommander,
    pub entries: Vec<Junction>,
    pub commands: Vec<RawCommand<R>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Commander")]
pub struct RawCommander {
    pub name: String,
    pub at: Point,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields, rename = "Command")]
pub struct RawCommand<R: Rules> {
    pub name: String,
    #[serde(default)]
    pub leader: R::Leader,
    pub arrives: Option<u16>,
    pub units: Vec<RawUnit>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Unit")]
pub struct RawUnit {
    pub name: String,
    pub arm: Arm,
    pub stands: u8,
}

/// Prose as one paragraph, however it was broken and indented in the file.
pub fn reflowed(prose: &str) -> String {
    prose.split_whitespace().collect::<Vec<_>>().join(" ")
}
