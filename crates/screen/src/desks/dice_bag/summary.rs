//! What a drafted order comes to, in a line: who gives it, to whom, and what will go amiss.

use galloper_core::{table::UnitId, umpire::count};
use galloper_rules::{
    common::{list, marching::Halt},
    dice_bag::{Deed, Field, Order},
};

use super::Sheet;

pub fn summary(sheet: &Sheet, order: &Order) -> String {
    let (field, selected) = (&sheet.field, sheet.selection.units.len());
    let units = match order.units.len() {
        _ if !order.deed.can_be_shared(field.values()) => {
            format!("{} alone", field.unit_name(order.units[0]))
        }
        all if all == selected => count(all, "unit"),
        some => format!("{some} of the {selected}"),
    };
    let outcome = match order.deed {
        Deed::Fire(target) => {
            let hits: f32 =
                field.volley(&order.units, target).iter().map(|shot| shot.throw.expected()).sum();
            format!(", for about {hits:.1} hits")
        }
        Deed::Run(_) | Deed::Advance(_) => hitches(field, order),
        _ => String::new(),
    };
    let commander = &field.setup.command(order.commander).name;
    format!("{commander}: {} with {units}{outcome}", order.deed.face().name())
}

/// A sentence for each thing that befalls some of the units, other than going where they are sent.
fn hitches(field: &Field, order: &Order) -> String {
    let legs = field.drill(&order.units, order.deed).legs;
    let hitch = |id: UnitId| {
        let (unit, name) = (field.regiment(id)?, |other| field.unit_name(other));
        let marched = legs.iter().map(|leg| &leg.marched).find(|it| it.unit.id == id);
        let halt = marched.and_then(|it| it.halt);
        let cause = match halt {
            Some(Halt::Crowded(by) | Halt::KeptOff(by)) => format!(": {} is in the way", name(by)),
            _ => String::new(),
        };
        match (order.deed, halt) {
            (Deed::Run(_), _) if field.is_in_contact(unit) => {
                Some(format!("will press the melee, at {:+} dice", field.values().press))
            }
            (Deed::Run(target), Some(Halt::Contact(met))) => {
                (met != target).then(|| format!("will run into {} instead", name(met)))
            }
            (Deed::Run(target), _) => Some(format!("will not reach {}{cause}", name(target))),
            _ => marched
                .filter(|it| it.unit.body == unit.body)
                .map(|_| format!("cannot move{cause}")),
        }
    };
    let mut all = Vec::from_iter(order.units.iter().filter_map(|&id| Some((hitch(id)?, id))));
    all.sort();
    let sentence = |alike: &[(String, UnitId)]| {
        format!(". {} {}", list(alike.iter().map(|&(_, id)| field.unit_name(id))), alike[0].0)
    };
    all.chunk_by(|one, other| one.0 == other.0).map(sentence).collect()
}
