//! Whether a move rides down a corps commander, and so whether one is in danger.

use galloper_core::table::{
    Body, CommandId, Inches, Plot, Point, RIDER_RADIUS, Ranking, Shape, Side, UnitId, are_within,
};

use super::{Field, Marched, Regiment, Traffic};
use crate::common::marching::{Change, Formation, Move};

/// How far to one side an enemy may go, to get round whatever is in his way.
const DETOURS: [f32; 7] = [0.0, 2.0, -2.0, 4.0, -4.0, 7.0, -7.0];

/// An enemy who could capture a corps commander if he stayed where he is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Peril {
    pub from: UnitId,
    /// With his next move. Otherwise he needs two, which an Action card may give him.
    pub is_imminent: bool,
}

/// Whether a unit touches a rider's base.
pub(super) fn rides_down(body: &Body, rider: Point) -> bool {
    body.is_about(rider, RIDER_RADIUS) && body.distance_to(rider).within(RIDER_RADIUS)
}

impl Field {
    /// The enemy's corps commanders that a move rides down.
    pub fn captures(&self, marched: &Marched) -> Vec<CommandId> {
        let Marched { trail, unit, .. } = marched;
        let passes = |at| {
            let mut near = trail
                .steps()
                .iter()
                .filter(|step| are_within(step.at, at, trail.span() + RIDER_RADIUS + Inches::HAIR));
            near.any(|step| rides_down(&trail.body(step), at))
        };
        let commanders = self.commanders(unit.side.enemy());
        let captures = commanders.filter(|&(_, at)| passes(at) || rides_down(&unit.body, at));
        captures.map(|(corps, _)| corps).collect()
    }

    /// The enemy who is the greatest danger to a side's commander at a place, if any is one.
    pub fn peril(&self, side: Side, at: Point) -> Option<Peril> {
        let reach = |enemy: &Regiment| {
            let paces = [enemy.formation(), Formation::Column];
            let paces = paces.map(|formation| self.values().pace(enemy.arm, formation).road);
            enemy.body.distance_to(at) / paces[0].max(paces[1])
        };
        let mut near = self.of_side(side.enemy()).filter(|enemy| reach(enemy) <= 2.0).peekable();
        near.peek()?;
        // His friends may make way for him.
        let mut table = Traffic::new(self.clone());
        table.field.regiments.retain_commands(|id| self.leader(id).side == side);
        let captors = near.filter_map(|enemy| Some((enemy, moves_to_capture(&table, enemy, at)?)));
        let (enemy, moves) = captors.least_by(|&(enemy, moves)| (moves, reach(enemy)))?;
        Some(Peril { from: enemy.id, is_imminent: moves == 1 })
    }
}

/// The fewest moves in which a unit could ride down a rider, if that is one or two.
fn moves_to_capture(table: &Traffic, unit: &Regiment, rider: Point) -> Option<u8> {
    let captures = |unit: &Regiment| rides_down(&unit.body, rider);
    let mut after_one = Vec::new();
    for moved in approaches(table, unit, rider) {
        if captures(&moved) {
            return Some(1);
        }
        after_one.push(moved);
    }
    let mut after_two = after_one.iter().filter_map(|it| approaches(table, it, rider).next());
    after_two.any(|moved| captures(&moved)).then_some(2)
}

/// Where a unit ends its move by each way of making for a place: straight or round either side, and
/// as it stands or after forming column. The plainest comes first.
fn approaches(table: &Traffic, unit: &Regiment, to: Point) -> impl Iterator<Item = Regiment> {
    let (field, from) = (&table.field, unit.body.pose().at);
    let heading = (to - from).normalize_or(unit.body.pose().facing);
    let column = (!unit.is_in_file()).then_some(Change { is_first: true, facing: heading });
    let changes = [None].into_iter().chain(column.map(Some));
    let ways = changes.flat_map(|change| DETOURS.map(|aside| (change, aside)));
    ways.map(move |(change, aside)| {
        let shape = if change.is_some() { Shape::File } else { unit.body.shape() };
        let bend = field.setup.ground.nearest_inside(from.midpoint(to) + heading.perp() * aside);
        let way = if aside == 0.0 { field.way(shape, from, to) } else { vec![bend, to] };
        let plot = Plot { way, ..Plot::default() };
        table.trial(unit, &Move { unit: unit.id, plot, change, keep_off: Inches::ZERO }).unit
    })
}
