//! As a turn begins, fallen leaders are replaced and reinforcements come on.

use bevy_math::Vec2;

use super::{Character, Duty, Event, Field, OrderChits, Pieces, Regiment, Troops, Umpire};
use crate::{
    table::{Body, Inches, Whereabouts, nearest_spot},
    umpire::CommandSetup,
};

/// Troops do not come on this near the enemy.
const CLEARANCE: Inches = Inches(4.0);

pub fn arrive(mut umpire: Umpire, mut pieces: Pieces) {
    let mut field = Field::lift(&umpire, &pieces);
    for command in &umpire.setup().commands {
        let leader = field.leader_mut(command.id);
        let (place, standing) = (leader.place(), &mut leader.standing);
        (standing.stood, standing.duty, standing.closest) = (place, Duty::Free, None);
        match (leader.whereabouts, leader.at) {
            (Whereabouts::OnTable, None) => {
                leader.at = Some(place);
                standing.succession = standing.succession.saturating_add(1);
                umpire.announce(command.side, Event::Succeeded(field.who(command.id)));
                field.dice_for(command.id, Character::default(), &mut umpire);
            }
            (Whereabouts::Awaited, _) if command.arrives <= field.turn => {
                let is_blocked = !field.bring_on(command);
                umpire.announce(command.side, Event::Arrived { command: command.id, is_blocked });
            }
            _ => {}
        }
    }
    field.put_back(&mut pieces);
}

impl Field {
    /// Puts a command where the scenario places it, or as near as there is room. Says if it did.
    fn bring_on(&mut self, command: &CommandSetup<OrderChits>) -> bool {
        let post = self.leader(command.id).place();
        let bodies = |shift: Vec2| {
            command
                .units
                .iter()
                .filter_map(move |unit| Some((unit, unit.start.as_ref()?.shifted(shift))))
        };
        let is_threatened = |body: &Body| {
            self.of_side(command.side.enemy()).any(|enemy| enemy.body.is_within(CLEARANCE, body))
        };
        let suits = |spot| {
            self.setup.ground.bears_rider(spot)
                && bodies(spot - post)
                    .all(|(unit, body)| self.has_room_for(&body, unit.id) && !is_threatened(&body))
        };
        let Some(spot) = nearest_spot(post, -self.forward(command.side), suits) else {
            return false;
        };
        self.regiments.extend(bodies(spot - post).map(|(unit, body)| Regiment {
            id: unit.id,
            command: command.id,
            side: command.side,
            arm: unit.arm,
            profile: unit.profile,
            mustered: unit.stands,
            troops: Troops::new(unit),
            body,
        }));
        self.regiments.sort_by_key(|regiment| regiment.id);
        let leader = self.leader_mut(command.id);
        (leader.whereabouts, leader.at, leader.standing.stood) =
            (Whereabouts::OnTable, Some(spot), spot);
        true
    }
}
