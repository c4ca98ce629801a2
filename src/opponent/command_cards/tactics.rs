//! What one unit does with its move: attack, stand and fire, find a place to fire from, fall
//! back to rally, or get on with its mission.

use std::f32::consts::TAU;

use bevy_math::Vec2;

use super::{
    drill::{March, Route},
    plan::{Mission, crossing_between, is_regiment},
    sites::Sites,
};
use crate::{
    rules::command_cards::{Field, Formation, Halt, Regiment, Traffic},
    table::{Arm, Inches, Point, Pose, Ranking, Side, UnitId, Whereabouts, mean},
    umpire::Objective,
};

/// An enemy this near is dealt with before anything else.
const ENGAGED: Inches = Inches(15.0);
/// Troops this near an objective are in the fight for it.
const ABOUT: Inches = Inches(24.0);
/// So many of those nearest to an objective that must be held stay inside it.
const GARRISON: usize = 5;
/// So many at the head of a queue press on over a bridge that is held. The rest give them fire.
const FORLORN_HOPE: usize = 2;
/// An enemy who is not at the objective is left to so many units, and the rest march past him.
const TO_MASK: usize = 2;
/// Guns keep this far behind the place that infantry would take.
const GUNS_BACK: Inches = Inches(4.0);
/// Each enemy at the far end of a bridge is worth a march of so many inches to another.
const TOLL: f32 = 9.0;
/// With so few bounds left, an attacker stops counting the cost.
const LAST_BOUNDS: u16 = 6;

pub struct Tactics<'a> {
    pub field: &'a Field,
    pub side: Side,
    pub sites: Sites<'a>,
    /// The field with the attacks that have been ordered so far.
    pub attacks: Traffic,
}

/// A regiment that one more bad card could finish.
fn is_spent(unit: &Regiment) -> bool {
    unit.arm != Arm::Guns && unit.stands() <= 2 && unit.has_lost_stands()
}

fn back_from_the_front(unit: &Regiment) -> Inches {
    if unit.arm == Arm::Guns { GUNS_BACK } else { Inches::ZERO }
}

impl<'a> Tactics<'a> {
    /// Where a unit goes, or `None` if it stays.
    pub fn of(&mut self, unit: &'a Regiment, mission: Mission, has_shot: bool) -> Option<March> {
        let objective = match mission {
            Mission::Objective(index) => Some(&self.field.setup.victory.objectives[index]),
            _ => None,
        };
        let garrison = objective.filter(|objective| self.is_garrison(unit, objective));
        if self.field.is_in_contact(unit) {
            let is_beaten = is_spent(unit) || self.balance(self.field, unit) <= -2;
            let is_last = garrison.is_some_and(|objective| self.friends_in(objective) <= 2);
            return (is_beaten && !is_last).then(|| self.retire(unit, garrison))?;
        }
        if is_spent(unit) && garrison.is_none() {
            return self.retire(unit, None);
        }
        if let Some(attack) = self.attack(unit, objective, garrison.is_some(), has_shot) {
            return Some(attack);
        }
        match (mission, objective) {
            _ if garrison.is_some() => self.hold(unit, garrison?, has_shot),
            (Mission::Block { end, facing }, _) => {
                self.block(unit, Pose { at: end, facing }, has_shot)
            }
            (_, Some(objective)) => self.advance(unit, objective, has_shot),
            _ if has_shot => None,
            _ => {
                let (enemy, _) = self.field.nearest_enemy(self.side, &unit.body)?;
                self.engage(unit, |_| true)
                    .or_else(|| Some(self.go_near(unit, enemy.body.centre())))
            }
        }
    }

    fn enemies(&self) -> impl Iterator<Item = &'a Regiment> + Clone + use<'a> {
        self.field.of_side(self.side.enemy())
    }

    fn friends_in(&self, objective: &Objective) -> usize {
        self.field.of_side(self.side).filter(|friend| objective.has(&friend.body)).count()
    }

    fn is_over_the_river(&self, unit: &Regiment, from: Point) -> bool {
        self.field.setup.ground.river_between(unit.body.centre(), from)
    }

    /// Whether a unit is one of those who should be inside an objective: one that the enemy wins
    /// by taking, or one that he has left empty.
    fn is_garrison(&self, unit: &Regiment, objective: &Objective) -> bool {
        let wanted = match objective.wins_for {
            Some(side) if side != self.side => GARRISON,
            _ if self.enemies().any(|enemy| objective.has(&enemy.body)) => 0,
            _ => GARRISON / 2,
        };
        let claim = |unit: &Regiment| {
            let distance = unit.body.distance_to(objective.at).max(objective.radius);
            (distance + Inches(if is_spent(unit) { 6.0 } else { 0.0 }), unit.id)
        };
        let before = self
            .field
            .of_side(self.side)
            .filter(is_regiment)
            .filter(|friend| claim(friend) < claim(unit));
        is_regiment(&unit) && before.count() < wanted && !self.is_over_the_river(unit, objective.at)
    }

    fn is_late(&self) -> bool {
        self.field.turn + LAST_BOUNDS >= self.field.setup.victory.turn_limit
    }

    /// The cards that a unit's opponents would take at a Halt, less those that its side would.
    fn balance(&self, field: &Field, unit: &Regiment) -> i32 {
        let melee = field.melees().into_iter().find(|melee| melee.units.contains(&unit.id));
        let units =
            melee.into_iter().flat_map(|melee| melee.units).filter_map(|id| field.regiment(id));
        units
            .map(|unit| {
                i32::from(field.blows(unit).cards()) * if unit.side == self.side { -1 } else { 1 }
            })
            .sum()
    }

    /// The best attack that gets home now and is worth its cards, or the capture of a commander.
    fn attack(
        &mut self,
        unit: &'a Regiment,
        objective: Option<&Objective>,
        must_stay: bool,
        has_shot: bool,
    ) -> Option<March> {
        let (field, reach) = (self.field, unit.pace(self.field.values()).road);
        if unit.arm == Arm::Guns {
            return None;
        }
        let leg = |march| Some((march, Route::new(field, unit, march)?.leg(&self.attacks).marched));
        let commanders = field
            .commanders(self.side.enemy())
            .filter(|&(_, at)| unit.body.distance_to(at) <= reach && !must_stay);
        let mut raids = commanders.filter_map(|(_, at)| {
            leg(March::To { at, facing: None, formation: unit.troops.formation })
        });
        if let Some((march, _)) = raids.find(|(_, marched)| !marched.captures.is_empty()) {
            return Some(march);
        }
        let is_late = self.is_late();
        let is_barred =
            objective.is_some_and(|objective| field.has_river_to_cross(&unit.body, objective.at));
        let in_reach = self.enemies().filter(|enemy| enemy.body.is_within(reach, &unit.body));
        let in_reach = in_reach.filter(|enemy| {
            unit.is_in_file() || !self.is_over_the_river(unit, enemy.body.centre())
        });
        let options = in_reach.filter_map(|enemy| {
            let (march, marched) = leg(March::Attack(enemy.id))
                .filter(|(_, marched)| marched.halt == Some(Halt::Contact(enemy.id)))?;
            let mut after = self.attacks.clone();
            after.make(&marched);
            let gain = self.balance(&after.field, &marched.unit)
                - self.balance(&self.attacks.field, enemy);
            let is_intruder = objective.is_some_and(|objective| objective.has(&enemy.body));
            let spurs = [
                (enemy.stands() + 2 <= unit.stands(), 1),
                (is_intruder && !has_shot, 1),
                (is_intruder && is_late && !must_stay, 2),
                (
                    is_barred
                        && field.setup.ground.crossing_under(marched.unit.body.stands()).is_some(),
                    1,
                ),
                (unit.is_in_file() && !is_barred, -1),
            ];
            let merit = gain
                + spurs.into_iter().filter(|(is_so, _)| *is_so).map(|(_, spur)| spur).sum::<i32>();
            let strays =
                must_stay && !objective.is_some_and(|objective| objective.has(&marched.unit.body));
            (merit >= 1 && !strays).then_some((merit, march, marched))
        });
        let (_, march, marched) = options.most_by(|&(merit, ..)| merit)?;
        self.attacks.make(&marched);
        Some(march)
    }

    /// Out of rifle shot, to rally, and towards its friends. One of a garrison stays inside it.
    fn retire(&mut self, unit: &Regiment, garrison: Option<&Objective>) -> Option<March> {
        const BEARINGS: u8 = 12;
        const EDGE: f32 = 6.0;
        let (ground, from, values) =
            (&self.field.setup.ground, unit.body.centre(), self.field.values());
        let (enemy, safe) = (self.field.crowd(self.side.enemy()), values.rifle_range + Inches(5.0));
        let friends = mean(self.field.of_side(self.side).map(|friend| friend.body.centre()))?;
        let merit = |at: &Point| enemy.distance_to(*at).min(safe).0 - 0.15 * at.distance(friends);
        let (about, radius) = garrison
            .map_or((from, values.line_move * 0.75), |inside| (inside.at, inside.radius * 0.7));
        let compass = (0..BEARINGS)
            .map(|point| Vec2::from_angle(TAU * f32::from(point) / f32::from(BEARINGS)));
        let spots = compass.map(|way| about + way * radius).filter(|&at| {
            at.min(ground.size() - at).min_element() > EDGE
                && ground.bears_rider(at)
                && !ground.river_between(from, at)
        });
        let at = spots.most_by(merit).filter(|at| merit(at) > merit(&from) + 1.5)?;
        Some(March::To { at, facing: None, formation: unit.troops.formation })
    }

    fn hold(&mut self, unit: &Regiment, objective: &Objective, has_shot: bool) -> Option<March> {
        let is_quiet = !unit.is_in_file()
            && self.enemies().all(|enemy| enemy.body.distance_to(objective.at) > ABOUT);
        if (has_shot || is_quiet) && objective.has(&unit.body) {
            return None;
        }
        let near = self.enemies().least_by(|enemy| {
            enemy.body.distance_to(objective.at) + enemy.body.distance_to(unit.body.centre())
        });
        let threat = near.map_or(objective.at - self.field.forward(self.side.enemy()), |enemy| {
            enemy.body.centre()
        });
        let pose = self.sites.for_garrison(unit, objective, threat);
        Some(pose.map_or_else(|| self.go_near(unit, objective.at), March::in_line))
    }

    /// The nearest regiment stops up the end of the bridge, and the rest line the bank beside it.
    fn block(&mut self, unit: &Regiment, end: Pose, has_shot: bool) -> Option<March> {
        let nearest =
            self.field.of_side(self.side).filter(|friend| is_regiment(friend) && !is_spent(friend));
        let is_stopper = nearest
            .least_by(|friend| friend.body.centre().distance(end.at))
            .is_some_and(|friend| friend.id == unit.id);
        let is_passable = !self.enemies().any(|enemy| enemy.body.distance_to(end.at) < Inches(2.0));
        let is_over =
            |enemy: &Regiment| !self.field.setup.ground.river_between(enemy.body.centre(), end.at);
        let is_beset =
            self.enemies().any(|enemy| is_over(enemy) && enemy.body.is_within(ENGAGED, &unit.body));
        if is_stopper && is_passable && !is_beset {
            return Some(March::in_line(end));
        }
        if has_shot {
            return None;
        }
        let wanted = Pose { at: end.at - end.facing * back_from_the_front(unit), ..end };
        let engage = (unit.arm != Arm::Guns)
            .then(|| self.engage(unit, |enemy| enemy.body.is_within(ENGAGED, &unit.body)));
        engage.flatten().or_else(|| {
            let pose = self.sites.near(unit, wanted);
            Some(March::in_line(pose))
        })
    }

    fn advance(&mut self, unit: &Regiment, objective: &Objective, has_shot: bool) -> Option<March> {
        let from = unit.body.centre();
        if self.field.has_river_to_cross(&unit.body, objective.at) {
            return self.cross(unit, objective.at, has_shot);
        }
        let enemies = self.enemies().filter(|enemy| !self.is_over_the_river(enemy, from));
        let is_at_objective = |enemy: &Regiment| enemy.body.distance_to(objective.at) < ABOUT * 0.8;
        let is_near = |enemy: &Regiment| enemy.body.is_within(ENGAGED, &unit.body);
        let is_beset = enemies.clone().any(is_near);
        if has_shot && (is_beset || unit.arm == Arm::Guns) {
            return None;
        }
        let distance = unit.body.distance_to(objective.at);
        if !is_beset && distance < ABOUT && self.waits_for_friends(objective) {
            let facing = (objective.at - from).normalize_or(Vec2::Y);
            let pose =
                self.sites.near(unit, Pose { at: objective.at - facing * ABOUT * 0.85, facing });
            return Some(March::in_line(pose));
        }
        let matters = enemies.filter(|enemy| match is_at_objective(enemy) {
            true => distance < ABOUT * 1.5 || is_near(enemy),
            false => is_near(enemy) && self.sites.firing_on(enemy.id) < TO_MASK,
        });
        let matters: Vec<UnitId> = matters.map(|enemy| enemy.id).collect();
        let engage = self.engage(unit, |enemy| matters.contains(&enemy.id));
        engage.or_else(|| {
            let support = (distance < ABOUT * 1.5)
                .then(|| self.sites.in_support(unit, objective.at, ABOUT))
                .flatten();
            Some(support.map_or_else(|| self.go_near(unit, objective.at), March::in_line))
        })
    }

    /// Whether an attack is too weak as yet, with more troops on their way to it.
    fn waits_for_friends(&self, objective: &Objective) -> bool {
        let about = |side| {
            self.field
                .of_side(side)
                .filter(|unit| unit.body.distance_to(objective.at) < ABOUT * 1.2)
                .count()
        };
        let is_awaited = self.field.leaders_of(self.side).any(|leader| {
            leader.whereabouts == Whereabouts::Awaited
                && self.field.setup.command(leader.id).arrives <= self.field.turn + 2
        });
        is_awaited && self.friends_in(objective) == 0 && about(self.side) < about(self.side.enemy())
    }

    /// The head of the queue goes over. If the far end is held, those behind line the bank and fire.
    /// If it is held in strength, they go round by another bridge.
    fn cross(&mut self, unit: &Regiment, goal: Point, has_shot: bool) -> Option<March> {
        let over = March::To { at: goal, facing: None, formation: Formation::Line };
        let from = unit.body.centre();
        let toll = |far: Pose| {
            TOLL * self
                .enemies()
                .filter(|enemy| enemy.body.distance_to(far.at) < ENGAGED * 0.7)
                .count() as f32
        };
        let crossings = crossing_between(self.field, from, goal, |_| 0.0)
            .zip(crossing_between(self.field, from, goal, toll));
        let Some(([far, near], [other_far, other_near])) = crossings else { return Some(over) };
        let is_wading = self.field.setup.ground.crossing_under(unit.body.stands()).is_some();
        if other_far != far && (!is_wading || from.distance(other_near.at) < from.distance(near.at))
        {
            // Sent straight to the far end, it might take the bridge that it is avoiding.
            let is_near = unit.body.distance_to(other_near.at) < ENGAGED;
            let at = if is_near {
                other_far.at - other_far.facing * ENGAGED * 0.5
            } else {
                other_near.at
            };
            return Some(March::To { at, facing: None, formation: Formation::Column });
        }
        let range = self.field.values().rifle_range;
        let bars_the_way = |enemy: &Regiment| enemy.body.distance_to(far.at) < range * 0.6;
        let turn = |unit: &Regiment| {
            unit.body.distance_to(near.at) + Inches(if unit.is_in_file() { 0.0 } else { 6.0 })
        };
        let queue = self.field.of_side(self.side).filter(|friend| {
            is_regiment(friend)
                && !is_spent(friend)
                && self.field.has_river_to_cross(&friend.body, goal)
        });
        let is_leading = queue.filter(|friend| turn(friend) < turn(unit)).count() < FORLORN_HOPE;
        let is_beset = self.enemies().any(|enemy| {
            enemy.body.is_within(ENGAGED, &unit.body)
                && !self.is_over_the_river(enemy, unit.body.centre())
        });
        let supports = !is_leading
            && self.enemies().any(bars_the_way)
            && unit.body.distance_to(near.at) < ABOUT;
        match (!is_wading && (supports || is_beset), has_shot) {
            (true, true) => None,
            (true, false) => self
                .engage(unit, |enemy| {
                    bars_the_way(enemy) || enemy.body.is_within(ENGAGED, &unit.body)
                })
                .or(Some(over)),
            (false, _) => Some(over),
        }
    }

    /// To a place from which it can fire on one of the nearest enemies who matter.
    fn engage(&mut self, unit: &Regiment, matters: impl Fn(&Regiment) -> bool) -> Option<March> {
        const TRIED: usize = 3;
        let mut enemies: Vec<&Regiment> = self.enemies().filter(|enemy| matters(enemy)).collect();
        enemies.sort_by(|a, b| {
            a.body.at_least(&unit.body).0.total_cmp(&b.body.at_least(&unit.body).0)
        });
        enemies.truncate(TRIED);
        let pose = (!enemies.is_empty()).then(|| self.sites.for_firing_on(unit, &enemies))??;
        Some(March::in_line(pose))
    }

    /// To a free place a little short of a point, facing the nearest enemy or else the point.
    fn go_near(&mut self, unit: &Regiment, point: Point) -> March {
        const SHORT: f32 = 5.0;
        let from = unit.body.centre();
        let at = point.move_towards(from, SHORT + back_from_the_front(unit).0 * 3.0);
        let enemy = mean(
            self.enemies()
                .map(|enemy| enemy.body.centre())
                .filter(|enemy| enemy.distance(at) < ABOUT.0 * 2.0),
        );
        let facing = (enemy.unwrap_or(point) - at).normalize_or(unit.body.pose().facing);
        let pose = self.sites.near(unit, Pose { at, facing });
        March::in_line(pose)
    }
}
