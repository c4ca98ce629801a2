//! What cards and tests do to a unit: stands lost and regained, Status lost, and falling back.
//! Each does nothing to a unit that is already gone.

use galloper_core::table::{Body, Inches, Pose, Recoil, UnitId, nearest_spot};

use crate::{
    command_cards::{Casualty, Effect, Field, Regiment},
    common::Retreat,
};

/// How far a unit will shift to make room for stands that rejoin it.
const SHIFT: Inches = Inches(2.0);

impl Field {
    pub(crate) fn lose_stand(&mut self, id: UnitId) -> Vec<Effect> {
        Vec::from_iter(self.remove_stand(id).map(|left| Effect::LostStand { left }))
    }

    /// At Status 0 there is no officer left to lose, and the unit loses a stand instead.
    pub(crate) fn lose_status(&mut self, id: UnitId) -> Vec<Effect> {
        let Some(unit) = self.regiment(id) else { return Vec::new() };
        let (Some(brigade), Some(now)) =
            (self.brigade_of(unit), self.status_of(unit).checked_sub(1))
        else {
            return self.lose_stand(id);
        };
        self.leader_mut(brigade).state.status = Some(now);
        vec![Effect::LostStatus { brigade, now }]
    }

    /// What a card would come to for a unit as it now stands.
    pub fn card_acts_as(&self, unit: &Regiment, card: Casualty) -> Casualty {
        match card {
            Casualty::LoseStatus if self.status_of(unit) == 0 => Casualty::LoseStand,
            Casualty::FallBack
                if self.recoil(unit, (self.way_back(unit), self.values().fall_back))
                    == Recoil::Trapped =>
            {
                Casualty::LoseStand
            }
            card => card,
        }
    }

    pub(crate) fn fall_back(&mut self, id: UnitId) -> Vec<Effect> {
        match self.retreat(id, self.values().fall_back) {
            None => Vec::new(),
            Some(Retreat::By(distance)) => vec![Effect::FellBack(distance)],
            Some(Retreat::OffTheTable) => vec![Effect::DrivenOff],
            Some(Retreat::Trapped) => [vec![Effect::Trapped], self.lose_stand(id)].concat(),
        }
    }

    /// It never grows beyond its starting strength, nor beyond the room that it has.
    pub(crate) fn regain(&mut self, id: UnitId, stands: u8) -> Vec<Effect> {
        let Some(unit) = self.regiment(id).filter(|unit| unit.has_lost_stands()) else {
            return Vec::new();
        };
        let (had, ground, pose) = (unit.stands(), &self.setup.ground, unit.body.pose());
        let shifted = |stands: u8| {
            let body = |at| {
                Body::formed(
                    unit.body.shape(),
                    Pose { at, ..pose },
                    unit.body.footprint(),
                    stands.into(),
                )
            };
            let suits = |at| {
                Inches::between(at, pose.at) <= SHIFT
                    && self.has_room_for(&body(at), id)
                    && !ground.river_between(pose.at, at)
                    && self.within(unit.side.enemy(), &body(at), Body::CONTACT).next().is_none()
            };
            (!self.is_in_contact(unit))
                .then(|| nearest_spot(pose.at, -pose.facing, suits))?
                .map(body)
        };
        let mut strengths = (had + 1..=unit.mustered.min(had + stands)).rev();
        let Some(body) =
            strengths.find_map(|stands| self.resized(unit, stands).or_else(|| shifted(stands)))
        else {
            return vec![Effect::NoRoomToRegain];
        };
        let now = body.count() as u8;
        self.place(id, body);
        vec![Effect::Regained { now }]
    }
}
