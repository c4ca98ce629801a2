//! The colonel: he makes a plan, gives the orders that it needs, and marks each regiment.

use std::cmp::Reverse;

use super::{
    drill::{Drill, places_in_line},
    orders::Wishes,
    plan::{self, Mission, Notes, Plan, Role},
    tactics::{Intention, OUT_OF_HARMS_WAY, Situation},
};
use crate::{
    chance::Dice,
    rules::order_chits::{Answer, Chit, Chits, Field, Marking, Regiment, Stage, View},
    table::{Arm, Body, CommandId, Inches, Point, Pose, Side},
};

/// How far ahead of itself a brigade dresses its line: in line, and in column near the enemy.
const BOUND: f32 = 6.5;
const COLUMNS_BOUND: f32 = 14.0;

pub fn answer(view: &View, side: Side, notes: &mut Notes, dice: &mut Dice) -> Answer {
    let field = Field::seen_in(view);
    let plan = plan::make(view, &field, side, notes, dice);
    let wishes = Wishes { field: &field, plan: &plan, side };
    match view.next_step().map(|step| step.stage) {
        Some(Stage::FirstOrders) => Answer::FirstOrders(wishes.first_orders()),
        Some(Stage::Mark) => {
            Answer::Mark { chits: mark(&field, side, &plan), staff: wishes.staffwork() }
        }
        _ => Answer::Dispatch(wishes.staffwork()),
    }
}

fn gap_to_enemy(field: &Field, side: Side, body: &Body) -> Inches {
    field.nearest_enemy(side, body).map_or(Inches::ENDLESS, |(_, gap)| gap)
}

/// Each unit of a command, with its places in the line.
fn situations(field: &Field, id: CommandId, mission: Mission) -> Vec<Situation<'_>> {
    let (guns, line): (Vec<&Regiment>, Vec<_>) =
        field.in_hand(id).partition(|unit| unit.arm == Arm::Guns);
    let post = mission.post;
    let centre =
        line.iter().map(|unit| unit.body.pose().at).sum::<Point>() / line.len().max(1) as f32;
    let is_near = line.iter().any(|unit| {
        gap_to_enemy(field, unit.side, &unit.body).0 < OUT_OF_HARMS_WAY + COLUMNS_BOUND
    });
    let bound = match line.iter().all(|unit| unit.is_in_file()) {
        true if is_near => COLUMNS_BOUND,
        true => f32::INFINITY,
        false if line.iter().all(|unit| unit.is_mounted()) => 2.0 * BOUND,
        false => BOUND,
    };
    let to_go = post.at - centre;
    // Near the enemy a line keeps its front to him, unless its way lies well off to a flank.
    let heading = to_go.normalize_or(post.facing);
    let turns_to_march =
        to_go.length() > 2.0 * BOUND && (!is_near || heading.dot(post.facing) < 0.6);
    let facing = if turns_to_march { heading } else { post.facing };
    let next = Pose { at: centre + to_go.clamp_length_max(bound.min(to_go.length())), facing };
    let (slots, last_slots) =
        (places_in_line(line.iter().copied(), next), places_in_line(line.iter().copied(), post));
    let slot_of = |slots: &[(&Regiment, Pose)], unit: &Regiment| {
        slots.iter().find(|(other, _)| other.id == unit.id).map_or(post, |&(_, slot)| slot)
    };
    let situation = |unit| Situation {
        field,
        unit,
        mission,
        slot: slot_of(&slots, unit),
        last_slot: slot_of(&last_slots, unit),
    };
    line.iter().chain(&guns).copied().map(situation).collect()
}

fn mark(field: &Field, side: Side, plan: &Plan) -> Chits {
    let (mut chits, mut moves, mut charged) = (Chits::new(), Vec::new(), Vec::new());
    for leader in field.leaders_of(side) {
        let mut may_gamble = field.in_hand(leader.id).nth(1).is_some();
        for situation in situations(field, leader.id, plan[&leader.id]) {
            let may_charge = situation.allows(Chit::Charge);
            let charge = situation
                .best_charge(&charged)
                .filter(|_| may_charge || std::mem::take(&mut may_gamble));
            charged.extend(charge);
            let intention = match charge {
                Some(enemy) => Intention::Chit(Marking::Charge(enemy)),
                None if situation.unit.arm == Arm::Guns => situation.of_battery(),
                None => situation.of_foot_or_horse(),
            };
            match intention {
                Intention::Chit(marking) => _ = chits.insert(situation.unit.id, marking),
                Intention::Go { to, facing, keep_off } => {
                    moves.push((situation, to, facing, keep_off))
                }
            }
        }
    }

    // The fighting line has the road before the guns and the reserve, and the foremost go first.
    let precedence = |Situation { unit, mission, .. }: &Situation| {
        let lead = (unit.body.centre().dot(field.forward(side)) * 10.0) as i32;
        (mission.role == Role::Reserve, unit.arm == Arm::Guns, Reverse(lead))
    };
    moves.sort_by_key(|(situation, ..)| precedence(situation));
    let mut drill = Drill::new(field, side, &chits);
    for (Situation { unit, .. }, to, facing, keep_off) in moves {
        let gap = gap_to_enemy(field, side, &unit.body);
        let is_prudent =
            |body: &Body| gap_to_enemy(field, side, body) >= keep_off.min(gap - Inches(0.5));
        let marking = drill.march(
            unit,
            (to, facing),
            gap.0 > OUT_OF_HARMS_WAY + COLUMNS_BOUND / 2.0,
            is_prudent,
        );
        // A move that would come to nothing only spoils the regiment's fire.
        let is_idle = field
            .manoeuvre(unit, &marking)
            .is_some_and(|manoeuvre| manoeuvre.spent() < Inches(0.4));
        chits.insert(unit.id, if is_idle { Marking::HOLD } else { marking });
    }
    field.leaders_of(side).for_each(|leader| field.amend(leader.id, &mut chits));
    chits
}
