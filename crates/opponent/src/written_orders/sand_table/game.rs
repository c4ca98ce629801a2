//! One game on the sand table: counters march, halt, fight and retire until there is a verdict.

use galloper_core::{
    chance::{Dice, Seed, Stream},
    table::{CommandId, Inches, Point, Ranking, Side, nearest_on},
};
use smallvec::SmallVec;

use super::{
    Terms,
    combat::{Line, Metal, fight},
    map::{Node, Spot},
};

/// A counter looks for the enemy at least this often along its way.
const STRIDE: Inches = Inches(3.0);

/// The share of a game's score that is for the troops that each side has left.
const MARGIN: f32 = 0.25;

/// What each turn takes off the worth of getting out. Without it, there is always time to wait.
const HASTE: f32 = 0.05;

/// The nodes to pass. A counter leaves the table at the last if that is one of its side's exits.
pub type Route = SmallVec<[Node; 8]>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum State {
    Awaited,
    Marching,
    Halted { by: usize },
    Holding,
    Reforming,
    Exited,
    Gone,
}

/// A brigade.
#[derive(Clone)]
pub struct Counter {
    pub id: CommandId,
    pub side: Side,
    pub state: State,
    pub arrives: u16,
    pub pace: Inches,
    /// The road that it takes up in column, and its front in line.
    pub length: Inches,
    pub frontage: Inches,
    pub metal: Metal,
    pub spot: Spot,
    /// The ground that it covers. In column, its head is first.
    pub extent: [Point; 2],
    pub route: Route,
    /// An order that is on its way, with the turn on which it will come.
    pub letter: Option<(u16, Route)>,
    /// It is given no other order before this turn.
    pub committed_until: u16,
    pub times_attacked: u16,
}

#[derive(Clone)]
pub struct Game<'a> {
    pub terms: &'a Terms,
    pub counters: Vec<Counter>,
    pub holders: Vec<Option<Side>>,
    pub turn: u16,
    /// Each counter has dice of its own for each attack on it, so that two games with one seed differ
    /// only by their orders.
    pub seed: Seed,
}

impl Counter {
    pub fn is_on_table(&self) -> bool {
        !matches!(self.state, State::Awaited | State::Exited | State::Gone)
    }

    pub fn is_in_play(&self) -> bool {
        !matches!(self.state, State::Exited | State::Gone)
    }

    pub fn distance_to(&self, point: Point) -> Inches {
        Inches::between(nearest_on(self.extent, point), point)
    }

    /// Where it is making for, or else the node that it is nearest to.
    pub fn post(&self) -> Node {
        let nearest = if self.spot.gone < self.spot.left { self.spot.from } else { self.spot.to };
        self.route.last().copied().unwrap_or(nearest)
    }

    /// Puts it on its spot, in line if it is holding.
    pub fn dress(&mut self, terms: &Terms) {
        let head = terms.map.place(self.spot);
        self.extent = if self.state == State::Holding {
            let half = terms.setup.armies[self.side].baseline.inward().perp() * self.frontage * 0.5;
            [head - half, head + half]
        } else {
            let back = terms.map.site(self.spot.from) - terms.map.site(self.spot.to);
            [head, head + back.normalize_or_zero() * self.length]
        };
    }

    fn take_order(&mut self, route: Route) {
        if let (State::Awaited, Some(&entry)) = (self.state, route.first()) {
            self.spot = Spot::at(entry);
        }
        // One that is on the line already goes on from where it is.
        let is_here = |leg: &[Node]| leg.contains(&self.spot.from) && leg.contains(&self.spot.to);
        let passed = route.windows(2).position(is_here).map_or(0, |leg| leg + 1);
        self.route = route[passed..].into();
    }
}

impl Game<'_> {
    /// Plays to the end, from the move of a side. The score is for that side, from 0 to 1.
    pub fn play(mut self, side: Side, mut moving: Side) -> (f32, bool) {
        let dice = &mut Dice::new(self.seed, Stream::Rules);
        let (began, setup, boldness) = (self.turn, &self.terms.setup, dice.between(0.0, 1.0));
        let winner = loop {
            self.give_orders(moving, boldness, dice);
            self.march(moving);
            self.fight(moving);
            let is_turn_over = moving != setup.first;
            if is_turn_over {
                self.take_objectives();
            }
            if let Some(winner) =
                self.verdict(is_turn_over && self.turn >= setup.victory.turn_limit)
            {
                break winner;
            }
            self.turn += u16::from(is_turn_over);
            moving = moving.enemy();
        };
        let [ours, theirs] =
            [side, side.enemy()].map(|side| self.strength(side) / self.terms.mustered[side]);
        let delay = if self.terms.exits[side].is_empty() {
            0.0
        } else {
            HASTE * f32::from(self.turn - began)
        };
        let result =
            winner.map_or(0.5, |winner| f32::from(winner == side)) * (1.0 - delay).max(0.3);
        ((1.0 - MARGIN) * result + MARGIN * (0.5 + (ours - theirs) / 2.0), winner == Some(side))
    }

    pub fn of(&self, side: Side) -> impl Iterator<Item = &Counter> + Clone {
        self.counters.iter().filter(move |it| it.side == side)
    }

    fn strength(&self, side: Side) -> f32 {
        self.of(side).filter(|it| it.state != State::Gone).map(|it| it.metal.strength()).sum()
    }

    /// Those with least far to go march first, which is to say those in front.
    fn march(&mut self, side: Side) {
        let mut marching: SmallVec<[(Inches, usize); 16]> = SmallVec::new();
        for (index, counter) in
            self.counters.iter_mut().enumerate().filter(|(_, it)| it.side == side)
        {
            if let Some((_, route)) = counter.letter.take_if(|&mut (turn, _)| turn <= self.turn) {
                counter.take_order(route);
            }
            if counter.state == State::Reforming {
                counter.state =
                    if counter.route.is_empty() { State::Holding } else { State::Marching };
                counter.dress(self.terms);
            } else if let Some(&end) = counter
                .route
                .last()
                .filter(|_| counter.is_in_play() && counter.arrives <= self.turn)
            {
                marching.push((self.terms.map.way(counter.spot, end) - counter.pace * 0.01, index));
            }
        }
        marching.sort_by(|a, b| a.0.0.total_cmp(&b.0.0));
        for (_, index) in marching {
            self.advance(index);
        }
    }

    fn advance(&mut self, index: usize) {
        let (map, threat) = (&self.terms.map, self.terms.setup.values.threat);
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
            let stride = if near.is_empty() { left } else { left.min(STRIDE) }.min(spot.left);
            let (then, spot) = (map.place(spot.on_by(stride)), spot.on_by(stride));
            let others = near.iter().map(|&other| (other, &self.counters[other]));
            let holds_up = |friend: &Counter| {
                let [head, tail] = friend.extent;
                let is_ahead =
                    (head - tail).dot(then - at) > 0.0 && (head - at).dot(then - at) > 0.0;
                let mut bridges = self.terms.setup.ground.bridges().iter();
                // A column passes one that has halted anywhere but on a bridge.
                let blocks = || {
                    friend.state == State::Marching
                        || friend.state != State::Holding
                            && bridges.any(|it| friend.distance_to(it.centre) < it.length)
                };
                is_ahead && friend.distance_to(then) < STRIDE * 0.5 && {
                    let mut blocks = blocks;
                    blocks()
                }
            };
            if others.clone().any(|(_, it)| it.side == side && holds_up(it)) {
                break;
            }
            let halts =
                |enemy: &Counter| enemy.distance_to(then) < threat.min(enemy.distance_to(at));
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

    fn fight(&mut self, side: Side) {
        let values = &self.terms.setup.values;
        while let Some(first) =
            self.counters.iter().position(|it| matches!(it.state, State::Halted { .. }))
        {
            let engaged = self.drawn_in(first);
            let Some(&defender) = engaged.iter().find(|&&index| self.counters[index].side != side)
            else {
                self.counters[first].state = State::Marching;
                continue;
            };
            self.counters[defender].times_attacked += 1;
            let stream = Stream::Trial {
                turn: self.counters[defender].times_attacked,
                phase: defender as u8,
            };
            let (dice, mut lines) = (&mut Dice::new(self.seed, stream), [Line::default(); 2]);
            for counter in engaged.iter().map(|&index| &self.counters[index]) {
                let line = &mut lines[usize::from(counter.side != side)];
                line.add(&counter.metal, counter.state == State::Holding, values, dice);
            }

            let loser = if fight(&mut lines, values, dice) { side.enemy() } else { side };
            let victors =
                engaged.iter().map(|&index| &self.counters[index]).find(|it| it.side != loser);
            let victors = victors.map_or(Point::ZERO, |it| self.terms.map.place(it.spot));
            for index in engaged {
                let counter = &mut self.counters[index];
                counter.metal.wear =
                    (counter.metal.wear + lines[usize::from(counter.side != side)].wear()).min(1.0);
                if counter.side == loser {
                    self.retire(index, victors);
                } else if counter.metal.wear >= 1.0 {
                    counter.state = State::Gone;
                } else if let State::Halted { .. } = counter.state {
                    counter.state = State::Marching;
                }
            }
        }
    }

    fn drawn_in(&self, first: usize) -> SmallVec<[usize; 8]> {
        let threat = self.terms.setup.values.threat;
        let (mut engaged, mut next) = (SmallVec::<[usize; 8]>::from_slice(&[first]), 0);
        while let Some(&index) = engaged.get(next) {
            let counter = &self.counters[index];
            let joins = |other: usize, it: &Counter| {
                let is_near = || it.extent.iter().any(|&end| counter.distance_to(end) < threat);
                let is_met = it.state == State::Halted { by: index }
                    || counter.state == State::Halted { by: other };
                let supports = counter.state == State::Holding
                    && it.state != State::Reforming
                    && it.post() == counter.post();
                is_met || (it.side != counter.side || supports) && is_near()
            };
            for (other, it) in self.counters.iter().enumerate() {
                if it.is_on_table() && !engaged.contains(&other) && joins(other, it) {
                    engaged.push(other);
                }
            }
            next += 1;
        }
        engaged
    }

    /// It takes the road that leads furthest from the victors, and is gone if it runs out of road.
    fn retire(&mut self, index: usize, victors: Point) {
        let (map, values) = (&self.terms.map, &self.terms.setup.values);
        let counter = &mut self.counters[index];
        let away = |node: Node| map.site(node).distance(victors);
        let mut spot = if away(counter.spot.from) > away(counter.spot.to) {
            counter.spot.turned_about()
        } else {
            counter.spot
        };
        let is_beaten = counter.metal.wear >= values.beaten_at.odds().fraction();
        counter.state = State::Gone;
        for _ in 0..if is_beaten { 0 } else { (values.retreat * 2.0 / STRIDE) as usize } {
            if Inches::between(map.place(spot), victors) >= values.retreat {
                counter.state = State::Reforming;
                counter.spot = spot.turned_about();
                return counter.dress(self.terms);
            }
            if spot.left == Inches::ZERO {
                let onward = map.legs(spot.to).iter().filter(|leg| away(leg.0) > away(spot.to));
                let Some(&(next, _)) = onward.most_by(|leg| away(leg.0)) else { return };
                spot = map.setting_out(spot.to, next);
            }
            spot = spot.on_by(STRIDE);
        }
    }

    fn take_objectives(&mut self) {
        for (index, objective) in self.terms.setup.victory.objectives.iter().enumerate() {
            let is_there = |side| {
                self.of(side)
                    .any(|it| it.is_on_table() && it.distance_to(objective.at) < objective.radius)
            };
            match Side::BOTH.map(is_there) {
                [true, false] => self.holders[index] = Some(Side::One),
                [false, true] => self.holders[index] = Some(Side::Two),
                _ => {}
            }
        }
    }

    /// The side whose objectives are worth more.
    pub fn leader(&self) -> Option<Side> {
        let held = self.terms.setup.victory.objectives.iter().zip(&self.holders);
        let points = |side| {
            held.clone().filter(|it| *it.1 == Some(side)).map(|it| it.0.weight()).sum::<f32>()
        };
        Side::BOTH.into_iter().find(|&side| points(side) > points(side.enemy()))
    }

    /// The winner or a draw, if the game is over.
    fn verdict(&self, is_out_of_time: bool) -> Option<Option<Side>> {
        let (victory, mut can_get_out) = (&self.terms.setup.victory, false);
        for side in Side::BOTH {
            let count =
                |counts: fn(&Counter) -> bool| self.of(side).filter(|it| counts(it)).count();
            let (out, left) = (count(|it| it.state == State::Exited), count(Counter::is_in_play));
            let mut held = victory.objectives.iter().zip(&self.holders);
            let has_seized =
                held.any(|(it, &holder)| it.wins_for == Some(side) && holder == Some(side));
            if has_seized || self.terms.to_get_out[side].is_some_and(|needed| out >= needed) {
                return Some(Some(side));
            }
            let lost = 1.0 - self.strength(side) / self.terms.mustered[side];
            if left == 0 || victory.break_at.is_some_and(|at| lost >= at.odds().fraction() + 0.1) {
                return Some(Some(side.enemy()));
            }
            can_get_out |= self.terms.to_get_out[side].is_some_and(|needed| out + left >= needed);
        }
        let is_hopeless =
            !victory.goals.is_empty() && victory.objectives.is_empty() && !can_get_out;
        (is_out_of_time || is_hopeless).then(|| self.leader().or(victory.otherwise))
    }
}
