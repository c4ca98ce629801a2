//! Where the colonel's generals ride: to the fighting.

use std::collections::BTreeMap;

use galloper_core::table::{Arm, CommandId, Inches, Point, mean};
use galloper_rules::killer_beads::{Field, Regiment};

use super::Brief;
use crate::fieldcraft::best_post;

/// To be outside a radius is as bad as this many points of morale.
const OUTSIDE: f32 = 20.0;

/// `field` has the troops where they will be.
pub fn rides(field: &Field, brief: Brief) -> BTreeMap<CommandId, Point> {
    let side = brief.side;
    let post = |(division, now): (CommandId, Point)| {
        // A unit in a melee is not going to move, and guns seldom do.
        let would_move = |unit: &Regiment| unit.arm != Arm::Guns && !field.is_in_contact(unit);
        let units = Vec::from_iter(
            field.of_command(division).map(|unit| (unit, need(field, unit), would_move(unit))),
        );
        let cost = |at: Point| {
            let of_unit = |&(unit, need, would_move): &(&Regiment, f32, bool)| {
                let gap = unit.distance_from(at).0;
                let is_stranded = would_move && field.is_outside(unit, Some(at));
                let doubt = f32::from(field.doubt(unit, Some(at)));
                need * (doubt + 0.05 * gap) + if is_stranded { OUTSIDE + gap } else { 0.0 }
            };
            units.iter().map(of_unit).sum::<f32>()
        };
        let behind =
            units.iter().map(|(unit, ..)| unit.body.centre() - unit.body.pose().facing * 1.5);
        Some((division, best_post(field, (side, now), behind.clone().chain(mean(behind)), cost)?))
    };
    field.commanders(side).filter(|&(id, _)| brief.covers(id)).filter_map(post).collect()
}

/// How likely a unit is to be testing its morale soon.
fn need(field: &Field, unit: &Regiment) -> f32 {
    let gap = field.gap_to_enemy(unit.side, &unit.body);
    match gap {
        _ if gap <= Inches(0.1) => 1.0,
        _ if gap <= field.values().shot_range => 0.6,
        _ => 0.15,
    }
}
