//! Where a beaten brigade goes.

use std::cmp::max_by_key;

use galloper_core::table::{Base, Crowd, Demands, Inches, Junction, Path, Point, Post, Shared};
use pathfinding::directed::dijkstra::dijkstra_reach;
use smallvec::SmallVec;

use crate::written_orders::{
    Command, Forces, Setup,
    brigade::length_of,
    column::{self, Surroundings},
    threat::Threats,
};

/// A road may bend this much back towards the enemy and still be a way of retreat.
const BEND: Inches = Inches(1.0);
/// The road that a brigade came by is preferred, unless another is this many times as short.
const STRANGE_ROAD: f32 = 3.0;
/// A road of retreat is at most this many times the distance to be gained from the victors.
/// Without a limit, losing would be the quickest way across the table.
pub const LONGEST_RETREAT: f32 = 1.5;
/// Finding room may take a brigade on to this many times.
const FURTHEST: f32 = 2.0;
/// How much further a brigade retires so as to stay in one piece.
const TO_KEEP_TOGETHER: Inches = Inches(5.0);
/// How many posts of road are found behind a retired brigade's head, and how many at least of those
/// are behind its tail.
const ROOM_BEHIND: usize = 45;
const FOR_FRIENDS: usize = 20;

pub enum Fate {
    Retires {
        distance: Inches,
        through: Vec<Junction>,
        trail: Shared<Path>,
        bases: Vec<Base>,
    },
    /// There is no safe ground within reach, but the table's edge is.
    Flees,
    Trapped,
}

pub struct Retreat<'a> {
    pub setup: &'a Setup,
    pub victors: &'a Crowd,
    pub threats: &'a Threats<'a>,
}

/// The road from a beaten brigade to one post.
struct RoadBack {
    end: Post,
    /// The index of the road that is one post shorter.
    before: Option<usize>,
    length: Inches,
    /// Whether it ends at the first safe post that it comes to.
    is_safe: bool,
    /// Whether it passes a safe post before its end.
    has_been_safe: bool,
}

impl Retreat<'_> {
    pub fn fate_of(&self, brigade: &Command, forces: &Forces) -> Fate {
        let roads = self.roads_back(&brigade.state.trail);
        let mut refuges = roads.iter().filter(|road| road.is_safe).map(|road| {
            let back = std::iter::successors(Some(road), |it| Some(&roads[it.before?]));
            let mut posts: Vec<Post> = back.map(|it| it.end).collect();
            posts.reverse();
            (posts, road.length)
        });
        let leads_off = |road: &RoadBack| self.setup.ground.is_on_edge(self.at(road.end));
        (refuges.find_map(|(posts, length)| self.fall_back(brigade, forces, posts, length)))
            .unwrap_or(if roads.iter().any(leads_off) { Fate::Flees } else { Fate::Trapped })
    }

    fn at(&self, post: Post) -> Point {
        self.setup.ground.roads().at(post)
    }

    fn is_threatened(&self, post: Post) -> bool {
        self.threats.all.reaches(self.at(post), self.setup.values.threat + BEND)
    }

    fn is_safe(&self, post: Post) -> bool {
        !self.is_threatened(post)
            && self.victors.distance_to(self.at(post)) >= self.setup.values.retreat
    }

    /// The road to every post within reach, best first. None leads back towards the victors, or
    /// through any other enemy.
    fn roads_back(&self, trail: &Path) -> Vec<RoadBack> {
        let (roads, values) = (self.setup.ground.roads(), &self.setup.values);
        let Some(([start, _], _)) = trail.end().and_then(|head| roads.nearest(head)) else {
            return Vec::new();
        };
        let no_nearer = self.victors.distance_to(self.at(start)).min(values.threat) - BEND;
        let is_open = |post: &&Post| {
            let at = self.at(**post);
            !self.victors.reaches(at, no_nearer) && !self.threats.all.reaches(at, BEND * 2.0)
        };
        let between = |from, to| Inches::between(self.at(from), self.at(to));
        let cost = |length: Inches, known| {
            (length.0 * if known { 1e2 } else { 1e2 * STRANGE_ROAD }) as u32
        };
        // No post is worth coming back to, so none is looked at twice.
        let mut seen = vec![false; roads.posts().len()];
        let onward = |&post: &Post| {
            seen[post.index()] = true;
            let open: SmallVec<[_; 4]> =
                roads.next_to(post).iter().filter(|it| !seen[it.index()]).filter(is_open).collect();
            open.into_iter().map(move |&next| {
                (next, cost(between(post, next), trail.points().contains(&self.at(next))))
            })
        };

        let longest = values.retreat * LONGEST_RETREAT;
        let reached = dijkstra_reach(&start, onward).skip(1);
        let here = RoadBack {
            end: start,
            before: None,
            length: Inches::ZERO,
            is_safe: self.is_safe(start),
            has_been_safe: false,
        };
        let mut found = vec![here];
        for step in reached.take_while(|step| step.total_cost <= cost(longest, false)) {
            let before = found.iter().rposition(|road| Some(road.end) == step.parent);
            let Some(road) = before.map(|index| &found[index]) else { continue };
            let (end, length) = (step.node, road.length + between(road.end, step.node));
            let has_been_safe = road.has_been_safe || road.is_safe;
            if length <= longest {
                found.push(RoadBack {
                    end,
                    before,
                    length,
                    is_safe: !has_been_safe && self.is_safe(end),
                    has_been_safe,
                });
            }
        }
        found
    }

    /// Stands the column at the end of a road of some `length`, still facing the enemy, or further
    /// back if friends are there or it would block a bridge.
    fn fall_back(
        &self,
        brigade: &Command,
        forces: &Forces,
        posts: Vec<Post>,
        length: Inches,
    ) -> Option<Fate> {
        let posts = self.carried_on(posts, brigade);
        let away: Path = posts.iter().map(|&post| self.at(post)).collect();
        let track = away.reversed();
        let nearest = away.length() - (length - BEND).max(Inches::ZERO);
        let furthest = (away.length() - self.setup.values.retreat * FURTHEST).max(Inches::ZERO);
        let surroundings = Surroundings::of(brigade, forces, self.threats, self.setup);
        let a_little_further = [furthest.max(nearest - TO_KEEP_TOGETHER), nearest];
        let suits = |place, base: &Base| self.will_do(place, base);
        let fit =
            |stretch, tidy| surroundings.fit(&track, stretch, Demands { tidy, suits: &suits });
        let stop = fit(a_little_further, true).or_else(|| fit([furthest, nearest], false))?;

        // The first post is only the nearest to the head, and may lie the other way.
        let distance = away.length() - stop.front;
        let set_out_from = away.closest(brigade.state.trail.end()?).0;
        let is_passed =
            |post: &&Post| (set_out_from..=distance).contains(&away.closest(self.at(**post)).0);
        let junction = |&post: &Post| self.setup.ground.roads().junction_at(post);
        let through = posts.iter().filter(|post| junction(post).is_some()).filter(is_passed);
        let (through, trail) = (
            through.filter_map(junction).collect(),
            column::trail(&track, stop.front, brigade, self.setup),
        );
        Some(Fate::Retires { distance, through, trail, bases: stop.bases })
    }

    fn will_do(&self, place: usize, base: &Base) -> bool {
        let (values, bridges) = (&self.setup.values, self.setup.ground.bridges());
        let is_too_near =
            place == 0 && self.victors.comes_within(values.retreat - Inches(0.01), base);
        !is_too_near
            && !self.threats.all.comes_within(values.threat, base)
            && !bridges.iter().any(|bridge| bridge.carries(base.centre))
    }

    /// The road carried on past its end: clear of threats, and if it can be, the way that the
    /// brigade came.
    fn carried_on(&self, mut posts: Vec<Post>, brigade: &Command) -> Vec<Post> {
        let trail = &brigade.state.trail;
        let room =
            ROOM_BEHIND.max((length_of(brigade, self.setup).0 * 1.25) as usize + FOR_FRIENDS);
        let merit = |&&post: &&Post| {
            let distance = (self.threats.all.distance_to(self.at(post)).0 * 100.0) as u32;
            (!self.is_threatened(post), trail.points().contains(&self.at(post)), distance)
        };
        for _ in 0..room {
            let onward = self.setup.ground.roads().next_to(posts[posts.len() - 1]).iter();
            let onward = onward.filter(|post| !posts.iter().rev().any(|it| it == *post));
            let Some(&next) = onward.reduce(|best, other| max_by_key(best, other, merit)) else {
                break;
            };
            posts.push(next);
        }
        posts
    }
}
