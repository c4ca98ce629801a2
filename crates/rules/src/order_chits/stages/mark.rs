//! Mark Orders: each side lays its chits face down.

use bevy_ecs::prelude::*;
use galloper_core::umpire::Sight;

use crate::order_chits::{Answer, LiveField, Morale, Shows, Staffs, Stage, Umpire};

pub fn ask_for_chits(mut field: LiveField, mut umpire: Umpire) {
    for troops in field.regiments.iter_mut().map(|unit| &mut unit.troops) {
        troops.shows =
            if troops.morale == Morale::Routed { Shows::Nothing } else { Shows::FaceDown };
        troops.has_fired = false;
        troops.was_fired_on = false;
    }
    // Couriers set out only when both have marked, or the second side would mark knowing of them.
    let first = umpire.step().side;
    umpire.next([Stage::Mark.of(first), Stage::Mark.of(first.enemy()), Stage::Send.of(first)]);
    // From the saddle a player only writes orders, and his subordinates mark the chits.
    if umpire.sight() == Sight::Saddle {
        umpire.next([first, first.enemy()].map(|side| Stage::Dispatch.of(side)));
    }
}

pub fn lay_chits(mut field: LiveField, mut umpire: Umpire, mut staffs: ResMut<Staffs>) {
    let Some(Answer::Mark { chits, staff }) = umpire.take_answer() else { return };
    let in_hand = &mut staffs.0[umpire.step().side];
    match umpire.sight() {
        Sight::Saddle => in_hand.letters.extend(staff.letters),
        Sight::Table | Sight::Troops => *in_hand = staff,
    }
    for (id, marking) in chits {
        if let Some(unit) = field.regiment_mut(id) {
            unit.troops.marking = Some(marking);
        }
    }
}
