//! The colonel: he makes a plan, gives the orders that it needs, and marks each regiment.

use std::cmp::Reverse;

use super::{
    drill::Drill,
    missions::{Missions, Role},
    orders::Wishes,
    plan::{Appreciation, Notes},
    situation::{Intention, Situation},
};
use crate::{
    chance::Dice,
    rules::order_chits::{Answer, Chit, Chits, Field, Marking, Stage, View},
    table::{Arm, Body, Inches, Side},
};

/// Columns keep to the roads until the enemy is this near, and then fan out across country.
const LEAVE_THE_ROAD: Inches = Inches(33.0);
/// A move of less than this is not worth spoiling a regiment's fire for.
const LEAST_MOVE: Inches = Inches(0.4);

pub fn answer(view: &View, side: Side, notes: &mut Notes, dice: &mut Dice) -> Answer {
    let field = Field::seen_in(view);
    let appreciation = Appreciation::new(view, &field, side);
    appreciation.revise(notes, dice);
    let missions = appreciation.missions(notes);
    let wishes = Wishes { field: &field, missions: &missions, side };
    match view.next_step().map(|step| step.stage) {
        Some(Stage::FirstOrders) => Answer::FirstOrders(wishes.first_orders()),
        Some(Stage::Mark) => {
            Answer::Mark { chits: mark(&field, side, &missions), staff: wishes.staffwork() }
        }
        _ => Answer::Dispatch(wishes.staffwork()),
    }
}

/// What each of a side's units means to do. One regiment a brigade may charge against orders.
fn intentions<'a>(
    field: &'a Field,
    side: Side,
    missions: &Missions,
) -> Vec<(Situation<'a>, Intention)> {
    let (mut intentions, mut charged) = (Vec::new(), Vec::new());
    for leader in field.leaders_of(side) {
        let mut may_gamble = true;
        for situation in Situation::of_command(field, leader.id, missions[&leader.id]) {
            let charge = situation.best_charge(&charged);
            let charge = charge
                .filter(|_| situation.allows(Chit::Charge) || std::mem::take(&mut may_gamble));
            charged.extend(charge);
            let intention = match charge {
                Some(enemy) => Intention::Chit(Marking::Charge(enemy)),
                None if situation.unit.arm == Arm::Guns => situation.of_battery(),
                None => situation.of_foot_or_horse(),
            };
            intentions.push((situation, intention));
        }
    }
    intentions
}

fn mark(field: &Field, side: Side, missions: &Missions) -> Chits {
    let mut intentions = intentions(field, side, missions);
    let staying = intentions.iter().filter_map(|(situation, intention)| match intention {
        Intention::Chit(marking) => Some((situation.unit.id, marking.clone())),
        Intention::Go { .. } => None,
    });
    let mut chits: Chits = staying.collect();
    // The fighting line has the road before the guns and the reserve, and the foremost go first.
    intentions.sort_by_key(|(Situation { unit, mission, .. }, _)| {
        let lead = (unit.body.centre().dot(field.forward(side)) * 10.0) as i32;
        (mission.role == Role::Reserve, unit.arm == Arm::Guns, Reverse(lead))
    });
    let mut drill = Drill::new(field, side, &chits);
    for (Situation { unit, .. }, intention) in intentions {
        let Intention::Go { to, facing, keep_off } = intention else { continue };
        let gap = field.gap_to_enemy(side, &unit.body);
        let is_prudent =
            |body: &Body| field.gap_to_enemy(side, body) >= keep_off.min(gap - Inches(0.5));
        let marking = drill.march(unit, (to, facing), gap > LEAVE_THE_ROAD, is_prudent);
        let is_idle =
            field.manoeuvre(unit, &marking).is_some_and(|moved| moved.spent() < LEAST_MOVE);
        chits.insert(unit.id, if is_idle { Marking::HOLD } else { marking });
    }
    field.leaders_of(side).for_each(|leader| field.amend(leader.id, &mut chits));
    chits
}
