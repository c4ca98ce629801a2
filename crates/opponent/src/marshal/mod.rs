//! The marshal. Once a turn he tries things out on battles that he has guessed from his own view.
//! He is given a `Problem`: that view, his notes and a seed. He is never given the battle.
//!
//! - **A guess** has the unseen cards shuffled, the orders that the colonel would give the enemy, and
//!   dice of its own. Things that he compares meet the same guesses, and the same dice in each phase.
//! - **Handling** (`handling.rs`) has first call on his budget: what each unit that is near the enemy
//!   does in this turn. It is where a trial tells him most.
//! - **Plans** (`planning.rs`) have the rest: a temper, and a task for any of the commands.
//! - **A sand table** takes the place of both where troops keep to the roads.
//!
//! His budget is spent by the unit and the turn, at a rate for each rule set, so the count of trials
//! is known before he starts.
//!
//! His style's numbers were fitted by play, with nothing tried out: all were nudged up or down at
//! random for pairs of battles on one seed, and moved towards the better of each pair.
//! `docs/figures.md` says on which tables.

mod budget;
mod counsel;
mod handling;
mod judgement;
mod plan;
mod planning;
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

pub use self::{
    budget::Budget,
    counsel::Counsel,
    judgement::{mustered, strength},
};
use self::{
    counsel::Grounds,
    handling::BATCH,
    plan::Plan,
    trial::{Guess, Horizon, Showing, Trial},
};
use crate::{Doctrine, brief::Tasks};

/// More trials of his units' handling than this tell him little more.
const ENOUGH: usize = 240;

/// All that the marshal has to go on.
pub struct Problem<R: Doctrine> {
    pub(super) view: View<R>,
    pub(super) side: Side,
    pub(super) notes: R::Notes,
    pub(super) last_plan: Option<Plan>,
    /// The tasks of commands that are stuck. They are no part of the plan that he keeps.
    pub(super) ways_on: Tasks,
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
        self.progress.set(self.spent);
        pause().await;
        trial
    }
}

impl Progress {
    /// From 0 to 1.
    pub fn share(&self) -> f32 {
        self.thousandths.load(Relaxed) as f32 / 1000.0
    }

    pub(crate) fn set(&self, share: f32) {
        self.thousandths.store((1000.0 * share.min(1.0)) as u32, Relaxed);
    }
}

impl<R: Doctrine> Problem<R> {
    pub async fn solve(self, progress: &Progress) -> Counsel {
        let dice = Dice::new(self.seed, Stream::Rules);
        let thought = &mut Thought { dice, table: None, progress, spent: 0.0 };
        let plain = self.bound(Plan::fresh(thought.dice.seed()));
        if let Some(counsel) = self.on_the_sand(plain, thought).await {
            return counsel;
        }
        let mut choices = R::choices(&self.view, self.side);
        choices.retain(|it| !self.delegated.contains(&self.view.setup.unit(it.unit).0.id));
        let affordable = self.trials(R::TACTICAL_HORIZON);
        let batches = if choices.is_empty() { 0 } else { affordable.min(ENOUGH) / BATCH };
        let on_plans = 1.0 - (batches * BATCH) as f32 / affordable.max(1) as f32;
        let (plan, plans, showing) =
            self.best_plan((self.trials(R::HORIZON) as f32 * on_plans) as usize, thought).await;
        let manners = self.handling(&plan, choices, batches, thought).await;
        let grounds = Grounds { plans, showing, of_handling: batches * BATCH };
        Counsel::new(&self, plan.handled(manners, &self.view).without(&self.ways_on), grounds)
    }

    /// `None` unless the rule set has a sand table, and his budget pays for its use.
    async fn on_the_sand(&self, plan: Plan, thought: &mut Thought<'_, R>) -> Option<Counsel> {
        // With these dice he starts from just the orders that the plan would give.
        let (view, dice) = (&self.view, &mut plan.dice(&self.view, self.side));
        let brief = plan.brief(view, self.side);
        let mut table =
            R::sand_table(view, brief, &self.notes, (&self.delegated, self.budget), dice)?;
        let record = table.search(dice, thought.progress).await;
        let showing =
            Showing { trials: record.games, victories: record.victories, ..Showing::default() };
        let grounds = Grounds { plans: record.plans, showing, of_handling: 0 };
        Some(Counsel::new(self, plan.routed(table.routes(), view), grounds))
    }

    /// A plan with the tasks that are not his to choose.
    fn bound(&self, plan: Plan) -> Plan {
        plan.with(&self.ways_on).with(&self.set_tasks)
    }

    /// How many of so many turns the whole budget pays for.
    fn trials(&self, turns: u16) -> usize {
        let in_play = self.view.forces.commands.iter().filter(|it| it.whereabouts.in_play());
        let units: usize = in_play.map(|command| command.units.len()).sum();
        let turns = self.horizon(turns) + 1 - self.view.clock.turn.max(1);
        self.budget.trials(R::COST_PER_UNIT_TURN * units.max(1) as f32 * f32::from(turns))
    }
}
