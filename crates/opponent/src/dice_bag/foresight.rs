//! What the marshal allows for and the colonel does not: the orders that are still to come in this
//! turn, on both sides. Melees are fought only as it ends, so it pays to have the last word.

use galloper_core::table::{Arm, Side};
use galloper_rules::{
    DiceBag,
    common::marching::Marched,
    dice_bag::{Field, Kind, Regiment},
};

use super::colonel::Council;

/// With this many dice to come, a side can count on answering whatever is done to it.
const PLENTY: f32 = 3.0;
/// No more than these can get at one enemy.
pub const MOST_CHARGERS: usize = 3;

impl Council<'_> {
    /// From 0 to 1: how sure a side is of giving more orders in this turn.
    fn leisure(&self, side: Side) -> f32 {
        (self.draw.dice_to_come(side) / PLENTY).min(1.0)
    }

    /// What it costs to spend a unit's one order, while an enemy may yet come within its reach.
    pub(super) fn readiness(&self, unit: &Regiment) -> f32 {
        let (field, values, worth) = (self.field, self.field.values(), self.brief.style.readiness);
        if worth == 0.0 || unit.arm == Arm::Guns {
            return 0.0;
        }
        let reach = match unit.kind() {
            Kind::Horse => unit.stride(values) * 2.0,
            _ => values.musket_effective.inches(),
        };
        let may_come = |enemy: &Regiment| {
            enemy.body.is_near(reach + enemy.stride(values), &unit.body) && is_free(field, enemy)
        };
        let is_wanted =
            field.near(unit.side.enemy(), &unit.body, reach + field.longest_stride()).any(may_come);
        worth * self.leisure(unit.side) * f32::from(is_wanted)
    }

    /// What a charge is likely to cost on the way, and from the enemy's answer to it. `after` has
    /// the charger in contact.
    pub(super) fn riposte(&self, after: &Field, charge: &Marched<DiceBag>) -> f32 {
        let (style, charger) = (&self.brief.style, &charge.unit);
        if style.counter == 0.0 {
            return 0.0;
        }
        let answers = after
            .near(charger.side.enemy(), &charger.body, after.longest_stride() * 1.5)
            .filter(|enemy| {
                enemy.body.is_near(enemy.stride(after.values()) * 1.5, &charger.body)
                    && is_free(after, enemy)
            });
        let threat = |enemy: &Regiment| {
            style.counter + style.flanked * f32::from(charger.body.is_flanked_by(&enemy.body))
        };
        self.leisure(charger.side.enemy()) * answers.take(MOST_CHARGERS).map(threat).sum::<f32>()
            + self.leisure(charger.side) * style.haste_tied
            + style.ambushed * f32::from(self.field.first_ambush(charge, &[]).is_some())
    }
}

/// Whether a unit could still be ordered to move and fight in this turn.
fn is_free(field: &Field, unit: &Regiment) -> bool {
    unit.arm != Arm::Guns && field.is_idle(unit) && !field.is_in_contact(unit)
}
