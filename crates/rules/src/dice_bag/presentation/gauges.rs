//! How many of an army's dice come out of the bag, and what they buy.

use galloper_core::{
    table::Piece,
    umpire::{self, Gauge, Incident, Measured, Reading, Setup},
};

use crate::dice_bag::{DiceBag, Die, Event};

type SideRecord<'a> = umpire::SideRecord<'a, DiceBag>;

impl Measured for DiceBag {
    const GAUGES: &'static [Gauge<Self>] = &[
        Gauge::mean("dice_left", "Dice left in the bag in a turn", left_in_the_bag),
        Gauge::share("dice_passed", "Dice drawn that give no order", |it| {
            let (over, ordered) = (drawn(it), group_sizes(it).count());
            Reading { sum: over - ordered, over }
        }),
        Gauge::mean("units_ordered", "Units in an order", |it| group_sizes(it).collect()),
    ];

    fn incidents(event: &Event, setup: &Setup<Self>) -> Vec<Incident> {
        vec![match *event {
            Event::Struck { ref blow, .. } => Incident::Fight(Piece::Unit(blow.on)),
            Event::OfficerAtRisk { command, falls: true, .. } => {
                Incident::Fall(Piece::Officer(setup.command(command).officer))
            }
            _ => return Vec::new(),
        }]
    }
}

fn drawn(record: &SideRecord) -> usize {
    record.total(|event| matches!(event, Event::Drawn { die: Die::Army(_), .. })).sum
}

fn left_in_the_bag(record: &SideRecord) -> Reading {
    let fillings = record.events.iter().filter_map(|event| match event.ruling()? {
        Event::Filled { armies } => Some(armies[record.side]),
        _ => None,
    });
    let put_in: Reading = fillings.collect();
    Reading { sum: put_in.sum - drawn(record), ..put_in }
}

fn group_sizes(record: &SideRecord) -> impl Iterator<Item = usize> {
    record.ours().filter_map(|event| match event {
        Event::Ordered { units, .. } => Some(units.len()),
        _ => None,
    })
}
