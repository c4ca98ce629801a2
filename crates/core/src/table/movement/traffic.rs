//! Both sides moving at once, in small steps, and ending with no base on another.
//!
//! All the bodies go through their steps in 24 ticks and stop at the enemy. Steps are then taken
//! back until no two overlap. That always ends, because all stood apart at the start.

use super::manoeuvre::STEP;
use crate::table::{Body, Bounds, Ground, Inches, Manoeuvre, Ranking, Shape, Side};

const TICKS: u8 = 24;

pub struct Mover {
    pub side: Side,
    pub body: Body,
    pub urge: Urge,
    /// Its whole move, which it spends evenly through the phase.
    pub allowance: Inches,
}

pub enum Urge {
    Stay,
    Follow(Manoeuvre),
    /// Make for the mover with this index, wherever it goes.
    Charge(usize),
}

/// How a move ended.
#[derive(Clone, Debug, PartialEq)]
pub struct Moved {
    pub body: Body,
    pub spent: Inches,
    pub check: Option<Check>,
}

/// What cut a move short, with the index of the mover that did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Check {
    /// It came as near to an enemy as it may, or was caught by one.
    Enemy(usize),
    /// It charged home.
    Contact(usize),
    /// It would have ended on top of another.
    Crowded(usize),
}

struct Runner {
    mover: Mover,
    /// Where it has been, from its start.
    trail: Vec<(Body, Inches)>,
    check: Option<Check>,
    /// The indices of all whom it could meet, or is charging.
    near: Vec<usize>,
}

impl Mover {
    /// Round all that it could come within `reach` of, even if it closes up or lines up at the last.
    fn bounds(&self, reach: Inches) -> Bounds {
        let (at, span) = (self.body.pose().at, self.body.span());
        let (middle, radius) = match &self.urge {
            Urge::Stay => return self.body.bounds(reach),
            Urge::Follow(manoeuvre) => manoeuvre.bounds(),
            Urge::Charge(_) => (at, self.allowance + span * 2.0),
        };
        Bounds::about(middle, radius + span + Inches(STEP) + reach)
    }
}

impl Runner {
    fn now(&self) -> &(Body, Inches) {
        &self.trail[self.trail.len() - 1]
    }

    fn body(&self) -> &Body {
        &self.now().0
    }
}

struct Traffic<'a> {
    ground: &'a Ground,
    standoff: Inches,
    runners: Vec<Runner>,
}

/// Moves everyone. Those who are not charging stop `standoff` from the enemy.
pub fn move_together(ground: &Ground, movers: Vec<Mover>, standoff: Inches) -> Vec<Moved> {
    let bounds = Vec::from_iter(movers.iter().map(|it| it.bounds(standoff * 0.5)));
    let runner = |(index, mover): (usize, Mover)| {
        let target = if let Urge::Charge(target) = mover.urge { target } else { index };
        let is_near = |&other: &usize| {
            (bounds[other].meets(bounds[index]) || other == target) && other != index
        };
        let near = (0..bounds.len()).filter(is_near).collect();
        Runner { trail: vec![(mover.body.clone(), Inches::ZERO)], mover, check: None, near }
    };
    let mut traffic =
        Traffic { ground, standoff, runners: movers.into_iter().enumerate().map(runner).collect() };
    let count = traffic.runners.len();
    for tick in 1..=TICKS {
        // Going first by turns gives neither side the last half inch.
        for index in (0..count).map(|index| if tick % 2 == 0 { index } else { count - 1 - index }) {
            traffic.advance(index, f32::from(tick) / f32::from(TICKS));
        }
    }
    traffic.untangle();
    for index in 0..count {
        traffic.line_up(index);
    }
    let moved = traffic.runners.iter().map(|runner| {
        let (body, spent) = runner.now().clone();
        Moved { body, spent, check: runner.check }
    });
    moved.collect()
}

impl Traffic<'_> {
    fn others(&self, index: usize) -> impl Iterator<Item = (usize, &Runner)> {
        self.runners[index].near.iter().map(|&other| (other, &self.runners[other]))
    }

    fn enemies(&self, index: usize) -> impl Iterator<Item = (usize, &Body)> {
        let side = self.runners[index].mover.side;
        let enemies = self.others(index).filter(move |(_, other)| other.mover.side != side);
        enemies.map(|(other, runner)| (other, runner.body()))
    }

    fn advance(&mut self, index: usize, share: f32) {
        let due = self.runners[index].mover.allowance * share + Inches(0.01);
        while self.runners[index].check.is_none() {
            let runner = &self.runners[index];
            let next = match &runner.mover.urge {
                Urge::Stay => None,
                Urge::Follow(manoeuvre) => {
                    let next =
                        manoeuvre.steps().get(runner.trail.len()).filter(|step| step.spent <= due);
                    next.and_then(|step| self.march(index, &(manoeuvre.body(step), step.spent)))
                }
                &Urge::Charge(target) => self.charge(index, target, due),
            };
            let Some((step, check)) = next else { return };
            self.runners[index].trail.push(step);
            self.runners[index].check = check;
            if let Some(Check::Contact(caught)) = check {
                self.runners[caught].check.get_or_insert(Check::Enemy(index));
            }
        }
    }

    /// The next step of a plotted move, or `None` if it must wait its turn at a bridge.
    fn march(
        &self,
        index: usize,
        step: &(Body, Inches),
    ) -> Option<((Body, Inches), Option<Check>)> {
        let ((next, cost), (now, spent)) = (step, self.runners[index].now());
        let wades = |body: &Body| body.stands().any(|base| self.ground.touches_river(&base));
        let mut others = self.others(index).map(|(_, other)| other.body());
        if wades(next) && others.any(|other| other.overlaps(next) && !other.overlaps(now)) {
            return None;
        }
        let presses = |body: &Body, enemy: &Body| {
            body.is_near(self.standoff, enemy)
                && (body.gap(enemy) < self.standoff.min(now.gap(enemy)) - Inches(0.004)
                    || body.overlaps(enemy))
        };
        let Some((by, enemy)) = self.enemies(index).find(|(_, enemy)| presses(next, enemy)) else {
            return Some((step.clone(), None));
        };
        let way = next.pose().at - now.pose().at;
        let share =
            ((now.gap(enemy) - self.standoff).0 / way.length().max(STEP / 10.0)).clamp(0.0, 1.0);
        let last = now.shifted(way * share);
        let fits =
            last.has_footing(self.ground) && !self.enemies(index).any(|(_, e)| presses(&last, e));
        let step =
            if fits { (last, *spent + (*cost - *spent) * share) } else { (now.clone(), *spent) };
        Some((step, Some(Check::Enemy(by))))
    }

    /// The next step of a charge. It ends at the first enemy that it touches.
    fn charge(
        &self,
        index: usize,
        target: usize,
        due: Inches,
    ) -> Option<((Body, Inches), Option<Check>)> {
        let (now, spent) = self.runners[index].now();
        let [from, to] = now.tape_to(self.runners[target].body());
        let way = (to - from).normalize_or(now.pose().facing);
        let ahead = now.shifted(way * STEP);
        let in_the_way =
            self.enemies(index).filter(|&(other, enemy)| other == target || ahead.overlaps(enemy));
        let gaps = in_the_way.map(|(other, enemy)| (other, now.gap(enemy)));
        let (nearest, gap) = gaps.least_by(|&(_, gap)| gap)?;
        if gap.within(Body::CONTACT) {
            return Some(((now.clone(), *spent), Some(Check::Contact(nearest))));
        }
        let next = now.shifted(way * gap.0.min(STEP));
        let by_road = (now.shape() == Shape::File).then_some(1.0);
        let cost = *spent + self.ground.cost_of_step([now.centre(), next.centre()], by_road)?;
        let brushes = self.enemies(index).any(|(_, enemy)| next.overlaps(enemy));
        (cost <= due && next.has_footing(self.ground) && !brushes).then_some(((next, cost), None))
    }

    /// Takes back steps until nobody is on top of another. All stood apart at the start, so this
    /// ends.
    fn untangle(&mut self) {
        let mut suspects: Vec<usize> = (0..self.runners.len()).collect();
        while let Some(index) = suspects.pop() {
            let body = self.runners[index].body();
            let Some((other, _)) =
                self.others(index).find(|(_, other)| other.body().overlaps(body))
            else {
                continue;
            };
            // Whoever has come further gives way, but a charge that has gone home does so last.
            let readiness = |index: usize| {
                let runner = &self.runners[index];
                let home = matches!(runner.check, Some(Check::Contact(_) | Check::Enemy(_)));
                (runner.trail.len() > 1, !home, runner.trail.len(), index)
            };
            let (yields, to) =
                if readiness(index) > readiness(other) { (index, other) } else { (other, index) };
            let runner = &mut self.runners[yields];
            if runner.trail.len() > 1 {
                runner.trail.pop();
                runner.check = Some(Check::Crowded(to));
                suspects.extend([index, other]);
            }
        }
    }

    /// A row that has charged home lines up against the edge that it hit, if there is room.
    fn line_up(&mut self, index: usize) {
        let Some(Check::Contact(target)) = self.runners[index].check else { return };
        let (now, enemy) = (self.runners[index].body(), self.runners[target].body());
        if !now.touches(enemy) {
            self.runners[index].check = Some(Check::Crowded(target));
            return;
        }

        let fits = |flush: &Body| {
            flush.has_footing(self.ground)
                && !self.others(index).any(|(_, other)| other.body().overlaps(flush))
        };
        if let Some(flush) = Some(now.squared_against(enemy)).filter(fits) {
            let spent = self.runners[index].now().1;
            self.runners[index].trail.push((flush, spent));
        }
    }
}
