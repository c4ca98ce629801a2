//! One game on the sand table: counters march, halt, fight and retire until there is a verdict.

use galloper_core::{
    chance::{Dice, Seed, Stream},
    table::{Inches, Side},
};

use super::{
    Terms,
    counter::{Counter, State},
};

/// The share of a game's score that is for the troops that each side has left.
const MARGIN: f32 = 0.25;

/// What each turn takes off the worth of getting out. Without it, there is always time to wait.
const HASTE: f32 = 0.03;

#[derive(Clone)]
pub struct Game<'a> {
    pub terms: &'a Terms,
    pub counters: Vec<Counter>,
    pub holders: Vec<Option<Side>>,
    pub turn: u16,
    /// From the line that a counter is drawn as.
    pub threat: Inches,
    /// Each counter has dice of its own for each attack on it, so that two games with one seed differ
    /// only by their orders.
    pub seed: Seed,
}

#[derive(Clone, Copy)]
pub struct Outcome {
    /// From 0 to 1.
    pub score: f32,
    pub is_won: bool,
}

impl Game<'_> {
    /// Plays to the end for one side, from the move of either.
    pub fn play(mut self, side: Side, mut moving: Side) -> Outcome {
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
        let score = (1.0 - MARGIN) * result + MARGIN * (0.5 + (ours - theirs) / 2.0);
        Outcome { score, is_won: winner == Some(side) }
    }

    pub fn of(&self, side: Side) -> impl Iterator<Item = &Counter> + Clone {
        self.counters.iter().filter(move |it| it.side == side)
    }

    fn strength(&self, side: Side) -> f32 {
        self.of(side).filter(|it| it.state != State::Gone).map(|it| it.metal.strength()).sum()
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
