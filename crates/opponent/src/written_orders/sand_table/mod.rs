//! The marshal's sand table. Written Orders is decided by who meets whom on the roads, and each
//! meeting by luck, so it takes hundreds of games to tell two sets of orders apart. He plays those on
//! a model that is far quicker than the battle: a counter for each brigade, on a map of the junctions.
//!
//! He starts from the orders that his rules of thumb would give. In each round he thinks of other
//! routes for a brigade or for several, and plays all with the same dice. The worse half drop out
//! until one is left, which must then beat the orders in hand in games of its own.

mod combat;
mod game;
mod map;
mod reactions;
mod set_up;

use std::{cell::Cell, sync::Arc};

use galloper_core::{
    chance::{Dice, Seed},
    table::{CommandId, Inches, PerSide, Ranking, Side},
    umpire::Setup,
};
use galloper_rules::WrittenOrders;

use self::{
    game::{Counter, Game, Route, State},
    map::{Map, Node},
};
use crate::brief::Routes;

const RIVALS: usize = 16;

/// The games for each in the first heat. Each later heat has half the rivals and twice the games.
const FIRST_HEAT: usize = 4;

/// The winner then meets the orders in hand in up to so many sets of so many games.
const SETS: usize = 4;
const A_SET: usize = 24;

/// It must do better by this much of a victory for each order that it changes, and by so many
/// standard errors besides. Most changes are for the worse, and each costs a courier's ride.
const HANDICAP: f32 = 0.005;
const SURENESS: f32 = 2.0;

/// The turns for which a new order stands in a game, before the counter reacts like any other.
const COMMITMENT: f32 = 4.0;

/// No route is thought of that is longer than the shortest by more than this.
const LONGEST_DETOUR: Inches = Inches(60.0);

/// What it takes out of his budget to play one counter through one turn.
const COST_PER_COUNTER_TURN: f32 = 0.00024;

/// Few games last longer.
const USUAL_TURNS: f32 = 12.0;

/// All that is the same in every game.
struct Terms {
    setup: Arc<Setup<WrittenOrders>>,
    map: Map,
    exits: PerSide<Vec<Node>>,
    /// Every node, from the nearest to a side's exits to the furthest.
    outwards: PerSide<Vec<Node>>,
    /// How many more brigades a side must get out, if that is how it wins.
    to_get_out: PerSide<Option<usize>>,
    /// The node of each objective.
    prizes: Vec<Node>,
    mustered: PerSide<f32>,
}

/// A brigade that he is free to order.
struct Subordinate {
    /// The index of its counter.
    index: usize,
    id: CommandId,
    /// The turns that an order takes to reach it.
    delay: u16,
    /// Where it may come on, if it has yet to.
    entries: Vec<Node>,
    /// What it will do if it is sent no order.
    in_force: Option<Route>,
}

/// A route for each subordinate.
type Orders = Vec<Route>;

pub struct SandTable {
    terms: Terms,
    side: Side,
    /// The side that marches next, and the turn in which it does.
    next: (Side, u16),
    holders: Vec<Option<Side>>,
    /// The counters, with each of several guesses at the enemy's orders.
    guesses: Vec<Vec<Counter>>,
    subordinates: Vec<Subordinate>,
    in_hand: Orders,
    pub record: Record,
    /// How many he has played.
    games: Cell<usize>,
}

/// How many sets of orders he has tried, and what came of the last games of those in hand.
#[derive(Clone, Copy, Default)]
pub struct Record {
    pub plans: usize,
    pub games: u32,
    pub victories: u32,
}

impl SandTable {
    /// What he has taken out of his budget.
    pub fn spent(&self) -> f32 {
        let turns =
            f32::from(self.terms.setup.victory.turn_limit + 1 - self.next.1).min(USUAL_TURNS);
        let size = self.guesses[0].len() + self.terms.map.nodes().len() / 4;
        COST_PER_COUNTER_TURN * (self.games.get() * size) as f32 * turns
    }

    /// In the first, the rival is to send no new orders at all.
    pub fn round(&mut self, dice: &mut Dice) {
        let rival = if self.record.plans == 0 {
            self.record.plans = 2;
            let standing = self.subordinates.iter().zip(&self.in_hand);
            standing.map(|(it, route)| it.in_force.as_ref().unwrap_or(route).clone()).collect()
        } else {
            self.best_rival(dice).unwrap_or_else(|| self.in_hand.clone())
        };
        let changes = rival.iter().zip(&self.in_hand).filter(|(new, old)| new != old).count();
        let (mut leads, mut victories) = (Vec::new(), [0; 2]);
        let mut is_better = false;
        for _ in 0..SETS {
            for _ in 0..A_SET {
                let seed = dice.seed();
                let old = self.play(&self.in_hand, seed);
                let new = if changes == 0 { old } else { self.play(&rival, seed) };
                leads.push(new.0 - old.0 - HANDICAP * changes as f32);
                victories[0] += u32::from(old.1);
                victories[1] += u32::from(new.1);
            }
            let lead = in_standard_errors(&leads);
            is_better = lead > SURENESS;
            if changes == 0 || !(-0.5..=2.5).contains(&lead) {
                break;
            }
        }
        self.record.games = leads.len() as u32;
        self.record.victories = victories[usize::from(is_better)];
        if is_better {
            self.in_hand = rival;
        }
    }

    fn best_rival(&mut self, dice: &mut Dice) -> Option<Orders> {
        let mut rivals: Vec<(Orders, f32)> = Vec::new();
        for _ in 0..RIVALS * 4 {
            let orders = self.varied(dice);
            if rivals.len() < RIVALS
                && orders != self.in_hand
                && rivals.iter().all(|(other, _)| *other != orders)
            {
                rivals.push((orders, 0.0));
            }
        }
        self.record.plans += rivals.len();
        let mut games = FIRST_HEAT;
        while rivals.len() > 1 {
            for _ in 0..games {
                let seed = dice.seed();
                for (orders, score) in &mut rivals {
                    *score += self.play(orders, seed).0;
                }
            }
            rivals.sort_by(|a, b| b.1.total_cmp(&a.1));
            rivals.truncate(rivals.len().div_ceil(2));
            games *= 2;
        }
        rivals.pop().map(|(orders, _)| orders)
    }

    pub fn routes(&self) -> Routes {
        let junctions =
            |route: &Route| route.iter().map(|&node| self.terms.map.junction(node)).collect();
        self.subordinates
            .iter()
            .zip(&self.in_hand)
            .map(|(it, route)| (it.id, junctions(route)))
            .collect()
    }

    /// The score of one game, and whether it was won.
    fn play(&self, orders: &Orders, seed: Seed) -> (f32, bool) {
        self.games.update(|games| games + 1);
        let (moving, turn) = self.next;
        let mut counters = self.guesses[(seed.0 % self.guesses.len() as u64) as usize].clone();
        for (subordinate, route) in self.subordinates.iter().zip(orders) {
            let counter = &mut counters[subordinate.index];
            if subordinate.in_force.as_ref() != Some(route) {
                counter.letter = Some((turn + subordinate.delay, route.clone()));
            }
            counter.committed_until = turn + subordinate.delay + COMMITMENT as u16;
        }
        Game { terms: &self.terms, counters, holders: self.holders.clone(), turn, seed }
            .play(self.side, moving)
    }

    /// The orders in hand, with one brigade or several of the nearest to it sent somewhere else.
    fn varied(&self, dice: &mut Dice) -> Orders {
        let (terms, map, mut orders) = (&self.terms, &self.terms.map, self.in_hand.clone());
        let counter = |index: usize| &self.guesses[0][self.subordinates[index].index];
        let one = dice.below(orders.len());
        let (by, exits) = (dice.below(map.nodes().len()), &terms.exits[self.side]);
        let near = |dice: &mut Dice| {
            let nodes = map.nodes().least_first(|&node| map.way(counter(one).spot, node).0);
            nodes.take(1 + dice.below(8)).last()
        };
        let places = match dice.d6() {
            1 => [None, near(dice)],
            2 => [None, dice.pick(&orders).and_then(|route| route.last().copied())],
            _ if !exits.is_empty() => [Some(by), dice.pick(exits).copied()],
            3 | 4 if !terms.prizes.is_empty() => {
                [Some(by).filter(|_| dice.d6() > 4), dice.pick(&terms.prizes).copied()]
            }
            3 => [None, near(dice)],
            _ => [None, Some(by)],
        };
        let count = if dice.d6() > 3 { 1 } else { 1 + dice.below(orders.len().min(6)) };
        let apart = |&other: &usize| {
            map.place(counter(other).spot).distance(map.place(counter(one).spot))
                + f32::from(other != one)
        };
        for index in (0..orders.len()).least_first(apart).take(count) {
            if let Some(route) = self.route(&self.subordinates[index], counter(index), places, dice)
            {
                orders[index] = route;
            }
        }
        orders
    }

    /// Every node on the way to a place, by another if that is not far out of the way.
    fn route(
        &self,
        subordinate: &Subordinate,
        counter: &Counter,
        [by, to]: [Option<Node>; 2],
        dice: &mut Dice,
    ) -> Option<Route> {
        let (map, to) = (&self.terms.map, to?);
        let by = by.unwrap_or(to);
        let start = match (counter.state, dice.d6()) {
            (State::Awaited, 1) => *dice.pick(&subordinate.entries)?,
            (State::Awaited, _) => {
                subordinate.entries.iter().copied().least_by(|&entry| map.distance(entry, by))?
            }
            _ => map.facing(counter.spot, by).to,
        };
        let route: Route =
            [start].into_iter().chain(map.road(start, by)).chain(map.road(by, to)).collect();
        let doubles_back = (0..route.len()).any(|index| route[..index].contains(&route[index]));
        let detour = map.distance(start, by) + map.distance(by, to) - map.distance(start, to);
        (!doubles_back && detour < LONGEST_DETOUR).then_some(route)
    }
}

/// How far the mean of some numbers is above nought.
fn in_standard_errors(numbers: &[f32]) -> f32 {
    let (count, mean) = (numbers.len() as f32, numbers.iter().sum::<f32>() / numbers.len() as f32);
    let variance = numbers.iter().map(|it| (it - mean) * (it - mean)).sum::<f32>() / count;
    mean / (variance / count).sqrt().max(1e-4)
}
