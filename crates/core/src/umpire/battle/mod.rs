//! The runner: a battle's own world, stepped through its agenda.

mod watching;

use std::sync::Arc;

use bevy_ecs::{prelude::*, system::SystemState};
use thiserror::Error;

use super::{
    Act, Clock, Decision, Defeat, Event, HandRefusal, Handled, Holders, Losses, Rules, Setup,
    Snapshot, Step, Unsound, Verdict, View, Viewer,
    event::Happening,
    fog::{Fog, FogOfWar},
    hand::Markers,
    live_field::Memo,
    sequence::Sequences,
    systems::{Agenda, InHand, Log, SharedSetup},
    victory::{Outcome, Situation},
};
use crate::{
    chance::{Dice, DiceMark, Seed, Stream},
    table::{Command, Forces, PerSide, Pieces, Side},
};

pub struct Battle<R: Rules> {
    setup: Arc<Setup<R>>,
    world: World,
    sequences: Sequences<R>,
    pieces: SystemState<Pieces<'static, 'static, R>>,
    /// The chooser's view of the pending decision, built once for choosing and for checking.
    question: Option<Arc<View<R>>>,
}

/// Why an answer was not taken. A refused answer changes nothing.
#[derive(Clone, Debug, Error, PartialEq)]
pub enum Refused<R: Rules> {
    #[error("nothing has been asked")]
    NotAsked,
    #[error("{0}")]
    Illegal(R::Refusal),
}

impl<R: Rules> Battle<R> {
    pub fn new(setup: Arc<Setup<R>>, seed: Seed) -> Self {
        let mut world = World::new();
        world.insert_resource(SharedSetup(Arc::clone(&setup)));
        world.insert_resource(InHand::<R>(None));
        setup.ground.lay_out(&mut world);
        let pieces = SystemState::new(&mut world);
        let sequences = Sequences::new();
        let mut battle = Self { setup, world, sequences, pieces, question: None };
        battle.restart(seed);
        battle
    }

    /// Begins again with new dice. This is much quicker than building a new battle.
    pub fn restart(&mut self, seed: Seed) {
        let clock = Clock { turn: self.setup.phases.first_turn(), ..Clock::default() };
        let holders = Holders::at_first(&self.setup.victory.objectives);
        let opening = Snapshot {
            clock,
            agenda: vec![self.sequences.first_step(clock, self.setup.first)],
            dice: None,
            forces: self.setup.muster(),
            state: R::first_state(&self.setup.values),
            fog: Fog::new(&self.setup, &holders),
            holders,
            markers: Vec::new(),
            verdict: None,
        };
        self.set_out(opening, Dice::new(seed, Stream::Rules));
    }

    /// Puts the battle back as a snapshot has it. If the snapshot is not of this scenario, nothing
    /// changes. One from a file needs [`Snapshot::audit`] first.
    pub fn restore(&mut self, snapshot: Snapshot<R>) -> Result<(), Unsound> {
        snapshot.check_outline(&self.setup)?;
        let dice = Dice::resume(snapshot.dice.expect("it has been checked"));
        self.set_out(snapshot, dice);
        Ok(())
    }

    fn set_out(&mut self, snapshot: Snapshot<R>, dice: Dice) {
        self.question = None;
        snapshot.forces.set_out(&mut self.world);
        let forces = self.read_pieces();
        self.world.insert_resource(Memo::new(snapshot.clock.turn, forces));
        self.world.insert_resource(dice);
        self.world.insert_resource(snapshot.clock);
        self.world.insert_resource(snapshot.state);
        self.world.insert_resource(snapshot.holders);
        self.world.insert_resource(FogOfWar(snapshot.fog));
        self.world.insert_resource(Markers(snapshot.markers));
        self.world.insert_resource(Agenda::<R>(snapshot.agenda));
        self.world.insert_resource(Outcome(snapshot.verdict));
        self.world.insert_resource(Log::<R>(Vec::new()));
    }

    fn forces(&self) -> Forces<R> {
        self.memo().forces().clone()
    }

    fn memo(&self) -> &Memo<R> {
        self.world.resource()
    }

    fn read_pieces(&mut self) -> Forces<R> {
        self.pieces.get(&self.world).expect("queries are always valid").forces()
    }

    pub fn snapshot(&mut self) -> Snapshot<R> {
        Snapshot { fog: self.fog().cloned(), ..self.table() }
    }

    /// The snapshot, without the beliefs about it.
    fn table(&mut self) -> Snapshot<R> {
        Snapshot {
            forces: self.forces(),
            fog: None,
            clock: self.clock(),
            agenda: self.agenda().to_vec(),
            dice: Some(self.dice()),
            markers: self.world.resource::<Markers>().0.clone(),
            state: self.world.resource::<R::State>().clone(),
            holders: self.world.resource::<Holders>().clone(),
            verdict: self.verdict(),
        }
    }

    pub fn view(&mut self, viewer: Viewer) -> View<R> {
        let table = self.table();
        View::through(self.fog(), Arc::clone(&self.setup), table, viewer)
    }

    /// The view of the side that must now decide.
    pub fn question(&mut self) -> Option<Arc<View<R>>> {
        let side = self.decision()?.side;
        if self.question.is_none() {
            let view = match self.is_for_subordinates() {
                true => View::for_subordinates(Arc::clone(&self.setup), self.table(), side),
                false => self.view(Viewer::Side(side)),
            };
            let field = self.memo().field_of(&self.setup, &view.forces).into();
            self.question = Some(Arc::new(View { field, ..view }));
        }
        self.question.clone()
    }

    pub fn setup(&self) -> &Arc<Setup<R>> {
        &self.setup
    }

    pub fn clock(&self) -> Clock {
        *self.world.resource()
    }

    /// How far the dice have been rolled.
    pub fn dice(&self) -> DiceMark {
        self.world.resource::<Dice>().mark()
    }

    fn agenda(&self) -> &[R::Step] {
        &self.world.resource::<Agenda<R>>().0
    }

    pub fn decision(&self) -> Option<Decision> {
        self.agenda().last()?.decision()
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.world.resource::<Outcome>().0
    }

    /// Hands over the events since they were last collected.
    pub fn collect_events(&mut self) -> Vec<Event<R>> {
        std::mem::take(&mut self.world.resource_mut::<Log<R>>().0)
    }

    /// Carries out the next step, unless it needs an answer or the battle is over.
    pub fn step(&mut self) -> bool {
        let ready = self.agenda().last().is_some_and(|step| step.decision().is_none());
        if ready {
            self.carry_out(None);
        }
        ready
    }

    /// Plays on to the next decision, or to the end.
    pub fn play_on(&mut self) -> Option<Decision> {
        while self.step() {}
        self.decision()
    }

    /// Checks an answer to the pending decision, and carries it out if it is legal.
    pub fn answer(&mut self, answer: R::Answer) -> Result<(), Refused<R>> {
        let view = self.question().ok_or(Refused::NotAsked)?;
        R::check(&view, &answer).map_err(Refused::Illegal)?;
        self.world.resource_mut::<Clock>().decisions_made += 1;
        if let (Some(decision), None) = (view.decision(), &view.horizons)
            && let Some(fog) = &mut self.world.resource_mut::<FogOfWar<R>>().0
        {
            fog.count_decision(decision.side);
        }
        self.carry_out(Some(answer));
        Ok(())
    }

    /// Logs that the battle has been brought back to here from a later turn.
    pub fn note_rewind(&mut self, from: u16) {
        self.record(None, Happening::Rewound { from });
    }

    /// Plays on with other dice, as a scratch battle may.
    pub fn change_dice(&mut self, dice: Dice) {
        self.world.insert_resource(dice);
    }

    /// Whether the field that the next stage will be given is what the world holds.
    pub fn has_true_field(&mut self) -> bool {
        let forces = self.read_pieces();
        self.memo().agrees_with(&self.setup, &forces)
    }

    /// Makes the next rolls come up as given.
    pub fn load_dice(&mut self, rolls: &[u8]) {
        self.world.resource_mut::<Dice>().load(rolls);
    }

    fn carry_out(&mut self, answer: Option<R::Answer>) {
        self.question = None;
        let Some(step) = self.world.resource_mut::<Agenda<R>>().0.pop() else { return };
        let before = self.before_step(&step);
        let schedule = self.sequences.schedule_for(&step).expect("every step has a stage");
        self.world.resource_mut::<InHand<R>>().0 = Some((step, answer));
        schedule.run(&mut self.world);
        self.world.clear_trackers();
        if let Some(before) = before {
            self.watch(before);
        }
        if self.agenda().is_empty() {
            self.end_phase();
        }
    }

    fn record(&mut self, side: Option<Side>, what: Happening<R>) {
        let Clock { turn, phase, .. } = self.clock();
        self.world.resource_mut::<Log<R>>().0.push(Event {
            turn,
            phase,
            side,
            secret: false,
            witnesses: None,
            what,
        });
    }

    /// As a turn ends, objectives change hands.
    fn award_objectives(&mut self, forces: &Forces<R>) {
        let setup = Arc::clone(&self.setup);
        for (index, objective) in setup.victory.objectives.iter().enumerate() {
            let Some(by) = objective.occupier(forces) else { continue };
            if self.world.resource_mut::<Holders>().0[index].replace(by) != Some(by) {
                self.record(Some(by), Happening::Taken { objective: index, by });
            }
        }
    }

    /// Logs what defeat has done, and sets the pieces out as it has left them.
    fn suffer(&mut self, defeats: Vec<Defeat>, forces: &Forces<R>) {
        if defeats.is_empty() {
            return;
        }
        Memo::put_back(forces, &mut self.world);
        for defeat in defeats {
            self.record(Some(defeat.side(&self.setup)), Happening::Defeat(defeat));
        }
    }

    /// An army that has broken is pursued, and then the victory is given its degree.
    fn conclude(&mut self, verdict: Verdict) -> Verdict {
        let (setup, Snapshot { mut forces, holders, .. }) = (Arc::clone(&self.setup), self.table());
        let losses = |forces: &_| PerSide::from_fn(|side| Losses::of(side, forces, &setup));
        let field = setup.victory.keeps_the_field(verdict, losses(&forces));
        if let Some(winner) = field {
            let mut dice = self.world.resource_mut::<Dice>();
            let pursuits = setup.victory.defeat.pursue(winner, &mut forces, &setup, &mut dice);
            self.suffer(pursuits, &forces);
        }
        let honours = setup.victory.honours(verdict, field, &holders, losses(&forces));
        Verdict { honours: Some(honours), ..verdict }
    }

    /// The verdict as the phase in hand ends, if there is one.
    fn judge(&mut self) -> Option<Verdict> {
        let (clock, setup) = (self.clock(), Arc::clone(&self.setup));
        let is_turn_over = clock.turn > 0 && clock.is_last_phase(&setup.phases);
        let (mut commands, mut has_troops) = (Vec::new(), PerSide([false; 2]));
        for &Command { side, whereabouts, ref units, .. } in &self.memo().forces().commands {
            commands.push((side, whereabouts));
            has_troops[side] |= whereabouts.in_play() && !units.is_empty();
        }
        // Counting every piece is slow, and in the middle of a turn it is seldom needed.
        let (mut losses, mut is_leaderless) = (PerSide::default(), PerSide::default());
        if is_turn_over || has_troops.0.contains(&false) {
            let mut forces = self.forces();
            if is_turn_over {
                let defeats = R::withdraw(&setup, clock.turn, &mut forces);
                self.suffer(defeats, &forces);
            }
            losses = PerSide::from_fn(|side| Losses::of(side, &forces, &setup));
            is_leaderless =
                PerSide::from_fn(|side| R::INFO.needs_an_officer && !forces.has_officer(side));
            if is_turn_over {
                self.award_objectives(&forces);
            }
        }
        setup.victory.judge(&Situation {
            commands: &commands,
            has_troops,
            losses,
            is_leaderless,
            holders: self.world.resource(),
            is_turn_over,
            is_out_of_time: is_turn_over && clock.turn == setup.victory.turn_limit,
        })
    }

    fn end_phase(&mut self) {
        let mut clock = self.clock();
        let before = self.before_phase_ends();
        let verdict = self.judge();
        if let Some(before) = before {
            self.watch_phase_end(before, verdict.is_none());
        }
        if let Some(verdict) = verdict {
            let verdict = self.conclude(verdict);
            self.record(verdict.winner, Happening::Verdict(verdict));
            self.world.insert_resource(Outcome(Some(verdict)));
        } else {
            clock.next_phase(&self.setup.phases);
            if clock.phase == 0 {
                self.world.resource_mut::<Memo<R>>().begin_turn(clock.turn);
            }
            self.world.insert_resource(clock);
            let step = self.sequences.first_step(clock, self.setup.first);
            self.world.resource_mut::<Agenda<R>>().0.push(step);
        }
    }
}

impl<R: Handled> Battle<R> {
    /// Carries out an act of the umpire's hand, and logs it. One that fails changes nothing.
    pub fn intervene(&mut self, act: &Act) -> Result<(), HandRefusal> {
        let (snapshot, touch) = act.on(&self.view(Viewer::Both), self.snapshot())?;
        let (dice, events) = (self.world.resource::<Dice>().clone(), self.collect_events());
        self.set_out(snapshot, dice);
        self.world.insert_resource(Log(events));
        self.record(None, Happening::Hand(touch));
        Ok(())
    }
}
