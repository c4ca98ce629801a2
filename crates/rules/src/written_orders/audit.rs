//! What must hold of a saved battle of Written Orders.

use galloper_core::{
    ensure,
    table::{Junction, Piece, Whereabouts},
    umpire::{self, Audited, Unsound},
};

use super::{
    Command, Event, Order, Part, Posture, Setup, Stage, Values, WrittenOrders,
    combat::{Card, Combat, Stance},
};

type Snapshot = umpire::Snapshot<WrittenOrders>;

/// No melee has this many stands, or hits, on a side.
const MOST_IN_MELEE: u16 = 10_000;

impl Audited for WrittenOrders {
    fn audit(snapshot: &Snapshot, setup: &Setup) -> Result<(), Unsound> {
        let is_whole = snapshot.state.deck.cards() == Card::pack(&setup.values);
        ensure!(is_whole, "the combat deck has the wrong cards");
        for brigade in &snapshot.forces.commands {
            audit_brigade(brigade, snapshot, setup)?;
        }
        for courier in &snapshot.forces.couriers {
            let is_sound = courier.message.as_ref().is_some_and(|letter| {
                setup.command(letter.to).side == courier.side && can_march(&letter.order, setup)
            });
            ensure!(is_sound, "courier {} carries an order that cannot be obeyed", courier.id.0);
        }

        let mut stages = snapshot.agenda.iter().map(|step| step.stage);
        let is_opening = |stage| matches!(stage, Stage::Initiative | Stage::FirstOrders);
        let is_timely = stages.clone().all(|stage| is_opening(stage) == (snapshot.clock.turn == 0));
        ensure!(is_timely, "it has a step to do that is out of its turn");
        let is_fighting = stages.any(Stage::is_of_a_combat);
        ensure!(is_fighting == snapshot.state.combat.is_some(), "its combat is only half there");
        snapshot.state.combat.iter().try_for_each(|combat| audit_combat(combat, snapshot))
    }

    fn complete_format_1(event: &mut Event, _: &Values) {
        super::upgrade::complete(event);
    }

    fn can_tell(event: &Event, values: &Values) -> bool {
        match *event {
            Event::Drew { card: Card::Advance(index), .. } => index < values.advances.len(),
            Event::Fired { roll, stands, .. } => roll.checked_add(stands).is_some(),
            Event::Melee { stands, hits, .. } => {
                stands.into_iter().chain(hits).all(|count| count < MOST_IN_MELEE)
            }
            _ => true,
        }
    }
}

fn can_march(order: &Order, setup: &Setup) -> bool {
    order.in_full(&setup.ground).is_ok()
}

fn audit_brigade(brigade: &Command, snapshot: &Snapshot, setup: &Setup) -> Result<(), Unsound> {
    let (listed, state, ground) = (setup.command(brigade.id), &brigade.state, &setup.ground);
    let name = &listed.name;
    ensure!(state.initiative.0 <= 100, "{name} has an Initiative Rating above 100");
    let is_on_the_table =
        state.trail.points().iter().all(|&at| ground.nearest_inside(at).distance(at) < 100.0);
    let has_come = brigade.whereabouts != Whereabouts::OnTable || state.trail.end().is_some();
    ensure!(is_on_the_table && has_come, "{name} is on no road");
    let exists = |&junction: &Junction| ground.roads().place_of(junction).is_some();
    let can_obey = state.orders.as_ref().map_or(snapshot.clock.turn == 0, |orders| {
        let may_enter = match listed.post {
            Some(_) => exists(&orders.entry),
            None => listed.entries.contains(&orders.entry),
        };
        may_enter && can_march(&orders.in_force, setup) && orders.ahead.iter().all(exists)
    });
    ensure!(can_obey, "{name} has no orders, or has some that cannot be obeyed");
    if let Posture::Halted { by } = state.posture {
        ensure!(setup.command(by).side != brigade.side, "{name} is halted by a friend");
    }

    let is_engaged =
        snapshot.state.combat.as_ref().is_some_and(|it| it.brigades.contains(&brigade.id));
    let can_march = !brigade.units.is_empty() || is_engaged || !brigade.whereabouts.in_play();
    ensure!(can_march, "{name} is in the battle with no units");
    for unit in &brigade.units {
        let (stands, troops) = (setup.unit(unit.id).1.stands, unit.troops);
        let name = setup.name(Piece::Unit(unit.id));
        let is_sized = unit.stands.len() == usize::from(stands)
            && troops.boxes == setup.values.boxes_for(stands);
        ensure!(is_sized && troops.crossed < troops.boxes, "{name} has the wrong stands or boxes");
        ensure!(is_engaged == (troops.part != Part::NotEngaged), "{name} is half in a combat");
    }
    Ok(())
}

fn audit_combat(combat: &Combat, snapshot: &Snapshot) -> Result<(), Unsound> {
    let stands_still = combat.stances[combat.attacker] == Some(Stance::Stand);
    ensure!(!stands_still, "the attacker in its combat is standing");
    ensure!(combat.cards_drawn < 1 << 20, "its combat has drawn more cards than any could");
    let scores = combat.scores.iter().flat_map(|scores| scores.0);
    let can_end = scores.clone().all(|it| it.stands.max(it.hits) < MOST_IN_MELEE)
        && (combat.scores.is_none() || scores.clone().any(|it| it.stands > 0));
    let has_scores =
        snapshot.agenda.iter().all(|it| it.stage != Stage::Melee) || combat.scores.is_some();
    ensure!(can_end && has_scores, "its melee has no stands, or too many");
    let brigades = combat.brigades.iter().filter_map(|&id| snapshot.forces.command(id));
    let is_met = combat.sides().iter().all(|&side| brigades.clone().any(|it| it.side == side));
    let are_there = brigades.clone().all(|it| it.whereabouts == Whereabouts::OnTable);
    ensure!(is_met && are_there, "its combat is not between two sides on the table");
    Ok(())
}
