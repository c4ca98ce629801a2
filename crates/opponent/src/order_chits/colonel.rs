//! The colonel: he makes a plan, gives the orders that it needs, and marks each regiment.

use std::{cmp::Reverse, collections::BTreeMap};

use galloper_core::{
    chance::Dice,
    table::{Arm, Body, CommandId, Inches, UnitId},
    umpire::count,
};
use galloper_rules::order_chits::{
    Answer, Chit, Chits, Field, Marking, Order, Stage, Station, View,
};

use super::{
    Brief,
    drill::Drill,
    missions::{Missions, Role},
    orders::Wishes,
    plan::{Appreciation, Notes},
    situation::{Intention, Situation},
};
use crate::saddle::vantage;

/// Columns keep to the roads until the enemy is this near, and then fan out across country.
const LEAVE_THE_ROAD: Inches = Inches(33.0);
/// A move of less than this is not worth spoiling a regiment's fire for.
const LEAST_MOVE: Inches = Inches(0.4);

pub fn answer(view: &View, brief: Brief, notes: &mut Notes, dice: &mut Dice) -> Answer {
    let field = Field::seen_in(view);
    let style = if view.is_from_the_saddle() { brief.style.in_the_saddle() } else { brief.style };
    let brief = Brief { style, ..brief };
    let appreciation = Appreciation::new(view, &field, brief);
    appreciation.revise(notes, dice);
    let missions = appreciation.missions(notes);
    let aims = view.is_from_the_saddle().then(|| appreciation.aims(&missions));
    let wishes = Wishes { field: &field, missions: &missions, brief, aims: aims.as_ref() };
    match view.next_step().map(|step| step.stage) {
        Some(Stage::FirstOrders) => {
            let orders = wishes.first_orders();
            let mut aims = aims.clone().unwrap_or_default();
            aims.retain(|id, _| orders.contains_key(id));
            Answer::FirstOrders(orders, aims)
        }
        Some(Stage::Mark) => {
            let bent = |(&id, &mission)| match brief.delegates {
                Some(_) => (id, appreciation.under_orders(field.leader(id), mission)),
                None => (id, mission),
            };
            let chits = mark(&field, brief, &missions.iter().map(bent).collect(), &mut Vec::new());
            Answer::Mark { chits, staff: wishes.staffwork() }
        }
        _ => {
            let mut staff = wishes.staffwork();
            let chief = field.leaders_of(brief.side).find(|it| field.setup.is_chiefs(it.id));
            let ride = chief
                .filter(|_| aims.is_some())
                .and_then(|it| Some((it.id, vantage(view, it.side)?)));
            staff.stations.extend(ride.map(|(id, to)| (id, Station::At(to))));
            Answer::Dispatch(staff)
        }
    }
}

/// The order that he would have each of a side's leaders under, if it were his.
pub fn orders_wanted(view: &View, brief: Brief, dice: &mut Dice) -> BTreeMap<CommandId, Order> {
    let (field, mut notes) = (Field::seen_in(view), Notes::default());
    let appreciation = Appreciation::new(view, &field, brief);
    appreciation.revise(&mut notes, dice);
    Wishes { field: &field, missions: &appreciation.missions(&notes), brief, aims: None }
        .first_orders()
}

/// What each of a side's units means to do. One regiment a brigade may charge against orders,
/// unless it has been delegated. Then it keeps to them, and fights as its leader would.
fn intentions<'a>(
    field: &'a Field,
    brief: Brief,
    missions: &Missions,
) -> Vec<(Situation<'a>, Intention)> {
    let (mut intentions, mut charged) = (Vec::new(), Vec::new());
    for leader in field.leaders_of(brief.side).filter(|leader| brief.covers(leader.id)) {
        let mut may_gamble = brief.delegates.is_none();
        let style = brief.style.in_character(brief.delegates.and(leader.state.personality));
        for situation in Situation::of_command(field, leader.id, missions[&leader.id], style) {
            let manner = brief.manners.get(&situation.unit.id).copied();
            let charge = situation.best_charge(&charged, manner);
            let charge = charge
                .filter(|_| situation.allows(Chit::Charge) || std::mem::take(&mut may_gamble));
            charged.extend(charge);
            let intention = match charge {
                Some(enemy) => Intention::Chit(Marking::Charge(enemy)),
                None if let Some(manner) = manner => situation.in_manner(manner),
                None if situation.unit.arm == Arm::Guns => situation.of_battery(),
                None => situation.of_foot_or_horse(),
            };
            intentions.push((situation, intention));
        }
    }
    intentions
}

/// `taken` is where the units that other leaders have marked will be, and these are added to it.
pub fn mark(
    field: &Field,
    brief: Brief,
    missions: &Missions,
    taken: &mut Vec<(UnitId, Body)>,
) -> Chits {
    let (side, mut intentions) = (brief.side, intentions(field, brief, missions));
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
    let mut drill = Drill::new(field, side, &chits).after(taken);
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
    taken.extend(drill.into_places().filter(|(id, _)| chits.contains_key(id)));
    if brief.delegates.is_some() {
        chits.retain(|&id, marking| {
            field.regiment(id).is_some_and(|unit| !field.is_forbidden(unit, marking.chit()))
        });
    }
    let leaders = field.leaders_of(side).filter(|leader| brief.covers(leader.id));
    for leader in leaders {
        field.amend(leader.id, &mut chits);
    }
    chits
}

/// What an answer comes to and why, as a clause.
pub fn reason(field: &Field, answer: &Answer) -> String {
    let (chits, staff) = match answer {
        Answer::FirstOrders(..) => {
            return "Hold for those who are to stay, and Attack or Move for those wanted elsewhere"
                .to_owned();
        }
        Answer::Mark { chits, staff } => (chits, staff),
        Answer::Dispatch(staff) => (&Chits::new(), staff),
    };
    let deeds = [
        (Chit::Charge, "charge with", ", at good odds"),
        (Chit::Fire, "fire first with", ""),
        (Chit::Form, "change the formation of", ""),
        (Chit::Move, "move", " towards their places"),
    ];
    let deeds = deeds.into_iter().filter_map(|(chit, verb, why)| {
        let units = chits.values().filter(|marking| marking.chit() == chit).count();
        (units > 0).then(|| format!("{verb} {}{why}", count(units, "unit")))
    });
    let letters = staff.letters.iter().map(|it| {
        format!(
            "send {} {}, which his task needs",
            field.name(it.to),
            it.order.aimed(it.aim, &field.setup)
        )
    });
    let ride = staff.stations.keys().next().map(|_| "ride to where you will see more".to_owned());
    let parts = Vec::from_iter(deeds.chain(letters).chain(ride));
    if parts.is_empty() {
        "stand, for every leader has the order and the ground that he needs".to_owned()
    } else {
        parts.join("; ")
    }
}
