//! A scenario as its file has it, before anything is checked.

use std::fmt::Debug;

use bevy_math::Vec2;
use galloper_core::{
    chance::Percent,
    table::{
        Arm, Basing, Deployment, DicedEntry, Edge, Feature, Inches, Junction, JunctionSite,
        Measure, Outline, Point, is_usual,
    },
    umpire::{Plain, Rules},
};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::Handbook;

/// What a file may say of a leader and of a unit's troops.
pub trait Listing: Clone + Debug + PartialEq {
    type Leader: Plain + Default;
    type Profile: Plain + Default;
}

impl<R: Rules> Listing for R {
    type Leader = R::Leader;
    type Profile = R::Profile;
}

/// Under any rule set, with each trait under its name.
#[derive(Clone, Debug, PartialEq)]
pub struct Loose;

pub type Named = Map<String, Value>;

impl Listing for Loose {
    type Leader = Named;
    type Profile = Named;
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields, rename = "Scenario")]
pub struct RawScenario<R: Listing> {
    pub format: u32,
    pub rules: String,
    /// That of `rules`, once it is a draft.
    #[serde(skip)]
    pub(super) handbook: Option<&'static Handbook>,
    pub title: String,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub briefing: String,
    /// What the file's own lengths are in, unless they have a unit. Here they are all inches.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub lengths: Measure,
    pub table: Vec2,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub basing: Option<Basing>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub values: Named,
    pub first: String,
    pub victory: RawVictory,
    pub sides: Vec<RawSide<R>>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub junctions: Vec<JunctionSite>,
    #[serde(default)]
    pub terrain: Vec<Feature>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Victory")]
pub struct RawVictory {
    pub turns: u16,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub goals: Vec<RawGoal>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub objectives: Vec<RawObjective>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub break_at: Option<Percent>,
    pub otherwise: Otherwise,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Objective")]
pub struct RawObjective {
    pub name: String,
    pub at: Point,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub radius: Option<Inches>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub worth: Option<u8>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub held_by: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wins_for: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Goal")]
pub enum RawGoal {
    Exit { side: String, commands: usize, by: Vec<Junction> },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Otherwise {
    Wins(String),
    Draw,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields, rename = "Side")]
pub struct RawSide<R: Listing> {
    pub name: String,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub briefing: String,
    pub colour: [u8; 3],
    pub baseline: Edge,
    /// Where a player may rearrange the troops who start on the table.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub zone: Option<Outline>,
    pub commander: RawCommander<R>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub entries: Vec<Junction>,
    pub commands: Vec<RawCommand<R>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields, rename = "Commander")]
pub struct RawCommander<R: Listing> {
    pub name: String,
    pub at: Point,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub leader: R::Leader,
    #[serde(default = "Vec::new", skip_serializing_if = "Vec::is_empty")]
    pub units: Vec<RawUnit<R>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields, rename = "Command")]
pub struct RawCommand<R: Listing> {
    pub name: String,
    /// The commander that it answers to, if it is not written inside his `commands`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub under: Option<String>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub leader: R::Leader,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub arrives: Option<u16>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub diced_entry: Option<DicedEntry>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub place: Option<Deployment>,
    #[serde(default = "Vec::new", skip_serializing_if = "Vec::is_empty")]
    pub units: Vec<RawUnit<R>>,
    #[serde(default = "Vec::new", skip_serializing_if = "Vec::is_empty")]
    pub commands: Vec<RawCommand<R>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields, rename = "Unit")]
pub struct RawUnit<R: Listing> {
    pub name: String,
    pub arm: Arm,
    pub stands: u8,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub troops: R::Profile,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub place: Option<Deployment>,
}

impl<R: Listing> RawSide<R> {
    /// Every command under its commander, each before those under it.
    pub fn all_commands(&self) -> Vec<&RawCommand<R>> {
        let (mut all, mut waiting) = (Vec::new(), Vec::from_iter(self.commands.iter().rev()));
        while let Some(command) = waiting.pop() {
            all.push(command);
            waiting.extend(command.commands.iter().rev());
        }
        all
    }

    pub fn unit_count(&self) -> usize {
        let commands = self.all_commands().into_iter().map(|command| command.units.len());
        self.commander.units.len() + commands.sum::<usize>()
    }
}

/// Prose as one paragraph, however it was broken and indented in the file.
pub fn reflowed(prose: &str) -> String {
    prose.split_whitespace().collect::<Vec<_>>().join(" ")
}
