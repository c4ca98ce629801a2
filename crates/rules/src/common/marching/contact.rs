//! Contact: who touches whom, closing the last half inch, and lining up.

use std::f32::consts::FRAC_1_SQRT_2;

use bevy_math::Vec2;
use galloper_core::table::{Base, Body, Bounds, Footprint, Inches, Point, UnitId};
use smallvec::SmallVec;

use super::{Attack, Marching};
use crate::common::{Field, Regiment};

/// Stopping this far short keeps later rounding from turning a touch into an overlap.
const HAIR: f32 = 0.008;

/// The most that a unit closes up by, beyond its last whole step.
const LONGEST: f32 = 0.75;

impl<R: Marching> Field<R> {
    /// The enemies that a unit is in contact with.
    pub fn opponents<'a>(
        &'a self,
        unit: &'a Regiment<R>,
    ) -> impl Iterator<Item = &'a Regiment<R>> + Clone {
        self.within(unit.side.enemy(), &unit.body, Body::CONTACT)
    }

    pub fn is_in_contact(&self, unit: &Regiment<R>) -> bool {
        self.opponents(unit).next().is_some()
    }

    /// Whether an enemy who touches a unit came in on its flank.
    pub fn is_flanked(&self, unit: &Regiment<R>) -> bool {
        self.opponents(unit).any(|enemy| enemy.attack_on(unit.id).is_some_and(|it| it.on_flank))
    }

    /// The one opponent that a unit strikes at: the enemy that it attacked, or else one in front.
    pub fn adversary<'a>(&'a self, unit: &'a Regiment<R>) -> Option<&'a Regiment<R>> {
        self.opponents(unit).min_by_key(|enemy| {
            let is_on_flank = enemy.attack_on(unit.id).is_some_and(|attack| attack.on_flank);
            (unit.attack_on(enemy.id).is_none(), is_on_flank)
        })
    }

    /// An attack is over once the two no longer touch.
    pub fn break_off_attacks(&mut self) {
        let holds = |unit: &Regiment<R>, attack: &Attack| {
            self.regiment(attack.target).is_some_and(|enemy| enemy.body.touches(&unit.body))
        };
        let mut over = Vec::new();
        for unit in self.regiments.iter() {
            let ended = unit.attacks().iter().filter(|attack| !holds(unit, attack));
            over.extend(ended.map(|attack| (unit.id, attack.target)));
        }
        for (id, target) in over {
            R::posture_mut(&mut self.regiments[id].troops).attacks.retain(|it| it.target != target);
        }
    }

    /// A quick test that holds if a unit could get into contact with an enemy in one move.
    pub fn might_reach(&self, unit: &Regiment<R>, enemy: &Regiment<R>) -> bool {
        let pace = unit.pace(self.values());
        let in_line =
            !unit.is_in_file() && unit.body.is_within(pace.country + Inches(LONGEST), &enemy.body);
        in_line
            || unit.body.is_within(pace.road, &enemy.body)
                && (unit.is_in_file() || self.has_river_to_cross(&unit.body, enemy.body.centre()))
    }

    /// No enemy who is further off than this passes that test.
    pub fn longest_reach(&self, unit: &Regiment<R>) -> Inches {
        let pace = unit.pace(self.values());
        pace.road.max(pace.country + Inches(LONGEST))
    }

    /// A rough test of whether a line that made for a point would meet an enemy within its move, and
    /// with nobody else where it stopped.
    pub(super) fn has_opening(&self, unit: &Regiment<R>, enemy: &Regiment<R>, aim: Point) -> bool {
        /// It is let off this much at each edge, for it may wheel or close up.
        const LEEWAY: Inches = Inches(0.15);
        let (pose, front) = (unit.body.pose(), unit.body.front());
        let (way, radius) = ((aim - pose.at).normalize_or(pose.facing), front.radius());
        let size = Footprint {
            width: front.size.width - LEEWAY * 2.0,
            depth: front.size.depth - LEEWAY * 2.0,
        };
        let has_room = |facing| {
            let line = Base { facing, ..front };
            let meetings =
                enemy.body.blocks().iter().filter_map(|block| line.distance_to_meet(block, way));
            let Some(run) = meetings.reduce(Inches::min) else { return false };
            let end = Base { centre: pose.at + way * run, facing, size };
            let is_in_the_way = |other: &Regiment<R>| {
                other.body.is_about(end.centre, radius)
                    && ![unit.id, enemy.id].contains(&other.id)
                    && other.body.covers(&end)
            };
            run < unit.pace(self.values()).country + Inches(LONGEST)
                && !self
                    .regiments
                    .within(None, Bounds::about(end.centre, radius))
                    .any(is_in_the_way)
        };
        // It keeps its facing for a slight slant. For more, it may wheel or step sideways.
        has_room(pose.facing) || way.dot(pose.facing) < FRAC_1_SQRT_2 && has_room(way)
    }

    /// The last part of a step that would have gone into an enemy: as far as touching him.
    pub(super) fn close_on(
        &self,
        body: &Body,
        [from, to]: [Point; 2],
        enemy: &Regiment<R>,
    ) -> Option<Point> {
        const HALVINGS: usize = 8;

        let near = self.near(enemy.side, body, Inches(LONGEST));
        let near: SmallVec<[&Regiment<R>; 8]> = near.collect();
        let is_clear = |by: Point| {
            let mut blocks = body.blocks().iter().map(|it| Base { centre: it.centre + by, ..*it });
            !blocks.any(|block| near.iter().any(|enemy| enemy.body.covers(&block)))
        };
        let stride = (to - from).clamp_length_max(LONGEST);
        let halve = |[near, far]: [f32; 2], _| match near.midpoint(far) {
            middle if is_clear(stride * middle) => [middle, far],
            middle => [near, middle],
        };
        let [ours, theirs] = body.tape_to(&enemy.body);
        let straight_on =
            (stride * (0..HALVINGS).fold([0.0, 1.0], halve)[0]).move_towards(Vec2::ZERO, HAIR);
        let ways = [straight_on, (theirs - ours).clamp_length_max(LONGEST)];
        ways.into_iter().find(|&way| {
            let end = body.shifted(way);
            end.touches(&enemy.body) && is_clear(way) && end.has_footing(&self.setup.ground)
        })
    }

    /// An attack on an enemy, as it looks from where the attacker started.
    pub fn attack_from(&self, start: &Body, enemy: &Regiment<R>) -> Attack {
        let ground = &self.setup.ground;
        let is_high = |body: &Body| body.mostly(|stand| ground.is_high(stand));
        Attack {
            target: enemy.id,
            on_flank: enemy.body.is_flanked_by(start),
            into_cover: ground.shelters(&enemy.body, start.centre())
                || is_high(&enemy.body) && !is_high(start),
        }
    }

    /// Lines a unit up against an enemy that it has just reached, if there is room, and notes its
    /// attacks as they look from where it started. Returns that enemy.
    pub(super) fn make_contact(&self, unit: &mut Regiment<R>, start: &Body) -> Option<UnitId> {
        let is_new = |enemy: &&Regiment<R>| !enemy.body.touches(start);
        let met = self.opponents(unit).find(is_new)?.id;
        let flush = unit.body.squared_against(&self.regiment(met)?.body);
        let stays_put = Inches::between(flush.centre(), unit.body.centre())
            <= unit.body.frontage_in_line() * 0.5;
        if stays_put && self.has_room_for(&flush, unit.id) {
            unit.body = flush;
        }
        let attack = |enemy| self.attack_from(start, enemy);
        let attacks: Vec<Attack> = self.opponents(unit).filter(is_new).map(attack).collect();
        R::posture_mut(&mut unit.troops).attacks.extend(attacks);
        Some(met)
    }
}
