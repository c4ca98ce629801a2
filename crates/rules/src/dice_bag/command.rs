//! Commanders: their quality, their slots on the command table, and whom they may order.

use bevy_ecs::component::Component;
use galloper_core::{
    table::{Arm, CommandId, Inches, RIDER_RADIUS, Ranking, Shared, Side, UnitId},
    umpire::{CommandSetup, require},
};
use serde::{Deserialize, Serialize};

use super::{DiceBag, Face, Field, Leader, Refusal, Regiment, Values, values::Leaders};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Quality {
    Poor,
    #[default]
    Competent,
    Extraordinary,
}

/// What a scenario may say about a commander.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Leader")]
pub struct Appointment {
    pub quality: Quality,
}

/// A die on the command table, turned to its order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Slot {
    pub face: Face,
    pub units: Vec<UnitId>,
}

#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CommandState {
    /// How many dice he brings, and so how many slots he has.
    pub dice: u8,
    /// Whether they went into the bag in this turn.
    pub is_in_bag: bool,
    pub slots: Shared<Vec<Slot>>,
    pub has_ridden: bool,
    pub has_fallen: bool,
    /// The hits that his units have dealt, less those that they have taken.
    pub merit: i16,
}

impl Quality {
    pub fn name(self) -> &'static str {
        match self {
            Self::Poor => "Poor",
            Self::Competent => "Competent",
            Self::Extraordinary => "Extraordinary",
        }
    }

    pub fn raised(self) -> Self {
        if self == Self::Poor { Self::Competent } else { Self::Extraordinary }
    }

    pub fn lowered(self) -> Self {
        if self == Self::Extraordinary { Self::Competent } else { Self::Poor }
    }
}

impl CommandState {
    pub(super) fn new(command: &CommandSetup<DiceBag>, values: &Values) -> Self {
        Self { dice: Self::dice(command, values.quality_of(command), values), ..Self::default() }
    }

    /// What a commander of some quality brings, which is never less than one.
    pub fn dice(command: &CommandSetup<DiceBag>, quality: Quality, values: &Values) -> u8 {
        let usual = if command.superior.is_none() { values.chief_dice } else { values.wing_dice };
        match quality {
            Quality::Poor => usual.saturating_sub(values.quality_dice).max(1),
            Quality::Competent => usual,
            Quality::Extraordinary => usual + values.quality_dice,
        }
    }
}

impl Values {
    pub fn quality_of(&self, command: &CommandSetup<DiceBag>) -> Quality {
        match (self.leaders, command.side) {
            (Leaders::AsWritten, _) => command.leader.quality,
            (Leaders::FirstBetter, Side::One) | (Leaders::SecondBetter, Side::Two) => {
                Quality::Extraordinary
            }
            _ => Quality::Poor,
        }
    }
}

impl Leader {
    pub fn free_slots(&self) -> usize {
        let is_able = self.at.is_some() && self.state.is_in_bag;
        if is_able { usize::from(self.state.dice) - self.state.slots.len() } else { 0 }
    }
}

impl Field {
    pub fn is_chief(&self, id: CommandId) -> bool {
        self.setup.command(id).superior.is_none()
    }

    /// Whether a commander may order a unit that is not his own, if he is near enough.
    fn may_deputise(&self, leader: &Leader, unit: &Regiment) -> bool {
        self.is_chief(leader.id) || self.leader(unit.command).at.is_none()
    }

    /// A commander orders his own units at any distance. The chief orders others' that are near
    /// him, as anyone does those whose commander has fallen.
    pub fn has_authority(&self, leader: &Leader, unit: &Regiment) -> bool {
        let is_near = || gap_between(leader, unit).within(self.values().command_reach.inches());
        unit.command == leader.id || self.may_deputise(leader, unit) && is_near()
    }

    /// The units that a commander has that authority over.
    pub fn at_the_orders_of<'a>(&'a self, leader: &'a Leader) -> Vec<&'a Regiment> {
        let reach = self.values().command_reach.inches() + RIDER_RADIUS;
        let near = leader.at.into_iter().flat_map(|at| self.about(leader.side, at, reach));
        let others =
            near.filter(|unit| unit.command != leader.id && self.has_authority(leader, unit));
        let mut units = Vec::from_iter(self.of_command(leader.id).chain(others));
        units.sort_by_key(|unit| unit.id);
        units
    }

    pub fn check_authority(&self, leader: &Leader, unit: &Regiment) -> Result<(), Refusal> {
        require(self.has_authority(leader, unit), || {
            let (is_deputy, gap) = (self.may_deputise(leader, unit), gap_between(leader, unit));
            let (unit, commander) =
                (self.unit_name(unit.id), self.setup.command(leader.id).name.clone());
            match is_deputy {
                true => Refusal::BeyondCommand {
                    unit,
                    commander,
                    gap,
                    reach: self.values().command_reach,
                },
                false => Refusal::NotHisUnit { unit, commander },
            }
        })
    }

    pub fn check_slot(&self, leader: &Leader) -> Result<(), Refusal> {
        let name = || self.setup.command(leader.id).name.clone();
        require(leader.at.is_some(), || Refusal::NoCommander(name()))?;
        require(leader.free_slots() > 0, || Refusal::NoSlot(name()))
    }

    /// The commander whose die would give these units one order: their own, if he can.
    pub fn commander_for(&self, side: Side, units: &[&Regiment]) -> Result<CommandId, Refusal> {
        let own = units.first().ok_or(Refusal::NoUnits)?.command;
        let is_mixed = units.iter().any(|unit| unit.command != own);
        let mut leaders: Vec<&Leader> = self.leaders_of(side).collect();
        leaders.sort_by_key(|leader| is_mixed || leader.id != own);
        let check = |leader: &Leader| {
            self.check_slot(leader)?;
            units.iter().try_for_each(|unit| self.check_authority(leader, unit))?;
            Ok(leader.id)
        };
        let mut checks = leaders.into_iter().map(check);
        let first = checks.next().ok_or(Refusal::NoUnits)?;
        first.or_else(|refusal| checks.find(Result::is_ok).unwrap_or(Err(refusal)))
    }

    /// Whether a side's die could be given to anyone.
    pub(super) fn has_use_for_a_die(&self, side: Side) -> bool {
        let able = self.leaders_of(side).filter(|leader| leader.free_slots() > 0);
        let has_his_own =
            |leader: &Leader| self.of_command(leader.id).any(|unit| self.is_idle(unit));
        let could_order = |leader, unit| {
            self.has_authority(leader, unit)
                || !leader.state.has_ridden && self.may_deputise(leader, unit)
        };
        let mut idle = self.of_side(side).filter(|unit| self.is_idle(unit));
        able.clone().any(has_his_own)
            || idle.any(|unit| able.clone().any(|leader| could_order(leader, unit)))
    }

    /// Whether a die could do more than disturb guns that have a target: there is another unit
    /// without an order, and a commander with a free slot who can reach it.
    pub fn has_good_use_for_a_die(&self, side: Side) -> bool {
        let is_busy = |unit: &Regiment| unit.arm == Arm::Guns && self.aim(unit, None).is_some();
        let reach = self.values().officer_move.inches() + self.values().command_reach.inches();
        let can_ride_to = |leader: &Leader, unit: &Regiment| {
            !leader.state.has_ridden
                && self.may_deputise(leader, unit)
                && gap_between(leader, unit).within(reach)
        };
        self.of_side(side).filter(|unit| self.is_idle(unit) && !is_busy(unit)).any(|unit| {
            let mut leaders = self.leaders_of(side).filter(|leader| leader.free_slots() > 0);
            leaders.any(|leader| self.has_authority(leader, unit) || can_ride_to(leader, unit))
        })
    }

    /// The officer of its side who is nearest to a unit, and how near.
    pub fn nearest_officer(&self, unit: &Regiment) -> Option<(CommandId, Inches)> {
        let officers = self.commanders(unit.side).map(|(id, at)| (id, unit.body.gap_to_rider(at)));
        officers.least_by(|&(_, gap)| gap)
    }

    /// The officers who are with a unit.
    pub fn officers_with<'a>(&'a self, unit: &'a Regiment) -> impl Iterator<Item = CommandId> {
        let reach = self.values().with_unit.inches();
        let officers = self.commanders(unit.side);
        officers.filter(move |&(_, at)| unit.body.is_by_rider(at, reach)).map(|(id, _)| id)
    }
}

fn gap_between(leader: &Leader, unit: &Regiment) -> Inches {
    leader.at.map_or(Inches::ENDLESS, |at| unit.body.gap_to_rider(at))
}
