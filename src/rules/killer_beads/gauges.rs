//! What generals bear, and what it costs them.

use super::{Event, KillerBeads, Leash};
use crate::umpire::{Gauge, Measured};

impl Measured for KillerBeads {
    const GAUGES: &'static [Gauge<Self>] = &[
        Gauge::mean("beads_taken", "Beads that generals take", |it| it.total(taken)),
        Gauge::mean("generals_killed", "Generals killed", |it| {
            let risk = it.setup.values.bead_risk;
            it.total(|event| matches!(*event, Event::Risked { beads, roll, .. } if risk.times(beads).covers(roll)))
        }),
        Gauge::mean("moves_held_back", "Moves held back by the radius", |it| {
            it.total(|event| matches!(event, Event::Outside { leash, .. } if *leash != Leash::Free))
        }),
    ];
}

fn taken(event: &Event) -> usize {
    let Event::Transferred { from, .. } = event else { return 0 };
    from.iter().map(|&(_, beads)| usize::from(beads)).sum()
}
