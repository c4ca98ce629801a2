//! What the overlays draw. Each mark comes from the function that makes the ruling.

use bevy_math::Vec2;

use super::{Field, Leader, Peril, Regiment};
use crate::{
    table::{Arm, CommandId, Manoeuvre, Outline, Plot, Point, Ranking, Ride, Side, compass},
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

    /// The way that a side's reserve officers have to go. Those for the brigade that is `picked`,
    /// on either side, have the way that they have come too, and the time that they will take.
    pub fn officer_marks(&self, side: Option<Side>, picked: Option<CommandId>) -> Vec<Mark> {
        let mut marks = Vec::new();
        for rider in &self.couriers {
            let Some(to) = rider.message.map(|errand| self.leader(errand.to)) else { continue };
            let (is_picked, command) = (picked == Some(to.id), Some(to.id));
            if is_picked {
                marks.push(Mark::Route {
                    side: to.side,
                    line: Line::Ridden,
                    path: rider.ridden.clone(),
                    command,
                });
            }
            if is_picked || side.is_none_or(|side| side == rider.side) {
                marks.extend(
                    self.ride_of(rider)
                        .iter()
                        .flat_map(|ride| self.ride_marks(to, ride, is_picked)),
                );
            }
        }
        marks
    }

    /// The ride of an officer who is about to be sent.
    pub fn posting_marks(&self, brigade: &Leader) -> Vec<Mark> {
        self.ride_to(brigade).iter().flat_map(|ride| self.ride_marks(brigade, ride, true)).collect()
    }

    fn ride_marks(&self, to: &Leader, ride: &Ride, is_tagged: bool) -> Vec<Mark> {
        let (path, command) = (ride.path(), Some(to.id));
        let at = path.at(path.length() * 0.5).0;
        let text = format!("to {}: {}", self.setup.command(to.id).name, due(Some(ride)));
        let tag = is_tagged.then_some(Mark::Note { at, text, tone: Tone::Plain, command });
        [Mark::Route { side: to.side, line: Line::ToRide, path, command }]
            .into_iter()
            .chain(tag)
            .collect()
    }

    /// The warning round a commander at a place.
    pub fn alarm(&self, corps: CommandId, at: Point, peril: Peril) -> Option<Mark> {
        let (from, name) =
            (self.regiment(peril.from)?.body.centre(), &self.setup.command(corps).name);
        let text = if peril.is_imminent {
            format!("{name} can be captured!")
        } else {
            "Enemy two moves off".to_owned()
        };
        Some(Mark::Alarm { at, from, text, is_urgent: peril.is_imminent })
    }

    pub fn warning(&self, peril: Peril) -> String {
        let when = if peril.is_imminent { "one move" } else { "two moves" };
        format!("{} can capture him in {when}", self.unit_name(peril.from))
    }
}
