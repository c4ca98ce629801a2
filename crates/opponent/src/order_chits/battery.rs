//! Siting and serving the guns.

use galloper_core::table::{Arm, Inches, Point, Pose, Ranking, Shape, UnitId};
use galloper_rules::order_chits::{Chit, Formation, Marking, Order, Regiment};

use super::{
    missions::Role,
    situation::{Intention, Situation},
    strength::Presence,
};

/// Guns keep out of rifle shot if they can.
const SAFE: Inches = Inches(12.0);
/// The sites that a battery considers: so many inches to the right of its post, and behind it.
const ASIDE: [f32; 9] = [0.0, 5.0, -5.0, 9.0, -9.0, 13.0, -13.0, 17.0, -17.0];
const BEHIND: [f32; 5] = [0.0, 3.0, 7.0, 11.0, 15.0];
/// The merit of seeing the focus.
const SIGHT: f32 = 10.0;

impl Situation<'_> {
    pub fn of_battery(&self) -> Intention {
        let focus = self.focus();
        let site = self.best_site(focus);
        if self.unit.is_in_file() {
            return self.limbered(site, focus);
        }
        let (field, target) = (self.field, self.best_target());
        let is_worth_moving = self.merit(site, focus) - self.merit(self.here(), focus)
            > self.style.worth_moving
            && field.turn + 3 < field.setup.victory.turn_limit
            && self.gap > SAFE
            && target.is_none_or(|(_, hits)| hits < 1.0);
        let fires_first = self.gap < SAFE * 2.0 && self.allows(Chit::Fire);
        match (target, self.in_sight()) {
            _ if is_worth_moving => Intention::form(Formation::Limbered, self.towards(site)),
            (Some((target, _)), _) if fires_first => Intention::Chit(Marking::Fire(Some(target))),
            (Some((target, _)), _) => Intention::Chit(Marking::Hold(Some(target))),
            (None, Some(enemy)) if !self.is_facing(enemy) => self.face(enemy),
            (None, _) => Intention::HOLD,
        }
    }

    fn limbered(&self, site: Point, focus: Point) -> Intention {
        let is_there = Inches::between(site, self.here()) < Inches(2.5);
        let unlimber = |on: Point| Intention::form(Formation::Unlimbered, self.towards(on));
        match self.in_sight() {
            _ if self.field.binding_order(self.unit.command) == Some(Order::Disengage) => {
                Intention::Chit(Marking::Disengage)
            }
            Some(enemy) if is_there || self.gap < SAFE => unlimber(enemy.body.centre()),
            None if is_there && self.mission.role != Role::Reserve => unlimber(focus),
            _ => Intention::Go { to: site, facing: None, keep_off: SAFE },
        }
    }

    /// The enemy on whom it would do most harm, with the hits that it can expect. Troops in rout
    /// hardly count.
    pub fn best_target(&self) -> Option<(UnitId, f32)> {
        let volleys =
            self.enemies_near(self.unit.range(self.field.values())?).filter_map(|enemy| {
                let volley = self.field.volley(self.unit, enemy)?;
                let hits = volley.expected_hits(self.field.values())
                    * if enemy.is_routed() { 0.2 } else { 1.0 };
                Some((enemy.id, hits, volley.range()))
            });
        volleys.least_by(|&(_, hits, range)| (-hits, range)).map(|(enemy, hits, _)| (enemy, hits))
    }

    /// The nearest enemy that it could see to hit if it faced that way.
    fn in_sight(&self) -> Option<&Regiment> {
        let (ground, range) = (&self.field.setup.ground, self.field.values().guns.last()?.within);
        let distance = |enemy: &&Regiment| enemy.body.distance_to(self.here());
        let in_range = self.enemies_near(range).filter(|enemy| distance(enemy).within(range));
        in_range
            .filter(|enemy| ground.is_clear([self.here(), enemy.body.centre()]))
            .least_by(distance)
    }

    /// Where the enemy is, or will come from.
    fn focus(&self) -> Point {
        let Pose { at, facing } = self.mission.post;
        let enemy = Presence::of(self.field, self.unit.side.enemy(), at, Inches(14.0)).middle;
        enemy.unwrap_or(self.field.setup.ground.nearest_inside(at + facing * SAFE))
    }

    fn best_site(&self, focus: Point) -> Point {
        let (field, unit, Pose { at, facing }) = (self.field, self.unit, self.mission.post);
        let (limit, forward) = (field.hold_limit(unit.command), field.forward(unit.side));
        let is_open = |&site: &Point| {
            limit.is_none_or(|limit| Inches(site.dot(forward)) <= limit)
                && field.has_room_for(
                    &unit.body.reformed(Shape::Row, Pose { at: site, facing }),
                    unit.id,
                )
        };
        let sites = BEHIND
            .into_iter()
            .flat_map(|behind| ASIDE.map(|aside| at - facing * behind - facing.perp() * aside));
        let vantage = |site: &Point| {
            (*site == self.here() || is_open(site)).then(|| self.vantage(*site, focus))
        };
        sites
            .chain([self.here()])
            .best_within(|&site| self.promise(site, focus), SIGHT, vantage)
            .unwrap_or(at)
    }

    /// A good site sees the focus at effective range, from a height or from beyond the ends of
    /// its own infantry's line. It is not out ahead of that line, and not far to go.
    fn merit(&self, site: Point, focus: Point) -> f32 {
        self.promise(site, focus) + self.vantage(site, focus)
    }

    /// The part of that which depends on sight, and on other troops.
    fn vantage(&self, site: Point, focus: Point) -> f32 {
        let (ground, range) = (&self.field.setup.ground, Inches::between(site, focus));
        let is_masked = !ground.is_high(site)
            && self.friends_across([site, focus]).any(|friend| !friend.is_in_file());
        let foot = |reach| {
            self.friends_about(focus, reach).filter(|it| it.arm != Arm::Guns && !it.is_routed())
        };
        let level = range + Inches(3.0);
        let is_ahead = foot(level).all(|friend| level < friend.body.distance_to(focus))
            && foot(Inches::ENDLESS).next().is_some();
        let steady =
            self.field.about(self.unit.side.enemy(), site, SAFE).filter(|enemy| !enemy.is_routed());
        let clearance = steady.map(|enemy| enemy.body.distance_to(site)).fold(SAFE, Inches::min);
        SIGHT * f32::from(ground.is_clear([site, focus]))
            - 4.0 * f32::from(is_masked)
            - 5.0 * f32::from(is_ahead)
            - 1.2 * (SAFE - clearance).0
    }

    /// The rest, which is quick to work out.
    fn promise(&self, site: Point, focus: Point) -> f32 {
        let (post, range) = (self.mission.post, Inches::between(site, focus));
        let is_behind_the_line = Inches((site - post.at).perp_dot(post.facing).abs()) < Inches(8.0)
            && Inches::between(site, post.at) > Inches(2.0);
        let place = if self.field.setup.ground.is_high(site) {
            2.0
        } else {
            -4.0 * f32::from(is_behind_the_line)
        };
        let effective =
            self.field.values().guns.iter().rev().nth(1).map_or(SAFE, |range| range.within);
        place - 0.45 * (range - effective).max(Inches::ZERO).0 - 0.12 * site.distance(self.here())
    }
}
