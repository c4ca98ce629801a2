//! The quickest route for a rider, by road and across country, keeping clear of the enemy.
//!
//! The search runs over the road posts and a lattice across the open ground, and then pulls the
//! cross-country stretches straight.
//!
//! It is A*, steered by the times from eight landmarks.

mod flood;
mod search;

use bevy_math::{IVec2, UVec2};
use pathfinding::directed::dijkstra::dijkstra_all;
use smallvec::SmallVec;

use self::search::Danger;
use super::ride::Leg;
use crate::table::{Crowd, Ground, Inches, Pace, Point, Post, Ride};

const LATTICE: f32 = 2.0;
/// Searches need whole numbers, so time is counted in these parts of a move.
const TICKS: f32 = 10_000.0;
const LANDMARKS: usize = 8;

#[derive(Clone, Copy, Debug)]
struct Link {
    node: usize,
    by_road: bool,
    moves: f32,
    /// The same, in ticks.
    time: u32,
}

impl Link {
    fn new(node: usize, by_road: bool, moves: f32) -> Self {
        Self { node, by_road, moves, time: (moves * TICKS) as u32 + 1 }
    }
}

#[derive(Debug)]
pub struct RidingMap {
    pace: Pace,
    lattice: UVec2,
    /// The road posts, then the lattice row by row.
    nodes: Vec<Point>,
    links: Vec<Vec<Link>>,
    /// The time to each node from points round the table's edge. Two nodes are at least as far
    /// apart as their times differ, which steers the search far better than the crow does.
    /// It is NaN if there is no way.
    landmarks: Vec<[f32; LANDMARKS]>,
}

impl RidingMap {
    pub fn new(ground: &Ground, pace: Pace) -> Self {
        let roads = ground.roads();
        let lattice = (ground.size() / LATTICE).as_uvec2().max(UVec2::ONE);
        let squares = (0..lattice.y).flat_map(|y| (0..lattice.x).map(move |x| UVec2::new(x, y)));
        let open = squares.map(|square| (square.as_vec2() + 0.5) * LATTICE);
        let nodes: Vec<Point> = roads.posts().map(|post| roads.at(post)).chain(open).collect();
        let links = vec![Vec::new(); nodes.len()];
        let mut map = Self { pace, lattice, nodes, links, landmarks: Vec::new() };
        for node in 0..map.nodes.len() {
            map.link(ground, node);
        }
        map.survey(ground);
        map
    }

    fn link(&mut self, ground: &Ground, node: usize) {
        let at = self.nodes[node];
        let is_post = node < ground.roads().posts().len();
        for other in self.lattice_around(at).filter(|&other| other != node).collect::<Vec<_>>() {
            let out = self.across_country(ground, at, self.nodes[other], other);
            let back = self.across_country(ground, self.nodes[other], at, node);
            self.links[node].extend(out);
            self.links[other].extend(back.filter(|_| is_post));
        }
        if is_post {
            for next in ground.roads().next_to(Post(node)) {
                let link = self.by_road(at, next.0);
                self.links[node].push(link);
            }
        }
    }

    fn survey(&mut self, ground: &Ground) {
        let rim: [(f32, f32); LANDMARKS] =
            [(0., 0.), (0.5, 0.), (1., 0.), (1., 0.5), (1., 1.), (0.5, 1.), (0., 1.), (0., 0.5)];
        self.landmarks = vec![[f32::NAN; LANDMARKS]; self.nodes.len()];
        for (landmark, share) in rim.into_iter().enumerate() {
            let around = self.lattice_around(ground.size() * Point::from(share));
            let Some(origin) = around.max_by_key(|&node| self.links[node].len()) else { continue };
            let onward = |&node: &usize| self.links[node].iter().map(|l| (l.node, l.time));
            for (node, (_, time)) in dijkstra_all(&origin, onward) {
                self.landmarks[node][landmark] = time as f32;
            }
            self.landmarks[origin][landmark] = 0.0;
        }
    }

    /// The lattice node nearest to a point, and its neighbours.
    fn lattice_around(&self, point: Point) -> impl Iterator<Item = usize> + use<> {
        let size = self.lattice.as_ivec2();
        let first = self.nodes.len() - size.element_product() as usize;
        let centre = (point / LATTICE).as_ivec2().min(size - 1);
        (0..9)
            .map(move |index| centre + IVec2::new(index % 3 - 1, index / 3 - 1))
            .filter(move |square| square.cmpge(IVec2::ZERO).all() && square.cmplt(size).all())
            .map(move |square| first + (square.y * size.x + square.x) as usize)
    }

    fn by_road(&self, from: Point, node: usize) -> Link {
        let moves = Inches::between(from, self.nodes[node]) / self.pace.road;
        Link::new(node, true, moves)
    }

    fn across_country(&self, ground: &Ground, from: Point, to: Point, node: usize) -> Option<Link> {
        let moves = ground.cost_across_country(from, to)? / self.pace.country;
        Some(Link::new(node, false, moves))
    }

    /// The links between a point anywhere on the table and the nodes round it.
    fn ramps(&self, ground: &Ground, point: Point) -> Vec<Link> {
        let mut ramps = Vec::with_capacity(11);
        let mut nodes: SmallVec<[usize; 11]> = self.lattice_around(point).collect();
        match ground.roads().nearest_within(point, Inches(2.0 * LATTICE)) {
            Some((posts, off)) if off <= Inches(0.05) => {
                ramps.extend(posts.map(|post| self.by_road(point, post.0)));
            }
            Some((posts, _)) => nodes.extend(posts.map(|post| post.0)),
            None => {}
        }
        let ramp = |node: usize| self.across_country(ground, point, self.nodes[node], node);
        ramps.extend(nodes.into_iter().filter_map(ramp));
        ramps
    }

    /// The quickest ride that stays `berth` from the enemy, or `None` if the rider is cut off.
    pub fn quickest(
        &self,
        ground: &Ground,
        ends: [Point; 2],
        enemy: &Crowd,
        berth: Inches,
    ) -> Option<Ride> {
        let [from, to] = ends.map(|end| ground.nearest_inside(end));
        let danger = Danger::new(enemy, berth);
        if !danger.allows(to, to) {
            return None;
        }
        let ends = [self.ramps(ground, from), self.ramps(ground, to)];
        let along_one_piece_of_road = ends[0]
            .iter()
            .filter(|ramp| ramp.by_road)
            .any(|ramp| ends[1].iter().any(|other| other.by_road && other.node == ramp.node));
        if along_one_piece_of_road || from.distance(to) < 0.01 {
            let moves = Inches::between(from, to) / self.pace.road;
            return Some(Ride { from, legs: vec![Leg { to, by_road: true, moves }] });
        }
        let legs = self.search([from, to], &ends, &danger)?;
        Some(Ride { from, legs: self.straighten(ground, from, &legs, &danger) })
    }

    /// Replaces each run of legs across country with the fewest straight ones that are no slower.
    fn straighten(
        &self,
        ground: &Ground,
        mut at: Point,
        mut legs: &[Leg],
        danger: &Danger,
    ) -> Vec<Leg> {
        let mut straight = Vec::new();
        while let Some(&first) = legs.first() {
            let run = legs.iter().take_while(|leg| !leg.by_road).count();
            let short_cut = (2..=run).rev().find_map(|count| {
                let to = legs[count - 1].to;
                let moves = ground.cost_across_country(at, to)? / self.pace.country;
                let before: f32 = legs[..count].iter().map(|leg| leg.moves).sum();
                (moves <= before + 1e-4 && danger.allows(at, to))
                    .then_some((count, Leg { to, by_road: false, moves }))
            });
            let (count, leg) = short_cut.unwrap_or((1, first));
            straight.push(leg);
            at = leg.to;
            legs = &legs[count..];
        }
        straight
    }
}
