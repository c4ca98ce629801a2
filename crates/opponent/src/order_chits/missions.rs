//! Where the plan puts each command, and which way it faces there.

use std::collections::BTreeMap;

use bevy_math::Vec2;
use galloper_core::table::{CommandId, INTERVAL, Inches, Point, Pose, Ranking, abreast, mean};
use galloper_rules::order_chits::{Aims, Leader, Order};

use super::{
    plan::{Appreciation, NEIGHBOURHOOD, Notes, Place},
    strength::{Presence, place_of},
};

/// How far behind the front a reserve waits.
const IN_RESERVE: Inches = Inches(14.0);
/// A line wants to see this far ahead.
const FIELD_OF_FIRE: Inches = Inches(6.0);

pub type Missions = BTreeMap<CommandId, Mission>;

#[derive(Clone, Copy, Debug)]
pub struct Mission {
    pub objective: Point,
    /// Where to form line.
    pub post: Pose,
    pub role: Role,
    /// Whether the enemy is on that ground, or is coming to it.
    pub is_contested: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Take,
    Keep,
    Reserve,
}

impl Appreciation<'_> {
    /// The way to face at a place: towards the enemy about it, leaning to the side's own front.
    fn facing_at(&self, place: Point) -> Vec2 {
        let (field, forward) = (self.field, self.field.forward(self.side));
        let ours = Presence::of(field, self.side, place, NEIGHBOURHOOD * 2.0)
            .middle
            .unwrap_or(place - forward);
        let enemy = Presence::of(field, self.side.enemy(), place, NEIGHBOURHOOD).middle;
        let towards = enemy.and_then(|enemy| (enemy - ours.lerp(place, 0.3)).try_normalize());
        (towards.unwrap_or(forward) * 2.0 + forward).normalize_or(forward)
    }

    /// A line shifts a little for a wall, a wood or a hill, so long as it can see from there.
    fn best_ground(&self, Pose { at, facing }: Pose) -> Pose {
        let ground = &self.field.setup.ground;
        let merit = |&spot: &Point| {
            let ahead = spot + facing * FIELD_OF_FIRE;
            let has_cover = ground.is_walled(spot, ahead) || ground.is_screened(spot);
            (ground.is_clear([spot, ahead]), has_cover, ground.is_high(spot), -spot.distance(at))
        };
        let spots = (-3i8..=6).map(|step| at + facing * Inches(f32::from(step) / 2.0));
        Pose { at: spots.most_by(merit).unwrap_or(at), facing }
    }

    pub fn mission_at(&self, place: &Place) -> Mission {
        Mission {
            objective: place.at,
            post: self.best_ground(Pose { at: place.at, facing: self.facing_at(place.at) }),
            role: if place.holder == Some(self.side) { Role::Keep } else { Role::Take },
            is_contested: Presence::of(
                self.field,
                self.side.enemy(),
                place.at,
                NEIGHBOURHOOD * 1.5,
            )
            .stands
                > 1.0,
        }
    }

    pub fn moved_to(&self, mission: Mission, at: Point) -> Mission {
        Mission {
            post: Pose { at: self.field.setup.ground.nearest_inside(at), ..mission.post },
            ..mission
        }
    }

    /// Brigades that share a mission form side by side, in the order in which they stand.
    pub fn share(&self, mission: Mission, mut brigades: Vec<&Leader>) -> Vec<(CommandId, Mission)> {
        let leftward =
            |leader: &Leader| place_of(self.field, leader).dot(mission.post.facing.perp());
        brigades.sort_by(|a, b| leftward(b).total_cmp(&leftward(a)));
        let frontage = |leader: &&Leader| {
            self.field.in_hand(leader.id).map(|unit| unit.body.frontage_in_line() + INTERVAL).sum()
        };
        let places = abreast(mission.post, &brigades.iter().map(frontage).collect::<Vec<_>>());
        let places = brigades.iter().map(|leader| leader.id).zip(places);
        // Those that a player has pointed at the place have it, and the rest form beside them.
        let pointed =
            places.clone().filter(|(id, _)| self.is_for_delegates && self.bound.contains_key(id));
        let shift = mean(pointed.map(|(_, at)| mission.post.at - at)).unwrap_or_default();
        places.map(|(id, at)| (id, self.moved_to(mission, at + shift))).collect()
    }

    /// A reserve waits to its own side of the main effort, and leaves the road to those in front.
    fn in_reserve(&self, leader: &Leader, main_effort: Mission) -> Mission {
        let (forward, front) = (self.field.forward(self.side), main_effort.post.at);
        let aside =
            forward.perp() * (place_of(self.field, leader) - front).dot(forward.perp()).signum();
        Mission {
            role: Role::Reserve,
            ..self.moved_to(main_effort, front + (aside / 2.0 - forward) * IN_RESERVE)
        }
    }

    /// A mission for every command of the side.
    pub fn missions(&self, notes: &Notes) -> Missions {
        let field = self.field;
        let sent_to = |place: usize| -> Vec<&Leader> {
            self.brigades
                .iter()
                .copied()
                .filter(|leader| notes.tasks.get(&leader.id) == Some(&place))
                .collect()
        };
        let at_places: Vec<Mission> =
            self.places.iter().map(|place| self.mission_at(place)).collect();
        let shared = at_places
            .iter()
            .enumerate()
            .flat_map(|(place, &mission)| self.share(mission, sent_to(place)));
        let mut missions: Missions = shared.collect();

        let weight = |&index: &usize| {
            sent_to(index).len() as f32
                + self.places[index].worth * 0.1
                + self.places[index].enemy * 0.05
        };
        let main_effort = at_places[(0..at_places.len()).most_by(weight).unwrap_or(0)];
        missions
            .extend(notes.reserve.map(|id| (id, self.in_reserve(field.leader(id), main_effort))));
        // Batteries outside the brigades back their division's first brigade, or the main effort.
        for leader in field.leaders_of(self.side) {
            let is_division = field.superior(leader.id).is_some();
            let mut below = field
                .subordinates(leader.id)
                .filter_map(|brigade| missions.get(&brigade.id).copied());
            let own = below.find(|mission| is_division && mission.role != Role::Reserve);
            let bound = self.bound.get(&leader.id).map(|&place| at_places[place]);
            missions.entry(leader.id).or_insert(bound.or(own).unwrap_or(main_effort));
        }
        missions
    }

    /// The place to name in each leader's order. A division is sent where most of its brigades are
    /// wanted.
    pub fn aims(&self, missions: &Missions) -> Aims {
        let own = |id: CommandId| match missions[&id] {
            Mission { role: Role::Reserve, post, .. } => post.at,
            Mission { objective, .. } => objective,
        };
        let aim = |id: CommandId| {
            let brigades = self
                .brigades
                .iter()
                .filter(|it| self.field.setup.command(it.id).superior == Some(id));
            let wanted = Vec::from_iter(brigades.map(|it| own(it.id)));
            let commonest = wanted.iter().most_by(|at| wanted.iter().filter(|it| it == at).count());
            (id, self.field.setup.ground.nearest_inside(commonest.copied().unwrap_or(own(id))))
        };
        self.field.awaiting_first_orders(self.side).map(aim).collect()
    }

    /// A delegated brigadier's mission, as the order that he is under bends it. Under Hold he stays
    /// where he is unless he has been sent somewhere. Under Attack he goes on at the enemy once he
    /// has no ground left to take.
    pub fn under_orders(&self, leader: &Leader, mission: Mission) -> Mission {
        let (field, here) = (self.field, place_of(self.field, leader));
        let enemy = field.of_side(self.side.enemy()).filter(|it| !it.is_routed());
        let enemy = enemy.map(|it| it.body.centre()).least_by(|at| at.distance(here));
        let is_done = |enemy: &Point| {
            mission.role != Role::Take
                && here.distance(*enemy) < mission.post.at.distance(*enemy) + FIELD_OF_FIRE.0
        };
        let at = |at, holder| {
            self.mission_at(&Place { at, worth: 0.0, holder: Some(holder), enemy: 0.0 })
        };
        match (field.binding_order(leader.id), enemy.filter(is_done)) {
            (Some(Order::Attack), Some(enemy)) => at(enemy, self.side.enemy()),
            (Some(Order::Attack), None) => Mission { role: Role::Take, ..mission },
            (Some(Order::Hold), _) if self.bound.contains_key(&leader.id) => {
                Mission { role: Role::Keep, ..mission }
            }
            (Some(Order::Hold), _) => self.moved_to(at(here, self.side), here),
            _ => mission,
        }
    }
}
