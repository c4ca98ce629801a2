//! The kinds of troops, their Cohesion and markers, and how far they move and fire.

use bevy_ecs::component::Component;
use galloper_core::{
    table::{Arm, Cm, Inches, Pace, Shape, UnitId, is_usual},
    umpire::{CommandSetup, UnitSetup},
};
use serde::{Deserialize, Serialize};

use super::{CommandState, DiceBag, Face, Field, Regiment, Values};
use crate::common::{
    Deployed,
    marching::{Marching, Posture},
};

/// A column on a road goes this much further.
const BY_ROAD: f32 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    PikeAndShot,
    CommandedShot,
    Horse,
    Dragoons,
    Guns,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Training {
    Raw,
    #[default]
    Trained,
    Veteran,
}

/// What a scenario may say about a unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Troops")]
pub struct Profile {
    kind: Option<Kind>,
    pub quality: Training,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Load {
    /// As it came to the field.
    Loaded,
    /// It has fired, and has a reload marker.
    Unloaded,
    /// It has stood Down, and its next fire has extra dice.
    Reloaded,
}

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Troops {
    pub posture: Posture,
    pub cohesion: u8,
    /// The most that it can be rallied to.
    pub maximum: u8,
    pub load: Load,
    pub is_in_ambush: bool,
    /// The order that it has taken in this turn.
    pub order: Option<Face>,
    /// Run or Advance, while it has some of that move still to make.
    pub under_way: Option<Face>,
    /// It has come into contact in this turn.
    pub has_charged: bool,
    /// It has been given Run in this turn while in a melee.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub is_pressing: bool,
    /// A gun's target for this turn.
    pub laid_on: Option<UnitId>,
}

impl Kind {
    fn arm(self) -> Arm {
        match self {
            Self::PikeAndShot | Self::CommandedShot => Arm::Foot,
            Self::Horse | Self::Dragoons => Arm::Horse,
            Self::Guns => Arm::Guns,
        }
    }

    /// The stands of a unit that throws the usual dice.
    pub fn usual_stands(self) -> u8 {
        match self {
            Self::PikeAndShot => 4,
            Self::CommandedShot | Self::Horse | Self::Dragoons => 3,
            Self::Guns => 1,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::PikeAndShot => "pike and shot",
            Self::CommandedShot => "commanded shot",
            Self::Horse => "horse",
            Self::Dragoons => "dragoons",
            Self::Guns => "guns",
        }
    }
}

impl Profile {
    pub fn kind(self, arm: Arm) -> Kind {
        self.kind.unwrap_or(match arm {
            Arm::Foot => Kind::PikeAndShot,
            Arm::Horse => Kind::Horse,
            Arm::Guns => Kind::Guns,
        })
    }

    /// Its Cohesion at the start.
    pub fn cohesion(self, values: &Values) -> u8 {
        [values.raw, values.trained, values.veteran][self.quality as usize]
    }
}

impl Troops {
    pub(super) fn new(unit: &UnitSetup<DiceBag>, values: &Values) -> Self {
        let cohesion = unit.profile.cohesion(values);
        Self {
            posture: Posture::new(unit),
            cohesion,
            maximum: cohesion,
            load: Load::Loaded,
            is_in_ambush: false,
            order: None,
            under_way: None,
            has_charged: false,
            is_pressing: false,
            laid_on: None,
        }
    }
}

impl Regiment {
    pub fn kind(&self) -> Kind {
        self.profile.kind(self.arm)
    }

    /// Its standard move.
    pub fn stride(&self, values: &Values) -> Inches {
        match self.arm {
            Arm::Foot => values.foot_move.inches(),
            Arm::Horse => values.horse_move.inches(),
            Arm::Guns => values.gun_move.inches(),
        }
    }
}

impl Field {
    /// The standard move of the fastest arm.
    pub fn longest_stride(&self) -> Inches {
        let values = self.values();
        values.horse_move.inches().max(values.foot_move.inches()).max(values.gun_move.inches())
    }
}

impl Deployed for DiceBag {
    fn shape(troops: &Troops) -> Shape {
        troops.posture.formation.shape()
    }

    fn strike_off(_: &mut CommandState) {}

    fn tidy(field: &mut Field) {
        field.break_off_attacks();
    }
}

impl Marching for DiceBag {
    fn posture(troops: &Troops) -> &Posture {
        &troops.posture
    }

    fn posture_mut(troops: &mut Troops) -> &mut Posture {
        &mut troops.posture
    }

    fn pace_of(unit: &Regiment, values: &Values) -> Pace {
        let runs = unit.troops.under_way == Some(Face::Run);
        let country = unit.stride(values) * if runs { 2.0 } else { 1.0 };
        Pace { country, road: country * if unit.is_in_file() && !runs { BY_ROAD } else { 1.0 } }
    }

    fn ranges(unit: &Regiment, values: &Values) -> Option<[Inches; 2]> {
        let ranges = match unit.kind() {
            Kind::Guns if unit.troops.order == Some(Face::Advance) => return None,
            Kind::Guns => [values.gun_effective, values.gun_range],
            Kind::Horse => [values.pistol_range; 2],
            _ => [values.musket_effective, values.musket_range],
        };
        Some(ranges.map(Cm::inches))
    }

    fn musketry(values: &Values) -> Inches {
        values.musket_effective.inches()
    }
}

pub(super) fn inspect(command: &CommandSetup<DiceBag>) -> Vec<(Option<usize>, String)> {
    command.faults(|unit| {
        let kind = unit.profile.kind(unit.arm);
        unit.fault_of_arm(kind.name(), kind.arm())
    })
}
