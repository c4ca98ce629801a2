//! The orders that a player is writing, and the marches that go on from one move to the next.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    opponent::command_cards::{Drill, March, Marches},
    rules::command_cards::{Field, Move, Orders, Question, Regiment},
    table::{CommandId, Point, Side, UnitId},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    pub side: Side,
    pub question: Question,
    pub marches: Marches,
    /// The colonel's moves, for units that the player has left to him.
    pub advised: Vec<Move>,
    /// Units that the player has told to stand.
    pub halted: BTreeSet<UnitId>,
    /// Units whose march has just ended by itself, in front of the enemy.
    pub met_enemy: usize,
    pub targets: BTreeMap<UnitId, UnitId>,
    pub rides: BTreeMap<CommandId, Point>,
    pub officers: Vec<CommandId>,
}

/// What a side was last told to do that it may not have finished.
#[derive(Clone, Debug, Default)]
pub struct Memory {
    marches: Marches,
    rides: BTreeMap<CommandId, Point>,
}

impl Memory {
    /// A march that gets nowhere is forgotten, unless it is only waiting to cross a river.
    pub fn note(&mut self, draft: &Draft, field: &Field) {
        if !draft.question.allows_moves() {
            return;
        }
        let moves = draft.drill(field).moves(field);
        let goes_on = |(&id, march): (&UnitId, &March)| {
            let queues =
                || Some(field.has_river_to_cross(&field.regiment(id)?.body, march.goal(field)?));
            (moves.iter().any(|order| order.unit == id) || queues()?).then_some((id, *march))
        };
        self.marches = draft.marches.iter().filter_map(goes_on).collect();
        self.rides.clone_from(&draft.rides);
    }
}

/// Whether a unit has been brought to battle on its way.
fn has_met_enemy(unit: &Regiment, march: March, field: &Field) -> bool {
    let pose = unit.body.pose();
    let advances = matches!(march, March::To { at, .. } if (at - pose.at).dot(pose.facing) > 0.0);
    field.is_in_contact(unit) || advances && field.shots(unit).next().is_some()
}

impl Draft {
    pub fn new(side: Side, question: &Question, field: &Field, memory: &Memory) -> Self {
        let unfinished = memory.marches.iter().filter(|_| question.allows_moves()).filter_map(
            |(&id, &march)| {
                Some((field.regiment(id).filter(|unit| !march.is_done(unit, field))?, march))
            },
        );
        let (met, marching): (Vec<_>, Vec<_>) =
            unfinished.partition(|&(unit, march)| has_met_enemy(unit, march, field));
        let rides =
            field.commanders(side).filter(|_| question.allows_moves()).filter_map(|(corps, at)| {
                Some((corps, *memory.rides.get(&corps).filter(|to| to.distance(at) > 0.1)?))
            });
        Self {
            side,
            question: question.clone(),
            marches: marching.into_iter().map(|(unit, march)| (unit.id, march)).collect(),
            advised: Vec::new(),
            halted: BTreeSet::new(),
            met_enemy: met.len(),
            targets: BTreeMap::new(),
            rides: rides.collect(),
            officers: Vec::new(),
        }
    }

    fn forget(&mut self, unit: UnitId) {
        self.marches.remove(&unit);
        self.targets.remove(&unit);
        self.halted.remove(&unit);
        self.advised.retain(|order| order.unit != unit);
    }

    pub fn march(&mut self, unit: UnitId, march: March) {
        self.forget(unit);
        self.marches.insert(unit, march);
    }

    pub fn halt(&mut self, unit: UnitId) {
        self.forget(unit);
        self.halted.insert(unit);
    }

    pub fn aim(&mut self, unit: UnitId, target: UnitId) {
        self.halt(unit);
        self.targets.insert(unit, target);
    }

    /// Takes the colonel's orders for whatever the player has said nothing about.
    pub fn fill_in(&mut self, advice: Orders, field: &Field) {
        let is_blank =
            |unit: &UnitId| !self.marches.contains_key(unit) && !self.halted.contains(unit);
        let targets: Vec<_> =
            advice.targets.into_iter().filter(|(unit, _)| is_blank(unit)).collect();
        self.advised = advice.moves.into_iter().filter(|order| is_blank(&order.unit)).collect();
        self.targets.extend(targets);
        for (corps, to) in advice.rides {
            self.rides.entry(corps).or_insert(to);
        }
        for brigade in advice.officers {
            let is_wanted = field.check_posting(self.side, brigade, &self.officers).is_ok();
            self.officers.extend(is_wanted.then_some(brigade));
        }
    }

    pub fn drill(&self, field: &Field) -> Drill {
        Drill::new(field, &self.advised, &self.marches)
    }

    pub fn orders(&self, drill: &Drill, field: &Field) -> Orders {
        Orders {
            moves: drill.moves(field),
            targets: self.targets.clone(),
            rides: self.rides.clone(),
            officers: self.officers.clone(),
        }
    }
}
