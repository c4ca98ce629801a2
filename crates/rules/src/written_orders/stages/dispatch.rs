//! Dispatch: the corps commander sends any number of couriers, and may choose to ride himself.

use galloper_core::table::{Courier, CourierId, OfficerId, Path, Point, Rider, Side};

use crate::written_orders::{Answer, Event, Letter, LiveField, Stage, Umpire, WrittenOrders};

/// A side with no brigade left to order is not asked.
pub fn ask_for_orders(field: LiveField, mut umpire: Umpire) {
    let side = umpire.step().side;
    if field.of(side).any(|brigade| brigade.whereabouts.in_play()) {
        umpire.next([Stage::SendOrders.of(side)]);
    }
}

pub fn send_orders(mut field: LiveField, mut umpire: Umpire) {
    let (setup, side) = (umpire.setup(), umpire.step().side);
    let Some(Answer::Dispatch { letters, commander }) = umpire.take_answer() else { return };
    let officer = OfficerId::commanding(side);
    let Some(rider) = field.commander(side).and_then(|it| it.rider) else { return };
    for letter in letters {
        let (id, letter) = (umpire.number_courier(None, letter.to), letter.in_full(&setup));
        field.couriers.push(saddle(id, side, rider.at, letter.clone()));
        umpire.confide(side, Event::Dispatched { courier: id, letter });
    }
    // In a fog each side numbers its own.
    field.couriers.sort_by_key(|it| it.id);
    if let Some(to) = commander {
        field.put_officer(officer, Some(Rider { bound_for: Some(to), ..rider }));
        umpire.confide(side, Event::CommanderBound { officer, to });
    }
}

/// A courier about to set out.
pub fn saddle(id: CourierId, side: Side, at: Point, letter: Letter) -> Courier<WrittenOrders> {
    Courier { id, side, at, ridden: Path::from(vec![at]), message: Some(letter) }
}
