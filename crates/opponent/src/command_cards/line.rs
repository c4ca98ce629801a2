//! The marshal's line of battle. He keeps a wing's regiments abreast with a reserve behind them, and
//! takes them all against one objective at a time.

use std::collections::{BTreeMap, BTreeSet};

use bevy_math::Vec2;
use galloper_core::table::{
    Arm, CommandId, INTERVAL, Inches, Point, Pose, Ranking, Side, UnitId, mean,
};
use galloper_rules::{
    command_cards::{Field, Regiment, View},
    common::places_in_line,
};

use crate::{fieldcraft::lateness, outlook::Outlook};

/// An army of more units than this is drawn up in wings.
const MOST_IN_A_WING: usize = 24;

/// A wing takes no notice of enemies who are further than this from its middle.
const IN_VIEW: Inches = Inches(60.0);

#[derive(Clone, Copy)]
pub struct Line {
    /// He keeps to it until this share of the battle is gone.
    pub until: f32,
    /// How far on it is sent, as a share of a move: with the enemy far off, with him near, and
    /// besides by the end of the battle.
    pub stride: f32,
    pub wary_stride: f32,
    pub haste: f32,
    /// He is near when so many of his units, for each of its own, are within this distance.
    pub met_by: f32,
    pub met_at: Inches,
    /// A unit leaves its post to find a shot at an enemy who is this near.
    pub closes_from: Inches,
    /// The share of the regiments that are in reserve. More are, if they do not fit this frontage.
    pub in_reserve: f32,
    pub frontage: Inches,
    /// And so is any other on which the stakes are this high.
    pub rests_at: f32,
    /// How far behind the line the reserve and the guns are.
    pub reserve_back: Inches,
    pub guns_back: Inches,
    /// How much further it would go for an objective of one point more, or to keep to its aim.
    pub a_point: Inches,
    pub loyalty: Inches,
    /// How much further off one that its side holds seems, while it is behind and while it leads.
    pub held_when_behind: Inches,
    pub held_in_the_lead: Inches,
    /// How much it keeps its present front, where the enemy's pull is 1.
    pub steadiness: f32,
}

/// A unit's place in the line.
#[derive(Clone, Copy)]
pub struct Post {
    pub pose: Pose,
    pub is_in_reserve: bool,
}

pub type Posts = BTreeMap<UnitId, Post>;

/// Commands and their middles, in wings of about one size from one flank to the other.
pub fn wings(
    field: &Field,
    side: Side,
    commands: &[(CommandId, Point)],
) -> Vec<Vec<(CommandId, Point)>> {
    let across = field.forward(side).perp();
    let commands = Vec::from_iter(commands.iter().copied().least_first(|(_, at)| at.dot(across)));
    let units: usize = commands.iter().map(|&(id, _)| field.of_command(id).count()).sum();
    let in_each = commands.len().div_ceil(units.div_ceil(MOST_IN_A_WING).max(1));
    commands.chunks(in_each.max(1)).map(Vec::from).collect()
}

impl Line {
    /// The index of the objective that a wing makes for, of those that are `free`.
    pub fn aim(
        &self,
        view: &View,
        (side, from): (Side, Point),
        free: &[usize],
        earlier: Option<usize>,
    ) -> Option<usize> {
        let is_winning = Outlook { view, side }.is_winning();
        let if_held = if is_winning { self.held_in_the_lead } else { self.held_when_behind };
        free.iter().copied().least_by(|&index| {
            let objective = &view.setup.victory.objectives[index];
            Inches::between(from, objective.at)
                + if_held * f32::from(view.holders.0[index] == Some(side))
                - self.a_point * objective.weight()
                - self.loyalty * f32::from(earlier == Some(index))
        })
    }

    /// Where the units of a wing are to be after this move.
    pub fn posts(
        &self,
        field: &Field,
        units: &[&Regiment],
        aim: Point,
        stakes: impl Fn(&Regiment) -> f32,
    ) -> Posts {
        let Some(side) = units.first().map(|unit| unit.side) else { return Posts::new() };
        let now = Pose::mean(units.iter().map(|unit| unit.body.pose()));
        let facing = self.front(field, side, now, aim);
        let ground = &field.setup.ground;
        let frontage = self.frontage.min(Inches(ground.size().dot(facing.perp().abs())));
        let reserve = self.reserve(units, (facing, frontage), |unit| stakes(unit) >= self.rests_at);
        let is_in_front = |unit: &&Regiment| reserve.iter().all(|it| it.id != unit.id);
        let front = Vec::from_iter(units.iter().copied().filter(is_in_front));

        let middle = mean(front.iter().map(|unit| unit.body.centre())).unwrap_or(now.at);
        let at = middle.move_towards(aim, self.advance(field, side, units).0);
        let post = |unit: &Regiment, place: Point, is_in_reserve| {
            let place = place - facing * self.guns_back * f32::from(unit.arm == Arm::Guns);
            // One whose post would be over a river falls in behind the middle.
            let is_cut_off = ground.river_between(middle, place);
            let at = if is_cut_off { middle - facing * self.reserve_back } else { place };
            Post { pose: Pose { at: ground.nearest_inside(at), facing }, is_in_reserve }
        };
        let ranks = [(front, at, false), (reserve, at - facing * self.reserve_back, true)];
        let posts = ranks.into_iter().flat_map(|(rank, at, is_in_reserve)| {
            let places = places_in_line(rank.into_iter(), Pose { at, facing }).into_iter();
            places.map(move |(unit, place)| (unit.id, post(unit, place.at, is_in_reserve)))
        });
        posts.collect()
    }

    /// Worn regiments, and then the rearmost. It is never more than half of them.
    fn reserve<'a>(
        &self,
        units: &[&'a Regiment],
        (facing, frontage): (Vec2, Inches),
        is_worn: impl Fn(&Regiment) -> bool,
    ) -> Vec<&'a Regiment> {
        let regiments = units.iter().copied().filter(|it| it.arm != Arm::Guns);
        let (count, worn) =
            (regiments.clone().count(), regiments.clone().filter(|it| is_worn(it)).count());
        let width: Inches = units.iter().map(|it| it.body.frontage_in_line() + INTERVAL).sum();
        let wanted = count as f32 * self.in_reserve.max(1.0 - frontage / width);
        let place =
            |it: &&Regiment| if is_worn(it) { f32::MIN } else { it.body.centre().dot(facing) };
        regiments.least_first(place).take(worn.max(wanted as usize).min(count / 2)).collect()
    }

    /// The way that a wing should face. The nearer an enemy is, the more he counts.
    fn front(&self, field: &Field, side: Side, now: Pose, aim: Point) -> Vec2 {
        let pulls = field.about(side.enemy(), now.at, IN_VIEW).map(|enemy| {
            let way = enemy.body.centre() - now.at;
            way / way.length_squared().max(1.0)
        });
        let wanted = pulls.sum::<Vec2>().try_normalize().or((aim - now.at).try_normalize());
        (wanted.unwrap_or(now.facing) + now.facing * self.steadiness).normalize_or(now.facing)
    }

    fn advance(&self, field: &Field, side: Side, units: &[&Regiment]) -> Inches {
        let near = units.iter().flat_map(|it| field.within(side.enemy(), &it.body, self.met_at));
        let near = BTreeSet::from_iter(near.map(|enemy| enemy.id));
        let is_met = near.len() as f32 >= self.met_by * units.len() as f32;
        let stride = if is_met { self.wary_stride } else { self.stride };
        field.values().line_move * (stride + self.haste * lateness(field))
    }
}
