//! Before play: brigadiers dice for their Initiative Rating, and first orders are written.

use crate::written_orders::{Answer, Event, Letter, LiveField, Orders, Umpire};

pub fn dice_for_initiative(mut field: LiveField, mut umpire: Umpire) {
    let setup = umpire.setup();
    let ratings = &setup.values.initiatives;
    for (brigade, command) in field.commands.iter_mut().zip(&setup.commands) {
        if command.leader.initiative.is_none() {
            let roll = umpire.dice.roll(ratings.len() as u8);
            let initiative = ratings[usize::from(roll) - 1];
            brigade.state.initiative = initiative;
            umpire.announce(command.side, Event::Rated { brigade: brigade.id, roll, initiative });
        }
    }
}

pub fn hand_out_first_orders(mut field: LiveField, mut umpire: Umpire) {
    let (setup, side) = (umpire.setup(), umpire.step().side);
    let Some(Answer::FirstOrders(letters)) = umpire.take_answer() else { return };
    for (precedence, letter) in letters.into_iter().enumerate() {
        let letter = letter.in_full(&setup);
        field.commands[letter.to.0 as usize].state.orders = first_orders(&letter, precedence);
        umpire.confide(side, Event::FirstOrders(letter));
    }
}

/// First orders start with the junction at which the brigade enters.
pub fn first_orders(Letter { order, .. }: &Letter, precedence: usize) -> Option<Orders> {
    Some(Orders {
        entry: *order.line.first()?,
        ahead: order.line.clone(),
        in_force: order.clone(),
        brought_by: None,
        precedence,
    })
}
