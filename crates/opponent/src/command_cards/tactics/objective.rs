//! Holding an objective, and advancing on one.

use bevy_math::Vec2;
use galloper_core::{
    table::{Arm, Inches, Pose, Ranking, Whereabouts},
    umpire::Objective,
};
use galloper_rules::{command_cards::Regiment, common::marching::March};

use super::{ABOUT, Tactics};
use crate::{command_cards::plan::is_regiment, fieldcraft::lateness};

impl<'a> Tactics<'a> {
    pub(super) fn friends_in(&self, objective: &Objective) -> usize {
        self.field
            .about(self.side, objective.at, objective.radius)
            .filter(|friend| objective.has(&friend.body))
            .count()
    }

    /// Whether a unit is one of those who should be inside an objective: one that the enemy wins
    /// by taking, or one that he has left empty.
    pub(super) fn is_garrison(&self, unit: &Regiment, objective: &Objective) -> bool {
        let wanted = match objective.wins_for {
            Some(side) if side != self.side => self.style.garrison,
            _ if self
                .enemies_about(objective.at, objective.radius)
                .any(|enemy| objective.has(&enemy.body)) =>
            {
                0
            }
            None if objective.worth > 0 && lateness(self.field) < self.style.pickets_from => 0,
            _ => self.style.picket,
        };
        let claim = |unit: &Regiment| {
            let distance = unit.body.distance_to(objective.at).max(objective.radius);
            (distance + Inches(if self.is_spent(unit) { 6.0 } else { 0.0 }), unit.id)
        };
        let own = claim(unit);
        let before = self
            .field
            .about(self.side, objective.at, own.0)
            .filter(is_regiment)
            .filter(|friend| !self.field.is_withdrawing(friend) && claim(friend) < own);
        is_regiment(&unit)
            && before.take(wanted).count() < wanted
            && !self.is_over_the_river(unit, objective.at)
    }

    pub(super) fn hold(
        &mut self,
        unit: &Regiment,
        objective: &Objective,
        has_shot: bool,
    ) -> Option<March> {
        let is_quiet = !unit.is_in_file()
            && self
                .enemies_about(objective.at, ABOUT)
                .all(|enemy| enemy.body.distance_to(objective.at) > ABOUT);
        if (has_shot || is_quiet) && objective.has(&unit.body) {
            return None;
        }
        let remoteness = |enemy: &&Regiment| {
            enemy.body.distance_to(objective.at) + enemy.body.distance_to(unit.body.centre())
        };
        let likely = self.field.nearest_to(self.side.enemy(), objective.at, |_| true);
        let near = likely
            .and_then(|it| self.enemies_about(objective.at, remoteness(&it)).least_by(remoteness));
        let threat = near.map_or(objective.at - self.field.forward(self.side.enemy()), |enemy| {
            enemy.body.centre()
        });
        let pose = self.sites.for_garrison(unit, objective, threat);
        Some(pose.map_or_else(|| self.go_near(unit, objective.at), March::in_line))
    }

    pub(super) fn advance(
        &mut self,
        unit: &'a Regiment,
        objective: &Objective,
        has_shot: bool,
    ) -> Option<March> {
        let from = unit.body.centre();
        if self.field.has_river_to_cross(&unit.body, objective.at) {
            return self.cross(unit, objective.at, has_shot);
        }
        let is_on_this_bank = |enemy: &&Regiment| !self.is_over_the_river(enemy, from);
        let is_at_objective = |enemy: &Regiment| enemy.body.distance_to(objective.at) < ABOUT * 0.8;
        let near = self.engaged_with(unit).filter(is_on_this_bank);
        let is_beset = near.clone().next().is_some();
        if has_shot && (is_beset || unit.arm == Arm::Guns) {
            return None;
        }
        let distance = unit.body.distance_to(objective.at);
        if !is_beset && distance < ABOUT && self.waits_for_friends(objective) {
            let facing = (objective.at - from).normalize_or(Vec2::Y);
            let pose =
                self.sites.near(unit, Pose { at: objective.at - facing * ABOUT * 0.85, facing });
            return Some(March::in_line(pose));
        }
        let unmasked = near.filter(|enemy| {
            is_at_objective(enemy) || self.sites.firing_on(enemy) < self.style.to_mask
        });
        let holding = self.enemies_at(objective.at, ABOUT * 0.8).filter(|_| distance < ABOUT * 1.5);
        let matter = Vec::from_iter(unmasked.chain(holding.filter(is_on_this_bank)));
        let engage = self.engage(unit, matter.into_iter());
        engage.or_else(|| {
            let support = (distance < ABOUT * 1.5)
                .then(|| self.sites.in_support(unit, objective.at, ABOUT))
                .flatten();
            Some(support.map_or_else(|| self.go_near(unit, objective.at), March::in_line))
        })
    }

    /// Whether an attack is too weak as yet, with more troops on their way to it.
    fn waits_for_friends(&self, objective: &Objective) -> bool {
        let about = |side| {
            self.field
                .about(side, objective.at, ABOUT * 1.2)
                .filter(|unit| unit.body.distance_to(objective.at) < ABOUT * 1.2)
                .count() as f32
        };
        let is_awaited = self.field.leaders_of(self.side).any(|leader| {
            leader.whereabouts == Whereabouts::Awaited
                && self.field.setup.command(leader.id).arrives <= self.field.turn + 2
        });
        is_awaited
            && self.friends_in(objective) == 0
            && about(self.side) < about(self.side.enemy()) * self.style.odds_wanted
    }
}
