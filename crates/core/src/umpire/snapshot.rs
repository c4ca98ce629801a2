//! A whole battle as one value, and the part of it that a player may see.
//!
//! In a view, cards that are face down are sorted among their places, wherever they lie. So it
//! still adds up, and gives true odds.

use std::{
    fmt,
    ops::Deref,
    sync::{Arc, OnceLock},
};

use serde::{Deserialize, Serialize};

use super::{
    BattleTypes, Clock, Decision, Fog, Holders, Horizons, Knowledge, Lifted, Marker, Rules, Setup,
    Step, Verdict, Viewer,
};
use crate::{
    chance::DiceMark,
    table::{AnyRules, CommandId, Forces, Side, Whereabouts},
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
    /// `None` in a view, and when players see the whole table.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fog: Option<Fog<R>>,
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

/// A snapshot with the dice, the order of the decks and others' secrets blanked. In a fog, it is
/// the table as the viewer believes it to be. It is all that the screen and the computer players
/// are ever given.
#[derive(Clone)]
pub struct View<R: BattleTypes = AnyRules> {
    pub setup: Arc<Setup<R>>,
    pub viewer: Viewer,
    /// `None` unless the viewer is in a fog.
    pub knowledge: Option<Arc<Knowledge>>,
    /// There are some only if it is for a side's subordinates, each of whom is held to his own.
    pub horizons: Option<Arc<Horizons>>,
    pub(super) snapshot: Snapshot<R>,
    pub(super) field: OnceLock<R::Field>,
}

impl<R: Rules> View<R> {
    pub fn new(setup: Arc<Setup<R>>, mut snapshot: Snapshot<R>, viewer: Viewer) -> Self {
        let fog = snapshot.fog.take();
        Self::through(fog.as_ref(), setup, snapshot, viewer)
    }

    pub(super) fn for_subordinates(setup: Arc<Setup<R>>, table: Snapshot<R>, side: Side) -> Self {
        let horizons = Fog::horizons(side, &table.forces, &setup).map(Arc::new);
        Self { horizons, ..Self::through(None, setup, table, Viewer::Side(side)) }
    }

    pub(super) fn through(
        fog: Option<&Fog<R>>,
        setup: Arc<Setup<R>>,
        mut snapshot: Snapshot<R>,
        viewer: Viewer,
    ) -> Self {
        let knowledge = fog.and_then(|fog| fog.cloud(&mut snapshot, viewer, &setup)).map(Arc::new);
        snapshot.dice = None;
        let hidden = |side| !viewer.knows_secrets_of(side);
        if R::INFO.messages_are_secret {
            for courier in snapshot.forces.couriers.iter_mut().filter(|it| hidden(it.side)) {
                courier.message = None;
            }
        }
        let officers = snapshot.forces.officers.iter_mut().filter(|officer| hidden(officer.side));
        for rider in officers.filter_map(|officer| officer.rider.as_mut()) {
            rider.bound_for = None;
        }
        R::conceal(&mut snapshot, viewer, &setup.values);
        Self { setup, viewer, knowledge, horizons: None, snapshot, field: OnceLock::new() }
    }
}

impl<R: BattleTypes> View<R> {
    /// Its pieces, as the rules read them.
    pub fn field(&self) -> &R::Field {
        self.field.get_or_init(|| R::Field::lift(&self.setup, self.clock.turn, &self.forces))
    }

    /// Whether it is that of a commander who has only his own eyes and his reports.
    pub fn is_from_the_saddle(&self) -> bool {
        self.knowledge.as_ref().is_some_and(|it| it.is_from_the_saddle())
    }

    /// How many turns old the viewer's news of a command is. `None` if it is in sight.
    pub fn age_of(&self, id: CommandId) -> Option<u16> {
        self.knowledge.as_ref()?.age_of(id)
    }
}

/// The field is left out, for it only repeats the pieces.
impl<R: BattleTypes> fmt::Debug for View<R> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { setup, viewer, knowledge, horizons, snapshot, field: _ } = self;
        (setup, viewer, knowledge, horizons, snapshot).fmt(f)
    }
}

impl<R: BattleTypes> Deref for View<R> {
    type Target = Snapshot<R>;
    fn deref(&self) -> &Snapshot<R> {
        &self.snapshot
    }
}
