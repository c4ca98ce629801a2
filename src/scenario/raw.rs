//! A scenario as its file has it, before anything is checked.

use std::collections::BTreeMap;

use bevy_math::Vec2;
use serde::{Deserialize, Serialize};

use crate::{
    chance::Percent,
    table::{
        Arm, Basing, Deployment, DicedEntry, Edge, Feature, Inches, Junction, JunctionSite, Point,
    },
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
    #[serde(default)]
    pub junctions: Vec<JunctionSite>,
    pub terrain: Vec<Feature>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Victory")]
pub struct RawVictory {
    pub turns: u16,
    #[serde(default)]
    pub goals: Vec<RawGoal>,
    #[serde(default)]
    pub objectives: Vec<RawObjective>,
    pub break_at: Option<Percent>,
    pub otherwise: Otherwise,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Objective")]
pub struct RawObjective {
    pub name: String,
    pub at: Point,
    pub radius: Option<Inches>,
    pub worth: Option<u8>,
    pub held_by: Option<String>,
    pub wins_for: Option<String>,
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
    pub commander: RawCommander<R>,
    #[serde(default)]
    pub entries: Vec<Junction>,
    pub commands: Vec<RawCommand<R>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields, rename = "Commander")]
pub struct RawCommander<R: Rules> {
    pub name: String,
    pub at: Point,
    pub leader: Option<R::Leader>,
    #[serde(default = "Vec::new")]
    pub units: Vec<RawUnit<R>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields, rename = "Command")]
pub struct RawCommand<R: Rules> {
    pub name: String,
    #[serde(default)]
    pub leader: R::Leader,
    pub arrives: Option<u16>,
    pub diced_entry: Option<DicedEntry>,
    pub place: Option<Deployment>,
    #[serde(default = "Vec::new")]
    pub units: Vec<RawUnit<R>>,
    #[serde(default = "Vec::new")]
    pub commands: Vec<RawCommand<R>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields, rename = "Unit")]
pub struct RawUnit<R: Rules> {
    pub name: String,
    pub arm: Arm,
    pub stands: u8,
    #[serde(default)]
    pub troops: R::Profile,
    pub place: Option<Deployment>,
}

/// Prose as one paragraph, however it was broken and indented in the file.
pub fn reflowed(prose: &str) -> String {
    prose.split_whitespace().collect::<Vec<_>>().join(" ")
}
