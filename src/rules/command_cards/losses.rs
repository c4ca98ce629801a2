//! What cards and tests do to a unit: stands lost and regained, Status lost, and falling back.
//! Each does nothing to a unit that is already gone.

use bevy_math::Vec2;

use super::{Casualty, Effect, Field, Regiment};
use crate::table::{Body, Inches, Pose, Ranking, Recoil, UnitId, nearest_spot};

/// How far a unit will shift to make room for stands that rejoin it.
const SHIFT: Inches = Inches(2.0);

impl Field {
    pub(super) fn remove(&mut self, id: UnitId) {
        self.regiments.retain(|unit| unit.id != id);
    }

    fn place(&mut self, id: UnitId, body: Body) {
        self.regiment_mut(id).into_iter().for_each(|unit| unit.body.clone_from(&body));
    }

    /// Of the ways in which a unit could stand with so many stands, the one that fits and best
    /// keeps its contacts as they are.
    fn resized(&self, unit: &Regiment, stands: u8) -> Option<Body> {
        let bodies = unit.body.resized(stands.into()).into_iter();
        let fits = bodies.filter(|body| stands < unit.stands() || self.has_room_for(body, unit.id));
        fits.least_by(|body| {
            let enemies = self.of_side(unit.side.enemy());
            enemies
                .filter(|enemy| enemy.body.touches(body) != enemy.body.touches(&unit.body))
                .count()
        })
    }

    pub(super) fn lose_stand(&mut self, id: UnitId) -> Vec<Effect> {
        let Some(unit) = self.regiment(id) else { return Vec::new() };
        let left = unit.stands() - 1;
        match (left > 0).then(|| self.resized(unit, left)).flatten() {
            Some(body) => self.place(id, body),
            None => self.remove(id),
        }
        vec![Effect::LostStand { left }]
    }

    /// At Status 0 there is no officer left to lose, and the unit loses a stand instead.
    pub(super) fn lose_status(&mut self, id: UnitId) -> Vec<Effect> {
        let Some(unit) = self.regiment(id) else { return Vec::new() };
        let (Some(brigade), Some(now)) =
            (self.brigade_of(unit), self.status_of(unit).checked_sub(1))
        else {
            return self.lose_stand(id);
        };
        self.leader_mut(brigade).standing.status = Some(now);
        vec![Effect::LostStatus { brigade, now }]
    }

    /// Straight back or, if the nearest enemy is behind its front, away from him.
    fn way_back(&self, unit: &Regiment) -> Vec2 {
        let nearest = self.nearest_enemy(unit.side, &unit.body).map(|(enemy, _)| &enemy.body);
        let behind = nearest.filter(|enemy| unit.body.is_flanked_by(enemy));
        let away = behind.and_then(|enemy| (unit.body.centre() - enemy.centre()).try_normalize());
        away.unwrap_or(-unit.body.pose().facing)
    }

    fn recoil(&self, unit: &Regiment) -> Recoil {
        let bodies = |side| {
            let others = self.of_side(side).filter(|other| other.id != unit.id);
            others.map(|other| &other.body).collect::<Vec<_>>()
        };
        let retreat = (self.way_back(unit), self.values().fall_back);
        unit.body.fall_back(
            &self.setup.ground,
            retreat,
            &bodies(unit.side),
            &bodies(unit.side.enemy()),
        )
    }

    /// What a card would come to for a unit as it now stands.
    pub fn card_acts_as(&self, unit: &Regiment, card: Casualty) -> Casualty {
        match card {
            Casualty::LoseStatus if self.status_of(unit) == 0 => Casualty::LoseStand,
            Casualty::FallBack if self.recoil(unit) == Recoil::Trapped => Casualty::LoseStand,
            card => card,
        }
    }

    pub(super) fn fall_back(&mut self, id: UnitId) -> Vec<Effect> {
        let Some(unit) = self.regiment(id) else { return Vec::new() };
        match self.recoil(unit) {
            Recoil::To(body) => {
                let distance = Inches::between(unit.body.centre(), body.centre());
                self.place(id, body);
                vec![Effect::FellBack(distance)]
            }
            Recoil::Gone => {
                self.remove(id);
                vec![Effect::DrivenOff]
            }
            Recoil::Trapped => [vec![Effect::Trapped], self.lose_stand(id)].concat(),
        }
    }

    /// It never grows beyond its starting strength, nor beyond the room that it has.
    pub(super) fn regain(&mut self, id: UnitId, stands: u8) -> Vec<Effect> {
        let Some(unit) = self.regiment(id).filter(|unit| unit.has_lost_stands()) else {
            return Vec::new();
        };
        let (had, ground, pose) = (unit.stands(), &self.setup.ground, unit.body.pose());
        let shifted = |stands: u8| {
            let body = |at| {
                Body::formed(
                    unit.body.shape(),
                    Pose { at, ..pose },
                    unit.body.stands()[0].size,
                    stands.into(),
                )
            };
            let suits = |at| {
                Inches::between(at, pose.at) <= SHIFT
                    && self.has_room_for(&body(at), id)
                    && !ground.river_between(pose.at, at)
                    && !self.of_side(unit.side.enemy()).any(|enemy| enemy.body.touches(&body(at)))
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
        let now = body.stands().len() as u8;
        self.place(id, body);
        vec![Effect::Regained { now }]
    }
}
