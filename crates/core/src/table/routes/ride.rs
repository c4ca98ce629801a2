//! A rider's route, and how far along it one move takes him.

use crate::table::{Inches, Path, Point};

/// Rounding must not leave a rider a hair short of a ride of a whole number of moves.
const GRACE: f32 = 1e-4;

/// How far a rider goes in one move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pace {
    pub road: Inches,
    pub country: Inches,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Leg {
    pub to: Point,
    pub by_road: bool,
    /// The share of a move that it takes.
    pub moves: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Ride {
    pub(crate) from: Point,
    pub(crate) legs: Vec<Leg>,
}

/// One move's worth of a ride.
#[derive(Clone, Debug, PartialEq)]
pub struct Stint {
    pub path: Path,
    pub road: Inches,
    pub country: Inches,
    pub arrives: bool,
}

impl Ride {
    /// A straight ride across country that takes so many moves.
    pub fn straight([from, to]: [Point; 2], moves: f32) -> Self {
        Self { from, legs: vec![Leg { to, by_road: false, moves }] }
    }

    /// This ride, and then another from where it ends.
    pub fn then(mut self, onward: Self) -> Self {
        self.legs.extend(onward.legs);
        self
    }

    pub fn moves(&self) -> f32 {
        self.legs.iter().map(|leg| leg.moves).sum()
    }

    /// The move in which it ends.
    pub fn whole_moves(&self) -> u16 {
        (self.moves() - GRACE).ceil() as u16
    }

    pub fn path(&self) -> Path {
        [self.from].into_iter().chain(self.legs.iter().map(|leg| leg.to)).collect()
    }

    /// Rides for one move. A mixed ride is paid pro rata.
    pub fn one_move(&self) -> Stint {
        let mut stint = Stint::resting(self.from);
        let (mut at, mut left) = (self.from, 1.0);
        for leg in &self.legs {
            let whole = leg.moves <= left + GRACE;
            let to = if whole { leg.to } else { at.lerp(leg.to, left.max(0.0) / leg.moves) };
            // Rounding must not take him off the table when he rides along its edge.
            let to = to.clamp(at.min(leg.to), at.max(leg.to));
            let ridden = if leg.by_road { &mut stint.road } else { &mut stint.country };
            *ridden += Inches::between(at, to);
            stint.path.push(to);
            if !whole {
                return stint;
            }
            at = to;
            left -= leg.moves;
        }
        Stint { arrives: true, ..stint }
    }
}

impl Stint {
    /// A move spent going nowhere.
    pub fn resting(at: Point) -> Self {
        let path = Path::from(vec![at]);
        Self { path, road: Inches::ZERO, country: Inches::ZERO, arrives: false }
    }

    pub fn end(&self) -> Point {
        self.path.end().expect("a stint starts where the rider is")
    }
}
