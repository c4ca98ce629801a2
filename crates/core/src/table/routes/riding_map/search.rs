//! The search for the quickest way over the map that keeps clear of the enemy.

use std::{
    cell::Cell,
    cmp::{Reverse, min_by_key},
    collections::BinaryHeap,
};

use super::{LANDMARKS, LATTICE, Link, RidingMap};
use crate::table::{Crowd, Inches, Point, RIDER_RADIUS, are_within, routes::ride::Leg};

/// A route is checked against the enemy at points this far apart...
const CHECK_EVERY: f32 = 1.0;
/// ...with this much to spare, so that it cannot cut a corner between two of them.
const SPARE: Inches = Inches(0.06);
/// No link is longer, even from a point off the lattice to a road.
const LONGEST_LINK: Inches = Inches(3.0 * LATTICE);

/// To know that he has more room than this saves less than it costs.
const AMPLE: Inches = Inches(16.0);

/// What a rider must keep clear of.
pub struct Danger<'a> {
    enemy: &'a Crowd,
    reach: Inches,
}

impl<'a> Danger<'a> {
    pub fn new(enemy: &'a Crowd, berth: Inches) -> Self {
        Self { enemy, reach: berth + RIDER_RADIUS + SPARE }
    }

    /// He can ride at least this far from a point in any direction.
    pub fn room_at(&self, point: Point) -> Inches {
        self.enemy.at_least(point, self.reach + AMPLE) - self.reach
    }

    pub fn allows(&self, from: Point, to: Point) -> bool {
        let checks = (from.distance(to) / CHECK_EVERY).ceil().max(1.0);
        let points = (1..=checks as usize).map(|check| from.lerp(to, check as f32 / checks));
        !self.enemy.reaches_any([from, to], points, self.reach)
    }
}

/// A way to a node: by one of the links from the end of an earlier way, or else from the start.
#[derive(Clone, Copy)]
struct Reached {
    node: u32,
    time: u32,
    from: Option<u32>,
    link: u16,
    /// [`Danger::room_at`] the node is no less than this.
    room: Inches,
}

/// A way on the frontier, as the least that the whole ride could take by it and its index. The
/// greatest is the most promising, and of equals the latest. It is one number, to be quick to compare.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Lead(Reverse<u64>);

impl Lead {
    fn new(at_best: u32, index: usize) -> Self {
        Self(Reverse(u64::from(at_best) << 32 | u64::from(!(index as u32))))
    }

    fn at_best(&self) -> u32 {
        (self.0.0 >> 32) as u32
    }

    fn index(&self) -> usize {
        !(self.0.0 as u32) as usize
    }
}

thread_local! {
    /// The best time to each node, with none reached. It is kept from one search to the next, for a
    /// search reaches few of a large map's nodes.
    static TIMES: Cell<Vec<u32>> = const { Cell::new(Vec::new()) };
}

impl RidingMap {
    /// A* over arrays. The `pathfinding` crate's keeps its nodes in a hash map, and must have every
    /// link checked against the enemy before it knows whether the link is of any use.
    pub(super) fn search(
        &self,
        [from, to]: [Point; 2],
        [on, off]: &[Vec<Link>; 2],
        danger: &Danger,
    ) -> Option<Vec<Leg>> {
        let (mut times, floor) = (TIMES.take(), self.floor(off));
        times.resize(times.len().max(self.nodes.len()), u32::MAX);
        let (mut ways, mut frontier) =
            (Vec::<Reached>::with_capacity(512), BinaryHeap::with_capacity(256));
        let onward = |way: Option<&Reached>| {
            way.map_or((from, on), |it| {
                (self.nodes[it.node as usize], &self.links[it.node as usize])
            })
        };
        // The best whole ride so far: its time, and the way that ends at its last link.
        let mut best: (u32, Option<(u32, &Link)>) = (u32::MAX, None);
        let mut index: Option<u32> = None;
        loop {
            let way = index.map(|it| ways[it as usize]);
            let ((at, links), so_far) = (onward(way.as_ref()), way.map_or(0, |it| it.time));
            let room = way
                .map(|it| it.room)
                .filter(|&it| it > LONGEST_LINK)
                .unwrap_or_else(|| danger.room_at(at));
            for (link, &Link { node, time, .. }) in links.iter().enumerate() {
                let time = so_far.saturating_add(time);
                if time < times[node] {
                    let room = room - Inches::between(at, self.nodes[node]);
                    if room > Inches::ZERO || danger.allows(at, self.nodes[node]) {
                        times[node] = time;
                        frontier.push(Lead::new(time.saturating_add(floor(node)), ways.len()));
                        ways.push(Reached {
                            node: node as u32,
                            time,
                            from: index,
                            link: link as u16,
                            room,
                        });
                    }
                }
            }
            if are_within(at, to, LONGEST_LINK) {
                let ramps =
                    off.iter().filter(|ramp| way.is_some_and(|it| it.node as usize == ramp.node));
                for ramp in ramps.filter(|_| danger.allows(at, to)) {
                    best = min_by_key(
                        best,
                        (so_far.saturating_add(ramp.time), index.zip(Some(ramp))),
                        |it| it.0,
                    );
                }
            }
            let leads =
                std::iter::from_fn(|| frontier.pop()).take_while(|lead| lead.at_best() < best.0);
            let is_best = |&index: &usize| ways[index].time == times[ways[index].node as usize];
            let Some(next) = leads.map(|lead| lead.index()).find(is_best) else { break };
            index = Some(next as u32);
        }

        for way in &ways {
            times[way.node as usize] = u32::MAX;
        }
        TIMES.set(times);

        let (last, ramp) = best.1?;
        let before = |way: &Reached| way.from.map(|it| &ways[it as usize]);
        let back = std::iter::successors(Some(&ways[last as usize]), |way| before(way));
        let links = back.map(|way| {
            (self.nodes[way.node as usize], &onward(before(way)).1[usize::from(way.link)])
        });
        let legs = [(to, ramp)].into_iter().chain(links);
        let mut legs = Vec::from_iter(legs.map(|(to, &Link { by_road, moves, .. })| Leg {
            to,
            by_road,
            moves,
        }));
        legs.reverse();
        Some(legs)
    }

    /// The least time that can be left from a node to a goal with these ramps.
    fn floor(&self, off: &[Link]) -> impl Fn(usize) -> u32 {
        let goal: [f32; LANDMARKS] = std::array::from_fn(|landmark| {
            let via = |ramp: &Link| self.landmarks[ramp.node][landmark] + ramp.time as f32;
            off.iter().map(via).fold(f32::NAN, f32::min)
        });
        move |node| {
            let differences =
                goal.iter().zip(&self.landmarks[node]).map(|(goal, here)| goal - here);
            differences.fold(0.0, |most, it| if it > most { it } else { most }) as u32
        }
    }
}
