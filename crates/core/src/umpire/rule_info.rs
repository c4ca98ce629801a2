//! What can be said of a rule set without its types.

use super::{Colours, Strength};
use crate::{chance::Percent, table::Measure};

#[derive(Debug)]
pub struct RuleInfo {
    /// The name in scenario files and on the command line.
    pub name: &'static str,
    pub title: &'static str,
    /// The article that the rules follow.
    pub source: &'static str,
    /// Its period and its one idea, for the title screen.
    pub idea: &'static str,

    /// In Markdown. A heading is followed by a comment listing its rules' names.
    pub rulebook: &'static str,
    /// In RON: the troops that the editor offers, and that quick battles are made of.
    pub army_list: &'static str,
    /// In RON: the scenario of its guided first battle, and what the guide says.
    pub lesson: [&'static str; 2],
    /// The same for a first battle from the saddle, if it can be played so.
    pub saddle_lesson: Option<[&'static str; 2]>,

    pub muster: Muster,
    pub levels: Levels,
    /// The most units that one formation may have of its own.
    pub most_units: usize,
    /// Whether the place at which a command enters may be diced for.
    pub dices_for_entries: bool,
    pub measure: Measure,
    /// What an army's losses are counted in.
    pub strength: Strength,
    /// The share of its strength whose loss breaks an army, unless the scenario says otherwise.
    pub break_at: Option<Percent>,
    /// Whether an army also breaks when it has no officer left.
    pub needs_an_officer: bool,
    /// Whether only his own side knows what a courier carries.
    pub messages_are_secret: bool,

    /// What the rules call a turn.
    pub turn_is: &'static str,
    /// What they call a body of units under one officer.
    pub command_is: &'static str,
    /// What they call a rider on an errand.
    pub courier_is: &'static str,
    /// What the boxes of its tracks stand for, once crossed off.
    pub losses: &'static str,
    /// What it is for a rider to fall, as the legend of a map.
    pub falls: &'static str,
    /// How orders travel, to introduce the list of what became of them.
    pub orders: &'static str,
    pub colours: [Colours; 2],
    /// Whether even the lowest officer is shown as a general, to be easy to pick up.
    pub all_are_generals: bool,
}

/// In one unit, under any rules.
pub const MOST_STANDS: u8 = 12;

/// How an army comes to the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Muster {
    /// Its commands all answer to its commander, and keep to the roads. They march on by those
    /// that their orders name, unless the scenario places them.
    ByRoad,
    /// The scenario places each command. One may answer to another, and the side's commander has
    /// a command of his own at the top of the chain.
    Deployed,
}

/// Which of an army's formations are commands under the rules. The rest only group and name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Levels {
    /// Each that has units of its own.
    Brigades,
    /// Those, and the formations that have nothing but brigades under them.
    BrigadesAndDivisions,
    /// The formations that have nothing but brigades under them, each with all their units, and any
    /// brigade that is in none.
    Wings,
    Every,
}

impl RuleInfo {
    /// What most rule sets have, with nothing for what each must say for itself.
    pub const USUAL: Self = Self {
        name: "",
        title: "",
        source: "",
        idea: "",
        rulebook: "",
        army_list: "",
        lesson: [""; 2],
        saddle_lesson: None,
        muster: Muster::Deployed,
        levels: Levels::Every,
        most_units: 12,
        dices_for_entries: false,
        measure: Measure::Inches,
        strength: Strength::Stands,
        break_at: None,
        needs_an_officer: false,
        messages_are_secret: true,
        turn_is: "turn",
        command_is: "brigade",
        courier_is: "Courier",
        losses: "Stands lost",
        falls: "Officers who fall",
        orders: "",
        colours: [Colours::Stripes, Colours::Saltire],
        all_are_generals: false,
    };
}

impl PartialEq for RuleInfo {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}
