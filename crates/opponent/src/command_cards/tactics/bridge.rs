//! Stopping up a bridge, and getting over one.

use galloper_core::table::{Arm, Inches, Point, Pose, Ranking};
use galloper_rules::{
    command_cards::{Formation, Regiment},
    common::marching::March,
};

use super::{ABOUT, Tactics, back_from_the_front};
use crate::command_cards::plan::{crossing_between, is_regiment};

/// Each enemy at the far end of a bridge is worth a march of so many inches to another.
const TOLL: f32 = 9.0;

impl<'a> Tactics<'a> {
    /// The nearest regiment stops up the end of the bridge, and the rest line the bank beside it.
    pub(super) fn block(&mut self, unit: &'a Regiment, end: Pose, has_shot: bool) -> Option<March> {
        let nearest = self
            .field
            .about(self.side, end.at, Inches::between(unit.body.centre(), end.at))
            .filter(|friend| is_regiment(friend) && !self.is_spent(friend));
        let is_stopper = nearest
            .least_by(|friend| friend.body.centre().distance(end.at))
            .is_some_and(|friend| friend.id == unit.id);
        let is_passable = self.enemies_at(end.at, Inches(2.0)).next().is_none();
        let is_over =
            |enemy: &Regiment| !self.field.setup.ground.river_between(enemy.body.centre(), end.at);
        let is_beset = self.engaged_with(unit).any(is_over);
        if is_stopper && is_passable && !is_beset {
            return Some(March::in_line(end));
        }
        if has_shot {
            return None;
        }
        let wanted = Pose { at: end.at - end.facing * back_from_the_front(unit), ..end };
        let engage = (unit.arm != Arm::Guns).then(|| self.engage(unit, self.engaged_with(unit)));
        engage.flatten().or_else(|| {
            let pose = self.sites.near(unit, wanted);
            Some(March::in_line(pose))
        })
    }

    /// The head of the queue goes over. If the far end is held, those behind line the bank and
    /// fire. If it is held in strength, they go round by another bridge.
    pub(super) fn cross(
        &mut self,
        unit: &'a Regiment,
        goal: Point,
        has_shot: bool,
    ) -> Option<March> {
        let over = March::To { at: goal, facing: None, formation: Formation::Line };
        let (from, engaged) = (unit.body.centre(), self.style.engaged);
        let toll = |far: Pose| TOLL * self.enemies_at(far.at, engaged * 0.7).count() as f32;
        let crossings = crossing_between(self.field, from, goal, |_| 0.0)
            .zip(crossing_between(self.field, from, goal, toll));
        let Some(([far, near], [other_far, other_near])) = crossings else { return Some(over) };
        let is_wading = unit.body.crossing(&self.field.setup.ground).is_some();
        if other_far != far && (!is_wading || from.distance(other_near.at) < from.distance(near.at))
        {
            // Sent straight to the far end, it might take the bridge that it is avoiding.
            let is_near = unit.body.distance_to(other_near.at) < engaged;
            let at = if is_near {
                other_far.at - other_far.facing * engaged * 0.5
            } else {
                other_near.at
            };
            return Some(March::To { at, facing: None, formation: Formation::Column });
        }
        let range = self.field.values().rifle_range;
        let in_the_way = self.enemies_at(far.at, range * 0.6);
        let turn = |unit: &Regiment| {
            unit.body.distance_to(near.at) + Inches(if unit.is_in_file() { 0.0 } else { 6.0 })
        };
        let ahead = self.field.about(self.side, near.at, turn(unit)).filter(|friend| {
            turn(friend) < turn(unit)
                && is_regiment(friend)
                && !self.is_spent(friend)
                && self.field.has_river_to_cross(&friend.body, goal)
        });
        let is_leading = ahead.take(self.style.forlorn_hope).count() < self.style.forlorn_hope;
        let is_beset =
            self.engaged_with(unit).any(|enemy| !self.is_over_the_river(enemy, unit.body.centre()));
        let supports = !is_leading
            && in_the_way.clone().next().is_some()
            && unit.body.distance_to(near.at) < ABOUT;
        match (!is_wading && (supports || is_beset), has_shot) {
            (true, true) => None,
            (true, false) => {
                self.engage(unit, in_the_way.chain(self.engaged_with(unit))).or(Some(over))
            }
            (false, _) => Some(over),
        }
    }
}
