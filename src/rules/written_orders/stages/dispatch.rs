//! Dispatch: the corps commander sends any number of couriers, and may choose to ride himself.

use bevy_ecs::prelude::*;

use crate::{
    rules::written_orders::{Answer, Event, Letter, Pieces, Stage, Umpire, WrittenOrders},
    table::{Courier, CourierId, Leads, OfficerId, Path, Point, Rider, Side, Whereabouts},
};

/// A side with no brigade left to order is not asked.
pub fn ask_for_orders(mut umpire: Umpire, brigades: Query<(&Side, &Whereabouts)>) {
    let side = umpire.step().side;
    if brigades.iter().any(|(&of, whereabouts)| of == side && whereabouts.in_play()) {
        umpire.next([Stage::SendOrders.of(side)]);
    }
}

pub fn send_orders(
    mut umpire: Umpire,
    mut pieces: Pieces,
    commanders: Query<(Entity, &OfficerId, &Side, &Rider), Without<Leads>>,
    mut commands: Commands,
) {
    let (setup, side) = (umpire.setup(), umpire.step().side);
    let Some(Answer::Dispatch { letters, commander }) = umpire.take_answer() else { return };
    let Some((entity, &officer, _, &rider)) = commanders.iter().find(|parts| *parts.2 == side)
    else {
        return;
    };
    for letter in letters {
        let (id, letter) = (umpire.clock.number_courier(), letter.in_full(&setup));
        pieces.add_courier(saddle(id, side, rider.at, letter.clone()));
        umpire.confide(side, Event::Dispatched { courier: id, letter });
    }
    if let Some(to) = commander {
        commands.entity(entity).insert(Rider { bound_for: Some(to), ..rider });
        umpire.confide(side, Event::CommanderBound { officer, to });
    }
}

/// A courier about to set out.
pub fn saddle(id: CourierId, side: Side, at: Point, letter: Letter) -> Courier<WrittenOrders> {
    Courier { id, side, at, ridden: Path::from(vec![at]), message: Some(letter) }
}
