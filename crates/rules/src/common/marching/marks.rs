//! The ground that a side threatens, from the functions that make the rulings.

use bevy_math::Vec2;
use galloper_core::{
    table::{Inches, Manoeuvre, Outline, Plot, Ranking, Side, compass},
    umpire::{Mark, Overlay, Reach, Threat},
};

use super::Marching;
use crate::common::{Field, Regiment};

/// The directions in which a unit's reach is tried.
const BEARINGS: u8 = 16;

impl<R: Marching> Field<R> {
    /// A unit's arc out to some length, as the terrain cuts it.
    pub fn arc(&self, unit: &Regiment<R>, reach: Inches) -> Outline {
        let ground = &self.setup.ground;
        unit.body.arc(ground, reach, |line| ground.is_clear(line))
    }

    /// A side's arcs of fire and how far it can move.
    pub fn threats(&self, side: Side) -> Vec<(Overlay, Mark)> {
        let zone = |threat, arcs| Mark::Zone { side, threat, reach: Reach::Arcs(arcs) };
        let firers = self.of_side(side).filter(|unit| !unit.is_in_file());
        let firers = firers.filter_map(|unit| Some((unit, R::ranges(unit, self.values())?)));
        let distant = firers.clone().filter(|(_, [close, long])| close < long);
        let distant = distant.map(|(unit, [_, long])| self.arc(unit, long));
        let close = firers.map(|(unit, [close, _])| self.arc(unit, close));
        let reach = self.of_side(side).map(|unit| self.reach(unit));
        vec![
            (Overlay::ThreatZones, zone(Threat::Distant, distant.collect())),
            (Overlay::ThreatZones, zone(Threat::Close, close.collect())),
            (Overlay::ChargeReach, zone(Threat::Charge, reach.collect())),
        ]
    }

    /// The ground that a unit could touch by moving straight in any direction.
    fn reach(&self, unit: &Regiment<R>) -> Outline {
        let (ground, pace, from) =
            (&self.setup.ground, unit.pace(self.values()), unit.body.pose().at);
        let furthest = |turn: Vec2| {
            let way = turn.rotate(unit.body.pose().facing);
            let moved = Manoeuvre::new(
                ground,
                &unit.body,
                &Plot::to(from + way * (pace.road * 2.0), None),
                pace,
            );
            let end = moved.end();
            let tips = end.blocks().iter().map(|block| block.nearest(from + way * 1e3));
            let tip = tips.most_by(|tip| tip.dot(way)).unwrap_or(from);
            let length = end.pose().at.distance(from) + (tip - end.pose().at).dot(way).min(1.0);
            ground.nearest_inside(from + way * length.max(0.5))
        };
        Outline(compass(BEARINGS).map(furthest).collect())
    }
}
