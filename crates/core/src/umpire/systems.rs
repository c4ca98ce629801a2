//! What the umpire lends to a rule set's systems.

use std::sync::Arc;

use bevy_ecs::{prelude::*, system::SystemParam};

use super::{Clock, Defeat, Event, Rules, Setup, Sight, Tidings, event::Happening, fog::FogOfWar};
use crate::{
    chance::Dice,
    table::{CommandId, CourierId, Point, Side},
};

#[derive(Resource)]
pub(super) struct SharedSetup<R: Rules>(pub Arc<Setup<R>>);

/// The steps still to do in this phase, with the next one last.
#[derive(Resource)]
pub(super) struct Agenda<R: Rules>(pub Vec<R::Step>);

/// The step being carried out, and its answer if it was a decision.
#[derive(Resource)]
pub(super) struct InHand<R: Rules>(pub Option<(R::Step, Option<R::Answer>)>);

/// The events that nobody has collected yet.
#[derive(Resource)]
pub(super) struct Log<R: Rules>(pub Vec<Event<R>>);

#[derive(SystemParam)]
pub struct Umpire<'w, R: Rules> {
    pub dice: ResMut<'w, Dice>,
    pub clock: ResMut<'w, Clock>,
    setup: Res<'w, SharedSetup<R>>,
    in_hand: ResMut<'w, InHand<R>>,
    agenda: ResMut<'w, Agenda<R>>,
    log: ResMut<'w, Log<R>>,
    fog: ResMut<'w, FogOfWar<R>>,
}

impl<R: Rules> Umpire<'_, R> {
    pub fn setup(&self) -> Arc<Setup<R>> {
        Arc::clone(&self.setup.0)
    }

    /// The step being carried out.
    pub fn step(&self) -> &R::Step {
        &self.in_hand.0.as_ref().expect("a stage runs only for a step").0
    }

    /// The answer to the step in hand. It has already been checked.
    pub fn take_answer(&mut self) -> Option<R::Answer> {
        self.in_hand.0.as_mut()?.1.take()
    }

    /// Puts steps at the top of the agenda, to be done in the order given.
    pub fn next(
        &mut self,
        steps: impl IntoIterator<Item = R::Step, IntoIter: DoubleEndedIterator>,
    ) {
        self.agenda.0.extend(steps.into_iter().rev());
    }

    /// Tells both sides.
    pub fn announce(&mut self, side: Side, event: R::Event) {
        self.proclaim(Some(side), event);
    }

    /// Tells both sides of something that may be neither's doing.
    pub fn proclaim(&mut self, side: Option<Side>, event: R::Event) {
        self.record(side, false, Happening::Rule(event));
    }

    /// Tells only `side`.
    pub fn confide(&mut self, side: Side, event: R::Event) {
        self.record(Some(side), true, Happening::Rule(event));
    }

    /// Tells both sides of a command that is beaten in the course of a turn.
    pub fn report(&mut self, defeat: Defeat) {
        self.record(Some(defeat.side(&self.setup.0)), false, Happening::Defeat(defeat));
    }

    fn record(&mut self, side: Option<Side>, secret: bool, what: Happening<R>) {
        let Clock { turn, phase, .. } = *self.clock;
        self.log.0.push(Event { turn, phase, side, secret, witnesses: None, what });
    }
}

/// The fog, as it bears on the rules.
impl<R: Rules> Umpire<'_, R> {
    pub fn sight(&self) -> Sight {
        let fog = self.setup.0.fog().filter(|_| self.fog.0.is_some());
        fog.map_or(Sight::Table, |(_, values)| values.sight)
    }

    /// The id of a courier who is about to ride. With no `sender`, he is from the side's commander.
    pub fn number_courier(&mut self, sender: Option<CommandId>, to: CommandId) -> CourierId {
        let in_turn = self.clock.number_courier();
        let fog = self.fog.0.as_mut();
        fog.and_then(|fog| fog.number_courier(sender, to, &self.setup.0)).unwrap_or(in_turn)
    }

    /// The place where a courier's man was thought to be, while he must still ride there. He is
    /// `at` one place, and his man is at another unless he has left the battle.
    pub fn lead(&mut self, courier: CourierId, at: Point, man: Option<Point>) -> Option<Point> {
        self.fog.0.as_mut()?.lead((courier, at), man, &self.setup.0)
    }

    pub fn has_lead(&self, courier: CourierId) -> bool {
        self.fog.0.as_ref().is_some_and(|fog| fog.has_lead(courier))
    }

    /// A courier has followed his lead as far as he can. From now on he follows his man's trail.
    pub fn search(&mut self, side: Side, courier: CourierId) {
        let Some(fog) = &mut self.fog.0 else { return };
        fog.drop_lead(courier);
        self.record(Some(side), true, Happening::Tidings(Tidings::Searches(courier)));
    }
}
