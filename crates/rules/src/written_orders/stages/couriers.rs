//! Couriers: riders take the quickest way that keeps clear of the enemy, and an order takes
//! effect when it arrives.

use galloper_core::table::{
    CommandId, CourierId, Crowd, Inches, OfficerId, PerSide, Piece, Point, RIDER_RADIUS, Rider,
    Roads, Side, Stint, nearest_spot,
};

use crate::written_orders::{
    Brigade, Courier, Event, Forces, Letter, LiveField, Setup, Umpire, brigade::post_brigadier,
    event::Errand,
};

/// The latest order on its way to a brigade, as far as the viewer knows.
pub fn letter_to(forces: &Forces, brigade: CommandId) -> Option<&Letter> {
    let mut letters = forces.couriers.iter().filter_map(|courier| courier.message.as_ref());
    letters.rfind(|letter| letter.to == brigade)
}

/// One move of a ride, or `None` for a rider who is cut off and must wait.
pub fn ride_one_move(setup: &Setup, enemy: &Crowd, from: Point, to: Point) -> Option<Stint> {
    let (berth, enemy) =
        (setup.values.courier_berth, setup.values.of_sight().known_to_rider(enemy, from));
    Some(setup.riding.quickest(&setup.ground, [from, to], &enemy, berth)?.one_move())
}

/// Hands over an order, and says whether it is obeyed. One older than that in force is not.
pub fn deliver(brigade: &mut Brigade, courier: CourierId, letter: &Letter, roads: &Roads) -> bool {
    let head = brigade.head(roads);
    let orders = brigade.orders.as_mut().filter(|orders| orders.brought_by < Some(courier));
    let (Some(orders), Some(head)) = (orders, head) else { return false };
    orders.in_force = letter.order.clone();
    orders.brought_by = Some(courier);
    orders.ahead = letter.order.joined_from(head, roads);
    true
}

pub fn ride(mut field: LiveField, mut umpire: Umpire) {
    let side = umpire.step().side;
    if !field.couriers.iter().any(|courier| courier.side == side) {
        return;
    }
    let enemy = field.crowd(side.enemy());
    let mut couriers = std::mem::take(&mut field.couriers);
    couriers.retain_mut(|it| it.side != side || ride_on(it, &mut field, &enemy, &mut umpire));
    field.couriers = couriers;
}

/// Makes one courier's move, and says whether he has further to go.
fn ride_on(rider: &mut Courier, forces: &mut Forces, enemy: &Crowd, umpire: &mut Umpire) -> bool {
    let (setup, courier, side) = (umpire.setup(), rider.id, rider.side);
    let Some(letter) = &rider.message else { return true };
    let recipient = &mut forces.commands[letter.to.0 as usize];
    let roads = setup.ground.roads();
    let head = recipient.state.head(roads).filter(|_| recipient.whereabouts.in_play());
    let lead = umpire.lead(courier, rider.at, head);
    if !recipient.whereabouts.in_play() && lead.is_none() {
        umpire.confide(side, Event::Recalled { courier, brigade: letter.to });
        return false;
    }
    let stint = lead.or(head).and_then(|to| ride_one_move(&setup, enemy, rider.at, to));
    let must_search = lead.is_some() && stint.as_ref().is_none_or(|it| it.arrives);
    let (errand, stint) = match stint {
        Some(stint) if stint.arrives && lead.is_none() => (Errand::Delivers, stint),
        Some(stint) => (Errand::Rides, stint),
        None => (Errand::Waits, Stint::resting(rider.at)),
    };
    rider.at = stint.end();
    rider.ridden = rider.ridden.then(&stint.path);
    let Stint { path: way, road, country, .. } = stint;
    umpire.announce(side, Event::Rode { courier, way, road, country, errand });
    if must_search {
        umpire.search(side, courier);
    }
    if errand == Errand::Delivers {
        let obeyed = deliver(&mut recipient.state, courier, letter, roads);
        post_brigadier(forces, letter.to, &setup);
        umpire.confide(side, Event::Read { courier, letter: letter.clone(), obeyed });
    }
    errand != Errand::Delivers
}

/// The corps commander moves as a courier does.
pub fn move_commander(mut field: LiveField, mut umpire: Umpire) {
    let (setup, side) = (umpire.setup(), umpire.step().side);
    let rider = field.commander(side).and_then(|officer| officer.rider);
    let Some(Rider { at, bound_for: Some(to) }) = rider else { return };
    if let Some(stint) = ride_one_move(&setup, &field.crowd(side.enemy()), at, to) {
        let officer = OfficerId::commanding(side);
        let bound_for = (!stint.arrives).then_some(to);
        field.put_officer(officer, Some(Rider { at: stint.end(), bound_for }));
        umpire.announce(side, Event::CommanderRode { officer, way: stint.path });
    }
}

/// Commanders and couriers are pushed aside by the enemy, and come to no harm.
pub fn make_way(mut field: LiveField, mut umpire: Umpire) {
    let setup = umpire.setup();
    let crowds = PerSide::from_fn(|side| field.crowd(side));
    let pushed = |side: Side, from| pushed_aside(&setup, side, &crowds[side.enemy()], from);
    for side in Side::BOTH {
        let Some(rider) = field.commander(side).and_then(|it| it.rider) else { continue };
        if let Some(at) = pushed(side, rider.at) {
            let officer = OfficerId::commanding(side);
            field.put_officer(officer, Some(Rider { at, ..rider }));
            umpire.announce(side, Event::PushedAside { rider: Piece::Officer(officer) });
        }
    }
    for index in 0..field.couriers.len() {
        let Courier { id, side, at, .. } = field.couriers[index];
        if let Some(at) = pushed(side, at) {
            field.couriers[index].at = at;
            umpire.announce(side, Event::PushedAside { rider: Piece::Courier(id) });
        }
    }
}

/// Where a rider goes, if the enemy is too near him and there is anywhere to go.
fn pushed_aside(setup: &Setup, side: Side, enemy: &Crowd, from: Point) -> Option<Point> {
    /// A rider pushed this much further than he must be can set off in any direction.
    const ELBOW_ROOM: Inches = Inches(0.3);
    let (ground, berth) = (&setup.ground, setup.values.courier_berth + RIDER_RADIUS);
    if !enemy.reaches(from, berth) {
        return None;
    }
    let home = -setup.armies[side].baseline.inward();
    let clear = |spot| !enemy.reaches(spot, berth + ELBOW_ROOM) && ground.bears_rider(spot);
    let this_bank = |spot| clear(spot) && !ground.river_between(from, spot);
    nearest_spot(from, home, this_bank).or_else(|| nearest_spot(from, home, clear))
}
