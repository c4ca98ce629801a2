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

impl Tactics<'_> {
    /// The nearest regiment stops up the end of the bridge, and the rest line the bank beside it.
    pub(super) fn block(&mut self, unit: &Regiment, end: Pose, has_shot: bool) -> Option<March> {
        let engaged = self.style.engaged;
        let nearest = self
            .field
            .of_side(self.side)
            .filter(|friend| is_regiment(friend) && !self.is_spent(friend));
        let is_stopper = nearest
            .least_by(|friend| friend.body.centre().distance(end.at))
            .is_some_and(|friend| friend.id == unit.id);
        let is_passable = !self.enemies().any(|enemy| enemy.body.distance_to(end.at) < Inches(2.0));
        let is_over =
            |enemy: &Regiment| !self.field.setup.ground.river_between(enemy.body.centre(), end.at);
        let is_beset =
            self.enemies().any(|enemy| is_over(enemy) && enemy.body.is_within(engaged, &unit.body));
        if is_stopper && is_passable && !is_beset {
            return Some(March::in_line(end));
        }
        if has_shot {
            return None;
        }
        let wanted = Pose { at: end.at - end.facing * back_from_the_front(unit), ..end };
        let engage = (unit.arm != Arm::Guns)
            .then(|| self.engage(unit, |enemy| enemy.body.is_within(engaged, &unit.body)));
        engage.flatten().or_else(|| {
            let pose = self.sites.near(unit, wanted);
            Some(March::in_line(pose))
        })
    }

    /// The head of the queue goes over. If the far end is held, those behind line the bank and
    /// fire. If it is held in strength, they go round by another bridge.
    pub(super) fn cross(&mut self, unit: &Regiment, goal: Point, has_shot: bool) -> Option<March> {
        let over = March::To { at: goal, facing: None, formation: Formation::Line };
        let (from, engaged) = (unit.body.centre(), self.style.engaged);
        let toll = |far: Pose| {
            TOLL * self
                .enemies()
                .filter(|enemy| enemy.body.distance_to(far.at) < engaged * 0.7)
                .count() as f32
        };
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
        let bars_the_way = |enemy: &Regiment| enemy.body.distance_to(far.at) < range * 0.6;
        let turn = |unit: &Regiment| {
            unit.body.distance_to(near.at) + Inches(if unit.is_in_file() { 0.0 } else { 6.0 })
        };
        let queue = self.field.of_side(self.side).filter(|friend| {
            is_regiment(friend)
                && !self.is_spent(friend)
                && self.field.has_river_to_cross(&friend.body, goal)
        });
        let is_leading =
            queue.filter(|friend| turn(friend) < turn(unit)).count() < self.style.forlorn_hope;
        let is_beset = self.enemies().any(|enemy| {
            enemy.body.is_within(engaged, &unit.body)
                && !self.is_over_the_river(enemy, unit.body.centre())
        });
        let supports = !is_leading
            && self.enemies().any(bars_the_way)
            && unit.body.distance_to(near.at) < ABOUT;
        match (!is_wading && (supports || is_beset), has_shot) {
            (true, true) => None,
            (true, false) => self
                .engage(unit, |enemy| {
                    bars_the_way(enemy) || enemy.body.is_within(engaged, &unit.body)
                })
                .or(Some(over)),
            (false, _) => Some(over),
        }
    }
}
