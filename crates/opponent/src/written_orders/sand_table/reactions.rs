//! The orders that either side gives as a game on the sand table goes on. They are rough, and are
//! there so that no plan can count on an enemy who never reacts.

use std::cell::LazyCell;

use galloper_core::{
    chance::Dice,
    table::{Inches, Ranking, Side},
};
use smallvec::SmallVec;

use super::{
    Terms,
    counter::{Counter, Route, State},
    game::Game,
    map::{Node, Spot},
};

/// The furthest that a brigade goes to get round an enemy.
const A_FIGHT: Inches = Inches(90.0);

/// The chance in each turn that a brigade which would be more use elsewhere is sent there: to get
/// out, to cover a road, and to take an objective.
const REROUTES: f32 = 0.7;
const COVERS: f32 = 0.9;
const ATTACKS: f32 = 0.3;

/// The turns that such an order takes to arrive.
const DELAY: u16 = 1;

/// From each node, what it costs to get out, and the next node on that way.
type WaysOut = SmallVec<[(Inches, Node); 40]>;

/// The enemy's counters, each with the way out that it seems to be taking.
type Runs<'a> = SmallVec<[(&'a Counter, Route); 8]>;

impl Game<'_> {
    /// `boldness` is from 0 for a side that goes a long way round the enemy, to 1 for one that does
    /// not.
    pub(super) fn give_orders(&mut self, side: Side, boldness: f32, dice: &mut Dice) {
        let (terms, turn) = (self.terms, self.turn);
        let is_free = |it: &Counter| {
            it.is_in_play()
                && it.letter.is_none()
                && it.committed_until <= turn
                && it.arrives <= turn + 1
        };
        let runner = [side, side.enemy()].into_iter().find(|&it| !terms.exits[it].is_empty());
        let toll = A_FIGHT * if runner == Some(side) { 1.0 - boldness * boldness } else { 0.2 };
        let ways = LazyCell::new(|| runner.map(|runner| self.ways_out(runner, toll)));
        let runs = LazyCell::new(|| {
            let enemies = self.of(side.enemy()).filter(|it| it.is_on_table());
            Runs::from_iter(enemies.filter_map(|it| Some((it, self.way_out(it, ways.as_ref()?)))))
        });
        let mut orders: SmallVec<[(usize, Route); 4]> = SmallVec::new();
        for (index, counter) in self.counters.iter().enumerate().filter(|(_, it)| it.side == side) {
            let roll = dice.between(0.0, 1.0);
            let order = match runner {
                _ if !is_free(counter) => None,
                Some(runner) if runner == side => {
                    (roll < REROUTES).then(|| Some(self.way_out(counter, ways.as_ref()?))).flatten()
                }
                Some(_) if roll < COVERS => self.cover(counter, &runs),
                None if roll < ATTACKS => self.attack(counter),
                _ => None,
            };
            orders.extend(order.map(|route| (index, route)));
        }
        drop(runs);
        for (index, route) in orders {
            self.counters[index].letter = Some((turn + DELAY, route));
        }
    }

    fn ways_out(&self, side: Side, toll: Inches) -> WaysOut {
        /// Sweeps from the exits outwards. Each after the first lets a way double back once more.
        const SWEEPS: usize = 2;
        let (terms, map) = (self.terms, &self.terms.map);
        let mut tolls: SmallVec<[Inches; 40]> = map.nodes().map(|_| Inches::ZERO).collect();
        for enemy in self.of(side.enemy()).filter(|it| it.is_on_table()) {
            tolls[enemy.post()] += toll * (1.0 - enemy.metal.wear);
        }
        let mut ways: WaysOut = map.nodes().map(|node| (Inches::ENDLESS, node)).collect();
        for &exit in &terms.exits[side] {
            ways[exit].0 = tolls[exit];
        }
        for &node in terms.outwards[side].iter().cycle().take(SWEEPS * terms.outwards[side].len()) {
            for &(next, length) in map.legs(node) {
                let cost = ways[next].0 + length + tolls[node];
                if cost < ways[node].0 {
                    ways[node] = (cost, next);
                }
            }
        }
        ways
    }

    fn way_out(&self, counter: &Counter, ways: &WaysOut) -> Route {
        let ends = [counter.spot, counter.spot.turned_about()].into_iter();
        let first = ends.least_by(|spot| spot.left + ways[spot.to].0).map(|spot| spot.to);
        std::iter::successors(first, |&node| Some(ways[node].1).filter(|&next| next != node))
            .collect()
    }

    /// A counter that is on nobody's way out makes for the first place where it can be, in time.
    fn cover(&self, counter: &Counter, runs: &Runs) -> Option<Route> {
        let (map, threat) = (&self.terms.map, self.terms.setup.values.threat);
        if runs.iter().any(|(_, route)| route.contains(&counter.post())) {
            return None;
        }
        let mut best: Option<(f32, Node)> = None;
        for (enemy, route) in runs {
            let guards = self
                .of(counter.side)
                .filter(|it| it.is_on_table() && route.contains(&it.post()))
                .count();
            for &node in route {
                let ours = (map.way(counter.spot, node) / counter.pace).ceil() + 1.0;
                let theirs = (map.way(enemy.spot, node) - threat) / enemy.pace + 1.0;
                let trouble = ours + 4.0 * guards as f32;
                if ours <= theirs && best.is_none_or(|(least, _)| trouble < least) {
                    best = Some((trouble, node));
                }
            }
        }
        best.map(|(_, node)| Self::route_to(counter, node))
    }

    /// One of a side that is not winning makes for the nearest objective that is not theirs, unless
    /// it is all that guards one of their own.
    fn attack(&self, counter: &Counter) -> Option<Route> {
        let (map, prizes) = (&self.terms.map, &self.terms.prizes);
        let is_alone = self
            .of(counter.side)
            .filter(|it| it.is_in_play() && it.post() == counter.post())
            .count()
            == 1;
        if !counter.route.is_empty()
            || prizes.contains(&counter.post()) && (is_alone || self.leader() == Some(counter.side))
        {
            return None;
        }
        let wanted =
            prizes.iter().zip(&self.holders).filter(|(_, holder)| **holder != Some(counter.side));
        let nearest =
            wanted.map(|(&node, _)| node).least_by(|&node| map.way(counter.spot, node))?;
        Some(Self::route_to(counter, nearest))
    }

    /// One that has yet to come on starts from its entry.
    fn route_to(counter: &Counter, node: Node) -> Route {
        let entry = (counter.state == State::Awaited).then_some(counter.spot.to);
        entry.into_iter().chain([node]).collect()
    }
}

/// The chance that an enemy has other orders than the colonel would give him now: one who has yet to
/// come on, and one who is on the march.
const ENTERS_ELSEWHERE: f32 = 0.7;
const MARCHES_ON: f32 = 0.5;

impl Counter {
    /// An enemy's orders were written earlier, and perhaps by somebody else. So he may come on
    /// anywhere, or march on as he is going.
    pub(super) fn guess_again(&mut self, terms: &Terms, dice: &mut Dice) {
        let (roll, map) = (dice.between(0.0, 1.0), &terms.map);
        match self.state {
            State::Awaited if roll < ENTERS_ELSEWHERE => {
                let Some(&entry) = dice.pick(&terms.entries[self.side]) else { return };
                self.spot = Spot::at(entry);
                self.route = [entry].into_iter().chain(self.route.last().copied()).collect();
            }
            State::Marching if roll < MARCHES_ON => {
                let (next, end) = (self.spot.to, self.post());
                let is_leaving = terms.exits[self.side].contains(&end);
                let exit = terms.exits[self.side].iter().least_by(|&&exit| map.distance(next, exit));
                self.route = [next].into_iter().chain(exit.copied().filter(|_| is_leaving)).collect();
            }
            _ => {}
        }
    }
}
