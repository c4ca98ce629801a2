//! A whole battle as one value, and the part of it that a player may see.
//!
//! In a view, cards that are face down are sorted among their places, wherever they lie. So it
//! still adds up, and gives true odds.

use std::{ops::Deref, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{BattleTypes, Clock, Decision, Holders, Marker, Rules, Setup, Step, Verdict, Viewer};
use crate::{
    chance::DiceMark,
    table::{AnyRules, Forces, Side, Whereabouts},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Snapshot<R: BattleTypes = AnyRules> {
    pub clock: Clock,
    /// The steps still to do in this phase, with the next one last.
    pub agenda: Vec<R::Step>,
    /// `None` in a view.
    pub dice: Option<DiceMark>,
    pub forces: Forces<R>,
    pub state: R::State,
    pub holders: Holders,
    pub markers: Vec<Marker>,
    pub verdict: Option<Verdict>,
}

impl<R: BattleTypes> Snapshot<R> {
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
}

/// A snapshot with the dice, the order of the decks and others' secrets blanked. It is all that
/// the screen and the computer players are ever given.
#[derive(Clone, Debug)]
pub struct View<R: BattleTypes = AnyRules> {
    pub setup: Arc<Setup<R>>,
    pub viewer: Viewer,
    pub(super) snapshot: Snapshot<R>,
}

impl<R: Rules> View<R> {
    pub fn new(setup: Arc<Setup<R>>, mut snapshot: Snapshot<R>, viewer: Viewer) -> Self {
        snapshot.dice = None;
        let hidden = |side| !viewer.knows_secrets_of(side);
        let couriers = snapshot.forces.couriers.iter_mut();
        for courier in
            couriers.filter(|courier| R::INFO.messages_are_secret && hidden(courier.side))
        {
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

impl<R: BattleTypes> Deref for View<R> {
    type Target = Snapshot<R>;
    fn deref(&self) -> &Snapshot<R> {
        &self.snapshot
    }
}
