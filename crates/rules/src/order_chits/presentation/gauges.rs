//! How well orders travel, and what leaders make of them.

use std::collections::BTreeMap;

use galloper_core::{
    table::{Piece, UnitId},
    umpire::{self, Gauge, Incident, Measured, Reading, Setup},
};

use crate::order_chits::{Bearer, Event, Order, OrderChits, event::Fate};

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
        Gauge::share("first_attacks", "First orders that are Attack", |it| {
            first_orders(it).map(|order| order == Order::Attack).collect()
        }),
        Gauge::share("holding", "Chits laid under Hold", |it| {
            chits(it).map(|(_, _, order)| order == Order::Hold).collect()
        }),
        Gauge::mean("march", "Inches a turn under Move", march),
        Gauge::NEWS_AGE,
        Gauge::REPORT_DELAY,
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

fn first_orders(record: &SideRecord) -> impl Iterator<Item = Order> {
    record.ours().filter_map(|event| match *event {
        Event::FirstOrder { order, .. } => Some(order),
        _ => None,
    })
}

/// The turn, the regiment and its brigade's order, for each chit that the order allowed.
fn chits(record: &SideRecord) -> impl Iterator<Item = (u16, UnitId, Order)> {
    record.dated().filter_map(|(turn, event)| match *event {
        Event::Revealed { unit, order, .. } => Some((turn, unit, order?)),
        _ => None,
    })
}

/// What the regiment that goes furthest spends, to the nearest inch, in each turn that its brigade
/// is under Move.
fn march(record: &SideRecord) -> Reading {
    let brigade = |unit| record.setup.unit(unit).0.id;
    let marching = chits(record).filter(|&(.., order)| order == Order::Move);
    let mut furthest: BTreeMap<_, u16> =
        marching.map(|(turn, unit, _)| ((turn, brigade(unit)), 0)).collect();
    for (turn, event) in record.dated() {
        if let Event::Moved { unit, spent, .. } = *event
            && let Some(most) = furthest.get_mut(&(turn, brigade(unit)))
        {
            *most = (spent.0.round() as u16).max(*most);
        }
    }
    furthest.into_values().collect()
}
