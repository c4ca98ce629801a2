//! Command Cards on paper.

use std::collections::BTreeMap;

use super::reference::cribs;
use crate::{
    rules::command_cards::{CommandCards, Event, Setup, Standing, Values},
    table::Arm,
    umpire::{self, CommandSetup, Crib, Missive, Reported, UnitSetup, Upshot},
};

impl Reported for CommandCards {
    const ORDERS: &'static str = "Troops obey at once, whenever the cards let them act. The only \
        orders that have a way to go are those given to reserve officers.";

    fn orders(events: &[&umpire::Event<Self>], setup: &Setup) -> Vec<Missive> {
        let (mut orders, mut riding) = (Vec::new(), BTreeMap::new());
        for event in events {
            match (event.ruling(), event.side) {
                (Some(Event::OfficerSent { officer, to, .. }), Some(side)) => {
                    riding.insert(officer, orders.len());
                    let whom = format!("Reserve officer {}", officer.0);
                    let order = format!("Join {}", setup.command(*to).name);
                    let remark = "He had not arrived".to_owned();
                    orders.push(Missive { remark, ..Missive::new(side, event.turn, whom, order) });
                }
                (Some(Event::OfficerTurnedBack { officer, .. }), _) => {
                    let Some(index) = riding.remove(officer) else { continue };
                    orders[index].settle(Upshot::Lost, "The brigade was no more");
                }
                (Some(Event::OfficerArrived { officer, status: Some(status), .. }), _) => {
                    let Some(index) = riding.remove(officer) else { continue };
                    orders[index].delivered = Some(event.turn);
                    orders[index].settle(Upshot::Obeyed, format!("It rose to Status {status}"));
                }
                _ => {}
            }
        }
        orders
    }

    fn troops(unit: &UnitSetup<Self>) -> String {
        match unit.arm {
            Arm::Foot => "infantry",
            Arm::Horse => "cavalry",
            Arm::Guns => "guns",
        }
        .to_owned()
    }

    fn leader(command: &CommandSetup<Self>, values: &Values) -> String {
        match Standing::new(command, values) {
            Standing { status: Some(status), .. } => format!("Status {status}"),
            Standing { corps: Some(_), .. } => "corps commander".to_owned(),
            _ => String::new(),
        }
    }

    fn cribs(values: &Values) -> Vec<Crib> {
        cribs(values)
    }
}
