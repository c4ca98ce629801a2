//! The ground that each side holds and the losses that it has taken, reckoned as each turn ends.

use bevy_ecs::resource::Resource;
use serde::{Deserialize, Serialize};

use super::{Rules, Setup};
use crate::{
    chance::Percent,
    table::{
        Arm, Base, Body, Command, Forces, Inches, PerSide, Point, Side, Whereabouts, are_within,
    },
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

    /// Whether any of a command's stands is.
    pub fn has_any_of<R: Rules>(&self, command: &Command<R>) -> bool {
        command.bases().any(|base| {
            are_within(base.centre, self.at, self.radius + base.radius()) && self.covers(&base)
        })
    }

    /// How many steady stands each side has on it. A beaten command holds nothing.
    pub fn stands_on<R: Rules>(&self, forces: &Forces<R>) -> PerSide<usize> {
        PerSide::from_fn(|side| {
            let firm = forces.of(side).filter(|command| !command.resolve.is_beaten());
            let units = firm.flat_map(|command| &command.units);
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
    pub fn at_first(objectives: &[Objective]) -> Self {
        Self(objectives.iter().map(|it| it.held_at_first).collect())
    }

    /// Each objective, with the side that holds it.
    pub fn of<'a>(
        &'a self,
        objectives: &'a [Objective],
    ) -> impl Iterator<Item = (&'a Objective, Option<Side>)> + Clone {
        objectives.iter().zip(self.0.iter().copied())
    }

    /// The side whose objectives are worth more.
    pub fn leader(&self, objectives: &[Objective]) -> Option<Side> {
        let points = self.points(objectives);
        Side::BOTH.into_iter().find(|&side| points[side] > points[side.enemy()])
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

    /// What one of it is called.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Stands | Self::StandsAndGenerals => "stand",
            Self::Regiments => "regiment",
            Self::Units => "unit",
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

/// How much of an army's strength, or of a command's, is out of the fight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Losses {
    /// Destroyed, fled or in rout.
    pub lost: usize,
    /// Still with their colours, in commands that are beaten.
    pub withdrawn: usize,
    pub out_of: usize,
}

impl Losses {
    pub fn of<R: Rules>(side: Side, forces: &Forces<R>, setup: &Setup<R>) -> Self {
        let mut all = Self::default();
        for command in forces.of(side) {
            let own = Self::of_command(command, setup);
            all.lost += own.lost + R::toll(&command.state, &setup.values);
            all.withdrawn += own.withdrawn;
            all.out_of += own.out_of;
        }
        let lost = all.lost.min(all.out_of);
        Self { lost, withdrawn: all.withdrawn.min(all.out_of - lost), ..all }
    }

    /// Of its own units.
    pub fn of_command<R: Rules>(command: &Command<R>, setup: &Setup<R>) -> Self {
        let (strength, listed) = (R::INFO.strength, &setup.command(command.id).units);
        let out_of = listed.iter().map(|unit| strength.of_unit(unit.arm, unit.stands.into())).sum();
        let units = command.units.iter().filter(|_| command.whereabouts != Whereabouts::Fled);
        let steady = units.filter(|unit| R::is_steady(&unit.troops));
        let left: usize = steady.map(|unit| strength.of_unit(unit.arm, unit.stands.len())).sum();
        let withdrawn = if command.resolve.is_beaten() { left } else { 0 };
        Self { lost: out_of - left, withdrawn, out_of }
    }

    /// All that counts towards breaking.
    pub fn out_of_the_fight(self) -> Self {
        Self { lost: self.lost + self.withdrawn, withdrawn: 0, ..self }
    }

    /// The least loss that is this share of the whole.
    pub fn that_breaks(self, limit: Percent) -> usize {
        (self.out_of * usize::from(limit.0)).div_ceil(100)
    }

    /// How much more must be out of the fight to make that share.
    pub fn to_spare(self, limit: Percent) -> usize {
        self.that_breaks(limit).saturating_sub(self.lost + self.withdrawn)
    }

    /// Rounded down, so that an army never breaks before it is seen to.
    pub fn share(self) -> Percent {
        Percent((100 * self.lost / self.out_of.max(1)) as u8)
    }

    pub(super) fn are_lighter_than(self, other: Self) -> bool {
        self.lost * other.out_of.max(1) < other.lost * self.out_of.max(1)
    }
}
