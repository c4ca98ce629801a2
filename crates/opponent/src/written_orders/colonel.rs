//! `colonel`: gives each brigade an objective, and then writes its orders one brigade at a time.

use galloper_core::{
    chance::Dice,
    table::{Arm, Inches, Junction, Point, Ranking, Side, Whereabouts},
    umpire::{Goal, Voice, count},
};
use galloper_rules::written_orders::{
    Answer, Ending, Letter, Order, Stage, View,
    combat::{Ranks, Stance},
    pace_of,
};

use super::{
    Brief, Command, Notes, Objective, attack,
    chart::Chart,
    defence::{self, Wary},
    objectives::{self, Resolute},
    reserve,
};
use crate::{Task, saddle::vantage};

/// The corps commander keeps this many threat zones from the enemy.
const PRUDENCE: f32 = 1.5;
/// He does not ride to a better place that is nearer than this.
const SETTLED: Inches = Inches(8.0);

pub fn answer(view: &View, brief: Brief, notes: &mut Notes, dice: &mut Dice) -> Answer {
    let (side, stage) = (brief.side, view.next_step().map(|step| step.stage));
    if stage == Some(Stage::Stance) {
        return Answer::Stance(stance(view, brief));
    }
    let chart = Chart::new(view, brief);
    let mut brigades = set_objectives(&chart, brief, notes, dice);
    let letter = |brigade: &&Command| {
        let order = order_for(brigade, notes.objectives.get(&brigade.id)?, &chart)?;
        Some(Letter { to: brigade.id, order }).filter(|letter| letter.check(view, side).is_ok())
    };
    if stage != Some(Stage::FirstOrders) {
        brigades.sort_by_key(|brigade| brigade.id);
        let letters = brigades.iter().filter_map(letter).collect();
        // A player who delegates still moves his own commander.
        let commander = match brief.delegates {
            Some(_) => None,
            None if view.is_from_the_saddle() => vantage(view, side),
            None => headquarters(&brigades, &chart),
        };
        return Answer::Dispatch { letters, commander };
    }
    let at_the_entry = |brigade: &Command| {
        let line = view.setup.command(brigade.id).entries[..1].to_vec();
        let letter = Letter { to: brigade.id, order: Order { line, ending: Ending::Hold } };
        (brigade.whereabouts == Whereabouts::Awaited).then_some(letter)
    };
    let letters =
        brigades.iter().filter_map(|b| Some((*b, letter(b).or_else(|| at_the_entry(b))?)));
    let mut letters = Vec::from_iter(letters);
    // Horse leads, so as not to be held to the pace of the foot, then those with furthest to go.
    letters.sort_by_key(|(brigade, letter)| {
        std::cmp::Reverse((pace_of(brigade, &view.setup).0 as u32, letter.order.line.len()))
    });
    Answer::FirstOrders(letters.into_iter().map(|(_, letter)| letter).collect())
}

/// A side with exits to reach makes for them. If there is anything else to fight for, it sends only
/// one brigade more than it needs, and keeps the rest for that. Returns the brigades of the brief, in
/// the order in which they were thought of.
pub fn set_objectives<'a>(
    chart: &'a Chart<'a>,
    brief: Brief,
    notes: &mut Notes,
    dice: &mut Dice,
) -> Vec<&'a Command> {
    let (view, side) = (chart.view, chart.side);
    let mut all: Vec<_> =
        view.forces.of(side).filter(|it| it.whereabouts.in_play() && brief.covers(it.id)).collect();
    dice.shuffle(&mut all);
    let goals = |side| view.setup.victory.goals.iter().filter(move |goal| goal.side() == side);
    let exits = |side| -> Vec<Junction> {
        goals(side).flat_map(|Goal::Exit { by, .. }| by).copied().collect()
    };
    let (ours, theirs) = (exits(side), exits(side.enemy()));
    let mut brigades = all.clone();
    brigades.retain(|brigade| {
        let set = brief
            .tasks
            .get(&brigade.id)
            .and_then(|&task| objective_for(brigade, task, &ours, chart));
        let is_free = set.is_none();
        notes.objectives.extend(set.map(|objective| (brigade.id, objective)));
        is_free
    });
    let has_objectives = !view.setup.victory.objectives.is_empty();
    let to_go = goals(side).map(|goal| goal.progress(&view.whereabouts()));
    let to_send = match to_go.map(|(done, needed)| needed.saturating_sub(done)).min() {
        None => 0,
        Some(_) if theirs.is_empty() && !has_objectives => brigades.len(),
        Some(needed) => brigades.len().min(needed + 1),
    };
    let mut by_role = brigades;
    by_role.sort_by_key(|b| !matches!(notes.objectives.get(&b.id), Some(Objective::BreakOut(_))));
    let mut guards = by_role.split_off(to_send);
    guards.extend(attack::plan(by_role, &ours, chart, notes, dice));
    let reserve = if chart.style.keeps_a_reserve {
        reserve::withhold(&mut guards, chart, notes)
    } else {
        None
    };
    post_guards(guards.clone(), &theirs, chart, notes, dice);
    if let Some(brigade) = reserve {
        match reserve::post(brigade, chart, notes) {
            Some(post) => _ = notes.objectives.insert(brigade.id, Objective::Guard(post)),
            None => {
                notes.reserve = None;
                guards.push(brigade);
                post_guards(guards, &theirs, chart, notes, dice);
            }
        }
    }
    // He commits it by giving it a route.
    notes.reserve.take_if(|id| brief.routes.contains_key(id));
    for (&id, line) in brief.routes {
        let is_out = line.last().is_some_and(|last| ours.contains(last));
        notes.objectives.insert(
            id,
            if is_out { Objective::BreakOut(line.clone()) } else { Objective::March(line.clone()) },
        );
    }
    all
}

/// Shares brigades out between the objectives and the roads to the enemy's `exits`.
fn post_guards<'a>(
    mut guards: Vec<&'a Command>,
    exits: &[Junction],
    chart: &'a Chart<'a>,
    notes: &mut Notes,
    dice: &mut Dice,
) {
    if !chart.view.setup.victory.objectives.is_empty() {
        // Against an enemy who can win by marching off, half stay to stop him.
        let kept_back = if exits.is_empty() { 0 } else { guards.len().div_ceil(2) };
        guards.sort_by_key(|brigade| brigade.id);
        objectives::plan(&guards.split_off(kept_back), chart, notes);
    }
    if !guards.is_empty() {
        defence::plan(&guards, exits, chart, notes, dice);
    }
}

/// What a task comes to on the roads, if the brigade can get there.
fn objective_for(
    brigade: &Command,
    task: Task,
    exits: &[Junction],
    chart: &Chart,
) -> Option<Objective> {
    let at = task.place(chart.view)?;
    let goal = chart.roads.junctions().iter().least_by(|site| site.at.distance(at))?.number;
    let (present, lines) =
        (chart.expected_line(brigade), chart.lines_to(brigade, &Wary, |it| it == goal));
    lines.cost(goal)?;
    Some(match exits.contains(&goal) {
        true if present.last() == Some(&goal) => Objective::BreakOut(present.to_vec()),
        true => Objective::BreakOut(lines.to(goal)),
        false => Objective::Guard(goal),
    })
}

/// The order that one brigade needs to gain its objective, unless it has it already.
pub fn order_for(brigade: &Command, objective: &Objective, chart: &Chart) -> Option<Order> {
    let expected = chart.expected_line(brigade);
    match objective {
        Objective::BreakOut(line) => {
            (line != expected).then(|| Order { line: line.clone(), ending: Ending::Exit })
        }
        Objective::March(line) => (line != expected && !line.is_empty())
            .then(|| Order { line: line.clone(), ending: Ending::Hold }),
        Objective::Take(post) | Objective::Gather { at: post, .. } => {
            (!chart.is_bound_for(brigade, *post)).then(|| Order {
                line: chart.lines_to(brigade, &Resolute, |it| it == *post).to(*post),
                ending: Ending::Hold,
            })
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
    let heads: Vec<Point> = brigades.iter().filter_map(|b| b.state.head(chart.roads)).collect();
    let enemy = view.forces.crowd(chart.side.enemy());
    let places = chart.roads.junctions().iter().map(|site| site.at);
    let safe = places.filter(|&at| !enemy.reaches(at, view.setup.values.threat * PRUDENCE));
    let riding = |at: &Point| heads.iter().map(|head| head.distance(*at)).sum::<f32>();
    let best = safe.least_by(riding)?;
    let moves = Inches::between(rider.bound_for.unwrap_or(rider.at), best) > SETTLED;
    (moves && view.setup.ground.bears_rider(best)).then_some(best)
}

/// From the saddle the stance is the senior brigadier's, and a rash one is slower to stand.
pub fn stance_in_character(view: &View, side: Side) -> Stance {
    let mut engaged = view.state.combat.iter().flat_map(|it| &it.brigades);
    let senior = engaged.find_map(|&id| view.forces.command(id).filter(|it| it.side == side));
    let mut brief = Brief::colonels(side);
    brief.style.stands_at *= match senior.map(|it| it.state.voice()) {
        Some(Voice::Rash) => 1.5,
        Some(Voice::Cautious) => 0.5,
        Some(Voice::Plain) | None => 1.0,
    };
    stance(view, brief)
}

/// Whoever has the better fire wants the approach to last, and only units that reach contact count
/// for an attacker, so horse waits for foot that is worth having.
fn stance(view: &View, Brief { side, style, .. }: Brief) -> Stance {
    let ranks = Ranks::of(&view.forces);
    let stands = |side, arm| -> u32 {
        ranks.deployed(side).filter(|unit| unit.arm == arm).map(|unit| u32::from(unit.stands)).sum()
    };
    let (foot, horse) = (stands(side, Arm::Foot), stands(side, Arm::Horse));
    let fire = |side| (stands(side, Arm::Foot) + 2 * stands(side, Arm::Guns)) as f32;
    let open = Stance::open_to(side, &view.state, &ranks);
    let wanted = [
        (Stance::Stand, fire(side) >= fire(side.enemy()) * style.stands_at),
        (Stance::Together, !open.contains(&Stance::Stand) && foot * 2 >= horse),
    ];
    let mut wanted = wanted.into_iter().filter(|(stance, wise)| *wise && open.contains(stance));
    wanted.next().map_or(Stance::PressOn, |(stance, _)| stance)
}

/// What an answer comes to and why, as a clause.
pub fn reason(answer: &Answer) -> String {
    let letters = match answer {
        Answer::Stance(Stance::Stand) => {
            return "stand, for a long approach gives our foot most fire".to_owned();
        }
        Answer::Stance(Stance::Together) => {
            return "keep together, for only those who reach contact count".to_owned();
        }
        Answer::Stance(Stance::PressOn) => {
            return "press on, for a long approach would not favour us".to_owned();
        }
        Answer::FirstOrders(letters) | Answer::Dispatch { letters, .. } => letters,
    };
    let errands = [
        (Ending::Exit, "by the ways out that are quickest, counting the enemy who bars them"),
        (Ending::Hold, "to hold where they are most use"),
    ];
    let errands = errands.into_iter().filter_map(|(ending, errand)| {
        let brigades = letters.iter().filter(|letter| letter.order.ending == ending).count();
        (brigades > 0).then(|| format!("send {} {errand}", count(brigades, "brigade")))
    });
    let errands = Vec::from_iter(errands);
    if errands.is_empty() {
        "no new order is worth a courier's ride".to_owned()
    } else {
        errands.join("; ")
    }
}
