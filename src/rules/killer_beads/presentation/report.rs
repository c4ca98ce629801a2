//! Killer Beads on paper.

use super::reference::cribs;
use crate::{
    rules::killer_beads::{Event, KillerBeads, Leash, Setup, Values},
    umpire::{self, CommandSetup, Crib, Missive, Reported, UnitSetup, Upshot},
};

impl Reported for KillerBeads {
    const ORDERS: &'static str = "Orders need no courier, and under the distance rule none goes astray. \
        Under a command radius, each unit that began a move outside it is listed, with how far its \
        general's orders held.";

    fn orders(events: &[&umpire::Event<Self>], setup: &Setup) -> Vec<Missive> {
        let order = |event: &&umpire::Event<Self>| {
            let &Event::Outside { unit, distance, leash, .. } = event.ruling()? else {
                return None;
            };
            let mut order =
                Missive::new(event.side?, event.turn, setup.unit_name(unit), "Any move");
            let (fate, effect) = match leash {
                Leash::Free => (Upshot::Obeyed, "it was free to move"),
                Leash::Half => (Upshot::Changed, "it could have half a move"),
                Leash::Retire => (Upshot::Changed, "it could only retire"),
                Leash::Halted => (Upshot::Lost, "it could not move"),
            };
            let cause = distance.map_or("With no general".to_owned(), |it| format!("At {it:.1}"));
            order.settle(fate, format!("{cause}, {effect}"));
            Some(if fate == Upshot::Lost { order } else { order.in_person() })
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

    fn cribs(values: &Values) -> Vec<Crib> {
        cribs(values)
    }
}
