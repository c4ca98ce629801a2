//! Brigades and their units.

use std::ops::RangeInclusive;

use bevy_ecs::component::Component;
use galloper_core::{
    chance::Percent,
    table::{
        Arm, CommandId, CourierId, Footprint, Inches, Junction, Path, Point, Rider, Roads, Shared,
    },
    umpire::CommandSetup,
};
use serde::{Deserialize, Serialize};

use super::{Command, Forces, Order, Setup, WrittenOrders};
use crate::Quality;

/// The sizes of the article's units.
pub const STANDS: RangeInclusive<u8> = 3..=5;

/// The size among those that is nearest to a unit's own.
pub(super) fn nearest_size(stands: u8) -> u8 {
    stands.clamp(*STANDS.start(), *STANDS.end())
}

/// What a scenario may say about a brigadier.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Brigadier {
    /// Diced for unless given.
    pub initiative: Option<Percent>,
}

/// What a scenario may say about a unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Profile {
    pub quality: Quality,
}

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Brigade {
    pub initiative: Percent,
    pub posture: Posture,
    /// The road behind it, ending at its head. It is empty until the brigade enters.
    pub trail: Shared<Path>,
    /// `None` until they are written, and always in the enemy's view.
    pub orders: Option<Shared<Orders>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Posture {
    Marching,
    /// Stopped by a threat in this move, and bound to attack it.
    Halted {
        by: CommandId,
    },
    /// Fully deployed, and waiting for a courier.
    Holding,
    /// Beaten, and due to lose its next March.
    Reforming,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Orders {
    pub in_force: Order,
    /// Who brought it, which dates it. First orders are older than any courier's.
    pub brought_by: Option<CourierId>,
    /// The junctions still to be passed.
    pub ahead: Vec<Junction>,
    /// Where its first orders start.
    pub entry: Junction,
    /// Its place in the order in which first orders were written.
    pub precedence: usize,
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Troops {
    pub boxes: u8,
    pub crossed: u8,
    pub part: Part,
}

/// A unit's part in the combat being fought.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Part {
    NotEngaged,
    InColumn,
    Deployed { advanced: Inches },
    FallenBack,
}

impl Troops {
    pub fn left(&self) -> u8 {
        self.boxes - self.crossed
    }

    pub fn cross_off(&mut self, hits: u8) {
        self.crossed += hits.min(self.left());
    }
}

impl Brigade {
    /// One that the scenario places is holding there.
    pub fn new(command: &CommandSetup<WrittenOrders>) -> Self {
        Self {
            initiative: command.leader.initiative.unwrap_or_default(),
            posture: if command.post.is_some() { Posture::Holding } else { Posture::Marching },
            trail: command.post.into_iter().collect(),
            orders: None,
        }
    }

    /// They start with the junction at which it enters, unless it is on the table already.
    pub fn take_first_orders(&mut self, order: &Order, precedence: usize, roads: &Roads) {
        let ahead = match self.trail.end() {
            Some(head) => order.joined_from(head, roads),
            None => order.line.clone(),
        };
        self.orders = order.line.first().map(|&entry| {
            Shared::from(Orders {
                entry,
                ahead,
                in_force: order.clone(),
                brought_by: None,
                precedence,
            })
        });
    }

    /// The point on the road that the brigade is at: its entry, if it has yet to come on.
    pub fn head(&self, roads: &Roads) -> Option<Point> {
        self.trail.end().or_else(|| roads.place_of(self.orders.as_ref()?.entry))
    }

    /// The junctions that it has still to pass, as far as the viewer knows.
    pub fn ahead(&self) -> &[Junction] {
        self.orders.as_ref().map_or(&[], |orders| &orders.ahead)
    }
}

/// How far a brigade marches in a move. Guns keep up with horse, and otherwise go as foot do.
pub fn pace_of(brigade: &Command, setup: &Setup) -> Inches {
    let has_horse = brigade.units.iter().any(|unit| unit.arm == Arm::Horse);
    let arms = brigade.units.iter().map(|unit| unit.arm);
    let paces =
        arms.filter(|&arm| arm != Arm::Guns || !has_horse).map(|arm| setup.values.march(arm));
    paces.fold(Inches::ENDLESS, Inches::min)
}

/// The size and number of each unit's stands.
pub(super) fn files_of(brigade: &Command, setup: &Setup) -> Vec<(Footprint, usize)> {
    brigade.units.iter().map(|unit| (setup.basing.of(unit.arm), unit.stands.len())).collect()
}

/// How much road a brigade takes up in column, but for the gaps between its units.
pub(super) fn length_of(brigade: &Command, setup: &Setup) -> Inches {
    brigade
        .units
        .iter()
        .map(|unit| setup.basing.of(unit.arm).depth * unit.stands.len() as f32)
        .sum()
}

/// Puts a brigadier with his brigade as it now stands.
pub(super) fn post_brigadier(forces: &mut Forces, id: CommandId, setup: &Setup) {
    let post = forces.command(id).and_then(|brigade| brigadiers_post(brigade, setup));
    forces.put_officer(setup.command(id).officer, post.map(Rider::at));
}

/// He rides beside the head of his column, or behind the centre of his line.
fn brigadiers_post(brigade: &Command, setup: &Setup) -> Option<Point> {
    let first = brigade.bases().next()?;
    let centre = brigade.bases().nth(brigade.units.first()?.stands.len() / 2).unwrap_or(first);
    let places = match brigade.state.posture {
        Posture::Holding => [1.0, -1.0]
            .map(|way| centre.centre - centre.facing * way * (centre.size.depth.0 / 2.0 + 0.8)),
        _ => [1.0, -1.0]
            .map(|way| first.centre + first.right() * way * (first.size.width.0 / 2.0 + 0.7)),
    };
    let dry = places.into_iter().find(|&place| setup.ground.bears_rider(place));
    dry.or(Some(first.centre))
}

pub(super) fn inspect(command: &CommandSetup<WrittenOrders>) -> Vec<(Option<usize>, String)> {
    let Some(Percent(rating @ (0 | 101..))) = command.leader.initiative else { return Vec::new() };
    vec![(None, format!("has an initiative of {rating}, and it must be from 1 to 100"))]
}
