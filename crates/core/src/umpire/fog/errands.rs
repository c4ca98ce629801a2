//! The riders whom a commander has sent out, and what he expects of them.

use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::{Eyesight, Fog, Sight, Watch, eyesight::AT_HAND};
use crate::{
    table::{CommandId, CourierId, Crowd, Forces, Inches, Point, Side, are_within},
    umpire::{BattleTypes, Rules, Setup, require},
};

/// An order or a request for news that has had no answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub(super) struct Errand<R: BattleTypes> {
    pub to: CommandId,
    /// `None` if he has sent only for news.
    pub order: Option<(CourierId, R::Message)>,
    pub from: Point,
    pub sent: u16,
    /// The moves that the ride should take, one way.
    pub moves: u16,
}

/// Why no rider was sent for news.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum NewsRefusal {
    #[error("A rider is sent for news only from the saddle, while orders are being written")]
    NotNow,
    #[error(
        "Only a command of your own that is out of sight, and still in the battle, can be asked"
    )]
    NoNeed,
    #[error("A rider is already out for his news")]
    Asked,
    #[error("All your gallopers are out")]
    NoGalloper,
}

impl<R: BattleTypes> Errand<R> {
    /// The turn in which the rider should get there.
    pub fn due(&self) -> u16 {
        self.sent.saturating_add(self.moves.max(1) - 1)
    }

    /// The last turn that should begin without an answer. It allows one for finding him.
    pub fn answer_by(&self) -> u16 {
        self.due().saturating_add(self.moves.max(1)).saturating_add(1)
    }

    pub fn is_overdue(&self, turn: u16) -> bool {
        turn > self.answer_by()
    }
}

/// Where a rider is still making for, unless he has found his man or knows that he is not there.
pub(super) fn follow(
    lead: Option<Point>,
    at: Point,
    recipient: Option<Point>,
    eyesight: Eyesight,
) -> Option<Point> {
    let is_found = |lead, him| are_within(lead, him, AT_HAND) || eyesight.sees_place(at, him);
    lead.filter(|&lead| recipient.is_none_or(|him| !is_found(lead, him)))
}

impl<R: Rules> Fog<R> {
    /// One side's couriers have odd numbers and the other's even, so that neither can count the
    /// other's. From the saddle only the commander's own have any.
    pub(in crate::umpire) fn number_courier(
        &mut self,
        sender: Option<CommandId>,
        to: CommandId,
        setup: &Setup<R>,
    ) -> Option<CourierId> {
        let ((rules, values), side) = (setup.fog()?, setup.command(to).side);
        if values.sight == Sight::Saddle && sender.is_some_and(|it| !setup.is_chiefs(it)) {
            return Some(self.unnumbered_rider());
        }
        let belief = &mut self.beliefs[side];
        belief.couriers_sent += 1;
        let id = CourierId(2 * belief.couriers_sent - u32::from(side == Side::One));
        let sighting = belief.sightings[to.index()].as_ref();
        let lead = sighting.and_then(|it| rules.post(&it.command, it.officer, setup));
        self.leads.extend(lead.map(|at| (id, at)));
        Some(id)
    }

    pub(super) fn unnumbered_rider(&mut self) -> CourierId {
        self.unnumbered += 1;
        CourierId::unnumbered(self.unnumbered)
    }

    /// The place that a courier was sent to, while he must still ride there.
    pub(in crate::umpire) fn lead(
        &mut self,
        (courier, at): (CourierId, Point),
        recipient: Option<Point>,
        setup: &Setup<R>,
    ) -> Option<Point> {
        let eyesight = Eyesight { ground: &setup.ground, values: setup.fog()?.1 };
        let lead = follow(self.leads.remove(&courier), at, recipient, eyesight);
        self.leads.extend(lead.map(|at| (courier, at)));
        lead
    }

    pub(in crate::umpire) fn has_lead(&self, courier: CourierId) -> bool {
        self.leads.contains_key(&courier)
    }

    pub(in crate::umpire) fn drop_lead(&mut self, courier: CourierId) {
        self.leads.remove(&courier);
    }
}

impl<R: Rules> Watch<'_, R> {
    fn errand(&self, to: CommandId, forces: &Forces<R>) -> Errand<R> {
        let belief = &self.fog.beliefs[self.setup.command(to).side];
        let (command, officer) = belief.command(to, forces, self.setup);
        let ends =
            [belief.eye, self.rules.post(command, officer, self.setup).unwrap_or(belief.eye)];
        let ride =
            self.setup.riding.quickest(&self.setup.ground, ends, &Crowd::default(), Inches::ZERO);
        let moves = ride.map_or(1, |it| it.whole_moves());
        Errand { to, order: None, from: belief.eye, sent: self.date.0, moves }
    }

    /// Writes down the orders that have just gone, and strikes out those that are known to have come.
    pub(super) fn note_errands(&mut self, side: Side, [before, after]: [&Forces<R>; 2]) {
        if self.values.sight != Sight::Saddle {
            return;
        }
        self.fog.leads.retain(|id, _| after.couriers.iter().any(|it| it.id == *id));
        let is_new = |id| before.couriers.iter().all(|it| it.id != id);
        for courier in after.couriers.iter().filter(|it| it.side == side && it.id.is_numbered()) {
            let Some(order) = courier.message.as_ref().filter(|_| is_new(courier.id)) else {
                continue;
            };
            let (to, _) = self.rules.address(order, self.setup);
            let errand =
                Errand { order: Some((courier.id, order.clone())), ..self.errand(to, after) };
            let errands = &mut self.fog.beliefs[side].errands;
            errands.retain(|it| it.to != to || it.order.is_none());
            errands.push(errand);
        }
        self.settle_errands(side, after);
    }

    pub(super) fn settle_errands(&mut self, side: Side, forces: &Forces<R>) {
        let belief = &mut self.fog.beliefs[side];
        let mut errands = std::mem::take(&mut belief.errands);
        errands.retain(|errand| {
            let (command, _) = belief.command(errand.to, forces, self.setup);
            let sighting = belief.sightings[errand.to.index()].as_ref();
            let is_answered = match &errand.order {
                Some((courier, order)) => self.rules.has_had(&command.state, *courier, order),
                None => {
                    errand.sent < self.date.0 && sighting.is_none_or(|it| it.date.0 >= errand.due())
                }
            };
            command.whereabouts.in_play() && !is_answered
        });
        belief.errands = errands;
    }

    /// Has a galloper stand by, to ride as the turn ends. With `is_wanted` false he stands down.
    pub fn ask_for_news(
        &mut self,
        side: Side,
        of: CommandId,
        is_wanted: bool,
        forces: &Forces<R>,
    ) -> Result<(), NewsRefusal> {
        require(self.values.sight == Sight::Saddle, || NewsRefusal::NotNow)?;
        let (turn, belief) = (self.date.0, &self.fog.beliefs[side]);
        let is_his = |it: &Errand<R>| it.order.is_none() && it.to == of;
        if !is_wanted {
            self.fog.beliefs[side].errands.retain(|it| !(is_his(it) && it.sent == turn));
            return Ok(());
        }
        let sighting = belief.sightings.get(of.index()).and_then(Option::as_ref);
        let can_answer =
            sighting.is_some_and(|it| it.command.side == side && it.command.whereabouts.in_play());
        require(can_answer, || NewsRefusal::NoNeed)?;
        let mut out = belief.errands.iter().filter(|it| it.order.is_none() && !it.is_overdue(turn));
        let are_all_out = out.clone().count() >= self.values.gallopers.into();
        require(!out.any(is_his), || NewsRefusal::Asked)?;
        require(!are_all_out, || NewsRefusal::NoGalloper)?;
        let errand = self.errand(of, forces);
        let errands = &mut self.fog.beliefs[side].errands;
        errands.retain(|it| !is_his(it));
        errands.push(errand);
        Ok(())
    }
}
