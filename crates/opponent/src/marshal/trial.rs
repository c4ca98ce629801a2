//! Playing one plan forward on a scratch table, against the colonel.

use std::ops::AddAssign;

use galloper_core::{
    chance::{Dice, Seed, Stream},
    table::PerSide,
    umpire::{Battle, Clock, Snapshot},
};

use super::{
    Problem,
    judgement::{mustered, score, wear},
    plan::Plan,
};
use crate::Doctrine;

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

impl<R: Doctrine> Problem<R> {
    /// The last turn that a trial plays.
    pub(super) fn horizon(&self) -> u16 {
        (self.view.clock.turn.max(1) + R::HORIZON - 1).min(self.view.setup.victory.turn_limit)
    }

    /// A battle that the view could be of, with dice of its own.
    pub fn guess(&self, seed: Seed) -> Snapshot<R> {
        let (mut snapshot, mut dice) =
            (Snapshot::clone(&self.view), Dice::new(seed, Stream::Rules));
        snapshot.forces.couriers.retain(|courier| courier.message.is_some());
        R::guess(&mut snapshot, &self.view, self.side, &mut dice);
        Snapshot { dice: Some(dice.mark()), ..snapshot }
    }

    /// `guess` is the battle to start from, and `seed` that of the enemy's whims.
    pub(super) fn trial(
        &self,
        plan: &Plan,
        guess: &Snapshot<R>,
        seed: Seed,
        table: &mut Battle<R>,
    ) -> Showing {
        table.restore(guess.clone()).expect("a guess is of the same scenario");
        let (mut ours, mut theirs) = (self.notes.clone(), R::Notes::default());
        let mut whims =
            Dice::new(seed, Stream::Player { seat: self.side.enemy() as u8, decision: 0 });
        let mut last_phase = None;
        while table.verdict().is_none() && table.clock().turn <= self.horizon() {
            // Each phase has dice of its own, so that a plan that rolls more has the same luck
            // afterwards.
            let Clock { turn, phase, .. } = table.clock();
            if last_phase.replace((turn, phase)) != Some((turn, phase)) {
                table.change_dice(Dice::new(seed, Stream::Trial { turn, phase: phase as u8 }));
            }
            let Some((view, decision)) = table.question().zip(table.decision()) else {
                table.step();
                continue;
            };
            let answer = match decision.side {
                side if side == self.side => plan.answer(&view, side, &mut ours),
                side => R::colonel(&view, side, &mut theirs, &mut whims),
            };
            table.answer(answer).expect("a computer player's answer is legal");
        }
        let (end, setup) = (table.snapshot(), &self.view.setup);
        let mut mischance = PerSide::<f32>::default();
        for event in table.collect_events() {
            let Some((side, stands)) = event.ruling().and_then(|it| R::mischance(it, setup)) else {
                continue;
            };
            mischance[side] += stands;
        }
        let worn = PerSide::from_fn(|side| {
            wear(&end, side, setup) - mischance[side] / mustered(side, setup)
        });
        Showing {
            trials: 1,
            score: score(&end, self.side, worn, setup),
            victories: end.verdict.is_some_and(|it| it.winner == Some(self.side)).into(),
            losses: PerSide::from_fn(|side| worn[side] - wear(guess, side, setup)),
        }
    }
}
