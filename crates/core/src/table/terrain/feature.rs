//! Terrain features, as a scenario lays them out.

use bevy_ecs::component::Component;
use bevy_math::Vec2;
use serde::{Deserialize, Serialize};

use super::ground::ON_THE_EDGE;
use crate::table::{Inches, Junction, Outline, Point};

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Feature {
    /// Roads meet only at junctions. Where one crosses a river there is a bridge.
    Road {
        through: Vec<Waypoint>,
    },
    River {
        width: Inches,
        course: Vec<Point>,
    },
    Stream {
        course: Vec<Point>,
    },
    Wall {
        course: Vec<Point>,
    },
    Hedge {
        course: Vec<Point>,
    },
    Earthwork {
        course: Vec<Point>,
    },
    /// A place where a column or a rider can wade the river.
    Ford {
        at: Point,
    },
    Town {
        name: String,
        outline: Outline,
    },
    Camp {
        outline: Outline,
    },
    Hill {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        name: Option<String>,
        outline: Outline,
    },
    Woods {
        outline: Outline,
    },
    Marsh {
        outline: Outline,
    },
    Rough {
        outline: Outline,
    },
    Field {
        outline: Outline,
    },
    /// A name on the table, and nothing more.
    Landmark {
        name: String,
        at: Point,
    },
}

impl Feature {
    /// The area that the feature covers, for ruling and painting alike. Fields keep their corners.
    pub fn area(&self) -> Option<Outline> {
        let outline = self.outline()?;
        Some(if matches!(self, Self::Field { .. }) { outline.clone() } else { outline.rounded() })
    }

    pub fn outline(&self) -> Option<&Outline> {
        match self {
            Self::Town { outline, .. }
            | Self::Hill { outline, .. }
            | Self::Camp { outline }
            | Self::Woods { outline }
            | Self::Marsh { outline }
            | Self::Rough { outline }
            | Self::Field { outline } => Some(outline),
            _ => None,
        }
    }

    pub fn course(&self) -> Option<&[Point]> {
        match self {
            Self::River { course, .. }
            | Self::Stream { course }
            | Self::Wall { course }
            | Self::Hedge { course }
            | Self::Earthwork { course } => Some(course),
            _ => None,
        }
    }

    /// The points of its course or its outline, or its one place. A road has waypoints instead.
    pub fn points_mut(&mut self) -> &mut [Point] {
        match self {
            Self::Ford { at } | Self::Landmark { at, .. } => std::slice::from_mut(at),
            _ => self.chain_mut().map(Vec::as_mut_slice).unwrap_or_default(),
        }
    }

    /// Its course or its outline.
    pub fn chain_mut(&mut self) -> Option<&mut Vec<Point>> {
        match self {
            Self::Road { .. } | Self::Ford { .. } | Self::Landmark { .. } => None,
            Self::River { course, .. }
            | Self::Stream { course }
            | Self::Wall { course }
            | Self::Hedge { course }
            | Self::Earthwork { course } => Some(course),
            Self::Town { outline, .. }
            | Self::Hill { outline, .. }
            | Self::Camp { outline }
            | Self::Woods { outline }
            | Self::Marsh { outline }
            | Self::Rough { outline }
            | Self::Field { outline } => Some(&mut outline.0),
        }
    }

    /// Whether it is paid for by the crossing, and shelters those behind it.
    pub(crate) fn is_a_wall(&self) -> bool {
        matches!(self, Self::Wall { .. } | Self::Hedge { .. } | Self::Earthwork { .. })
    }

    /// Where its name belongs.
    pub fn middle(&self) -> Option<Point> {
        match self {
            Self::Landmark { at, .. } => Some(*at),
            _ => self.outline().map(Outline::centre),
        }
    }

    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Town { name, .. } | Self::Landmark { name, .. } => Some(name),
            Self::Hill { name, .. } => name.as_deref(),
            _ => None,
        }
    }
}

/// A point that a road passes through.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Waypoint {
    At(Junction),
    Via(f32, f32),
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct JunctionSite {
    pub number: Junction,
    pub at: Point,
}

/// An edge of the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Edge {
    North,
    South,
    East,
    West,
}

impl Edge {
    pub const ALL: [Self; 4] = [Self::South, Self::North, Self::West, Self::East];

    /// Its length on a table of some size, and how far a point is from it.
    pub fn measure(self, table: Vec2, point: Point) -> (Inches, Inches) {
        let (inward, from_middle) = (self.inward(), point - table / 2.0);
        let gap = table.dot(inward.abs()) / 2.0 + from_middle.dot(inward);
        (Inches(table.dot(inward.perp().abs())), Inches(gap))
    }

    /// Whether a point is near enough to be on it.
    pub fn has(self, table: Vec2, point: Point) -> bool {
        self.measure(table, point).1 <= ON_THE_EDGE
    }

    pub fn middle(self, table: Vec2) -> Point {
        table * (1.0 - self.inward()) / 2.0
    }

    /// The direction from this edge into the table.
    pub fn inward(self) -> Vec2 {
        match self {
            Self::North => -Vec2::Y,
            Self::South => Vec2::Y,
            Self::East => -Vec2::X,
            Self::West => Vec2::X,
        }
    }
}
