//! Save format 1 left some outcomes out of its events. They are filled in here by the rules of that
//! time, which must stay as they are whatever becomes of today's.

use super::{Event, Values};

pub(super) fn complete(event: &mut Event, values: &Values) {
    match event {
        Event::Struck { blow, rolls, hits } => {
            *hits = rolls.iter().filter(|&&roll| roll >= blow.throw.needs).count() as u8;
        }
        Event::Weakened { cohesion, routs, .. } => *routs = *cohesion <= values.routs_at,
        Event::OfficerAtRisk { hits, dice, falls, .. } => {
            *falls = total(*dice).saturating_add(*hits) >= values.falls_on;
        }
        Event::Tested { cohesion, dice, passes, .. } => *passes = total(*dice) < *cohesion,
        Event::Rallied { rally, dice, maximum, .. } if total(*dice) < values.rally_on => {
            *maximum = rally.cohesion;
        }
        Event::Rallied { rally, dice, regained, maximum, .. } => {
            let points = if total(*dice) == 12 && values.perfect_rally { 2 } else { 1 };
            *regained = rally.maximum.saturating_sub(rally.cohesion).min(points);
            *maximum = rally.maximum;
        }
        _ => {}
    }
}

fn total([one, other]: [u8; 2]) -> u8 {
    one.saturating_add(other)
}
