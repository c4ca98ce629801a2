//! Where a unit that falls back would end, among its friends and its enemies.

use bevy_math::Vec2;
use galloper_core::{
    table::{Body, Inches, Recoil, UnitId},
    umpire::{Rules, Telling},
};
use serde::{Deserialize, Serialize};

use super::{Deployed, Field, Regiment, Words};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Retreat {
    By(Inches),
    OffTheTable,
    /// A river or the enemy stops it, or there is nowhere that it fits.
    Trapped,
}

impl Retreat {
    pub fn of(from: &Body, recoil: &Recoil) -> Self {
        match recoil {
            Recoil::To(body) => Self::By(Inches::between(from.centre(), body.centre())),
            Recoil::Gone => Self::OffTheTable,
            Recoil::Trapped => Self::Trapped,
        }
    }
}

impl<R: Deployed> Field<R> {
    /// `flight` is which way it goes, and how far.
    pub fn recoil(&self, unit: &Regiment<R>, flight: (Vec2, Inches)) -> Recoil {
        let bodies = |side| {
            let others = self
                .near(side, &unit.body, flight.1 + Recoil::SEARCH)
                .filter(|other| other.id != unit.id);
            others.map(|other| &other.body).collect::<Vec<_>>()
        };
        let (friends, enemies) = (bodies(unit.side), bodies(unit.side.enemy()));
        unit.body.fall_back(&self.setup.ground, flight, &friends, &enemies)
    }
}

impl<R: Rules> Words<'_, R> {
    /// `forfeit` is what a unit loses if it is trapped.
    pub fn retreat(
        &self,
        rule: &'static str,
        unit: UnitId,
        retreat: Retreat,
        forfeit: &str,
    ) -> Telling {
        let (deed, result) = match retreat {
            Retreat::By(distance) => {
                (format!("falls back {:.0}", R::INFO.measure.of(distance)), "falls-back")
            }
            Retreat::OffTheTable => ("is driven off the table".to_owned(), "driven-off"),
            Retreat::Trapped => (format!("cannot fall back, and loses {forfeit}"), "trapped"),
        };
        let why = match retreat {
            Retreat::By(_) => "",
            Retreat::OffTheTable => "There was no room before the edge",
            Retreat::Trapped => "The enemy or a river is behind it, or there is no room",
        };
        self.of_unit(rule, unit, deed).because(why).result(result).detail()
    }
}
