//! How well orders travel, and how much of an army stands waiting for them.

use std::collections::{BTreeMap, BTreeSet};

use galloper_core::{
    table::Piece,
    umpire::{self, Defeat, Gauge, Happening, Incident, Measured, Reading, Setup},
};

use crate::written_orders::{Event, WrittenOrders};

type SideRecord<'a> = umpire::SideRecord<'a, WrittenOrders>;

impl Measured for WrittenOrders {
    const GAUGES: &'static [Gauge<Self>] = &[
        Gauge::mean("couriers", "Couriers sent", |it| {
            it.total(|event| matches!(event, Event::Dispatched { .. }))
        }),
        Gauge::mean("courier_delay", "Turns that a courier takes", delay),
        Gauge::share("couriers_lost", "Couriers who find nobody", losses),
        Gauge::share("idle_brigades", "Brigades idle in a turn", idleness),
        Gauge::NEWS_AGE,
        Gauge::REPORT_DELAY,
    ];

    fn incidents(event: &Event, _: &Setup<Self>) -> Vec<Incident> {
        vec![match *event {
            Event::Deployed { brigade, .. }
            | Event::StoodReady { brigade, .. }
            | Event::Unlimbered { brigade, .. } => Incident::Fight(Piece::Command(brigade)),
            Event::Fired { target, .. } => Incident::Fight(Piece::Unit(target)),
            Event::Recalled { courier, .. } => Incident::Fall(Piece::Courier(courier)),
            _ => return Vec::new(),
        }]
    }
}

/// One who delivers in the turn that he is sent takes no turns.
fn delay(record: &SideRecord) -> Reading {
    let mut sent = BTreeMap::new();
    let delays = record.dated().filter_map(|(turn, event)| match *event {
        Event::Dispatched { courier, .. } => sent.insert(courier, turn).and(None),
        Event::Read { courier, .. } => Some(turn - sent.get(&courier)?),
        _ => None,
    });
    delays.collect()
}

fn losses(record: &SideRecord) -> Reading {
    let ends = record.ours().filter(|it| matches!(it, Event::Read { .. } | Event::Recalled { .. }));
    ends.map(|it| matches!(it, Event::Recalled { .. })).collect()
}

/// A brigade on the table is idle in a turn if it neither marches, fights nor re-forms. The last turn
/// is left out, for the battle may end before a side has had its March.
fn idleness(record: &SideRecord) -> Reading {
    let ours = record.setup.commands.iter().filter(|it| it.side == record.side);
    let mut on_table = BTreeSet::from_iter(ours.filter(|it| it.post.is_some()).map(|it| it.id));
    let mut idle = Vec::new();
    let last = record.events.last().map_or(0, |event| event.turn);
    for turn in 1..last {
        let mut busy = BTreeSet::new();
        let mut gone = BTreeSet::new();
        for event in record.events.iter().filter(|it| it.turn == turn) {
            if let Happening::Defeat(Defeat::Withdrew { command }) = event.what {
                gone.insert(command);
            }
            let Some(event) = event.ruling() else { continue };
            match event {
                Event::Marched { brigade, .. } | Event::Reformed { brigade, .. } => {
                    _ = busy.insert(*brigade)
                }
                Event::Engaged { attackers, defenders } => {
                    busy.extend(attackers.iter().chain(defenders))
                }
                Event::Exited { brigade, .. }
                | Event::Fled { brigade }
                | Event::Destroyed { brigade } => {
                    gone.insert(*brigade);
                }
                _ => {}
            }
        }
        on_table.extend(busy.iter().filter(|&&id| record.setup.command(id).side == record.side));
        idle.extend(on_table.iter().map(|id| !busy.contains(id) && !gone.contains(id)));
        on_table.retain(|id| !gone.contains(id));
    }
    idle.into_iter().collect()
}
