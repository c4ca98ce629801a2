//! One unit's move: where it is told to go, and every step of the way.

use bevy_math::Vec2;
use serde::{Deserialize, Serialize};

use super::march::March;
use crate::table::{Body, Ground, Inches, Pace, Path, Point, Pose, Shape};

/// The longest step, in inches.
pub(crate) const STEP: f32 = 0.5;

/// Where a unit is told to go. It goes as far as its move allows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Plot {
    /// The points for the centre of a row, or the head of a file, to pass through.
    pub way: Vec<Point>,
    /// How a row is to face at the end. A file faces the way that it has come.
    pub facing: Option<Vec2>,
    /// It halts when it has spent this much of its move.
    pub spend: Option<Inches>,
}

impl Plot {
    pub const MOST_POINTS: usize = 200;

    pub fn to(at: Point, facing: Option<Vec2>) -> Self {
        Self { way: vec![at], facing, spend: None }
    }

    /// Whether its numbers mean anything.
    pub fn is_sound(&self, ground: &Ground) -> bool {
        self.way.len() <= Self::MOST_POINTS
            && self.way.iter().all(|&point| ground.contains(point))
            && self.facing.is_none_or(Vec2::is_normalized)
            && self.spend.is_none_or(|spend| spend >= Inches::ZERO)
    }
}

/// Every place at which a move could end, from where it starts. Many moves are tried for each that
/// is made, so the stands are laid out only at the steps that are asked for.
#[derive(Clone, Debug, PartialEq)]
pub struct Manoeuvre {
    start: Body,
    /// What a file follows, from behind its tail.
    pub(crate) track: Path,
    pub(crate) steps: Vec<Footfall>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Footfall {
    /// The centre of a row, or of the head of a file.
    pub at: Point,
    /// What it costs to get there.
    pub spent: Inches,
    pub(crate) form: Form,
}

/// How the stands lie at one step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Form {
    AsAtFirst,
    FacedAbout,
    Row {
        facing: Vec2,
    },
    File {
        along: Inches,
    },
    /// As at an earlier step.
    Shifted {
        step: u32,
        by: Vec2,
    },
}

impl Manoeuvre {
    pub(crate) fn standing(body: &Body, room: usize) -> Self {
        let mut steps = Vec::with_capacity(room);
        steps.push(Footfall { at: body.pose().at, spent: Inches::ZERO, form: Form::AsAtFirst });
        Self { start: body.clone(), track: Path::default(), steps }
    }

    pub fn new(ground: &Ground, body: &Body, plot: &Plot, pace: Pace) -> Self {
        let mut whole = Self::passing(ground, body, plot, pace, pace.country);
        if body.shape() == Shape::File {
            let (mut steps, span) = (std::mem::take(&mut whole.steps), whole.span());
            let has_footing = |step: &Footfall| {
                ground.is_open(step.at, span) || whole.body(step).has_footing(ground)
            };
            steps.extract_if(1.., |step| !has_footing(step)).for_each(drop);
            whole.steps = steps;
        }
        whole
    }

    /// Every place that a move passes through, if it may spend no more than `most`. A file may pass
    /// through some where it could not stop, such as a bridge's foot.
    pub fn passing(ground: &Ground, body: &Body, plot: &Plot, pace: Pace, most: Inches) -> Self {
        let mut march = March::new(ground, body, plot.spend.map_or(most, |spend| spend.min(most)));
        if body.shape() == Shape::File {
            let _ = march.file(&plot.way, pace.country / pace.road);
        } else {
            let here = body.pose().at;
            let (&last, by) = plot.way.split_last().unwrap_or((&here, &[]));
            let legs = by.iter().map(|&to| (to, None)).chain([(last, plot.facing)]);
            let _ = legs.into_iter().try_for_each(|(to, facing)| march.row(to, facing));
        }
        march.so_far
    }

    /// A move straight in any direction with no turning, and at no extra cost for going back.
    pub fn slide(ground: &Ground, body: &Body, towards: Vec2, allowance: Inches) -> Self {
        let mut march = March::new(ground, body, allowance);
        let _ = march.slide(towards * allowance);
        march.so_far
    }

    pub fn steps(&self) -> &[Footfall] {
        &self.steps
    }

    /// The stands at one of its steps.
    pub fn body(&self, step: &Footfall) -> Body {
        let start = &self.start;
        match step.form {
            Form::AsAtFirst => start.clone(),
            Form::FacedAbout => start.faced_about(),
            Form::Row { facing } => start.reformed(start.shape(), Pose { at: step.at, facing }),
            Form::Shifted { step, by } => self.body(&self.steps[step as usize]).shifted(by),
            Form::File { along } => {
                // The head does not yet turn for the bends that it has still to reach.
                Body::following(
                    self.track.back_from(along),
                    along,
                    start.footprint(),
                    start.count(),
                )
            }
        }
    }

    /// No stand is ever further than this from its step's place.
    pub fn span(&self) -> Inches {
        self.start.span()
    }

    /// No stand is near something before this step, given whether that is within so far of a point.
    /// A file treads only where it stands and where its head has been.
    pub fn first_step_near(&self, is_near: impl Fn(Point, Inches) -> bool) -> usize {
        let (reach, mut steps) = (self.start.front().radius(), self.steps.iter());
        let first = match self.start.shape() {
            Shape::File if self.start.stands().any(|it| is_near(it.centre, reach * 3.0)) => Some(0),
            Shape::File => steps.position(|step| is_near(step.at, reach + Inches(STEP))),
            _ => steps.position(|step| is_near(step.at, reach)),
        };
        first.unwrap_or(self.steps.len())
    }

    /// The middle and the radius of a circle that holds every stand at every step.
    pub fn bounds(&self) -> (Point, Inches) {
        let middle = self.steps[0].at.midpoint(self.last().at);
        let furthest =
            self.steps.iter().map(|step| step.at.distance_squared(middle)).fold(0.0, f32::max);
        (middle, Inches(furthest.sqrt()) + self.span())
    }

    /// Leaves only so many steps.
    pub fn cut_short(&mut self, steps: usize) {
        self.steps.truncate(steps);
    }

    /// Adds a last short step, with no turning.
    pub fn close_up(&mut self, by: Vec2, spent: Inches) {
        let form = Form::Shifted { step: self.steps.len() as u32 - 1, by };
        self.steps.push(Footfall { at: self.last().at + by, spent, form });
    }

    fn last(&self) -> &Footfall {
        &self.steps[self.steps.len() - 1]
    }

    pub fn end(&self) -> Body {
        self.body(self.last())
    }

    pub fn spent(&self) -> Inches {
        self.last().spent
    }

    pub fn path(&self) -> Path {
        self.steps.iter().map(|step| step.at).collect()
    }
}
