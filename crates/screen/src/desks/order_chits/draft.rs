//! The answer that a player is writing, and what is remembered of it from turn to turn.

use std::collections::{BTreeMap, BTreeSet};

use galloper_core::table::{CommandId, Inches, Point, Side, UnitId};
use galloper_opponent::order_chits::Drill;
use galloper_play::record::{Memory, UnitGoal};
use galloper_rules::order_chits::{
    Aims, Answer, Chit, Chits, Field, Formation, Letter, Marking, Morale, Order, Regiment,
    Staffwork, Stage, Step,
};
use serde::{Deserialize, Serialize};

/// A column on the march deploys when the enemy is this near, or at its goal when twice as far.
const ALARM: Inches = Inches(14.0);
/// A unit this near its goal is at it.
const ARRIVED: Inches = Inches(1.5);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    pub side: Side,
    pub stage: Stage,
    pub phase: usize,
    pub first_orders: BTreeMap<CommandId, Order>,
    /// From the saddle, the places that go with those.
    #[serde(default, skip_serializing_if = "Aims::is_empty")]
    pub aims: Aims,
    pub chits: Chits,
    /// Where those with Move are making for, which may be many turns away.
    pub goals: Goals,
    /// The units that the player or a delegate has marked this turn.
    by_hand: BTreeSet<UnitId>,
    /// The first orders that the computer has written.
    suggested: BTreeMap<CommandId, Order>,
    pub staff: Staffwork,
}

pub type Goals = BTreeMap<UnitId, UnitGoal>;

fn has_reached(unit: &Regiment, goal: Point) -> bool {
    Inches::between(unit.body.pose().at, goal) < ARRIVED
}

impl Draft {
    /// A marking starts with every regiment carrying on: marching if it has further to go and
    /// nothing to fight, deploying if its column has come up with the enemy, firing if it has a target,
    /// and otherwise holding.
    pub fn new(Step { stage, side }: Step, phase: usize, field: &Field, memory: &Memory) -> Self {
        let (first_orders, aims, chits, goals, by_hand, suggested, staff) = Default::default();
        let mut draft = Self {
            side,
            stage,
            phase,
            first_orders,
            aims,
            chits,
            goals,
            by_hand,
            suggested,
            staff,
        };
        if stage != Stage::Mark {
            let withholding = field.leaders_of(side).filter(|leader| leader.state.withholds);
            draft.staff.withholding.extend(withholding.map(|leader| leader.id));
            return draft;
        }
        let (mut marches, mut deploying) = (Goals::new(), BTreeSet::new());
        for unit in field.of_side(side).filter(|unit| !unit.is_routed()) {
            let volley = field.aim(unit, None);
            let fires = volley.is_some() && !field.is_forbidden(unit, Chit::Fire);
            draft.chits.insert(unit.id, if fires { Marking::Fire(None) } else { Marking::HOLD });
            let Some(&goal) = memory.goals.get(&unit.id) else { continue };
            let gap = field.gap_to_enemy(side, &unit.body);
            let is_there = has_reached(unit, goal.at);
            if unit.is_in_file() && (gap < ALARM || is_there && gap < ALARM * 2.0) {
                deploying.insert(unit.command);
                draft.chits.insert(
                    unit.id,
                    Marking::Form { into: Formation::of(unit.arm)[0], facing: goal.facing },
                );
            } else if volley.is_none() && unit.troops.morale == Morale::Good {
                marches.insert(unit.id, goal);
            }
        }
        draft.march(field, &marches);
        // What is done for the player must not break his brigade's order.
        for brigade in deploying {
            field.amend(brigade, &mut draft.chits);
        }
        let is_done = |id: &UnitId, goal: &UnitGoal| {
            field.regiment(*id).is_some_and(|unit| has_reached(unit, goal.at))
        };
        draft.goals.retain(|id, goal| draft.chits[id].chit() == Chit::Move || !is_done(id, goal));
        draft.by_hand.clear();
        draft
    }

    /// Whether it could have been written from a fresh one. It need not be legal yet.
    pub fn could_follow(&self, fresh: &Self, field: &Field) -> bool {
        let can_be_marked = |(&id, marking): (&UnitId, &Marking)| {
            field.regiment(id).is_some_and(|unit| field.check_marking(unit, marking).is_ok())
        };
        let is_a_goal = |(id, goal): (&UnitId, &UnitGoal)| {
            self.chits.contains_key(id) && goal.facing.is_none_or(|way| way.is_normalized())
        };
        let is_ours = |id: &CommandId| {
            field.awaiting_first_orders(self.side).any(|subordinate| subordinate == *id)
        };
        let can_be_sent =
            |letter: &Letter| is_ours(&letter.to) && letter.via.len() <= Letter::MOST_WAYPOINTS;
        let stops = Staffwork::stops_after(self.phase);
        (self.side, self.stage, self.phase) == (fresh.side, fresh.stage, fresh.phase)
            && self.chits.keys().eq(fresh.chits.keys())
            && self.chits.iter().all(can_be_marked)
            && self.goals.iter().all(is_a_goal)
            && self.first_orders.keys().chain(self.aims.keys()).all(is_ours)
            && self.staff.letters.iter().all(can_be_sent)
            && self.staff.stop_after.is_none_or(|phase| stops.contains(&phase))
    }

    /// What next turn's marking starts from.
    pub fn memory(&self, field: &Field) -> Memory {
        let stride = |(&id, marking): (&UnitId, &Marking)| {
            let unit = field.regiment(id)?;
            Some((id, field.manoeuvre(unit, marking)?.end().pose().at - unit.body.pose().at))
        };
        let strides = self.chits.iter().filter_map(stride).collect();
        Memory { goals: self.goals.clone(), strides, ..Memory::default() }
    }

    pub fn answer(&self) -> Answer {
        match self.stage {
            Stage::FirstOrders => {
                let mut aims = self.aims.clone();
                aims.retain(|id, _| self.first_orders.contains_key(id));
                Answer::FirstOrders(self.first_orders.clone(), aims)
            }
            Stage::Mark => Answer::Mark { chits: self.chits.clone(), staff: self.staff.clone() },
            _ => Answer::Dispatch(self.staff.clone()),
        }
    }

    /// The leaders who still need a first order.
    pub fn unordered<'a>(&'a self, field: &'a Field) -> impl Iterator<Item = CommandId> + 'a {
        field
            .awaiting_first_orders(self.side)
            .filter(|id| self.stage == Stage::FirstOrders && !self.first_orders.contains_key(id))
    }

    pub fn letter_to(&self, id: CommandId) -> Option<&Letter> {
        self.staff.letters.iter().find(|letter| letter.to == id)
    }

    pub fn mark(&mut self, unit: UnitId, marking: Marking) {
        self.chits.insert(unit, marking);
        self.goals.remove(&unit);
        self.by_hand.insert(unit);
    }

    /// Marks a chit. A forbidden one takes the place of any other gamble in the brigade.
    pub fn mark_or_gamble(&mut self, field: &Field, unit: &Regiment, marking: Marking) {
        if field.is_forbidden(unit, marking.chit()) {
            let gambles = |other: &&Regiment| {
                self.chits
                    .get(&other.id)
                    .is_some_and(|marked| field.is_forbidden(other, marked.chit()))
            };
            let others: Vec<UnitId> =
                field.in_hand(unit.command).filter(gambles).map(|other| other.id).collect();
            for other in others {
                self.mark(other, Marking::HOLD);
            }
        }
        self.mark(unit.id, marking);
    }

    /// Marks units with Move, and plots each towards its goal. Those with least far to go are
    /// plotted first, so that a column follows its leaders.
    pub fn march(&mut self, field: &Field, goals: &Goals) {
        self.chits.retain(|unit, _| !goals.contains_key(unit));
        let mut units: Vec<(&Regiment, UnitGoal)> =
            goals.iter().filter_map(|(&id, &goal)| Some((field.regiment(id)?, goal))).collect();
        let to_go = |(unit, goal): &(&Regiment, UnitGoal)| unit.body.pose().at.distance(goal.at);
        units.sort_by(|a, b| to_go(a).total_cmp(&to_go(b)));
        let mut drill = Drill::new(field, self.side, &self.chits);
        for (unit, goal) in units {
            let marking = drill.march(unit, (goal.at, goal.facing), true, |_| true);
            // One that cannot stir holds, and keeps its goal for when it can.
            let is_stuck =
                field.manoeuvre(unit, &marking).is_some_and(|moved| moved.spent() < Inches(0.1));
            self.mark(unit.id, if is_stuck { Marking::HOLD } else { marking });
            self.goals.insert(unit.id, goal);
        }
    }

    /// Marks last turn's chits again. A Move goes as far again. A gamble, or whatever cannot be
    /// repeated, holds.
    pub fn repeat(&mut self, field: &Field, memory: &Memory) {
        let mut marches = Goals::new();
        for unit in field.of_side(self.side).filter(|unit| !unit.is_routed()) {
            match (&unit.troops.marking, memory.strides.get(&unit.id)) {
                (Some(Marking::Move(_)), Some(&stride)) => {
                    let at = field.setup.ground.nearest_inside(unit.body.pose().at + stride);
                    marches.insert(unit.id, UnitGoal { at, facing: Some(unit.body.pose().facing) });
                }
                (Some(marking), _)
                    if field.check_marking(unit, marking).is_ok()
                        && !field.is_forbidden(unit, marking.chit()) =>
                {
                    self.mark(unit.id, marking.clone())
                }
                _ => self.mark(unit.id, Marking::HOLD),
            }
        }
        self.march(field, &marches);
    }

    /// The draft with as little changed as will make it legal.
    pub fn amended(&self, field: &Field) -> Self {
        let mut new = self.clone();
        for leader in field.leaders_of(self.side) {
            field.amend(leader.id, &mut new.chits);
            if field.check_conformity(leader.id, &new.staff.letters, true).is_err() {
                new.staff
                    .letters
                    .retain(|other| field.setup.command(other.to).superior != Some(leader.id));
                new.staff.letters.extend(field.conforming_letters(leader.id).into_iter().next());
            }
        }
        new.goals.retain(|unit, _| new.chits.get(unit) == self.chits.get(unit));
        new
    }

    /// Rubs out all that is drafted for some commands, and what their leaders were to send. The
    /// side's commander's orders are the player's own, and stay.
    pub fn release(&mut self, commands: &[CommandId], field: &Field) {
        for unit in commands.iter().flat_map(|&id| field.of_command(id)) {
            self.chits.entry(unit.id).and_modify(|marking| *marking = Marking::HOLD);
            self.goals.remove(&unit.id);
            self.by_hand.remove(&unit.id);
        }
        let is_theirs = |to| {
            field
                .superior(to)
                .is_some_and(|it| commands.contains(&it.id) && field.superior(it.id).is_some())
        };
        self.staff.letters.retain(|letter| !is_theirs(letter.to));
        self.first_orders
            .retain(|id, order| !commands.contains(id) || self.suggested.get(id) != Some(order));
    }

    /// Their chits then count as marked, and advice leaves them alone.
    pub fn take_from_delegates(&mut self, answer: Answer, field: &Field) {
        let marked = if let Answer::Mark { chits, .. } = &answer {
            chits.keys().copied().collect()
        } else {
            Vec::new()
        };
        self.fill_in(answer, field);
        self.by_hand.extend(marked);
    }

    /// Takes whatever of an answer the player has not written himself.
    pub fn fill_in(&mut self, answer: Answer, field: &Field) {
        let staff = match answer {
            Answer::FirstOrders(mut orders, aims) => {
                orders.retain(|id, _| !self.first_orders.contains_key(id));
                for (id, at) in aims.into_iter().filter(|(id, _)| orders.contains_key(id)) {
                    self.aims.entry(id).or_insert(at);
                }
                self.suggested.extend(&orders);
                self.first_orders.append(&mut orders);
                return;
            }
            Answer::Mark { chits, staff } => {
                self.goals
                    .retain(|unit, _| self.by_hand.contains(unit) || !chits.contains_key(unit));
                self.chits
                    .extend(chits.into_iter().filter(|(unit, _)| !self.by_hand.contains(unit)));
                staff
            }
            Answer::Dispatch(staff) => staff,
        };
        for letter in staff.letters {
            self.staff.add_if_legal(letter, field);
        }
        for (id, station) in staff.stations {
            self.staff.stations.entry(id).or_insert(station);
        }
    }
}
