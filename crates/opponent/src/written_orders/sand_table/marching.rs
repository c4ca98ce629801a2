//! Counters march along their routes, queue behind friends, and halt for the enemy.

use galloper_core::table::{Inches, Point, Side};
use smallvec::SmallVec;

use super::{
    counter::{Counter, State},
    game::Game,
    map::{Map, Spot},
};

/// How far a counter goes at a time: as it comes up to another, and as it passes one.
pub const A_STEP: Inches = Inches(0.5);
const STRIDE: Inches = Inches(2.0);

impl Counter {
    /// Those with least far to go are in front, and then come those who are waiting to enter. First
    /// orders put the fastest at the head of that queue, and then those with furthest to go.
    fn place_in_march(&self, map: &Map) -> f32 {
        const IN_THE_QUEUE: f32 = 1e4;
        match (self.state, self.precedence) {
            (State::Awaited, Some(place)) => IN_THE_QUEUE + place as f32,
            (State::Awaited, None) => IN_THE_QUEUE - 100.0 * self.pace.0 - self.route.len() as f32,
            _ => map.way(self.spot, self.post()).0,
        }
    }
}

impl Game<'_> {
    /// Those in front march first, and those who re-form are halted until all have.
    pub(super) fn march(&mut self, side: Side) {
        let mut marching: SmallVec<[(f32, usize); 16]> = SmallVec::new();
        for (index, counter) in
            self.counters.iter_mut().enumerate().filter(|(_, it)| it.side == side)
        {
            if let Some((_, route)) = counter.letter.take_if(|&mut (turn, _)| turn <= self.turn) {
                counter.take_order(route);
            }
            let is_due = counter.is_in_play() && counter.arrives <= self.turn;
            if is_due && counter.state != State::Reforming && !counter.route.is_empty() {
                marching.push((counter.place_in_march(&self.terms.map), index));
            }
        }
        marching.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (_, index) in marching {
            self.advance(index);
        }
        for counter in
            self.counters.iter_mut().filter(|it| it.side == side && it.state == State::Reforming)
        {
            counter.state = if counter.route.is_empty() { State::Holding } else { State::Marching };
            counter.dress(self.terms);
        }
    }

    fn advance(&mut self, index: usize) {
        let (map, threat) = (&self.terms.map, self.threat);
        let (side, mut left) = (self.counters[index].side, self.counters[index].pace);
        let mut at = map.place(self.counters[index].spot);
        let is_near = |it: &Counter| it.is_on_table() && it.distance_to(at) < left + threat;
        let near = (0..self.counters.len())
            .filter(|&other| other != index && is_near(&self.counters[other]));
        let near: SmallVec<[usize; 8]> = near.collect();
        while let Some(&next) = self.counters[index].route.first().filter(|_| left > Inches::ZERO) {
            let counter = &self.counters[index];
            let mut spot = map.facing(counter.spot, next);
            if spot.is_at(next) {
                self.pass(index, spot);
                continue;
            } else if spot.left == Inches::ZERO {
                let Some(onward) = map.road(spot.to, next).next() else { break };
                spot = map.setting_out(spot.to, onward);
            }
            let others = near.iter().map(|&other| (other, &self.counters[other]));
            let room = |(_, it): (usize, &Counter)| {
                it.distance_to(at) - if it.side == side { A_STEP * 1.4 } else { threat }
            };
            let room = others.clone().map(room).fold(left, Inches::min);
            let stride = if room < Inches::ZERO { STRIDE } else { room.max(A_STEP) }
                .min(left)
                .min(spot.left);
            let (then, spot) = (map.place(spot.on_by(stride)), spot.on_by(stride));
            if others.clone().any(|(_, it)| it.side == side && self.holds_up(it, [at, then])) {
                break;
            }
            let halts = |enemy: &Counter| {
                enemy.distance_to(then) < threat.min(enemy.distance_to(at))
                    && !self.terms.is_parted(then, enemy)
            };
            let enemy =
                others.clone().find(|(_, it)| it.side != side && halts(it)).map(|(by, _)| by);
            let counter = &mut self.counters[index];
            counter.spot = spot;
            counter.state = enemy.map_or(State::Marching, |by| State::Halted { by });
            at = then;
            left -= stride.max(Inches::HAIR);
            if enemy.is_some() {
                break;
            } else if spot.is_at(next) {
                self.pass(index, spot);
            }
        }
        self.counters[index].dress(self.terms);
    }

    /// Whether a friend is in the way of a stride. One that has halted is passed, but on a bridge.
    fn holds_up(&self, friend: &Counter, [from, to]: [Point; 2]) -> bool {
        let ([head, tail], way) = (friend.extent, to - from);
        let is_ahead = (head - tail).dot(way) > 0.0 && (head - from).dot(way) > 0.0;
        let mut bridges = self.terms.setup.ground.bridges().iter();
        is_ahead
            && friend.distance_to(to) < A_STEP * 1.4
            && match friend.state {
                State::Marching => true,
                State::Holding => false,
                _ => bridges.any(|it| friend.distance_to(it.centre) < it.length),
            }
    }

    /// A counter has reached the next node of its route.
    fn pass(&mut self, index: usize, spot: Spot) {
        let counter = &mut self.counters[index];
        let node = counter.route.remove(0);
        counter.spot = spot;
        if counter.route.is_empty() {
            let is_out =
                self.terms.exits[counter.side].contains(&node) && counter.state != State::Awaited;
            counter.state = if is_out { State::Exited } else { State::Holding };
        }
    }
}
