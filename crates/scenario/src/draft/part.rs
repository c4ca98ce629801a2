//! The things in a draft that can be selected, pointed at by a fault, or removed.

use galloper_core::table::{Junction, Point, Side, mean};

use super::{CommandPath, Draft, Sort};
use crate::{Key, Place};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    /// The title, the table and the rest of what belongs to the battle as a whole.
    Battle,
    Feature(usize),
    Junction(Junction),
    Army(Side),
    Zone(Side),
    Command(CommandPath),
    Unit(CommandPath, usize),
    Victory,
    Objective(usize),
    Values,
}

impl Part {
    /// The command that it is, or is in.
    pub fn path(&self) -> Option<CommandPath> {
        match self {
            Self::Command(path) | Self::Unit(path, _) => Some(path.clone()),
            &Self::Army(side) | &Self::Zone(side) => Some(CommandPath::top(side)),
            _ => None,
        }
    }

    /// Whether a command's officer, or one of its units, goes wherever this does.
    pub fn takes_along(&self, path: &CommandPath, unit: Option<usize>) -> bool {
        match self {
            Self::Command(own) => own == path || !own.is_top() && own.is_over(path),
            Self::Unit(own, index) => own == path && unit == Some(*index),
            _ => false,
        }
    }
}

impl Draft {
    /// The part that a place in its text belongs to.
    pub fn part_at(&self, Place(keys): &Place) -> Part {
        match step(keys) {
            Some(("terrain", Some(index), _)) => Part::Feature(index),
            Some(("junctions", Some(index), _)) => {
                self.junctions.get(index).map_or(Part::Battle, |site| Part::Junction(site.number))
            }
            Some(("victory", _, rest)) => match step(rest) {
                Some(("objectives", Some(index), _)) => Part::Objective(index),
                _ => Part::Victory,
            },
            Some(("values", ..)) => Part::Values,
            Some(("sides", Some(side @ (0 | 1)), rest)) => match (Side::BOTH[side], step(rest)) {
                (side, Some(("zone", ..))) => Part::Zone(side),
                (side, Some(("commander", _, rest))) => within(CommandPath::top(side), rest),
                (side, Some(("commands", Some(_), _))) => within(CommandPath::top(side), rest),
                (side, _) => Part::Army(side),
            },
            _ => Part::Battle,
        }
    }

    /// `None` if there is no such part, as there may not be after an undo.
    pub fn name_of(&self, part: &Part) -> Option<String> {
        Some(match part {
            Part::Battle => self.title.clone(),
            &Part::Feature(index) => {
                let feature = self.terrain.get(index)?;
                feature.name().unwrap_or(Sort::of(feature).name()).to_owned()
            }
            &Part::Junction(number) => self.site(number).map(|_| format!("Junction {number}"))?,
            &Part::Army(side) => self.army(side).name.clone(),
            &Part::Zone(side) => {
                self.army(side).zone.as_ref().map(|_| format!("{} zone", self.army(side).name))?
            }
            Part::Command(path) => self.command(path)?.name.to_owned(),
            Part::Unit(path, index) => self.command(path)?.units.get(*index)?.name.clone(),
            Part::Victory => "Victory".to_owned(),
            &Part::Objective(index) => self.victory.objectives.get(index)?.name.clone(),
            Part::Values => "Rule values".to_owned(),
        })
    }

    /// Where it is on the table, if it is anywhere. A unit that is drawn up with its command is
    /// where that is.
    pub fn whereabouts(&self, part: &Part) -> Option<Point> {
        match part {
            Part::Command(path) => Some(self.command(path)?.place?.at),
            Part::Unit(path, index) => {
                let command = self.command(path)?;
                Some(command.units.get(*index)?.place.or(command.place)?.at)
            }
            _ => mean(self.points(part).into_iter()),
        }
    }

    pub fn can_remove(&self, part: &Part) -> bool {
        match part {
            Part::Battle | Part::Army(_) | Part::Victory | Part::Values => false,
            Part::Command(path) if path.is_top() => false,
            _ => self.name_of(part).is_some(),
        }
    }

    pub fn remove(&mut self, part: &Part) {
        match part {
            _ if !self.can_remove(part) => {}
            &Part::Feature(index) => {
                let removed = self.terrain.remove(index);
                if Sort::of(&removed) == Sort::Road {
                    self.join_roads();
                }
            }
            &Part::Junction(number) => self.remove_junction(number),
            &Part::Zone(side) => self.army_mut(side).zone = None,
            &Part::Objective(index) => _ = self.victory.objectives.remove(index),
            Part::Command(path) => _ = self.detach(path),
            Part::Unit(path, index) => _ = self.command_mut(path).map(|it| it.units.remove(*index)),
            _ => {}
        }
    }
}

/// The first field on the way to a place, the item of it if it is a list, and the rest of the way.
fn step(keys: &[Key]) -> Option<(&str, Option<usize>, &[Key])> {
    match keys {
        [Key::Field(field), Key::Item(index), rest @ ..] => Some((field, Some(*index), rest)),
        [Key::Field(field), rest @ ..] => Some((field, None, rest)),
        _ => None,
    }
}

fn within(path: CommandPath, keys: &[Key]) -> Part {
    match step(keys) {
        Some(("commands", Some(index), rest)) => within(path.under(index), rest),
        Some(("units", Some(index), _)) => Part::Unit(path, index),
        _ => Part::Command(path),
    }
}
