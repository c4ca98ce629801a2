//! The colonel's advances. Units that want to go the same way are moved with one die.

use galloper_core::table::{Arm, Inches, Point, Pose, Ranking, UnitId};
use galloper_rules::dice_bag::{Deed, Kind, Load, Regiment};

use super::colonel::{Council, Proposal};
use crate::fieldcraft::{awaiting_the_enemy, closing_on, is_detained, quarry};

/// What a whole move is worth to a unit that the marshal has chosen a manner for.
const BIDDEN: f32 = 1.6;

/// Where one unit would go with a die to itself.
struct Wish<'a> {
    unit: &'a Regiment,
    goal: Point,
    /// As far as one move would take it.
    step: Point,
    facing: Point,
    /// What getting there is worth.
    worth: f32,
}

impl<'a> Council<'a> {
    /// Whether a unit is where it should stay, on its objective.
    pub(super) fn holds_ground(&self, unit: &Regiment) -> bool {
        self.posts.get(&unit.id).is_some_and(|post| post.has(&unit.body))
    }

    /// A unit that has been given a task stops on the way for an enemy whom it must deal with.
    fn way_to_its_post(&self, unit: &Regiment) -> Option<Pose> {
        let (field, Pose { at, facing }) = (self.field, unit.body.pose());
        let post = self
            .posts
            .get(&unit.id)
            .filter(|post| !post.has(&unit.body) && !is_detained(field, unit, self.brief))?;
        let way = (post.at - at).normalize_or(facing);
        Some(Pose { at: post.at, facing: if way.dot(facing) > 0.8 { facing } else { way } })
    }

    fn goal(&self, unit: &Regiment) -> Option<Pose> {
        let (field, values, style) = (self.field, self.field.values(), &self.brief.style);
        if let Some(manner) = self.manner(unit) {
            return Some(manner.place(field, unit, unit.stride(values)));
        }
        let Pose { at, facing } = unit.body.pose();
        let Some((nearest, gap)) = field.nearest_enemy(unit.side, &unit.body) else {
            return self.way_to_its_post(unit).or_else(|| awaiting_the_enemy(field, unit));
        };
        if unit.troops.cohesion <= values.routs_at + style.spent {
            let is_exposed =
                gap.within(values.musket_range.inches() * style.flight) && unit.arm != Arm::Guns;
            let rear =
                at + (at - nearest.body.centre()).normalize_or(-facing) * unit.stride(values);
            let has_room = field.setup.ground.contains(rear + (rear - at));
            return (is_exposed && has_room).then_some(Pose { at: rear, facing });
        }
        let station = || self.reserve.get(&unit.id).copied();
        if let Some(place) = self.way_to_its_post(unit).or_else(station) {
            return Some(place);
        }
        if unit.kind() == Kind::Guns
            && (field.standing_target(unit).is_some() || field.targets(unit).next().is_some())
        {
            return None;
        }
        let is_pike =
            |enemy: &Regiment| enemy.kind() == Kind::PikeAndShot && !field.is_in_contact(enemy);
        let remoteness = |enemy: &&Regiment| {
            let distaste = match unit.kind() {
                Kind::Horse if is_pike(enemy) && !enemy.body.is_flanked_by(&unit.body) => {
                    style.pike_dread.0
                }
                Kind::PikeAndShot if enemy.arm == Arm::Horse => 4.0,
                _ => 0.0,
            };
            unit.body.gap(&enemy.body) + Inches(distaste)
        };
        let furthest = remoteness(&nearest);
        let enemies = field.near(unit.side.enemy(), &unit.body, furthest);
        let enemy = quarry(field, unit, self.brief).or_else(|| enemies.least_by(remoteness))?;
        let gap = match unit.kind() {
            _ if self.holds_ground(unit) => Inches::ENDLESS,
            Kind::Guns => Inches::ENDLESS,
            Kind::Horse if is_pike(enemy) => values.musket_effective.inches() * style.wary_gap,
            Kind::Horse if field.is_in_contact(enemy) => unit.stride(values) * style.melee_gap,
            Kind::Horse => unit.stride(values) * style.horse_gap,
            _ => values.musket_effective.inches() * style.foot_gap,
        };
        Some(closing_on(unit, enemy, gap))
    }

    fn zeal(&self, unit: &Regiment) -> f32 {
        let style = &self.brief.style;
        match unit.kind() {
            _ if self.manner(unit).is_some() => BIDDEN / style.a_move,
            _ if self.posts.contains_key(&unit.id) => style.post_zeal,
            Kind::Guns => style.gun_zeal,
            _ if unit.troops.is_in_ambush || unit.troops.load == Load::Unloaded => style.idle_zeal,
            _ => 1.0,
        }
    }

    fn wish(&self, unit: &'a Regiment) -> Option<Wish<'a>> {
        let (goal, now, values) = (self.goal(unit)?, unit.body.pose(), self.field.values());
        // At first the horse keeps with the foot, and does not meet the enemy's army alone.
        let stride = if self.field.turn == 1 {
            values.foot_move.inches().min(unit.stride(values))
        } else {
            unit.stride(values)
        };
        let step = (goal.at - now.at).clamp_length_max(stride.0);
        let progress = (step.length() / stride.0 + 1.0 - goal.facing.dot(now.facing)).min(1.0);
        // An advance forms line, so a column has something to gain by one that goes nowhere.
        let progress = if unit.is_in_file() { 1.0 } else { progress };
        let worth = self.brief.style.a_move * progress * self.zeal(unit) - self.readiness(unit);
        (progress > 0.2 && worth > 0.0).then_some(Wish {
            unit,
            goal: goal.at,
            step,
            facing: goal.facing,
            worth,
        })
    }

    /// The best advance, if it is worth more than `to_beat`. Each unit's wish is put with all the
    /// others near it that the same step would suit.
    pub(super) fn advance(&self, to_beat: f32) -> Option<Proposal> {
        if self.units.iter().map(|unit| self.brief.style.a_move * self.zeal(unit)).sum::<f32>()
            <= to_beat
        {
            return None;
        }
        let wishes: Vec<Wish> = self.units.iter().filter_map(|unit| self.wish(unit)).collect();
        let gather = self.field.values().gather.inches();
        let mut groups: Vec<(f32, &Wish, Vec<&Wish>)> = (wishes.iter())
            .map(|lead| {
                let is_near = |other: &&Wish| {
                    other.unit.body.distance_to(lead.unit.body.centre()).within(gather)
                };
                let group: Vec<&Wish> = wishes
                    .iter()
                    .filter(is_near)
                    .filter(|other| other.unit.id == lead.unit.id || other.suits(lead))
                    .collect();
                (group.iter().map(|wish| wish.worth).sum(), lead, group)
            })
            .collect();
        groups.sort_by(|a, b| b.0.total_cmp(&a.0));
        // The going and the crowd may spoil a move, so the best are tried out until one is not.
        let mut hopeful = groups.into_iter().take(4).take_while(|&(worth, ..)| worth > to_beat);
        hopeful
            .find_map(|(_, lead, group)| self.try_out(lead, &group))
            .filter(|it| it.worth > to_beat)
    }

    fn try_out(&self, lead: &Wish, group: &[&Wish]) -> Option<Proposal> {
        let field = self.field;
        let middle = Pose::mean(group.iter().map(|wish| wish.unit.body.pose()));
        let to = field.setup.ground.nearest_inside(middle.at + lead.step);
        let has_river = field.has_river_to_cross(&lead.unit.body, lead.goal);
        let to = if has_river { lead.goal } else { to };
        let deed = Deed::advance_in_line(
            field.setup.ground.nearest_inside(to),
            (group.len() == 1).then_some(lead.facing),
        );
        let units: Vec<UnitId> = group.iter().map(|wish| wish.unit.id).collect();
        let after = field.drill(&units, deed).traffic.field;
        let gain = |wish: &&Wish| {
            let (was, now) = (
                wish.unit.body.pose(),
                after.regiment(wish.unit.id).map_or(wish.unit, |unit| unit).body.pose(),
            );
            // The way to a crossing may lead anywhere, so any step along it is a gain.
            let (moved, turned) = if has_river {
                ((now.at - was.at).length(), 0.0)
            } else {
                let turned = now.facing.dot(wish.facing) - was.facing.dot(wish.facing);
                ((now.at - was.at).dot(wish.step.normalize_or_zero()), turned)
            };
            let is_deployed = wish.unit.is_in_file()
                && after.regiment(wish.unit.id).is_some_and(|it| !it.is_in_file());
            let share = moved / wish.step.length().max(1.0) + 2.0 * turned + f32::from(is_deployed);
            (wish.unit.id, wish.worth * share.min(1.0))
        };
        self.propose(deed, group.iter().map(gain), None).filter(|proposal| proposal.worth > 0.1)
    }
}

impl Wish<'_> {
    /// Whether another unit's step would do for this one, with neither having to turn.
    fn suits(&self, lead: &Self) -> bool {
        let goes_ahead = |wish: &Self| wish.facing.dot(wish.unit.body.pose().facing) > 0.75;
        let is_alike = self.step.distance(lead.step) < 0.65 * lead.step.length();
        goes_ahead(self) && goes_ahead(lead) && is_alike
    }
}
