//! The end of a combat: the winner re-forms to march on, and the loser retires along the road.

use bevy_ecs::prelude::*;
use pathfinding::directed::dijkstra::dijkstra_reach;

use super::Inset;
use crate::{
    rules::written_orders::{
        Command, Event, Forces, Part, Pieces, Posture, Setup, Umpire,
        column::{self, Surroundings},
        threat::Threats,
    },
    table::{Base, Column, Crowd, Inches, Junction, Path, Post, Whereabouts},
};

/// A road may bend this much back towards the enemy and still be a way of retreat.
const BEND: Inches = Inches(1.0);
/// The road that a brigade came by is preferred to any less than this many times as short.
const STRANGE_ROAD: f32 = 3.0;
/// A road of retreat is at most this many times the distance to be gained from the victors.
const LONGEST: f32 = 1.5;
/// Finding room may take a brigade on to this many times.
const FURTHEST: f32 = 2.0;
/// How much further a brigade retires so as to stay in one piece.
const TO_KEEP_TOGETHER: Inches = Inches(5.0);
/// How many posts of road are found behind a retired brigade, for its tail and for friends.
const ROOM_BEHIND: usize = 45;

pub fn retire(mut umpire: Umpire, mut pieces: Pieces, mut inset: ResMut<Inset>) {
    let (setup, loser) = (umpire.setup(), umpire.step().side);
    let Some(combat) = inset.combat.take() else { return };
    let mut forces = pieces.forces();
    let fought = |brigade: &Command| combat.brigades.contains(&brigade.id);
    let victors = forces.of(loser.enemy()).filter(|c| fought(c)).map(Command::bases).collect();
    let threats = Threats::to(loser, &forces, &setup);
    let retreat = Retreat { setup: &setup, victors: &victors, threats: &threats };

    for index in 0..forces.commands.len() {
        let mut brigade = forces.commands[index].clone();
        if !fought(&brigade) {
            continue;
        }
        brigade.units.iter_mut().for_each(|unit| unit.troops.part = Part::NotEngaged);
        if brigade.side == loser && !brigade.units.is_empty() {
            retreat.carry_out(&mut brigade, &forces, &mut umpire);
        } else if matches!(brigade.standing.posture, Posture::Halted { .. }) {
            brigade.standing.posture = Posture::Marching;
        }
        if brigade.units.is_empty() {
            (brigade.whereabouts, brigade.standing.posture) =
                (Whereabouts::Destroyed, Posture::Holding);
            umpire.announce(brigade.side, Event::Destroyed { brigade: brigade.id });
        }
        pieces.put_back(&brigade, brigade.brigadier(&setup));
        forces.commands[index] = brigade;
    }
}

struct Retreat<'a> {
    setup: &'a Setup,
    victors: &'a Crowd,
    threats: &'a Threats<'a>,
}

impl Retreat<'_> {
    fn carry_out(&self, brigade: &mut Command, forces: &Forces, umpire: &mut Umpire) {
        let (id, side, values) = (brigade.id, brigade.side, &self.setup.values);
        let (ground, roads) = (&self.setup.ground, self.setup.ground.roads());
        brigade.standing.posture = Posture::Reforming;

        let roads_back = self.roads_back(brigade);
        let is_safe = |post: Post| {
            self.victors.distance_to(roads.at(post)) >= values.retreat
                && !self.threats.all.reaches(roads.at(post), values.threat + BEND)
        };
        // Each road is tried from the first safe post on it.
        let is_refuge =
            |road: &&Vec<Post>| road.iter().position(|&post| is_safe(post)) == Some(road.len() - 1);
        let mut refuges =
            roads_back.iter().filter(|road| is_safe(road[road.len() - 1])).filter(is_refuge);
        if let Some(distance) =
            refuges.find_map(|road| self.fall_back(brigade, forces, road.clone()))
        {
            return umpire.announce(side, Event::Retired { brigade: id, distance });
        }
        if roads_back.iter().any(|road| ground.is_on_edge(roads.at(road[road.len() - 1]))) {
            brigade.place([]);
            brigade.whereabouts = Whereabouts::Fled;
            return umpire.announce(side, Event::Fled { brigade: id });
        }
        umpire.announce(side, Event::Trapped { brigade: id, boxes: values.trapped_boxes });
        brigade.units.retain_mut(|unit| {
            unit.troops.cross_off(values.trapped_boxes);
            if unit.troops.left() == 0 {
                umpire.announce(side, Event::Spent { unit: unit.id });
            }
            unit.troops.left() > 0
        });
    }

    /// The road to every post that a brigade could retire to, best first. None leads back towards
    /// the victors or through any other enemy, and none is so long that losing is a way to travel.
    fn roads_back(&self, brigade: &Command) -> Vec<Vec<Post>> {
        let (roads, trail, values) =
            (self.setup.ground.roads(), &brigade.standing.trail, &self.setup.values);
        let Some(([start, _], _)) = trail.end().and_then(|head| roads.nearest(head)) else {
            return Vec::new();
        };
        let no_nearer = self.victors.distance_to(roads.at(start)).min(values.threat) - BEND;
        let onward = |&post: &Post| {
            let open = roads.next_to(post).iter().filter(move |&&next| {
                !self.victors.reaches(roads.at(next), no_nearer)
                    && !self.threats.all.reaches(roads.at(next), BEND * 2.0)
            });
            open.map(move |&next| {
                let known = trail.points().contains(&roads.at(next));
                let length = roads.at(post).distance(roads.at(next));
                (next, (length * if known { 100.0 } else { 100.0 * STRANGE_ROAD }) as u32)
            })
        };
        let longest = values.retreat * LONGEST;
        let reached = dijkstra_reach(&start, onward);
        let mut found: Vec<(Vec<Post>, Inches)> = Vec::new();
        for step in
            reached.take_while(|step| step.total_cost as f32 <= longest.0 * 100.0 * STRANGE_ROAD)
        {
            let (road, length) = match step.parent {
                None => (&[][..], Inches::ZERO),
                Some(parent) => {
                    match found.iter().rfind(|(road, _)| road.last() == Some(&parent)) {
                        Some((road, length)) => (
                            &road[..],
                            *length + Inches::between(roads.at(parent), roads.at(step.node)),
                        ),
                        None => continue,
                    }
                }
            };
            if length <= longest {
                found.push(([road, &[step.node]].concat(), length));
            }
        }
        found.into_iter().map(|(road, _)| road).collect()
    }

    /// Stands the column at the end of `road`, still facing the enemy, or further back if friends
    /// are there or it would block a bridge. Returns how far it went.
    fn fall_back(&self, brigade: &mut Command, forces: &Forces, road: Vec<Post>) -> Option<Inches> {
        let roads = self.setup.ground.roads();
        let refuge = road.len() - 1;
        let road = self.carried_on(road, &brigade.standing.trail);
        let away: Path = road.iter().map(|&post| roads.at(post)).collect();
        let along = |index: usize| {
            let posts = road[..=index].windows(2);
            posts.map(|pair| Inches::between(roads.at(pair[0]), roads.at(pair[1]))).sum::<Inches>()
        };
        let track = away.reversed();
        let furthest = (away.length() - self.setup.values.retreat * FURTHEST).max(Inches::ZERO);
        let stretch = [furthest, away.length() - (along(refuge) - BEND).max(Inches::ZERO)];
        let (values, bridges) = (&self.setup.values, self.setup.ground.bridges());
        let far_enough = |Column { bases, .. }: &Column| {
            let exposed =
                |base: &Base| self.threats.all.nearest_within(base, values.threat).is_some();
            let on_a_bridge =
                |base: &Base| bridges.iter().any(|bridge| bridge.carries(base.centre));
            self.victors.nearest_within(&bases[0], values.retreat - Inches(0.01)).is_none()
                && !bases.iter().any(|base| exposed(base) || on_a_bridge(base))
        };
        let surroundings = Surroundings::of(brigade, forces, self.threats, self.setup);
        let a_little = [stretch[0].max(stretch[1] - TO_KEEP_TOGETHER), stretch[1]];
        let in_one_piece =
            surroundings.fit(&track, a_little, |column| column.tidy && far_enough(column));
        let stop = in_one_piece.or_else(|| surroundings.fit(&track, stretch, far_enough))?;

        let distance = away.length() - stop.front;
        let passed = road.iter().enumerate().filter_map(|(index, &post)| {
            roads.junction_at(post).filter(|_| along(index) <= distance)
        });
        if let Some(orders) = &mut brigade.standing.orders {
            passed.for_each(|junction| retrace(&mut orders.ahead, junction));
        }
        brigade.standing.trail = column::trail(&track, stop.front);
        brigade.place(stop.bases);
        Some(distance)
    }

    /// The road carried on past its end: clear of threats, and the way that the brigade came if it
    /// can be.
    fn carried_on(&self, mut road: Vec<Post>, trail: &Path) -> Vec<Post> {
        let roads = self.setup.ground.roads();
        for _ in 0..ROOM_BEHIND {
            let onward = roads.next_to(road[road.len() - 1]).iter().filter(|p| !road.contains(p));
            let merit = |post: &Post| {
                let at = roads.at(*post);
                (
                    !self.threats.all.reaches(at, self.setup.values.threat + BEND),
                    trail.points().contains(&at),
                    (self.threats.all.distance_to(at).0 * 100.0) as u32,
                )
            };
            let Some(&next) = onward.max_by_key(|post| merit(post)) else { break };
            road.push(next);
        }
        road
    }
}

/// A beaten brigade's orders still stand, so a junction that it retires through must be passed
/// again. One that was holding has nothing ahead, and holds where it stops.
fn retrace(ahead: &mut Vec<Junction>, junction: Junction) {
    match ahead[..] {
        [] => {}
        [next, _, ..] if next == junction => drop(ahead.remove(0)),
        [next] if next == junction => {}
        _ => ahead.insert(0, junction),
    }
}
