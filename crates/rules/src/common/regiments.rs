//! The units on the table, kept by command. Each command has a box round it, so a search near one
//! place passes over the rest, and copies of the field share the commands that neither has changed.

use std::{
    ops::{Index, IndexMut, Range},
    slice,
};

use galloper_core::{
    table::{Bounds, CommandId, Inches, Point, Ranking, Shared, Side, UnitId},
    umpire::Setup,
};

use super::{Deployed, Regiment};

/// They are always found in order of id, and so of command and of side.
#[derive(Clone)]
pub struct Regiments<R: Deployed> {
    /// Each at the index of its id.
    commands: Vec<Listed<R>>,
    /// Where the second side's begin.
    second: usize,
    /// Those that have been lent out to be changed. Until the next change, they may be anywhere.
    unbounded: Range<usize>,
}

#[derive(Clone)]
struct Listed<R: Deployed> {
    bounds: Bounds,
    /// Its units' ids are all less than this, and those of later commands are not.
    before: UnitId,
    units: Shared<Vec<Regiment<R>>>,
}

/// The units of the commands that reach into a box.
#[derive(Clone)]
pub struct Within<'a, R: Deployed> {
    bounds: Bounds,
    commands: slice::Iter<'a, Listed<R>>,
    units: slice::Iter<'a, Regiment<R>>,
}

impl<R: Deployed> Listed<R> {
    fn bound(&mut self) {
        self.bounds = self.units.iter().map(|unit| unit.body.bounds(Inches::ZERO)).collect();
    }
}

impl<R: Deployed> Regiments<R> {
    pub fn none(setup: &Setup<R>) -> Self {
        let (mut before, units) = (UnitId(0), Shared::from(Vec::new()));
        let commands = setup.commands.iter().map(|command| {
            before = command.units.last().map_or(before, |last| UnitId(last.id.0 + 1));
            Listed { bounds: Bounds::NOWHERE, before, units: units.clone() }
        });
        let second = setup.commands.partition_point(|command| command.side == Side::One);
        Self { commands: commands.collect(), second, unbounded: 0..0 }
    }

    pub fn iter(&self) -> Within<'_, R> {
        self.within(None, Bounds::about(Point::ZERO, Inches::ENDLESS))
    }

    /// For a loop that changes them.
    pub fn ids(&self) -> Vec<UnitId> {
        self.iter().map(|unit| unit.id).collect()
    }

    fn commands_of(&self, side: Option<Side>) -> &[Listed<R>] {
        match side {
            None => &self.commands,
            Some(Side::One) => &self.commands[..self.second],
            Some(Side::Two) => &self.commands[self.second..],
        }
    }

    /// Those of one side, or of both, that reach into a box, and perhaps others of their commands.
    #[inline]
    pub fn within(&self, side: Option<Side>, bounds: Bounds) -> Within<'_, R> {
        Within { bounds, commands: self.commands_of(side).iter(), units: [].iter() }
    }

    /// The units of whichever of a side's commands seems nearest to a point.
    pub fn likely_nearest(&self, side: Side, to: Point) -> &[Regiment<R>] {
        let commands = self.commands_of(Some(side)).iter().filter(|it| !it.units.is_empty());
        commands.least_by(|it| it.bounds.distance_to(to)).map_or(&[], |it| &it.units)
    }

    pub fn of_command(&self, id: CommandId) -> &[Regiment<R>] {
        self.commands.get(id.index()).map_or(&[], |it| &it.units)
    }

    /// The indices of a unit's command, and of it in that.
    fn find(&self, id: UnitId) -> Option<(usize, usize)> {
        let command = self.commands.partition_point(|it| it.before <= id);
        let units = &self.commands.get(command)?.units;
        Some((command, units.iter().position(|unit| unit.id == id)?))
    }

    pub fn get(&self, id: UnitId) -> Option<&Regiment<R>> {
        self.find(id).map(|(command, unit)| &self.commands[command].units[unit])
    }

    /// Whether a command's units are the same in both.
    pub(super) fn agrees_with(&self, other: &Self, id: CommandId) -> bool {
        self.commands[id.index()].units == other.commands[id.index()].units
    }

    pub(super) fn catch_up(&mut self, later: &Self) {
        for (command, later) in self.commands.iter_mut().zip(&later.commands) {
            command.bounds = later.bounds;
            command.units.clone_from(&later.units);
        }
        self.unbounded = later.unbounded.clone();
    }

    /// Draws the boxes round those that have been changed.
    pub fn bound(&mut self) {
        for command in &mut self.commands[std::mem::take(&mut self.unbounded)] {
            command.bound();
        }
    }

    fn lend(&mut self, commands: Range<usize>) -> &mut [Listed<R>] {
        if self.unbounded != commands {
            self.bound();
        }
        self.unbounded = commands.clone();
        let lent = &mut self.commands[commands];
        for command in &mut *lent {
            command.bounds = Bounds::EVERYWHERE;
        }
        lent
    }

    fn lend_one(&mut self, command: usize) -> &mut Shared<Vec<Regiment<R>>> {
        &mut self.lend(command..command + 1)[0].units
    }

    pub fn get_mut(&mut self, id: UnitId) -> Option<&mut Regiment<R>> {
        let (command, unit) = self.find(id)?;
        Some(&mut self.lend_one(command)[unit])
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Regiment<R>> {
        let commands = self.lend(0..self.commands.len()).iter_mut();
        commands.filter(|it| !it.units.is_empty()).flat_map(|it| &mut it.units)
    }

    /// Changes each of some units that is on the table.
    pub fn change(&mut self, ids: &[UnitId], mut change: impl FnMut(&mut Regiment<R>)) {
        for &id in ids {
            if let Some(unit) = self.get_mut(id) {
                change(unit);
            }
        }
    }

    /// Changes each unit that `is_due`, and leaves the others' commands shared.
    pub fn change_those(
        &mut self,
        is_due: impl Fn(&Regiment<R>) -> bool,
        change: impl FnMut(&mut Regiment<R>),
    ) {
        let due = Vec::from_iter(self.iter().filter(|unit| is_due(unit)).map(|unit| unit.id));
        self.change(&due, change);
    }

    /// Gives a command these units, in place of any that it had.
    pub fn set(&mut self, id: CommandId, units: Vec<Regiment<R>>) {
        *self.lend_one(id.index()) = units.into();
        self.bound();
    }

    pub fn remove(&mut self, id: UnitId) {
        if let Some((command, unit)) = self.find(id) {
            self.lend_one(command).remove(unit);
        }
    }

    pub fn retain_commands(&mut self, keeps: impl Fn(CommandId) -> bool) {
        let none = Shared::from(Vec::new());
        for (id, command) in (0..).map(CommandId).zip(&mut self.commands) {
            if !keeps(id) {
                command.units = none.clone();
                command.bounds = Bounds::NOWHERE;
            }
        }
    }
}

impl<'a, R: Deployed> Iterator for Within<'a, R> {
    type Item = &'a Regiment<R>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(unit) = self.units.next() {
                return Some(unit);
            }
            self.units = self.commands.find(|it| it.bounds.meets(self.bounds))?.units.iter();
        }
    }
}

impl<R: Deployed> PartialEq for Regiments<R> {
    fn eq(&self, other: &Self) -> bool {
        let others = other.commands.iter().map(|it| &it.units);
        self.commands.iter().map(|it| &it.units).eq(others)
    }
}

impl<R: Deployed> Index<UnitId> for Regiments<R> {
    type Output = Regiment<R>;

    fn index(&self, id: UnitId) -> &Regiment<R> {
        self.get(id).expect("it is on the table")
    }
}

impl<R: Deployed> IndexMut<UnitId> for Regiments<R> {
    fn index_mut(&mut self, id: UnitId) -> &mut Regiment<R> {
        self.get_mut(id).expect("it is on the table")
    }
}

#[cfg(test)]
mod tests {
    use galloper_core::table::{Pose, Shape};

    use super::*;
    use crate::{
        KillerBeads,
        scenes::killer_beads::{BLUE, Game, RED, globb},
    };

    fn near(regiments: &Regiments<KillerBeads>, side: Side, x: f32, y: f32) -> Vec<UnitId> {
        let bounds = Bounds::about(Point::new(x, y), Inches(2.0));
        regiments.within(Some(side), bounds).map(|unit| unit.id).collect()
    }

    #[test]
    fn a_search_passes_over_the_other_side_and_commands_that_are_far_off() {
        let mut game: Game = globb(5.0).game();
        let (regiments, globb) = (game.field().regiments, game.id("Globb"));
        assert_eq!(near(&regiments, BLUE, 40.0, 40.0), [globb]);
        assert_eq!(near(&regiments, RED, 40.0, 40.0), []);
        assert_eq!(near(&regiments, BLUE, 70.0, 75.0), []);
    }

    #[test]
    fn a_unit_that_is_moved_in_a_copy_is_found_there_at_once_and_stays_put_in_the_original() {
        let mut game: Game = globb(5.0).game();
        let (original, globb) = (game.field().regiments, game.id("Globb"));
        let (mut copy, pose) =
            (original.clone(), Pose { at: Point::splat(10.0), facing: Point::Y });
        copy[globb].body = copy[globb].body.reformed(Shape::Row, pose);
        assert_eq!(near(&copy, BLUE, 10.0, 10.0), [globb]);
        copy.bound();
        assert_eq!([10.0, 40.0].map(|at| near(&copy, BLUE, at, at).len()), [1, 0]);
        assert_eq!([10.0, 40.0].map(|at| near(&original, BLUE, at, at).len()), [0, 1]);
    }
}
