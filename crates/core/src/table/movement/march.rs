//! Paying for a move, step by step over the terrain.

use std::f32::consts::{FRAC_1_SQRT_2, PI};

use bevy_math::Vec2;
use smallvec::SmallVec;

use super::manoeuvre::{Form, STEP};
use crate::table::{Body, Footfall, Ground, Inches, Manoeuvre, Path, Point, Pose};

/// What it costs to turn every stand about.
const ABOUT_FACE: f32 = 2.0;
/// Rules in centimetres call that 5 cm, so a whole move of 5 cm must be enough for it.
const METRIC_ABOUT_FACE: f32 = 5.0 / 2.54;
/// Stepping back or sideways costs this many times as much.
const SIDESTEP: f32 = 2.0;
/// A file faces about rather than double back more sharply than this cosine.
const HAIRPIN: f32 = -0.35;
/// Few moves take more.
const USUAL_STEPS: usize = 48;
const NOTHING: f32 = 1e-3;

/// Why a move went no further.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stop {
    Spent,
    Barred,
}

/// One way for a row to reach a place: the facing to march with, and the facing to end with.
type Evolution = [Vec2; 2];

pub(crate) struct March<'a> {
    ground: &'a Ground,
    body: &'a Body,
    pose: Pose,
    spent: f32,
    allowance: f32,
    /// How far its stands can be from its pose, and a row's corners from its centre.
    span: Inches,
    pub so_far: Manoeuvre,
}

impl<'a> March<'a> {
    pub fn new(ground: &'a Ground, body: &'a Body, Inches(allowance): Inches) -> Self {
        let so_far = Manoeuvre::standing(body, USUAL_STEPS);
        Self { ground, body, pose: body.pose(), spent: 0.0, allowance, span: body.span(), so_far }
    }

    fn left(&self) -> f32 {
        self.allowance - self.spent
    }

    fn pay_to_face_about(&mut self) -> Result<(), Stop> {
        self.pay(self.allowance.clamp(METRIC_ABOUT_FACE, ABOUT_FACE))
    }

    fn pay(&mut self, cost: f32) -> Result<(), Stop> {
        if cost > self.left() + NOTHING {
            return Err(Stop::Spent);
        }
        self.spent += cost;
        Ok(())
    }

    fn footfall(&self, form: Form) -> Footfall {
        Footfall { at: self.pose.at, spent: Inches(self.spent), form }
    }

    fn stand(&mut self, form: Form) -> Result<(), Stop> {
        let step = self.footfall(form);
        if !self.ground.is_open(step.at, self.span)
            && !self.so_far.body(&step).has_footing(self.ground)
        {
            return Err(Stop::Barred);
        }
        self.so_far.steps.push(step);
        Ok(())
    }

    fn dress(&mut self) -> Result<(), Stop> {
        self.stand(Form::Row { facing: self.pose.facing })
    }

    pub fn slide(&mut self, by: Vec2) -> Result<(), Stop> {
        let start = self.pose.at;
        self.go(start + by, 1.0, None, |it| {
            it.stand(Form::Shifted { step: 0, by: it.pose.at - start })
        })
    }

    /// Goes straight to a point at `rate` times the usual cost, doing `each` after every step.
    fn go(
        &mut self,
        to: Point,
        rate: f32,
        by_road: Option<f32>,
        mut each: impl FnMut(&mut Self) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let (start, distance) = (self.pose.at, self.pose.at.distance(to));
        let (heading, mut gone) = ((to - start) / distance, 0.0);
        while distance - gone > NOTHING {
            let step = |length: f32| {
                let next =
                    if gone + length >= distance { to } else { start + heading * (gone + length) };
                let cost =
                    self.ground.cost_of_step([self.pose.at, next], by_road).ok_or(Stop::Barred)?;
                Ok((length, next, cost.0 * rate))
            };
            let (length, next, cost) = match step(STEP.min(distance - gone))? {
                (whole, _, cost) if cost > self.left() => match whole * self.left() / cost {
                    ..0.02 => return Err(Stop::Spent),
                    part => step(part)?,
                },
                whole => whole,
            };
            self.pay(cost)?;
            self.pose.at = next;
            gone += length;
            each(self)?;
        }
        Ok(())
    }

    pub fn file(&mut self, way: &[Point], by_road: f32) -> Result<(), Stop> {
        let mut body = self.body.clone();
        let onward = way.iter().find(|point| point.distance(self.pose.at) > STEP).or(way.last());
        let heading = onward.map_or(Vec2::ZERO, |&to| (to - self.pose.at).normalize_or_zero());
        if heading.dot(self.pose.facing) < HAIRPIN {
            self.pay_to_face_about()?;
            body = body.faced_about();
            self.pose = body.pose();
            self.stand(Form::FacedAbout)?;
        }
        // The new head of a file that has faced about is already past the first of the way.
        let turned = self.spent > 0.0;
        let behind = |to: &&Point| turned && (**to - self.pose.at).dot(self.pose.facing) < 0.0;
        let passed = way.iter().take_while(behind).count();

        let (tail, mut track) = (body.last_stand(), Path::with_room_for(USUAL_STEPS));
        track.push(tail.centre - tail.facing);
        for stand in body.stands().rev() {
            track.push(stand.centre);
        }
        self.so_far.track = track;
        way[passed..].iter().try_for_each(|&to| {
            self.go(to, 1.0, Some(by_road), |march| {
                march.so_far.track.push(march.pose.at);
                march
                    .so_far
                    .steps
                    .push(march.footfall(Form::File { along: march.so_far.track.length() }));
                Ok(())
            })
        })
    }

    /// Takes the cheapest evolution that is not barred, or else the one that gets furthest.
    pub fn row(&mut self, to: Point, facing: Option<Vec2>) -> Result<(), Stop> {
        let (now, heading) = (self.pose.facing, (to - self.pose.at).normalize_or(self.pose.facing));
        let evolutions: &[Evolution] = match facing {
            Some(last) => &[[last, last], [now, last], [heading, last]],
            None => &[[now, now], [heading, heading]],
        };
        let estimate = |&[marching, last]: &Evolution| {
            self.turn(now, marching).0
                + self.pose.at.distance(to) * rate(heading, marching)
                + self.turn(marching, last).0
        };
        let mut evolutions: SmallVec<[_; 3]> =
            evolutions.iter().map(|it| (estimate(it), *it)).collect();
        evolutions.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        evolutions.dedup();

        let (start, first) = ((self.pose, self.spent), self.so_far.steps.len());
        let mut furthest = (start, Vec::new());
        for (_, [marching, last]) in evolutions {
            let done = (self.wheel(marching))
                .and_then(|()| self.go(to, rate(heading, marching), None, Self::dress))
                .and_then(|()| self.wheel(last));
            if done != Err(Stop::Barred) {
                return done;
            }
            let steps = self.so_far.steps.split_off(first);
            if self.pose.at.distance(to) < furthest.0.0.at.distance(to) {
                furthest = ((self.pose, self.spent), steps);
            }
            (self.pose, self.spent) = start;
        }
        (self.pose, self.spent) = furthest.0;
        self.so_far.steps.extend(furthest.1);
        Err(Stop::Barred)
    }

    /// What a change of facing costs, and whether that is by facing about first. A wheel costs
    /// what the outer corner travels.
    fn turn(&self, from: Vec2, to: Vec2) -> (f32, bool) {
        let (radius, angle) = (self.span.0, if from == to { 0.0 } else { from.angle_to(to).abs() });
        let (wheeling, about) = (radius * angle, ABOUT_FACE + radius * (PI - angle));
        (wheeling.min(about), about < wheeling)
    }

    fn wheel(&mut self, to: Vec2) -> Result<(), Stop> {
        if self.turn(self.pose.facing, to).1 {
            self.pay_to_face_about()?;
            self.pose.facing = -self.pose.facing;
            self.dress()?;
        }
        let radius = self.span.0;
        loop {
            let angle = if self.pose.facing == to { 0.0 } else { self.pose.facing.angle_to(to) };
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
