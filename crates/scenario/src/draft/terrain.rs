//! The sorts of terrain that can be drawn.

use bevy_math::Vec2;
use galloper_core::{
    chance::Dice,
    table::{Feature, Inches, Outline, Point, Waypoint, compass},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Road,
    River,
    Stream,
    Wall,
    Hedge,
    Earthwork,
    Hill,
    Woods,
    Town,
    Field,
    Marsh,
    Rough,
    Camp,
    Ford,
    Landmark,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Spot,
    Line,
    Area,
}

impl Form {
    pub fn fewest_points(self) -> usize {
        match self {
            Self::Spot => 1,
            Self::Line => 2,
            Self::Area => 3,
        }
    }
}

impl Sort {
    pub const ALL: [Self; 15] = [
        Self::Road,
        Self::River,
        Self::Stream,
        Self::Wall,
        Self::Hedge,
        Self::Earthwork,
        Self::Hill,
        Self::Woods,
        Self::Town,
        Self::Field,
        Self::Marsh,
        Self::Rough,
        Self::Camp,
        Self::Ford,
        Self::Landmark,
    ];

    pub fn of(feature: &Feature) -> Self {
        match feature {
            Feature::Road { .. } => Self::Road,
            Feature::River { .. } => Self::River,
            Feature::Stream { .. } => Self::Stream,
            Feature::Wall { .. } => Self::Wall,
            Feature::Hedge { .. } => Self::Hedge,
            Feature::Earthwork { .. } => Self::Earthwork,
            Feature::Hill { .. } => Self::Hill,
            Feature::Woods { .. } => Self::Woods,
            Feature::Town { .. } => Self::Town,
            Feature::Field { .. } => Self::Field,
            Feature::Marsh { .. } => Self::Marsh,
            Feature::Rough { .. } => Self::Rough,
            Feature::Camp { .. } => Self::Camp,
            Feature::Ford { .. } => Self::Ford,
            Feature::Landmark { .. } => Self::Landmark,
        }
    }

    /// Its name, its form, and what it does.
    fn particulars(self) -> (&'static str, Form, &'static str) {
        const WALL: &str = "It costs 2\" to cross, and gives cover";
        const SLOW: &str = "Half speed off the road";
        match self {
            Self::Road => {
                ("Road", Form::Line, "It joins any road that it meets, and bridges any river")
            }
            Self::River => ("River", Form::Line, "It is crossed only by a bridge or a ford"),
            Self::Stream => ("Stream", Form::Line, SLOW),
            Self::Wall => ("Wall", Form::Line, WALL),
            Self::Hedge => ("Hedge", Form::Line, WALL),
            Self::Earthwork => ("Earthwork", Form::Line, WALL),
            Self::Hill => {
                ("Hill", Form::Area, "Three-quarter speed uphill. It hides what is beyond it")
            }
            Self::Woods => {
                ("Woods", Form::Area, "Half speed off the road. They give cover and block sight")
            }
            Self::Town => {
                ("Town", Form::Area, "Half speed off the road. It gives cover and blocks sight")
            }
            Self::Field => ("Field", Form::Area, "It is only for show"),
            Self::Marsh => ("Marsh", Form::Area, SLOW),
            Self::Rough => ("Rough", Form::Area, SLOW),
            Self::Camp => ("Camp", Form::Area, SLOW),
            Self::Ford => ("Ford", Form::Spot, "Columns and riders can wade the river here"),
            Self::Landmark => ("Landmark", Form::Spot, "A name on the table, and nothing more"),
        }
    }

    pub fn name(self) -> &'static str {
        self.particulars().0
    }

    pub fn form(self) -> Form {
        self.particulars().1
    }

    pub fn effect(self) -> &'static str {
        self.particulars().2
    }

    /// Whether it curves through its points.
    pub fn winds(self) -> bool {
        matches!(self, Self::Road | Self::River | Self::Stream)
    }

    pub fn feature(self, course: Vec<Point>) -> Feature {
        let (at, outline) = (course.first().copied().unwrap_or_default(), Outline(course.clone()));
        let name = self.name().to_owned();
        match self {
            Self::Road => Feature::Road {
                through: course.iter().map(|at| Waypoint::Via(at.x, at.y)).collect(),
            },
            Self::River => Feature::River { width: Inches(2.0), course },
            Self::Stream => Feature::Stream { course },
            Self::Wall => Feature::Wall { course },
            Self::Hedge => Feature::Hedge { course },
            Self::Earthwork => Feature::Earthwork { course },
            Self::Hill => Feature::Hill { name: None, outline },
            Self::Woods => Feature::Woods { outline },
            Self::Town => Feature::Town { name, outline },
            Self::Field => Feature::Field { outline },
            Self::Marsh => Feature::Marsh { outline },
            Self::Rough => Feature::Rough { outline },
            Self::Camp => Feature::Camp { outline },
            Self::Ford => Feature::Ford { at },
            Self::Landmark => Feature::Landmark { name, at },
        }
    }

    /// The corners of an area that fills a box: square if men laid it out, and otherwise uneven.
    pub fn filling(self, [one, other]: [Point; 2], dice: &mut Dice) -> Vec<Point> {
        if matches!(self, Self::Town | Self::Field | Self::Camp) {
            return vec![one, Point::new(other.x, one.y), other, Point::new(one.x, other.y)];
        }
        let (centre, reach) = (one.midpoint(other), (other - one).abs() / 2.0);
        let corner = |way: Vec2| {
            let offset = (way * dice.between(0.8, 1.25)).clamp(-Vec2::ONE, Vec2::ONE) * reach;
            ((centre + offset) * 4.0).round() / 4.0
        };
        compass(7).map(corner).collect()
    }
}
