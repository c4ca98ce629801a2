//! The orders that either side gives as a game on the sand table goes on. They are rough, and are
//! there so that no plan can count on an enemy who never reacts.

use bevy_math::FloatPow;
use galloper_core::{
    chance::Dice,
    table::{Inches, Ranking, Side},
};
use smallvec::{SmallVec, smallvec};

use super::{
    counter::{Counter, Route, State},
    game::Game,
    map::Node,
};

/// The furthest that a brigade goes to get round an enemy, and what a new way out must save.
const A_FIGHT: Inches = Inches(70.0);
const NEW_WAY: Inches = Inches(30.0);

/// How far a defender thinks that it would go.
const A_SWERVE: Inches = Inches(7.0);

/// The chance in each turn that a brigade which would be more use elsewhere is sent there: to get
/// out, to cover a road, and to take an objective.
const REROUTES: f32 = 0.7;
const COVERS: f32 = 0.7;
const ATTACKS: f32 = 0.3;

/// The turns that such an order takes to arrive.
const DELAY: u16 = 1;

/// How much each fresh brigade on an enemy's way out slows the flow of him.
const STOPS: f32 = 2.0;

/// What the worth of a post is multiplied by: for being the one in hand, for having a friend at it,
/// and for being on the table's edge.
const STAYS: f32 = 1.3;
const TOGETHER: f32 = 1.5;
const CRAMPED: f32 = 0.3;

type ByNode<T> = SmallVec<[T; 32]>;
type Letters = SmallVec<[(usize, Route); 4]>;

/// The cheapest ways off the table, where an enemy's post counts as so much more road.
struct WaysOut {
    tolls: ByNode<Inches>,
    /// From each node, what it costs to get out, and the next node on that way.
    onward: ByNode<(Inches, Node)>,
}

impl WaysOut {
    /// A counter's best, with its cost.
    fn of(&self, counter: &Counter) -> (Route, Inches) {
        let ends = [counter.spot, counter.spot.turned_about()]
            .map(|it| (it.to, it.left + self.onward[it.to].0));
        let (first, cost) = ends[usize::from(ends[1].1 < ends[0].1)];
        let next = |&node: &Node| Some(self.onward[node].1).filter(|&next| next != node);
        (std::iter::successors(Some(first), next).collect(), cost)
    }
}

impl Game<'_> {
    /// `boldness` is from 0 for a side that goes a long way round the enemy, to 1 for one that does
    /// not.
    pub(super) fn give_orders(&mut self, side: Side, boldness: f32, dice: &mut Dice) {
        let runner = [side, side.enemy()].into_iter().find(|&it| !self.terms.exits[it].is_empty());
        let chance = runner.map_or(ATTACKS, |it| if it == side { REROUTES } else { COVERS });
        let is_free = |it: &Counter| {
            it.is_in_play()
                && it.letter.is_none()
                && it.committed_until <= self.turn
                && it.arrives <= self.turn + 1
        };
        let own = (0..self.counters.len()).filter(|&index| self.counters[index].side == side);
        let free =
            own.filter(|&index| dice.between(0.0, 1.0) < chance && is_free(&self.counters[index]));
        let free: SmallVec<[usize; 8]> = free.collect();
        let letters = match runner {
            _ if free.is_empty() => return,
            Some(runner) if runner == side => {
                self.break_out(side, &free, A_FIGHT * (1.0 - boldness * boldness))
            }
            Some(_) => self.cover(side, &free),
            None => free
                .iter()
                .filter_map(|&index| Some((index, self.attack(&self.counters[index])?)))
                .collect(),
        };
        for (index, route) in letters {
            self.counters[index].letter = Some((self.turn + DELAY, route));
        }
    }

    fn ways_out(&self, side: Side, toll: Inches) -> WaysOut {
        /// Sweeps from the exits outwards. Each after the first lets a way double back once more.
        const SWEEPS: usize = 2;
        let (terms, map) = (self.terms, &self.terms.map);
        let mut tolls: ByNode<Inches> = smallvec![Inches::ZERO; map.nodes().len()];
        for enemy in self.of(side.enemy()).filter(|it| it.is_on_table()) {
            tolls[enemy.post()] += toll * (1.0 - enemy.metal.wear);
        }
        let mut onward: ByNode<_> = map.nodes().map(|node| (Inches::ENDLESS, node)).collect();
        for &exit in &terms.exits[side] {
            onward[exit].0 = tolls[exit];
        }
        for &node in terms.outwards[side].iter().cycle().take(SWEEPS * terms.outwards[side].len()) {
            for &(next, length) in map.legs(node) {
                let cost = onward[next].0 + length + tolls[node];
                if cost < onward[node].0 {
                    onward[node] = (cost, next);
                }
            }
        }
        WaysOut { tolls, onward }
    }

    /// Each is sent by the best way out, unless it is on one that is nearly as good.
    fn break_out(&self, side: Side, free: &[usize], toll: Inches) -> Letters {
        let (ways, map) = (self.ways_out(side, toll), &self.terms.map);
        let letter = |&index: &usize| {
            let counter = &self.counters[index];
            let ((best, least), route) = (ways.of(counter), &counter.route);
            let is_leaving = route.last().is_some_and(|last| self.terms.exits[side].contains(last));
            let cost = || {
                let legs = route.windows(2).map(|leg| map.distance(leg[0], leg[1]));
                map.way(counter.spot, route[0])
                    + legs.chain(route.iter().map(|&node| ways.tolls[node])).sum()
            };
            (!is_leaving || cost() > least + NEW_WAY).then_some((index, best))
        };
        free.iter().filter_map(letter).collect()
    }

    /// Each is posted where most of the enemy would otherwise get through, if it can be there in time.
    fn cover(&self, side: Side, free: &[usize]) -> Letters {
        let (ways, map) = (self.ways_out(side.enemy(), A_SWERVE), &self.terms.map);
        let enemies = self.of(side.enemy()).filter(|it| it.is_on_table());
        let runs: SmallVec<[_; 8]> = enemies.map(|it| (it, ways.of(it).0)).collect();
        let mut guards: ByNode<f32> = smallvec![0.0; map.nodes().len()];
        for friend in self.of(side).filter(|it| it.is_in_play() && it.arrives <= self.turn + 1) {
            let sent_to = friend.letter.as_ref().and_then(|(_, route)| route.last().copied());
            guards[sent_to.unwrap_or(friend.post())] += 1.0 - friend.metal.wear;
        }
        let letter = |&index: &usize| {
            let counter = &self.counters[index];
            let (present, own) = (counter.post(), 1.0 - counter.metal.wear);
            guards[present] -= own;
            let mut worths: ByNode<f32> = smallvec![0.0; guards.len()];
            for (enemy, route) in &runs {
                let barred: f32 = route.iter().map(|&node| guards[node]).sum();
                let flow = (1.0 + STOPS * barred).recip().squared();
                for &node in route {
                    let merit =
                        if node == present { STAYS } else { self.timeliness(counter, enemy, node) };
                    let company = if guards[node] > 0.1 { TOGETHER } else { 1.0 };
                    let room = if route.last() == Some(&node) { CRAMPED } else { 1.0 };
                    worths[node] += flow * merit * company * room;
                }
            }
            let best = map
                .nodes()
                .most_by(|&node| worths[node])
                .filter(|&it| worths[it] > worths[present]);
            guards[best.unwrap_or(present)] += own;
            Some((index, Self::route_to(counter, best?)))
        };
        free.iter().filter_map(letter).collect()
    }

    /// From 0 to 1: how well a counter could be at a node before an enemy.
    fn timeliness(&self, counter: &Counter, enemy: &Counter, node: Node) -> f32 {
        /// For a dead heat, and what is lost for each turn of the march.
        const IN_TIME: f32 = 0.6;
        const FAR: f32 = 0.05;
        let map = &self.terms.map;
        let ours = map.way(counter.spot, node) / counter.pace;
        let lead = map.way(enemy.spot, node) / enemy.pace - ours;
        (IN_TIME + (1.0 - IN_TIME) * lead).clamp(0.01, 1.0) / (1.0 + FAR * ours)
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
