//! What each regiment does this turn about the enemy in front of it.

use bevy_math::Vec2;

use super::plan::{Mission, Role, about};
use crate::{
    rules::order_chits::{Chit, Field, Formation, Marking, Morale, Order, Regiment},
    table::{Arm, Body, Inches, Point, Pose, UnitId},
};

/// A column deploys when the enemy is this near, and a line forms column only well beyond it.
const DEPLOY_AT: f32 = 17.0;
pub const OUT_OF_HARMS_WAY: f32 = 26.0;
/// An enemy this near gets a regiment's whole attention.
const ENGAGED: f32 = 12.0;
const SIDESTEP: f32 = 2.8;
/// The least chance on which a regiment charges: as a rule, against orders, and at the last.
const GOOD_ODDS: f32 = 0.55;
const TOO_GOOD_TO_MISS: f32 = 0.7;
const FORLORN_HOPE: f32 = 0.3;

/// What a unit means to do. Moves are plotted once everyone who is staying is known.
pub enum Intention {
    Chit(Marking),
    Go { to: Point, facing: Option<Vec2>, keep_off: Inches },
}

/// One unit's view of its turn.
pub struct Situation<'a> {
    pub field: &'a Field,
    pub unit: &'a Regiment,
    pub mission: Mission,
    /// Its place in its brigade's line this turn, and at the brigade's post.
    pub slot: Pose,
    pub last_slot: Pose,
}

impl<'a> Situation<'a> {
    pub fn allows(&self, chit: Chit) -> bool {
        !self.field.is_forbidden(self.unit, chit)
    }

    pub fn here(&self) -> Point {
        self.unit.body.pose().at
    }

    /// The nearest enemy that is not in rout, and the gap to it.
    pub fn foe(&self) -> Option<(&'a Regiment, f32)> {
        let body = &self.unit.body;
        let steady = self.field.of_side(self.unit.side.enemy()).filter(|enemy| !enemy.is_routed());
        let nearest = steady.min_by(|a, b| {
            a.body.distance_to(body.centre()).0.total_cmp(&b.body.distance_to(body.centre()).0)
        })?;
        Some((nearest, body.gap(&nearest.body).0))
    }

    pub fn towards(&self, enemy: &Regiment) -> Vec2 {
        (enemy.body.centre() - self.here()).normalize_or(self.unit.body.pose().facing)
    }

    pub fn form(&self, into: Formation, facing: Vec2) -> Intention {
        Intention::Chit(Marking::Form { into, facing: Some(facing) })
    }

    pub fn face(&self, facing: Vec2) -> Intention {
        Intention::Go { to: self.here(), facing: Some(facing), keep_off: Inches::ZERO }
    }

    /// Whether its brigade has only this turn and the next in which to take its objective.
    fn is_last_throw(&self) -> bool {
        self.mission.role == Role::Take
            && self.field.turn + 1 >= self.field.setup.victory.turn_limit
    }

    /// The enemy best worth charging. One that friends have `taken` has room only on its flank.
    /// A steady enemy that can fire is reckoned to stop two charges in five.
    pub fn best_charge(&self, taken: &[UnitId]) -> Option<UnitId> {
        let (field, unit) = (self.field, self.unit);
        let targets = field.of_side(unit.side.enemy()).filter(|enemy| {
            let has_room = !taken.contains(&enemy.id) || enemy.body.is_flanked_by(&unit.body);
            // It is not drawn away from its post in pursuit.
            let from_post = |body: &Body| body.distance_to(self.mission.post.at).0;
            let matters = from_post(&enemy.body) < ENGAGED.max(from_post(&unit.body));
            let is_formed = !unit.is_in_file() || enemy.is_in_file();
            !enemy.is_routed()
                && is_formed
                && has_room
                && matters
                && field.can_charge(unit, enemy)
                && self.can_reach(enemy)
        });
        let chances = targets.map(|enemy| {
            let can_fire = enemy.range(field.values()).is_some()
                && !enemy.is_in_file()
                && !enemy.body.is_flanked_by(&unit.body);
            let gets_home = match enemy.troops.morale {
                _ if !can_fire => 1.0,
                Morale::Good => 0.6,
                _ => 0.9,
            };
            (
                enemy.id,
                field.clash(&[unit], enemy, false).odds(field.values()).fraction() * gets_home,
            )
        });
        let least = match () {
            () if self.is_last_throw() => FORLORN_HOPE,
            () if self.allows(Chit::Charge) => GOOD_ODDS,
            () => TOO_GOOD_TO_MISS,
        };
        chances
            .filter(|&(_, chance)| chance >= least)
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(enemy, _)| enemy)
    }

    /// Whether it would fit where a charge would bring it.
    fn can_reach(&self, enemy: &Regiment) -> bool {
        let [from, to] = self.unit.body.tape_to(&enemy.body);
        self.field.has_room_for(&self.unit.body.shifted((to - from) * 0.98), self.unit.id)
    }

    pub fn of_foot_or_horse(&self) -> Intention {
        let (foe, unit) = (self.foe(), self.unit);
        let gap = foe.map_or(f32::INFINITY, |(_, gap)| gap);
        let to_go = self.here().distance(self.last_slot.at);
        let must_cross = self.field.setup.ground.river_between(self.here(), self.last_slot.at);
        let is_free_to_go = self.field.hold_limit(unit.command).is_none();
        if self.field.binding_order(unit.command) == Some(Order::Disengage) {
            return Intention::Chit(if gap < OUT_OF_HARMS_WAY {
                Marking::Disengage
            } else {
                Marking::HOLD
            });
        }
        let goal = self.mission.objective;
        let can_crowd_in =
            unit.body.distance_to(goal).0 < 4.0 + unit.pace(self.field.values()).country.0;
        if self.is_last_throw()
            && is_free_to_go
            && can_crowd_in
            && unit.body.distance_to(goal).0 > 2.0
        {
            return Intention::Go { to: goal, facing: None, keep_off: Inches::ZERO };
        }
        if self.is_spent() {
            return self.retire();
        }
        if unit.is_in_file() {
            return self.in_column(gap, must_cross);
        }
        if is_free_to_go
            && (must_cross && gap > 6.0 || to_go > 22.0 && gap > OUT_OF_HARMS_WAY)
            && !unit.is_mounted()
        {
            return self.form(
                Formation::Column,
                (self.last_slot.at - self.here()).normalize_or(self.slot.facing),
            );
        }
        match foe {
            // Troopers with nothing to charge fight on foot.
            Some((enemy, gap)) if unit.is_mounted() && gap < ENGAGED + 2.0 => {
                self.form(Formation::Dismounted, self.towards(enemy))
            }
            _ if unit.is_mounted() && must_cross => {
                self.form(Formation::Column, unit.body.pose().facing)
            }
            Some((enemy, gap)) if gap < ENGAGED => self.engaged(enemy, gap),
            _ => self.dress(),
        }
    }

    /// A remnant only masks the fire of fresher friends, and brings its army nearer to breaking.
    fn is_spent(&self) -> bool {
        let is_relief = |friend: &Regiment| {
            friend.stands() > self.unit.stands() + 1
                && !friend.is_routed()
                && friend.body.is_within(Inches(ENGAGED), &self.unit.body)
        };
        self.unit.stands() * 5 <= self.unit.mustered * 2
            && self.field.of_side(self.unit.side).any(is_relief)
    }

    fn retire(&self) -> Intention {
        match self.foe() {
            Some((enemy, gap)) if gap < ENGAGED - 1.0 => Intention::Go {
                to: self.here() - self.towards(enemy) * ENGAGED,
                facing: None,
                keep_off: Inches::ZERO,
            },
            Some((enemy, _)) if !self.unit.body.has_in_arc(enemy.body.centre()) => {
                self.face(self.towards(enemy))
            }
            _ => Intention::Chit(Marking::HOLD),
        }
    }

    fn in_column(&self, gap: f32, must_cross: bool) -> Intention {
        let (field, unit) = (self.field, self.unit);
        let is_there = self.here().distance(self.last_slot.at) < 3.0;
        let is_halted = field.hold_limit(unit.command).is_some()
            && self.mission.role == Role::Keep
            && gap < OUT_OF_HARMS_WAY;
        let stays_in_column =
            must_cross && gap > 6.0 || self.mission.role == Role::Reserve && gap > DEPLOY_AT;
        if (gap < DEPLOY_AT || is_there || is_halted) && !stays_in_column {
            let near = self.foe().filter(|&(_, gap)| gap < ENGAGED);
            let into = if unit.arm == Arm::Horse && gap < ENGAGED {
                Formation::Dismounted
            } else {
                Formation::Line
            };
            return self
                .form(into, near.map_or(self.slot.facing, |(enemy, _)| self.towards(enemy)));
        }
        if is_there {
            return Intention::Chit(Marking::HOLD);
        }
        // An enemy who is marching too will close half the gap.
        let is_meeting = self.foe().is_some_and(|(enemy, _)| enemy.is_in_file());
        let keep_off = match () {
            () if must_cross => 0.0,
            () if is_meeting => (gap / 2.0 + 6.0).min(gap - 3.0),
            () => DEPLOY_AT - 3.0,
        };
        Intention::Go {
            to: if must_cross { self.last_slot.at } else { self.slot.at },
            facing: None,
            keep_off: Inches(keep_off),
        }
    }

    /// Takes its place in the line.
    fn dress(&self) -> Intention {
        // A line that is keeping its ground does not shuffle about on it.
        let is_settled =
            self.mission.role != Role::Take && self.slot.at.distance(self.last_slot.at) < 1.0;
        let (slack, squareness) = if is_settled { (3.0, 0.85) } else { (1.0, 0.95) };
        let is_dressed = self.here().distance(self.slot.at) < slack
            && self.unit.body.pose().facing.dot(self.slot.facing) > squareness;
        if is_dressed {
            return Intention::Chit(Marking::HOLD);
        }
        // Near the enemy it sidesteps, where a longer way would be quicker by showing him its flank.
        let way = self.slot.at - self.here();
        let sidesteps = self.foe().is_some_and(|(_, gap)| gap < DEPLOY_AT)
            && way.normalize_or_zero().dot(self.slot.facing) < 0.7;
        let to = self.here() + if sidesteps { way.clamp_length_max(SIDESTEP) } else { way };
        Intention::Go { to, facing: Some(self.slot.facing), keep_off: Inches(2.0) }
    }

    fn engaged(&self, enemy: &Regiment, gap: f32) -> Intention {
        let (field, unit) = (self.field, self.unit);
        let close = unit.ranges(field.values()).first().map_or(1.0, |range| range.within.0);
        let volley = field.aim(unit, None);
        let [ours, theirs] = [unit.side, unit.side.enemy()].map(|side| {
            about(field, side, unit.body.centre().midpoint(enemy.body.centre()), 10.0).0
        });
        let is_last_chance = field.turn + 4 > field.setup.victory.turn_limit;
        let presses = unit.troops.morale == Morale::Good
            && field.hold_limit(unit.command).is_none()
            && self.mission.role == Role::Take
            && (ours > theirs * 0.9 || is_last_chance);
        let is_barring = enemy.body.distance_to(self.mission.post.at).0 < ENGAGED
            || unit.body.has_in_arc(enemy.body.centre()) && gap < 6.0;
        let is_outranged = unit.range(field.values()).is_some_and(|range| range.0 < gap)
            && enemy.range(field.values()).is_some_and(|range| range.0 >= gap);
        match volley {
            Some(volley) if !presses || volley.range().within(Inches(close.max(4.0))) => {
                // Holding its fire catches an enemy who is still coming on at a shorter range.
                let waits = volley.range().0 > close && self.mission.role != Role::Take
                    || !self.allows(Chit::Fire);
                Intention::Chit(if waits { Marking::HOLD } else { Marking::Fire(None) })
            }
            None if gap < 8.0 && !unit.body.has_in_arc(enemy.body.centre()) => {
                self.face(self.towards(enemy))
            }
            _ if (presses && is_barring || is_outranged && unit.troops.morale == Morale::Good)
                && self.has_clear_way_to(enemy) =>
            {
                self.close_on(
                    enemy,
                    gap,
                    if volley.is_none() && gap < 4.0 { 1.0 } else { close.min(4.0) - 0.5 },
                )
            }
            _ if unit.troops.morale == Morale::Good => self.dress(),
            _ => Intention::Chit(Marking::HOLD),
        }
    }

    /// Advances to a range. It keeps to the brigade's front if that brings the enemy into its arc,
    /// and leaves half of the way to an enemy who is free to come on.
    fn close_on(&self, enemy: &Regiment, gap: f32, range: f32) -> Intention {
        let (front, towards) = (self.mission.post.facing, self.towards(enemy));
        let there = self.unit.body.reformed(
            self.unit.body.shape(),
            Pose { at: self.here() + front * (gap - range), facing: front },
        );
        let way = if there.has_in_arc(enemy.body.centre()) { front } else { towards };
        let is_coming = self.field.binding_order(enemy.command) == Some(Order::Attack)
            && enemy.troops.morale == Morale::Good
            && enemy.arm != Arm::Guns
            && gap > 6.0;
        let stride = (gap - range).max(0.5) * if is_coming { 0.6 } else { 1.0 };
        Intention::Go {
            to: self.here() + way * stride,
            facing: Some(way),
            keep_off: Inches(range.min(gap) - 0.5),
        }
    }

    /// A regiment behind a friend goes to its place in the line, rather than crowd up on him.
    fn has_clear_way_to(&self, enemy: &Regiment) -> bool {
        let line = [self.here(), enemy.body.centre()];
        !self
            .field
            .of_side(self.unit.side)
            .any(|friend| friend.id != self.unit.id && friend.body.is_across(line))
    }
}
