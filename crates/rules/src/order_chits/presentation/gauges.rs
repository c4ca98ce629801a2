//! How well orders travel, and what leaders make of them.

use std::collections::BTreeMap;

use galloper_core::{
    table::Piece,
    umpire::{self, Gauge, Incident, Measured, Reading, Setup},
};

use crate::order_chits::{Bearer, Event, OrderChits, event::Fate};

type SideRecord<'a> = umpire::SideRecord<'a, OrderChits>;

impl Measured for OrderChits {
    const GAUGES: &'static [Gauge<Self>] = &[
        Gauge::mean("couriers", "Couriers sent", |it| {
            it.total(|event| matches!(event, Event::Sent { bearer: Bearer::Courier, .. }))
        }),
        Gauge::mean("courier_delay", "Turns that a courier takes", delay),
        Gauge::share("couriers_lost", "Couriers who are shot", losses),
        Gauge::share("orders_delayed", "Reactions that are delays", |it| {
            reactions(it).map(|accepts| !accepts).collect()
        }),
        Gauge::share("orders_changed", "Orders changed by temperament", changes),
    ];

    fn incidents(event: &Event, _: &Setup<Self>) -> Vec<Incident> {
        let fight = |&unit| Incident::Fight(Piece::Unit(unit));
        match event {
            Event::Fired { volley, .. } => vec![fight(&volley.target)],
            Event::Clashed { clash, .. } => {
                clash.attack.units.iter().chain(&clash.defence.units).map(fight).collect()
            }
            &Event::Errand { courier, fate: Fate::Lost, .. } => {
                vec![Incident::Fall(Piece::Courier(courier))]
            }
            _ => Vec::new(),
        }
    }
}

/// One who delivers in the turn that he sets out takes no turns.
fn delay(record: &SideRecord) -> Reading {
    let mut set_out = BTreeMap::new();
    let delays = record.dated().filter_map(|(turn, event)| match *event {
        Event::Rode { courier, .. } => {
            set_out.entry(courier).or_insert(turn);
            None
        }
        Event::Errand { courier, fate: Fate::Delivered | Fate::Overtaken, .. } => {
            Some(set_out.get(&courier).map_or(0, |first| turn - first))
        }
        _ => None,
    });
    delays.collect()
}

fn losses(record: &SideRecord) -> Reading {
    let is_shot = |event: &Event| match event {
        Event::Errand { fate, .. } => Some(matches!(fate, Fate::Lost)),
        _ => None,
    };
    record.ours().filter_map(is_shot).collect()
}

/// Whether the leader accepted his order, for each time that one reacted.
fn reactions(record: &SideRecord) -> impl Iterator<Item = bool> {
    record.ours().filter_map(|event| match event {
        Event::Reacted(reaction) => Some(reaction.accepts),
        _ => None,
    })
}

fn changes(record: &SideRecord) -> Reading {
    let changed =
        record.total(|event| matches!(event, Event::Temper { order, now, .. } if now != order));
    Reading { over: reactions(record).filter(|&accepts| accepts).count(), ..changed }
}
