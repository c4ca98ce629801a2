//! The marshal's sand table. Written Orders is decided by who meets whom on the roads, and each
//! meeting by luck, so it takes hundreds of games to tell two sets of orders apart. He plays those on
//! a model that is far quicker than the battle: a counter for each brigade, on a map of the junctions.
//!
//! It uses the rules' own charts and values, and a test holds it to their results.

mod combat;
mod counter;
mod doubt;
mod game;
mod map;
mod marching;
mod meeting;
mod reactions;
mod rivals;
mod search;
mod set_up;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use galloper_core::{
    chance::{Dice, Seed, Stream},
    table::{CommandId, Inches, PerSide, Point, Side, nearest_on},
    umpire::Setup,
};
use galloper_rules::WrittenOrders;

use self::{
    counter::{Counter, Route},
    game::{Game, Outcome},
    map::{Map, Node},
};
use crate::brief::Routes;

/// The turns for which a new order stands in a game, before the counter reacts like any other.
const COMMITMENT: u16 = 3;

/// Stands reach up to this far from the line that a counter is drawn as. It differs from game to game,
/// so that no plan counts on a hair's breadth.
const GIRTH: Inches = Inches(0.7);

/// All that is the same in every game.
struct Terms {
    setup: Arc<Setup<WrittenOrders>>,
    map: Map,
    entries: PerSide<Vec<Node>>,
    exits: PerSide<Vec<Node>>,
    /// Every node, from the nearest to a side's exits to the furthest.
    outwards: PerSide<Vec<Node>>,
    /// How many more brigades a side must get out, if that is how it wins.
    to_get_out: PerSide<Option<usize>>,
    /// The node of each objective.
    prizes: Vec<Node>,
    mustered: PerSide<f32>,
}

impl Terms {
    /// Whether unbridged river lies between a place and a counter.
    fn is_parted(&self, at: Point, from: &Counter) -> bool {
        let (ends, threat) = ([at, nearest_on(from.extent, at)], self.setup.values.threat);
        let serves = |bridge| ends.iter().all(|&end| Inches::between(end, bridge) < threat);
        self.setup.ground.unbridged_between(ends, serves)
    }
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
    /// What the rules of thumb would have it do.
    usual: Route,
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
    /// How many his budget pays for, and how many he has played.
    games: usize,
    played: usize,
}

impl SandTable {
    /// Those that differ from what the rules of thumb would order.
    pub fn routes(&self) -> Routes {
        let junctions =
            |route: &Route| route.iter().map(|&node| self.terms.map.junction(node)).collect();
        let orders = self.subordinates.iter().zip(&self.in_hand);
        let changed = orders.filter(|&(it, route)| it.usual != *route);
        changed.map(|(it, route)| (it.id, junctions(route))).collect()
    }

    fn play(&self, orders: &Orders, seed: Seed) -> Outcome {
        let (moving, turn) = self.next;
        let mut counters = self.guesses[(seed.0 % self.guesses.len() as u64) as usize].clone();
        let dice =
            &mut Dice::new(seed, Stream::Player { seat: self.side.enemy() as u8, decision: 0 });
        for enemy in counters.iter_mut().filter(|it| it.side != self.side) {
            enemy.guess_again(&self.terms, dice);
        }
        for (subordinate, route) in self.subordinates.iter().zip(orders) {
            let counter = &mut counters[subordinate.index];
            if subordinate.in_force.as_ref() != Some(route) {
                counter.letter = Some((turn + subordinate.delay, route.clone()));
            }
            counter.committed_until = turn + subordinate.delay + COMMITMENT;
        }
        let threat = self.terms.setup.values.threat + GIRTH * dice.between(0.0, 1.0);
        Game { terms: &self.terms, counters, holders: self.holders.clone(), turn, threat, seed }
            .play(self.side, moving)
    }
}
