//! A unit's stands taken together: a row or a file, with a front.

use bevy_math::Vec2;
use serde::{Deserialize, Serialize};

use super::{Base, Footprint, Ground, Inches, Path, Point, RIDER_RADIUS, Ranking, mean};

/// The space between the stands of an open row.
const OPEN_ORDER: Inches = Inches(0.5);
/// How far a stand in file drops back at a time to get round a bend.
const NUDGE: Inches = Inches(0.1);
/// Stands this nearly in line are measured as one block.
const DRESSED: f32 = 1e-3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shape {
    Row,
    OpenRow,
    File,
}

/// Where a body is: the centre of a row, or of the stand at the head of a file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub at: Point,
    pub facing: Vec2,
}

impl Pose {
    /// The middle of several, and the way that most of them face.
    pub fn mean(poses: impl Iterator<Item = Self> + Clone) -> Self {
        let facing: Vec2 = poses.clone().map(|pose| pose.facing).sum();
        let at = mean(poses.map(|pose| pose.at)).unwrap_or_default();
        Self { at, facing: facing.normalize_or(Vec2::Y) }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Body {
    shape: Shape,
    /// A file's head comes first. There is always at least one.
    stands: Vec<Base>,
    /// One rectangle round them all, unless the body is bent.
    hull: Option<Base>,
    centre: Point,
    radius: Inches,
}

impl Body {
    pub fn new(shape: Shape, stands: Vec<Base>) -> Self {
        let (first, last) = (stands[0], stands[stands.len() - 1]);
        let (along, across) = match shape {
            Shape::File => (first.facing, first.right()),
            _ => (first.right(), first.facing),
        };
        let dressed = |stand: &Base| {
            stand.facing.distance_squared(first.facing) < DRESSED * DRESSED
                && (stand.centre - first.centre).dot(across).abs() < DRESSED
        };
        let centre = first.centre.midpoint(last.centre);
        let hull = (shape != Shape::File || stands.iter().all(dressed)).then(|| {
            let (mut size, span) = (first.size, (last.centre - first.centre).dot(along).abs());
            *(if shape == Shape::File { &mut size.depth } else { &mut size.width }) += Inches(span);
            Base { centre, facing: first.facing, size }
        });
        let spread = stands.iter().map(|stand| Inches::between(centre, stand.centre));
        let radius = spread.fold(Inches::ZERO, Inches::max) + first.radius();
        Self { shape, stands, hull, centre, radius }
    }

    /// So many stands drawn up straight.
    pub fn formed(shape: Shape, Pose { at, facing }: Pose, size: Footprint, count: usize) -> Self {
        let (pitch, origin) = match shape {
            Shape::File => (-facing * size.depth.0, 0.0),
            Shape::Row => (-facing.perp() * size.width.0, (count - 1) as f32 / 2.0),
            Shape::OpenRow => {
                (-facing.perp() * (size.width + OPEN_ORDER), (count - 1) as f32 / 2.0)
            }
        };
        let stand = |index| Base { centre: at + pitch * (index as f32 - origin), facing, size };
        Self::new(shape, (0..count).map(stand).collect())
    }

    /// A file that follows the bends of `track`, with the centre of its head so far along.
    pub fn on_track(track: &Path, mut along: Inches, size: Footprint, count: usize) -> Self {
        let stand = |along: Inches| {
            let (centre, heading) = track.at(along);
            let [rear, front] = [-0.5, 0.5].map(|end| track.at(along + size.depth * end).0);
            Base { centre, facing: (front - rear).normalize_or(heading), size }
        };
        let mut stands: Vec<Base> = Vec::with_capacity(count);
        while stands.len() < count {
            let next = stand(along);
            if stands.iter().any(|ahead| ahead.overlaps(&next)) {
                along -= NUDGE;
            } else {
                stands.push(next);
                along -= size.depth;
            }
        }
        Self::new(Shape::File, stands)
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    pub fn stands(&self) -> &[Base] {
        &self.stands
    }

    /// The fewest rectangles that cover it.
    pub fn blocks(&self) -> &[Base] {
        self.hull.as_ref().map_or(&self.stands, std::slice::from_ref)
    }

    pub fn centre(&self) -> Point {
        self.centre
    }

    /// The whole of a row, or the head of a file.
    pub fn front(&self) -> Base {
        self.hull.filter(|_| self.shape != Shape::File).unwrap_or(self.stands[0])
    }

    pub fn pose(&self) -> Pose {
        let Base { centre, facing, .. } = self.front();
        Pose { at: centre, facing }
    }

    /// Its width, or if it is a file the width that it would have in a row.
    pub fn frontage_in_line(&self) -> Inches {
        self.front().size.width
            * if self.shape == Shape::File { self.stands.len() as f32 } else { 1.0 }
    }

    /// The same stands, drawn up straight somewhere else.
    pub fn reformed(&self, shape: Shape, pose: Pose) -> Self {
        Self::formed(shape, pose, self.stands[0].size, self.stands.len())
    }

    /// The ways that it could stand with more stands or fewer. A row gains or loses them at both
    /// ends or at either, and a file at its tail.
    pub fn resized(&self, count: usize) -> Vec<Self> {
        let (Base { size, .. }, pose) = (self.stands[0], self.pose());
        if self.shape != Shape::File {
            let slack = pose.facing.perp() * size.width * (count as f32 - self.stands.len() as f32);
            let row = |share: f32| Pose { at: pose.at + slack * share, ..pose };
            return [0.0, 0.5, -0.5]
                .map(|share| Self::formed(self.shape, row(share), size, count))
                .into();
        }
        let tail = self.stands[self.stands.len() - 1];
        let behind = (1u8..).map(|place| Base {
            centre: tail.centre - tail.facing * size.depth * f32::from(place),
            ..tail
        });
        let stands: Vec<Base> = self.stands.iter().copied().chain(behind).take(count).collect();
        // The tail of a file that has curled round may point at its own head.
        let is_clear = |new: &Base| !self.stands.iter().any(|stand| stand.overlaps(new));
        let fits = stands.iter().skip(self.stands.len()).all(is_clear);
        Vec::from_iter(fits.then(|| Self::new(Shape::File, stands)))
    }

    pub fn shifted(&self, by: Vec2) -> Self {
        let shift = |base: &Base| Base { centre: base.centre + by, ..*base };
        let (stands, hull) =
            (self.stands.iter().map(shift).collect(), self.hull.as_ref().map(shift));
        Self { stands, hull, centre: self.centre + by, ..*self }
    }

    /// Every stand turned about where it is, so that a file's tail becomes its head.
    pub fn faced_about(&self) -> Self {
        let turned = self.stands.iter().rev().map(|base| Base { facing: -base.facing, ..*base });
        Self::new(self.shape, turned.collect())
    }

    /// What is left when only `count` stands are, if any are.
    pub fn shortened(&self, count: usize) -> Option<Self> {
        (count > 0).then(|| Self::new(self.shape, self.stands[..count].to_vec()))
    }

    /// A quick figure that is never more than [`Self::gap`].
    pub fn at_least(&self, other: &Self) -> Inches {
        Inches::between(self.centre, other.centre) - self.radius - other.radius
    }

    fn pairs<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (&'a Base, &'a Base)> {
        self.blocks()
            .iter()
            .flat_map(|ours| other.blocks().iter().map(move |theirs| (ours, theirs)))
    }

    /// The ends of the tape between the nearest edges, this body's end first.
    pub fn tape_to(&self, other: &Self) -> [Point; 2] {
        let tapes = self.pairs(other).map(|(ours, theirs)| ours.tape_to(theirs));
        tapes.least_by(|[from, to]| from.distance_squared(*to)).expect("a body has a stand")
    }

    pub fn gap(&self, other: &Self) -> Inches {
        let [from, to] = self.tape_to(other);
        Inches::between(from, to)
    }

    pub fn is_within(&self, reach: Inches, other: &Self) -> bool {
        self.at_least(other).within(reach) && self.gap(other).within(reach)
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.at_least(other) < Inches::ZERO
            && self.pairs(other).any(|(ours, theirs)| ours.overlaps(theirs))
    }

    pub fn distance_to(&self, point: Point) -> Inches {
        self.blocks()
            .iter()
            .map(|block| block.distance_to(point))
            .fold(Inches::ENDLESS, Inches::min)
    }

    /// The gap between it and the base of a rider.
    pub fn gap_to_rider(&self, at: Point) -> Inches {
        (self.distance_to(at) - RIDER_RADIUS).max(Inches::ZERO)
    }

    /// Whether a straight line passes through it.
    pub fn is_across(&self, line: [Point; 2]) -> bool {
        Inches::between(super::nearest_on(line, self.centre), self.centre) < self.radius
            && self.blocks().iter().any(|block| block.is_across(line))
    }

    /// How far its foremost corner is in a direction, from the table's origin.
    pub fn extent(&self, towards: Vec2) -> Inches {
        let corners = self.blocks().iter().flat_map(Base::corners);
        Inches(corners.map(|corner| corner.dot(towards)).fold(f32::MIN, f32::max))
    }

    /// Whether it can stand where it is. Only a file can be on a bridge or in a ford.
    pub fn has_footing(&self, ground: &Ground) -> bool {
        let may_wade = self.shape == Shape::File;
        self.stands
            .iter()
            .all(|base| ground.bears(base) && (may_wade || !ground.touches_river(base)))
    }

    /// Whether something holds for at least half of its stands.
    pub fn mostly(&self, holds: impl Fn(Point) -> bool) -> bool {
        2 * self.stands.iter().filter(|stand| holds(stand.centre)).count() >= self.stands.len()
    }
}
