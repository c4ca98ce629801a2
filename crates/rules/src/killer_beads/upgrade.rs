//! Save format 1 left some outcomes out of its events. They are filled in here by the rules of that
//! time, which must stay as they are whatever becomes of today's.

use galloper_core::chance::Percent;

use super::{Event, Values};

pub(super) fn complete(event: &mut Event, values: &Values) {
    match event {
        Event::Struck { blow, rolls, beads } => {
            *beads = rolls.iter().filter(|&&roll| roll >= blow.throw.needs).count() as u8;
        }
        Event::Tested { test, roll, needs, passes, .. } => {
            let for_beads = u16::from(values.per_casualty) * u16::from(test.casualties);
            let left = u16::from(test.level).saturating_sub(for_beads.saturating_add(test.penalty));
            *needs = Percent(left.min(100) as u8);
            *passes = needs.covers(*roll);
        }
        Event::Held { roll, takes_a_bead, .. } => *takes_a_bead = values.hold_risk.covers(*roll),
        Event::Risked { beads, roll, risk, dies, .. } => {
            *risk = values.bead_risk.times(*beads);
            *dies = risk.covers(*roll);
        }
        Event::Lost { beads, stands, due, .. } => {
            let certain = *beads / values.beads_a_stand;
            let over = if certain < *stands { *beads % values.beads_a_stand } else { 0 };
            due.certain = certain.min(*stands);
            due.risk = values.stand_risk.times(over);
        }
        Event::Replacement { roll, arrives, .. } => *arrives = values.replacement.covers(*roll),
        _ => {}
    }
}
