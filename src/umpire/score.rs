//! The ground that each side holds and the losses that it has taken, reckoned as each turn ends.

use bevy_ecs::resource::Resource;
use serde::{Deserialize, Serialize};

use super::{Rules, Setup};
use crate::{
    chance::Percent,
    table::{Forces, Inches, PerSide, Point, Side},
};

/// A place worth holding.
#[derive(Clone, Debug, PartialEq)]
pub struct Objective {
    pub name: String,
    pub at: Point,
    pub radius: Inches,
    pub worth: u8,
    pub held_at_first: Option<Side>,
}

/// Who holds each objective.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Holders(pub Vec<Option<Side>>);

impl Objective {
    /// The side that has steady stands on it, and at least twice as many as its enemy, if one has.
    pub(super) fn occupier<R: Rules>(&self, forces: &Forces<R>) -> Option<Side> {
        let present = PerSide::from_fn(|side| {
            let units = forces.of(side).flat_map(|command| &command.units);
            let stands = units.filter(|unit| R::is_steady(&unit.troops)).flat_map(|u| &u.stands);
            stands
                .filter_map(|stand| stand.base)
                .filter(|base| base.distance_to(self.at).within(self.radius))
                .count()
        });
        Side::BOTH
            .into_iter()
            .find(|&side| present[side] > 0 && present[side] >= 2 * present[side.enemy()])
    }
}

impl Holders {
    pub fn points(&self, objectives: &[Objective]) -> PerSide<u32> {
        PerSide::from_fn(|side| {
            let held = objectives.iter().zip(&self.0).filter(|(_, holder)| **holder == Some(side));
            held.map(|(objective, _)| u32::from(objective.worth)).sum()
        })
    }
}

/// How many of an army's stands are destroyed, gone or in rout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Losses {
    pub stands: usize,
    pub out_of: usize,
}

impl Losses {
    pub fn of<R: Rules>(side: Side, forces: &Forces<R>, setup: &Setup<R>) -> Self {
        let listed = setup.commands.iter().filter(|command| command.side == side);
        let out_of = listed.flat_map(|c| &c.units).map(|unit| usize::from(unit.stands)).sum();
        let units = forces.of(side).flat_map(|command| &command.units);
        let steady = units.filter(|unit| R::is_steady(&unit.troops));
        Self { stands: out_of - steady.map(|unit| unit.stands.len()).sum::<usize>(), out_of }
    }

    /// Rounded down, so that an army never breaks before it is seen to.
    pub fn share(self) -> Percent {
        Percent((100 * self.stands / self.out_of.max(1)) as u8)
    }

    pub(super) fn are_lighter_than(self, other: Self) -> bool {
        self.stands * other.out_of < other.stands * self.out_of
    }
}
