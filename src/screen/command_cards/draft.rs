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
    pub met_enemy: BTreeSet<UnitId>,
    pub targets: BTreeMap<UnitId, UnitId>,
    pub rides: BTreeMap<CommandId, Point>,
    pub officers: Vec<CommandId>,
}

/// What a side was last told to do that it may not have finished.
#[derive(Clone, Debug, Default)]
pub struct Memory {
    /// Each with the unit as its last move left it.
    marches: Vec<(Regiment, March)>,
    rides: BTreeMap<CommandId, Point>,
}

impl Memory {
    /// A march that gets nowhere is forgotten, unless it is only waiting to cross a river.
    pub fn note(&mut self, draft: &Draft, field: &Field) {
        if !draft.question.allows_moves() {
            return;
        }
        let after = draft.drill(field).traffic.field;
        let goes_on = |(&id, &march): (&UnitId, &March)| {
            let (was, now) = (field.regiment(id)?, after.regiment(id)?);
            let gets_on =
                was.body != now.body || field.has_river_to_cross(&was.body, march.goal(field)?);
            (gets_on && !march.is_done(now, &after)).then(|| (now.clone(), march))
        };
        self.marches = draft.marches.iter().filter_map(goes_on).collect();
        self.rides.clone_from(&draft.rides);
    }
}

/// Whether a unit should wait for new orders: it is in contact, or it is advancing and has either
/// an enemy in range or been shaken since it last moved.
fn has_met_enemy(unit: &Regiment, was: &Regiment, march: March, field: &Field) -> bool {
    let (from, enemy) = (unit.body.centre(), field.nearest_enemy(unit.side, &unit.body));
    let ways = march
        .goal(field)
        .zip(enemy)
        .map(|(goal, (enemy, _))| [goal - from, enemy.body.centre() - from]);
    let advances = ways.is_some_and(|[to_goal, to_enemy]| to_goal.dot(to_enemy) > 0.0);
    let is_shaken = unit.stands() < was.stands()
        || from.distance(was.body.centre()) > field.values().fall_back.0 - 0.5;
    let has_target = matches!(march, March::To { .. }) && field.shots(unit).next().is_some();
    field.is_in_contact(unit) || advances && (is_shaken || has_target)
}

impl Draft {
    pub fn new(side: Side, question: &Question, field: &Field, memory: &Memory) -> Self {
        let unfinished =
            memory.marches.iter().filter(|_| question.allows_moves()).filter_map(|(was, march)| {
                Some((
                    field.regiment(was.id).filter(|unit| !march.is_done(unit, field))?,
                    was,
                    *march,
                ))
            });
        let (met, marching): (Vec<_>, Vec<_>) =
            unfinished.partition(|&(unit, was, march)| has_met_enemy(unit, was, march, field));
        let rides =
            field.commanders(side).filter(|_| question.allows_moves()).filter_map(|(corps, at)| {
                Some((corps, *memory.rides.get(&corps).filter(|to| to.distance(at) > 0.1)?))
            });
        Self {
            side,
            question: question.clone(),
            marches: marching.into_iter().map(|(unit, _, march)| (unit.id, march)).collect(),
            advised: Vec::new(),
            halted: BTreeSet::new(),
            met_enemy: met.into_iter().map(|(unit, ..)| unit.id).collect(),
            targets: BTreeMap::new(),
            rides: rides.collect(),
            officers: Vec::new(),
        }
    }

    fn forget(&mut self, unit: UnitId) {
        self.marches.remove(&unit);
        self.targets.remove(&unit);
        self.halted.remove(&unit);
        self.met_enemy.remove(&unit);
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
