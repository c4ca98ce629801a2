//! Before play: brigadiers dice for their Initiative Rating, and first orders are written.

use bevy_ecs::prelude::*;

use crate::{
    rules::written_orders::{Answer, Brigade, Event, Letter, Orders, Umpire},
    table::CommandId,
};

pub fn dice_for_initiative(mut umpire: Umpire, mut brigades: Query<(&CommandId, &mut Brigade)>) {
    let setup = umpire.setup();
    let ratings = &setup.values.initiatives;
    for (&id, mut brigade) in brigades.iter_mut().sort::<&CommandId>() {
        let command = setup.command(id);
        if command.leader.initiative.is_none() {
            let roll = umpire.dice.roll(ratings.len() as u8);
            let initiative = ratings[usize::from(roll) - 1];
            brigade.initiative = initiative;
            umpire.announce(command.side, Event::Rated { brigade: id, roll, initiative });
        }
    }
}

pub fn hand_out_first_orders(mut umpire: Umpire, mut brigades: Query<(&CommandId, &mut Brigade)>) {
    let (setup, side) = (umpire.setup(), umpire.step().side);
    let Some(Answer::FirstOrders(letters)) = umpire.take_answer() else { return };
    for (precedence, letter) in letters.into_iter().enumerate() {
        let letter = letter.in_full(&setup);
        if let Some((_, mut brigade)) = brigades.iter_mut().find(|(id, _)| **id == letter.to) {
            brigade.orders = first_orders(&letter, precedence);
        }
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
