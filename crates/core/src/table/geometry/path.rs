//! A line across the table, measured along its length.

use bevy_math::Vec2;
use serde::{Deserialize, Serialize};

use crate::table::{Inches, Point};

/// Points closer than this are one point.
const SAME: f32 = 0.001;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<Point>", into = "Vec<Point>")]
pub struct Path {
    points: Vec<Point>,
    /// How far along each point is, and the direction in which it is reached.
    runs: Vec<(f32, Vec2)>,
}

impl Path {
    /// A smooth curve through the given points, in pieces of about an inch.
    pub fn curve(through: &[Point]) -> Self {
        (0..through.len().saturating_sub(1)).flat_map(|span| curve_span(through, span)).collect()
    }

    pub fn with_room_for(points: usize) -> Self {
        Self { points: Vec::with_capacity(points), runs: Vec::with_capacity(points) }
    }

    pub fn push(&mut self, point: Point) {
        let run = match self.end().map(|end| (point - end, end.distance(point))) {
            Some((_, length)) if length < SAME => return,
            Some((leg, length)) => (self.length().0 + length, leg / length),
            None => (0.0, Vec2::Y),
        };
        self.points.push(point);
        self.runs.push(run);
    }

    pub fn points(&self) -> &[Point] {
        &self.points
    }

    pub fn segments(&self) -> impl Iterator<Item = [Point; 2]> + '_ {
        self.points.windows(2).map(|pair| [pair[0], pair[1]])
    }

    pub fn end(&self) -> Option<Point> {
        self.points.last().copied()
    }

    pub fn length(&self) -> Inches {
        Inches(self.runs.last().map_or(0.0, |&(run, _)| run))
    }

    /// The point so far along, and the direction of travel there. Both ends run straight on.
    pub fn at(&self, along: Inches) -> (Point, Vec2) {
        if self.points.len() < 2 {
            return (self.end().unwrap_or_default(), Vec2::Y);
        }
        let next =
            self.runs.partition_point(|&(run, _)| run < along.0).clamp(1, self.runs.len() - 1);
        let ((run, _), (_, heading)) = (self.runs[next - 1], self.runs[next]);
        (self.points[next - 1] + heading * (along.0 - run), heading)
    }

    /// [`Self::at`] for a walk back along it from `head`, without a search for each place. Beyond the
    /// head it runs straight on.
    pub(crate) fn back_from(&self, head: Inches) -> impl FnMut(Inches) -> (Point, Vec2) {
        let last = self
            .runs
            .partition_point(|&(run, _)| run < head.0)
            .min(self.runs.len().saturating_sub(1))
            .max(1);
        let mut next = last;
        move |Inches(along)| {
            if self.points.len() < 2 {
                return self.at(Inches(along));
            }
            while next > 1 && self.runs[next - 1].0 >= along {
                next -= 1;
            }
            while next < last && self.runs[next].0 < along {
                next += 1;
            }
            let ((run, _), (_, heading)) = (self.runs[next - 1], self.runs[next]);
            (self.points[next - 1] + heading * (along - run), heading)
        }
    }

    /// The part between two distances along.
    pub fn part(&self, from: Inches, to: Inches) -> Self {
        if self.points.is_empty() {
            return Self::default();
        }
        self.places([from, to]).collect()
    }

    /// The points of such a part.
    pub fn places(&self, [from, to]: [Inches; 2]) -> impl Iterator<Item = Point> {
        let (from, to) = (from.max(Inches::ZERO), to.min(self.length()));
        let first = self.runs.partition_point(|&(run, _)| run <= from.0);
        let count = self.runs[first..].partition_point(|&(run, _)| run < to.0);
        let inner = self.points[first..][..count].iter().copied();
        [self.at(from).0].into_iter().chain(inner).chain([self.at(to).0])
    }

    /// This path, and then another.
    pub fn then(&self, other: &Self) -> Self {
        let mut whole = Self::with_room_for(self.points.len() + other.points.len());
        whole.points.extend_from_slice(&self.points);
        whole.runs.extend_from_slice(&self.runs);
        for &point in &other.points {
            whole.push(point);
        }
        whole
    }

    pub fn reversed(&self) -> Self {
        self.points.iter().rev().copied().collect()
    }

    /// Where the path comes nearest to `point`: how far along, and how far off.
    pub fn closest(&self, point: Point) -> (Inches, Inches) {
        let start = self.points.first().map_or(f32::INFINITY, |p| p.distance_squared(point));
        let mut best = (0.0, start);
        for (segment, (run, _)) in self.segments().zip(&self.runs) {
            let nearest = nearest_on(segment, point);
            let off = nearest.distance_squared(point);
            if off < best.1 {
                best = (run + segment[0].distance(nearest), off);
            }
        }
        (Inches(best.0), Inches(best.1.sqrt()))
    }

    /// Every place where the straight line `across` cuts this path.
    pub fn crossings(&self, across: [Point; 2]) -> impl Iterator<Item = Point> + '_ {
        self.segments().filter_map(move |segment| crossing(segment, across))
    }
}

impl FromIterator<Point> for Path {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        let points = points.into_iter();
        let mut path = Self::with_room_for(points.size_hint().0);
        for point in points {
            path.push(point);
        }
        path
    }
}

impl From<Vec<Point>> for Path {
    fn from(points: Vec<Point>) -> Self {
        points.into_iter().collect()
    }
}

impl From<Path> for Vec<Point> {
    fn from(path: Path) -> Self {
        path.points
    }
}

/// The stretch of a curve from `through[span]` to the next point, both included.
pub(crate) fn curve_span(through: &[Point], span: usize) -> impl Iterator<Item = Point> + use<> {
    let (from, to) = (through[span], through[span + 1]);
    let (before, after) = (through[span.saturating_sub(1)], *through.get(span + 2).unwrap_or(&to));
    let (chord, length) = ((to - from).normalize_or_zero(), from.distance(to));
    // Handles in proportion to this span alone keep a short span from looping beside a long one.
    let leaving = from + ((from - before).normalize_or(chord) + chord) * length / 6.0;
    let arriving = to - ((after - to).normalize_or(chord) + chord) * length / 6.0;
    let pieces = length.ceil().max(1.0) as usize;
    (0..=pieces).map(move |piece| {
        let t = piece as f32 / pieces as f32;
        let u = 1.0 - t;
        from * (u * u * u) + (leaving * u + arriving * t) * (3.0 * u * t) + to * (t * t * t)
    })
}

/// The point of a straight line that is nearest to `point`.
pub fn nearest_on([from, to]: [Point; 2], point: Point) -> Point {
    let span = to - from;
    let share = (point - from).dot(span) / span.length_squared().max(f32::MIN_POSITIVE);
    from + span * share.clamp(0.0, 1.0)
}

pub(crate) fn crossing([a, b]: [Point; 2], [c, d]: [Point; 2]) -> Option<Point> {
    let turn = (b - a).perp_dot(d - c);
    let (ours, theirs) = ((c - a).perp_dot(d - c) / turn, (c - a).perp_dot(b - a) / turn);
    // Rounding must not let a line slip between two segments that share an end.
    let span = -1e-4..=1.0 + 1e-4;
    (turn.abs() > 1e-6 && span.contains(&ours) && span.contains(&theirs)).then(|| a.lerp(b, ours))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn corner() -> Path {
        Path::from(vec![Point::ZERO, Point::new(4.0, 0.0), Point::new(4.0, 3.0)])
    }

    #[test]
    fn a_path_is_measured_round_its_bends() {
        assert_eq!(corner().length(), Inches(7.0));
        assert_eq!(corner().at(Inches(5.0)), (Point::new(4.0, 1.0), Vec2::Y));
        assert_eq!(corner().part(Inches(3.0), Inches(6.0)).length(), Inches(3.0));
        assert_eq!(corner().closest(Point::new(6.0, 2.0)), (Inches(6.0), Inches(2.0)));
    }

    #[test]
    fn a_curve_passes_through_its_points() {
        let curve = Path::curve(corner().points());
        assert!(corner().points().iter().all(|point| curve.points().contains(point)));
    }
}
