//! Siting and serving the guns.

use bevy_math::Vec2;

use super::{
    plan::{Role, about},
    tactics::{Intention, Situation},
};
use crate::{
    rules::order_chits::{Chit, Formation, Marking, Order, Regiment},
    table::{Arm, Inches, Point, Pose, Shape},
};

/// Guns keep out of rifle shot if they can.
const SAFE: f32 = 12.0;
/// The sites that a battery considers: so far to the right of its post, and so far behind it.
const ASIDE: [f32; 9] = [0.0, 5.0, -5.0, 9.0, -9.0, 13.0, -13.0, 17.0, -17.0];
const BEHIND: [f32; 5] = [0.0, 3.0, 7.0, 11.0, 15.0];
/// A site must be this much better to be worth limbering up for.
const WORTH_MOVING: f32 = 4.0;

impl Situation<'_> {
    /// Where the enemy is, or will come from.
    fn focus(&self) -> Point {
        let Pose { at, facing } = self.mission.post;
        let enemy = about(self.field, self.unit.side.enemy(), at, 14.0).1;
        enemy.unwrap_or(self.field.setup.ground.nearest_inside(at + facing * 12.0))
    }

    /// A good site sees the focus at effective range, from a height or from beyond the ends of
    /// its own infantry's line, is not out ahead of that
    /// line, and is not far to go.
    fn merit(&self, site: Point, focus: Point) -> f32 {
        let (field, ground, post) = (self.field, &self.field.setup.ground, self.mission.post);
        let enemies = field.of_side(self.unit.side.enemy()).filter(|enemy| !enemy.is_routed());
        let clearance = enemies.map(|enemy| enemy.body.distance_to(site).0).fold(SAFE, f32::min);
        let effective =
            field.values().guns.iter().rev().nth(1).map_or(SAFE, |range| range.within.0);
        let is_masked = !ground.is_high(site)
            && (site - post.at).perp_dot(post.facing).abs() < 8.0
            && site.distance(post.at) > 2.0;
        let is_barred = !ground.is_high(site)
            && field.of_side(self.unit.side).any(|friend| {
                friend.id != self.unit.id
                    && !friend.is_in_file()
                    && friend.body.is_across([site, focus])
            });
        let foot = field
            .of_side(self.unit.side)
            .filter(|friend| friend.arm != Arm::Guns && !friend.is_routed());
        let screen = foot.map(|friend| friend.body.distance_to(focus).0).reduce(f32::min);
        let is_unsupported = screen.is_some_and(|screen| site.distance(focus) < screen - 3.0);
        let merits = [
            (ground.is_clear([site, focus]), 10.0),
            (ground.is_high(site), 2.0),
            (is_masked, -4.0),
            (is_barred, -4.0),
            (is_unsupported, -5.0),
        ];
        merits.into_iter().filter(|(holds, _)| *holds).map(|(_, worth)| worth).sum::<f32>()
            - (site.distance(focus) - effective).max(0.0) * 0.45
            - (SAFE - clearance) * 1.2
            - site.distance(self.here()) * 0.12
    }

    fn best_site(&self, focus: Point) -> Point {
        let (field, Pose { at, facing }) = (self.field, self.mission.post);
        let sites = BEHIND
            .into_iter()
            .flat_map(|behind| ASIDE.map(|aside| at - facing * behind - facing.perp() * aside));
        let is_open = |&site: &Point| {
            let is_forward = field
                .hold_limit(self.unit.command)
                .is_some_and(|limit| site.dot(field.forward(self.unit.side)) > limit.0);
            !is_forward
                && field.has_room_for(
                    &self.unit.body.reformed(Shape::Row, Pose { at: site, facing }),
                    self.unit.id,
                )
        };
        let sites =
            sites.filter(is_open).chain([self.here()]).map(|site| (self.merit(site, focus), site));
        sites.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(at, |(_, site)| site)
    }

    /// The nearest enemy that it could see to hit if it faced that way.
    fn in_sight(&self) -> Option<Vec2> {
        let (ground, range) = (&self.field.setup.ground, self.field.values().guns.last()?.within);
        let distance = |enemy: &Regiment| enemy.body.distance_to(self.here());
        let enemies = self.field.of_side(self.unit.side.enemy());
        let seen = enemies.filter(|enemy| {
            distance(enemy).within(range) && ground.is_clear([self.here(), enemy.body.centre()])
        });
        seen.min_by(|a, b| distance(a).0.total_cmp(&distance(b).0)).map(|enemy| self.towards(enemy))
    }

    pub fn of_battery(&self) -> Intention {
        let (field, unit, focus) = (self.field, self.unit, self.focus());
        let gap = self.foe().map_or(f32::INFINITY, |(_, gap)| gap);
        let site = self.best_site(focus);
        let at_focus = (focus - self.here()).normalize_or(self.mission.post.facing);
        if field.binding_order(unit.command) == Some(Order::Disengage) && unit.is_in_file() {
            return Intention::Chit(Marking::Disengage);
        }
        if unit.is_in_file() {
            let is_ready = site.distance(self.here()) < 2.5
                && (self.mission.role != Role::Reserve || self.in_sight().is_some());
            return match self.in_sight() {
                Some(way) if gap < SAFE || is_ready => self.form(Formation::Unlimbered, way),
                None if is_ready => self.form(Formation::Unlimbered, at_focus),
                _ => Intention::Go { to: site, facing: None, keep_off: Inches(SAFE.min(gap)) },
            };
        }
        let volleys = field
            .of_side(unit.side.enemy())
            .filter_map(|enemy| Some((enemy, field.volley(unit, enemy)?)));
        let weight =
            |enemy: &Regiment, hits: f32| if enemy.is_routed() { hits * 0.2 } else { hits };
        let volleys = volleys.map(|(enemy, volley)| {
            (
                enemy.id,
                weight(enemy, volley.expected_hits(field.values())) - volley.range().0 * 0.01,
            )
        });
        let best = volleys.max_by(|a, b| a.1.total_cmp(&b.1));
        let gain = self.merit(site, focus) - self.merit(self.here(), focus);
        let has_time = field.turn + 3 < field.setup.victory.turn_limit;
        match (best, self.in_sight()) {
            _ if gain > WORTH_MOVING
                && has_time
                && gap > SAFE
                && best.is_none_or(|(_, hits)| hits < 1.0) =>
            {
                self.form(Formation::Limbered, (site - self.here()).normalize_or(at_focus))
            }

            (Some((target, _)), _) if gap < 2.0 * SAFE && self.allows(Chit::Fire) => {
                Intention::Chit(Marking::Fire(Some(target)))
            }
            (Some((target, _)), _) => Intention::Chit(Marking::Hold(Some(target))),
            (None, Some(way)) if way.dot(unit.body.pose().facing) < 0.8 => self.face(way),
            _ => Intention::Chit(Marking::HOLD),
        }
    }
}
