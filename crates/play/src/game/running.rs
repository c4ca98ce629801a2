//! A game under one rule set.

use std::sync::Arc;

use galloper_core::{
    chance::Seed,
    table::{CommandId, PerSide, Side},
    umpire::{
        Act, Battle, Clock, Decision, DynView, HandRefusal, LogEntry, NewsRefusal, Verdict, Viewer,
    },
};
use galloper_opponent::{Budget, Computer, Counsel, Delegations, Intentions, Staff};

use super::{Advice, AnswerRefused, DynAnswer, Game, Runnable, Steps, Thought, Way, undo::Undo};
use crate::{
    lab::{Outcome, Sites},
    record::{BattleConfig, BattleRecord, History, Memory, Position, Save},
};

pub struct Running<R: Runnable> {
    config: BattleConfig,
    battle: Battle<R>,
    staff: Staff<R>,
    memories: PerSide<Memory>,
    history: History<R>,
    /// Whether the last step began a turn, and the players have not yet said what they remember.
    has_begun_a_turn: bool,
    undo: Undo<R>,
}

impl<R: Runnable> Running<R> {
    pub fn begin(config: BattleConfig) -> Self {
        let setup = config.setup.typed().expect("the registry is asked by the set-up's own rules");
        let mut battle = Battle::new(setup, config.seed);
        let staff = Staff::new(config.seed);
        let history = History::new(Position::of(&mut battle, &staff, PerSide::default()));
        let undo = Undo::new(&battle);
        let memories = PerSide::default();
        Self { config, battle, staff, memories, history, has_begun_a_turn: false, undo }
    }

    pub fn resume(config: BattleConfig, record: &BattleRecord<R>) -> Self {
        let mut game = Self::begin(config);
        game.history = record.history.clone();
        game.go_back_to(record.now.clone());
        game.undo = Undo::new(&game.battle);
        game
    }

    fn position(&mut self) -> Position<R> {
        Position::of(&mut self.battle, &self.staff, self.memories.clone())
    }

    /// Sets the table out as it once was. The history must be that of the same time.
    fn go_back_to(&mut self, position: Position<R>) {
        self.staff = position.staff(self.config.seed);
        self.memories = position.memories;
        self.has_begun_a_turn = false;
        self.battle.restore(position.snapshot).expect("the battle has been there");
    }

    /// Takes in what has just happened. It must be called after every change to the battle.
    fn keep_up(&mut self) {
        let fresh = self.history.events.len();
        self.history.events.extend(self.battle.collect_events().into_iter().map(Arc::new));
        let turn = self.battle.clock().turn;
        self.has_begun_a_turn = self.history.turns.last().is_none_or(|last| last.turn() < turn);
        if self.has_begun_a_turn {
            let position = self.position();
            self.history.turns.push(Arc::new(position));
        }
        self.undo.follow(&self.battle, &self.history.events[fresh..]);
    }
}

impl<R: Runnable> Game for Running<R> {
    fn clock(&self) -> Clock {
        self.battle.clock()
    }

    fn decision(&self) -> Option<Decision> {
        self.battle.decision().filter(|_| !self.battle.is_for_subordinates())
    }

    fn is_fogged(&self) -> bool {
        self.battle.is_fogged()
    }

    fn verdict(&self) -> Option<Verdict> {
        self.battle.verdict()
    }

    fn view(&mut self, viewer: Viewer) -> DynView {
        DynView::new(&self.config.setup, self.battle.view(viewer))
    }

    fn events_so_far(&self) -> usize {
        self.history.events.len()
    }

    fn log(&self, viewer: Viewer, from: usize) -> Vec<LogEntry> {
        LogEntry::all(&self.history.events, from, viewer, self.battle.setup())
    }

    fn step(&mut self) {
        if self.decision().is_none() && self.verdict().is_none() {
            // Whoever is named, subordinates answer for themselves.
            self.take_step(PerSide([Computer::Colonel; 2]));
        }
    }

    fn ask_for_news(
        &mut self,
        side: Side,
        of: CommandId,
        is_wanted: bool,
    ) -> Result<(), NewsRefusal> {
        self.battle.ask_for_news(side, of, is_wanted)
    }

    fn answer(&mut self, side: Side, answer: &DynAnswer) -> Result<(), AnswerRefused> {
        self.decision().filter(|decision| decision.side == side).ok_or(AnswerRefused::NotAsked)?;
        let answer: &R::Answer = answer.typed().ok_or(AnswerRefused::OtherRules)?;
        self.battle.answer(answer.clone()).map_err(|it| AnswerRefused::Illegal(it.to_string()))?;
        self.keep_up();
        Ok(())
    }

    fn take_step(&mut self, players: PerSide<Computer>) {
        self.staff.take_step(&mut self.battle, players);
        self.keep_up();
    }

    fn restart(&mut self, seed: Seed) {
        self.config.seed = seed;
        self.battle.restart(seed);
        self.staff = Staff::new(seed);
        self.memories = PerSide::default();
        self.history = History::new(self.position());
        self.has_begun_a_turn = false;
        self.undo = Undo::new(&self.battle);
    }

    fn computers_answer(&mut self, computer: Computer) -> Option<DynAnswer> {
        self.staff.decide(&mut self.battle, computer).map(DynAnswer::new)
    }

    fn thought(&mut self, budget: Budget) -> Option<Thought> {
        let problem = self.staff.problem(&*self.battle.question()?, budget)?;
        let progress = Arc::default();
        let reported = Arc::clone(&progress);
        Some(Thought { work: Box::pin(async move { problem.solve(&reported).await }), progress })
    }

    fn adopt(&mut self, side: Side, counsel: Counsel) {
        self.staff.adopt(side, counsel);
    }

    fn advice(&mut self, budget: Budget) -> Option<Advice> {
        let side = self.decision()?.side;
        let view = self.battle.question()?;
        let answer = self.staff.answer(Computer::Marshal(budget), &view)?;
        let reason = format!("{}.", R::reason(&view, &answer));
        let counsel = self.intentions(side).counsel.as_ref().filter(|it| it.is_for(&view));
        let plan = counsel.map(|it| {
            let evidence = it.evidence(&view, side).unwrap_or_default();
            format!("The plan: {} {evidence}", it.wording(&view))
        });
        Some(Advice { answer: DynAnswer::new(answer), reason, plan })
    }

    fn intentions(&self, side: Side) -> &Intentions {
        &self.staff.intentions()[side]
    }

    fn delegate(&mut self, side: Side, delegations: Delegations) -> Delegations {
        self.staff.delegate(side, delegations)
    }

    fn delegates_answer(&mut self) -> Option<DynAnswer> {
        self.staff.delegates_answer(&*self.battle.question()?).map(DynAnswer::new)
    }

    fn is_for_delegates_alone(&mut self) -> bool {
        let asked = self.battle.question().zip(self.decision());
        asked
            .is_some_and(|(view, decision)| self.staff.is_for_delegates_alone(&view, decision.side))
    }

    fn is_left_to_delegates(&mut self) -> bool {
        self.is_for_delegates_alone()
            && self.battle.question().is_some_and(|view| !R::is_for_plans(&view))
    }

    fn intervene(&mut self, act: &Act) -> Result<(), HandRefusal> {
        let before = (self.position(), self.history.clone());
        self.battle.intervene(act)?;
        self.undo.note(before);
        if act.changes_a_piece() {
            // Any plan was made for the table as it was.
            self.staff.forget_plans();
        }
        self.keep_up();
        Ok(())
    }

    fn rewind(&mut self, turn: u16) -> bool {
        let reached = self.clock().turn;
        let Some(position) = self.history.rewind(turn) else { return false };
        self.undo.bar();
        self.go_back_to(position);
        self.battle.note_rewind(reached);
        self.keep_up();
        true
    }

    fn note_for_undo(&mut self) {
        let moment = (self.position(), self.history.clone());
        self.undo.note(moment);
    }

    fn undo_steps(&self) -> Steps {
        self.undo.moments.steps()
    }

    fn revise(&mut self, way: Way) {
        let mut moment = (self.position(), self.history.clone());
        if self.undo.moments.step(way, &mut moment) {
            self.history = moment.1;
            self.go_back_to(moment.0);
        }
    }

    fn bar_undo(&mut self) {
        self.undo.bar();
    }

    fn forget_redo(&mut self) {
        self.undo.moments.forget_later();
    }

    fn memories(&self) -> &PerSide<Memory> {
        &self.memories
    }

    fn remember(&mut self, memories: PerSide<Memory>) {
        if std::mem::take(&mut self.has_begun_a_turn)
            && let Some(start) = self.history.turns.last_mut()
        {
            Arc::make_mut(start).memories = memories.clone();
        }
        self.memories = memories;
    }

    fn save(&mut self) -> Save {
        let setup = Arc::clone(self.battle.setup());
        let record = BattleRecord { setup, now: self.position(), history: self.history.clone() };
        Save::new(self.config.clone(), record)
    }

    fn take_sited_step(&mut self, players: PerSide<Computer>, sites: &mut Sites) {
        let (before, fresh) = (self.battle.snapshot().forces, self.events_so_far());
        self.take_step(players);
        sites.add(&before, &self.history.events[fresh..], self.battle.setup());
    }

    fn outcome(&mut self) -> Outcome {
        Outcome::of(&self.battle.snapshot(), &self.history.events, self.battle.setup())
    }

    fn audit(&mut self) -> Result<(), galloper_core::umpire::Unsound> {
        self.position().audit(self.battle.setup())
    }
}
