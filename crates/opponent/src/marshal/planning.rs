//! Choosing a plan. He varies the one in hand, and plays each forward for the rule set's `HORIZON`.
//! The worse half drop out, and the rest are tried again, until one is left.
//!
//! Where the rules allow it, hits above or below what the dice should have given are discounted,
//! because luck otherwise swamps the difference between two plans.

use galloper_core::chance::Dice;

use super::{
    Problem, Thought,
    plan::{Options, Plan},
    trial::{Horizon, Showing},
};
use crate::Doctrine;

const MOST_PLANS: usize = 16;

/// A new plan must do better than the one in hand by this much of a victory, over all its trials.
/// Most changes are for the worse, and a few lucky trials would have his troops marching to and
/// fro.
const HANDICAP: f32 = 0.5;
/// The share of that which applies when he has no plan yet, to the plan with no tasks, and to one
/// that differs only in its whims.
const AT_FIRST: f32 = 0.3;
const PLAIN: f32 = 0.25;
const MUCH_ALIKE: f32 = 0.05;

struct Candidate {
    plan: Plan,
    handicap: f32,
    showing: Showing,
}

impl Candidate {
    fn merit(&self) -> f32 {
        self.showing.score - self.handicap
    }
}

/// How many rounds it takes to halve so many plans down to one.
fn rounds(plans: usize) -> usize {
    plans.next_power_of_two().ilog2() as usize
}

impl<R: Doctrine> Problem<R> {
    /// With how many it is the best of, and how it did.
    pub(super) async fn best_plan(
        &self,
        mut trials: usize,
        thought: &mut Thought<'_, R>,
    ) -> (Plan, usize, Showing) {
        let affordable = (2..=MOST_PLANS).rfind(|&plans| plans * rounds(plans) <= trials);
        let mut field = self.candidates(affordable.unwrap_or(1), &mut thought.dice);
        let plans = field.len();
        while field.len() > 1 {
            for _ in 0..trials / rounds(field.len()) / field.len() {
                // Every plan meets the same guess and the same dice, so that luck counts for less.
                let guess = self.guess(thought.dice.seed());
                for candidate in &mut field {
                    let trial = thought
                        .trial(self, &candidate.plan, &guess, Horizon::Turns(R::HORIZON))
                        .await;
                    candidate.showing += self.showing(&guess, &trial);
                }
                trials -= field.len();
            }
            field.sort_by(|a, b| b.merit().total_cmp(&a.merit()));
            field.truncate(field.len().div_ceil(2));
        }
        let Candidate { plan, showing, .. } = field.swap_remove(0);
        (plan, plans, showing)
    }

    /// The plan in hand, the same with no tasks, and variations on it, up to so many in all.
    fn candidates(&self, most: usize, dice: &mut Dice) -> Vec<Candidate> {
        const ATTEMPTS: usize = 8;
        let fresh = Plan::fresh(dice.seed());
        let in_hand = self.bound(self.last_plan.clone().unwrap_or(fresh).pruned(&self.view));
        let plain = self.bound(Plan::fresh(in_hand.whim));
        let options = Options::new(&self.view, self.side, &self.delegated);
        let handicap = HANDICAP * if self.last_plan.is_some() { 1.0 } else { AT_FIRST };
        let variations = (0..most * ATTEMPTS).map(|_| {
            let plan = in_hand.clone().varied(&options, dice);
            let share = if plan.is_much_like(&in_hand) { MUCH_ALIKE } else { 1.0 };
            (plan, handicap * share)
        });
        let mut field: Vec<Candidate> = Vec::new();
        for (plan, handicap) in
            [(in_hand.clone(), 0.0), (plain, handicap * PLAIN)].into_iter().chain(variations)
        {
            if field.len() < most && field.iter().all(|other| other.plan != plan) {
                field.push(Candidate { plan, handicap, showing: Showing::default() });
            }
        }
        field
    }
}
