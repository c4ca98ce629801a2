//! Couriers ride as officers do: by the quickest way, through any waypoints, after their man.

use bevy_ecs::component::Component;
use galloper_core::{
    chance::Odds,
    table::{CommandId, CourierId, Crowd, Inches, Path, PerSide, Point, RIDER_RADIUS},
};
use serde::{Deserialize, Serialize};

use crate::order_chits::{Courier, Event, Field, Letter, Umpire, Values, Ways, leader::Date};

/// Rounding must not add a turn to a ride of a whole number of moves.
const GRACE: f32 = 1e-4;

/// What a courier carries, and how his errand stands.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Despatch {
    /// Its waypoints are those still ahead.
    pub letter: Letter,
    pub date: Date,
    /// The turn on which he would reach the place where the recipient stood. The recipient's own
    /// move cannot bring the order any sooner.
    pub due: u16,
    /// The last turn in which he rode, and his closest approach to the enemy in it.
    pub rode: (u16, Option<Inches>),
    pub has_arrived: bool,
}

/// How near a rider's base comes to the enemy along a path, if there is any enemy.
pub(crate) fn closest_approach(enemy: &Crowd, path: &Path) -> Option<Inches> {
    let closest = enemy.closest_to(path);
    closest.0.is_finite().then(|| (closest - RIDER_RADIUS).max(Inches::ZERO))
}

/// The closer of an earlier approach and a rider's distance where he now is.
pub(crate) fn closer(earlier: Option<Inches>, now: Point, enemy: &Crowd) -> Option<Inches> {
    earlier.into_iter().chain(closest_approach(enemy, &Path::from(vec![now]))).reduce(Inches::min)
}

impl Values {
    /// The least 2d6 that hits a rider who has come this near the enemy, if any does.
    pub fn rider_hit_on(&self, closest: Option<Inches>) -> Option<u8> {
        let closest = closest?;
        self.danger.iter().find(|band| closest.within(band.within)).map(|band| band.hit_on)
    }

    pub fn rider_risk(&self, closest: Option<Inches>) -> Odds {
        self.rider_hit_on(closest)
            .map_or(Odds::NEVER, |least| Odds::on_two_d6(|roll| roll >= least))
    }
}

impl Field {
    /// What couriers are carrying to a leader.
    pub fn despatches_to(&self, id: CommandId) -> impl Iterator<Item = &Despatch> {
        let despatches = self.couriers.iter().filter_map(|courier| courier.message.as_ref());
        despatches.filter(move |despatch| despatch.letter.to == id)
    }

    /// Where a courier to a leader would set out from, and where that leader now is.
    pub(crate) fn ends_of_ride(&self, to: CommandId) -> [Point; 2] {
        let recipient = self.leader(to);
        [self.superior(to).unwrap_or(recipient).place(), recipient.place()]
    }

    /// A courier ready to set out from the leader who sends him.
    pub(crate) fn saddle(&self, id: CourierId, letter: Letter, date: Date, ways: &Ways) -> Courier {
        let recipient = self.leader(letter.to);
        let ([at, _], stood) = (self.ends_of_ride(letter.to), recipient.state.stood);
        let moves = ways.route(at, &letter.via, stood).map_or(0.0, |(ride, _)| ride.moves());
        let due = date.0 + (moves - GRACE) as u16;
        let despatch = Despatch { letter, date, due, rode: (0, None), has_arrived: false };
        Courier {
            id,
            side: recipient.side,
            at,
            ridden: Path::from(vec![at]),
            message: Some(despatch),
        }
    }

    /// A courier's move in the turn in hand. From the saddle, he goes first to where his man was
    /// thought to be.
    pub(crate) fn make_his_move(&self, courier: &mut Courier, ways: &Ways, umpire: &mut Umpire) {
        let Some(despatch) = &mut courier.message else { return };
        let recipient = self.leader(despatch.letter.to);
        let place = recipient.whereabouts.in_play().then(|| recipient.place());
        let lead = umpire.lead(courier.id, courier.at, place);
        if lead.is_some() {
            // It was reckoned from where his man truly stood.
            despatch.due = self.turn;
        }
        let way = self.ride(courier, lead, self.turn, ways);
        let is_at_a_loss = lead.is_some_and(|it| courier.at == it || way.length() == Inches::ZERO);
        umpire.announce(courier.side, Event::Rode { courier: courier.id, way });
        if is_at_a_loss {
            umpire.search(courier.side, courier.id);
        }
    }

    /// Rides one move, to a `lead` or else after his man, and returns the way ridden. A courier who
    /// is cut off waits.
    pub(crate) fn ride(
        &self,
        courier: &mut Courier,
        lead: Option<Point>,
        turn: u16,
        ways: &Ways,
    ) -> Path {
        let mut way = Path::from(vec![courier.at]);
        let Some(despatch) = &mut courier.message else { return way };
        let Letter { to, via, .. } = &mut despatch.letter;
        let goal = lead.unwrap_or(self.leader(*to).place());
        if let Some((ride, moves)) = ways.route(courier.at, via, goal) {
            let stint = ride.one_move();
            via.drain(..moves.partition_point(|&moves| moves <= 1.0 + GRACE));
            despatch.has_arrived = stint.arrives && lead.is_none() && turn >= despatch.due;
            courier.at = stint.end();
            courier.ridden = courier.ridden.then(&stint.path);
            way = stint.path;
        }
        despatch.rode = (turn, closest_approach(&ways.enemy, &way));
        way
    }

    /// In Movement, couriers from earlier turns ride on. One who was sent earlier in this turn,
    /// and is still out, may find that the enemy has come nearer.
    pub(crate) fn ride_on(&mut self, umpire: &mut Umpire) {
        let mut couriers = std::mem::take(&mut self.couriers);
        let ways = PerSide::from_fn(|side| self.ways(side));
        for courier in &mut couriers {
            let ways = &ways[courier.side];
            match &mut courier.message {
                Some(despatch) if despatch.rode.0 < self.turn => {
                    self.make_his_move(courier, ways, umpire);
                }
                Some(despatch) if !despatch.has_arrived => {
                    despatch.rode.1 = closer(despatch.rode.1, courier.at, &ways.enemy)
                }
                _ => {}
            }
        }
        self.couriers = couriers;
    }
}
