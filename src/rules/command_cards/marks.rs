//! What the overlays draw. Each mark comes from the function that makes the ruling.

use bevy_math::Vec2;

use super::{Field, Leader, Peril, Regiment};
use crate::{
    table::{Arm, CommandId, Inches, Manoeuvre, Outline, Plot, Ranking, Ride, Side, compass},
    umpire::{Line, Mark, Overlay, Reach, Threat, Tone, count},
};

/// The directions in which a unit's reach is tried.
const BEARINGS: u8 = 16;

/// When a ride will end, in words.
pub fn due(ride: Option<&Ride>) -> String {
    ride.map_or("cut off".to_owned(), |ride| count(ride.whole_moves().max(1), "move"))
}

impl Field {
    /// A side's arcs of fire and how far it can move, as the terrain cuts them.
    pub fn threats(&self, side: Side) -> Vec<(Overlay, Mark)> {
        let (values, ground) = (self.values(), &self.setup.ground);
        let zone = |threat, arcs| Mark::Zone { side, threat, reach: Reach::Arcs(arcs) };
        let arc =
            |unit: &Regiment, reach| unit.body.arc(ground, reach, |line| ground.is_clear(line));
        let firers = self.of_side(side).filter_map(|unit| Some((unit, unit.range(values)?)));
        let guns = firers.clone().filter(|(unit, _)| unit.arm == Arm::Guns);
        let close = firers.map(|(unit, range)| {
            arc(unit, if unit.arm == Arm::Guns { values.canister_range } else { range })
        });
        vec![
            (
                Overlay::ThreatZones,
                zone(Threat::Distant, guns.map(|(unit, range)| arc(unit, range)).collect()),
            ),
            (Overlay::ThreatZones, zone(Threat::Close, close.collect())),
            (
                Overlay::ChargeReach,
                zone(Threat::Charge, self.of_side(side).map(|unit| self.reach(unit)).collect()),
            ),
        ]
    }

    /// The ground that a unit could touch by moving straight in any direction.
    fn reach(&self, unit: &Regiment) -> Outline {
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
            let tips = moved.end().blocks().iter().map(|block| block.nearest(from + way * 1e3));
            let tip = tips.most_by(|tip| tip.dot(way)).unwrap_or(from);
            let length = moved.end().pose().at.distance(from)
                + (tip - moved.end().pose().at).dot(way).min(1.0);
            ground.nearest_inside(from + way * length.max(0.5))
        };
        Outline(compass(BEARINGS).map(furthest).collect())
    }

    /// The way that each reserve officer has come, and the way that he has to go.
    pub fn officer_marks(&self) -> Vec<Mark> {
        let marks = self.couriers.iter().filter_map(|rider| {
            let (side, to) = (rider.side, rider.message?.to);
            let ridden = Mark::Route {
                side,
                line: Line::Ridden,
                path: rider.ridden.clone(),
                command: Some(to),
            };
            Some([ridden].into_iter().chain(ride_marks(side, to, self.ride_of(rider))))
        });
        marks.flatten().collect()
    }

    /// The ride of an officer who is about to be sent.
    pub fn posting_marks(&self, brigade: &Leader) -> impl Iterator<Item = Mark> + use<> {
        ride_marks(brigade.side, brigade.id, self.ride_to(brigade))
    }

    pub fn warning(&self, peril: Peril) -> String {
        let when = if peril.is_imminent { "one move" } else { "two moves" };
        format!("{} can capture him in {when}", self.unit_name(peril.from))
    }
}

fn ride_marks(side: Side, to: CommandId, ride: Option<Ride>) -> impl Iterator<Item = Mark> {
    let command = Some(to);
    ride.into_iter().flat_map(move |ride| {
        let path = ride.path();
        let at = path.at(Inches(path.length().0 / 2.0)).0;
        let note = Mark::Note {
            at,
            text: format!("officer: {}", due(Some(&ride))),
            tone: Tone::Plain,
            command,
        };
        [Mark::Route { side, line: Line::ToRide, path, command }, note]
    })
}
