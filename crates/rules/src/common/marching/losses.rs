//! Losing stands and falling back. Each does nothing to a unit that is already gone.

use bevy_math::Vec2;
use galloper_core::table::{Body, Inches, Recoil, UnitId};

use super::Marching;
use crate::common::{Field, Regiment, Retreat};

impl<R: Marching> Field<R> {
    pub fn remove(&mut self, id: UnitId) {
        self.regiments.remove(id);
    }

    pub fn place(&mut self, id: UnitId, body: Body) {
        if let Some(unit) = self.regiment_mut(id) {
            unit.body.clone_from(&body);
        }
    }

    /// Takes a stand from a unit, and says how many it has left.
    pub fn remove_stand(&mut self, id: UnitId) -> Option<u8> {
        let unit = self.regiment(id)?;
        let left = unit.stands() - 1;
        match (left > 0).then(|| self.resized(unit, left)).flatten() {
            Some(body) => self.place(id, body),
            None => self.remove(id),
        }
        Some(left)
    }

    /// Straight back or, if its pursuer is behind its front, away from him.
    pub fn way_back(&self, unit: &Regiment<R>) -> Vec2 {
        let pursuer = R::pursuer(self, unit).map(|enemy| &enemy.body);
        let behind = pursuer.filter(|enemy| unit.body.is_flanked_by(enemy));
        let away = behind.and_then(|enemy| (unit.body.centre() - enemy.centre()).try_normalize());
        away.unwrap_or(-unit.body.pose().facing)
    }

    /// A unit falls back, if it can. One that goes over the edge of the table is gone.
    pub fn retreat(&mut self, id: UnitId, distance: Inches) -> Option<Retreat> {
        let unit = self.regiment(id)?;
        let recoil = self.recoil(unit, (self.way_back(unit), distance));
        let retreat = Retreat::of(&unit.body, &recoil);
        match recoil {
            Recoil::To(body) => self.place(id, body),
            Recoil::Gone => self.remove(id),
            Recoil::Trapped => {}
        }
        Some(retreat)
    }
}
