//! The units in a combat, as the inset has them.

use bevy_ecs::{prelude::*, system::SystemParam};

use crate::{
    rules::written_orders::{Event, Forces, Part, Troops, Umpire, Values},
    table::{Arm, CommandId, InCommand, Inches, Side, Stands, UnitId},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fighter {
    pub id: UnitId,
    pub brigade: CommandId,
    pub side: Side,
    pub arm: Arm,
    pub stands: u8,
    pub troops: Troops,
}

impl Fighter {
    /// How far it has come from its own line, if it is deployed and fit to fight.
    pub fn advanced(&self) -> Option<Inches> {
        match self.troops.part {
            Part::Deployed { advanced } if self.troops.left() > 0 => Some(advanced),
            _ => None,
        }
    }
}

/// Every unit that has a part in the combat, in order of id.
#[derive(Clone, Debug, PartialEq)]
pub struct Ranks(pub Vec<Fighter>);

impl Ranks {
    pub fn of(forces: &Forces) -> Self {
        Self::gather(forces.commands.iter().flat_map(|command| {
            command.units.iter().map(|unit| Fighter {
                id: unit.id,
                brigade: command.id,
                side: command.side,
                arm: unit.arm,
                stands: unit.stands.len() as u8,
                troops: unit.troops,
            })
        }))
    }

    fn gather(units: impl Iterator<Item = Fighter>) -> Self {
        let mut engaged: Vec<_> = units.filter(|u| u.troops.part != Part::NotEngaged).collect();
        engaged.sort_unstable_by_key(|unit| unit.id);
        Self(engaged)
    }

    pub fn side(&self, side: Side) -> impl Iterator<Item = &Fighter> + Clone {
        self.0.iter().filter(move |unit| unit.side == side)
    }

    pub fn deployed(&self, side: Side) -> impl Iterator<Item = &Fighter> + Clone {
        self.side(side).filter(|unit| unit.advanced().is_some())
    }

    /// How far a side's foremost unit has come.
    pub fn foremost(&self, side: Side) -> Inches {
        self.side(side).filter_map(Fighter::advanced).fold(Inches::ZERO, Inches::max)
    }

    /// The distance between the two sides' foremost units.
    pub fn gap(&self, values: &Values) -> Inches {
        (values.combat_gap - self.foremost(Side::One) - self.foremost(Side::Two)).max(Inches::ZERO)
    }

    pub fn in_contact(&self, unit: &Fighter, values: &Values) -> bool {
        let reach = values.combat_gap - self.foremost(unit.side.enemy());
        unit.advanced().is_some_and(|advanced| reach.within(advanced))
    }

    /// Deploys the freshest of the units still in column that `eligible` accepts.
    pub(super) fn bring_up(&mut self, eligible: impl Fn(&Fighter) -> bool) -> Option<UnitId> {
        let waiting = self.0.iter_mut().filter(|u| u.troops.part == Part::InColumn && eligible(u));
        let unit = waiting.min_by_key(|unit| unit.troops.crossed)?;
        unit.troops.part = Part::Deployed { advanced: Inches::ZERO };
        Some(unit.id)
    }

    pub(super) fn get_mut(&mut self, id: UnitId) -> &mut Fighter {
        self.0.iter_mut().find(|unit| unit.id == id).expect("only units in the ranks are named")
    }
}

type UnitParts = (
    Entity,
    &'static UnitId,
    &'static Side,
    &'static Arm,
    &'static mut Troops,
    &'static Stands,
    &'static InCommand,
);

/// Reads the ranks off the table for a round of combat, and writes the outcome back.
#[derive(SystemParam)]
pub struct Fighters<'w, 's> {
    units: Query<'w, 's, UnitParts>,
    brigades: Query<'w, 's, &'static CommandId>,
    commands: Commands<'w, 's>,
}

impl Fighters<'_, '_> {
    pub fn ranks(&self) -> Ranks {
        Ranks::gather(self.units.iter().filter_map(|(_, &id, &side, &arm, &troops, stands, of)| {
            let brigade = *self.brigades.get(of.0).ok()?;
            Some(Fighter { id, brigade, side, arm, stands: stands.len() as u8, troops })
        }))
    }

    /// A unit with no boxes left is removed.
    pub fn put_back(&mut self, ranks: &Ranks, umpire: &mut Umpire) {
        for fighter in &ranks.0 {
            let unit = self.units.iter_mut().find(|parts| *parts.1 == fighter.id);
            let Some((entity, _, _, _, mut troops, ..)) = unit else { continue };
            *troops = fighter.troops;
            if troops.left() == 0 {
                self.commands.entity(entity).despawn();
                umpire.announce(fighter.side, Event::Spent { unit: fighter.id });
            }
        }
    }
}
