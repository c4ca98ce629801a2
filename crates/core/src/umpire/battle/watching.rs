//! The runner's part in the fog: it has each step watched, and takes a commander's call for news.

use bevy_ecs::prelude::*;

use super::Battle;
use crate::{
    chance::Dice,
    table::{CommandId, Forces, Side},
    umpire::{
        Holders, NewsRefusal, Rules, Sight, Step,
        fog::{Fog, FogOfWar, Moment, Watch},
        require,
        systems::Log,
    },
};

/// What the watch needs of the time before a step.
pub(super) struct Before<R: Rules> {
    /// The pieces, if the step may move any.
    forces: Option<Forces<R>>,
    events: usize,
}

impl<R: Rules> Battle<R> {
    pub(super) fn fog(&self) -> Option<&Fog<R>> {
        self.world.resource::<FogOfWar<R>>().0.as_ref()
    }

    pub fn is_fogged(&self) -> bool {
        self.fog().is_some()
    }

    /// Whether the pending decision is not the player's, but is made by those on the spot.
    pub fn is_for_subordinates(&self) -> bool {
        let saddle =
            self.setup.fog().filter(|(_, it)| it.sight == Sight::Saddle && self.is_fogged());
        let step = self.agenda().last().filter(|step| step.decision().is_some());
        saddle.zip(step).is_some_and(|((rules, _), step)| rules.is_for_subordinates(step))
    }

    /// While a side's commander is being asked for orders, he may have a galloper stand by to ride
    /// to a command for news, or stand him down again.
    pub fn ask_for_news(
        &mut self,
        side: Side,
        of: CommandId,
        is_wanted: bool,
    ) -> Result<(), NewsRefusal> {
        let is_asked =
            self.decision().is_some_and(|it| it.side == side) && !self.is_for_subordinates();
        require(is_asked && self.clock().turn > 0, || NewsRefusal::NotNow)?;
        let forces = self.forces();
        let asked = self.with_watch(|watch, _| watch.ask_for_news(side, of, is_wanted, &forces));
        asked.unwrap_or(Err(NewsRefusal::NotNow))
    }

    /// `None` if there is nothing to watch. All of the opening is in the open.
    pub(super) fn before_step(&mut self, step: &R::Step) -> Option<Before<R>> {
        let (rules, _) = self.setup.fog().filter(|_| self.is_fogged() && self.clock().turn > 0)?;
        Some(self.before(rules.stirs(step)))
    }

    pub(super) fn before_phase_ends(&mut self) -> Option<Before<R>> {
        let is_last = self.clock().is_last_phase(&self.setup.phases);
        (self.fog()?.has_revealed_any() || is_last).then(|| self.before(true))
    }

    fn before(&mut self, may_stir: bool) -> Before<R> {
        let events = self.world.resource::<Log<R>>().0.len();
        Before { forces: may_stir.then(|| self.forces()), events }
    }

    /// Returns the pieces as they now are, if it has had to read them.
    pub(super) fn watch(&mut self, before: Before<R>) -> Option<Forces<R>> {
        let after = before.forces.is_some().then(|| self.forces());
        let mut events = self.world.resource_mut::<Log<R>>().0.split_off(before.events);
        if after.is_some() || !events.is_empty() {
            self.with_watch(|watch, world| {
                let forces = before.forces.as_ref().zip(after.as_ref()).map(Into::into);
                let moment = Moment { forces, state: world.resource(), holders: world.resource() };
                watch.witness(&moment, &mut events);
                world.resource_mut::<Log<R>>().0.append(&mut events);
            });
        }
        after
    }

    /// `goes_on` is whether the battle does.
    pub(super) fn watch_phase_end(&mut self, before: Before<R>, goes_on: bool) {
        self.with_watch(|watch, _| watch.end_phase());
        let is_turn_over = goes_on && self.clock().is_last_phase(&self.setup.phases);
        if let Some(forces) = self.watch(before).filter(|_| is_turn_over) {
            self.with_watch(|watch, world| {
                let holders = world.resource::<Holders>().clone();
                watch.end_turn(&forces, &holders, &mut world.resource_mut::<Dice>());
            });
        }
    }

    fn with_watch<T>(&mut self, work: impl FnOnce(&mut Watch<R>, &mut World) -> T) -> Option<T> {
        let mut fog = self.world.resource_mut::<FogOfWar<R>>().0.take()?;
        let done = Watch::new(&mut fog, &self.setup, self.clock()).map(|mut watch| {
            let done = work(&mut watch, &mut self.world);
            self.world.resource_mut::<Log<R>>().0.append(&mut watch.events);
            done
        });
        self.world.resource_mut::<FogOfWar<R>>().0 = Some(fog);
        done
    }
}
