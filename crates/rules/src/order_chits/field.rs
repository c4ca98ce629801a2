//! What Order Chits asks of the field that other rule sets do not.

use galloper_core::table::{CommandId, Shape};

use super::{CommandState, Field, OrderChits, Regiment, Troops, event::Who};
use crate::common::Deployed;

impl Deployed for OrderChits {
    fn shape(troops: &Troops) -> Shape {
        troops.formation.shape()
    }

    fn strike_off(state: &mut CommandState) {
        state.pending = None;
    }

    /// A charge is over once the two no longer touch.
    fn tidy(field: &mut Field) {
        for id in field.regiments.ids() {
            let unit = &field.regiments[id];
            let Some(contact) = unit.troops.contact else { continue };
            if !field.regiment(contact.with).is_some_and(|enemy| enemy.body.touches(&unit.body)) {
                field.regiments[id].troops.contact = None;
            }
        }
    }
}

impl Field {
    pub fn who(&self, id: CommandId) -> Who {
        Who { command: id, succession: self.leader(id).state.succession }
    }

    /// Those of a command's own units that need a chit. One in rout takes none.
    pub fn in_hand(&self, id: CommandId) -> impl Iterator<Item = &Regiment> + Clone {
        self.of_command(id).filter(|regiment| !regiment.is_routed())
    }
}
