//! The battle boundary. A [`Game`] owns a running battle, and the window, the lab and the command
//! line all play through it. The rule-set parameter stops here.

mod answer;
mod registry;
mod revisions;
mod running;
mod undo;

use std::sync::Arc;

use galloper_core::{
    chance::Seed,
    table::{CommandId, PerSide, Side},
    umpire::{Act, Clock, Decision, DynView, HandRefusal, LogEntry, NewsRefusal, Verdict, Viewer},
};
use galloper_host::work::Work;
use galloper_opponent::{Budget, Computer, Counsel, Delegations, Intentions, Progress};

pub(crate) use self::running::Running;
pub use self::{
    answer::{Advice, AnswerRefused, DynAnswer},
    registry::{RuleSet, Runnable, handbooks},
    revisions::{Revisions, Steps, Way},
};
use crate::{
    lab::{Outcome, Sites},
    record::{Memory, Save},
};

/// What the marshal must think out before he answers. It can be done in the background.
pub struct Thought {
    pub work: Work<Counsel>,
    pub progress: Arc<Progress>,
}

/// A battle with its computer players, its history and its undo. [`crate::record::BattleConfig`]
/// begins one, and a [`Save`] resumes one.
pub trait Game: Send + Sync {
    // What can be seen.

    fn clock(&self) -> Clock;

    /// One for a player. What his subordinates decide from the saddle is a step like any other.
    fn decision(&self) -> Option<Decision>;

    /// Whether the players see less than the whole table.
    fn is_fogged(&self) -> bool;

    fn verdict(&self) -> Option<Verdict>;

    fn view(&mut self, viewer: Viewer) -> DynView;

    /// How many events there have been, whoever knows of them.
    fn events_so_far(&self) -> usize;

    /// The events that a viewer knows of, from the one with some number on.
    fn log(&self, viewer: Viewer, from: usize) -> Vec<LogEntry>;

    // Play.

    /// Carries out the next step, unless it needs an answer or the battle is over.
    fn step(&mut self);

    /// Checks a side's answer to the pending decision, and carries it out if it is legal.
    fn answer(&mut self, side: Side, answer: &DynAnswer) -> Result<(), AnswerRefused>;

    /// From the saddle, has a galloper stand by to ride to a command for news, or stand down.
    fn ask_for_news(
        &mut self,
        side: Side,
        of: CommandId,
        is_wanted: bool,
    ) -> Result<(), NewsRefusal>;

    /// Does the next step of a battle between computers, answering it if it is a decision.
    fn take_step(&mut self, players: PerSide<Computer>);

    /// Begins again with new dice. This is much quicker than beginning a new game.
    fn restart(&mut self, seed: Seed);

    // The computer's part in the pending decision.

    fn computers_answer(&mut self, computer: Computer) -> Option<DynAnswer>;

    /// `None` if the marshal has nothing to think about.
    fn thought(&mut self, budget: Budget) -> Option<Thought>;

    fn adopt(&mut self, side: Side, counsel: Counsel);

    fn advice(&mut self, budget: Budget) -> Option<Advice>;

    /// The marshal's plan for a side, and the commands that it has delegated. They are its secret.
    fn intentions(&self, side: Side) -> &Intentions;

    /// Says which of a side's commands the computer now has, and returns those that it had.
    fn delegate(&mut self, side: Side, delegations: Delegations) -> Delegations;

    /// The delegated commands' part of an answer, if the decision is about any of them.
    fn delegates_answer(&mut self) -> Option<DynAnswer>;

    /// Whether it is about nobody but delegated commands.
    fn is_for_delegates_alone(&mut self) -> bool;

    /// Whether the player has no need to be asked it. He always is once a turn, to give his orders.
    fn is_left_to_delegates(&mut self) -> bool;

    // Outside the rules.

    /// Carries out an act of the umpire's hand, which can be undone. One that fails changes nothing.
    fn intervene(&mut self, act: &Act) -> Result<(), HandRefusal>;

    /// Goes back to the start of a turn, and says whether there has been such a turn.
    fn rewind(&mut self, turn: u16) -> bool;

    /// To be called before an answer that the player may want to take back.
    fn note_for_undo(&mut self);

    fn undo_steps(&self) -> Steps;

    /// Undoes or redoes an answer or an act.
    fn revise(&mut self, way: Way);

    fn bar_undo(&mut self);

    fn forget_redo(&mut self);

    // What is kept.

    /// What the players have left standing from one decision to the next.
    fn memories(&self) -> &PerSide<Memory>;

    fn remember(&mut self, memories: PerSide<Memory>);

    fn save(&mut self) -> Save;

    /// The same as [`Self::take_step`], and adds where things happened in it.
    fn take_sited_step(&mut self, players: PerSide<Computer>, sites: &mut Sites);

    /// Measures a battle that is over.
    fn outcome(&mut self) -> Outcome;

    /// Whether a save of the present position would be let in.
    fn audit(&mut self) -> Result<(), galloper_core::umpire::Unsound>;
}
