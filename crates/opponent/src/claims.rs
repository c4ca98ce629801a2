//! What a side's units have been given in the move in hand, such as a place or a line of fire, kept
//! so that it is quick to find those that are near something.

use galloper_core::table::{Bounds, UnitId};
use galloper_rules::common::{Deployed, Regiment};

/// At most one for each unit. A command's are in one box, which never shrinks.
pub struct Claims<T>(Vec<(Bounds, Vec<(UnitId, T)>)>);

impl<T> Default for Claims<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Claims<T> {
    pub fn insert<R: Deployed>(&mut self, unit: &Regiment<R>, bounds: Bounds, claim: T) {
        self.remove(unit);
        let index = unit.command.index();
        if index >= self.0.len() {
            self.0.resize_with(index + 1, || (Bounds::NOWHERE, Vec::new()));
        }
        let (all, claims) = &mut self.0[index];
        *all = all.with(bounds);
        claims.push((unit.id, claim));
    }

    pub fn remove<R: Deployed>(&mut self, unit: &Regiment<R>) {
        if let Some((_, claims)) = self.0.get_mut(unit.command.index()) {
            claims.retain(|&(id, _)| id != unit.id);
        }
    }

    pub fn has<R: Deployed>(&self, unit: &Regiment<R>) -> bool {
        let own = self.0.get(unit.command.index());
        own.is_some_and(|(_, claims)| claims.iter().any(|&(id, _)| id == unit.id))
    }

    /// All that reach into a box, and perhaps others.
    pub fn within(&self, bounds: Bounds) -> impl Iterator<Item = &(UnitId, T)> {
        self.0.iter().filter(move |(all, _)| all.meets(bounds)).flat_map(|(_, claims)| claims)
    }

    pub fn into_all(self) -> impl Iterator<Item = (UnitId, T)> {
        self.0.into_iter().flat_map(|(_, claims)| claims)
    }
}
