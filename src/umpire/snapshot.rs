//! A whole battle as one value, and the part of it that a player may see.

use std::{collections::BTreeSet, ops::Deref, sync::Arc};

use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::{Clock, Decision, Holders, Rules, Setup, Step, Verdict, Viewer};
use crate::{
    chance::DiceMark,
    table::{Forces, Side, Whereabouts},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Snapshot<R: Rules> {
    pub clock: Clock,
    /// The steps still to do in this phase, with the next one last.
    pub agenda: Vec<R::Step>,
    /// `None` in a view.
    pub dice: Option<DiceMark>,
    pub forces: Forces<R>,
    pub state: R::State,
    pub holders: Holders,
    pub verdict: Option<Verdict>,
}

/// Why a snapshot cannot be a battle of this scenario.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum Unsound {
    #[error("it has no dice, so it is only one player's view")]
    NoDice,
    #[error("its turn or phase is not in the turn sequence")]
    Clock,
    #[error("it is unfinished but has nothing to do next")]
    EmptyAgenda,
    #[error("its pieces or objectives are not those of the scenario")]
    Pieces,
    #[error("a stand is off the table or in a river")]
    Stand,
}

impl<R: Rules> Snapshot<R> {
    /// The step that comes next, unless the battle is over.
    pub fn next_step(&self) -> Option<&R::Step> {
        self.agenda.last()
    }

    pub fn decision(&self) -> Option<Decision> {
        self.next_step()?.decision()
    }

    /// Where each command is, for judging goals.
    pub fn whereabouts(&self) -> Vec<(Side, Whereabouts)> {
        self.forces.commands.iter().map(|command| (command.side, command.whereabouts)).collect()
    }

    /// Checks the snapshot against its scenario, and returns its dice.
    pub(super) fn audit(&self, setup: &Setup<R>) -> Result<DiceMark, Unsound> {
        let require = |holds: bool, fault| if holds { Ok(()) } else { Err(fault) };
        let Clock { turn, phase, .. } = self.clock;
        let in_sequence =
            turn <= setup.victory.turn_limit && phase < self.clock.phases::<R>().len();
        require(in_sequence, Unsound::Clock)?;
        require(self.verdict.is_some() == self.agenda.is_empty(), Unsound::EmptyAgenda)?;

        let (ours, mustered) = (&self.forces, setup.muster());
        let commands = |forces: &Forces<R>| -> BTreeSet<_> {
            forces.commands.iter().map(|command| (command.id, command.side as u8)).collect()
        };
        let stands = |forces: &Forces<R>| -> BTreeSet<_> {
            let units = forces.commands.iter().flat_map(|c| c.units.iter().map(|u| (c.id, u)));
            units.flat_map(|(c, u)| u.stands.iter().map(move |s| (c, u.id, s.id))).collect()
        };
        let known = ours.commands.len() == mustered.commands.len()
            && self.holders.0.len() == setup.victory.objectives.len()
            && commands(ours) == commands(&mustered)
            && stands(ours).is_subset(&stands(&mustered))
            && ours.officers.iter().all(|o| mustered.officers.iter().any(|m| m.id == o.id));
        require(known, Unsound::Pieces)?;

        let mut bases = ours.commands.iter().flat_map(|command| command.bases());
        require(bases.all(|base| setup.ground.bears(&base)), Unsound::Stand)?;
        self.dice.ok_or(Unsound::NoDice)
    }
}

/// A snapshot with the dice, the order of the decks and others' secrets blanked. It is all that
/// the screen and the computer players are ever given.
#[derive(Clone, Debug)]
pub struct View<R: Rules> {
    pub setup: Arc<Setup<R>>,
    pub viewer: Viewer,
    snapshot: Snapshot<R>,
}

impl<R: Rules> View<R> {
    pub(super) fn new(setup: Arc<Setup<R>>, mut snapshot: Snapshot<R>, viewer: Viewer) -> Self {
        snapshot.dice = None;
        let hidden = |side| !viewer.knows_secrets_of(side);
        let couriers = snapshot.forces.couriers.iter_mut();
        for courier in couriers.filter(|courier| R::MESSAGES_ARE_SECRET && hidden(courier.side)) {
            courier.message = None;
        }
        let officers = snapshot.forces.officers.iter_mut().filter(|officer| hidden(officer.side));
        for rider in officers.filter_map(|officer| officer.rider.as_mut()) {
            rider.bound_for = None;
        }
        R::conceal(&mut snapshot, viewer, &setup.values);
        Self { setup, viewer, snapshot }
    }
}

impl<R: Rules> Deref for View<R> {
    type Target = Snapshot<R>;
    fn deref(&self) -> &Snapshot<R> {
        &self.snapshot
    }
}
