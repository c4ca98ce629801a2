//! Everything about a battle that play never changes: a checked scenario, ready to fight.

use std::sync::Arc;

use super::{Rules, Victory};
use crate::table::{
    Arm, Basing, Command, CommandId, Edge, Forces, Ground, Junction, Officer, OfficerId, PerSide,
    Piece, Point, Rider, RidingMap, Side, Stand, StandId, Unit, UnitId, Whereabouts,
};

#[derive(Debug)]
pub struct Setup<R: Rules> {
    pub title: String,
    pub briefing: String,
    pub ground: Arc<Ground>,
    pub riding: RidingMap,
    pub basing: Basing,
    pub armies: PerSide<Army>,
    /// In order of id.
    pub commands: Vec<CommandSetup<R>>,
    /// The side that moves first.
    pub first: Side,
    pub victory: Victory,
    pub values: R::Values,
}

#[derive(Clone, Debug)]
pub struct Army {
    pub name: String,
    pub briefing: String,
    /// The colour of its coats: red, green and blue.
    pub colour: [u8; 3],
    pub baseline: Edge,
    pub commander: String,
    /// Where its commander starts.
    pub headquarters: Point,
    /// The junctions at which its commands may enter.
    pub entries: Vec<Junction>,
}

#[derive(Clone, Debug)]
pub struct CommandSetup<R: Rules> {
    pub id: CommandId,
    pub side: Side,
    pub name: String,
    pub leader: R::Leader,
    /// The first turn on which it may enter.
    pub arrives: u16,
    pub units: Vec<UnitSetup>,
}

#[derive(Clone, Debug)]
pub struct UnitSetup {
    pub id: UnitId,
    pub name: String,
    pub arm: Arm,
    pub stands: u8,
}

impl<R: Rules> Setup<R> {
    pub fn command(&self, id: CommandId) -> &CommandSetup<R> {
        &self.commands[id.0 as usize]
    }

    /// A unit, and the command that it belongs to.
    pub fn unit(&self, id: UnitId) -> (&CommandSetup<R>, &UnitSetup) {
        let mut units = self.commands.iter().flat_map(|c| c.units.iter().map(move |u| (c, u)));
        units.find(|(_, unit)| unit.id == id).expect("every unit is in the order of battle")
    }

    /// What to call a piece.
    pub fn name(&self, piece: Piece) -> String {
        match piece {
            Piece::Command(id) => self.command(id).name.clone(),
            Piece::Unit(id) => {
                let (command, unit) = self.unit(id);
                format!("{}'s {}", command.name, unit.name)
            }
            Piece::Officer(OfficerId(id)) => match Side::BOTH.get(id as usize) {
                Some(&side) => self.armies[side].commander.clone(),
                None => self.commands[id as usize - Side::BOTH.len()].name.clone(),
            },
            Piece::Courier(id) => format!("Courier {}", id.0),
        }
    }

    /// The pieces as the battle finds them: the two commanders on the table, and all else to come.
    pub(super) fn muster(&self) -> Forces<R> {
        let mut stands = (0..).map(|id| Stand { id: StandId(id), base: None });
        let mut unit = |unit: &UnitSetup| Unit {
            id: unit.id,
            arm: unit.arm,
            troops: R::first_troops(unit, &self.values),
            stands: stands.by_ref().take(unit.stands.into()).collect(),
        };
        let commands = self.commands.iter().map(|command| Command {
            id: command.id,
            side: command.side,
            whereabouts: Whereabouts::Awaited,
            standing: R::first_standing(command),
            units: command.units.iter().map(&mut unit).collect(),
        });
        let commanders =
            Side::BOTH.map(|side| (side, None, Some(Rider::at(self.armies[side].headquarters))));
        let leaders = self.commands.iter().map(|command| (command.side, Some(command.id), None));
        let officers = (0..)
            .zip(commanders.into_iter().chain(leaders))
            .map(|(id, (side, leads, rider))| Officer { id: OfficerId(id), side, leads, rider });
        Forces { commands: commands.collect(), officers: officers.collect(), couriers: Vec::new() }
    }
}
