//! First thing in Mark Orders, leaders react to the orders that lie face down beside them.

use galloper_core::table::{CommandId, Inches};

use crate::order_chits::{Event, Field, LiveField, Order, Pending, Umpire, event::Reaction};

pub fn react(mut field: LiveField, mut umpire: Umpire) {
    let setup = umpire.setup();
    let mut from_the_top: Vec<CommandId> =
        setup.commands.iter().map(|command| command.id).collect();
    from_the_top.sort_by_key(|&id| setup.chain(id).count());
    for id in from_the_top {
        if !field.is_held_back(id) {
            field.react(id, &mut umpire);
        }
        let state = &field.leader(id).state;
        let takes_orders = setup.command(id).superior.is_some();
        if takes_orders && state.order == Order::Hold && state.limit.is_none() {
            field.leader_mut(id).state.limit = field.foremost(id);
        }
    }
}

impl Field {
    /// Whether a leader must hold, and not roll, because one above him has yet to take up his
    /// first order.
    pub fn is_held_back(&self, id: CommandId) -> bool {
        self.setup.chain(id).skip(1).any(|above| !self.leader(above).state.started)
    }

    /// How far forward the foremost of a command's regiments stands, or a division's brigades.
    fn foremost(&self, id: CommandId) -> Option<Inches> {
        let forward = self.forward(self.leader(id).side);
        let bound =
            self.under(id).filter(|regiment| self.binding_order(regiment.command).is_some());
        bound.map(|regiment| regiment.body.extent(forward)).reduce(Inches::max)
    }

    fn react(&mut self, id: CommandId, umpire: &mut Umpire) {
        let (setup, who, leader) = (umpire.setup(), self.who(id), self.leader_mut(id));
        let (side, state) = (leader.side, &mut leader.state);
        let (Some(Pending { order: Some(order), aim, bearer }), Some(personality)) =
            (state.pending, state.personality)
        else {
            return;
        };
        let reception = personality.reception(order, bearer, &setup.values);
        let roll = reception.reacts_on.map(|_| umpire.dice.d6());
        let accepts = roll >= reception.reacts_on;
        let reaction = Event::Reacted(Reaction {
            who,
            personality,
            order,
            bearer,
            roll,
            accepts,
            needs: reception.reacts_on,
        });
        if !accepts {
            // The order stays face down, so the enemy must not hear what it is.
            return umpire.confide(side, reaction);
        }
        umpire.announce(side, reaction);
        state.order = order;
        state.aim = aim;
        state.pending = None;
        state.limit = None;
        state.started = true;
        if setup.command(id).superior.is_some()
            && let Some(inclination) = reception.temper
        {
            let roll = umpire.dice.d6();
            if roll >= setup.values.temper_on {
                state.order = inclination;
            }
            umpire
                .announce(side, Event::Temper { who, personality, order, roll, now: state.order });
        }
    }
}
