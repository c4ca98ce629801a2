//! Sending orders, by courier or in person.

use bevy_ecs::{
    prelude::*,
    schedule::{IntoScheduleConfigs, ScheduleConfigs},
    system::ScheduleSystem,
};
use galloper_core::{
    table::{CommandId, Inches, Path, Point, RIDER_RADIUS, Side},
    umpire::Sight,
};

use crate::order_chits::{
    Answer, Bearer, Duty, Event, Field, Leader, Letter, LiveField, Order, Refusal, Staffs, Stage,
    Umpire, answer::require,
};

/// The most moves that waypoints may add to a ride, as the crow flies.
const LONGEST_DETOUR: f32 = 2.0;

impl Leader {
    /// Whether he is on the table and has taken up an order of his own.
    pub fn is_in_command(&self) -> bool {
        self.at.is_some() && self.state.started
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

    /// Whether a courier may be given these waypoints. The detour is limited, or a division could
    /// conform by sending an order that never arrives.
    pub fn can_go_by(&self, to: CommandId, via: &[Point]) -> bool {
        let [from, to] = self.ends_of_ride(to);
        let way: Path = [&[from], via, &[to]].concat().into();
        via.len() <= Letter::MOST_WAYPOINTS
            && via.iter().all(|&point| self.setup.ground.bears_rider(point))
            && (way.length() - Inches::between(from, to))
                .within(self.values().rider_move * LONGEST_DETOUR)
    }

    pub(crate) fn check_aim(&self, to: CommandId, aim: Option<Point>) -> Result<(), Refusal> {
        let is_sound = |at| self.values().sight == Sight::Saddle && self.setup.ground.contains(at);
        require(aim.is_none_or(is_sound), || Refusal::Aim(self.name(to)))
    }

    pub(crate) fn check_letters(&self, letters: &[Letter]) -> Result<(), Refusal> {
        for (index, Letter { to, via, aim, .. }) in letters.iter().enumerate() {
            let (sender, earlier) =
                (self.superior(*to).ok_or(Refusal::NotYours)?, &letters[..index]);
            let name = || self.name(sender.id);
            require(sender.is_in_command(), || Refusal::NotInCommand(name()))?;
            require(earlier.iter().all(|letter| letter.to != *to), || {
                Refusal::TwoOrders(self.name(*to))
            })?;
            require(self.can_go_by(*to, via), || Refusal::Waypoints)?;
            self.check_aim(*to, *aim)?;
            let needs_his_courier = |to: CommandId| {
                self.setup.command(to).superior == Some(sender.id)
                    && self.bearer_to(to) == Bearer::Courier
            };
            if needs_his_courier(*to) {
                require(sender.state.duty != Duty::LentBenefit, || Refusal::LentBenefit(name()))?;
                let drafted = earlier.iter().filter(|letter| needs_his_courier(letter.to)).count();
                let most = self.values().couriers;
                require(sender.state.couriers_sent() + drafted < most.into(), || {
                    Refusal::NoCourier { commander: name(), most }
                })?;
            }
        }
        Ok(())
    }
}

/// Stops each side that has asked to be stopped at the end of this phase. One that can send nothing
/// is not stopped, unless that would tell its enemy something in a fog. Couriers set out when both have answered.
fn stop_if_asked(field: LiveField, mut umpire: Umpire, staffs: Res<Staffs>) {
    let (first, phase) = (umpire.step().side, umpire.clock.phase);
    let asked =
        [first, first.enemy()].into_iter().filter(|&side| staffs.0[side].stop_after == Some(phase));
    let is_fogged = umpire.sight() != Sight::Table;
    let can_send = |&side: &Side| {
        is_fogged
            || field
                .leaders_of(side)
                .any(|leader| field.check_letters(&[Letter::new(leader.id, Order::Hold)]).is_ok())
    };
    let mut steps: Vec<_> = asked.filter(can_send).map(|side| Stage::Dispatch.of(side)).collect();
    steps.extend(steps.first().map(|_| Stage::Send.of(first)));
    umpire.next(steps);
}

pub fn take_orders(mut umpire: Umpire, mut staffs: ResMut<Staffs>) {
    if let Some(Answer::Dispatch(staff)) = umpire.take_answer() {
        staffs.0[umpire.step().side] = staff;
    }
}

/// Carries out what the staffs have in hand.
pub fn send(mut field: LiveField, mut umpire: Umpire, mut staffs: ResMut<Staffs>) {
    for (side, staff) in Side::BOTH.into_iter().zip(&mut staffs.0.0) {
        for leader in field.leaders.iter_mut().filter(|leader| leader.side == side) {
            leader.state.withholds = staff.withholding.contains(&leader.id);
            leader.state.station =
                staff.stations.remove(&leader.id).unwrap_or(leader.state.station);
        }
        for letter in staff.letters.drain(..) {
            field.send(letter, &mut umpire);
        }
    }
}

impl Field {
    fn send(&mut self, letter: Letter, umpire: &mut Umpire) {
        let Some(&Leader { id: sender, side, .. }) = self.superior(letter.to) else { return };
        let (bearer, date) = (self.bearer_to(letter.to), (self.turn, umpire.clock.phase));
        let (from, to, order) = (self.who(sender), self.who(letter.to), letter.order);
        umpire.confide(side, Event::Sent { from, to, order, aim: letter.aim, bearer });
        if bearer == Bearer::InPerson {
            self.leader_mut(letter.to).state.receive(&letter, date, bearer);
            return;
        }
        let state = &mut self.leader_mut(sender).state;
        state.more_couriers += u8::from(state.duty == Duty::SentCourier);
        state.duty = Duty::SentCourier;
        let ways = self.ways(side);
        let id = umpire.number_courier(Some(sender), letter.to);
        let mut courier = self.saddle(id, letter, date, &ways);
        self.make_his_move(&mut courier, &ways, umpire);
        self.couriers.push(courier);
        // In a fog each side numbers its own.
        self.couriers.sort_by_key(|it| it.id);
    }
}

/// A phase's systems, followed by any stop that a player has asked for after it.
pub fn then_stop<M>(
    phase: impl IntoScheduleConfigs<ScheduleSystem, M>,
) -> ScheduleConfigs<ScheduleSystem> {
    (phase, stop_if_asked).chain()
}
