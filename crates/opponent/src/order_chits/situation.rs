//! One unit's view of its turn: its place in the line, and the enemy in front of it.

use bevy_math::Vec2;
use galloper_core::table::{Arm, CommandId, Inches, Point, Pose};
use galloper_rules::{
    common::places_in_line,
    order_chits::{Chit, Field, Formation, Marking, Regiment},
};

use super::{
    missions::{Mission, Role},
    style::Style,
};

/// An enemy this near gets a unit's whole attention.
pub const ENGAGED: Inches = Inches(12.0);
/// An enemy this far off can do nothing for two turns.
pub const OUT_OF_HARMS_WAY: Inches = Inches(26.0);
/// How far ahead of itself a brigade dresses its line: in line, and in column near the enemy.
const BOUND: Inches = Inches(6.5);
const COLUMNS_BOUND: Inches = Inches(14.0);

/// What a unit means to do. Moves are plotted once everyone who is staying is known.
pub enum Intention {
    Chit(Marking),
    Go { to: Point, facing: Option<Vec2>, keep_off: Inches },
}

impl Intention {
    pub const HOLD: Self = Self::Chit(Marking::HOLD);

    pub fn form(into: Formation, facing: Vec2) -> Self {
        Self::Chit(Marking::Form { into, facing: Some(facing) })
    }
}

pub struct Situation<'a> {
    pub field: &'a Field,
    pub unit: &'a Regiment,
    pub mission: Mission,
    pub style: Style,
    /// Its place in its brigade's line this turn.
    pub slot: Pose,
    /// Its place in that line at the brigade's post.
    pub last_slot: Pose,
    /// The nearest enemy that is not in rout, and the gap to it.
    pub foe: Option<&'a Regiment>,
    pub gap: Inches,
}

/// Where a brigade's line is to be after this turn.
fn next_bound(field: &Field, line: &[&Regiment], post: Pose) -> Pose {
    let centre =
        line.iter().map(|unit| unit.body.pose().at).sum::<Point>() / line.len().max(1) as f32;
    let is_near = line
        .iter()
        .any(|unit| field.gap_to_enemy(unit.side, &unit.body) < OUT_OF_HARMS_WAY + COLUMNS_BOUND);
    let to_go = Inches::between(centre, post.at);
    let bound = match line.iter().all(|unit| unit.is_in_file()) {
        true if is_near => COLUMNS_BOUND,
        true => to_go,
        false if line.iter().all(|unit| unit.is_mounted()) => BOUND * 2.0,
        false => BOUND,
    };
    // Near the enemy a line keeps its front to him, unless its way lies well off to a flank.
    let heading = (post.at - centre).normalize_or(post.facing);
    let turns_to_march = to_go > BOUND * 2.0 && (!is_near || heading.dot(post.facing) < 0.6);
    Pose {
        at: centre + heading * bound.min(to_go),
        facing: if turns_to_march { heading } else { post.facing },
    }
}

impl<'a> Situation<'a> {
    /// The situation of each of a command's own units, its guns last.
    pub fn of_command(
        field: &'a Field,
        id: CommandId,
        mission: Mission,
        style: Style,
    ) -> Vec<Self> {
        let (guns, line): (Vec<&Regiment>, Vec<_>) =
            field.in_hand(id).partition(|unit| unit.arm == Arm::Guns);
        let lines = [next_bound(field, &line, mission.post), mission.post]
            .map(|pose| places_in_line(line.iter().copied(), pose));
        let situation = |unit: &'a Regiment| {
            let [slot, last_slot] = lines.each_ref().map(|places| {
                places
                    .iter()
                    .find(|(other, _)| other.id == unit.id)
                    .map_or(mission.post, |&(_, place)| place)
            });
            let foe = field.nearest_to(unit.side.enemy(), unit.body.centre(), |it| !it.is_routed());
            let gap = foe.map_or(Inches::ENDLESS, |foe| unit.body.gap(&foe.body));
            Self { field, unit, mission, style, slot, last_slot, foe, gap }
        };
        line.iter().chain(&guns).copied().map(situation).collect()
    }

    pub fn here(&self) -> Point {
        self.unit.body.pose().at
    }

    pub fn allows(&self, chit: Chit) -> bool {
        !self.field.is_forbidden(self.unit, chit)
    }

    /// Whether no Hold line is in its way.
    pub fn is_free_to_go(&self) -> bool {
        self.field.hold_limit(self.unit.command).is_none()
    }

    /// Whether its brigade has an objective to take, and no more than so many turns to do it in.
    pub fn must_take_within(&self, turns: u16) -> bool {
        self.mission.role == Role::Take
            && self.field.turn + turns > self.field.setup.victory.turn_limit
    }

    /// Every friend within `reach` of a point, and perhaps a few that are not quite.
    pub fn friends_about(
        &self,
        at: Point,
        reach: Inches,
    ) -> impl Iterator<Item = &'a Regiment> + use<'a> {
        let own = self.unit.id;
        self.field.about(self.unit.side, at, reach).filter(move |friend| friend.id != own)
    }

    pub fn friends_across(&self, line: [Point; 2]) -> impl Iterator<Item = &'a Regiment> + use<'a> {
        let (own, side) = (self.unit.id, self.unit.side);
        self.field.across(line).filter(move |it| it.side == side && it.id != own)
    }

    /// Every enemy within `reach` of it, and perhaps a few that are not quite.
    pub fn enemies_near(&self, reach: Inches) -> impl Iterator<Item = &'a Regiment> + use<'a> {
        self.field.near(self.unit.side.enemy(), &self.unit.body, reach)
    }

    pub fn towards(&self, spot: Point) -> Vec2 {
        (spot - self.here()).normalize_or(self.unit.body.pose().facing)
    }

    pub fn is_facing(&self, enemy: &Regiment) -> bool {
        self.unit.body.has_in_arc(enemy.body.centre())
    }

    pub fn face(&self, enemy: &Regiment) -> Intention {
        Intention::Go {
            to: self.here(),
            facing: Some(self.towards(enemy.body.centre())),
            keep_off: Inches::ZERO,
        }
    }
}
