//! Sending orders, by courier or in person.

use bevy_ecs::prelude::*;

use super::{
    Answer, Bearer, Duty, Event, Field, Leader, Letter, Pieces, Refusal, Staffs, Staffwork, Stage,
    Umpire, answer::require,
};
use crate::table::{CommandId, Inches, RIDER_RADIUS, Side};

impl Leader {
    /// Whether he is on the table and has taken up an order of his own.
    pub fn is_in_command(&self) -> bool {
        self.at.is_some() && self.standing.started
    }
}

impl Field {
    /// How an order would reach a leader now.
    pub fn bearer_to(&self, id: CommandId) -> Bearer {
        let places = self.superior(id).and_then(|sender| sender.at).zip(self.leader(id).at);
        let gap = places.map(|(from, to)| Inches::between(from, to) - RIDER_RADIUS * 2.0);
        if gap.is_some_and(|gap| gap.within(self.values().in_person)) {
            Bearer::InPerson
        } else {
            Bearer::Courier
        }
    }

    pub(super) fn check_letters(&self, letters: &[Letter]) -> Result<(), Refusal> {
        for (index, Letter { to, via, .. }) in letters.iter().enumerate() {
            let (sender, earlier) =
                (self.superior(*to).ok_or(Refusal::NotYours)?, &letters[..index]);
            let name = || self.name(sender.id);
            require(sender.is_in_command(), || Refusal::NotInCommand(name()))?;
            require(earlier.iter().all(|letter| letter.to != *to), || {
                Refusal::TwoOrders(self.name(*to))
            })?;
            let can_be_ridden = via.iter().all(|&point| self.setup.ground.bears_rider(point));
            require(can_be_ridden && via.len() <= Letter::MOST_WAYPOINTS, || Refusal::Waypoints)?;
            let needs_his_courier = |to: CommandId| {
                self.setup.command(to).superior == Some(sender.id)
                    && self.bearer_to(to) == Bearer::Courier
            };
            if needs_his_courier(*to) {
                require(
                    sender.standing.duty != Duty::LentBenefit,
                    || Refusal::LentBenefit(name()),
                )?;
                let is_first = sender.standing.duty == Duty::Free
                    && !earlier.iter().any(|letter| needs_his_courier(letter.to));
                require(is_first, || Refusal::SecondCourier(name()))?;
            }
        }
        Ok(())
    }
}

/// Stops each side that has asked to be stopped at the end of this phase.
pub fn stop_if_asked(mut umpire: Umpire, staffs: Res<Staffs>) {
    let (first, phase) = (umpire.step().side, umpire.clock.phase);
    let asked =
        [first, first.enemy()].into_iter().filter(|&side| staffs.0[side].stop_after == Some(phase));
    umpire.next(asked.map(|side| Stage::Dispatch.of(side)));
}

pub fn take_orders(mut umpire: Umpire, mut staffs: ResMut<Staffs>) {
    if let Some(Answer::Dispatch(staff)) = umpire.take_answer() {
        staffs.0[umpire.step().side] = staff;
    }
}

/// Carries out what the staffs have in hand: both sides' after marking, and one side's at a stop.
pub fn send(mut umpire: Umpire, mut pieces: Pieces, mut staffs: ResMut<Staffs>) {
    let (mut field, step) = (Field::lift(&umpire, &pieces), *umpire.step());
    for side in
        Side::BOTH.into_iter().filter(|&side| step.stage == Stage::Send || side == step.side)
    {
        let stop_after = staffs.0[side].stop_after;
        let staff =
            std::mem::replace(&mut staffs.0[side], Staffwork { stop_after, ..Staffwork::NONE });
        for leader in field.leaders.iter_mut().filter(|leader| leader.side == side) {
            leader.standing.withholds = staff.withholding.contains(&leader.id);
            leader.standing.station =
                staff.stations.get(&leader.id).copied().unwrap_or(leader.standing.station);
        }
        staff.letters.into_iter().for_each(|letter| field.send(letter, &mut umpire));
    }
    field.put_back(&mut pieces);
}

impl Field {
    fn send(&mut self, letter: Letter, umpire: &mut Umpire) {
        let Some(&Leader { id: sender, side, .. }) = self.superior(letter.to) else { return };
        let (bearer, date) = (self.bearer_to(letter.to), (self.turn, umpire.clock.phase));
        let (from, to, order) = (self.who(sender), self.who(letter.to), letter.order);
        umpire.confide(side, Event::Sent { from, to, order, bearer });
        if bearer == Bearer::InPerson {
            self.leader_mut(letter.to).standing.receive(order, date, bearer);
            return;
        }
        self.leader_mut(sender).standing.duty = Duty::SentCourier;
        let enemy = self.crowd(side.enemy());
        let mut courier = self.saddle(umpire.clock.number_courier(), letter, date, &enemy);
        let way = self.ride(&mut courier, self.turn, &enemy);
        umpire.announce(side, Event::Rode { courier: courier.id, way });
        self.couriers.push(courier);
    }
}
