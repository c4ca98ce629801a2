//! Riding down an enemy commander.

use galloper_core::table::{Arm, Inches, Point, Ranking, compass};
use galloper_rules::{
    command_cards::{Marched, Regiment},
    common::marching::{Formation, March, Route},
};

use super::{Mission, Tactics};

/// Raiders keep this far from the enemy's troops.
const A_BERTH: Inches = Inches(2.0);

impl Tactics<'_> {
    /// The move that captures an enemy commander, if one does.
    pub(super) fn raid(&self, unit: &Regiment) -> Option<March> {
        let (reach, formation) = (unit.pace(self.field.values()).road, unit.troops.formation);
        let commanders = self.field.commanders(self.side.enemy()).map(|(_, at)| at);
        let near =
            commanders.filter(|&at| unit.arm != Arm::Guns && unit.body.distance_to(at) <= reach);
        near.map(|at| March::To { at, facing: None, formation }).find(|&march| {
            self.try_out(unit, march).is_some_and(|raid| !self.field.captures(&raid).is_empty())
        })
    }

    /// Where an enemy commander is, for cavalry who have been sent at his own place.
    pub(super) fn hunted_by(&self, unit: &Regiment, mission: Mission) -> Option<Point> {
        let (Mission::Ground(place), Arm::Horse) = (mission, unit.arm) else { return None };
        self.field.commanders(self.side.enemy()).map(|(_, at)| at).find(|&at| at == place)
    }

    /// A ride towards him, round any troops who are in the way.
    pub(super) fn chase(&self, unit: &Regiment, place: Point) -> Option<March> {
        const BEARINGS: u8 = 16;
        const TRIED: usize = 8;
        let (ground, from) = (&self.field.setup.ground, unit.body.pose().at);
        let stride = unit.pace(self.field.values()).country;
        let spots =
            compass(BEARINGS).map(|way| from + way * stride).filter(|&at| ground.bears_rider(at));
        let rides = spots.least_first(|at| at.distance(place)).take(TRIED).filter_map(|at| {
            let march = March::To { at, facing: None, formation: Formation::Column };
            let there = self.try_out(unit, march)?.unit;
            let is_clear = self.field.gap_to_enemy(self.side, &there.body) > A_BERTH;
            is_clear.then(|| (there.body.distance_to(place), march))
        });
        rides.least_by(|&(gap, _)| gap).map(|(_, march)| march)
    }

    fn try_out(&self, unit: &Regiment, march: March) -> Option<Marched> {
        Some(Route::new(self.field, unit, march)?.leg(&self.attacks).marched)
    }
}
