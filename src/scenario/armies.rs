//! Checks the two armies, and gives every piece its id.

use std::collections::BTreeSet;

use super::{
    deployment::{Draft, Parade},
    fault::{Checker, Place},
    raw::{RawCommand, RawScenario, RawSide, reflowed},
};
use crate::{
    table::{Array, CommandId, Deployment, Ground, Junction, OfficerId, PerSide, Side, UnitId},
    umpire::{Army, CommandSetup, Muster, Rules, UnitSetup, Victory},
};

const MOST_COMMANDS: usize = 500;

pub(super) struct Armies<R: Rules> {
    pub armies: PerSide<Army>,
    pub commands: Vec<CommandSetup<R>>,
    pub first: Side,
    pub victory: Victory,
}

pub(super) fn check<R: Rules>(
    raw: &RawScenario<R>,
    ground: Option<&Ground>,
    checker: &mut Checker,
) -> Option<Armies<R>> {
    let [one, two] = &raw.sides[..] else {
        let fault = format!("a battle has two sides, and this has {}", raw.sides.len());
        checker.fault(Place::of("sides"), fault);
        return None;
    };
    let mut roll = Roll {
        parade: ground.map(|ground| Parade { ground, basing: raw.basing, standing: Vec::new() }),
        sides: PerSide([one, two]),
        turns: raw.victory.turns,
        ground,
        checker,
        names: BTreeSet::new(),
        commands: Vec::new(),
        units: 0,
    };
    let armies = PerSide::from_fn(|side| roll.army(side));
    let (first, victory) =
        (roll.side_named(&raw.first, Place::of("first")), roll.victory(&raw.victory));
    Some(Armies { armies, commands: roll.commands, first: first?, victory: victory? })
}

/// The armies, as far as they have been read.
pub(super) struct Roll<'a, R: Rules> {
    pub sides: PerSide<&'a RawSide<R>>,
    turns: u16,
    /// `None` if the terrain has faults of its own, so that places cannot be checked against it.
    pub ground: Option<&'a Ground>,
    parade: Option<Parade<'a>>,
    pub checker: &'a mut Checker,
    /// The names of sides, commands and objectives so far, which the log must be able to tell
    /// apart.
    names: BTreeSet<&'a str>,
    commands: Vec<CommandSetup<R>>,
    units: u32,
}

impl<'a, R: Rules> Roll<'a, R> {
    pub fn name(&mut self, name: &'a str, place: &Place) -> String {
        let place = place.field("name");
        if self.checker.require(!name.trim().is_empty(), &place, "a name cannot be blank") {
            let fault = format_args!("the name \"{name}\" is used twice");
            self.checker.require(self.names.insert(name), &place, fault);
        }
        name.to_owned()
    }

    pub fn side_named(&mut self, name: &str, place: Place) -> Option<Side> {
        let side = Side::BOTH.into_iter().find(|&side| self.sides[side].name == name);
        if side.is_none() {
            self.checker.unknown(place, "side", name, self.sides.0.map(|side| side.name.as_str()));
        }
        side
    }

    /// Checks a list of junctions at which troops come on or go off.
    pub fn ways_off(&mut self, junctions: &[Junction], place: &Place) {
        self.checker.require(!junctions.is_empty(), place, "this needs at least one junction");
        let Some(ground) = self.ground else { return };
        for (index, &junction) in junctions.iter().enumerate() {
            let (place, exists) = (place.item(index), ground.roads().place_of(junction).is_some());
            if self.checker.require(exists, &place, format_args!("there is no junction {junction}"))
            {
                let fault = format_args!("junction {junction} is not on the edge of the table");
                self.checker.require(ground.leads_off(junction), &place, fault);
            }
        }
    }

    fn army(&mut self, side: Side) -> Army {
        let (raw, place) = (self.sides[side], Place::of("sides").item(side as usize));
        let name = self.name(&raw.name, &place);

        let mounted = self.ground.is_none_or(|ground| ground.bears_rider(raw.commander.at));
        let fault = format_args!("{} is off the table or in a river", raw.commander.name);
        self.checker.require(mounted, &place.field("commander").field("at"), fault);
        let top = self.headquarters(side, &place);
        let (count, place) = (raw.commands.len(), place.field("commands"));
        let fault =
            format_args!("a side has from 1 to {MOST_COMMANDS} commands, and this has {count}");
        self.checker.require((1..=MOST_COMMANDS).contains(&count), &place, fault);
        for (index, command) in raw.commands.iter().enumerate() {
            self.command(side, top, command, &place.item(index));
        }
        Army {
            name,
            briefing: reflowed(&raw.briefing),
            colour: raw.colour,
            baseline: raw.baseline,
            commander: raw.commander.name.clone(),
            headquarters: raw.commander.at,
            entries: raw.entries.clone(),
        }
    }

    /// Notes a fault if the file has a field that this rule set has no use for.
    fn forbid(&mut self, is_given: bool, place: &Place, field: &str) {
        let fault = format_args!("{} has no use for `{field}` here", R::TITLE);
        self.checker.require(!is_given, &place.field(field), fault);
    }

    /// Enrols the side's commander at the top of the chain of command, if the rule set has one.
    fn headquarters(&mut self, side: Side, place: &Place) -> Option<CommandId> {
        let RawSide { commander, entries, baseline, .. } = self.sides[side];
        let in_file = place.field("commander");
        if R::MUSTER == Muster::ByRoad {
            self.ways_off(entries, &place.field("entries"));
            self.forbid(commander.leader.is_some(), &in_file, "leader");
            self.forbid(!commander.units.is_empty(), &in_file, "units");
            return None;
        }
        self.forbid(!entries.is_empty(), place, "entries");
        let is_own = side == Side::One || *baseline != self.sides[Side::One].baseline;
        self.checker.require(is_own, &place.field("baseline"), "both sides have the same baseline");
        let place = Some(Deployment { at: commander.at, facing: None, formed: Array::Line });
        let draft = Draft {
            name: &commander.name,
            place,
            units: &commander.units,
            arrives: 1,
            diced_entry: None,
            forward: baseline.inward(),
        };
        let leader = commander.leader.clone().unwrap_or_default();
        Some(self.enrol((side, None), leader, &draft, &in_file))
    }

    fn command(
        &mut self,
        side: Side,
        superior: Option<CommandId>,
        raw: &'a RawCommand<R>,
        place: &Place,
    ) {
        let above = superior.map(|id| &self.commands[id.0 as usize]);
        let tier =
            std::iter::successors(superior, |id| self.commands[id.0 as usize].superior).count();
        let is_lowest = tier.max(1) == R::TIERS;
        let (arrives, turns) =
            (raw.arrives.or(above.map(|above| above.arrives)).unwrap_or(1), self.turns.max(1));
        let fault = format_args!("{} arrives on turn {arrives} of {turns}", raw.name);
        self.checker.require((1..=turns).contains(&arrives), &place.field("arrives"), fault);
        let fault = format_args!("{} has no units", raw.name);
        let is_empty =
            raw.units.is_empty() && raw.commands.is_empty() && R::MUSTER == Muster::Deployed;
        self.checker.require(!is_empty, &place.field("name"), fault);
        self.forbid(!raw.commands.is_empty() && is_lowest, place, "commands");

        self.forbid(raw.diced_entry.is_some() && !R::DICES_FOR_ENTRIES, place, "diced_entry");
        let forward = self.sides[side].baseline.inward();
        let draft = Draft {
            name: &raw.name,
            place: raw.place,
            units: &raw.units,
            arrives,
            diced_entry: raw.diced_entry,
            forward,
        };
        let id = self.enrol((side, superior), raw.leader.clone(), &draft, place);
        for (index, command) in raw.commands.iter().enumerate().filter(|_| !is_lowest) {
            self.command(side, Some(id), command, &place.field("commands").item(index));
        }
    }

    fn enrol(
        &mut self,
        (side, superior): (Side, Option<CommandId>),
        leader: R::Leader,
        draft: &Draft<'a, R>,
        place: &Place,
    ) -> CommandId {
        let units = (self.units..).zip(draft.units).map(|(id, unit)| UnitSetup {
            id: UnitId(id),
            name: unit.name.clone(),
            arm: unit.arm,
            stands: unit.stands,
            profile: unit.troops.clone(),
            start: None,
        });
        let id = CommandId(self.commands.len() as u32);
        let officer = match (R::MUSTER, superior) {
            (Muster::Deployed, None) => OfficerId::commanding(side),
            _ => OfficerId(id.0 + Side::BOTH.len() as u32),
        };
        let (name, arrives, units) = (self.name(draft.name, place), draft.arrives, units.collect());
        let mut command = CommandSetup {
            id,
            side,
            name,
            officer,
            leader,
            superior,
            post: None,
            arrives,
            diced_entry: draft.diced_entry,
            units,
        };
        let faults = R::inspect(&command);
        for (unit, fault) in &faults {
            let place = unit.map_or(place.field("name"), |unit| place.field("units").item(unit));
            self.checker.fault(place, format!("{} {fault}", draft.name));
        }
        if R::MUSTER == Muster::ByRoad {
            self.forbid(draft.place.is_some(), place, "place");
            for (index, unit) in draft.units.iter().enumerate() {
                self.forbid(unit.place.is_some(), &place.field("units").item(index), "place");
            }
        } else if let Some(parade) = self.parade.as_mut().filter(|_| faults.is_empty())
            && let Some((post, bodies)) = parade.draw_up(draft, place, self.checker)
        {
            command.post = Some(post);
            command.units.iter_mut().zip(bodies).for_each(|(unit, body)| unit.start = Some(body));
        }
        self.units += draft.units.len() as u32;
        self.commands.push(command);
        id
    }
}
