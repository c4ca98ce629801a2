//! Reinforcements that come on at the places which the scenario gives them.

use galloper_core::{
    table::{CommandId, Point, Whereabouts},
    umpire::CommandSetup,
};

use super::Marching;
use crate::common::{CLEARANCE, Field};

impl<R: Marching> Field<R> {
    pub fn is_due(&self, command: &CommandSetup<R>) -> bool {
        self.leader(command.id).whereabouts == Whereabouts::Awaited && command.arrives <= self.turn
    }

    /// Brings a command on near `wanted`, on the same bank as `gate` and clear of the enemy. Says
    /// whether there was room.
    pub fn enter(&mut self, command: &CommandSetup<R>, [gate, wanted]: [Point; 2]) -> bool {
        let (ground, enemy) = (self.setup.ground.clone(), self.crowd(command.side.enemy()));
        let suits = |spot| !ground.river_between(gate, spot) && !enemy.reaches(spot, CLEARANCE);
        self.bring_on(command, wanted, suits).is_some()
    }

    /// Brings on every command that is due. Returns each, with whether it had to wait.
    pub fn reinforce(&mut self) -> Vec<(CommandId, bool)> {
        let setup = self.setup.clone();
        let arrivals = setup.commands.iter().filter_map(|command| {
            let post = command.post.filter(|_| self.is_due(command))?;
            Some((command.id, !self.enter(command, [post; 2])))
        });
        arrivals.collect()
    }
}
