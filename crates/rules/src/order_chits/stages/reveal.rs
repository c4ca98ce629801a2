//! Reveal Orders: chits are turned face up, and forbidden ones are tested for initiative.

use galloper_core::chance::Odds;

use crate::order_chits::{Chit, Event, LiveField, Regiment, Shows, Umpire, Values};

impl Regiment {
    /// A forbidden chit stands on a d6 above the regiment's BMP. Nothing modifies the roll.
    fn shows_initiative(&self, roll: u8, values: &Values) -> bool {
        roll > self.bmp(values)
    }

    pub fn initiative(&self, values: &Values) -> Odds {
        Odds::on_die(6, |roll| self.shows_initiative(roll, values))
    }
}

pub fn reveal(mut field: LiveField, mut umpire: Umpire) {
    for id in field.regiments.ids() {
        let regiment = &field.regiments[id];
        let marked =
            regiment.troops.marking.as_ref().filter(|_| regiment.troops.shows == Shows::FaceDown);
        let Some(chit) = marked.map(|marking| marking.chit()) else { continue };
        let (unit, order) = (regiment.id, field.binding_order(regiment.command));
        let stands = if field.is_forbidden(regiment, chit) {
            let (roll, bmp) = (umpire.dice.d6(), regiment.bmp(field.values()));
            let stands = regiment.shows_initiative(roll, field.values());
            umpire.announce(regiment.side, Event::Initiative { unit, chit, bmp, roll, stands });
            stands
        } else {
            umpire.announce(regiment.side, Event::Revealed { unit, chit, order });
            true
        };
        field.regiments[id].troops.shows =
            Shows::FaceUp(if stands { chit } else { Chit::ConditionalHold });
    }
}
