//! Save format 1 left some outcomes out of its events. They are filled in here by the rules of that
//! time, which must stay as they are whatever becomes of today's.

use super::Event;

pub(super) fn complete(event: &mut Event) {
    match event {
        Event::Deployed { roll, initiative, allowed, .. } => {
            *allowed = 1 + u8::from(initiative.covers(*roll)) + u8::from(*roll <= initiative.0 / 2);
        }
        Event::Tested { roll, needed, passes, .. } => *passes = needed.covers(*roll),
        Event::OddStands { roll, chance, gains, .. } => *gains = chance.covers(*roll),
        Event::Melee { rolls, stands, hits, totals, .. } => {
            let score = |side: usize| u32::from(stands[side]) + u32::from(hits[side]);
            *totals = [0, 1].map(|side| u32::from(rolls[side]) * score(side));
        }
        _ => {}
    }
}
