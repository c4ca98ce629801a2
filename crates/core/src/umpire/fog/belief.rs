//! What one side's commander takes to be so.

use std::{collections::BTreeSet, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{Fogged, Quarter, errands::Errand, eyesight::Silhouette};
use crate::{
    table::{Command, CommandId, CourierId, Forces, Point, Side, is_usual},
    umpire::{BattleTypes, Holders, Rules, Setup},
};

/// A turn, and a phase of it.
pub(super) type Date = (u16, usize);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub(super) struct Belief<R: BattleTypes> {
    /// Where he is, or last was.
    pub eye: Point,
    /// The last that he knew of each command, at the index of its id. `None` while it is in sight.
    pub sightings: Vec<Option<Sighting<R>>>,
    /// Those that a fight has given away, until the phase ends.
    pub revealed: BTreeSet<CommandId>,
    /// Who held each objective, and when.
    pub holders: Vec<(Date, Option<Side>)>,
    pub errands: Vec<Errand<R>>,
    /// The riders in sight who are not his own couriers, each with the id that he knows him by.
    pub riders: Vec<(CourierId, CourierId)>,
    /// The gunfire of this turn and the last.
    pub gunfire: Vec<(u16, Quarter)>,
    /// His own counts, for the battle's would tell him what others have done.
    pub riders_seen: u32,
    pub couriers_sent: u32,
    pub decisions: u32,
}

/// A command as it was at one time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub(super) struct Sighting<R: BattleTypes> {
    pub date: Date,
    pub command: Arc<Command<R>>,
    pub officer: Option<Point>,
    /// The leader who wrote of it, unless the commander saw it himself.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub reported_by: Option<CommandId>,
    /// Whether the place has since been seen to be empty.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub has_moved_on: bool,
}

impl<R: Rules> Sighting<R> {
    pub fn new(
        id: CommandId,
        date: Date,
        forces: &Forces<R>,
        (rules, setup): (&dyn Fogged<R>, &Setup<R>),
    ) -> Self {
        let mut command = forces.commands[id.index()].clone();
        let officer = forces.place_of_officer(setup.command(id).officer);
        rules.as_remembered(&mut command, officer);
        Self { date, command: Arc::new(command), officer, reported_by: None, has_moved_on: false }
    }

    pub fn silhouette(&self) -> Option<Silhouette> {
        Silhouette::of(&self.command, self.officer)
    }
}

impl<R: Rules> Belief<R> {
    pub fn new(side: Side, setup: &Setup<R>, holders: &Holders) -> Self {
        Self {
            eye: setup.armies[side].headquarters,
            sightings: vec![None; setup.commands.len()],
            revealed: BTreeSet::new(),
            holders: holders.0.iter().map(|&holder| ((0, 0), holder)).collect(),
            errands: Vec::new(),
            riders: Vec::new(),
            gunfire: Vec::new(),
            riders_seen: 0,
            couriers_sent: 0,
            decisions: 0,
        }
    }

    pub fn is_in_sight(&self, id: CommandId) -> bool {
        self.sightings[id.index()].is_none()
    }

    /// A command as he knows it, and where its leader is.
    pub fn command<'a>(
        &'a self,
        id: CommandId,
        forces: &'a Forces<R>,
        setup: &Setup<R>,
    ) -> (&'a Command<R>, Option<Point>) {
        match &self.sightings[id.index()] {
            Some(sighting) => (&sighting.command, sighting.officer),
            None => {
                (&forces.commands[id.index()], forces.place_of_officer(setup.command(id).officer))
            }
        }
    }

    /// Takes a sighting in, unless he knows better.
    pub fn learn(&mut self, news: Sighting<R>) {
        if let Some(known) = &mut self.sightings[news.command.id.index()]
            && known.date <= news.date
        {
            *known = news;
        }
    }

    pub fn learn_holder(&mut self, objective: usize, date: Date, holder: Option<Side>) {
        if self.holders[objective].0 <= date {
            self.holders[objective] = (date, holder);
        }
    }

    /// Notes which commands are no longer where they were before a date, because somebody has
    /// looked there and not found them.
    pub fn rule_out(&mut self, before: Date, is_seen: impl Fn(Point) -> bool) {
        let standing = self.sightings.iter_mut().flatten();
        for sighting in standing.filter(|it| !it.has_moved_on && it.date < before) {
            sighting.has_moved_on =
                sighting.silhouette().is_some_and(|it| it.middles.iter().any(|&at| is_seen(at)));
        }
    }
}
