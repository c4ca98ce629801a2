//! How a unit stands: in line or in column, and whom it has attacked.

use bevy_ecs::component::Component;
use galloper_core::{
    table::{Arm, Inches, Pace, Shape, UnitId},
    umpire::{FigureKind, UnitSetup},
};
use serde::{Deserialize, Serialize};

use super::Marching;
use crate::common::Regiment;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Formation {
    /// For a battery, unlimbered.
    Line,
    /// For a battery, limbered.
    Column,
}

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

    pub fn of_guns(self) -> FigureKind {
        match self {
            Self::Line => FigureKind::Gun,
            Self::Column => FigureKind::Limber,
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

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Posture {
    pub formation: Formation,
    /// The enemies that it has moved into contact with, and still touches.
    pub attacks: Vec<Attack>,
}

impl Posture {
    pub fn new<R: Marching>(unit: &UnitSetup<R>) -> Self {
        let in_file = unit.start.as_ref().is_some_and(|body| body.shape() == Shape::File);
        let formation = if in_file { Formation::Column } else { Formation::Line };
        Self { formation, attacks: Vec::new() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attack {
    pub target: UnitId,
    pub on_flank: bool,
    /// Or up a hill.
    pub into_cover: bool,
}

impl<R: Marching> Regiment<R> {
    pub fn formation(&self) -> Formation {
        R::posture(&self.troops).formation
    }

    pub fn attacks(&self) -> &[Attack] {
        &R::posture(&self.troops).attacks
    }

    pub fn attack_on(&self, target: UnitId) -> Option<&Attack> {
        self.attacks().iter().find(|attack| attack.target == target)
    }

    pub fn pace(&self, values: &R::Values) -> Pace {
        R::pace_of(self, values)
    }

    /// How far it fires. A column cannot.
    pub fn range(&self, values: &R::Values) -> Option<Inches> {
        R::ranges(self, values).filter(|_| !self.is_in_file()).map(|[_, long]| long)
    }
}
