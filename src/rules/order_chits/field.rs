//! The field: every piece as a plain value that knows its shape, for the rules to read and change.

use std::sync::Arc;

use bevy_math::Vec2;

use super::{Courier, Forces, Leader, Pieces, Regiment, Setup, Umpire, Values, View, event::Who};
use crate::table::{Body, CommandId, Crowd, Inches, Side, Stand, UnitId, Whereabouts};

#[derive(Clone)]
pub struct Field {
    pub setup: Arc<Setup>,
    pub turn: u16,
    /// The units on the table, in order of id.
    pub regiments: Vec<Regiment>,
    /// Every command, at the index of its id.
    pub leaders: Vec<Leader>,
    pub couriers: Vec<Courier>,
    as_found: Forces,
}

impl Field {
    pub fn seen_in(view: &View) -> Self {
        Self::new(Arc::clone(&view.setup), view.clock.turn, view.forces.clone())
    }

    /// Reads the table, for a stage to change and then put back.
    pub(super) fn lift(umpire: &Umpire, pieces: &Pieces) -> Self {
        Self::new(umpire.setup(), umpire.clock.turn, pieces.forces())
    }

    fn new(setup: Arc<Setup>, turn: u16, forces: Forces) -> Self {
        let (mut regiments, mut leaders) = (Vec::new(), Vec::new());
        for command in &forces.commands {
            let (id, side, listed) = (command.id, command.side, setup.command(command.id));
            let officer = forces.officers.iter().find(|officer| officer.id == listed.officer);
            let at = officer.and_then(|officer| Some(officer.rider?.at));
            leaders.push(Leader {
                id,
                side,
                whereabouts: command.whereabouts,
                at,
                standing: command.standing.clone(),
            });
            regiments.extend(command.units.iter().filter_map(|unit| {
                let bases: Vec<_> =
                    unit.stands.iter().map(|stand| stand.base).collect::<Option<_>>()?;
                let listed = listed.units.iter().find(|listed| listed.id == unit.id)?;
                Some(Regiment {
                    id: unit.id,
                    command: id,
                    side,
                    arm: unit.arm,
                    profile: listed.profile,
                    mustered: listed.stands,
                    troops: unit.troops.clone(),
                    body: Body::new(unit.troops.formation.shape(), bases),
                })
            }));
        }
        Self {
            setup,
            turn,
            regiments,
            leaders,
            couriers: forces.couriers.clone(),
            as_found: forces,
        }
    }

    /// Writes back whatever has changed.
    pub(super) fn put_back(mut self, pieces: &mut Pieces) {
        self.strike_off_empty_commands();
        for (was, leader) in self.as_found.commands.iter().zip(&self.leaders) {
            let mut command = was.clone();
            (command.whereabouts, command.standing) = (leader.whereabouts, leader.standing.clone());
            command.units.retain_mut(|unit| {
                let Some(regiment) = self.regiment(unit.id) else {
                    return leader.whereabouts == Whereabouts::Awaited;
                };
                let stands = unit.stands.iter().zip(regiment.body.stands());
                unit.stands =
                    stands.map(|(stand, &base)| Stand { base: Some(base), ..*stand }).collect();
                unit.troops = regiment.troops.clone();
                true
            });
            let officer = self.as_found.officers.iter().find(|o| o.leads == Some(leader.id));
            if command != *was || officer.and_then(|officer| Some(officer.rider?.at)) != leader.at {
                pieces.put_back(&command, leader.at);
            }
        }
        if self.couriers != self.as_found.couriers {
            pieces.put_back_couriers(self.couriers);
        }
    }

    /// A leader with nobody left under him leaves the field, unless he commands the side.
    fn strike_off_empty_commands(&mut self) {
        for listed in Arc::clone(&self.setup).commands.iter().rev().filter(|c| c.superior.is_some())
        {
            let is_empty = self.of_command(listed.id).next().is_none()
                && self.subordinates(listed.id).next().is_none();
            let leader = self.leader_mut(listed.id);
            if is_empty && leader.whereabouts == Whereabouts::OnTable {
                (leader.whereabouts, leader.at, leader.standing.pending) =
                    (Whereabouts::Destroyed, None, None);
            }
        }
    }

    pub fn values(&self) -> &Values {
        &self.setup.values
    }

    /// The direction of a side's advance.
    pub fn forward(&self, side: Side) -> Vec2 {
        self.setup.armies[side].baseline.inward()
    }

    pub fn leader(&self, id: CommandId) -> &Leader {
        &self.leaders[id.0 as usize]
    }

    pub(super) fn leader_mut(&mut self, id: CommandId) -> &mut Leader {
        &mut self.leaders[id.0 as usize]
    }

    /// A side's commands that are still in the battle, from the top of the chain down.
    pub fn leaders_of(&self, side: Side) -> impl Iterator<Item = &Leader> + Clone {
        self.leaders
            .iter()
            .filter(move |leader| leader.side == side && leader.whereabouts.in_play())
    }

    /// The commands still in the battle that answer directly to one.
    pub fn subordinates(&self, id: CommandId) -> impl Iterator<Item = &Leader> + Clone {
        let listed = self.setup.subordinates(id).map(|command| self.leader(command.id));
        listed.filter(|leader| leader.whereabouts.in_play())
    }

    pub fn superior(&self, id: CommandId) -> Option<&Leader> {
        self.setup.command(id).superior.map(|superior| self.leader(superior))
    }

    /// Whether a command is a division or a corps, rather than a brigade.
    pub fn is_higher_command(&self, id: CommandId) -> bool {
        self.setup.subordinates(id).next().is_some()
    }

    pub fn who(&self, id: CommandId) -> Who {
        Who { command: id, succession: self.leader(id).standing.succession }
    }

    pub fn regiment(&self, id: UnitId) -> Option<&Regiment> {
        self.index_of(id).map(|index| &self.regiments[index])
    }

    pub(super) fn regiment_mut(&mut self, id: UnitId) -> Option<&mut Regiment> {
        self.index_of(id).map(|index| &mut self.regiments[index])
    }

    pub(super) fn index_of(&self, id: UnitId) -> Option<usize> {
        self.regiments.binary_search_by_key(&id, |regiment| regiment.id).ok()
    }

    pub fn of_side(&self, side: Side) -> impl Iterator<Item = &Regiment> + Clone {
        self.regiments.iter().filter(move |regiment| regiment.side == side)
    }

    /// A command's own units.
    pub fn of_command(&self, id: CommandId) -> impl Iterator<Item = &Regiment> + Clone {
        self.regiments.iter().filter(move |regiment| regiment.command == id)
    }

    /// Those of a command's own units that need a chit. One in rout takes none.
    pub fn in_hand(&self, id: CommandId) -> impl Iterator<Item = &Regiment> + Clone {
        self.of_command(id).filter(|regiment| !regiment.is_routed())
    }

    /// A command's own units, and those of all the commands under it.
    pub fn under(&self, id: CommandId) -> impl Iterator<Item = &Regiment> + Clone {
        self.regiments
            .iter()
            .filter(move |unit| self.setup.chain(unit.command).any(|above| above == id))
    }

    pub fn crowd(&self, side: Side) -> Crowd {
        self.of_side(side).map(|regiment| regiment.body.blocks().iter().copied()).collect()
    }

    /// The unit of `side`'s enemy that is nearest to a body, and the gap between them.
    pub fn nearest_enemy(&self, side: Side, body: &Body) -> Option<(&Regiment, Inches)> {
        self.of_side(side.enemy()).fold(None, |nearest, enemy| {
            let least = nearest.map_or(Inches::ENDLESS, |(_, gap)| gap);
            let gap = (body.at_least(&enemy.body) < least).then(|| body.gap(&enemy.body));
            gap.filter(|&gap| gap < least).map(|gap| (enemy, gap)).or(nearest)
        })
    }

    pub fn gap_to_enemy(&self, side: Side, body: &Body) -> Inches {
        self.nearest_enemy(side, body).map_or(Inches::ENDLESS, |(_, gap)| gap)
    }

    /// Whether a body could stand here, clear of every unit but `own`.
    pub fn has_room_for(&self, body: &Body, own: UnitId) -> bool {
        body.has_footing(&self.setup.ground)
            && !self.regiments.iter().any(|other| other.id != own && other.body.overlaps(body))
    }
}
