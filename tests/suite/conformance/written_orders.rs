//! Written Orders, as the suite needs to know it.

use galloper_core::{
    chance::Dice,
    table::{CommandId, Junction, Side},
    umpire::Snapshot,
};
use galloper_rules::written_orders::{
    Answer, Ending, Letter, Order, Stage, View, WrittenOrders,
    combat::{Ranks, Stance},
};

use super::Conformant;

impl Conformant for WrittenOrders {
    fn census(snapshot: &Snapshot<Self>) -> Vec<String> {
        snapshot.state.deck.cards().iter().map(|card| format!("{card:?}")).collect()
    }

    fn change_secrets(
        snapshot: &mut Snapshot<Self>,
        side: Side,
        _: &Self::Values,
        dice: &mut Dice,
    ) {
        snapshot.state.deck.shuffle_unseen([], dice);
        let order = Order { line: vec![Junction(1), Junction(2)], ending: Ending::Exit };
        let brigades = snapshot.forces.commands.iter_mut().filter(|c| c.side == side);
        for orders in brigades.filter_map(|brigade| brigade.state.orders.as_mut()) {
            orders.in_force = order.clone();
            orders.ahead = order.line.clone();
            orders.entry = Junction(1);
            orders.precedence = 0;
        }
        for courier in snapshot.forces.couriers.iter_mut().filter(|c| c.side == side) {
            courier.message = Some(Letter { to: CommandId(0), order: order.clone() });
        }
    }

    fn offered(view: &View) -> Vec<Answer> {
        let step = view.next_step().unwrap();
        let stances = Stance::open_to(step.side, &view.state, &Ranks::of(&view.forces));
        match step.stage {
            Stage::Stance => stances.into_iter().map(Answer::Stance).collect(),
            Stage::SendOrders => vec![Answer::NO_ORDERS],
            _ => Vec::new(),
        }
    }

    fn nonsense() -> Answer {
        Answer::FirstOrders(Vec::new())
    }
}
