//! The orders that the colonel wants his leaders under, and the couriers that he sends.

use std::{cell::LazyCell, collections::BTreeMap};

use galloper_core::table::{Arm, CommandId, Inches, Point};
use galloper_rules::order_chits::{
    Aims, Bearer, Field, Leader, Letter, Order, Personality, Staffwork,
};

use super::{
    Brief,
    missions::{Missions, Role},
    situation::ENGAGED,
    strength::{freshness, place_of},
};

/// A brigade this near its post is at it.
const POSTED: Inches = Inches(4.0);
/// An order is not sent again for a place that is nearer than this to the one that it named.
const SAME_PLACE: Inches = Inches(8.0);
/// A courier with this chance by the quickest way is not sent round.
const SAFE_ENOUGH: f32 = 0.95;

pub struct Wishes<'a> {
    pub field: &'a Field,
    pub missions: &'a Missions,
    pub brief: Brief<'a>,
    /// From the saddle, the places that orders are to name.
    pub aims: Option<&'a Aims>,
}

impl Wishes<'_> {
    /// Hold only stops a brigade going forward, so one that is past its post is posted too. Guns
    /// are posted wherever they all have targets.
    fn is_posted(&self, leader: &Leader) -> bool {
        let field = self.field;
        let to_go = self.missions[&leader.id].post.at - place_of(field, leader);
        let leeway =
            if leader.state.order == Order::Hold && field.turn > 0 { POSTED * 1.5 } else { POSTED };
        let is_there = Inches(to_go.dot(field.forward(self.brief.side))) < leeway
            && Inches(to_go.length()) < POSTED * 4.0;
        let is_sited = || {
            field
                .in_hand(leader.id)
                .all(|unit| unit.arm == Arm::Guns && field.aim(unit, None).is_some())
        };
        leader.at.is_some() && (is_there || is_sited())
    }

    fn for_brigade(&self, leader: &Leader) -> Order {
        let (field, mission, state) = (self.field, self.missions[&leader.id], &leader.state);
        let is_engaged = || {
            field
                .in_hand(leader.id)
                .any(|unit| field.gap_to_enemy(self.brief.side, &unit.body) < ENGAGED)
        };
        // A rash man takes Attack at once, and might make anything else Attack anyway.
        let is_keen = state.order == Order::Attack || state.personality == Some(Personality::Rash);
        match mission.role {
            Role::Take if freshness(field, leader.id) < self.brief.style.spent => {
                if is_engaged() {
                    Order::Disengage
                } else {
                    Order::Hold
                }
            }
            Role::Reserve if self.is_posted(leader) && state.order != Order::Move => Order::Hold,
            Role::Reserve => Order::Move,
            Role::Keep if self.is_posted(leader) => Order::Hold,
            // Ground that is ours needs no attack, unless the way to it must be fought for.
            Role::Keep if !is_engaged() => Order::Move,
            _ if is_keen || mission.is_contested => Order::Attack,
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
        // One who is told to disengage, and cannot ask why, brings his whole division off.
        let is_recalled = self.aims.is_some() && division == Some(Order::Disengage);
        let wish = if is_recalled { Order::Disengage } else { self.wish(leader) };
        let second_best = if wish == Order::Attack { Order::Move } else { Order::Hold };
        [wish, second_best]
            .into_iter()
            .find(|&order| division.is_none_or(|above| self.field.values().permits(above, order)))
            .unwrap_or(Order::Hold)
    }

    pub fn first_orders(&self) -> BTreeMap<CommandId, Order> {
        let order = |id| {
            let leader = self.field.leader(id);
            (
                id,
                self.permitted(
                    leader,
                    self.field.division_of(id).map(|division| self.wish(division)),
                ),
            )
        };
        let leaders = self.field.awaiting_first_orders(self.brief.side);
        leaders.filter(|&id| self.brief.covers(id)).map(order).collect()
    }

    /// The order that a leader will be under if no other is sent: what is on its way or face
    /// down, or else what he has made of the last.
    fn expected(&self, leader: &Leader) -> Order {
        let is_coming = self.field.despatches_to(leader.id).next().is_some();
        let intended = self
            .field
            .intended_for(leader.id)
            .filter(|_| is_coming || leader.state.pending.is_some());
        intended.unwrap_or(leader.state.order)
    }

    fn aim_for(&self, id: CommandId) -> Option<Point> {
        self.aims?.get(&id).copied()
    }

    fn has_a_new_aim(&self, leader: &Leader) -> bool {
        let old = self.field.aim_intended_for(leader.id);
        let is_new = |aim| old.is_none_or(|old| Inches::between(old, aim) > SAME_PLACE);
        self.aim_for(leader.id).is_some_and(is_new)
    }

    /// The orders that a commander would like to send, the most pressing first.
    fn letters_from(&self, commander: &Leader) -> Vec<Letter> {
        let is_in_time = self.field.turn < self.field.setup.victory.turn_limit;
        let changes = self.field.subordinates(commander.id).filter_map(|leader| {
            let order = self.permitted(
                leader,
                self.field.division_of(leader.id).map(|division| division.state.order),
            );
            let under = self.expected(leader);
            let is_new = order != under || order != Order::Hold && self.has_a_new_aim(leader);
            (is_in_time && is_new && !leader.resolve.is_beaten())
                .then(|| (under, Letter::new(leader.id, order)))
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
        letters.into_iter().map(|it| Letter { aim: self.aim_for(it.to), ..it }).collect()
    }

    /// Each commander sends the most pressing order that he may, by the safest way, and gives in
    /// person what others he can.
    pub fn staffwork(&self) -> Staffwork {
        let (field, mut staff) = (self.field, Staffwork::default());
        // A player who delegates still writes his own commander's orders. From the saddle he writes
        // no others.
        let writes = |leader: &&Leader| {
            let is_chief = field.superior(leader.id).is_none();
            let may = match self.brief.delegates {
                Some(_) => !is_chief,
                None => is_chief || self.aims.is_none(),
            };
            field.is_higher_command(leader.id) && self.brief.covers(leader.id) && may
        };
        for commander in field.leaders_of(self.brief.side).filter(writes) {
            for letter in self.letters_from(commander) {
                staff.add_if_legal(letter, field);
            }
        }
        let ways = LazyCell::new(|| field.ways(self.brief.side));
        for letter in
            staff.letters.iter_mut().filter(|letter| field.bearer_to(letter.to) == Bearer::Courier)
        {
            if ways.prospect_of(letter).gets_through.fraction() < SAFE_ENOUGH {
                letter.via = ways.safest_way(letter);
            }
        }
        staff
    }
}
