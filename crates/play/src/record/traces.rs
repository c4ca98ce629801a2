//! What a turn left on the table: who went where, and who is gone.

use galloper_core::{
    table::{Inches, Path, Piece, Point, Side, Whereabouts},
    umpire::{LogEntry, Muster, View},
};

/// A shorter move than this would be hidden by the stands that made it.
const LEAST_MOVE: Inches = Inches(1.5);

#[derive(Clone, Debug, PartialEq)]
pub enum Trace {
    Move(Side, Path),
    /// A courier's.
    Ride(Side, Path),
    /// Where a unit last stood that has been destroyed or driven off.
    Loss(Side, Point),
}

/// The traces of what happened between two moments, with those events.
pub fn traces<'a>(
    [before, after]: [&View; 2],
    events: impl Iterator<Item = &'a LogEntry>,
) -> Vec<Trace> {
    let motions = events.filter_map(|event| Some((event.side?, event.motion.as_ref()?)));
    let mut traces: Vec<Trace> = motions
        .filter_map(|(side, (piece, track))| match *piece {
            Piece::Courier(_) => Some(Trace::Ride(side, track.clone())),
            // A brigade's track starts behind its tail.
            Piece::Command(id) => {
                let head = before.forces.command(id)?.bases().next();
                let start = head.map_or(Inches::ZERO, |head| track.closest(head.centre).0);
                Some(Trace::Move(side, track.part(start, track.length())))
            }
            _ => None,
        })
        .collect();
    for (was, now) in before.forces.commands.iter().zip(&after.forces.commands) {
        let marches_by_road = before.setup.rules.muster == Muster::ByRoad;
        for piece in was.units.iter().map(|unit| Piece::Unit(unit.id)) {
            match [before, after].map(|moment| moment.forces.place_of(piece)) {
                [Some(from), Some(to)] if !marches_by_road => {
                    traces.push(Trace::Move(was.side, vec![from, to].into()));
                }
                [Some(at), None] if !matches!(now.whereabouts, Whereabouts::Exited(_)) => {
                    traces.push(Trace::Loss(was.side, at));
                }
                _ => {}
            }
        }
    }
    traces.retain(|trace| match trace {
        Trace::Move(_, path) | Trace::Ride(_, path) => path.length() >= LEAST_MOVE,
        Trace::Loss(..) => true,
    });
    traces
}
