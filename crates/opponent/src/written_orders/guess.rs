//! Guessing the enemy's orders: each brigade is taken to have those that the colonel would give it.

use galloper_core::{chance::Dice, table::Side, umpire::Snapshot};
use galloper_rules::written_orders::{Order, Orders, Posture, View, WrittenOrders};

use super::{Brief, Notes, chart::Chart, colonel};

pub fn orders(snapshot: &mut Snapshot<WrittenOrders>, view: &View, enemy: Side, dice: &mut Dice) {
    let brief = Brief::colonels(enemy);
    let (chart, mut notes) = (Chart::new(view, brief), Notes::default());
    for (precedence, brigade) in
        colonel::set_objectives(&chart, brief, &mut notes, dice).into_iter().enumerate()
    {
        let objective = notes.objectives.get(&brigade.id);
        let order = objective.and_then(|it| colonel::order_for(brigade, it, &chart));
        let stay =
            chart.expected_post(brigade).unwrap_or(view.setup.command(brigade.id).entries[0]);
        let in_force = order.unwrap_or(Order { line: vec![stay], ..Order::default() });
        let ahead = match brigade.state.head(chart.roads) {
            // One that is holding waits for a courier.
            Some(_) if brigade.state.posture == Posture::Holding => Vec::new(),
            Some(head) => in_force.joined_from(head, chart.roads),
            None => in_force.line.clone(),
        };
        let orders =
            Orders { entry: in_force.line[0], in_force, brought_by: None, ahead, precedence };
        let guessed = snapshot.forces.commands.iter_mut().find(|it| it.id == brigade.id);
        guessed.expect("it is a copy of the view").state.orders = Some(orders.into());
    }
}
