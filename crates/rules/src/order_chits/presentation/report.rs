//! Order Chits on paper.

use galloper_core::{
    table::{Arm, CommandId, CourierId, Side},
    umpire::{
        self, CommandSetup, OrderFate, OrderRecord, ReferenceTable, Reported, UnitSetup, count,
    },
};

use super::reference::reference_tables;
use crate::order_chits::{
    Bearer, Event, OrderChits, Setup, Values,
    event::{Fate, Reaction, Who},
};

impl Reported for OrderChits {
    fn orders(events: &[&umpire::Event<Self>], setup: &Setup) -> Vec<OrderRecord> {
        let mut book = OrderBook { setup, entries: Vec::new() };
        for event in events {
            if let (Some(ruling), Some(side)) = (event.ruling(), event.side) {
                book.enter(ruling, side, event.turn);
            }
        }
        book.entries.into_iter().map(|entry| entry.missive).collect()
    }

    fn troops(unit: &UnitSetup<Self>) -> String {
        let (quality, weapon) = (unit.profile.quality, unit.profile.weapon);
        match unit.arm {
            Arm::Foot => format!("{quality:?} foot, {weapon:?}s"),
            Arm::Horse => format!("{quality:?} cavalry, {weapon:?}s"),
            Arm::Guns => format!("{quality:?} guns"),
        }
        .to_lowercase()
    }

    fn leader(command: &CommandSetup<Self>, _: &Values) -> String {
        let benefit = command.leader.benefit.map_or(" ___".to_owned(), |it| it.to_string());
        match (command.leader.personality, command.superior) {
            (Some(personality), _) => format!("{personality}, benefit +{benefit}"),
            (None, Some(_)) => format!("personality ________, benefit +{benefit}"),
            (None, None) => format!("benefit +{benefit}"),
        }
    }

    fn reference_tables(values: &Values) -> Vec<ReferenceTable> {
        reference_tables(values)
    }
}

struct OrderBook<'a> {
    setup: &'a Setup,
    entries: Vec<Entry>,
}

struct Entry {
    to: CommandId,
    place: Place,
    /// How many times its leader has failed to react.
    delays: u16,
    missive: OrderRecord,
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    /// With a courier, whose number is told as he sets out.
    Riding(Option<CourierId>),
    FaceDown,
    JustAccepted,
    Done,
}

impl OrderBook<'_> {
    fn enter(&mut self, event: &Event, side: Side, turn: u16) {
        match *event {
            Event::FirstOrder { who, order, aim } => {
                self.send(who, order.aimed(aim, self.setup), Bearer::FirstOrders, (side, turn))
            }
            Event::Sent { to, order, aim, bearer, .. } => {
                self.send(to, order.aimed(aim, self.setup), bearer, (side, turn))
            }
            Event::Rode { courier, .. } => {
                // In a fog, he may have ridden out of sight at once.
                let is_saddled =
                    |it: &&mut Entry| it.place == Place::Riding(None) && it.missive.sent == turn;
                let saddled = self.entries.last_mut().filter(is_saddled);
                if let Some(entry) = saddled {
                    entry.place = Place::Riding(Some(courier));
                }
            }
            Event::Errand { courier, fate, .. } => self.end_ride(courier, fate, turn),
            Event::Reacted(Reaction { who, accepts, .. }) => {
                let Some(entry) = self.find(who.command, Place::FaceDown) else { return };
                entry.delays = entry.delays.saturating_add((!accepts).into());
                let delay = count(entry.delays, "turn");
                match (accepts, entry.delays) {
                    (false, _) => entry.missive.remark = format!("He has dithered for {delay}"),
                    (true, 0) => entry.missive.settle(OrderFate::Obeyed, ""),
                    (true, _) => {
                        entry.missive.settle(OrderFate::Obeyed, format!("He dithered for {delay}"))
                    }
                }
                entry.place = if accepts { Place::JustAccepted } else { Place::FaceDown };
            }
            Event::Temper { who, personality, order, now, .. } if now != order => {
                let Some(entry) = self.find(who.command, Place::JustAccepted) else { return };
                entry
                    .missive
                    .settle(OrderFate::Changed, format!("Being {personality}, he made it {now}"));
            }
            _ => {}
        }
    }

    fn find(&mut self, to: CommandId, place: Place) -> Option<&mut Entry> {
        self.entries.iter_mut().rfind(|entry| entry.to == to && entry.place == place)
    }

    fn send(&mut self, to: Who, order: String, bearer: Bearer, (side, turn): (Side, u16)) {
        let mut missive = OrderRecord::new(side, turn, to.name(self.setup), order);
        missive.remark = "The courier is still riding".to_owned();
        self.entries.push(Entry { to: to.command, place: Place::Riding(None), delays: 0, missive });
        if bearer != Bearer::Courier {
            self.deliver(self.entries.len() - 1, turn);
        }
    }

    fn deliver(&mut self, index: usize, turn: u16) {
        if let Some(earlier) = self.find(self.entries[index].to, Place::FaceDown) {
            earlier.place = Place::Done;
            earlier.missive.settle(OrderFate::Overtaken, "Another came before he had reacted");
        }
        let entry = &mut self.entries[index];
        entry.place = Place::FaceDown;
        entry.missive.delivered = Some(turn);
        entry.missive.remark = "It lies face down".to_owned();
    }

    fn end_ride(&mut self, courier: CourierId, fate: Fate, turn: u16) {
        let carried = self.entries.iter().position(|it| it.place == Place::Riding(Some(courier)));
        let Some(index) = carried else { return };
        let Entry { place, missive, .. } = &mut self.entries[index];
        *place = Place::Done;
        match fate {
            Fate::Delivered => self.deliver(index, turn),
            Fate::Lost => {
                missive.settle(OrderFate::Lost, format!("The courier was shot in turn {turn}"))
            }
            Fate::NobodyLeft => missive.settle(OrderFate::Lost, "His command was no more"),
            Fate::Overtaken => {
                missive.delivered = Some(turn);
                missive.settle(OrderFate::Overtaken, "A later order got there first");
            }
        }
    }
}
