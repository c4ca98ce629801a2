//! The marshal. Once a turn he thinks of several plans, and plays each forward on battles guessed
//! from his own view. The worse half drop out, and the rest are tried again, until one is left.
//!
//! He is given a `Problem`: his view, his notes and a seed. He is never given the battle.
//!
//! 1. **Plans.** He takes the plan in hand and varies it: a temper, a task for one command or for
//!    several, or the seed of his whims.
//! 2. **Guesses.** He shuffles the unseen cards, gives the enemy the orders that the colonel would,
//!    and rolls with dice of his own.
//! 3. **Trials.** He plays each plan against the colonel, for the rule set's `HORIZON`. All meet
//!    the same guesses, and the same dice in each phase.
//! 4. **Judgement.** A trial is scored on losses, on claims to the objectives, and on any verdict.
//!    Where the rules allow it, hits above or below what the dice should have given are discounted,
//!    because luck otherwise swamps the difference between two plans. A new plan starts with a
//!    handicap, so that troops are not marched to and fro.
//!
//! His budget is spent by the unit and the turn, at a rate for each rule set, so the count of
//! trials is known before he starts.
//!
//! His style's numbers were fitted by play against the colonel, with no plans tried: all were
//! nudged up or down at random for pairs of battles on one seed, and moved towards the better of
//! each pair. `docs/figures.md` says on which scenarios. So they suit the colonel's habits, and may
//! suit a person's less.

mod budget;
mod counsel;
mod judgement;
mod plan;
mod trial;

use std::sync::{
    Arc,
    atomic::{AtomicU32, Ordering::Relaxed},
};

use galloper_core::{
    chance::{Dice, Seed, Stream},
    table::{CommandId, Side},
    umpire::{Battle, View},
};
use galloper_host::work::pause;

pub use self::{budget::Budget, counsel::Counsel};
use self::{
    plan::{Options, Plan},
    trial::Showing,
};
use crate::{Doctrine, brief::Tasks};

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

/// All that the marshal has to go on.
pub struct Problem<R: Doctrine> {
    pub(super) view: View<R>,
    pub(super) side: Side,
    pub(super) notes: R::Notes,
    pub(super) last_plan: Option<Plan>,
    /// Those that the player has given his delegates.
    pub(super) set_tasks: Tasks,
    pub(super) delegated: Vec<CommandId>,
    pub(super) budget: Budget,
    pub(super) seed: Seed,
}

/// How far his thinking has got, for the screen to watch.
#[derive(Default)]
pub struct Progress {
    thousandths: AtomicU32,
}

struct Candidate {
    plan: Plan,
    handicap: f32,
    showing: Showing,
}

impl Progress {
    /// From 0 to 1.
    pub fn share(&self) -> f32 {
        self.thousandths.load(Relaxed) as f32 / 1000.0
    }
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
    /// He pauses after each trial.
    pub async fn solve(self, progress: &Progress) -> Counsel {
        let (trials, mut dice) = (self.trials(), Dice::new(self.seed, Stream::Rules));
        let affordable = (2..=MOST_PLANS).rfind(|&plans| plans * rounds(plans) <= trials);
        let mut field = self.candidates(affordable.unwrap_or(1), &mut dice);
        let (plans, mut played) = (field.len(), 0);
        let mut table = None;
        while field.len() > 1 {
            let table =
                table.get_or_insert_with(|| Battle::new(Arc::clone(&self.view.setup), self.seed));
            let each = (trials - played) / rounds(field.len()) / field.len();
            for _ in 0..each {
                // Every plan meets the same guess and the same dice, so that luck counts for less.
                let seed = dice.seed();
                let guess = self.guess(seed);
                for candidate in &mut field {
                    candidate.showing += self.trial(&candidate.plan, &guess, seed, table);
                    pause().await;
                }
                played += field.len();
                progress.thousandths.store((1000 * played / trials) as u32, Relaxed);
            }
            field.sort_by(|a, b| b.merit().total_cmp(&a.merit()));
            field.truncate(field.len().div_ceil(2));
        }
        let Candidate { plan, showing, .. } = field.swap_remove(0);
        Counsel::new(&self, plan, plans, showing)
    }

    /// How many the budget pays for.
    fn trials(&self) -> usize {
        let in_play = self.view.forces.commands.iter().filter(|it| it.whereabouts.in_play());
        let units: usize = in_play.map(|command| command.units.len()).sum();
        let turns = self.horizon() + 1 - self.view.clock.turn.max(1);
        self.budget.trials(R::COST_PER_UNIT_TURN * units.max(1) as f32 * f32::from(turns))
    }

    /// The plan in hand, the same with no tasks, and variations on it, up to so many in all.
    fn candidates(&self, most: usize, dice: &mut Dice) -> Vec<Candidate> {
        const ATTEMPTS: usize = 8;
        let fresh = Plan { whim: dice.seed(), ..Plan::default() };
        let in_hand =
            self.last_plan.clone().unwrap_or(fresh).pruned(&self.view).with(&self.set_tasks);
        let plain = Plan { whim: in_hand.whim, ..Plan::default() }.with(&self.set_tasks);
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
