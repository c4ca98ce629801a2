//! One unit's move: a plotted path, paid for step by step over the terrain.

use std::f32::consts::{FRAC_1_SQRT_2, PI};

use bevy_math::Vec2;
use serde::{Deserialize, Serialize};

use super::{Body, Ground, Inches, Pace, Path, Point, Pose, Shape};

/// The longest step, in inches.
pub(super) const STEP: f32 = 0.5;
/// What it costs to turn every stand about.
const ABOUT_FACE: f32 = 2.0;
/// Stepping back or sideways costs this many times as much.
const SIDESTEP: f32 = 2.0;
/// A file faces about rather than double back more sharply than this cosine.
const HAIRPIN: f32 = -0.35;
const NOTHING: f32 = 1e-3;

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

/// Every place at which a move could end, from where it starts, with what it costs to get there.
#[derive(Clone, Debug, PartialEq)]
pub struct Manoeuvre {
    pub steps: Vec<(Body, Inches)>,
}

/// Why a move went no further.
#[derive(Clone, Copy, PartialEq)]
enum Stop {
    Spent,
    Barred,
}

/// One way for a row to reach a place: the facing to march with, and the facing to end with.
type Evolution = [Vec2; 2];

impl Manoeuvre {
    pub fn new(ground: &Ground, body: &Body, plot: &Plot, pace: Pace) -> Self {
        let mut steps = Self::footfalls(ground, body, plot, pace);
        if body.shape() == Shape::File {
            steps.extract_if(1.., |(body, _)| !body.has_footing(ground)).for_each(drop);
        }
        Self { steps }
    }

    /// Every place that a move passes through, with what it costs to get there. A file may pass
    /// through some where it could not stop, such as a bridge's foot.
    pub fn footfalls(ground: &Ground, body: &Body, plot: &Plot, pace: Pace) -> Vec<(Body, Inches)> {
        let allowance = plot.spend.map_or(pace.country, |spend| spend.min(pace.country));
        let mut march = March::new(ground, body, allowance);
        if body.shape() == Shape::File {
            let _ = march.file(&plot.way, pace.country / pace.road);
        } else {
            let (&last, by) = plot.way.split_last().unwrap_or((&march.pose.at, &[]));
            let legs = by.iter().map(|&to| (to, None)).chain([(last, plot.facing)]);
            let _ = legs.into_iter().try_for_each(|(to, facing)| march.row(to, facing));
        }
        march.steps
    }

    /// A move straight in any direction with no turning, and at no extra cost for going back.
    pub fn slide(ground: &Ground, body: &Body, towards: Vec2, allowance: Inches) -> Self {
        let mut march = March::new(ground, body, allowance);
        let start = march.pose.at;
        let _ = march.go(start + towards * allowance.0, 1.0, None, |march| {
            march.stand(body.shifted(march.pose.at - start))
        });
        Self { steps: march.steps }
    }

    pub fn end(&self) -> &Body {
        &self.steps[self.steps.len() - 1].0
    }

    pub fn spent(&self) -> Inches {
        self.steps[self.steps.len() - 1].1
    }

    pub fn path(&self) -> Path {
        self.steps.iter().map(|(body, _)| body.pose().at).collect()
    }
}

#[derive(Clone)]
struct March<'a> {
    ground: &'a Ground,
    body: &'a Body,
    pose: Pose,
    spent: f32,
    allowance: f32,
    steps: Vec<(Body, Inches)>,
}

impl<'a> March<'a> {
    fn new(ground: &'a Ground, body: &'a Body, Inches(allowance): Inches) -> Self {
        let steps = vec![(body.clone(), Inches::ZERO)];
        Self { ground, body, pose: body.pose(), spent: 0.0, allowance, steps }
    }

    fn left(&self) -> f32 {
        self.allowance - self.spent
    }

    fn pay(&mut self, cost: f32) -> Result<(), Stop> {
        if cost > self.left() + NOTHING {
            return Err(Stop::Spent);
        }
        self.spent += cost;
        Ok(())
    }

    fn stand(&mut self, body: Body) -> Result<(), Stop> {
        if !body.has_footing(self.ground) {
            return Err(Stop::Barred);
        }
        self.steps.push((body, Inches(self.spent)));
        Ok(())
    }

    fn dress(&mut self) -> Result<(), Stop> {
        self.stand(self.body.reformed(self.body.shape(), self.pose))
    }

    /// Goes straight to a point at `rate` times the usual cost, doing `each` after every step.
    fn go(
        &mut self,
        to: Point,
        rate: f32,
        by_road: Option<f32>,
        mut each: impl FnMut(&mut Self) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        while self.pose.at.distance(to) > NOTHING {
            let from = self.pose.at;
            let cost = |length: f32| {
                let cost = self.ground.cost_of_step([from, from.move_towards(to, length)], by_road);
                cost.map(|cost| cost.0 * rate).ok_or(Stop::Barred)
            };
            let whole = STEP.min(from.distance(to));
            let length = whole * (self.left() / cost(whole)?).min(1.0);
            if length < whole && length < 0.02 {
                return Err(Stop::Spent);
            }
            self.pay(cost(length)?)?;
            self.pose.at = from.move_towards(to, length);
            each(self)?;
        }
        Ok(())
    }

    fn file(&mut self, way: &[Point], by_road: f32) -> Result<(), Stop> {
        let mut body = self.body.clone();
        let onward = way.iter().find(|point| point.distance(self.pose.at) > STEP).or(way.last());
        let heading = onward.map_or(Vec2::ZERO, |&to| (to - self.pose.at).normalize_or_zero());
        if heading.dot(self.pose.facing) < HAIRPIN {
            self.pay(ABOUT_FACE)?;
            body = body.faced_about();
            self.pose = body.pose();
            self.stand(body.clone())?;
        }
        // The new head of a file that has faced about is already past the first of the way.
        let turned = self.spent > 0.0;
        let behind = |to: &&Point| turned && (**to - self.pose.at).dot(self.pose.facing) < 0.0;
        let way: Vec<Point> = way.iter().skip_while(behind).copied().collect();

        let (tail, size) = (body.stands()[body.stands().len() - 1], body.stands()[0].size);
        let trail = body.stands().iter().rev().map(|stand| stand.centre);
        let mut track: Path = [tail.centre - tail.facing].into_iter().chain(trail).collect();
        way.into_iter().try_for_each(|to| {
            self.go(to, 1.0, Some(by_road), |march| {
                track.push(march.pose.at);
                let file = Body::on_track(&track, track.length(), size, body.stands().len());
                march.steps.push((file, Inches(march.spent)));
                Ok(())
            })
        })
    }

    /// Takes the cheapest evolution that is not barred, or else the one that gets furthest.
    fn row(&mut self, to: Point, facing: Option<Vec2>) -> Result<(), Stop> {
        let (now, heading) = (self.pose.facing, (to - self.pose.at).normalize_or(self.pose.facing));
        let mut evolutions: Vec<Evolution> = match facing {
            Some(last) => vec![[last, last], [now, last], [heading, last]],
            None => vec![[now, now], [heading, heading]],
        };
        let estimate = |&[marching, last]: &Evolution| {
            self.turn(now, marching).0
                + self.pose.at.distance(to) * rate(heading, marching)
                + self.turn(marching, last).0
        };
        evolutions.sort_by(|a, b| estimate(a).total_cmp(&estimate(b)));

        let mut furthest = self.clone();
        for [marching, last] in evolutions {
            let mut trial = self.clone();
            let done = (trial.wheel(marching))
                .and_then(|()| trial.go(to, rate(heading, marching), None, Self::dress))
                .and_then(|()| trial.wheel(last));
            if done != Err(Stop::Barred) {
                *self = trial;
                return done;
            }
            if trial.pose.at.distance(to) < furthest.pose.at.distance(to) {
                furthest = trial;
            }
        }
        *self = furthest;
        Err(Stop::Barred)
    }

    /// What a change of facing costs, and whether that is by facing about first. A wheel costs
    /// what the outer corner travels.
    fn turn(&self, from: Vec2, to: Vec2) -> (f32, bool) {
        let (radius, angle) = (self.body.front().radius().0, from.angle_to(to).abs());
        let (wheeling, about) = (radius * angle, ABOUT_FACE + radius * (PI - angle));
        (wheeling.min(about), about < wheeling)
    }

    fn wheel(&mut self, to: Vec2) -> Result<(), Stop> {
        if self.turn(self.pose.facing, to).1 {
            self.pay(ABOUT_FACE)?;
            self.pose.facing = -self.pose.facing;
            self.dress()?;
        }
        let radius = self.body.front().radius().0;
        loop {
            let angle = self.pose.facing.angle_to(to);
            let arc = (angle.abs() * radius).min(STEP).min(self.left());
            if arc < 10.0 * NOTHING {
                return if self.left() < 10.0 * NOTHING { Err(Stop::Spent) } else { Ok(()) };
            }
            self.pay(arc)?;
            let by = Vec2::from_angle((arc / radius).copysign(angle));
            self.pose.facing = by.rotate(self.pose.facing).normalize();
            self.dress()?;
        }
    }
}

/// A row may march up to 45° off its front at no extra cost.
fn rate(heading: Vec2, facing: Vec2) -> f32 {
    if heading.dot(facing) >= FRAC_1_SQRT_2 - NOTHING { 1.0 } else { SIDESTEP }
}
