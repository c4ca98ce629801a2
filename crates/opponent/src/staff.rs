//! The computer's side of one battle: its notes and plans, and the commands delegated to it.

use galloper_core::{
    chance::{Dice, Seed, Stream},
    table::{PerSide, Side},
    umpire::{Battle, Rules, Setup, View},
};
use galloper_host::work::complete;
use serde::{Deserialize, Serialize};

use crate::{
    Budget, Computer, Counsel, Delegations, Doctrine, Problem, Progress,
    brief::{Brief, Tasks, by_the_clock},
    doctrine::Style,
    saddle::news_wanted,
    watch::Watch,
};

/// Delegates are always a little pressed. Waiting is often wiser, but it is not what a player hands
/// a command over for.
pub const DELEGATES_ZEAL: f32 = 0.6;

pub struct Staff<R: Doctrine> {
    seed: Seed,
    notes: PerSide<R::Notes>,
    intentions: PerSide<Intentions>,
}

/// What the computer means to do for one side, under any rules. It is that side's secret.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Intentions {
    /// The marshal's latest, whether he is playing the side or advising it.
    pub counsel: Option<Counsel>,
    pub delegations: Delegations,
    watch: Watch,
}

impl Intentions {
    pub fn are_sound<R: Rules>(&self, side: Side, setup: &Setup<R>) -> bool {
        let watched = self.watch.tasks().into_iter().map(|(id, task)| (id, Some(task)));
        let mut tasks = watched.chain(self.delegations.clone());
        self.counsel.iter().all(|counsel| counsel.plan.is_sound(side, setup))
            && tasks.all(|(id, task)| {
                setup.command(id).side == side && task.is_none_or(|task| task.is_sound(side, setup))
            })
    }

    /// The tasks that the player has set.
    fn set_tasks(&self) -> Tasks {
        self.delegations.iter().filter_map(|(&id, &task)| Some((id, task?))).collect()
    }

    /// The tasks for any commands that are stuck in a view.
    fn ways_on<R: Doctrine>(&self, view: &View<R>, side: Side) -> Tasks {
        let mut watch = self.watch.clone();
        watch.keep(view, side);
        watch.tasks()
    }
}

impl<R: Doctrine> Staff<R> {
    pub fn new(seed: Seed) -> Self {
        Self::resume(seed, PerSide::default(), PerSide::default())
    }

    pub fn resume(seed: Seed, notes: PerSide<R::Notes>, intentions: PerSide<Intentions>) -> Self {
        Self { seed, notes, intentions }
    }

    pub fn notes(&self) -> &PerSide<R::Notes> {
        &self.notes
    }

    pub fn intentions(&self) -> &PerSide<Intentions> {
        &self.intentions
    }

    fn dice(&self, view: &View<R>, side: Side) -> Dice {
        Dice::new(
            self.seed,
            Stream::Player { seat: side as u8, decision: view.clock.decisions_made },
        )
    }

    /// A computer's answer to the decision pending in the chooser's own view. A marshal who has a
    /// [`Self::problem`] thinks it out first.
    pub fn answer(&mut self, computer: Computer, view: &View<R>) -> Option<R::Answer> {
        let side = view.decision()?.side;
        let mut dice = self.dice(view, side);
        self.intentions[side].watch.keep(view, side);
        Some(match computer {
            _ if view.horizons.is_some() => R::subordinates(view, side, &mut dice),
            Computer::Random => R::random(view, side, &mut dice),
            Computer::Colonel => {
                let tasks = &self.intentions[side].watch.tasks();
                R::answer(
                    view,
                    Brief { tasks, ..Brief::colonels(side) },
                    &mut self.notes[side],
                    &mut dice,
                )
            }
            Computer::Partner(it) => it.answer(view, side, &mut self.notes[side], &mut dice),
            Computer::Marshal(budget) => {
                if let Some(problem) = self.problem(view, budget) {
                    self.adopt(side, complete(problem.solve(&Progress::default())));
                }
                let intentions = &self.intentions[side];
                let plan = intentions
                    .counsel
                    .as_ref()
                    .and_then(|it| it.plan_for(view))
                    .unwrap_or_default();
                plan.with(&intentions.watch.tasks()).with(&intentions.set_tasks()).answer(
                    view,
                    side,
                    &mut self.notes[side],
                )
            }
        })
    }

    /// What the marshal must think about before he answers, if anything. It can be done in the
    /// background.
    pub fn problem(&self, view: &View<R>, budget: Budget) -> Option<Problem<R>> {
        let side = view.decision()?.side;
        let intentions = &self.intentions[side];
        let is_settled = intentions.counsel.as_ref().is_some_and(|it| it.is_for(view));
        (R::is_for_plans(view) && view.horizons.is_none() && !is_settled).then(|| Problem {
            view: view.clone(),
            side,
            notes: self.notes[side].clone(),
            last_plan: intentions.counsel.as_ref().and_then(|it| it.plan_for(view)),
            ways_on: intentions.ways_on(view, side),
            set_tasks: intentions.set_tasks(),
            delegated: intentions.delegations.keys().copied().collect(),
            budget,
            seed: self.dice(view, side).seed(),
        })
    }

    pub fn adopt(&mut self, side: Side, counsel: Counsel) {
        self.intentions[side].counsel = Some(counsel);
    }

    pub fn forget_plans(&mut self) {
        for it in &mut self.intentions.0 {
            it.counsel = None;
        }
    }

    /// Says which of a side's commands the computer now has, and returns those that it had. The
    /// marshal must think again.
    pub fn delegate(&mut self, side: Side, delegations: Delegations) -> Delegations {
        self.intentions[side].counsel = None;
        std::mem::replace(&mut self.intentions[side].delegations, delegations)
    }

    /// Whether the pending decision is about nobody but delegated commands.
    pub fn is_for_delegates_alone(&self, view: &View<R>, side: Side) -> bool {
        let delegations = &self.intentions[side].delegations;
        let concerned = if delegations.is_empty() { Vec::new() } else { R::concerned(view, side) };
        !concerned.is_empty() && concerned.iter().all(|id| delegations.contains_key(id))
    }

    /// The delegated commands' part of an answer, if the pending decision is about any of them.
    pub fn delegates_answer(&mut self, view: &View<R>) -> Option<R::Answer> {
        let side = view.decision()?.side;
        let (intentions, mut dice) = (&self.intentions[side], self.dice(view, side));
        let delegates = Some(&intentions.delegations).filter(|it| !it.is_empty())?;
        R::concerned(view, side).iter().find(|id| delegates.contains_key(id))?;
        if view.horizons.is_some() {
            return Some(R::subordinates(view, side, &mut dice));
        }
        let (style, tasks) =
            (by_the_clock(R::Style::DELEGATE, view, side, DELEGATES_ZEAL), &intentions.set_tasks());
        let brief = Brief { style, tasks, delegates: Some(delegates), ..Brief::colonels(side) };
        Some(R::answer(view, brief, &mut self.notes[side], &mut dice))
    }

    /// A computer's whole part in the pending decision: it sends for any news that it wants, and
    /// returns its answer.
    pub fn decide(&mut self, battle: &mut Battle<R>, computer: Computer) -> Option<R::Answer> {
        let (view, side) = (battle.question()?, battle.decision()?.side);
        if computer != Computer::Random {
            for command in news_wanted(&view, side) {
                // He may have asked already, if this decision has been put to him before.
                _ = battle.ask_for_news(side, command, true);
            }
        }
        self.answer(computer, &view)
    }

    /// Does the next step of a battle between computers, answering it if it is a decision.
    pub fn take_step(&mut self, battle: &mut Battle<R>, players: PerSide<Computer>) {
        match battle.decision().and_then(|it| self.decide(battle, players[it.side])) {
            Some(answer) => battle.answer(answer).expect("a computer player's answer is legal"),
            None => _ = battle.step(),
        }
    }
}
