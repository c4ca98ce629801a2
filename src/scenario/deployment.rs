//! Lays the commands out where the scenario places them, and checks that they can stand there.

use bevy_math::Vec2;

use super::{
    fault::{Checker, Place},
    raw::RawUnit,
};
use crate::{
    table::{Array, Basing, Body, Deployment, DicedEntry, Ground, Inches, Point},
    umpire::Rules,
};

/// How far an officer starts from the centre of his troops.
const BEHIND: Inches = Inches(1.5);

/// The place of a command whose entry is diced for is no further than this from its edge.
const ON_THE_EDGE: Inches = Inches(18.0);

pub(super) struct Parade<'a> {
    pub ground: &'a Ground,
    pub basing: Basing,
    /// The units laid out so far, each with the turn on which it arrives and its name.
    pub standing: Vec<(u16, &'a str, Body)>,
}

/// A command as the file has it.
pub(super) struct Draft<'a, R: Rules> {
    pub name: &'a str,
    pub place: Option<Deployment>,
    pub units: &'a [RawUnit<R>],
    pub arrives: u16,
    pub diced_entry: Option<DicedEntry>,
    pub forward: Vec2,
}

impl<'a> Parade<'a> {
    /// Where the command's officer starts, and each of its units.
    pub fn draw_up<R: Rules>(
        &mut self,
        draft: &Draft<'a, R>,
        in_file: &Place,
        checker: &mut Checker,
    ) -> Option<(Point, Vec<Body>)> {
        let name = draft.name;
        let Some(place) = draft.place else {
            let fault = format!("{name} needs a `place`, such as `place: (at: (36, 6))`");
            checker.fault(in_file.field("name"), fault);
            return None;
        };
        let mut places = draft.units.iter().filter_map(|unit| unit.place).chain([place]);
        let sound = places
            .all(|place| self.ground.contains(place.at) && place.facing.is_none_or(f32::is_finite));
        let fault =
            format_args!("a place for {name} is off the table, or its facing is not a number");
        checker.require(sound, &in_file.field("place"), fault).then_some(())?;

        if let Some(entry) = draft.diced_entry {
            let (length, gap) = entry.edge.measure(self.ground.size(), place.at);
            let fault = format_args!(
                "the die for {name} could put him beyond the end of the edge, which is {length}"
            );
            checker.require(
                Inches(entry.die.into()) <= length,
                &in_file.field("diced_entry"),
                fault,
            );
            let fault = format_args!(
                "{name} is {gap} from the edge that he enters by, and must be within {ON_THE_EDGE}"
            );
            checker.require(gap.within(ON_THE_EDGE), &in_file.field("diced_entry"), fault);
        }
        let size = |unit: &RawUnit<R>| (self.basing.of(unit.arm), usize::from(unit.stands));
        let together: Vec<_> = draft.units.iter().filter(|u| u.place.is_none()).map(size).collect();
        let mut drawn_up = place.lay_out(self.ground, draft.forward, &together).into_iter();
        let bodies = draft.units.iter().filter_map(|unit| match unit.place {
            Some(own) => own.lay_out(self.ground, draft.forward, &[size(unit)]).pop(),
            None => drawn_up.next(),
        });
        let bodies: Vec<Body> = bodies.collect();
        for (index, (unit, body)) in draft.units.iter().zip(&bodies).enumerate() {
            self.admit(
                &unit.name,
                draft.arrives,
                body,
                &in_file.field("units").item(index),
                checker,
            );
        }

        let facing = place.pose(draft.forward).facing;
        let beside = match place.formed {
            _ if together.is_empty() => Vec2::ZERO,
            Array::Line => -facing,
            Array::Column => -facing.perp(),
            Array::Mass => facing,
        };
        let mut spots = [place.at + beside * BEHIND, place.at].into_iter();
        let officer = spots.find(|&spot| self.ground.bears_rider(spot));
        checker.require(
            officer.is_some(),
            &in_file.field("place"),
            format_args!("{name} is in a river"),
        );
        Some((officer?, bodies))
    }

    fn admit(
        &mut self,
        name: &'a str,
        arrives: u16,
        body: &Body,
        in_file: &Place,
        checker: &mut Checker,
    ) {
        let is_inside = body
            .blocks()
            .iter()
            .flat_map(|block| block.corners())
            .all(|at| self.ground.contains(at));
        let fault = format_args!(
            "{name} would be partly {}",
            if is_inside { "in a river" } else { "off the table" }
        );
        checker.require(body.has_footing(self.ground), in_file, fault);
        let mut together = self.standing.iter().filter(|(turn, ..)| *turn == arrives);
        if let Some((_, other, _)) = together.find(|(.., other)| other.overlaps(body)) {
            checker.fault(in_file.clone(), format!("{name} would be on top of {other}"));
        }
        self.standing.push((arrives, name, body.clone()));
    }
}
