//! Brigades and their Status Levels, and corps with their Command Points and reserve officers.

use bevy_ecs::component::Component;
use galloper_core::{
    chance::Deck,
    table::{Arm, CommandId, Inches, Point, Ranking, Side, Whereabouts, mean},
    umpire::CommandSetup,
};
use serde::{Deserialize, Serialize};

use super::{CommandCards, Cp, Field, Leader, Regiment, Setup, Values};

pub const BEST_STATUS: u8 = 4;
/// The most regiments that the article's brigade has.
const A_BRIGADE: u16 = 3;

/// What a scenario may say about a command.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Leader")]
pub struct Appointment {
    /// A brigade's first Status Level.
    pub status: Option<u8>,
    /// He commands a corps. The side's commander does for every brigade that is in no other.
    pub corps: bool,
}

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CommandState {
    /// `None` unless it is a brigade with a regiment left.
    pub status: Option<u8>,
    pub corps: Option<Corps>,
    /// Where its entry has been diced to be.
    pub gate: Option<Point>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Corps {
    pub deck: Deck<Cp>,
    /// From the highest card down.
    pub hand: Vec<Cp>,
    /// The reserve officers who are with the commander.
    pub reserve: u16,
    pub is_captured: bool,
}

fn regiments(command: &CommandSetup<CommandCards>) -> usize {
    command.units.iter().filter(|unit| unit.arm != Arm::Guns).count()
}

/// A brigade is a command with regiments of its own.
pub(super) fn is_brigade(command: &CommandSetup<CommandCards>) -> bool {
    regiments(command) > 0
}

fn may_be_corps(command: &CommandSetup<CommandCards>) -> bool {
    command.leader.corps || command.superior.is_none()
}

impl CommandState {
    pub(super) fn new(command: &CommandSetup<CommandCards>, values: &Values) -> Self {
        let corps = || Corps {
            deck: Deck::new(values.cp_deck.iter().copied()),
            hand: Vec::new(),
            reserve: 0,
            is_captured: false,
        };
        Self {
            status: is_brigade(command).then(|| command.leader.status.unwrap_or(values.status)),
            corps: may_be_corps(command).then(corps),
            gate: None,
        }
    }
}

impl Corps {
    pub fn points(&self) -> Cp {
        self.hand.iter().sum()
    }
}

fn corps_over(setup: &Setup, id: CommandId) -> CommandId {
    setup.chain(id).find(|&above| may_be_corps(setup.command(above))).expect("a chain has a top")
}

/// A side's commander whose brigades are all in other corps has none, and plays no part.
pub fn leads_corps(setup: &Setup, id: CommandId) -> bool {
    let mut brigades = setup.below(id).filter(|command| is_brigade(command));
    may_be_corps(setup.command(id)) && brigades.any(|brigade| corps_over(setup, brigade.id) == id)
}

impl Field {
    /// The corps that a command is in.
    pub fn corps_over(&self, id: CommandId) -> CommandId {
        corps_over(&self.setup, id)
    }

    pub fn corps(&self, id: CommandId) -> Option<&Corps> {
        self.leader(id).state.corps.as_ref().filter(|_| leads_corps(&self.setup, id))
    }

    pub(super) fn corps_mut(&mut self, id: CommandId) -> &mut Corps {
        self.leader_mut(id).state.corps.as_mut().expect("only a corps is asked for")
    }

    pub fn corps_of(&self, side: Side) -> impl Iterator<Item = (&Leader, &Corps)> {
        self.leaders_of(side).filter_map(|leader| Some((leader, self.corps(leader.id)?)))
    }

    /// The brigades of a corps that have a regiment left, each with its Status.
    pub fn brigades_in(&self, corps: CommandId) -> impl Iterator<Item = (&Leader, u8)> {
        let below = self.setup.below(corps).map(|it| self.leader(it.id));
        let brigades = below.filter_map(|at| Some((at, at.state.status?)));
        brigades.filter(move |(brigade, _)| self.corps_over(brigade.id) == corps)
    }

    /// Brigades that have yet to arrive do not count. One that did not begin with two or three
    /// regiments counts a third of its Status for each.
    pub fn total_status(&self, corps: CommandId) -> u16 {
        let present = self
            .brigades_in(corps)
            .filter(|(brigade, _)| brigade.whereabouts == Whereabouts::OnTable);
        let thirds = |id| match regiments(self.setup.command(id)) as u16 {
            2 => A_BRIGADE,
            regiments => regiments,
        };
        present.map(|(brigade, status)| u16::from(status) * thirds(brigade.id)).sum::<u16>()
            / A_BRIGADE
    }

    /// The brigade whose Status a unit has: its own or, for a lone battery, the nearest.
    pub fn brigade_of(&self, unit: &Regiment) -> Option<CommandId> {
        let is_brigade = |id: CommandId| self.leader(id).state.status.is_some();
        if is_brigade(unit.command) {
            return Some(unit.command);
        }
        let friends = self.of_side(unit.side).filter(|friend| is_brigade(friend.command));
        let regiments = friends.filter(|friend| friend.arm != Arm::Guns);
        regiments.least_by(|friend| friend.body.gap(&unit.body)).map(|friend| friend.command)
    }

    pub fn status_of(&self, unit: &Regiment) -> u8 {
        self.brigade_of(unit).and_then(|id| self.leader(id).state.status).unwrap_or(0)
    }

    /// The corps whose Command Points can be spent on a unit.
    pub fn paymaster(&self, unit: &Regiment) -> CommandId {
        let own = self.corps_over(unit.command);
        match self.corps(own) {
            Some(_) => own,
            None => self.brigade_of(unit).map_or(own, |brigade| self.corps_over(brigade)),
        }
    }

    /// A destroyed brigade counts for nothing. Any other's officers keep behind its middle
    /// regiment.
    pub(super) fn dress_brigades(&mut self) {
        const BEHIND: Inches = Inches(1.6);
        for index in 0..self.leaders.len() {
            let Leader { id, side, whereabouts, ref state, .. } = self.leaders[index];
            if state.status.is_none() || whereabouts != Whereabouts::OnTable {
                continue;
            }
            let regiments = self.of_command(id).filter(|unit| unit.arm != Arm::Guns);
            let centre = mean(regiments.clone().map(|unit| unit.body.centre()));
            let middle =
                centre.and_then(|at| regiments.least_by(|unit| unit.body.centre().distance(at)));
            let is_clear = |&spot: &Point| {
                self.setup.ground.bears_rider(spot)
                    && self
                        .about(side.enemy(), spot, BEHIND)
                        .all(|enemy| enemy.body.distance_to(spot) > BEHIND * 0.5)
            };
            let post = middle.map(|unit| {
                let (at, facing) = (unit.body.centre(), unit.body.pose().facing);
                let way = if unit.is_in_file() { -facing.perp() } else { -facing };
                [way, -way, way.perp() * 2.0]
                    .map(|way| at + way * BEHIND)
                    .into_iter()
                    .find(is_clear)
                    .unwrap_or(at)
            });
            if post.is_none() || post != self.leaders[index].at {
                let brigade = &mut self.leaders[index];
                brigade.at = post;
                brigade.state.status.take_if(|_| post.is_none());
            }
        }
    }
}

pub(super) fn inspect(command: &CommandSetup<CommandCards>) -> Vec<(Option<usize>, String)> {
    let (status, is_brigade) = (command.leader.status, is_brigade(command));
    let faults = [
        (
            is_brigade && may_be_corps(command),
            "commands a corps, so his regiments must be in brigades under him".to_owned(),
        ),
        (status > Some(BEST_STATUS), format!("has a `status` above {BEST_STATUS}, the highest")),
        (status.is_some() && !is_brigade, "has a `status`, and only a brigade has one".to_owned()),
        (
            command.diced_entry.is_some_and(|entry| entry.die < 2),
            "has a `die` with fewer than two faces".to_owned(),
        ),
    ];
    faults.into_iter().filter(|(is_so, _)| *is_so).map(|(_, fault)| (None, fault)).collect()
}
