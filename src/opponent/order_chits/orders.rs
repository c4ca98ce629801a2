//! The orders that the colonel wants his leaders under, and the couriers that he sends.

use std::collections::BTreeMap;

use super::plan::{Plan, Role, freshness, place_of};
use crate::{
    rules::order_chits::{Bearer, Field, Leader, Letter, Order, Personality, Staffwork},
    table::{Arm, CommandId, Inches, Side},
};

/// A brigade with less than this share of its strength is taken out of the fight.
const SPENT: f32 = 0.4;
/// A brigade this near its post is at it.
const POSTED: f32 = 4.0;
/// A courier with this chance by the quickest way is not sent round.
const SAFE_ENOUGH: f32 = 0.95;

pub struct Wishes<'a> {
    pub field: &'a Field,
    pub plan: &'a Plan,
    pub side: Side,
}

impl Wishes<'_> {
    fn for_brigade(&self, leader: &Leader) -> Order {
        let (field, mission, standing) = (self.field, self.plan[&leader.id], &leader.standing);
        let gaps = field
            .in_hand(leader.id)
            .filter_map(|unit| Some(field.nearest_enemy(self.side, &unit.body)?.1));
        let gap = gaps.fold(Inches::ENDLESS, Inches::min);
        let to_go = mission.post.at - place_of(field, leader);
        let is_artillery =
            field.setup.command(leader.id).units.iter().all(|unit| unit.arm == Arm::Guns);
        let is_sited =
            is_artillery && field.in_hand(leader.id).all(|unit| field.aim(unit, None).is_some());
        // Hold only stops a brigade going forward, so one that is past its post is posted too.
        let leeway =
            if standing.order == Order::Hold && field.turn > 0 { 1.5 * POSTED } else { POSTED };
        let is_posted = leader.at.is_some()
            && (to_go.dot(field.forward(self.side)) < leeway && to_go.length() < 4.0 * POSTED
                || is_sited);
        let is_rash = standing.personality == Some(Personality::Rash);
        match mission.role {
            _ if freshness(field, leader.id) < SPENT && mission.role == Role::Take => {
                if gap < Inches(12.0) { Order::Disengage } else { Order::Hold }
            }
            Role::Reserve if is_posted && standing.order != Order::Move => Order::Hold,
            Role::Reserve => Order::Move,
            Role::Keep if is_posted => Order::Hold,
            // A rash man takes Attack at once, and might make anything else Attack anyway.
            _ if is_rash || mission.is_contested => Order::Attack,
            _ if standing.order == Order::Attack => Order::Attack,
            _ => Order::Move,
        }
    }

    /// A division is given the boldest order that any of its brigades needs.
    fn wish(&self, leader: &Leader) -> Order {
        if !self.field.is_higher_command(leader.id) {
            return self.for_brigade(leader);
        }
        let below: Vec<Order> =
            self.field.subordinates(leader.id).map(|below| self.wish(below)).collect();
        let boldest = [Order::Attack, Order::Move, Order::Disengage]
            .into_iter()
            .find(|order| below.contains(order));
        boldest.unwrap_or(Order::Hold)
    }

    /// The nearest to his wish for a brigade that its division's order permits.
    fn permitted(&self, leader: &Leader, division: Option<Order>) -> Order {
        let wish = self.wish(leader);
        let second_best = if wish == Order::Attack { Order::Move } else { Order::Hold };
        [wish, second_best]
            .into_iter()
            .find(|&order| division.is_none_or(|above| above.permits(order)))
            .unwrap_or(Order::Hold)
    }

    fn division_of(&self, leader: &Leader) -> Option<&Leader> {
        self.field.superior(leader.id).filter(|above| self.field.is_bound_by_table_b(above.id))
    }

    pub fn first_orders(&self) -> BTreeMap<CommandId, Order> {
        let order = |id| {
            let leader = self.field.leader(id);
            (
                id,
                self.permitted(
                    leader,
                    self.division_of(leader).map(|division| self.wish(division)),
                ),
            )
        };
        self.field.awaiting_first_orders(self.side).map(order).collect()
    }

    /// The order that a leader will be under if no other is sent: what is on its way or face
    /// down, or else what he has made of the last.
    fn expected(&self, leader: &Leader) -> Order {
        let is_coming = self
            .field
            .couriers
            .iter()
            .any(|courier| courier.message.as_ref().is_some_and(|d| d.letter.to == leader.id));
        let intended = self
            .field
            .intended_for(leader.id)
            .filter(|_| is_coming || leader.standing.pending.is_some());
        intended.unwrap_or(leader.standing.order)
    }

    /// The orders that a commander would like to send, the most pressing first.
    fn letters_from(&self, commander: &Leader) -> Vec<Letter> {
        let changes = self.field.subordinates(commander.id).filter_map(|leader| {
            let order = self.permitted(
                leader,
                self.division_of(leader).map(|division| division.standing.order),
            );
            (order != self.expected(leader))
                .then(|| (self.expected(leader), Letter::new(leader.id, order)))
        });
        let mut changes: Vec<(Order, Letter)> = changes.collect();
        changes.sort_by_key(|(under, letter)| match (under, letter.order) {
            (Order::Hold | Order::Disengage, Order::Attack | Order::Move) => 0,
            (_, Order::Attack | Order::Disengage) => 1,
            _ => 2,
        });
        let mut letters: Vec<Letter> = changes.into_iter().map(|(_, letter)| letter).collect();
        let owed = self.field.conforming_letters(commander.id);
        let first = letters.iter().find(|letter| owed.contains(letter)).or(owed.first()).cloned();
        if let Some(first) = first {
            letters.retain(|letter| letter.to != first.to);
            letters.insert(0, first);
        }
        letters
    }

    /// Each commander sends the most pressing order that he may, by the safest way, and gives in
    /// person what others he can.
    pub fn staffwork(&self) -> Staffwork {
        let (field, mut staff) = (self.field, Staffwork::default());
        for commander in
            field.leaders_of(self.side).filter(|leader| field.is_higher_command(leader.id))
        {
            self.letters_from(commander)
                .into_iter()
                .for_each(|letter| staff.add_if_legal(letter, field));
        }
        for letter in
            staff.letters.iter_mut().filter(|letter| field.bearer_to(letter.to) == Bearer::Courier)
        {
            if field.prospect_of(letter).gets_through.fraction() < SAFE_ENOUGH {
                letter.via = field.safest_way(letter);
            }
        }
        staff
    }
}
