//! Where the colonel's officers ride as a turn ends.

use std::collections::BTreeMap;

use super::{Brief, standing::gain_by_rallying};
use crate::{
    opponent::fieldcraft::best_post,
    rules::dice_bag::{Field, Regiment},
    table::{CommandId, Point, mean},
};

/// Each goes where he can rally most, and is not with a unit that the enemy is near.
pub fn rides(field: &Field, brief: Brief) -> BTreeMap<CommandId, Point> {
    let (values, Brief { side, style, .. }) = (field.values(), brief);
    let [rally, with] = [values.rally_reach, values.with_unit].map(|reach| reach.inches());
    let is_exposed = |unit: &&Regiment| {
        field
            .of_side(side.enemy())
            .any(|it| it.body.is_within(values.musket_range.inches(), &unit.body))
    };
    let exposed: Vec<&Regiment> = field.of_side(side).filter(is_exposed).collect();
    let post = |(id, now): (CommandId, Point)| {
        field.check_rider(id).ok()?;
        // The units of a commander who has fallen take orders only from one who is near.
        let is_orphan = |unit: &Regiment| field.leader(unit.command).at.is_none();
        let charges = field.of_side(side).filter(|unit| unit.command == id || is_orphan(unit));
        let needs: Vec<(&Regiment, f32)> = charges
            .map(|unit| {
                (
                    unit,
                    gain_by_rallying(field, unit, &style).max(0.0)
                        + 0.5 * f32::from(is_orphan(unit)),
                )
            })
            .collect();
        let cost = |at: Point| {
            let missed = needs.iter().map(|&(unit, need)| {
                let gap = unit.body.gap_to_rider(at);
                0.01 * gap.0 + if gap.within(rally) { 0.0 } else { need }
            });
            let risks = exposed.iter().filter(|unit| unit.body.is_by_rider(at, with));
            missed.sum::<f32>() + style.exposure * risks.count() as f32
        };
        let behind = needs
            .iter()
            .map(|(unit, _)| unit.body.centre() - unit.body.pose().facing * rally * 0.9);
        Some((id, best_post(field, (side, now), behind.clone().chain(mean(behind)), cost)?))
    };
    field.commanders(side).filter(|&(id, _)| brief.covers(id)).filter_map(post).collect()
}
