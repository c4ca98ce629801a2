//! The field: every piece as a plain value that knows its shape, for the rules to read and change.

use std::sync::Arc;

use bevy_math::Vec2;

use super::Deployed;
use crate::{
    table::{
        Arm, Body, Command, CommandId, Courier, Crowd, Forces, Inches, Officer, Pieces, Point,
        Rider, Shape, Side, Stand, StandId, UnitId, Whereabouts,
    },
    umpire::{Setup, Umpire, View},
};

#[derive(Clone)]
pub struct Field<R: Deployed> {
    pub setup: Arc<Setup<R>>,
    pub turn: u16,
    /// The units on the table, in order of id.
    pub regiments: Vec<Regiment<R>>,
    /// Every command, at the index of its id.
    pub leaders: Vec<Leader<R>>,
    pub couriers: Vec<Courier<R>>,
    as_found: Arc<Forces<R>>,
}

/// A unit on the table.
#[derive(Clone, Debug)]
pub struct Regiment<R: Deployed> {
    pub id: UnitId,
    pub command: CommandId,
    pub side: Side,
    pub arm: Arm,
    pub profile: R::Profile,
    /// How many stands it began with.
    pub mustered: u8,
    pub troops: R::Troops,
    pub body: Body,
}

/// A command on the field.
#[derive(Clone, Debug)]
pub struct Leader<R: Deployed> {
    pub id: CommandId,
    pub side: Side,
    pub whereabouts: Whereabouts,
    /// `None` if its officer is not on the table.
    pub at: Option<Point>,
    pub standing: R::Standing,
}

impl<R: Deployed> Regiment<R> {
    pub fn stands(&self) -> u8 {
        self.body.stands().len() as u8
    }

    pub fn is_in_file(&self) -> bool {
        self.body.shape() == Shape::File
    }
}

impl<R: Deployed> Field<R> {
    pub fn seen_in(view: &View<R>) -> Self {
        Self::new(Arc::clone(&view.setup), view.clock.turn, view.forces.clone())
    }

    /// Reads the table, for a stage to change and then put back.
    pub fn lift(umpire: &Umpire<R>, pieces: &Pieces<R>) -> Self {
        Self::new(umpire.setup(), umpire.clock.turn, pieces.forces())
    }

    pub(super) fn new(setup: Arc<Setup<R>>, turn: u16, forces: Forces<R>) -> Self {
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
                    body: Body::new(R::shape(&unit.troops), bases),
                })
            }));
        }
        Self {
            setup,
            turn,
            regiments,
            leaders,
            couriers: forces.couriers.clone(),
            as_found: Arc::new(forces),
        }
    }

    /// Writes back whatever has changed.
    pub fn put_back(mut self, pieces: &mut Pieces<R>) {
        self.strike_off_empty_commands();
        for (was, leader) in self.as_found.commands.iter().zip(&self.leaders) {
            let command = self.command_now(was);
            let officer = self.as_found.officers.iter().find(|o| o.leads == Some(leader.id));
            if command != *was || officer.and_then(|officer| Some(officer.rider?.at)) != leader.at {
                pieces.put_back(&command, leader.at);
            }
        }
        if self.couriers != self.as_found.couriers {
            pieces.put_back_couriers(self.couriers);
        }
    }

    /// The pieces as they now are.
    pub(super) fn into_forces(mut self) -> Forces<R> {
        self.strike_off_empty_commands();
        let officers = self.as_found.officers.iter().map(|&officer| {
            let at = officer.leads.and_then(|id| self.leader(id).at);
            Officer { rider: at.map(Rider::at), ..officer }
        });
        Forces {
            commands: self.as_found.commands.iter().map(|was| self.command_now(was)).collect(),
            officers: officers.collect(),
            couriers: self.couriers,
        }
    }

    fn command_now(&self, was: &Command<R>) -> Command<R> {
        let (leader, mut command) = (self.leader(was.id), was.clone());
        (command.whereabouts, command.standing) = (leader.whereabouts, leader.standing.clone());
        command.units.retain_mut(|unit| {
            let Some(regiment) = self.regiment(unit.id) else {
                return leader.whereabouts == Whereabouts::Awaited;
            };
            // Stands are lost from the end of the list, so one that is regained has its old id.
            let stands = (unit.stands[0].id.0..).map(StandId).zip(regiment.body.stands());
            unit.stands = stands.map(|(id, &base)| Stand { id, base: Some(base) }).collect();
            unit.troops = regiment.troops.clone();
            true
        });
        command
    }

    /// A leader with nobody left under him leaves the field, unless he commands the side.
    fn strike_off_empty_commands(&mut self) {
        for listed in Arc::clone(&self.setup).commands.iter().rev().filter(|c| c.superior.is_some())
        {
            let is_empty = self.of_command(listed.id).next().is_none()
                && self.subordinates(listed.id).next().is_none();
            let leader = self.leader_mut(listed.id);
            if is_empty && leader.whereabouts == Whereabouts::OnTable {
                (leader.whereabouts, leader.at) = (Whereabouts::Destroyed, None);
                R::strike_off(&mut leader.standing);
            }
        }
    }

    pub fn values(&self) -> &R::Values {
        &self.setup.values
    }

    /// The direction of a side's advance.
    pub fn forward(&self, side: Side) -> Vec2 {
        self.setup.armies[side].baseline.inward()
    }

    pub fn leader(&self, id: CommandId) -> &Leader<R> {
        &self.leaders[id.0 as usize]
    }

    pub fn leader_mut(&mut self, id: CommandId) -> &mut Leader<R> {
        &mut self.leaders[id.0 as usize]
    }

    /// A side's commands that are still in the battle, from the top of the chain down.
    pub fn leaders_of(&self, side: Side) -> impl Iterator<Item = &Leader<R>> + Clone {
        self.leaders
            .iter()
            .filter(move |leader| leader.side == side && leader.whereabouts.in_play())
    }

    /// The commands still in the battle that answer directly to one.
    pub fn subordinates(&self, id: CommandId) -> impl Iterator<Item = &Leader<R>> + Clone {
        let listed = self.setup.subordinates(id).map(|command| self.leader(command.id));
        listed.filter(|leader| leader.whereabouts.in_play())
    }

    pub fn superior(&self, id: CommandId) -> Option<&Leader<R>> {
        self.setup.command(id).superior.map(|superior| self.leader(superior))
    }

    /// Whether a command is a division or a corps, rather than a brigade.
    pub fn is_higher_command(&self, id: CommandId) -> bool {
        self.setup.subordinates(id).next().is_some()
    }

    pub fn regiment(&self, id: UnitId) -> Option<&Regiment<R>> {
        self.index_of(id).map(|index| &self.regiments[index])
    }

    pub fn regiment_mut(&mut self, id: UnitId) -> Option<&mut Regiment<R>> {
        self.index_of(id).map(|index| &mut self.regiments[index])
    }

    pub fn index_of(&self, id: UnitId) -> Option<usize> {
        self.regiments.binary_search_by_key(&id, |regiment| regiment.id).ok()
    }

    pub fn of_side(&self, side: Side) -> impl Iterator<Item = &Regiment<R>> + Clone {
        self.regiments.iter().filter(move |regiment| regiment.side == side)
    }

    /// A command's own units.
    pub fn of_command(&self, id: CommandId) -> impl Iterator<Item = &Regiment<R>> + Clone {
        self.regiments.iter().filter(move |regiment| regiment.command == id)
    }

    /// A command's own units, and those of all the commands under it.
    pub fn under(&self, id: CommandId) -> impl Iterator<Item = &Regiment<R>> + Clone {
        self.regiments
            .iter()
            .filter(move |unit| self.setup.chain(unit.command).any(|above| above == id))
    }

    pub fn crowd(&self, side: Side) -> Crowd {
        self.of_side(side).map(|regiment| regiment.body.blocks().iter().copied()).collect()
    }

    /// The unit of `side`'s enemy that is nearest to a body, and the gap between them.
    pub fn nearest_enemy(&self, side: Side, body: &Body) -> Option<(&Regiment<R>, Inches)> {
        self.of_side(side.enemy()).fold(None, |nearest, enemy| {
            let least = nearest.map_or(Inches::ENDLESS, |(_, gap)| gap);
            let gap = (body.at_least(&enemy.body) < least).then(|| body.gap(&enemy.body));
            gap.filter(|&gap| gap < least).map(|gap| (enemy, gap)).or(nearest)
        })
    }

    pub fn gap_to_enemy(&self, side: Side, body: &Body) -> Inches {
        self.nearest_enemy(side, body).map_or(Inches::ENDLESS, |(_, gap)| gap)
    }

    pub fn unit_name(&self, id: UnitId) -> String {
        self.setup.unit(id).1.name.clone()
    }
}
