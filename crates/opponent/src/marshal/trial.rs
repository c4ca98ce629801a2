//! Playing one plan forward on a scratch table.

use std::ops::AddAssign;

use galloper_core::{
    chance::{Dice, Seed, Stream},
    table::PerSide,
    umpire::{Battle, Clock, Event, Snapshot},
};

use super::{
    Problem,
    judgement::{mustered, score, wear},
    plan::Plan,
};
use crate::{Doctrine, doctrine::Hurt};

/// How one trial came out, or the sum of several.
#[derive(Clone, Copy, Debug, Default)]
pub struct Showing {
    pub trials: u32,
    /// From 0 for a defeat to 1 for a victory.
    pub score: f32,
    pub victories: u32,
    /// The share of its first strength that each side lost.
    pub losses: PerSide<f32>,
}

impl AddAssign for Showing {
    fn add_assign(&mut self, other: Self) {
        self.trials += other.trials;
        self.score += other.score;
        self.victories += other.victories;
        self.losses = PerSide::from_fn(|side| self.losses[side] + other.losses[side]);
    }
}

/// A battle that a view could be of, and the seed of its dice and of the enemy's whims.
pub struct Guess<R: Doctrine> {
    pub battle: Snapshot<R>,
    seed: Seed,
}

/// How far a trial is played.
#[derive(Clone, Copy)]
pub enum Horizon {
    /// To the end of so many turns, with this one.
    Turns(u16),
    /// Until he has made so many moves, and the enemy has answered the last.
    Moves(u16),
}

/// A plan as it has been played out.
pub struct Trial<R: Doctrine> {
    pub end: Snapshot<R>,
    pub events: Vec<Event<R>>,
    /// The fire that the cards could have been expected to bring.
    pub in_prospect: Vec<Hurt>,
}

/// In this share of trials the enemy has the marshal's rules of thumb, and in the rest the colonel's.
const SHREWD: f32 = 0.8;

impl<R: Doctrine> Problem<R> {
    /// The last turn that a trial of so many plays.
    pub(super) fn horizon(&self, turns: u16) -> u16 {
        (self.view.clock.turn.max(1) + turns - 1).min(self.view.setup.victory.turn_limit)
    }

    pub fn guess(&self, seed: Seed) -> Guess<R> {
        let (mut snapshot, mut dice) =
            (Snapshot::clone(&self.view), Dice::new(seed, Stream::Rules));
        snapshot.forces.couriers.retain(|courier| courier.message.is_some());
        R::guess(&mut snapshot, &self.view, self.side, &mut dice);
        Guess { battle: Snapshot { dice: Some(dice.mark()), ..snapshot }, seed }
    }

    pub(super) fn trial(
        &self,
        plan: &Plan,
        &Guess { ref battle, seed }: &Guess<R>,
        horizon: Horizon,
        table: &mut Battle<R>,
    ) -> Trial<R> {
        table.restore(battle.clone()).expect("a guess is of the same scenario");
        let (mut ours, mut theirs) = (self.notes.clone(), R::Notes::default());
        let mut whims =
            Dice::new(seed, Stream::Player { seat: self.side.enemy() as u8, decision: 0 });
        let shrewd = (whims.between(0.0, 1.0) < SHREWD).then(|| Plan::fresh(whims.seed()));
        let (mut last_phase, mut in_prospect) = (None, Vec::new());
        let (last_turn, mut moves) = match horizon {
            Horizon::Turns(turns) => (self.horizon(turns), u16::MAX),
            Horizon::Moves(moves) => (u16::MAX, moves),
        };
        while table.verdict().is_none() && table.clock().turn <= last_turn {
            // Each phase has dice of its own, so that a plan that rolls more has the same luck
            // afterwards.
            let Clock { turn, phase, .. } = table.clock();
            if last_phase.replace((turn, phase)) != Some((turn, phase)) {
                table.change_dice(Dice::new(seed, Stream::Trial { turn, phase: phase as u8 }));
                in_prospect.extend(R::hurts_in_prospect(table));
            }
            let Some((view, decision)) = table.question().zip(table.decision()) else {
                table.step();
                continue;
            };
            if decision.side == self.side && R::is_for_plans(&view) {
                let Some(left) = moves.checked_sub(1) else { break };
                moves = left;
            }
            let answer = match decision.side {
                side if side == self.side => plan.answer(&view, side, &mut ours),
                side if let Some(his) = &shrewd => his.answer(&view, side, &mut theirs),
                side => R::colonel(&view, side, &mut theirs, &mut whims),
            };
            table.answer(answer).expect("a computer player's answer is legal");
        }
        Trial { end: table.snapshot(), events: table.collect_events(), in_prospect }
    }

    pub(super) fn showing(
        &self,
        guess: &Guess<R>,
        Trial { end, events, .. }: &Trial<R>,
    ) -> Showing {
        let setup = &self.view.setup;
        let mut mischance = PerSide::<f32>::default();
        for event in events {
            let Some((side, stands)) = event.ruling().and_then(|it| R::mischance(it, setup)) else {
                continue;
            };
            mischance[side] += stands;
        }
        let worn = PerSide::from_fn(|side| {
            wear(end, side, setup) - mischance[side] / mustered(side, setup)
        });
        Showing {
            trials: 1,
            score: score(end, self.side, worn, setup),
            victories: end.verdict.is_some_and(|it| it.winner == Some(self.side)).into(),
            losses: PerSide::from_fn(|side| worn[side] - wear(&guess.battle, side, setup)),
        }
    }
}
