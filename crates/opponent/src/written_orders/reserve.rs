//! The marshal's reserve: a brigade that waits where the roads to the others' posts meet, until the
//! enemy shows which of them he is making for.

use galloper_core::table::{Arm, Inches, Junction, Ranking};
use galloper_rules::written_orders::pace_of;

use super::{
    Command, Notes, Objective,
    chart::{Chart, strength},
};

/// He keeps one if he has at least so many brigades to post.
const OUT_OF: usize = 4;

/// It is called for once an enemy is this far by road from a friend's post, or when it has no more
/// than so many turns to spare for the march to the furthest.
const WARNING: Inches = Inches(24.0);
const TO_SPARE: f32 = 3.0;

/// How much its march to where it waits counts, beside its march from there to each post.
const FIRST_MARCH: f32 = 0.6;

/// Takes it out of `brigades`, unless it is now called for. It is chosen with the first orders.
pub fn withhold<'a>(
    brigades: &mut Vec<&'a Command>,
    chart: &Chart<'a>,
    notes: &mut Notes,
) -> Option<&'a Command> {
    let still_waits =
        |&it: &&Command| notes.reserve == Some(it.id) && !is_called_for(it, brigades, chart);
    let index = match chart.view.clock.turn {
        0 => choose(brigades, chart),
        _ => brigades.iter().position(still_waits),
    };
    notes.reserve = index.map(|index| brigades[index].id);
    index.map(|index| brigades.remove(index))
}

/// The last to arrive. Of those it is the fastest, and then the weakest.
fn choose(brigades: &[&Command], chart: &Chart) -> Option<usize> {
    let can_close = |it: &Command| it.units.iter().any(|unit| unit.arm != Arm::Guns);
    let fit =
        brigades.iter().enumerate().filter(|(_, it)| brigades.len() >= OUT_OF && can_close(it));
    let best =
        fit.most_by(|(_, it)| (chart.wait_of(it), pace_of(it, &chart.view.setup), -strength(it)));
    best.map(|(index, _)| index)
}

/// Until it is on the table, only the clock calls for it.
fn is_called_for<'a>(reserve: &Command, brigades: &[&'a Command], chart: &Chart<'a>) -> bool {
    let is_on_table = |it: &Command| it.bases().next().is_some();
    let is_threatened = |post| {
        let mut enemies = chart.view.forces.of(chart.side.enemy()).filter(|it| is_on_table(it));
        enemies.any(|it| chart.way_to(it, post).is_some_and(|way| way < WARNING))
    };
    let turns = chart.turns_left() - chart.wait_of(reserve) - chart.courier_delay(reserve);
    let reach = pace_of(reserve, &chart.view.setup) * (turns - TO_SPARE);
    let is_far = |post| chart.way_to(reserve, post).is_none_or(|way| way > reach);
    let mut posts = brigades.iter().filter_map(|it| chart.expected_post(it));
    posts.any(|post| is_far(post) || is_on_table(reserve) && is_threatened(post))
}

/// Where it waits, once the rest have their objectives. It stays where it was first sent.
/// `None` if no junction that it could reach before the enemy has roads to them all.
pub fn post<'a>(reserve: &'a Command, chart: &Chart<'a>, notes: &Notes) -> Option<Junction> {
    if chart.view.clock.turn > 0 {
        return chart.expected_post(reserve);
    }
    let others = notes.objectives.iter().filter(|&(&id, _)| id != reserve.id);
    let posts = Vec::from_iter(others.filter_map(|(_, objective)| match *objective {
        Objective::Guard(post)
        | Objective::Take(post)
        | Objective::Gather { to_take: post, .. } => Some(post),
        Objective::BreakOut(_) | Objective::March(_) => None,
    }));
    let cost = |at: Junction| {
        let way = chart.way_to(reserve, at)?;
        let enemies = chart.view.forces.of(chart.side.enemy());
        let mut arrivals =
            enemies.filter_map(|it| Some(chart.turns_for(it, chart.way_to(it, at)?)));
        let is_safe = arrivals.all(|his| his > chart.turns_for(reserve, way));
        let legs =
            posts.iter().map(|&post| Some(way * FIRST_MARCH + chart.roads.distance(at, post)?));
        let is_free = is_safe && !posts.contains(&at) && !chart.view.setup.ground.leads_off(at);
        Some((at, legs.sum::<Option<Inches>>()?)).filter(|_| is_free)
    };
    let costs = chart.roads.junctions().iter().filter_map(|site| cost(site.number));
    costs.least_by(|&(_, cost)| cost).map(|(at, _)| at)
}
