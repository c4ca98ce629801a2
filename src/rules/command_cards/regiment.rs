//! Regiments and batteries: their formations, their moves and their reach.

use bevy_ecs::component::Component;
use serde::{Deserialize, Serialize};

use super::{CommandCards, Field, Regiment, Standing, Values};
use crate::{
    rules::common::Deployed,
    table::{Arm, Inches, Pace, Shape, UnitId},
    umpire::{CommandSetup, UnitSetup},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Formation {
    /// For a battery, unlimbered.
    Line,
    /// For a battery, limbered.
    Column,
}

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Troops {
    pub formation: Formation,
    /// The enemies that it has moved into contact with, and still touches.
    pub attacks: Vec<Attack>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attack {
    pub target: UnitId,
    pub on_flank: bool,
    /// Or up a hill.
    pub into_cover: bool,
}

/// A scenario has nothing to say about a unit but its arm and its size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Troops")]
pub struct Profile {}

impl Formation {
    pub fn other(self) -> Self {
        match self {
            Self::Line => Self::Column,
            Self::Column => Self::Line,
        }
    }

    pub fn shape(self) -> Shape {
        match self {
            Self::Line => Shape::Row,
            Self::Column => Shape::File,
        }
    }

    pub fn name(self, arm: Arm) -> &'static str {
        match (self, arm) {
            (Self::Line, Arm::Guns) => "unlimbered",
            (Self::Column, Arm::Guns) => "limbered",
            (Self::Line, _) => "in line",
            (Self::Column, _) => "in column",
        }
    }
}

impl Troops {
    pub(super) fn new(unit: &UnitSetup<CommandCards>) -> Self {
        let in_file = unit.start.as_ref().is_some_and(|body| body.shape() == Shape::File);
        let formation = if in_file { Formation::Column } else { Formation::Line };
        Self { formation, attacks: Vec::new() }
    }
}

impl Deployed for CommandCards {
    fn shape(troops: &Troops) -> Shape {
        troops.formation.shape()
    }

    fn strike_off(standing: &mut Standing) {
        standing.status = None;
    }
}

impl Values {
    pub fn pace(&self, arm: Arm, formation: Formation) -> Pace {
        let evenly = |length| Pace { country: length, road: length };
        match (arm, formation) {
            (Arm::Foot, Formation::Line) => evenly(self.line_move),
            (Arm::Foot, Formation::Column) => {
                Pace { country: self.column_move, road: self.column_road }
            }
            (Arm::Horse, _) => evenly(self.horse_move),
            (Arm::Guns, _) => evenly(self.gun_move),
        }
    }

    pub fn range(&self, arm: Arm) -> Inches {
        if arm == Arm::Guns { self.gun_range } else { self.rifle_range }
    }
}

impl Regiment {
    pub fn pace(&self, values: &Values) -> Pace {
        values.pace(self.arm, self.troops.formation)
    }

    /// How far it fires. A column cannot.
    pub fn range(&self, values: &Values) -> Option<Inches> {
        (!self.is_in_file()).then(|| values.range(self.arm))
    }

    pub fn has_lost_stands(&self) -> bool {
        self.stands() < self.mustered
    }
}

impl Field {
    /// The enemies that a unit is in contact with.
    pub fn opponents<'a>(
        &'a self,
        unit: &'a Regiment,
    ) -> impl Iterator<Item = &'a Regiment> + Clone {
        self.of_side(unit.side.enemy()).filter(|enemy| enemy.body.touches(&unit.body))
    }

    pub fn is_in_contact(&self, unit: &Regiment) -> bool {
        self.opponents(unit).next().is_some()
    }

    /// An attack is over once the two no longer touch.
    pub(super) fn break_off_attacks(&mut self) {
        for index in 0..self.regiments.len() {
            let mut attacks = std::mem::take(&mut self.regiments[index].troops.attacks);
            let unit = &self.regiments[index];
            attacks.retain(|attack| self.opponents(unit).any(|enemy| enemy.id == attack.target));
            self.regiments[index].troops.attacks = attacks;
        }
    }
}

pub(super) fn inspect(command: &CommandSetup<CommandCards>) -> Vec<(Option<usize>, String)> {
    let fault =
        |(index, UnitSetup { name, stands, arm, .. }): (usize, &UnitSetup<CommandCards>)| {
            let (kind, most) = if *arm == Arm::Guns { ("battery", 2) } else { ("regiment", 5) };
            let fault = format!("gives \"{name}\" {stands} stands, and a {kind} has 1 to {most}");
            (!(1..=most).contains(stands)).then_some((Some(index), fault))
        };
    command.units.iter().enumerate().filter_map(fault).collect()
}
