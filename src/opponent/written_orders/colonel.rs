//! `colonel`: gives each brigade an objective, and then writes its orders one brigade at a time.

use super::{
    Command, Notes, Objective, attack,
    chart::Chart,
    defence::{self, Wary},
};
use crate::{
    chance::Dice,
    rules::written_orders::{
        Answer, Ending, Letter, Order, Stage, View,
        combat::{Ranks, Stance},
    },
    table::{Arm, Inches, Junction, Point, Side},
    umpire::Goal,
};

/// The corps commander keeps this many threat zones from the enemy.
const PRUDENCE: f32 = 1.5;
/// He does not ride to a better place that is nearer than this.
const SETTLED: Inches = Inches(8.0);

pub fn answer(view: &View, side: Side, notes: &mut Notes, dice: &mut Dice) -> Answer {
    let stage = view.next_step().map(|step| step.stage);
    if stage == Some(Stage::Stance) {
        return Answer::Stance(stance(view, side));
    }
    let chart = Chart::new(view, side);
    let mut brigades: Vec<_> = view.forces.of(side).filter(|c| c.whereabouts.in_play()).collect();
    dice.shuffle(&mut brigades);
    set_objectives(&brigades, &chart, notes, dice);
    let letter = |brigade: &&Command| {
        let order = order_for(brigade, notes.objectives.get(&brigade.id)?, &chart)?;
        Some(Letter { to: brigade.id, order }).filter(|letter| letter.check(view, side).is_ok())
    };
    if stage != Some(Stage::FirstOrders) {
        brigades.sort_by_key(|brigade| brigade.id);
        let letters = brigades.iter().filter_map(letter).collect();
        return Answer::Dispatch { letters, commander: headquarters(&brigades, &chart) };
    }
    let at_the_entry = |brigade: &Command| Letter {
        to: brigade.id,
        order: Order { line: view.setup.armies[side].entries[..1].to_vec(), ending: Ending::Hold },
    };
    let mut letters: Vec<(&Command, Letter)> =
        brigades.iter().map(|b| (*b, letter(b).unwrap_or_else(|| at_the_entry(b)))).collect();
    // Horse leads, so as not to be held to the pace of the foot, then those with furthest to go.
    letters.sort_by_key(|(brigade, letter)| {
        std::cmp::Reverse((brigade.pace(&view.setup).0 as u32, letter.order.line.len()))
    });
    Answer::FirstOrders(letters.into_iter().map(|(_, letter)| letter).collect())
}

/// A side with exits to reach makes for them. If the enemy has some too, it sends only one brigade
/// more than it needs, and keeps the rest back to stop him.
fn set_objectives<'a>(
    brigades: &[&'a Command],
    chart: &'a Chart<'a>,
    notes: &mut Notes,
    dice: &mut Dice,
) {
    let (view, side) = (chart.view, chart.side);
    let goals = |side| view.setup.victory.goals.iter().filter(move |goal| goal.side() == side);
    let exits = |side| -> Vec<Junction> {
        goals(side).flat_map(|Goal::Exit { by, .. }| by).copied().collect()
    };
    let (ours, theirs) = (exits(side), exits(side.enemy()));
    let to_go = goals(side).map(|goal| goal.progress(&view.whereabouts()));
    let to_send = match to_go.map(|(done, needed)| needed.saturating_sub(done)).min() {
        None => 0,
        Some(_) if theirs.is_empty() => brigades.len(),
        Some(needed) => brigades.len().min(needed + 1),
    };
    let mut by_role = brigades.to_vec();
    by_role.sort_by_key(|b| !matches!(notes.objectives.get(&b.id), Some(Objective::BreakOut(_))));
    let mut guards = by_role.split_off(to_send);
    guards.extend(attack::plan(by_role, &ours, chart, notes, dice));
    if !guards.is_empty() {
        defence::plan(&guards, &theirs, chart, notes, dice);
    }
}

/// The order that one brigade needs to gain its objective, unless it has it already.
fn order_for(brigade: &Command, objective: &Objective, chart: &Chart) -> Option<Order> {
    let expected = chart.expected_line(brigade);
    match objective {
        Objective::BreakOut(line) => {
            (line != expected).then(|| Order { line: line.clone(), ending: Ending::Exit })
        }
        Objective::Guard(post) => (chart.expected_post(brigade) != Some(*post)).then(|| Order {
            line: chart.lines_to(brigade, &Wary, |it| it == *post).to(*post),
            ending: Ending::Hold,
        }),
    }
}

/// The safe junction nearest to all the brigades, from which couriers have least far to ride.
fn headquarters(brigades: &[&Command], chart: &Chart) -> Option<Point> {
    let view = chart.view;
    let rider = view.forces.commander(chart.side)?.rider?;
    let heads: Vec<Point> = brigades.iter().filter_map(|b| b.standing.head(chart.roads)).collect();
    let enemy = view.forces.crowd(chart.side.enemy());
    let places = chart.roads.junctions().iter().map(|site| site.at);
    let safe = places.filter(|&at| !enemy.reaches(at, view.setup.values.threat * PRUDENCE));
    let riding = |at: &Point| heads.iter().map(|head| head.distance(*at)).sum::<f32>();
    let best = safe.min_by(|a, b| riding(a).total_cmp(&riding(b)))?;
    let moves = Inches::between(rider.bound_for.unwrap_or(rider.at), best) > SETTLED;
    (moves && view.setup.ground.bears_rider(best)).then_some(best)
}

/// Whoever has the better fire wants the approach to last, and only units that reach contact count
/// for an attacker, so horse waits for foot that is worth having.
fn stance(view: &View, side: Side) -> Stance {
    let ranks = Ranks::of(&view.forces);
    let stands = |side, arm| -> u32 {
        ranks.deployed(side).filter(|unit| unit.arm == arm).map(|unit| u32::from(unit.stands)).sum()
    };
    let (foot, horse) = (stands(side, Arm::Foot), stands(side, Arm::Horse));
    let open = Stance::open_to(side, &view.state, &ranks);
    let wanted = [
        (Stance::Stand, foot >= stands(side.enemy(), Arm::Foot)),
        (Stance::Together, !open.contains(&Stance::Stand) && foot * 2 >= horse),
    ];
    let mut wanted = wanted.into_iter().filter(|(stance, wise)| *wise && open.contains(stance));
    wanted.next().map_or(Stance::PressOn, |(stance, _)| stance)
}
