//! Save format 1 left some outcomes out of its events. They are filled in here by the rules of that
//! time, which must stay as they are whatever becomes of today's.

use super::{Event, Outcome, Score, Values};

pub(super) fn complete(event: &mut Event, values: &Values) {
    match event {
        Event::Fought { blows, cards, .. } => {
            let factors = [blows.is_flanked, blows.is_outranked, blows.attacks_cover];
            *cards = blows.opponents.saturating_add(factors.map(u8::from).iter().sum());
        }
        Event::Tested { test, roll, score, .. } => {
            let steps = u16::from(test.stands) + u16::from(test.status);
            let grade = steps.saturating_mul(values.grade_step.into());
            let bonus = test.cp.0.saturating_mul(values.cp_bonus.into());
            let total = grade.saturating_add(bonus).saturating_add((*roll).into());
            let band = values.morale_bands.partition_point(|&highest| highest < total);
            *score = Score { grade, bonus, total, outcome: Outcome::ALL[band] };
        }
        _ => {}
    }
}
