//! Order Chits, as the suite needs to know it.

use galloper_core::{
    chance::Dice,
    table::{CommandId, Point, Side},
    umpire::Snapshot,
};
use galloper_rules::order_chits::{
    Answer, Chits, Field, Letter, Marking, Order, OrderChits, Staffwork, Stage, Station, View,
};

use super::Conformant;

impl Conformant for OrderChits {
    /// It has no cards, and its dice are never held.
    fn census(_: &Snapshot<Self>) -> Vec<String> {
        Vec::new()
    }

    fn change_secrets(snapshot: &mut Snapshot<Self>, side: Side, _: &Self::Values, _: &mut Dice) {
        let letter = Letter::new(CommandId(1), Order::Disengage);
        snapshot.state.0[side] =
            Staffwork { letters: vec![letter.clone()], stop_after: Some(3), ..Staffwork::NONE };
        for command in snapshot.forces.commands.iter_mut().filter(|command| command.side == side) {
            let state = &mut command.state;
            state.given = Some((letter.order, (0, 0)));
            state.station = Station::At(Point::ONE);
            state.withholds ^= true;
            if let Some(pending) = &mut state.pending {
                pending.order = Some(letter.order);
            }
            for unit in &mut command.units {
                unit.troops.marking = Some(Marking::Disengage);
            }
        }
        let couriers = snapshot.forces.couriers.iter_mut().filter(|courier| courier.side == side);
        for despatch in couriers.filter_map(|courier| courier.message.as_mut()) {
            despatch.letter = letter.clone();
        }
    }

    /// "Meet the orders", with each regiment left as it starts and with each given D; and "No
    /// orders".
    fn offered(view: &View) -> Vec<Answer> {
        if view.horizons.is_some() {
            // The subordinates answer, and the screen asks nothing.
            return Vec::new();
        }
        let (step, field) = (view.next_step().unwrap(), Field::seen_in(view));
        let met = |marking: Marking| {
            let units = field.of_side(step.side).filter(|unit| !unit.is_routed());
            let mut chits: Chits = units.map(|unit| (unit.id, marking.clone())).collect();
            for leader in field.leaders_of(step.side) {
                field.amend(leader.id, &mut chits);
            }
            let letters = field
                .leaders_of(step.side)
                .filter_map(|leader| field.conforming_letters(leader.id).pop());
            Answer::Mark {
                chits,
                staff: Staffwork { letters: letters.collect(), ..Staffwork::NONE },
            }
        };
        match step.stage {
            Stage::Mark => vec![met(Marking::HOLD), met(Marking::Disengage)],
            Stage::Dispatch => vec![Answer::Dispatch(Staffwork::NONE)],
            _ => Vec::new(),
        }
    }

    fn nonsense() -> Answer {
        Answer::FirstOrders([(CommandId(u32::MAX), Order::Hold)].into(), Default::default())
    }
}
