//! What a turn left on the table: who went where, who fought, and who is gone.

use galloper_core::{
    table::{Inches, Path, Piece, Point, Ranking, Side, UnitId, Whereabouts},
    umpire::{DynView, LogEntry, Muster, Sign},
};

/// A shorter move than this would be hidden by the stands that made it.
const LEAST_MOVE: Inches = Inches(1.5);
/// Units that fight this near to each other are in one melee.
const ONE_MELEE: Inches = Inches(5.0);

#[derive(Clone, Debug, PartialEq)]
pub enum Trace {
    Move(Side, Path),
    /// A courier's.
    Ride(Side, Path),
    /// Where a unit last stood that has been destroyed or driven off.
    Loss(Side, Point),
    /// Where a unit stands that has had so many boxes crossed off.
    Toll(Point, u8),
    Fire(Side, [Point; 2]),
    Melee(Point),
    /// An order that has failed or a leader who has fallen, in a word or two.
    Setback(Point, &'static str),
}

impl Trace {
    pub fn points(&self) -> &[Point] {
        match self {
            Self::Move(_, path) | Self::Ride(_, path) => path.points(),
            Self::Fire(_, line) => line,
            Self::Loss(_, at) | Self::Toll(at, _) | Self::Melee(at) | Self::Setback(at, _) => {
                std::slice::from_ref(at)
            }
        }
    }
}

/// Each unit that has had boxes crossed off between two moments, and how many. It is net of any
/// that were won back.
pub fn tolls([before, after]: [&DynView; 2]) -> impl Iterator<Item = (UnitId, u8)> {
    let tracks = Side::BOTH.map(|side| before.tracks(side).into_iter().zip(after.tracks(side)));
    let lost = tracks.into_iter().flatten();
    lost.map(|(was, now)| (now.unit, now.crossed.saturating_sub(was.crossed))).filter(|it| it.1 > 0)
}

fn of_sign(event: &LogEntry, [before, after]: [&DynView; 2]) -> Option<Trace> {
    let place = |piece| after.forces.place_of(piece).or_else(|| before.forces.place_of(piece));
    Some(match event.sign? {
        Sign::Fight { on, line: Some(line), .. } => {
            Trace::Fire(after.setup.unit(on).0.side.enemy(), line)
        }
        // It is over, and the loser may be far away.
        Sign::Fight { on, .. } => {
            let ends = [before, after].map(|it| it.forces.place_of(Piece::Unit(on)));
            let enemy = after.forces.crowd(after.setup.unit(on).0.side.enemy());
            let ends = ends.into_iter().flatten();
            Trace::Melee(ends.least_by(|&at| enemy.distance_to(at))?)
        }
        Sign::Setback(piece, words) => Trace::Setback(place(piece)?, words),
        Sign::Fall(piece) => Trace::Setback(place(piece)?, "leader falls"),
        Sign::Arrival => return None,
    })
}

/// The traces of what happened between two moments, with those events.
pub fn traces<'a>(
    [before, after]: [&DynView; 2],
    events: impl Iterator<Item = &'a LogEntry> + Clone,
) -> Vec<Trace> {
    let motions = events.clone().filter_map(|event| Some((event.side?, event.motion.as_ref()?)));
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
        let has_marched_off =
            matches!(now.whereabouts, Whereabouts::Exited(_)) || was.resolve.is_beaten();
        // A marker that is moved by fresh news has not marched so far in one turn.
        let was_watched = before.age_of(was.id).is_none();
        let units = was.units.iter().filter(|unit| !after.is_lost_to_sight(unit.id));
        for piece in units.map(|unit| Piece::Unit(unit.id)) {
            match [before, after].map(|moment| moment.forces.place_of(piece)) {
                [Some(from), Some(to)] if !marches_by_road && was_watched => {
                    traces.push(Trace::Move(was.side, vec![from, to].into()));
                }
                [Some(at), None] if !has_marched_off => {
                    traces.push(Trace::Loss(was.side, at));
                }
                _ => {}
            }
        }
    }
    traces.retain(|trace| match trace {
        Trace::Move(_, path) | Trace::Ride(_, path) => path.length() >= LEAST_MOVE,
        _ => true,
    });
    for trace in events.filter_map(|event| of_sign(event, [before, after])) {
        let is_same_melee = |other: &Trace| match (other, &trace) {
            (Trace::Melee(one), Trace::Melee(other)) => Inches::between(*one, *other) < ONE_MELEE,
            _ => *other == trace,
        };
        if !traces.iter().any(is_same_melee) {
            traces.push(trace);
        }
    }
    let toll = |(unit, lost)| Some(Trace::Toll(after.forces.place_of(Piece::Unit(unit))?, lost));
    traces.extend(tolls([before, after]).filter_map(toll));
    traces
}
