//! When to go in with the bayonet.

use galloper_core::{
    table::{Arm, Inches},
    umpire::Objective,
};
use galloper_rules::{
    command_cards::{Field, Regiment},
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
            .filter(|unit| field.is_in_contact(unit))
            .flat_map(|unit| field.melee_of(unit))
            .map(|unit| {
                f32::from(field.blows(unit).cards())
                    * if unit.side == self.side { -1.0 } else { 1.0 }
            })
            .sum()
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
        let style = self.style;
        // What an attack is worth besides its cards. Each spur is worth so many.
        let urge = |enemy: &Regiment, is_on_bridge: bool| {
            let spurs = [
                (enemy.stands() + 2 <= unit.stands(), 1.0),
                (is_inside(enemy) && !has_shot, 1.0),
                (is_inside(enemy) && is_late && !is_garrison, 2.0),
                (is_barred && is_on_bridge, 1.0),
                (unit.is_in_file() && !is_barred, -1.0),
                (has_shot, -style.shot_forgone),
                (unit.arm == Arm::Horse, -style.horse_risked),
            ];
            spurs.into_iter().map(|(is_so, cards)| f32::from(is_so) * cards).sum::<f32>()
                + style.weight * (f32::from(unit.stands()) - f32::from(enemy.stands()))
        };
        let in_reach =
            field.near(self.side.enemy(), &unit.body, field.longest_reach(unit)).filter(|enemy| {
                unit.arm != Arm::Guns
                    && field.might_reach(unit, enemy)
                    && (unit.is_in_file() || !self.is_over_the_river(unit, enemy.body.centre()))
            });
        let (mut to_beat, mut best) = (style.least_gain, None);
        for enemy in in_reach {
            if self.most_gain(unit, enemy) + urge(enemy, true) <= to_beat {
                continue;
            }
            let route = Route::new(field, unit, March::Attack(enemy.id));
            let Some(marched) = route.and_then(|route| route.likely_attack(&self.attacks, enemy))
            else {
                continue;
            };
            if is_garrison && !is_inside(&marched.unit) {
                continue;
            }
            let mut after = self.attacks.clone();
            after.make(&marched);
            let gain = self.balance(&after.field, &marched.unit)
                - self.balance(&self.attacks.field, enemy);
            let at_hand = field
                .within(enemy.side, &marched.unit.body, AT_HAND)
                .filter(|it| it.id != enemy.id && it.arm != Arm::Guns);
            let merit = gain
                + urge(enemy, marched.unit.body.crossing(&field.setup.ground).is_some())
                - style.reprisal * at_hand.count() as f32;
            if merit > to_beat {
                to_beat = merit;
                best = Some((enemy.id, marched));
            }
        }
        let (target, marched) = best?;
        self.attacks.make(&marched);
        Some(March::Attack(target))
    }

    /// The most cards that an attack could gain, counting each other enemy that it might touch. Most
    /// cannot gain any, and this saves trying their moves out.
    fn most_gain(&self, unit: &Regiment, enemy: &Regiment) -> f32 {
        let (field, status) = (&self.attacks.field, self.field.status_of(unit));
        let from = |other: &Regiment| {
            let edges = [
                other.body.is_flanked_by(&unit.body),
                field.status_of(other) < status,
                unit.counts_as() > 1,
                other.tenths().is_some(),
            ];
            edges.into_iter().map(f32::from).sum::<f32>()
        };
        let length = unit.body.footprint().diagonal() * f32::from(unit.stands());
        let others =
            field.near(enemy.side, &enemy.body, length).filter(|other| other.id != enemy.id);
        let by_the_way = others.map(|other| from(other) + self.balance(field, other).max(0.0));
        from(enemy) + by_the_way.sum::<f32>() - f32::from(field.status_of(enemy) > status)
    }
}
