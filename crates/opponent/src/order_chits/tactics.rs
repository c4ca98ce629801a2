//! How foot and horse march, deploy and fight.

use galloper_core::table::{Arm, Inches, Pose};
use galloper_rules::order_chits::{Chit, Formation, Marking, Morale, Order, Regiment};

use super::{
    missions::Role,
    situation::{ENGAGED, Intention, OUT_OF_HARMS_WAY, Situation},
    strength::Presence,
};
use crate::manner::Manner;

/// A line with this far to go, and no enemy about, is quicker for forming column.
const A_LONG_WAY: Inches = Inches(22.0);
/// An enemy this near is about to be at grips.
const AT_GRIPS: Inches = Inches(6.0);
/// A regiment this near is at close quarters.
const CLOSE: Inches = Inches(4.0);
const SIDESTEP: Inches = Inches(2.8);
const HALF_AN_INCH: Inches = Inches(0.5);

impl Situation<'_> {
    pub fn of_foot_or_horse(&self) -> Intention {
        let (unit, gap) = (self.unit, self.gap);
        if self.field.binding_order(unit.command) == Some(Order::Disengage) {
            return if gap < OUT_OF_HARMS_WAY {
                Intention::Chit(Marking::Disengage)
            } else {
                Intention::HOLD
            };
        }
        if self.should_crowd_in() {
            return Intention::Go {
                to: self.mission.objective,
                facing: None,
                keep_off: Inches::ZERO,
            };
        }
        if self.is_spent() {
            return self.retire();
        }
        if unit.is_in_file() {
            return self.in_column();
        }
        let has_far_to_go =
            !unit.is_mounted() && self.to_go() > A_LONG_WAY && gap > OUT_OF_HARMS_WAY;
        if self.is_free_to_go() && (self.must_cross() || has_far_to_go) {
            return Intention::form(Formation::Column, self.towards(self.last_slot.at));
        }
        match self.foe {
            // Troopers with nothing to charge fight on foot.
            Some(enemy) if unit.is_mounted() && gap < ENGAGED + Inches(2.0) => {
                Intention::form(Formation::Dismounted, self.towards(enemy.body.centre()))
            }
            Some(enemy) if gap < ENGAGED => self.engage(enemy),
            _ => self.dress(),
        }
    }

    /// The same, in a manner that the marshal has chosen for it.
    pub fn in_manner(&self, manner: Manner) -> Intention {
        if let Some((target, _)) = self.best_target().filter(|_| manner == Manner::Stand) {
            return Intention::Chit(if self.allows(Chit::Fire) {
                Marking::Fire(Some(target))
            } else {
                Marking::Hold(Some(target))
            });
        }
        let Pose { at, facing } =
            manner.place(self.field, self.unit, self.unit.pace(self.field.values()).country);
        Intention::Go { to: at, facing: Some(facing), keep_off: Inches(1.0) }
    }

    fn to_go(&self) -> Inches {
        Inches::between(self.here(), self.last_slot.at)
    }

    /// Whether it has a river to cross, and can spare the time.
    fn must_cross(&self) -> bool {
        self.gap > AT_GRIPS && self.field.setup.ground.river_between(self.here(), self.last_slot.at)
    }

    /// In the last two turns, every stand that can get onto the objective counts.
    fn should_crowd_in(&self) -> bool {
        let (off, stride) = (
            self.unit.body.distance_to(self.mission.objective),
            self.unit.pace(self.field.values()).country,
        );
        self.must_take_within(2)
            && self.is_free_to_go()
            && off > CLOSE * 0.5
            && off < CLOSE + stride
    }

    /// A remnant only masks the fire of fresher friends, and brings its army nearer to breaking.
    fn is_spent(&self) -> bool {
        let (body, stands) = (&self.unit.body, self.unit.stands());
        let is_relief = |friend: &Regiment| {
            friend.stands() > stands + 1
                && !friend.is_routed()
                && friend.body.is_within(ENGAGED, body)
        };
        f32::from(stands) / f32::from(self.unit.mustered) <= self.style.remnant
            && self.friends_about(body.centre(), body.radius() + ENGAGED).any(is_relief)
    }

    fn retire(&self) -> Intention {
        match self.foe {
            Some(enemy) if self.gap < ENGAGED - Inches(1.0) => {
                let to = self.here() - self.towards(enemy.body.centre()) * ENGAGED;
                Intention::Go { to, facing: None, keep_off: Inches::ZERO }
            }
            Some(enemy) if !self.is_facing(enemy) => self.face(enemy),
            _ => Intention::HOLD,
        }
    }

    fn in_column(&self) -> Intention {
        const LEAST_MARCH: Inches = Inches(3.0);
        let (gap, role, is_there) = (self.gap, self.mission.role, self.to_go() < LEAST_MARCH);
        if self.must_cross() {
            return Intention::Go { to: self.last_slot.at, facing: None, keep_off: Inches::ZERO };
        }
        let is_halted = !self.is_free_to_go() && role == Role::Keep && gap < OUT_OF_HARMS_WAY;
        if gap < self.style.deploy_at || role != Role::Reserve && (is_there || is_halted) {
            let near = self.foe.filter(|_| gap < ENGAGED);
            let into = if near.is_some() && self.unit.arm == Arm::Horse {
                Formation::Dismounted
            } else {
                Formation::Line
            };
            return Intention::form(
                into,
                near.map_or(self.slot.facing, |enemy| self.towards(enemy.body.centre())),
            );
        }
        if is_there {
            return Intention::HOLD;
        }
        // An enemy who is marching too will close half the gap.
        let keep_off = match self.foe {
            Some(enemy) if enemy.is_in_file() => ((gap + ENGAGED) * 0.5).min(gap - LEAST_MARCH),
            _ => self.style.deploy_at - LEAST_MARCH,
        };
        Intention::Go { to: self.slot.at, facing: None, keep_off }
    }

    /// Takes its place in the line.
    fn dress(&self) -> Intention {
        let (Pose { at, facing }, off) = (self.slot, Inches::between(self.here(), self.slot.at));
        // A line that is keeping its ground does not shuffle about on it.
        let is_settled =
            self.mission.role != Role::Take && Inches::between(at, self.last_slot.at) < Inches(1.0);
        let (slack, squareness) =
            if is_settled { (Inches(3.0), 0.85) } else { (Inches(1.0), 0.95) };
        if off < slack && self.unit.body.pose().facing.dot(facing) > squareness {
            return Intention::HOLD;
        }
        // Near the enemy it sidesteps, where it would be quicker to turn and show him its flank.
        let sidesteps = self.gap < self.style.deploy_at && self.towards(at).dot(facing) < 0.7;
        let to = self.here() + self.towards(at) * if sidesteps { off.min(SIDESTEP) } else { off };
        Intention::Go { to, facing: Some(facing), keep_off: Inches(2.0) }
    }

    /// Whether it should close to a decisive range: it has ground to take, and is either not
    /// outnumbered here or short of time.
    fn presses(&self, enemy: &Regiment) -> bool {
        let between = self.unit.body.centre().midpoint(enemy.body.centre());
        let [ours, theirs] = [self.unit.side, enemy.side]
            .map(|side| Presence::of(self.field, side, between, Inches(10.0)).stands);
        self.unit.troops.morale == Morale::Good
            && self.is_free_to_go()
            && self.mission.role == Role::Take
            && (ours > theirs * self.style.odds_to_press
                || self.must_take_within(self.style.last_turns))
    }

    fn engage(&self, enemy: &Regiment) -> Intention {
        let (unit, gap, values) = (self.unit, self.gap, self.field.values());
        let (volley, presses) = (self.field.aim(unit, None), self.presses(enemy));
        let point_blank = unit.ranges(values).first().map_or(CLOSE, |range| range.within);
        match &volley {
            Some(volley)
                if !presses || volley.range().within(point_blank.max(self.style.decisive)) =>
            {
                // Holding its fire catches an enemy who is still coming on at a shorter range.
                let waits = self.style.holds_fire
                    && volley.range() > point_blank
                    && self.mission.role != Role::Take;
                let target = self
                    .style
                    .picks_targets
                    .then(|| self.best_target())
                    .flatten()
                    .map(|(enemy, _)| enemy);
                let marking =
                    if waits || !self.allows(Chit::Fire) { Marking::Hold } else { Marking::Fire };
                return Intention::Chit(marking(target));
            }
            None if gap < CLOSE * 2.0 && !self.is_facing(enemy) => return self.face(enemy),
            _ if unit.troops.morale != Morale::Good => return Intention::HOLD,
            _ => {}
        }
        let bars_the_way = enemy.body.distance_to(self.mission.post.at) < ENGAGED
            || self.is_facing(enemy) && gap < AT_GRIPS;
        let is_outranged = unit.range(values) < Some(gap) && enemy.range(values) >= Some(gap);
        // A regiment behind a friend goes to its place in the line, rather than crowd up on him.
        let is_masked = self.friends_across([self.here(), enemy.body.centre()]).next().is_some();
        if is_masked || !(presses && bars_the_way || is_outranged) {
            return self.dress();
        }
        // An enemy who is near and yet cannot be hit is deep in a wood.
        let is_hidden = volley.is_none() && gap < CLOSE;
        self.close_on(
            enemy,
            if is_hidden {
                Inches(1.0)
            } else {
                point_blank.min(self.style.decisive) - HALF_AN_INCH
            },
        )
    }

    /// Advances to a range. It keeps to the brigade's front if that brings the enemy into its arc,
    /// and leaves some of the way to an enemy who is attacking too.
    fn close_on(&self, enemy: &Regiment, range: Inches) -> Intention {
        let (body, front, gap) = (&self.unit.body, self.mission.post.facing, self.gap);
        let there = body.reformed(
            body.shape(),
            Pose { at: self.here() + front * (gap - range), facing: front },
        );
        let way = if there.has_in_arc(enemy.body.centre()) {
            front
        } else {
            self.towards(enemy.body.centre())
        };
        let is_coming = self.field.binding_order(enemy.command) == Some(Order::Attack)
            && enemy.troops.morale == Morale::Good
            && enemy.arm != Arm::Guns
            && gap > AT_GRIPS;
        let stride = (gap - range).max(HALF_AN_INCH) * if is_coming { 0.6 } else { 1.0 };
        Intention::Go {
            to: self.here() + way * stride,
            facing: Some(way),
            keep_off: range.min(gap) - HALF_AN_INCH,
        }
    }
}
