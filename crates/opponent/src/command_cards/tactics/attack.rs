//! When to go in with the bayonet, and when to ride down a commander.

use galloper_core::{
    table::{Arm, Inches, Ranking},
    umpire::Objective,
};
use galloper_rules::{
    command_cards::{Field, Marched, Regiment},
    common::marching::{March, Route},
};

use super::Tactics;

/// With so few bounds left, an attacker stops counting the cost.
const LAST_BOUNDS: u16 = 6;
/// An enemy this near to a melee could join it.
const AT_HAND: Inches = Inches(6.0);

impl Tactics<'_> {
    /// The cards that a unit's opponents would take at a Halt, less those that its side would.
    pub(super) fn balance(&self, field: &Field, unit: &Regiment) -> f32 {
        field
            .regiment(unit.id)
            .into_iter()
            .flat_map(|unit| field.melee_of(unit))
            .map(|unit| {
                f32::from(field.blows(unit).cards())
                    * if unit.side == self.side { -1.0 } else { 1.0 }
            })
            .sum()
    }

    fn try_out(&self, unit: &Regiment, march: March) -> Option<Marched> {
        Some(Route::new(self.field, unit, march)?.leg(&self.attacks).marched)
    }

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

    /// The best attack that gets home now and is worth its cards. One of a garrison stays inside.
    pub(super) fn attack(
        &mut self,
        unit: &Regiment,
        objective: Option<&Objective>,
        is_garrison: bool,
        has_shot: bool,
    ) -> Option<March> {
        let field = self.field;
        let is_late = field.turn + LAST_BOUNDS >= field.setup.victory.turn_limit;
        let is_barred =
            objective.is_some_and(|place| field.has_river_to_cross(&unit.body, place.at));
        let is_inside = |unit: &Regiment| objective.is_some_and(|place| place.has(&unit.body));
        let in_reach =
            field.near(self.side.enemy(), &unit.body, field.longest_reach(unit)).filter(|enemy| {
                unit.arm != Arm::Guns
                    && field.might_reach(unit, enemy)
                    && (unit.is_in_file() || !self.is_over_the_river(unit, enemy.body.centre()))
            });
        let options = in_reach.filter_map(|enemy| {
            let marched = Route::new(field, unit, March::Attack(enemy.id))?
                .likely_attack(&self.attacks, enemy)?;
            if is_garrison && !is_inside(&marched.unit) {
                return None;
            }
            let mut after = self.attacks.clone();
            after.make(&marched);
            let gain = self.balance(&after.field, &marched.unit)
                - self.balance(&self.attacks.field, enemy);
            let is_on_bridge = marched.unit.body.crossing(&field.setup.ground).is_some();
            let is_at_hand = |other: &&Regiment| other.id != enemy.id && other.arm != Arm::Guns;
            let style = &self.style;
            // Each is worth so many cards.
            let spurs = [
                (enemy.stands() + 2 <= unit.stands(), 1.0),
                (is_inside(enemy) && !has_shot, 1.0),
                (is_inside(enemy) && is_late && !is_garrison, 2.0),
                (is_barred && is_on_bridge, 1.0),
                (unit.is_in_file() && !is_barred, -1.0),
            ];
            let merit = gain
                + spurs.into_iter().map(|(is_so, cards)| f32::from(is_so) * cards).sum::<f32>()
                + style.weight * (f32::from(unit.stands()) - f32::from(enemy.stands()))
                + style.reprisal
                    * field
                        .within(enemy.side, &marched.unit.body, AT_HAND)
                        .filter(is_at_hand)
                        .count() as f32;
            (merit > style.least_gain).then_some((merit, enemy.id, marched))
        });
        let (_, target, marched) = options.most_by(|&(merit, ..)| merit)?;
        self.attacks.make(&marched);
        Some(March::Attack(target))
    }
}
