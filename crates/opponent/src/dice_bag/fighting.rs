//! The colonel's volleys and charges.

use std::borrow::Cow;

use galloper_core::table::{Arm, Inches, Point, UnitId};
use galloper_rules::{
    common::marching::{March, Route},
    dice_bag::{Deed, Face, Field, Kind, Load, Regiment},
};

use super::{
    colonel::{Council, Proposal},
    foresight::MOST_CHARGERS,
    style::Style,
    worth::{self, Round},
};
use crate::{fieldcraft::lateness, manner::Manner};

/// A hit in a melee is worth so many others, for it may decide who tests.
const WINNING_A_MELEE: f32 = 1.4;

/// What it is worth to charge with a unit that the marshal would have close.
const EAGERNESS: f32 = 0.5;

impl Council<'_> {
    /// For each enemy, every unit whose best shot is at him, or nearly so.
    pub(super) fn volleys(&self) -> Vec<Proposal> {
        let field = self.field;
        let mut shots: Vec<(UnitId, UnitId, f32)> = Vec::new();
        for unit in self.units.iter().filter(|unit| unit.arm != Arm::Guns && !self.is_to_move(unit))
        {
            let worth = |aim| {
                let shot = field.shot(unit, aim);
                let is_long = shot.throw.needs > field.values().hit_on;
                // A full volley is not thrown away at long range while there is ground to gain.
                let waste = match (unit.troops.load, is_long) {
                    (Load::Unloaded, _) => 0.0,
                    (_, true) => self.brief.style.long_shot,
                    (_, false) => self.brief.style.powder,
                };
                (shot.on, worth::of_a_blow(field, &shot) * (1.0 - waste))
            };
            let options: Vec<(UnitId, f32)> = field.targets(unit).map(worth).collect();
            let best = options.iter().map(|&(_, worth)| worth).fold(0.0, f32::max);
            let is_worthwhile = |&(_, worth): &(UnitId, f32)| {
                worth >= 0.7 * best && worth >= self.gain_by_reloading(unit)
            };
            shots.extend(
                options
                    .into_iter()
                    .filter(is_worthwhile)
                    .map(|(target, worth)| (target, unit.id, worth)),
            );
        }
        shots.sort_by_key(|&(target, ..)| target);
        let volley = |shots: &[(UnitId, UnitId, f32)]| {
            self.propose(
                Deed::Fire(shots[0].0),
                shots.iter().map(|&(_, unit, worth)| (unit, worth)),
                None,
            )
        };
        shots.chunk_by(|a, b| a.0 == b.0).filter_map(volley).collect()
    }

    /// For each enemy who is among a unit's nearest, the nearest units that get home and gain by
    /// it.
    pub(super) fn charges(&self) -> Vec<Proposal> {
        let field = self.field;
        let mut pairs: Vec<(Inches, &Regiment, &Regiment)> = Vec::new();
        let may_charge = |unit: &&&Regiment| match self.manner(unit) {
            Some(manner) => manner == Manner::Close,
            None => !self.reserve.contains_key(&unit.id),
        };
        for &unit in self.units.iter().filter(may_charge) {
            let (reach, post) = (unit.stride(field.values()) * 2.0, self.posts.get(&unit.id));
            let is_tempting = |enemy: &&Regiment| {
                let is_posted =
                    post.is_some_and(|post| post.has(&unit.body) && !post.has(&enemy.body));
                !is_posted && might_gain(field, unit, enemy, &self.brief.style)
            };
            let enemies = field.within(unit.side.enemy(), &unit.body, reach).filter(is_tempting);
            let mut near: Vec<_> =
                enemies.map(|enemy| (unit.body.gap(&enemy.body), unit, enemy)).collect();
            near.sort_by(|a, b| a.0.0.total_cmp(&b.0.0));
            pairs.extend(near.into_iter().take(self.brief.style.targets));
        }
        pairs.sort_by(|a, b| a.2.id.cmp(&b.2.id).then(a.0.0.total_cmp(&b.0.0)));
        let charge = |pairs: &[(Inches, &Regiment, &Regiment)]| {
            self.charge(pairs.iter().take(MOST_CHARGERS).map(|&(_, unit, _)| unit), pairs[0].2)
        };
        pairs.chunk_by(|a, b| a.2.id == b.2.id).filter_map(charge).collect()
    }

    /// For each enemy in a melee, all who are striking at him and can be urged on.
    pub(super) fn presses(&self) -> Vec<Proposal> {
        let field = self.field;
        let pairs = self.engaged.iter().filter_map(|&unit| Some((field.adversary(unit)?, unit)));
        let mut pairs = Vec::from_iter(pairs);
        pairs.sort_by_key(|(enemy, _)| enemy.id);
        let press = |pairs: &[(&Regiment, &Regiment)]| {
            let enemy = pairs[0].0;
            let gain = |unit: &Regiment| {
                let mut pressing = unit.clone();
                pressing.troops.is_pressing = true;
                let [with, without] = [&pressing, unit].map(|it| field.blow(it));
                let more = worth::of_a_blow(field, &with?) - worth::of_a_blow(field, &without?);
                Some((unit.id, more * WINNING_A_MELEE))
            };
            self.propose(
                Deed::Run(enemy.id),
                pairs.iter().filter_map(|&(_, unit)| gain(unit)),
                None,
            )
        };
        pairs.chunk_by(|a, b| a.0.id == b.0.id).filter_map(press).collect()
    }

    fn charge<'a>(
        &self,
        units: impl Iterator<Item = &'a Regiment>,
        enemy: &Regiment,
    ) -> Option<Proposal> {
        let (field, style) = (self.field, &self.brief.style);
        let mut traffic = Cow::Borrowed(self.traffic);
        let (mut home, mut costs, mut best) = (Vec::new(), 0.0, None::<Proposal>);
        for unit in units {
            let mut runner = unit.clone();
            runner.troops.under_way = Some(Face::Run);
            let route = Route::new(field, &runner, March::Attack(enemy.id));
            let Some(charge) = route.and_then(|route| route.likely_attack(&traffic, enemy)) else {
                continue;
            };
            traffic.to_mut().make(&charge);
            home.push(unit);
            costs += self.forgone(unit) + self.riposte(&traffic.field, &charge);
            let ride = self.lead(&traffic.field, &home);
            let gain = self.melee(&traffic.field, enemy) - self.melee(field, enemy)
                + self.spur(enemy)
                - costs
                + ride.map_or(0.0, |_| style.leading);
            if !style.picks_chargers || best.as_ref().is_none_or(|best| gain > best.worth) {
                let shares = home.iter().map(|unit| (unit.id, gain / home.len() as f32));
                best = self.propose(Deed::Run(enemy.id), shares, ride);
            }
        }
        best
    }

    fn melee(&self, field: &Field, enemy: &Regiment) -> f32 {
        let (first, lasting) =
            (worth::of_a_melee(field, enemy, Round::First), self.brief.style.lasting);
        if lasting == 0.0 {
            first
        } else {
            first + lasting * worth::of_a_melee(field, enemy, Round::Later)
        }
    }

    /// Where the commander rides to add his die to a charge by his own units, if he can and will.
    fn lead(&self, after: &Field, chargers: &[&Regiment]) -> Option<Point> {
        let (field, id) = (self.field, self.leader.id);
        let is_free =
            chargers.iter().all(|unit| unit.command == id) && field.check_rider(id).is_ok();
        let (from, charger) = self
            .leader
            .at
            .zip(after.regiment(chargers[0].id))
            .filter(|_| is_free && self.brief.style.leading > 0.0)?;
        let to = after.place_behind(charger.side, &charger.body);
        let is_near = Inches::between(from, to) < field.values().officer_move.inches();
        (is_near
            && field.setup.ground.bears_rider(to)
            && !field.setup.ground.river_between(from, to))
        .then_some(to)
    }

    /// What contact is worth besides its blows: it spoils a volley or a charge of his, it may win
    /// an objective, and a battle is not won by waiting.
    fn spur(&self, enemy: &Regiment) -> f32 {
        let field = self.field;
        let is_fresh = !field.is_in_contact(enemy) && enemy.troops.order.is_none();
        let is_in_the_way =
            field.setup.victory.objectives.iter().any(|objective| objective.has(&enemy.body));
        let (lateness, style) = (lateness(field), &self.brief.style);
        style.spoiling * f32::from(is_fresh)
            + (style.clearing + 1.5 * lateness) * f32::from(is_in_the_way)
            + style.impatience * lateness
            + style.rescue * f32::from(field.is_in_contact(enemy))
    }

    /// A melee ties a unit up, which matters to those that would otherwise be firing or waiting.
    fn forgone(&self, unit: &Regiment) -> f32 {
        let style = &self.brief.style;
        let tied = if unit.kind() == Kind::Horse { style.horse_tied } else { style.foot_tied };
        let is_bidden = self.manner(unit) == Some(Manner::Close);
        if is_bidden {
            -EAGERNESS
        } else {
            tied + style.ambush_forgone * f32::from(unit.troops.is_in_ambush)
        }
    }
}

/// Whether a charge is worth trying out.
fn might_gain(field: &Field, unit: &Regiment, enemy: &Regiment, style: &Style) -> bool {
    let has_opening = || enemy.body.is_flanked_by(&unit.body) || field.is_in_contact(enemy);
    let is_fit = unit.troops.cohesion + 2 >= enemy.troops.cohesion;
    match (unit.kind(), enemy.kind()) {
        (Kind::Guns, _) => false,
        (Kind::CommandedShot, Kind::Horse) if style.respects_horse => false,
        (Kind::PikeAndShot, Kind::Horse) if style.respects_horse => field.is_in_contact(enemy),
        (Kind::Horse | Kind::Dragoons, Kind::PikeAndShot) => {
            unit.troops.cohesion >= enemy.troops.cohesion + 4 || has_opening()
        }
        _ => is_fit || has_opening(),
    }
}
