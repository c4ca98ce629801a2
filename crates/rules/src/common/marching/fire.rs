//! Lines of fire.

use std::cell::Cell;

use galloper_core::table::{Inches, Point, Ranking, UnitId};

use super::{Marching, Misorder};
use crate::common::{Field, Regiment};

impl<R: Marching> Field<R> {
    /// A unit fires into its arc, at what it can see past the terrain and other troops.
    pub fn line_of_fire(&self, firer: &Regiment<R>, target: &Regiment<R>) -> Option<[Point; 2]> {
        let is_free = || {
            if R::FIRES_IN_MELEE {
                firer.body.touches(&target.body) || !self.is_in_contact(firer)
            } else {
                !self.is_in_contact(target) && !self.is_in_contact(firer)
            }
        };
        let range = firer
            .range(self.values())
            .filter(|&range| firer.body.might_bear_on(&target.body, range) && is_free())?;
        self.line_of_sight(firer, target, range)
    }

    /// The shortest line to an enemy that is in a unit's arc and within `reach`, and that neither
    /// the terrain nor other troops block.
    pub fn line_of_sight(
        &self,
        unit: &Regiment<R>,
        target: &Regiment<R>,
        reach: Inches,
    ) -> Option<[Point; 2]> {
        let masks = |other: &Regiment<R>, line| {
            other.body.is_across(line) && other.id != unit.id && other.id != target.id
        };
        // Whoever blocks one line is likely to block the next.
        let last_in_the_way = Cell::new(None::<&Regiment<R>>);
        let is_clear = |line| {
            let again = last_in_the_way.get().filter(|other| masks(other, line));
            last_in_the_way
                .set(again.or_else(|| self.regiments.iter().find(|other| masks(other, line))));
            last_in_the_way.get().is_none() && self.setup.ground.is_clear(line)
        };
        unit.body.line_to(&target.body, reach, is_clear)
    }

    /// Every enemy that a unit could fire at, with the line to him.
    pub fn targets<'a>(
        &'a self,
        firer: &'a Regiment<R>,
    ) -> impl Iterator<Item = (&'a Regiment<R>, [Point; 2])> {
        let range = firer.range(self.values());
        let enemies = self.of_side(firer.side.enemy());
        let near = enemies
            .filter(move |it| range.is_some_and(|range| firer.body.is_near(range, &it.body)));
        near.filter_map(|target| Some((target, self.line_of_fire(firer, target)?)))
    }

    /// The target chosen, or else the nearest, if the unit can fire at him.
    pub fn aim<'a>(
        &'a self,
        firer: &'a Regiment<R>,
        chosen: Option<UnitId>,
    ) -> Option<(&'a Regiment<R>, [Point; 2])> {
        match chosen.and_then(|id| self.regiment(id)) {
            Some(target) => Some((target, self.line_of_fire(firer, target)?)),
            None => self.targets(firer).least_by(|&(_, [from, to])| Inches::between(from, to)),
        }
    }

    pub fn check_target(&self, firer: &Regiment<R>, target: &Regiment<R>) -> Result<(), Misorder> {
        if self.line_of_fire(firer, target).is_some() {
            return Ok(());
        }
        let gap = firer.body.gap(&target.body);
        let [ours, theirs] = [firer.id, target.id].map(|id| self.unit_name(id));
        Err(match R::ranges(firer, self.values()) {
            None => Misorder::CannotFire(ours),
            Some(_) if firer.is_in_file() => Misorder::InColumn(ours),
            Some([_, range]) if !gap.within(range) => {
                Misorder::OutOfRange { target: theirs, gap, range, measure: R::INFO.measure }
            }
            Some(_) if !R::FIRES_IN_MELEE && self.is_in_contact(firer) => Misorder::InMelee(ours),
            Some(_) if !R::FIRES_IN_MELEE && self.is_in_contact(target) => {
                Misorder::InMelee(theirs)
            }
            Some(_) if self.is_in_contact(firer) && !firer.body.touches(&target.body) => {
                Misorder::InContact(ours)
            }
            Some(_) => Misorder::NoLineOfFire(theirs),
        })
    }
}
