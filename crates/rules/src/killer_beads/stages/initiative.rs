//! A bound opens: reinforcements come on, and the sides dice for who goes first.

use bevy_ecs::{resource::Resource, system::ResMut};
use galloper_core::table::{PerSide, Side};
use serde::{Deserialize, Serialize};

use crate::killer_beads::{Event, LiveField, Umpire};

/// The side that goes first in this bound.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Initiative(pub Side);

impl Initiative {
    pub fn order(self) -> [Side; 2] {
        [self.0, self.0.enemy()]
    }
}

/// The higher d10 goes first. A tie goes to the side that the scenario names.
pub fn roll(mut field: LiveField, mut umpire: Umpire, mut initiative: ResMut<Initiative>) {
    for unit in field.regiments.iter_mut() {
        unit.troops.has_moved = false;
    }
    for (command, is_blocked) in field.reinforce() {
        umpire.announce(field.leader(command).side, Event::Arrived { command, is_blocked });
    }
    let (rolls, usual) = (PerSide::from_fn(|_| umpire.dice.d10()), field.setup.first);
    let first = if rolls[usual.enemy()] > rolls[usual] { usual.enemy() } else { usual };
    *initiative = Initiative(first);
    umpire.announce(first, Event::Initiative { rolls, first });
    field.tidy_up(&mut umpire);
}
