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
mod handling;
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

pub use self::{budget::Budget, counsel::Counsel, judgement::mustered};
use self::{
    handling::BATCH,
    plan::{Options, Plan},
    trial::{Guess, Horizon, Showing, Trial},
};
use crate::{Doctrine, brief::Tasks};

const MOST_PLANS: usize = 16;

/// The share of his budget that goes on plans when he has units to handle too.
const ON_PLANS: f32 = 0.0;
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

/// What he thinks with.
struct Thought<'a, R: Doctrine> {
    dice: Dice,
    table: Option<Battle<R>>,
    progress: &'a Progress,
    /// The share of his budget that he has spent.
    spent: f32,
}

impl<R: Doctrine> Thought<'_, R> {
    /// He pauses after each.
    async fn trial(
        &mut self,
        problem: &Problem<R>,
        plan: &Plan,
        guess: &Guess<R>,
        horizon: Horizon,
    ) -> Trial<R> {
        let table = self
            .table
            .get_or_insert_with(|| Battle::new(Arc::clone(&problem.view.setup), problem.seed));
        let trial = problem.trial(plan, guess, horizon, table);
        let (Horizon::Turns(turns) | Horizon::Moves(turns)) = horizon;
        self.spent += 1.0 / problem.trials(turns) as f32;
        self.progress.thousandths.store((1000.0 * self.spent.min(1.0)) as u32, Relaxed);
        pause().await;
        trial
    }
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
    pub async fn solve(self, progress: &Progress) -> Counsel {
        let dice = Dice::new(self.seed, Stream::Rules);
        let thought = &mut Thought { dice, table: None, progress, spent: 0.0 };
        let plain = Plan::fresh(thought.dice.seed()).with(&self.set_tasks);
        if let Some(counsel) = self.on_the_sand(plain, thought).await {
            return counsel;
        }
        let mut choices = R::choices(&self.view, self.side);
        choices.retain(|it| !self.delegated.contains(&self.view.setup.unit(it.unit).0.id));
        let on_plans = if choices.is_empty() { 1.0 } else { ON_PLANS };
        let (Candidate { plan, showing, .. }, plans) =
            self.best_plan((self.trials(R::HORIZON) as f32 * on_plans) as usize, thought).await;
        let left = self.trials(R::TACTICAL_HORIZON) as f32 * (1.0 - thought.spent);
        let batches = if choices.is_empty() { 0 } else { left as usize / BATCH };
        let manners = self.handling(&plan, choices, batches, thought).await;
        Counsel::new(&self, plan.handled(manners, &self.view), plans, showing)
    }

    /// `None` unless the rule set has a sand table, and he has anything to spend on it.
    async fn on_the_sand(&self, plan: Plan, thought: &mut Thought<'_, R>) -> Option<Counsel> {
        let (view, dice) = (&self.view, &mut thought.dice);
        let mut table = (self.budget.trials(1.0) > 0).then(|| {
            R::sand_table(view, plan.brief(view, self.side), &self.notes, &self.delegated, dice)
        })??;
        let budget = u32::from(self.budget) as f32;
        while table.spent() < budget {
            table.round(dice);
            thought
                .progress
                .thousandths
                .store((1000.0 * (table.spent() / budget).min(1.0)) as u32, Relaxed);
            pause().await;
        }
        let showing = Showing {
            trials: table.record.games,
            victories: table.record.victories,
            ..Showing::default()
        };
        Some(Counsel::new(self, plan.routed(table.routes(), view), table.record.plans, showing))
    }

    /// With how many it is the best of.
    async fn best_plan(
        &self,
        mut trials: usize,
        thought: &mut Thought<'_, R>,
    ) -> (Candidate, usize) {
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
        (field.swap_remove(0), plans)
    }

    /// How many of so many turns the whole budget pays for.
    fn trials(&self, turns: u16) -> usize {
        let in_play = self.view.forces.commands.iter().filter(|it| it.whereabouts.in_play());
        let units: usize = in_play.map(|command| command.units.len()).sum();
        let turns = self.horizon(turns) + 1 - self.view.clock.turn.max(1);
        self.budget.trials(R::COST_PER_UNIT_TURN * units.max(1) as f32 * f32::from(turns))
    }

    /// The plan in hand, the same with no tasks, and variations on it, up to so many in all.
    fn candidates(&self, most: usize, dice: &mut Dice) -> Vec<Candidate> {
        const ATTEMPTS: usize = 8;
        let fresh = Plan::fresh(dice.seed());
        let in_hand =
            self.last_plan.clone().unwrap_or(fresh).pruned(&self.view).with(&self.set_tasks);
        let plain = Plan::fresh(in_hand.whim).with(&self.set_tasks);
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
