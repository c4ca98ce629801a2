//! The colonel's plan: what each brigade is for, and where that puts it.

use std::collections::BTreeMap;

use bevy_math::Vec2;
use serde::{Deserialize, Serialize};

use crate::{
    chance::Dice,
    rules::order_chits::{Field, Leader, Morale, Personality, Regiment, View},
    table::{Arm, CommandId, Inches, Point, Pose, Side, abreast},
};

/// Troops this near a place count in the fight for it.
const NEIGHBOURHOOD: f32 = 18.0;
/// How far behind the front a reserve waits.
const IN_RESERVE: f32 = 14.0;
/// A reserve goes in when this share of the battle is gone, if nothing has called for it sooner.
const LATEST_COMMITMENT: f32 = 0.4;
/// A brigade changes its objective only for one that is this much better.
const INERTIA: f32 = 1.6;
/// The stands wanted to take a place, and to keep one, besides those to match the enemy there.
const A_BRIGADE: f32 = 14.0;
const GARRISON: f32 = 9.0;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Notes {
    /// The index of the place that each brigade is making for.
    tasks: BTreeMap<CommandId, usize>,
    reserve: Option<CommandId>,
    /// How much this battle's colonel happens to care for each place.
    fancies: Vec<f32>,
}

/// Somewhere to fight for: an objective or, if there are none, wherever the enemy is.
#[derive(Clone, Copy, Debug)]
struct Place {
    at: Point,
    worth: f32,
    holder: Option<Side>,
    /// The enemy's stands about it.
    enemy: f32,
}

/// What a command is to do.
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

pub type Plan = BTreeMap<CommandId, Mission>;

/// A unit's worth in a fight, in stands.
pub fn strength(unit: &Regiment) -> f32 {
    let steadiness = match unit.troops.morale {
        Morale::Good => 1.0,
        Morale::Shaken => 0.6,
        Morale::Routed => 0.0,
    };
    f32::from(unit.stands()) * steadiness
}

/// A side's strength about a point, and where the middle of it is.
pub fn about(field: &Field, side: Side, at: Point, reach: f32) -> (f32, Option<Point>) {
    let weighed = field.of_side(side).map(|unit| {
        let nearness = (1.5 - unit.body.centre().distance(at) / reach).clamp(0.0, 1.0);
        (strength(unit) * nearness, unit.body.centre())
    });
    let (weight, moment) = weighed.fold((0.0, Point::ZERO), |(sum, moment), (weight, at)| {
        (sum + weight, moment + at * weight)
    });
    (weight, (weight > 0.0).then(|| moment / weight))
}

/// The share of its first strength that a brigade on the table still has.
pub fn freshness(field: &Field, id: CommandId) -> f32 {
    let mustered: f32 =
        field.setup.command(id).units.iter().map(|unit| f32::from(unit.stands)).sum();
    if field.of_command(id).next().is_none() {
        1.0
    } else {
        field.of_command(id).map(strength).sum::<f32>() / mustered
    }
}

pub fn place_of(field: &Field, leader: &Leader) -> Point {
    field.centre_of(leader.id).unwrap_or(leader.place())
}

struct Appreciation<'a> {
    field: &'a Field,
    side: Side,
    places: Vec<Place>,
    /// The brigades of foot and horse.
    brigades: Vec<&'a Leader>,
}

pub fn make(view: &View, field: &Field, side: Side, notes: &mut Notes, dice: &mut Dice) -> Plan {
    let fights = |leader: &&Leader| {
        !field.is_higher_command(leader.id)
            && field.setup.command(leader.id).units.iter().any(|unit| unit.arm != Arm::Guns)
    };
    let appreciation = Appreciation {
        field,
        side,
        places: places(view, field, side),
        brigades: field.leaders_of(side).filter(fights).collect(),
    };
    if notes.fancies.is_empty() {
        notes.fancies = appreciation.places.iter().map(|_| dice.between(0.75, 1.3)).collect();
        notes.reserve = appreciation.choose_reserve();
    }
    notes.reserve.take_if(|&mut reserve| appreciation.calls_for(reserve));
    appreciation.assign(notes);
    appreciation.missions(notes)
}

fn places(view: &View, field: &Field, side: Side) -> Vec<Place> {
    let place = |at, worth, holder| Place {
        at,
        worth,
        holder,
        enemy: about(field, side.enemy(), at, NEIGHBOURHOOD).0,
    };
    let objectives = field.setup.victory.objectives.iter().zip(&view.holders.0);
    let places: Vec<Place> = objectives
        .map(|(objective, &holder)| place(objective.at, objective.worth.into(), holder))
        .collect();
    let middle = field.setup.ground.size() / 2.0;
    let enemy = || about(field, side.enemy(), middle, f32::MAX).1.unwrap_or(middle);
    if places.is_empty() { vec![place(enemy(), 1.0, Some(side.enemy()))] } else { places }
}

impl Appreciation<'_> {
    /// With three brigades or more, one is kept back: the furthest from any work, of those that
    /// can be relied on both to wait and to come when called. Reinforcements are reserve enough.
    fn choose_reserve(&self) -> Option<CommandId> {
        let is_reliable = |leader: &&&Leader| {
            self.field.of_command(leader.id).any(|unit| unit.arm == Arm::Foot)
                && matches!(
                    leader.standing.personality,
                    Some(Personality::Aggressive | Personality::Methodical)
                )
        };
        let remoteness = |leader: &Leader| {
            self.places
                .iter()
                .map(|place| place.at.distance(place_of(self.field, leader)))
                .fold(f32::MAX, f32::min)
        };
        let wants_one =
            self.brigades.len() >= 3 && self.brigades.iter().all(|leader| leader.at.is_some());
        let reliable = self.brigades.iter().filter(is_reliable).filter(|_| wants_one);
        reliable.max_by(|a, b| remoteness(a).total_cmp(&remoteness(b))).map(|leader| leader.id)
    }

    fn calls_for(&self, reserve: CommandId) -> bool {
        let field = self.field;
        let is_late =
            f32::from(field.turn) > f32::from(field.setup.victory.turn_limit) * LATEST_COMMITMENT;
        let is_pressed = |leader: &&Leader| {
            let at = place_of(field, leader);
            let [ours, theirs] =
                [self.side, self.side.enemy()].map(|side| about(field, side, at, 12.0).0);
            freshness(field, leader.id) < 0.8 || theirs > ours * 1.1
        };
        let is_engaged =
            about(field, self.side.enemy(), place_of(field, field.leader(reserve)), 9.0).0 > 0.0;
        is_late
            || is_engaged
            || !field.leader(reserve).whereabouts.in_play()
            || self.brigades.iter().any(is_pressed)
    }

    /// Gives each brigade the place where it is most needed and can soonest be, nearest first.
    fn assign(&self, notes: &mut Notes) {
        let field = self.field;
        let mut waiting: Vec<&Leader> = self
            .brigades
            .iter()
            .copied()
            .filter(|leader| notes.reserve != Some(leader.id))
            .collect();
        let mut sent = vec![0.0; self.places.len()];
        let before = std::mem::take(&mut notes.tasks);
        let turns_left = f32::from(field.setup.victory.turn_limit + 1 - field.turn);
        let elapsed = f32::from(field.turn) / f32::from(field.setup.victory.turn_limit);
        let held = |side| {
            self.places
                .iter()
                .filter(|place| place.holder == Some(side))
                .map(|place| place.worth)
                .sum::<f32>()
        };
        let is_behind = held(self.side) <= held(self.side.enemy());
        while !waiting.is_empty() {
            let merit = |&(brigade, index): &(usize, usize)| {
                let (leader, place): (&Leader, Place) = (waiting[brigade], self.places[index]);
                let (is_ours, turns) = (
                    place.holder == Some(self.side),
                    place_of(field, leader).distance(place.at) / 7.0,
                );
                let wanted = place.enemy * 1.4 + if is_ours { GARRISON } else { A_BRIGADE };
                // A side that is not winning must go and take something, and more so as time runs out.
                let urgency = if is_behind && !is_ours { 1.0 + 5.0 * elapsed } else { 1.0 };
                let need = ((wanted - sent[index]) / A_BRIGADE).clamp(0.1, 1.0) * urgency;
                let suits = match leader.standing.personality {
                    Some(Personality::Cautious) if is_ours => 1.8,
                    Some(Personality::Rash) if !is_ours => 1.5,
                    _ => 1.0,
                };
                let inertia = if before.get(&leader.id) == Some(&index) { INERTIA } else { 1.0 };
                let in_time = if turns < turns_left { 1.0 } else { 0.1 };
                place.worth * notes.fancies[index] * need * suits * inertia * in_time
                    / (turns + 1.5)
            };
            let pairs = (0..waiting.len())
                .flat_map(|brigade| (0..self.places.len()).map(move |place| (brigade, place)));
            let Some((brigade, place)) = pairs.max_by(|a, b| merit(a).total_cmp(&merit(b))) else {
                return;
            };
            let id = waiting.remove(brigade).id;
            let mustered: f32 =
                field.setup.command(id).units.iter().map(|unit| f32::from(unit.stands)).sum();
            sent[place] += mustered * freshness(field, id);
            notes.tasks.insert(id, place);
        }
    }

    /// The way to face at a place: towards the enemy about it, leaning to the side's own front.
    fn facing_at(&self, place: &Place) -> Vec2 {
        let forward = self.field.forward(self.side);
        let ours = about(self.field, self.side, place.at, 2.0 * NEIGHBOURHOOD)
            .1
            .unwrap_or(place.at - forward);
        let enemy = about(self.field, self.side.enemy(), place.at, NEIGHBOURHOOD).1;
        let towards =
            enemy.map_or(forward, |enemy| (enemy - ours.lerp(place.at, 0.3)).normalize_or(forward));
        (towards * 2.0 + forward).normalize_or(forward)
    }

    /// A defender shifts his line a little for a wall, a wood or a hill.
    fn best_ground(&self, pose: Pose) -> Pose {
        let ground = &self.field.setup.ground;
        let merit = |ahead: f32| {
            let at = pose.at + pose.facing * ahead;
            let is_walled = ground.is_walled(at, at + pose.facing * 5.0);
            let sees = ground.is_clear([at, at + pose.facing * 6.0]);
            f32::from(
                u8::from(sees)
                    * (2 * u8::from(is_walled || ground.is_screened(at))
                        + u8::from(ground.is_high(at))
                        + 1),
            ) - ahead.abs() * 0.1
        };
        let best =
            (-3..=6).map(|step| step as f32 * 0.5).max_by(|&a, &b| merit(a).total_cmp(&merit(b)));
        Pose { at: pose.at + pose.facing * best.unwrap_or(0.0), ..pose }
    }

    fn missions(&self, notes: &Notes) -> Plan {
        let (field, mut plan) = (self.field, Plan::new());
        let mut main_effort: Option<(f32, Mission)> = None;
        for (index, place) in self.places.iter().enumerate() {
            let role = if place.holder == Some(self.side) { Role::Keep } else { Role::Take };
            let post = self.best_ground(Pose { at: place.at, facing: self.facing_at(place) });
            let mission = Mission {
                objective: place.at,
                post,
                role,
                is_contested: about(field, self.side.enemy(), place.at, 1.5 * NEIGHBOURHOOD).0
                    > 1.0,
            };
            let mut sent: Vec<&Leader> = self
                .brigades
                .iter()
                .copied()
                .filter(|leader| notes.tasks.get(&leader.id) == Some(&index))
                .collect();
            let leftward = |leader: &Leader| place_of(field, leader).dot(post.facing.perp());
            sent.sort_by(|a, b| leftward(b).total_cmp(&leftward(a)));
            let frontage = |leader: &&Leader| {
                Inches(field.in_hand(leader.id).map(|unit| f32::from(unit.stands()) + 0.5).sum())
            };
            for (leader, at) in
                sent.iter().zip(abreast(post, &sent.iter().map(frontage).collect::<Vec<_>>()))
            {
                plan.insert(
                    leader.id,
                    Mission {
                        post: Pose { at: field.setup.ground.nearest_inside(at), ..post },
                        ..mission
                    },
                );
            }
            let weight = sent.len() as f32 + place.worth * 0.1 + place.enemy * 0.05;
            if main_effort.is_none_or(|(most, _)| weight > most) {
                main_effort = Some((weight, mission));
            }
        }
        let Some((_, main_effort)) = main_effort else { return plan };
        if let Some(reserve) = notes.reserve {
            // It waits to its own side of the main effort, and leaves the road to those in front.
            let (forward, front) = (field.forward(self.side), main_effort.post.at);
            let aside =
                (place_of(field, field.leader(reserve)) - front).dot(forward.perp()).signum();
            let at = field.setup.ground.nearest_inside(
                front - forward * IN_RESERVE + forward.perp() * aside * IN_RESERVE * 0.5,
            );
            plan.insert(
                reserve,
                Mission {
                    post: Pose { at, ..main_effort.post },
                    role: Role::Reserve,
                    ..main_effort
                },
            );
        }
        // Batteries outside the brigades back their own division's first brigade, or the main effort.
        for leader in field.leaders_of(self.side) {
            let mut brigades =
                field.subordinates(leader.id).filter_map(|below| plan.get(&below.id).copied());
            let own = brigades
                .find(|mission| mission.role != Role::Reserve)
                .filter(|_| field.superior(leader.id).is_some());
            plan.entry(leader.id).or_insert(own.unwrap_or(main_effort));
        }
        plan
    }
}
