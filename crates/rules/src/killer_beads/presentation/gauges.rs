//! What generals bear, and what it costs them.

use galloper_core::{
    table::Piece,
    umpire::{Gauge, Incident, Measured, Setup},
};

use crate::killer_beads::{Event, KillerBeads, Leash, command::General};

impl Measured for KillerBeads {
    const GAUGES: &'static [Gauge<Self>] = &[
        Gauge::mean("beads_taken", "Beads that generals take", |it| it.total(taken)),
        Gauge::mean("generals_killed", "Generals killed", |it| {
            it.total(|event| killed(event).is_some())
        }),
        Gauge::mean("units_restricted", "Units restricted by the radius", |it| {
            it.total(|event| matches!(event, Event::Outside { leash, .. } if *leash != Leash::Free))
        }),
    ];

    fn incidents(event: &Event, setup: &Setup<Self>) -> Vec<Incident> {
        let fight =
            if let Event::Struck { blow, .. } = event { Some(Piece::Unit(blow.on)) } else { None };
        let fall = killed(event).map(|it| Piece::Officer(setup.command(it.division).officer));
        Vec::from_iter(fight.map(Incident::Fight).or(fall.map(Incident::Fall)))
    }
}

fn taken(event: &Event) -> usize {
    let Event::Transferred { from, .. } = event else { return 0 };
    from.iter().map(|&(_, beads)| usize::from(beads)).sum()
}

fn killed(event: &Event) -> Option<General> {
    let Event::Risked { general, dies, .. } = *event else { return None };
    dies.then_some(general)
}
