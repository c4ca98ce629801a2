//! Where the computer's officers ride: with an order, and as a turn ends.

use std::collections::BTreeMap;

use galloper_core::table::{CommandId, Point, RIDER_RADIUS, Ranking, UnitId, mean};
use galloper_rules::dice_bag::{Deed, Field, Order, Regiment};

use super::{Brief, in_place::gain_by_rallying, style::Style};
use crate::fieldcraft::best_post;

/// An officer thinks of no more units than this, the nearest first.
const MOST_CHARGES: usize = 32;

/// Each goes where he can rally most or add most to a melee, and is otherwise not with a unit that
/// the enemy is near.
pub fn rides(field: &Field, brief: Brief) -> BTreeMap<CommandId, Point> {
    let (values, Brief { side, style, .. }) = (field.values(), brief);
    let [rally, with] = [values.rally_reach, values.with_unit].map(|reach| reach.inches());
    let is_exposed = |unit: &&Regiment| {
        field.within(side.enemy(), &unit.body, values.musket_range.inches()).next().is_some()
    };
    let post = |(id, now): (CommandId, Point)| {
        field.check_rider(id).ok()?;
        // He can give orders to another's units only from near them. That matters if their own
        // commander has fallen, or if he has none himself.
        let has_none = field.setup.command(id).units.is_empty();
        let is_adopted = |unit: &Regiment| has_none || field.leader(unit.command).at.is_none();
        let charges = field.of_side(side).filter(|unit| unit.command == id || is_adopted(unit));
        let mut charges = Vec::from_iter(charges);
        if charges.len() > MOST_CHARGES {
            let nearest = charges.into_iter().least_first(|unit| unit.body.centre().distance(now));
            charges = nearest.take(MOST_CHARGES).collect();
        }
        let needs: Vec<(&Regiment, f32)> = charges
            .into_iter()
            .map(|unit| {
                (
                    unit,
                    gain_by_rallying(field, unit, &style).max(0.0)
                        + 0.5 * f32::from(is_adopted(unit)),
                )
            })
            .collect();
        let fighting = Vec::from_iter(unled(field, id).filter(|_| style.cheering > 0.0));
        let in_reach = field.about(side, now, values.officer_move.inches() + with + RIDER_RADIUS);
        let exposed = Vec::from_iter(in_reach.filter(is_exposed));
        let cost = |at: Point| {
            let missed = needs.iter().map(|&(unit, need)| {
                let gap = unit.body.gap_to_rider(at);
                0.01 * gap.0 + if gap.within(rally) { 0.0 } else { need }
            });
            let risks = exposed.iter().filter(|unit| unit.body.is_by_rider(at, with));
            let led = fighting.iter().filter(|unit| unit.body.is_by_rider(at, with));
            missed.sum::<f32>() + style.exposure * risks.count() as f32
                - style.cheering * led.count() as f32
        };
        let behind = needs
            .iter()
            .map(|(unit, _)| unit.body.centre() - unit.body.pose().facing * rally * 0.9);
        Some((
            id,
            best_post(
                field,
                (side, now),
                behind
                    .clone()
                    .chain(mean(behind))
                    .chain(fighting.iter().map(|unit| field.place_behind(side, &unit.body))),
                cost,
            )?,
        ))
    };
    field.commanders(side).filter(|&(id, _)| brief.covers(id)).filter_map(post).collect()
}

/// An order, with its commander riding first to where he adds a die to most melees.
pub fn with_a_ride(field: &Field, order: Order, style: &Style) -> Order {
    let id = order.commander;
    let is_his = |&unit: &UnitId| field.setup.unit(unit).0.id == id;
    let is_free = order.ride.is_none()
        && order.deed != Deed::Rally
        && order.units.iter().all(is_his)
        && field.check_rider(id).is_ok();
    let leader = field.leader(id);
    let Some(now) = leader.at.filter(|_| is_free && style.cheering > 0.0) else { return order };
    let with = field.values().with_unit.inches();
    let fighting = Vec::from_iter(unled(field, id));
    let cost =
        |at| -(fighting.iter().filter(|unit| unit.body.is_by_rider(at, with)).count() as f32);
    let behind = fighting.iter().map(|unit| field.place_behind(unit.side, &unit.body));
    let ride = best_post(field, (leader.side, now), behind, cost);
    Order { ride: ride.filter(|&to| !field.setup.ground.river_between(now, to)), ..order }
}

/// The units about an officer that are in a melee, and have no other officer with them.
fn unled(field: &Field, id: CommandId) -> impl Iterator<Item = &Regiment> {
    let (leader, reach) = (field.leader(id), field.values().officer_move.inches() * 1.5);
    let near = leader.at.into_iter().flat_map(move |at| field.about(leader.side, at, reach));
    near.filter(move |unit| {
        field.is_in_contact(unit) && field.officers_with(unit).all(|officer| officer == id)
    })
}
