//! Corps commanders, who can be captured, and the reserve officers who ride out from them.

use std::collections::BTreeMap;

use bevy_ecs::component::Component;
use galloper_core::table::{CommandId, Path, Point, RIDER_RADIUS, Ride, Side, UnitId};
use serde::{Deserialize, Serialize};

use crate::command_cards::{
    BEST_STATUS, Courier, Event, Field, Leader, Refusal, Umpire, threat::rides_down,
};

/// Where a reserve officer is going.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Errand {
    /// A brigade or, if he has turned back, his corps.
    pub to: CommandId,
}

impl Field {
    /// The ride of an officer sent now to a brigade.
    pub fn ride_to(&self, brigade: &Leader) -> Option<Ride> {
        self.ride(brigade.side, [self.leader(self.corps_over(brigade.id)).at?, brigade.at?])
    }

    /// What is left of a reserve officer's ride.
    pub fn ride_of(&self, officer: &Courier) -> Option<Ride> {
        self.ride(officer.side, [officer.at, self.leader(officer.message?.to).at?])
    }

    pub fn officers_riding_to(&self, brigade: CommandId) -> usize {
        self.couriers
            .iter()
            .filter(|officer| officer.message == Some(Errand { to: brigade }))
            .count()
    }

    /// A side's brigades that a reserve officer can be sent to, once those `sent` have gone.
    pub fn vacancies(&self, side: Side, sent: &[CommandId]) -> impl Iterator<Item = &Leader> {
        let has_room = |it: &&Leader| it.state.status.is_some_and(|status| status < BEST_STATUS);
        self.leaders_of(side)
            .filter(has_room)
            .filter(move |brigade| self.check_posting(side, brigade.id, sent).is_ok())
    }

    pub fn check_posting(
        &self,
        side: Side,
        to: CommandId,
        sent: &[CommandId],
    ) -> Result<(), Refusal> {
        let brigade = self.leaders_of(side).find(|leader| leader.id == to && leader.at.is_some());
        let status =
            brigade.and_then(|brigade| brigade.state.status).ok_or(Refusal::NoSuchBrigade)?;
        let (corps, name) = (self.corps_over(to), |id| self.setup.command(id).name.clone());
        let gone = sent.iter().filter(|&&other| self.corps_over(other) == corps).count();
        let reserve = self
            .corps(corps)
            .filter(|_| self.leader(corps).at.is_some())
            .map_or(0, |corps| corps.reserve);
        let coming =
            self.officers_riding_to(to) + sent.iter().filter(|&&other| other == to).count();
        if usize::from(status) + coming >= BEST_STATUS.into() {
            Err(Refusal::StatusIsFull(name(to)))
        } else if gone >= reserve.into() {
            Err(Refusal::NoReserve(name(corps)))
        } else {
            Ok(())
        }
    }

    pub(crate) fn send_officers(&mut self, brigades: &[CommandId], umpire: &mut Umpire) {
        for &to in brigades {
            let corps = self.corps_over(to);
            let Leader { side, at: Some(at), .. } = *self.leader(corps) else { continue };
            self.corps_mut(corps).reserve -= 1;
            let (id, message) = (umpire.clock.number_courier(), Some(Errand { to }));
            self.couriers.push(Courier { id, side, at, ridden: Path::from(vec![at]), message });
            umpire.announce(side, Event::OfficerSent { officer: id, corps, to });
        }
    }

    pub(crate) fn ride_commanders(
        &mut self,
        rides: &BTreeMap<CommandId, Point>,
        umpire: &mut Umpire,
    ) {
        for (&corps, &to) in rides {
            let Some(way) = self.ride_towards(corps, to) else { continue };
            let (side, officer) = (self.leader(corps).side, self.setup.command(corps).officer);
            umpire.announce(side, Event::CommanderRode { officer, way });
        }
    }

    pub(crate) fn ride_officers(&mut self, side: Side, umpire: &mut Umpire) {
        let mut officers = std::mem::take(&mut self.couriers);
        officers.retain_mut(|officer| officer.side != side || self.rides_on(officer, umpire));
        self.couriers = officers;
    }

    /// Gives a reserve officer his move, and says whether he is still on his way.
    fn rides_on(&mut self, rider: &mut Courier, umpire: &mut Umpire) -> bool {
        let Some(Errand { to }) = rider.message else { return false };
        let (officer, side, corps) = (rider.id, rider.side, self.corps_over(to));
        if to != corps && self.leader(to).state.status.is_none() {
            umpire.announce(side, Event::OfficerTurnedBack { officer, from: to });
            rider.message = Some(Errand { to: corps });
            return self.rides_on(rider, umpire);
        }
        if self.leader(to).at.is_none() {
            // His commander has been captured.
            return false;
        }
        let Some(stint) = self.ride_of(rider).map(|ride| ride.one_move()) else { return true };
        rider.at = stint.end();
        rider.ridden = rider.ridden.then(&stint.path);
        umpire.announce(side, Event::OfficerRode { officer, way: stint.path });
        if stint.arrives {
            match &mut self.leader_mut(to).state.status {
                Some(status) => *status = BEST_STATUS.min(*status + 1),
                None => self.corps_mut(corps).reserve += 1,
            }
            let status = self.leader(to).state.status;
            umpire.announce(side, Event::OfficerArrived { officer, to, status });
        }
        !stint.arrives
    }

    /// The commander and his reserve officers are taken. His corps keeps its hand.
    pub(crate) fn capture(&mut self, corps: CommandId, by: UnitId, umpire: &mut Umpire) {
        self.leader_mut(corps).at = None;
        self.corps_mut(corps).is_captured = true;
        let officers = std::mem::take(&mut self.corps_mut(corps).reserve);
        umpire.announce(self.leader(corps).side, Event::Captured { corps, by, officers });
    }

    /// Captures any commander who is touched by a unit that has fallen back, grown or come on.
    pub(crate) fn capture_any_touched(&mut self, umpire: &mut Umpire) {
        for side in Side::BOTH {
            for (corps, at) in self.commanders(side).collect::<Vec<_>>() {
                let captor = self
                    .about(side.enemy(), at, RIDER_RADIUS)
                    .find(|unit| rides_down(&unit.body, at));
                if let Some(by) = captor.map(|unit| unit.id) {
                    self.capture(corps, by, umpire);
                }
            }
        }
    }
}
