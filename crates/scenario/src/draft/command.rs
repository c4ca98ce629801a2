//! A draft's orders of battle, as trees.

use std::collections::BTreeSet;

use galloper_core::{
    table::{Deployment, Ground, Point, Side},
    umpire::{Muster, capitalised},
};

use super::{Command, Draft, Part, Unit, fresh_name};
use crate::{
    Handbook, Named,
    army_list::{Troop, keep_known},
    is_same_name,
    raw::RawCommander,
};

/// A command's place in its army's tree. The side's commander is at the top.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CommandPath {
    pub side: Side,
    path: Vec<usize>,
}

/// What the side's commander has in common with any other.
pub struct Led<'a> {
    pub name: &'a str,
    pub place: Option<Deployment>,
    pub units: &'a [Unit],
    pub commands: &'a [Command],
}

pub struct LedMut<'a> {
    pub name: &'a mut String,
    pub leader: &'a mut Named,
    pub units: &'a mut Vec<Unit>,
    pub commands: &'a mut Vec<Command>,
}

impl CommandPath {
    pub fn top(side: Side) -> Self {
        Self { side, path: Vec::new() }
    }

    pub fn is_top(&self) -> bool {
        self.path.is_empty()
    }

    /// How many levels it is below the top.
    pub fn depth(&self) -> usize {
        self.path.len()
    }

    pub fn under(&self, index: usize) -> Self {
        Self { side: self.side, path: [&self.path[..], &[index]].concat() }
    }

    /// The one that it answers to, and its own place among that one's commands.
    pub fn superior(&self) -> Option<(Self, usize)> {
        let (&index, above) = self.path.split_last()?;
        Some((Self { side: self.side, path: above.to_vec() }, index))
    }

    pub(super) fn is_over(&self, other: &Self) -> bool {
        self.side == other.side && other.path.starts_with(&self.path)
    }
}

impl Command {
    pub(crate) fn new(name: String, units: Vec<Unit>, place: Option<Deployment>) -> Self {
        let (leader, commands) = (Named::new(), Vec::new());
        Self { name, under: None, leader, arrives: None, diced_entry: None, place, units, commands }
    }
}

impl Draft {
    /// A command as the file lists it. The side's commander is not listed so.
    pub fn listed(&self, path: &CommandPath) -> Option<&Command> {
        let (&first, rest) = path.path.split_first()?;
        rest.iter()
            .try_fold(self.army(path.side).commands.get(first)?, |it, &next| it.commands.get(next))
    }

    pub fn listed_mut(&mut self, path: &CommandPath) -> Option<&mut Command> {
        let (&first, rest) = path.path.split_first()?;
        let first = self.army_mut(path.side).commands.get_mut(first)?;
        rest.iter().try_fold(first, |it, &next| it.commands.get_mut(next))
    }

    pub fn command(&self, path: &CommandPath) -> Option<Led<'_>> {
        if path.is_top() {
            let army = self.army(path.side);
            let RawCommander { name, at, units, .. } = &army.commander;
            return Some(Led {
                name,
                place: Some(Deployment::at(*at)),
                units,
                commands: &army.commands,
            });
        }
        let Command { name, place, units, commands, .. } = self.listed(path)?;
        Some(Led { name, place: *place, units, commands })
    }

    pub fn command_mut(&mut self, path: &CommandPath) -> Option<LedMut<'_>> {
        if path.is_top() {
            let army = self.army_mut(path.side);
            let RawCommander { name, leader, units, .. } = &mut army.commander;
            return Some(LedMut { name, leader, units, commands: &mut army.commands });
        }
        let Command { name, leader, units, commands, .. } = self.listed_mut(path)?;
        Some(LedMut { name, leader, units, commands })
    }

    /// A command and all those below it, each before its own.
    pub fn command_paths_from(&self, top: CommandPath) -> Vec<CommandPath> {
        let count = self.command(&top).map_or(0, |it| it.commands.len());
        let below =
            Vec::from_iter((0..count).flat_map(|index| self.command_paths_from(top.under(index))));
        [vec![top], below].concat()
    }

    pub fn command_paths(&self) -> Vec<CommandPath> {
        Side::BOTH
            .into_iter()
            .flat_map(|side| self.command_paths_from(CommandPath::top(side)))
            .collect()
    }

    pub(crate) fn each_command(&mut self, mut change: impl FnMut(LedMut)) {
        for path in &self.command_paths() {
            if let Some(command) = self.command_mut(path) {
                change(command);
            }
        }
    }

    /// Whether a side, a command or an objective has this name.
    pub(super) fn has_name(&self, name: &str) -> bool {
        let commands = self.sides.iter().flat_map(|army| army.all_commands()).map(|it| &it.name);
        let sides = self.sides.iter().flat_map(|army| [&army.name, &army.commander.name]);
        let objectives = self.victory.objectives.iter().map(|it| &it.name);
        commands.chain(sides).chain(objectives).any(|taken| is_same_name(taken, name))
    }

    /// Whether it is there to command others, and not troops.
    pub fn is_a_headquarters(&self, path: &CommandPath) -> bool {
        let is_a_brigade = |it: &Command| it.commands.is_empty() && !it.units.is_empty();
        path.depth() < self.handbook().tiers && !self.listed(path).is_some_and(is_a_brigade)
    }

    /// A new command goes under a headquarters, and beside a brigade.
    pub fn host_for_a_command(&self, selected: &CommandPath) -> CommandPath {
        let superior = selected.superior().filter(|_| !self.is_a_headquarters(selected));
        superior.map_or(selected.clone(), |(superior, _)| superior)
    }

    pub fn may_have_units(&self, path: &CommandPath) -> bool {
        !(path.is_top() && self.is_by_road())
    }

    /// Adds a command that can fight as it is, wherever there is room in front of its superior.
    pub fn add_command(&mut self, superior: &CommandPath, ground: &Ground) -> Option<Part> {
        self.raise(superior, &self.handbook().army_list.commands[0].units, ground)
    }

    pub fn add_headquarters(&mut self, superior: &CommandPath, ground: &Ground) -> Option<Part> {
        self.raise(superior, &[], ground)
    }

    fn raise(&mut self, superior: &CommandPath, kinds: &[String], ground: &Ground) -> Option<Part> {
        let (handbook, side) = (self.handbook(), superior.side);
        let mut officers = handbook.army_list.nations[side as usize].officers.iter().skip(1);
        let name = officers.find(|name| !self.has_name(name)).cloned();
        let name = name.unwrap_or_else(|| {
            fresh_name(&capitalised(handbook.command_is), |it| self.has_name(it))
        });
        let part = self.attach(superior, Command::new(name, Vec::new(), None))?;
        let path = part.path()?;
        for kind in kinds {
            self.enlist(&path, handbook.army_list.kind_named(kind));
        }
        self.conform(&path);
        self.find_room(&part, ground);
        Some(part)
    }

    pub fn add_unit(&mut self, path: &CommandPath, kind: &Troop, ground: &Ground) -> Option<Part> {
        let index = self.enlist(path, kind)?;
        Some(self.fall_in(path, index, ground))
    }

    fn enlist(&mut self, path: &CommandPath, kind: &Troop) -> Option<usize> {
        let (command_paths, nation) =
            (self.command_paths(), &self.handbook().army_list.nations[path.side as usize]);
        let units = command_paths.iter().filter_map(|it| self.command(it)).flat_map(|it| it.units);
        let taken = BTreeSet::from_iter(units.map(|unit| &*unit.name));
        let mut titles = (1..=taken.len() + 1).map(|number| kind.titled(number, nation));
        let name = titles.find(|it| !taken.contains(&**it));
        let name =
            name.unwrap_or_else(|| fresh_name(&kind.titled(1, nation), |it| taken.contains(it)));
        let units = self.command_mut(path)?.units;
        units.push(kind.unit(name));
        Some(units.len() - 1)
    }

    pub(super) fn attach(&mut self, superior: &CommandPath, command: Command) -> Option<Part> {
        let commands = self.command_mut(superior)?.commands;
        commands.push(Command { under: None, ..command });
        Some(Part::Command(superior.under(commands.len() - 1)))
    }

    pub(super) fn detach(&mut self, path: &CommandPath) -> Option<Command> {
        let (superior, index) = path.superior()?;
        Some(self.command_mut(&superior)?.commands.remove(index))
    }

    /// Changes the places of a unit or a command and the one before or after it in its list, and
    /// returns what it then is.
    pub fn reorder(&mut self, part: &Part, by: isize) -> Option<Part> {
        fn swap<T>(list: &mut [T], from: usize, by: isize) -> Option<usize> {
            let to = from.checked_add_signed(by).filter(|&to| to.max(from) < list.len())?;
            list.swap(from, to);
            Some(to)
        }
        match part {
            Part::Unit(path, index) => {
                Some(Part::Unit(path.clone(), swap(self.command_mut(path)?.units, *index, by)?))
            }
            Part::Command(path) => {
                let (superior, index) = path.superior()?;
                Some(Part::Command(superior.under(swap(
                    self.command_mut(&superior)?.commands,
                    index,
                    by,
                )?)))
            }
            _ => None,
        }
    }

    /// Puts each command that names its commander among that one's own. One whose commander is not
    /// to be found goes on naming him, and is a fault.
    pub(super) fn nest(&mut self, side: Side) {
        let (top, mut index) = (CommandPath::top(side), 0);
        while let Some(command) = self.listed(&top.under(index)) {
            let (path, under) = (top.under(index), command.under.clone());
            let find = |draft: &Self, but_for: Option<&CommandPath>| {
                let name = under.as_deref()?;
                let is_he = |it: &CommandPath| {
                    draft.command(it).is_some_and(|it| is_same_name(it.name, name))
                };
                let mut others = draft.command_paths_from(top.clone()).into_iter().skip(1);
                others.find(|it| but_for.is_none_or(|own| !own.is_over(it)) && is_he(it))
            };
            match find(self, Some(&path)).and_then(|_| self.detach(&path)) {
                Some(command) => {
                    _ = find(self, None).and_then(|superior| self.attach(&superior, command))
                }
                None => index += 1,
            }
        }
        for path in self.command_paths_from(top) {
            let superior =
                path.superior().and_then(|(it, _)| Some(self.command(&it)?.name.to_owned()));
            if let Some((command, superior)) = self.listed_mut(&path).zip(superior) {
                command.under.take_if(|under| is_same_name(under, &superior));
            }
        }
    }

    /// Fits a whole army to the draft's rules.
    pub(super) fn reorganise(&mut self, side: Side) {
        let top = CommandPath::top(side);
        let is_by_road = self.is_by_road();
        let army = self.army_mut(side);
        army.entries.retain(|_| is_by_road);
        army.zone.take_if(|_| is_by_road);
        if is_by_road && !army.commander.units.is_empty() {
            let units = std::mem::take(&mut army.commander.units);
            self.attach(
                &top,
                Command::new(fresh_name("The reserve", |it| self.has_name(it)), units, None),
            );
        }
        self.conform(&top);
        if is_by_road {
            return self.army_mut(side).commander.leader.clear();
        }
        let ground = self.ground();
        for path in self.command_paths_from(top).into_iter().skip(1) {
            self.find_room(&Part::Command(path), &ground);
        }
    }

    /// Fits a command, and those under it, to the draft's rules. Any that are too far down the
    /// chain are brought up.
    pub(super) fn conform(&mut self, path: &CommandPath) {
        let (handbook, is_by_road) = (self.handbook(), self.is_by_road());
        let front = Deployment::at(self.front_of(path));
        if let Some(command) = self.listed_mut(path) {
            command.diced_entry.take_if(|_| !handbook.dices_for_entries);
            command.place = command.place.or(Some(front)).filter(|_| !is_by_road);
        }
        let Some(LedMut { leader, units, commands, .. }) = self.command_mut(path) else { return };
        keep_known(leader, handbook.army_list.leader.iter());
        for unit in units.iter_mut() {
            conform_unit(unit, handbook);
        }
        if path.depth() + 1 == handbook.tiers {
            *commands = std::mem::take(commands).into_iter().flat_map(flattened).collect();
        }
        for index in 0..commands.len() {
            self.conform(&path.under(index));
        }
    }

    /// Where a new command is first tried: a little ahead of the one that it answers to.
    fn front_of(&self, path: &CommandPath) -> Point {
        let superior = path.superior().map_or(path.clone(), |(superior, _)| superior);
        let army = self.army(path.side);
        let at =
            self.command(&superior).and_then(|it| it.place).map_or(army.commander.at, |it| it.at);
        let has_troops = self.command(path).is_some_and(|it| !it.units.is_empty());
        at + army.baseline.inward() * if has_troops { 5.5 } else { 2.0 }
    }
}

pub(super) fn conform_unit(unit: &mut Unit, handbook: &Handbook) {
    let army_list = &handbook.army_list;
    unit.place.take_if(|_| handbook.muster == Muster::ByRoad);
    match army_list.kind_of(unit) {
        Some(kind) => army_list.convert(unit, kind),
        None => unit.troops.clear(),
    }
}

/// A command and all those under it, side by side. One that had only commands is no longer needed.
pub(super) fn flattened(mut command: Command) -> Vec<Command> {
    let below = std::mem::take(&mut command.commands);
    let (arrives, is_needed) = (command.arrives, below.is_empty() || !command.units.is_empty());
    let below = below
        .into_iter()
        .flat_map(|it| flattened(Command { arrives: it.arrives.or(arrives), ..it }));
    is_needed.then_some(command).into_iter().chain(below).collect()
}
