//! Lines of fire.

use std::cell::{Cell, LazyCell};

use galloper_core::table::{Inches, Point, Ranking, UnitId};

use super::{Marching, Misorder};
use crate::common::{Field, Regiment};

impl<R: Marching> Field<R> {
    /// A unit fires into its arc, at what it can see past the terrain and other troops.
    pub fn line_of_fire(&self, firer: &Regiment<R>, target: &Regiment<R>) -> Option<[Point; 2]> {
        self.line_within(firer, target, firer.range(self.values())?, || self.is_in_contact(firer))
    }

    /// `is_held` says whether the firer is in contact with anyone.
    fn line_within(
        &self,
        firer: &Regiment<R>,
        target: &Regiment<R>,
        range: Inches,
        is_held: impl Fn() -> bool,
    ) -> Option<[Point; 2]> {
        let is_free = || {
            if R::FIRES_IN_MELEE {
                !is_held() || firer.body.touches(&target.body)
            } else {
                !is_held() && !self.is_in_contact(target)
            }
        };
        (firer.body.might_bear_on(&target.body, range) && is_free())
            .then(|| self.line_of_sight(firer, target, range))?
    }

    /// The shortest line to an enemy that is in a unit's arc and within `reach`, and that neither
    /// the terrain nor other troops block.
    pub fn line_of_sight(
        &self,
        unit: &Regiment<R>,
        target: &Regiment<R>,
        reach: Inches,
    ) -> Option<[Point; 2]> {
        let is_another = |other: &Regiment<R>| other.id != unit.id && other.id != target.id;
        // Whoever blocks one line is likely to block the next.
        let last_in_the_way = Cell::new(None::<&Regiment<R>>);
        let is_clear = |line| {
            let again = last_in_the_way.get().filter(|other| other.body.is_across(line));
            last_in_the_way
                .set(again.or_else(|| self.across(line).find(|other| is_another(other))));
            last_in_the_way.get().is_none() && self.setup.ground.is_clear(line)
        };
        unit.body.line_to(&target.body, reach, is_clear)
    }

    /// Every enemy that a unit could fire at, with the line to him.
    pub fn targets<'a>(
        &'a self,
        firer: &'a Regiment<R>,
    ) -> impl Iterator<Item = (&'a Regiment<R>, [Point; 2])> {
        let is_held = LazyCell::new(|| self.is_in_contact(firer));
        let range = firer.range(self.values()).unwrap_or(Inches::ZERO - Inches::ENDLESS);
        self.near(firer.side.enemy(), &firer.body, range).filter_map(move |target| {
            Some((target, self.line_within(firer, target, range, || *is_held)?))
        })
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
