//! Killer Beads on paper.

use galloper_core::umpire::{
    self, CommandSetup, OrderFate, OrderRecord, ReferenceTable, Reported, UnitSetup,
};

use super::reference::reference_tables;
use crate::killer_beads::{Event, KillerBeads, Leash, Setup, Values};

impl Reported for KillerBeads {
    fn orders(events: &[&umpire::Event<Self>], setup: &Setup) -> Vec<OrderRecord> {
        let order = |event: &&umpire::Event<Self>| {
            let &Event::Outside { unit, distance, leash, .. } = event.ruling()? else {
                return None;
            };
            let mut order =
                OrderRecord::new(event.side?, event.turn, setup.unit_name(unit), "Any move");
            let (fate, effect) = match leash {
                Leash::Free => (OrderFate::Obeyed, "it was free to move"),
                Leash::Half => (OrderFate::Changed, "it could have half a move"),
                Leash::Retire => (OrderFate::Changed, "it could only retire"),
                Leash::Halted => (OrderFate::Lost, "it could not move"),
            };
            let cause = distance.map_or("With no general".to_owned(), |it| format!("At {it:.1}"));
            order.settle(fate, format!("{cause}, {effect}"));
            Some(if fate == OrderFate::Lost { order } else { order.in_person() })
        };
        events.iter().filter_map(order).collect()
    }

    fn troops(unit: &UnitSetup<Self>) -> String {
        let morale = unit.profile.morale.map(|level| format!(", morale {level}"));
        format!("{}{}", unit.profile.kind(unit.arm).name(), morale.unwrap_or_default())
    }

    fn leader(_: &CommandSetup<Self>, _: &Values) -> String {
        String::new()
    }

    fn reference_tables(values: &Values) -> Vec<ReferenceTable> {
        reference_tables(values)
    }
}
