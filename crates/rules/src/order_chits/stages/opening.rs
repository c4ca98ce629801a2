//! Before play: leaders dice for personality and benefit, and are given their first orders.

use galloper_core::table::CommandId;

use crate::order_chits::{
    Answer, Bearer, Character, Event, Field, Letter, LiveField, Order, Umpire,
};

pub fn dice_for_leaders(mut field: LiveField, mut umpire: Umpire) {
    for command in &umpire.setup().commands {
        field.dice_for(command.id, command.leader, &mut umpire);
    }
}

impl Field {
    /// Dices on Tables D and E for whatever is not `known` of a leader.
    pub(crate) fn dice_for(&mut self, id: CommandId, known: Character, umpire: &mut Umpire) {
        let (setup, who, leader) = (umpire.setup(), self.who(id), self.leader_mut(id));
        let is_the_player =
            setup.command(id).superior.is_none() && leader.state.personality.is_none();
        if known.personality.is_none() && !is_the_player {
            let dice = umpire.dice.two_d6();
            let personality = setup.values.personality(dice[0] + dice[1]);
            leader.state.personality = Some(personality);
            umpire.announce(leader.side, Event::Personality { who, dice, personality });
        }
        if known.benefit.is_none() {
            let dice = umpire.dice.two_d6();
            let benefit = setup.values.benefit(dice[0] + dice[1]);
            leader.state.benefit = benefit;
            umpire.announce(leader.side, Event::Benefit { who, dice, benefit });
        }
    }
}

pub fn hand_out_first_orders(mut field: LiveField, mut umpire: Umpire) {
    let Some(Answer::FirstOrders(orders, aims)) = umpire.take_answer() else { return };
    let side = umpire.step().side;
    for (id, order) in orders {
        // A brigade that is to march, and is not told where, goes where its division is sent.
        let division = field.superior(id).filter(|_| order != Order::Hold);
        let aim = aims.get(&id).or(division.and_then(|it| aims.get(&it.id))).copied();
        let letter = Letter { aim, ..Letter::new(id, order) };
        field.leader_mut(id).state.receive(&letter, (0, 0), Bearer::FirstOrders);
        umpire.confide(side, Event::FirstOrder { who: field.who(id), order, aim });
    }
}
