//! Command Cards on paper.

use std::collections::BTreeMap;

use galloper_core::{
    table::Arm,
    umpire::{self, CommandSetup, OrderFate, OrderRecord, ReferenceTable, Reported, UnitSetup},
};

use super::reference::reference_tables;
use crate::command_cards::{CommandCards, CommandState, Event, Setup, Values};

impl Reported for CommandCards {
    fn orders(events: &[&umpire::Event<Self>], setup: &Setup) -> Vec<OrderRecord> {
        let (mut orders, mut riding) = (Vec::new(), BTreeMap::new());
        for event in events {
            match (event.ruling(), event.side) {
                (Some(Event::OfficerSent { officer, to, .. }), Some(side)) => {
                    riding.insert(officer, orders.len());
                    let whom = format!("Reserve officer {}", officer.0);
                    let order = format!("Join {}", setup.command(*to).name);
                    let remark = "He had not arrived".to_owned();
                    orders.push(OrderRecord {
                        remark,
                        ..OrderRecord::new(side, event.turn, whom, order)
                    });
                }
                (Some(Event::OfficerTurnedBack { officer, .. }), _) => {
                    let Some(index) = riding.remove(officer) else { continue };
                    orders[index].settle(OrderFate::Lost, "The brigade was no more");
                }
                (Some(Event::OfficerArrived { officer, status: Some(status), .. }), _) => {
                    let Some(index) = riding.remove(officer) else { continue };
                    orders[index].delivered = Some(event.turn);
                    orders[index].settle(OrderFate::Obeyed, format!("It rose to Status {status}"));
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
        match CommandState::new(command, values) {
            CommandState { status: Some(status), .. } => format!("Status {status}"),
            CommandState { corps: Some(_), .. } => "corps commander".to_owned(),
            _ => String::new(),
        }
    }

    fn reference_tables(values: &Values) -> Vec<ReferenceTable> {
        reference_tables(values)
    }
}
