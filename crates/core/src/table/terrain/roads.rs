//! The road network, with the shortest road to every junction worked out in advance.

use std::collections::BTreeMap;

use pathfinding::directed::dijkstra::dijkstra_all;

use crate::table::{
    Feature, Inches, Junction, JunctionSite, Path, Point, Waypoint,
    geometry::{
        lines::Lines,
        path::{curve_span, nearest_on},
    },
};

/// A milestone: one of the points, about an inch apart, that the roads are strung between.
/// The junctions' posts come first, in order of number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Post(pub(crate) usize);

impl Post {
    pub fn index(self) -> usize {
        self.0
    }
}

/// What a post says about one junction: how far it is, and which post comes next.
#[derive(Clone, Copy, Debug)]
struct Sign {
    distance: Inches,
    next: Post,
}

#[derive(Debug, Default)]
pub struct Roads {
    sites: Vec<JunctionSite>,
    posts: Vec<Point>,
    links: Vec<Vec<Post>>,
    /// From each post to the next.
    pieces: Lines<[Post; 2]>,
    /// For each junction, the sign on every post from which it can be reached.
    signs: Vec<Vec<Option<Sign>>>,
    /// For each junction, the next junction along each of its roads.
    neighbours: Vec<Vec<(Junction, Inches)>>,
    courses: Vec<Path>,
}

/// A way by road, with how far along it each junction asked for comes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Way {
    pub path: Path,
    pub junctions: Vec<(Junction, Inches)>,
}

impl Roads {
    /// Strings the roads. A waypoint at a junction that does not exist is passed over.
    pub fn new(junctions: &[JunctionSite], features: &[Feature]) -> Self {
        let sites: BTreeMap<_, _> = junctions.iter().map(|site| (site.number, *site)).collect();
        let mut roads = Self { sites: sites.into_values().collect(), ..Self::default() };
        for index in 0..roads.sites.len() {
            roads.plant(roads.sites[index].at);
        }
        let mut pieces = Vec::new();
        for feature in features {
            if let Feature::Road { through } = feature {
                pieces.extend(roads.string(through));
            }
        }
        roads.pieces =
            pieces.into_iter().map(|ends| (ends.map(|post| roads.at(post)), ends)).collect();
        roads.signs = (0..roads.sites.len()).map(|index| roads.signs_to(Post(index))).collect();
        roads.neighbours =
            (0..roads.sites.len()).map(|index| roads.legs_from(Post(index))).collect();
        roads
    }

    fn plant(&mut self, at: Point) -> Post {
        self.posts.push(at);
        self.links.push(Vec::new());
        Post(self.posts.len() - 1)
    }

    /// Returns the ends of each piece.
    fn string(&mut self, through: &[Waypoint]) -> Vec<[Post; 2]> {
        let stops: Vec<Post> = (through.iter())
            .filter_map(|waypoint| match *waypoint {
                Waypoint::At(junction) => self.post_of(junction),
                Waypoint::Via(x, y) => Some(self.plant(Point::new(x, y))),
            })
            .collect();
        let points: Vec<Point> = stops.iter().map(|&post| self.at(post)).collect();
        let mut pieces = Vec::new();
        for (span, ends) in stops.windows(2).enumerate() {
            let curve: Vec<Point> = curve_span(&points, span).collect();
            let mut chain = vec![ends[0]];
            chain.extend(curve[1..curve.len() - 1].iter().map(|&point| self.plant(point)));
            chain.push(ends[1]);
            for pair in chain.windows(2) {
                self.links[pair[0].0].push(pair[1]);
                self.links[pair[1].0].push(pair[0]);
                pieces.push([pair[0], pair[1]]);
            }
        }
        self.courses.push(Path::curve(&points));
        pieces
    }

    fn signs_to(&self, goal: Post) -> Vec<Option<Sign>> {
        let reached = dijkstra_all(&goal, |&post| {
            let thousandths = move |next| (self.at(post).distance(self.at(next)) * 1e3) as u64 + 1;
            self.next_to(post).iter().map(move |&next| (next, thousandths(next)))
        });
        let sign = |post| match reached.get(&post) {
            _ if post == goal => Some(Sign { distance: Inches::ZERO, next: goal }),
            Some(&(next, cost)) => Some(Sign { distance: Inches(cost as f32 / 1e3), next }),
            None => None,
        };
        self.posts().map(sign).collect()
    }

    fn legs_from(&self, post: Post) -> Vec<(Junction, Inches)> {
        let roads = self.next_to(post).iter();
        roads.filter_map(|&next| self.follow(self.at(post), [post, next])).collect()
    }

    /// Follows a road from a point between two posts, through the second, to the next junction.
    fn follow(&self, from: Point, [mut behind, mut post]: [Post; 2]) -> Option<(Junction, Inches)> {
        let mut length = Inches::between(from, self.at(post));
        // A ring of road with no junction on it would go on for ever.
        for _ in self.posts() {
            if let Some(junction) = self.junction_at(post) {
                return Some((junction, length));
            }
            let next = *self.next_to(post).iter().find(|&&next| next != behind)?;
            length += Inches::between(self.at(post), self.at(next));
            behind = post;
            post = next;
        }
        None
    }

    /// The next junction along each road out of a junction, and how far it is.
    pub fn neighbours(&self, junction: Junction) -> &[(Junction, Inches)] {
        self.post_of(junction).map_or(&[], |post| &self.neighbours[post.0])
    }

    /// Every junction, in order of number.
    pub fn junctions(&self) -> &[JunctionSite] {
        &self.sites
    }

    /// Each road from end to end.
    pub fn courses(&self) -> &[Path] {
        &self.courses
    }

    pub fn place_of(&self, junction: Junction) -> Option<Point> {
        self.post_of(junction).map(|post| self.at(post))
    }

    pub fn post_of(&self, junction: Junction) -> Option<Post> {
        // Junctions are usually numbered from 1 with none left out.
        let usual = usize::from(junction.0)
            .checked_sub(1)
            .filter(|&it| self.junction_at(Post(it)) == Some(junction));
        usual
            .or_else(|| self.sites.binary_search_by_key(&junction, |site| site.number).ok())
            .map(Post)
    }

    pub fn junction_at(&self, post: Post) -> Option<Junction> {
        self.sites.get(post.0).map(|site| site.number)
    }

    pub fn posts(&self) -> impl ExactSizeIterator<Item = Post> + use<> {
        (0..self.posts.len()).map(Post)
    }

    pub fn at(&self, post: Post) -> Point {
        self.posts[post.0]
    }

    pub fn next_to(&self, post: Post) -> &[Post] {
        &self.links[post.0]
    }

    /// The piece of road nearest to `point`, nearer post first, and how far off it is.
    pub fn nearest(&self, point: Point) -> Option<([Post; 2], Inches)> {
        [Inches(0.5), Inches(8.0), Inches::ENDLESS]
            .into_iter()
            .find_map(|reach| self.nearest_within(point, reach))
    }

    pub fn nearest_within(&self, point: Point, reach: Inches) -> Option<([Post; 2], Inches)> {
        let pieces = self
            .pieces
            .around(point, reach)
            .map(|&(line, ends)| (ends, nearest_on(line, point).distance_squared(point)));
        let ([a, b], off) =
            pieces.min_by(|a, b| a.1.total_cmp(&b.1)).filter(|(_, off)| off.sqrt() <= reach.0)?;
        let a_is_nearer = self.at(a).distance_squared(point) <= self.at(b).distance_squared(point);
        Some((if a_is_nearer { [a, b] } else { [b, a] }, Inches(off.sqrt())))
    }

    /// The nearest point on the crown of a road.
    pub fn crown(&self, point: Point) -> Option<Point> {
        self.nearest(point).map(|(posts, _)| nearest_on(posts.map(|post| self.at(post)), point))
    }

    /// The length of the shortest road between two junctions, if one joins them.
    pub fn distance(&self, from: Junction, to: Junction) -> Option<Inches> {
        Some(self.signs[self.post_of(to)?.0][self.post_of(from)?.0]?.distance)
    }

    /// The junctions after `from` on the shortest road to `to`, ending with `to`.
    pub fn between(&self, from: Junction, to: Junction) -> Option<Vec<Junction>> {
        let walk = self.walk(self.post_of(from)?, self.post_of(to)?)?;
        Some(walk.skip(1).filter_map(|post| self.junction_at(post)).collect())
    }

    /// The junctions on the shortest road from a point on a road to `to`, ending with `to`.
    pub fn toward(&self, from: Point, to: Junction) -> Option<Vec<Junction>> {
        let goal = self.post_of(to)?;
        let walk = self.walk(self.first_post(from, goal)?, goal)?;
        Some(walk.filter_map(|post| self.junction_at(post)).collect())
    }

    /// The first junction in each direction from a point on a road, with the distance to it.
    pub fn either_way(&self, from: Point) -> Vec<(Junction, Inches)> {
        let Some(([a, b], _)) = self.nearest(from) else { return Vec::new() };
        [[b, a], [a, b]].into_iter().filter_map(|posts| self.follow(from, posts)).collect()
    }

    /// The junction nearest by road to a point on a road, and how far it is.
    pub fn nearest_junction(&self, from: Point) -> Option<(Junction, Inches)> {
        self.either_way(from).into_iter().min_by(|a, b| a.1.0.total_cmp(&b.1.0))
    }

    /// The way from a point on a road through each junction in turn, as far as roads lead.
    pub fn way(&self, from: Point, through: &[Junction]) -> Way {
        let mut way = Way { path: Path::with_room_for(128), junctions: Vec::new() };
        way.path.push(from);
        let mut last = None;
        for &junction in through {
            let Some(goal) = self.post_of(junction) else { break };
            let start = last.or_else(|| self.first_post(from, goal));
            let Some(walk) = start.and_then(|start| self.walk(start, goal)) else { break };
            for post in walk {
                way.path.push(self.at(post));
            }
            way.junctions.push((junction, way.path.length()));
            last = Some(goal);
        }
        way
    }

    fn first_post(&self, from: Point, goal: Post) -> Option<Post> {
        let ([near, far], _) = self.nearest(from)?;
        let total = |post: Post| {
            Some(Inches::between(from, self.at(post)) + self.signs[goal.0][post.0]?.distance)
        };
        let on_the_post = from.distance(self.at(near)) < 0.01;
        Some(if on_the_post || total(near)? <= total(far)? { near } else { far })
    }

    fn walk(&self, from: Post, goal: Post) -> Option<impl Iterator<Item = Post>> {
        let signs = &self.signs[goal.0];
        signs[from.0]?;
        Some(std::iter::successors(Some(from), move |&post| {
            signs[post.0].filter(|_| post != goal).map(|sign| sign.next)
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// 1, 2 and 3 in a row, a long way round from 1 to 3 by 4, and 5 on no road at all.
    fn roads() -> Roads {
        let sites = [(0.0, 0.0), (10.0, 0.0), (20.0, 0.0), (10.0, 10.0), (30.0, 30.0)];
        let sites: Vec<_> = (1..)
            .zip(sites)
            .map(|(number, at)| JunctionSite { number: Junction(number), at: at.into() })
            .collect();
        let road = |numbers: [u16; 3]| Feature::Road {
            through: numbers.map(|number| Waypoint::At(Junction(number))).to_vec(),
        };
        Roads::new(&sites, &[road([1, 2, 3]), road([1, 4, 3])])
    }

    #[test]
    fn a_gap_is_filled_by_the_shortest_road() {
        assert_eq!(roads().between(Junction(1), Junction(3)), Some(vec![Junction(2), Junction(3)]));
        assert_eq!(roads().between(Junction(1), Junction(5)), None);
    }

    #[test]
    fn a_way_starts_between_junctions_and_may_double_back() {
        let way = roads().way(Point::new(4.5, 0.0), &[Junction(2), Junction(1)]);
        let along: Vec<_> = way.junctions.iter().map(|(_, along)| along.on_tape()).collect();
        assert_eq!(along, [5.5, 15.5]);
    }

    #[test]
    fn a_point_on_a_road_knows_the_junctions_either_side() {
        let mut ends = roads().either_way(Point::new(12.5, 0.0));
        ends.sort_by_key(|end| end.0);
        let ends: Vec<_> = ends.iter().map(|(end, length)| (end.0, length.on_tape())).collect();
        assert_eq!(ends, [(2, 2.5), (3, 7.5)]);
    }
}
