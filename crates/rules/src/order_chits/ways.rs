//! The ways that one side's couriers can take past the enemy as he stands now. They share them, so
//! that none is searched for twice.

use std::{borrow::Cow, cell::RefCell, collections::BTreeMap};

use galloper_core::table::{Crowd, Inches, Point, Ride, Side};

use super::Field;

/// Riders go round the enemy with this much to spare.
pub(crate) const BERTH: Inches = Inches(0.25);

pub struct Ways<'a> {
    pub(crate) field: &'a Field,
    pub(crate) enemy: Crowd,
    /// `None` where a rider is cut off.
    found: RefCell<BTreeMap<Stretch, Option<Ride>>>,
}

/// The ends of a ride, and in a fog the place from which the rider knows the enemy, bit for bit.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Stretch([[u32; 2]; 2], Option<[u32; 2]>);

impl Field {
    pub fn ways(&self, side: Side) -> Ways<'_> {
        Ways { field: self, enemy: self.crowd(side.enemy()), found: RefCell::default() }
    }
}

impl Ways<'_> {
    /// The whole ride, and the moves that it takes to each waypoint. A waypoint that cannot be
    /// reached is passed over.
    pub(crate) fn route(&self, from: Point, via: &[Point], to: Point) -> Option<(Ride, Vec<f32>)> {
        let setup = &self.field.setup;
        let known = setup.values.of_sight().known_to_rider(&self.enemy, from);
        let bits = |point: Point| point.to_array().map(f32::to_bits);
        let seen_from = matches!(known, Cow::Owned(_)).then(|| bits(from));
        let leg = |ends: [Point; 2]| {
            let search = || setup.riding.quickest(&setup.ground, ends, &known, BERTH);
            let stretch = Stretch(ends.map(bits), seen_from);
            self.found.borrow_mut().entry(stretch).or_insert_with(search).clone()
        };
        let (mut ride, mut at, mut moves) = (Ride::straight([from; 2], 0.0), from, Vec::new());
        for &waypoint in via {
            if let Some(leg) = leg([at, waypoint]) {
                ride = ride.then(leg);
                at = waypoint;
            }
            moves.push(ride.moves());
        }
        Some((ride.then(leg([at, to])?), moves))
    }
}
