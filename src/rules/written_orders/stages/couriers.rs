//! Couriers: riders take the quickest way that keeps clear of the enemy, and an order takes
//! effect when it arrives.

use bevy_ecs::prelude::*;
use bevy_math::Vec2;

use crate::{
    rules::written_orders::{Brigade, Event, Forces, Letter, Pieces, Setup, Umpire, event::Errand},
    table::{
        CommandId, CourierId, Crowd, Inches, Leads, OfficerId, PerSide, Piece, Point, RIDER_RADIUS,
        Ridden, Rider, Roads, Side, Stint, nearest_spot,
    },
};

impl Forces {
    /// The latest order on its way to a brigade, as far as the viewer knows.
    pub fn letter_to(&self, brigade: CommandId) -> Option<&Letter> {
        let mut letters = self.couriers.iter().filter_map(|courier| courier.message.as_ref());
        letters.rfind(|letter| letter.to == brigade)
    }
}

/// One move of a ride, or `None` for a rider who is cut off and must wait.
pub fn ride_one_move(setup: &Setup, enemy: &Crowd, from: Point, to: Point) -> Option<Stint> {
    let berth = setup.values.courier_berth;
    Some(setup.riding.quickest(&setup.ground, [from, to], enemy, berth)?.one_move())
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

type CourierParts<'a> = (Entity, &'a CourierId, &'a Side, &'a Rider, &'a Ridden, &'a Letter);

pub fn ride(
    mut umpire: Umpire,
    mut pieces: Pieces,
    couriers: Query<CourierParts>,
    mut commands: Commands,
) {
    let (setup, side) = (umpire.setup(), umpire.step().side);
    if !couriers.iter().any(|parts| *parts.2 == side) {
        return;
    }
    let (roads, mut forces) = (setup.ground.roads(), pieces.forces());
    let enemy = forces.crowd(side.enemy());
    let ours = couriers.iter().sort::<&CourierId>().filter(|parts| *parts.2 == side);
    for (entity, &courier, _, rider, ridden, letter) in ours {
        let recipient = forces.commands.iter_mut().find(|command| command.id == letter.to);
        let Some(recipient) = recipient.filter(|command| command.whereabouts.in_play()) else {
            commands.entity(entity).despawn();
            umpire.confide(side, Event::Recalled { courier, brigade: letter.to });
            continue;
        };
        let goal = recipient.state.head(roads);
        let (errand, stint) = match goal.and_then(|to| ride_one_move(&setup, &enemy, rider.at, to))
        {
            Some(stint) if stint.arrives => (Errand::Delivers, stint),
            Some(stint) => (Errand::Rides, stint),
            None => (Errand::Waits, Stint::resting(rider.at)),
        };
        let moved = (Rider::at(stint.end()), Ridden(ridden.0.then(&stint.path)));
        let Stint { path: way, road, country, .. } = stint;
        umpire.announce(side, Event::Rode { courier, way, road, country, errand });
        if errand == Errand::Delivers {
            let obeyed = deliver(&mut recipient.state, courier, letter, roads);
            pieces.put_back(recipient, recipient.brigadier(&setup));
            commands.entity(entity).despawn();
            umpire.confide(side, Event::Read { courier, letter: letter.clone(), obeyed });
        } else {
            commands.entity(entity).insert(moved);
        }
    }
}

/// The corps commander moves as a courier does.
pub fn move_commander(
    mut umpire: Umpire,
    pieces: Pieces,
    commanders: Query<(Entity, &OfficerId, &Side, &Rider), Without<Leads>>,
    mut commands: Commands,
) {
    let (setup, side) = (umpire.setup(), umpire.step().side);
    for (entity, &officer, _, rider) in commanders.iter().filter(|parts| *parts.2 == side) {
        let Some(to) = rider.bound_for else { continue };
        if let Some(stint) = ride_one_move(&setup, &pieces.crowd(side.enemy()), rider.at, to) {
            let bound_for = (!stint.arrives).then_some(to);
            commands.entity(entity).insert(Rider { at: stint.end(), bound_for });
            umpire.announce(side, Event::CommanderRode { officer, way: stint.path });
        }
    }
}

type LoneRider<'a> = (Entity, AnyOf<(&'a OfficerId, &'a CourierId)>, &'a Side, &'a Rider);

/// Commanders and couriers are pushed aside by the enemy, and come to no harm.
pub fn make_way(
    mut umpire: Umpire,
    pieces: Pieces,
    riders: Query<LoneRider, Without<Leads>>,
    mut commands: Commands,
) {
    /// A rider pushed this much further than he must be can set off in any direction.
    const ELBOW_ROOM: Inches = Inches(0.3);
    let setup = umpire.setup();
    let (ground, berth) = (&setup.ground, setup.values.courier_berth + RIDER_RADIUS);
    let crowds = PerSide::from_fn(|side| pieces.crowd(side));
    let mut crowded: Vec<_> = (riders.iter())
        .filter(|(.., side, rider)| crowds[side.enemy()].reaches(rider.at, berth))
        .filter_map(|(entity, (officer, courier), &side, rider)| {
            let officer = officer.map(|&id| Piece::Officer(id));
            Some((officer.or(courier.map(|&id| Piece::Courier(id)))?, entity, side, rider))
        })
        .collect();
    crowded.sort_by_key(|(piece, ..)| *piece);
    for (piece, entity, side, rider) in crowded {
        let home: Vec2 = -setup.armies[side].baseline.inward();
        let clear = |spot| {
            !crowds[side.enemy()].reaches(spot, berth + ELBOW_ROOM) && ground.bears_rider(spot)
        };
        let this_bank = |spot| clear(spot) && !ground.river_between(rider.at, spot);
        let spot = nearest_spot(rider.at, home, this_bank);
        if let Some(at) = spot.or_else(|| nearest_spot(rider.at, home, clear)) {
            commands.entity(entity).insert(Rider { at, ..*rider });
            umpire.announce(side, Event::PushedAside { rider: piece });
        }
    }
}
