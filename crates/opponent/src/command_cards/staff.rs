//! The colonel's staff: where his reserve officers go, and where his corps commanders keep.

use std::collections::BTreeMap;

use galloper_core::table::{CommandId, Point, Ranking, Side, compass, mean};
use galloper_rules::command_cards::{Field, Leader};

use super::style::Style;
use crate::fieldcraft::from_the_edge;

/// For each inch that he is within so many of an enemy's moves, a commander would go so many inches
/// further from his brigades.
const CAUTION: [(f32, f32); 2] = [(1.3, 8.0), (2.05, 2.5)];
/// He does not stir for less than this gain, in inches.
const TROUBLE: f32 = 7.0;

/// Every officer who can be sent is, for Status brings Command Points. The lowest Status is served
/// first, and of equals the brigade that is nearest the enemy.
pub fn postings(field: &Field, side: Side) -> Vec<CommandId> {
    let (mut sent, enemy) = (Vec::new(), field.crowd(side.enemy()));
    loop {
        let need = |brigade: &&Leader| {
            let coming = field.officers_riding_to(brigade.id)
                + sent.iter().filter(|&&id| id == brigade.id).count();
            (
                brigade.state.status.map_or(0, usize::from) + coming,
                brigade.at.map(|at| enemy.distance_to(at)),
            )
        };
        let Some(brigade) = field.vacancies(side, &sent).least_by(need).map(|brigade| brigade.id)
        else {
            return sent;
        };
        sent.push(brigade);
    }
}

/// Each commander rides as near to his brigades as is safe. `field` has them where they will be.
pub fn rides(field: &Field, side: Side, style: &Style) -> BTreeMap<CommandId, Point> {
    field
        .commanders(side)
        .filter_map(|(corps, at)| Some((corps, refuge(field, side, (corps, at), style)?)))
        .collect()
}

fn refuge(
    field: &Field,
    side: Side,
    (corps, now): (CommandId, Point),
    style: &Style,
) -> Option<Point> {
    const BEARINGS: u8 = 12;
    let (ground, pace) = (&field.setup.ground, field.values().horse_move);
    let middle =
        mean(field.brigades_in(corps).filter_map(|(brigade, _)| brigade.at)).unwrap_or(now);
    let cost = |at: Point| {
        let exposure = field.of_side(side.enemy()).map(|enemy| {
            let (reach, gap) = (enemy.pace(field.values()).road, enemy.body.distance_to(at));
            let short = CAUTION
                .map(|(moves, weight)| (reach * moves * style.caution - gap).0.max(0.0) * weight);
            let short: f32 = short.iter().sum();
            // A line cannot cross a river at all, and a column must go round by a bridge.
            let is_screened = short > 0.0 && ground.river_between(enemy.body.centre(), at);
            short * if is_screened { 0.4 } else { 1.0 }
        });
        let cornered = (4.0 - from_the_edge(ground, at).0).max(0.0);
        let (_, from_home) = field.setup.armies[side].baseline.measure(ground.size(), at);
        exposure.fold(0.0, f32::max) + at.distance(middle) + cornered + style.homeward * from_home.0
    };
    let spots =
        compass(BEARINGS).flat_map(|way| [0.3, 0.6, 1.0].map(|share| now + way * pace * share));
    let to_beat = cost(now) - TROUBLE;
    let mut spots: Vec<(f32, Point)> = spots
        .filter(|&at| ground.bears_rider(at))
        .map(|at| (cost(at), at))
        .filter(|&(cost, _)| cost < to_beat)
        .collect();
    spots.sort_by(|a, b| a.0.total_cmp(&b.0));
    // The going, or the enemy, may keep him from getting there in one move.
    let rides = spots
        .into_iter()
        .take(3)
        .filter_map(|(_, to)| Some((cost(field.ride(side, [now, to])?.one_move().end()), to)));
    rides.filter(|&(cost, _)| cost < to_beat).least_by(|&(cost, _)| cost).map(|(_, to)| to)
}
