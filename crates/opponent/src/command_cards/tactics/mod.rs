//! What one unit does with its move: attack, stand and fire, find a place to fire from, fall
//! back to rally, or get on with its mission.

mod attack;
mod bridge;
mod objective;
mod raid;

use galloper_core::{
    table::{Arm, Inches, PerSide, Point, Pose, Ranking, Side, compass, mean},
    umpire::Objective,
};
use galloper_rules::{
    command_cards::{Field, Regiment, Traffic},
    common::marching::March,
};

use super::{
    line::{Line, Post, Posts},
    plan::Mission,
    sites::Sites,
    style::Style,
};
use crate::{
    footwork::{Footwork, Harm},
    manner::Manner,
};

/// Troops this near an objective are in the fight for it.
const ABOUT: Inches = Inches(24.0);
/// The size of a place that is no objective.
const A_PLACE: Inches = Inches(4.0);
/// Guns keep this far behind the place that infantry would take.
const GUNS_BACK: Inches = Inches(4.0);

pub struct Tactics<'a> {
    pub field: &'a Field,
    pub side: Side,
    pub style: Style,
    /// How much each side is likely to fire before the next Halt, where 1 is usual.
    pub volleys: PerSide<f32>,
    pub sites: Sites<'a>,
    /// Those of the units that are in line.
    pub posts: Posts,
    /// The field with the attacks that have been ordered so far.
    pub attacks: Traffic,
}

fn back_from_the_front(unit: &Regiment) -> Inches {
    if unit.arm == Arm::Guns { GUNS_BACK } else { Inches::ZERO }
}

impl<'a> Tactics<'a> {
    /// Where a unit goes, or `None` if it stays.
    pub fn of(
        &mut self,
        unit: &'a Regiment,
        mission: Mission,
        has_shot: bool,
        may_fire: bool,
    ) -> Option<March> {
        let objective = match mission {
            Mission::Objective(index) => Some(&self.field.setup.victory.objectives[index]),
            Mission::Ground(at) => Some(&Objective::spot(at, A_PLACE)),
            _ => None,
        };
        let garrison = objective.filter(|objective| self.is_garrison(unit, objective));
        if self.field.is_in_contact(unit) {
            let is_beaten =
                self.is_spent(unit) || self.balance(self.field, unit) <= -self.style.beaten_by;
            let is_last = garrison.is_some_and(|objective| self.friends_in(objective) <= 2);
            let steps_back = self.style.steps_back && garrison.is_none() && !unit.is_in_file();
            return match (is_beaten && !is_last, steps_back) {
                (false, _) => None,
                (true, false) => self.retire(unit, garrison),
                (true, true) => Some(Manner::Back.march(&mut self.attacks.field, unit)),
            };
        }
        if self.is_spent(unit) && garrison.is_none() {
            return self.retire(unit, None);
        }
        let hunted = self.hunted_by(unit, mission);
        let raid = if garrison.is_none() || hunted.is_some() { self.raid(unit) } else { None };
        let raid = raid.or_else(|| self.chase(unit, hunted?));
        if let Some(attack) =
            raid.or_else(|| self.attack(unit, objective, garrison.is_some(), has_shot))
        {
            return Some(attack);
        }
        if let Some(objective) = garrison {
            return self.hold(unit, objective, has_shot);
        }
        let march = self.by_mission(unit, (mission, objective), has_shot);
        let is_posted = matches!(mission, Mission::Block { .. }) || has_shot && may_fire;
        match self.style.footwork.filter(|_| !is_posted) {
            Some(footwork) => self.refine(footwork, unit, march),
            None => march,
        }
    }

    /// The same, in a manner that the marshal has chosen for it.
    pub fn in_manner(&mut self, unit: &'a Regiment, manner: Manner) -> Option<March> {
        if matches!(manner, Manner::Stand | Manner::Close) && self.field.is_in_contact(unit) {
            return None;
        }
        self.style.least_gain = f32::MIN;
        let attack =
            (manner == Manner::Close).then(|| self.attack(unit, None, false, false)).flatten();
        let is_exact = matches!(manner, Manner::Seize(_)) || self.field.is_in_contact(unit);
        attack.or_else(|| match self.style.footwork.filter(|_| !is_exact) {
            Some(footwork) => {
                let pose = manner.place(self.field, unit, unit.pace(self.field.values()).country);
                self.refine(footwork.obedient(), unit, Some(March::in_line(pose)))
            }
            None => Some(manner.march(&mut self.attacks.field, unit)),
        })
    }

    /// Harm is in Casualty Cards, on level ground and in the open.
    fn refine(
        &mut self,
        footwork: Footwork,
        unit: &Regiment,
        march: Option<March>,
    ) -> Option<March> {
        let Self { field, style, volleys, .. } = *self;
        footwork.refine((field, &mut self.attacks), unit, march, |by, on| {
            let status = f32::from(field.status_of(by).cmp(&field.status_of(on)) as i8);
            let cards = volleys[by.side] * f32::from(by.counts_as());
            Harm { melee: [status, status + 1.0], fire: cards * style.stakes_on(field, on) }
        })
    }

    fn by_mission(
        &mut self,
        unit: &'a Regiment,
        mission: (Mission, Option<&Objective>),
        has_shot: bool,
    ) -> Option<March> {
        match mission {
            (Mission::Block { end, facing }, _) => {
                self.block(unit, Pose { at: end, facing }, has_shot)
            }
            (Mission::InLine(_), _) => self.in_line(unit, self.posts[&unit.id], has_shot),
            (_, Some(objective)) => self.advance(unit, objective, has_shot),
            _ if has_shot => None,
            _ => {
                let (enemy, _) = self.field.nearest_enemy(self.side, &unit.body)?;
                self.engage(unit, self.field.of_side(enemy.side))
                    .or_else(|| Some(self.go_near(unit, enemy.body.centre())))
            }
        }
    }

    /// It keeps its place until it can fire, or the enemy is so near that it should go and do so.
    fn in_line(&mut self, unit: &'a Regiment, post: Post, has_shot: bool) -> Option<March> {
        if has_shot && !post.is_in_reserve {
            return None;
        }
        let near = |line: Line| self.field.within(self.side.enemy(), &unit.body, line.closes_from);
        let near = self.style.line.filter(|_| !post.is_in_reserve).map(near);
        let engage = near.and_then(|near| self.engage(unit, near));
        engage.or(Some(March::in_line(post.pose)))
    }

    /// Whether a unit's brigade is beaten, or one more bad card could finish it.
    fn is_spent(&self, unit: &Regiment) -> bool {
        self.field.is_withdrawing(unit)
            || unit.arm != Arm::Guns && unit.stands() <= self.style.spent && unit.has_lost_stands()
    }

    /// Every enemy within `reach` of a point, and perhaps a few that are not quite.
    fn enemies_about(
        &self,
        at: Point,
        reach: Inches,
    ) -> impl Iterator<Item = &'a Regiment> + Clone + use<'a> {
        self.field.about(self.side.enemy(), at, reach)
    }

    /// The enemies who are less than `reach` from a point.
    fn enemies_at(
        &self,
        at: Point,
        reach: Inches,
    ) -> impl Iterator<Item = &'a Regiment> + Clone + use<'a> {
        self.enemies_about(at, reach).filter(move |enemy| enemy.body.distance_to(at) < reach)
    }

    /// Those who are so near a unit that it deals with them before anything else.
    fn engaged_with(
        &self,
        unit: &'a Regiment,
    ) -> impl Iterator<Item = &'a Regiment> + Clone + use<'a> {
        self.field.within(self.side.enemy(), &unit.body, self.style.engaged)
    }

    fn is_over_the_river(&self, unit: &Regiment, from: Point) -> bool {
        self.field.setup.ground.river_between(unit.body.centre(), from)
    }

    /// Out of rifle shot, to rally, and towards its friends. One of a garrison stays inside it.
    fn retire(&mut self, unit: &Regiment, garrison: Option<&Objective>) -> Option<March> {
        const BEARINGS: u8 = 12;
        const EDGE: Inches = Inches(6.0);
        let (ground, from, values) =
            (&self.field.setup.ground, unit.body.centre(), self.field.values());
        let safe = values.rifle_range + Inches(5.0);
        let friends = mean(self.field.of_side(self.side).map(|friend| friend.body.centre()))?;
        let merit = |at: &Point| {
            let gaps = self.enemies_about(*at, safe).map(|enemy| enemy.body.distance_to(*at));
            gaps.fold(safe, Inches::min).0 - 0.15 * at.distance(friends)
        };
        let (about, radius) = garrison
            .map_or((from, values.line_move * 0.75), |inside| (inside.at, inside.radius * 0.7));
        let spots = compass(BEARINGS).map(|way| about + way * radius).filter(|&at| {
            ground.to_the_edge(at) > EDGE
                && ground.bears_rider(at)
                && !ground.river_between(from, at)
        });
        let at = spots.most_by(merit).filter(|at| merit(at) > merit(&from) + 1.5)?;
        Some(March::To { at, facing: None, formation: unit.troops.formation })
    }

    /// To a place from which it can fire on one of the nearest enemies who matter.
    fn engage(
        &mut self,
        unit: &Regiment,
        matter: impl Iterator<Item = &'a Regiment>,
    ) -> Option<March> {
        const TRIED: usize = 3;
        let mut enemies =
            Vec::from_iter(matter.map(|enemy| (enemy.body.at_least(&unit.body), enemy)));
        enemies.sort_by(|a, b| a.0.0.total_cmp(&b.0.0).then(a.1.id.cmp(&b.1.id)));
        enemies.dedup_by_key(|(_, enemy)| enemy.id);
        let enemies = Vec::from_iter(enemies.into_iter().take(TRIED).map(|(_, enemy)| enemy));
        let pose = (!enemies.is_empty()).then(|| self.sites.for_firing_on(unit, &enemies))??;
        Some(March::in_line(pose))
    }

    /// To a free place a little short of a point, facing the nearest enemy or else the point.
    fn go_near(&mut self, unit: &Regiment, point: Point) -> March {
        const SHORT: f32 = 5.0;
        let from = unit.body.centre();
        let at = point.move_towards(from, SHORT + back_from_the_front(unit).0 * 3.0);
        let enemy = mean(
            self.enemies_about(at, ABOUT * 2.0)
                .map(|enemy| enemy.body.centre())
                .filter(|enemy| enemy.distance(at) < ABOUT.0 * 2.0),
        );
        let facing = (enemy.unwrap_or(point) - at).normalize_or(unit.body.pose().facing);
        let pose = self.sites.near(unit, Pose { at, facing });
        March::in_line(pose)
    }
}
