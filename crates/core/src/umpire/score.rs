//! The ground that each side holds and the losses that it has taken, reckoned as each turn ends.

use bevy_ecs::resource::Resource;
use serde::{Deserialize, Serialize};

use super::{Rules, Setup};
use crate::{
    chance::Percent,
    table::{Arm, Base, Body, Forces, Inches, PerSide, Point, Side, Whereabouts},
};

/// A place worth holding.
#[derive(Clone, Debug, PartialEq)]
pub struct Objective {
    pub name: String,
    pub at: Point,
    pub radius: Inches,
    pub worth: u8,
    pub held_at_first: Option<Side>,
    /// The side that wins at once by holding it. Such a place must be cleared of the enemy.
    pub wins_for: Option<Side>,
}

/// Who holds each objective.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Holders(pub Vec<Option<Side>>);

impl Objective {
    /// The weight of one that wins the battle outright.
    pub const DECISIVE: f32 = 10.0;

    /// A place that has no name, and counts for nothing in the verdict.
    pub fn spot(at: Point, radius: Inches) -> Self {
        Self { name: String::new(), at, radius, worth: 0, held_at_first: None, wins_for: None }
    }

    /// How much it matters, beside the others.
    pub fn weight(&self) -> f32 {
        if self.wins_for.is_some() { Self::DECISIVE } else { f32::from(self.worth) }
    }

    fn covers(&self, base: &Base) -> bool {
        base.distance_to(self.at).within(self.radius)
    }

    /// Whether any of a unit's stands is on it.
    pub fn has(&self, body: &Body) -> bool {
        body.is_about(self.at, self.radius) && body.stands().any(|stand| self.covers(&stand))
    }

    /// How many steady stands each side has on it.
    pub fn stands_on<R: Rules>(&self, forces: &Forces<R>) -> PerSide<usize> {
        PerSide::from_fn(|side| {
            let units = forces.of(side).flat_map(|command| &command.units);
            let stands = units.filter(|unit| R::is_steady(&unit.troops)).flat_map(|u| &u.stands);
            stands.filter_map(|stand| stand.base).filter(|base| self.covers(base)).count()
        })
    }

    /// The side that has steady stands on it, and at least twice as many as its enemy, if one has.
    pub(super) fn occupier<R: Rules>(&self, forces: &Forces<R>) -> Option<Side> {
        let present = self.stands_on(forces);
        let most_enemies = |side| if self.wins_for.is_some() { 0 } else { present[side] / 2 };
        Side::BOTH
            .into_iter()
            .find(|&side| present[side] > 0 && present[side.enemy()] <= most_enemies(side))
    }
}

impl Holders {
    /// Each objective, with the side that holds it.
    pub fn of<'a>(
        &'a self,
        objectives: &'a [Objective],
    ) -> impl Iterator<Item = (&'a Objective, Option<Side>)> + Clone {
        objectives.iter().zip(self.0.iter().copied())
    }

    pub fn points(&self, objectives: &[Objective]) -> PerSide<u32> {
        PerSide::from_fn(|side| {
            let held = self.of(objectives).filter(|&(_, holder)| holder == Some(side));
            held.map(|(objective, _)| u32::from(objective.worth)).sum()
        })
    }
}

/// What an army's losses are counted in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strength {
    Stands,
    /// Stands, with each dead general counting as [`Rules::toll`] more.
    StandsAndGenerals,
    /// Whole units of foot and horse.
    Regiments,
    /// Whole units of any arm.
    Units,
}

impl Strength {
    fn of_unit(self, arm: Arm, stands: usize) -> usize {
        match self {
            Self::Stands | Self::StandsAndGenerals => stands,
            Self::Regiments => usize::from(arm != Arm::Guns),
            Self::Units => 1,
        }
    }

    /// What follows "30% of its".
    pub fn lost(self) -> &'static str {
        match self {
            Self::Stands => "stands lost or in rout",
            Self::StandsAndGenerals => "stands lost (counting dead generals)",
            Self::Regiments => "regiments lost",
            Self::Units => "units routed",
        }
    }
}

/// How much of an army's strength is destroyed, gone or in rout.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Losses {
    pub lost: usize,
    pub out_of: usize,
}

impl Losses {
    pub fn of<R: Rules>(side: Side, forces: &Forces<R>, setup: &Setup<R>) -> Self {
        let listed = setup.commands.iter().filter(|command| command.side == side);
        let listed = listed.flat_map(|command| &command.units);
        let out_of: usize =
            listed.map(|unit| R::INFO.strength.of_unit(unit.arm, unit.stands.into())).sum();
        let commands = forces.of(side).filter(|command| command.whereabouts != Whereabouts::Fled);
        let units = commands.flat_map(|command| &command.units);
        let steady = units.filter(|unit| R::is_steady(&unit.troops));
        let left: usize =
            steady.map(|unit| R::INFO.strength.of_unit(unit.arm, unit.stands.len())).sum();
        let toll: usize = forces.of(side).map(|c| R::toll(&c.state, &setup.values)).sum();
        Self { lost: (out_of - left + toll).min(out_of), out_of }
    }

    /// The least loss that is this share of the army.
    pub fn that_breaks(self, limit: Percent) -> usize {
        (self.out_of * usize::from(limit.0)).div_ceil(100)
    }

    /// Rounded down, so that an army never breaks before it is seen to.
    pub fn share(self) -> Percent {
        Percent((100 * self.lost / self.out_of.max(1)) as u8)
    }

    pub(super) fn are_lighter_than(self, other: Self) -> bool {
        self.lost * other.out_of.max(1) < other.lost * self.out_of.max(1)
    }
}
