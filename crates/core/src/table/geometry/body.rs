//! A unit's stands taken together: a row or a file, with a front.

use std::sync::Arc;

use bevy_math::Vec2;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::table::{Base, Crossing, Footprint, Ground, Inches, Path, Point, are_within, mean};

/// The space between the stands of an open row.
const OPEN_ORDER: Inches = Inches(0.5);
/// How far a stand in file drops back at a time to get round a bend.
const NUDGE: Inches = Inches(0.1);
/// Stands this nearly in line are measured as one block.
const DRESSED: Inches = Inches(1e-3);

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

/// Bodies are made by the thousand as moves are tried, so one that is drawn up straight keeps only
/// its first stand and the step from each to the next.
#[derive(Clone, Debug, PartialEq)]
pub struct Body {
    shape: Shape,
    /// A file's head. There is always at least one stand.
    first: Base,
    count: u16,
    layout: Layout,
    centre: Point,
    radius: Inches,
}

#[derive(Clone, Debug, PartialEq)]
enum Layout {
    /// With one rectangle round all its stands.
    Straight {
        pitch: Vec2,
        hull: Base,
    },
    Bent(Arc<[Base]>),
}

impl Body {
    /// A row is taken to be dressed on its first stand and its last.
    pub fn new(shape: Shape, stands: impl IntoIterator<Item = Base>) -> Self {
        Self::of(shape, &SmallVec::<[Base; 10]>::from_iter(stands))
    }

    /// A row with so many stands, from one to another.
    pub fn between(shape: Shape, [first, last]: [Base; 2], count: usize) -> Self {
        Self::straight(
            shape,
            first,
            (last.centre - first.centre) / (count - 1).max(1) as f32,
            count,
        )
    }

    fn of(shape: Shape, stands: &[Base]) -> Self {
        let (first, last) = (stands[0], stands[stands.len() - 1]);
        let straight = Self::between(shape, [first, last], stands.len());
        let is_dressed = |(stand, place): (&Base, Base)| {
            are_within(stand.facing, place.facing, DRESSED)
                && are_within(stand.centre, place.centre, DRESSED)
        };
        let is_in_line = (last.centre - first.centre).dot(first.right()).abs() < DRESSED.0;
        if shape != Shape::File
            || is_in_line && stands.iter().zip(straight.stands()).all(is_dressed)
        {
            return straight;
        }
        let spread = stands.iter().map(|stand| straight.centre.distance_squared(stand.centre));
        let radius = Inches(spread.fold(0.0, f32::max).sqrt()) + first.radius();
        Self { layout: Layout::Bent(stands.into()), radius, ..straight }
    }

    #[inline]
    fn straight(shape: Shape, first: Base, pitch: Vec2, count: usize) -> Self {
        let (mut size, to_last) = (first.size, pitch * (count - 1) as f32);
        match shape {
            Shape::File => size.depth += Inches(to_last.dot(first.facing).abs()),
            _ => size.width += Inches(to_last.dot(first.right()).abs()),
        }
        let hull = Base { centre: first.centre + to_last / 2.0, facing: first.facing, size };
        let layout = Layout::Straight { pitch, hull };
        Self {
            shape,
            first,
            count: count as u16,
            layout,
            centre: hull.centre,
            radius: hull.radius(),
        }
    }

    /// So many stands drawn up straight.
    #[inline]
    pub fn formed(shape: Shape, Pose { at, facing }: Pose, size: Footprint, count: usize) -> Self {
        let (pitch, origin) = match shape {
            Shape::File => (-facing * size.depth.0, 0.0),
            Shape::Row => (-facing.perp() * size.width.0, (count - 1) as f32 / 2.0),
            Shape::OpenRow => {
                (-facing.perp() * (size.width + OPEN_ORDER), (count - 1) as f32 / 2.0)
            }
        };
        Self::straight(shape, Base { centre: at - pitch * origin, facing, size }, pitch, count)
    }

    /// A file that follows the bends of `track`, with the centre of its head so far along.
    #[inline]
    pub fn on_track(track: &Path, along: Inches, size: Footprint, count: usize) -> Self {
        Self::following(|it| track.at(it), along, size, count)
    }

    /// The same, for any track that can say where it is and which way it goes.
    pub(crate) fn following(
        mut track: impl FnMut(Inches) -> (Point, Vec2),
        mut along: Inches,
        size: Footprint,
        count: usize,
    ) -> Self {
        let mut stand = |along: Inches| {
            let (front, (centre, heading)) = (track(along + size.depth * 0.5).0, track(along));
            let rear = track(along - size.depth * 0.5).0;
            Base { centre, facing: (front - rear).normalize_or(heading), size }
        };
        let diagonal = size.diagonal();
        let mut stands = SmallVec::<[Base; 10]>::new();
        while stands.len() < count {
            let next = stand(along);
            if stands
                .iter()
                .rev()
                .any(|it| are_within(it.centre, next.centre, diagonal) && it.overlaps(&next))
            {
                along -= NUDGE;
            } else {
                stands.push(next);
                along -= size.depth;
            }
        }
        Self::of(Shape::File, &stands)
    }

    /// However it marches, none of it is ever further than this from its pose.
    pub(crate) fn span(&self) -> Inches {
        let stand = self.first.radius();
        match self.shape {
            Shape::File => stand + (stand * 2.0 + NUDGE) * f32::from(self.count - 1),
            _ => self.radius,
        }
    }

    #[inline]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    #[inline]
    pub fn count(&self) -> usize {
        self.count.into()
    }

    /// A file's head is the first.
    #[inline]
    pub fn stand(&self, index: usize) -> Base {
        match &self.layout {
            Layout::Straight { pitch, .. } => {
                Base { centre: self.first.centre + pitch * index as f32, ..self.first }
            }
            Layout::Bent(stands) => stands[index],
        }
    }

    #[inline]
    pub fn last_stand(&self) -> Base {
        self.stand(self.count() - 1)
    }

    pub fn stands(&self) -> impl DoubleEndedIterator<Item = Base> + ExactSizeIterator + Clone {
        (0..self.count()).map(|index| self.stand(index))
    }

    /// The size of each stand.
    #[inline]
    pub fn footprint(&self) -> Footprint {
        self.first.size
    }

    /// The fewest rectangles that cover it.
    #[inline]
    pub fn blocks(&self) -> &[Base] {
        match &self.layout {
            Layout::Straight { hull, .. } => std::slice::from_ref(hull),
            Layout::Bent(stands) => stands,
        }
    }

    #[inline]
    pub fn centre(&self) -> Point {
        self.centre
    }

    /// From its centre to its furthest corner.
    #[inline]
    pub fn radius(&self) -> Inches {
        self.radius
    }

    /// The whole of a row, or the head of a file.
    #[inline]
    pub fn front(&self) -> Base {
        if self.shape == Shape::File { self.first } else { self.blocks()[0] }
    }

    #[inline]
    pub fn pose(&self) -> Pose {
        let Base { centre, facing, .. } = self.front();
        Pose { at: centre, facing }
    }

    /// Its width, or if it is a file the width that it would have in a row.
    #[inline]
    pub fn frontage_in_line(&self) -> Inches {
        self.front().size.width * if self.shape == Shape::File { self.count.into() } else { 1.0 }
    }

    /// The same stands, drawn up straight somewhere else.
    #[inline]
    pub fn reformed(&self, shape: Shape, pose: Pose) -> Self {
        Self::formed(shape, pose, self.first.size, self.count())
    }

    /// The ways that it could stand with more stands or fewer. A row gains or loses them at both
    /// ends or at either, and a file at its tail.
    pub fn resized(&self, count: usize) -> Vec<Self> {
        let (size, pose) = (self.first.size, self.pose());
        if self.shape != Shape::File {
            let slack = pose.facing.perp() * size.width * (count as f32 - f32::from(self.count));
            let row = |share: f32| Pose { at: pose.at + slack * share, ..pose };
            return [0.0, 0.5, -0.5]
                .map(|share| Self::formed(self.shape, row(share), size, count))
                .into();
        }
        let tail = self.last_stand();
        let behind = (1u8..).map(|place| Base {
            centre: tail.centre - tail.facing * size.depth * f32::from(place),
            ..tail
        });
        let stands: Vec<Base> = self.stands().chain(behind).take(count).collect();
        // The tail of a file that has curled round may point at its own head.
        let is_clear = |new: &Base| !self.stands().any(|stand| stand.overlaps(new));
        let fits = stands.iter().skip(self.count()).all(is_clear);
        Vec::from_iter(fits.then(|| Self::new(Shape::File, stands)))
    }

    pub fn shifted(&self, by: Vec2) -> Self {
        let shift = |base: &Base| Base { centre: base.centre + by, ..*base };
        let layout = match &self.layout {
            &Layout::Straight { pitch, ref hull } => Layout::Straight { pitch, hull: shift(hull) },
            Layout::Bent(stands) => Layout::Bent(stands.iter().map(shift).collect()),
        };
        Self { first: shift(&self.first), layout, centre: self.centre + by, ..*self }
    }

    /// Every stand turned about where it is, so that a file's tail becomes its head.
    #[inline]
    pub fn faced_about(&self) -> Self {
        let turned = self.stands().rev().map(|base| Base { facing: -base.facing, ..base });
        Self::new(self.shape, turned)
    }

    /// What is left when only `count` stands are, if any are.
    #[inline]
    pub fn shortened(&self, count: usize) -> Option<Self> {
        (count > 0).then(|| Self::new(self.shape, self.stands().take(count)))
    }

    /// Whether it can stand where it is. Only a file can be on a bridge or in a ford.
    pub fn has_footing(&self, ground: &Ground) -> bool {
        if ground.is_open(self.centre, self.radius) {
            true
        } else if self.shape == Shape::File {
            self.stands().all(|base| ground.bears(&base))
        } else {
            ground.holds(&self.front()) && self.stands().all(|base| !ground.touches_river(&base))
        }
    }

    /// The bridge or ford that it is on.
    #[inline]
    pub fn crossing(&self, ground: &Ground) -> Option<Crossing> {
        ground
            .is_near_a_crossing(self.centre, self.radius)
            .then(|| ground.crossing_under(self.stands()))?
    }

    /// Whether something holds for at least half of its stands.
    pub fn mostly(&self, holds: impl Fn(Point) -> bool) -> bool {
        2 * self.stands().filter(|stand| holds(stand.centre)).count() >= self.count()
    }
}
