//! Mark Orders: each side lays its chits face down.

use bevy_ecs::prelude::*;

use super::{Answer, Morale, Shows, Staffs, Stage, Troops, Umpire};
use crate::table::UnitId;

pub fn ask_for_chits(mut umpire: Umpire, mut units: Query<&mut Troops>) {
    for mut troops in &mut units {
        troops.shows =
            if troops.morale == Morale::Routed { Shows::Nothing } else { Shows::FaceDown };
        (troops.has_fired, troops.was_fired_on) = (false, false);
    }
    // Couriers set out only when both have marked, or the second side would mark knowing of them.
    let first = umpire.step().side;
    umpire.next([Stage::Mark.of(first), Stage::Mark.of(first.enemy()), Stage::Send.of(first)]);
}

pub fn lay_chits(
    mut umpire: Umpire,
    mut units: Query<(&UnitId, &mut Troops)>,
    mut staffs: ResMut<Staffs>,
) {
    let Some(Answer::Mark { mut chits, staff }) = umpire.take_answer() else { return };
    staffs.0[umpire.step().side] = staff;
    for (id, mut troops) in &mut units {
        if let Some(marking) = chits.remove(id) {
            troops.marking = Some(marking);
        }
    }
}
