//! Counters that have met fight it out, with all who are drawn in, and the losers retire.

use galloper_core::{
    chance::{Dice, Stream},
    table::{Inches, Point, Ranking, Side},
};
use galloper_rules::written_orders::combat::LONGEST_RETREAT;
use smallvec::SmallVec;

use super::{
    combat::{Line, fight},
    counter::{Counter, State},
    game::Game,
    map::Node,
    marching::A_STEP,
};

impl Game<'_> {
    pub(super) fn fight(&mut self, side: Side) {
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
        let reaches = |one: &Counter, other: &Counter| {
            let is_near = |&end: &Point| {
                other.distance_to(end) < self.threat && !self.terms.is_parted(end, other)
            };
            one.extent.iter().any(is_near)
        };
        let (mut engaged, mut next) = (SmallVec::<[usize; 8]>::from_slice(&[first]), 0);
        while let Some(&index) = engaged.get(next) {
            let counter = &self.counters[index];
            let joins = |other: usize, it: &Counter| {
                let is_near = || reaches(it, counter) || reaches(counter, it);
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
        let mut to_spare = if is_beaten { Inches::ZERO } else { values.retreat * LONGEST_RETREAT };
        while to_spare > Inches::ZERO {
            let to_go = values.retreat + A_STEP * 0.5 - Inches::between(map.place(spot), victors);
            if to_go <= Inches::HAIR {
                counter.state = State::Reforming;
                counter.spot = spot.turned_about();
                return counter.dress(self.terms);
            }
            if spot.left == Inches::ZERO {
                let onward = map.legs(spot.to).iter().filter(|leg| away(leg.0) > away(spot.to));
                let Some(&(next, _)) = onward.most_by(|leg| away(leg.0)) else { return };
                spot = map.setting_out(spot.to, next);
            }
            let stride = to_go.max(A_STEP * 0.2);
            to_spare -= stride.min(spot.left).max(Inches::HAIR);
            spot = spot.on_by(stride);
        }
    }
}
