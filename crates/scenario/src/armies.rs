//! Checks the two armies, and gives every piece its id.

use std::collections::{BTreeMap, BTreeSet};

use galloper_core::{
    table::{
        CommandId, Deployment, Ground, Junction, OfficerId, Outline, PerSide, Side, UnitId,
        is_usual,
    },
    umpire::{Army, CommandSetup, Muster, Rules, UnitSetup, Victory, count},
};

use crate::{
    LONGEST_BRIEFING,
    deployment::{Listed, Parade},
    fault::Checker,
    layout::{self, ON_THE_TABLE, Survey},
    notation::{Place, is_same_name},
    raw::{RawCommand, RawScenario, RawSide, RawUnit, reflowed},
};

/// On each side.
const MOST_COMMANDS: usize = 500;
const MOST_UNITS: usize = 2500;

pub(super) struct Armies<R: Rules> {
    pub armies: PerSide<Army>,
    pub commands: Vec<CommandSetup<R>>,
    pub first: Side,
    pub victory: Victory,
}

/// Both sides, if there are two and neither is past the limits.
pub(super) fn sides<'a, R: Rules>(
    raw: &'a RawScenario<R>,
    checker: &mut Checker,
) -> Option<PerSide<&'a RawSide<R>>> {
    let [one, two] = &raw.sides[..] else {
        let cause = format_args!("a battle has two sides, and this has {}", raw.sides.len());
        checker.fault(Place::of("sides"), cause, "allies are commands of one side");
        return None;
    };
    let sizes = [one, two].into_iter().enumerate().flat_map(|(index, side)| {
        [
            (index, side.all_commands().len(), MOST_COMMANDS, "commands"),
            (index, side.unit_count(), MOST_UNITS, "units"),
        ]
    });
    let too_large = sizes.filter(|&(index, count, most, what)| {
        let cause = format_args!("a side has at most {most} {what}, and this has {count}");
        !checker.require(
            count <= most,
            &Place::of("sides").item(index).field("commands"),
            cause,
            "take some out",
        )
    });
    (too_large.count() == 0).then_some(PerSide([one, two]))
}

pub(super) fn check<R: Rules>(
    raw: &RawScenario<R>,
    survey: Option<&Survey>,
    checker: &mut Checker,
) -> Option<Armies<R>> {
    let mut roll = Roll {
        parade: survey.and_then(|it| {
            Some(Parade { ground: &it.ground, basing: it.basing?, placed: Vec::new() })
        }),
        sides: sides(raw, checker)?,
        turns: raw.victory.turns,
        ground: survey.map(|it| &it.ground),
        is_whole: survey.is_some_and(|it| it.is_whole),
        checker,
        names: BTreeSet::new(),
        zone: None,
        waiting: Vec::new(),
        commands: Vec::new(),
        units: 0,
    };
    let armies = PerSide::from_fn(|side| roll.army(side));
    let (first, victory) =
        (roll.side_named(&raw.first, Place::of("first")), roll.victory(&raw.victory));
    tell_namesakes_apart(&mut roll.commands);
    Some(Armies { armies, commands: roll.commands, first: first?, victory: victory? })
}

/// The armies, as far as they have been read.
pub(super) struct Roll<'a, R: Rules> {
    pub sides: PerSide<&'a RawSide<R>>,
    turns: u16,
    /// `None` if there is no sound table, so that places cannot be checked against it.
    pub ground: Option<&'a Ground>,
    /// Whether the ground has all its features, so that what they join can be judged.
    pub is_whole: bool,
    parade: Option<Parade<'a>>,
    pub checker: &'a mut Checker,
    /// The names of sides, commands and objectives so far, which the log must be able to tell
    /// apart.
    names: BTreeSet<String>,
    /// The zone of the side that is being read, and its commands that have yet to be.
    zone: Option<&'a Outline>,
    waiting: Vec<(&'a RawCommand<R>, Place)>,
    pub commands: Vec<CommandSetup<R>>,
    units: u32,
}

/// What two ways of writing one name have in common.
fn spelling(name: &str) -> String {
    reflowed(name).to_uppercase()
}

/// Has each unit that shares its name with another say whose it is.
fn tell_namesakes_apart<R: Rules>(commands: &mut [CommandSetup<R>]) {
    let mut bearers: BTreeMap<String, usize> = BTreeMap::new();
    for unit in commands.iter().flat_map(|command| &command.units) {
        *bearers.entry(spelling(&unit.name)).or_default() += 1;
    }
    for unit in commands.iter_mut().flat_map(|command| &mut command.units) {
        unit.has_namesake = bearers[&spelling(&unit.name)] > 1;
    }
}

/// Checks a name, which must not be among those `taken`, and adds it to them.
fn christen(name: &str, taken: &mut BTreeSet<String>, place: &Place, checker: &mut Checker) {
    let place = place.field("name");
    if checker.name(name, &place) {
        let is_new = taken.insert(spelling(name)) || checker.allows_namesakes;
        let help = format_args!("give one of them another, such as \"{name} II\"");
        checker.require(is_new, &place, format_args!("the name \"{name}\" is used twice"), help);
    }
}

impl<'a, R: Rules> Roll<'a, R> {
    pub fn name(&mut self, name: &str, place: &Place) -> String {
        christen(name, &mut self.names, place, self.checker);
        name.to_owned()
    }

    pub fn side_named(&mut self, name: &str, place: Place) -> Option<Side> {
        let side = Side::BOTH.into_iter().find(|&side| is_same_name(&self.sides[side].name, name));
        if side.is_none() {
            self.checker.unknown(place, "side", name, self.sides.0.map(|side| side.name.as_str()));
        }
        side
    }

    /// Checks a list of junctions at which troops come on or go off.
    pub fn ways_off(&mut self, junctions: &[Junction], place: &Place, what: &str) {
        const HELP: &str = "name one at which a road leaves the table";
        self.checker.require(
            !junctions.is_empty(),
            place,
            format_args!("{what} needs at least one junction"),
            HELP,
        );
        let Some(ground) = self.ground.filter(|_| self.is_whole) else { return };
        for (index, &junction) in junctions.iter().enumerate() {
            let (place, exists) = (place.item(index), ground.roads().place_of(junction).is_some());
            if self.checker.require(
                exists,
                &place,
                format_args!("there is no junction {junction}"),
                HELP,
            ) {
                let cause = format_args!("junction {junction} is not on the edge of the table");
                self.checker.require(ground.leads_off(junction), &place, cause, HELP);
            }
        }
    }

    fn army(&mut self, side: Side) -> Army {
        let (raw, place) = (self.sides[side], Place::of("sides").item(side as usize));
        let (name, briefing) = (self.name(&raw.name, &place), reflowed(&raw.briefing));
        self.checker.brief(&briefing, LONGEST_BRIEFING, &place.field("briefing"));
        self.zone = raw.zone.as_ref().filter(|zone| {
            self.ground.is_some_and(|it| {
                layout::outline(zone, it.size(), &place.field("zone"), self.checker)
            })
        });
        let top = self.headquarters(side, &place);
        let cause = format_args!("{name} has no commands");
        let help = format_args!("give it at least one {}", R::INFO.command_is);
        self.checker.require(!raw.commands.is_empty(), &place.field("commands"), cause, help);
        self.chain_of_command(side, top, &place.field("commands"));
        Army {
            name,
            briefing,
            colour: raw.colour,
            baseline: raw.baseline,
            commander: raw.commander.name.clone(),
            headquarters: raw.commander.at,
            entries: raw.entries.clone(),
            has_zone: raw.zone.is_some(),
        }
    }

    /// Notes a fault if the file has a field that this rule set has no use for.
    fn forbid(&mut self, is_given: bool, place: &Place, field: &str) {
        if is_given {
            let cause = format_args!("{} has no use for `{field}` here", R::INFO.title);
            self.checker.fault(place.field(field), cause, "take it out");
        }
    }

    /// Enrols the side's commander at the top of the chain of command, if the rule set has one.
    fn headquarters(&mut self, side: Side, place: &Place) -> Option<CommandId> {
        let RawSide { name, commander, entries, baseline, zone, .. } = self.sides[side];
        let in_file = place.field("commander");
        if R::INFO.muster == Muster::ByRoad {
            self.name(&commander.name, &in_file);
            let is_mounted = self.ground.is_none_or(|ground| ground.bears_rider(commander.at));
            let cause = format_args!("{} is off the table or in a river", commander.name);
            self.checker.require(is_mounted, &in_file.field("at"), cause, ON_THE_TABLE);
            self.ways_off(entries, &place.field("entries"), &format!("the entry of {name}"));
            self.forbid(zone.is_some(), place, "zone");
            self.forbid(!is_usual(&commander.leader), &in_file, "leader");
            self.forbid(!commander.units.is_empty(), &in_file, "units");
            return None;
        }
        self.forbid(!entries.is_empty(), place, "entries");
        let is_own = side == Side::One || *baseline != self.sides[Side::One].baseline;
        self.checker.require(
            is_own,
            &place.field("baseline"),
            "both sides have the same baseline",
            "give one of them another edge",
        );
        let listed = Listed {
            name: &commander.name,
            place: Some(Deployment::at(commander.at)),
            placed_by: "at",
            units: &commander.units,
            arrives: 1,
            diced_entry: None,
            forward: baseline.inward(),
            zone: self.zone,
        };
        Some(self.enrol((side, None), commander.leader.clone(), &listed, &in_file))
    }

    /// Enrols a side's commands from the top down. One that names its commander waits for him.
    fn chain_of_command(&mut self, side: Side, top: Option<CommandId>, place: &Place) {
        let raw = self.sides[side];
        let chief = &*raw.commander.name;
        let names =
            Vec::from_iter(raw.all_commands().into_iter().map(|it| &*it.name).chain([chief]));
        let mut direct = Vec::new();
        for (index, command) in raw.commands.iter().enumerate() {
            let place = place.item(index);
            match command.under.as_deref().filter(|under| !is_same_name(under, chief)) {
                Some(under) if names.iter().any(|name| is_same_name(name, under)) => {
                    self.waiting.push((command, place));
                    continue;
                }
                Some(under) => {
                    _ = self.checker.unknown(
                        place.field("under"),
                        "commander",
                        under,
                        names.iter().copied(),
                    )
                }
                None => {}
            }
            direct.push((command, place));
        }
        for (command, place) in direct {
            self.command(side, top, command, &place);
        }
        while let Some((command, place)) = self.waiting.pop() {
            let cause = format_args!(
                "{} cannot be under {}",
                command.name,
                command.under.as_deref().unwrap_or_default()
            );
            let levels = count(R::INFO.tiers, "level");
            let help = format_args!(
                "{} has {levels} of command under {chief}, and nobody can be under himself",
                R::INFO.title
            );
            self.checker.fault(place.field("under"), cause, help);
            self.command(side, top, command, &place);
        }
    }

    fn command(
        &mut self,
        side: Side,
        superior: Option<CommandId>,
        raw: &'a RawCommand<R>,
        place: &Place,
    ) {
        let above = std::iter::successors(superior, |id| self.commands[id.0 as usize].superior);
        let above = Vec::from_iter(above.map(|id| &self.commands[id.0 as usize]));
        let is_lowest = above.len().max(1) == R::INFO.tiers;
        let is_diced_for =
            raw.diced_entry.is_some() || above.iter().any(|it| it.diced_entry.is_some());
        let (arrives, turns) =
            (raw.arrives.or(above.first().map(|it| it.arrives)).unwrap_or(1), self.turns.max(1));
        let is_his = |(other, _): &mut (&RawCommand<R>, Place)| {
            !is_lowest && other.under.as_ref().is_some_and(|under| is_same_name(under, &raw.name))
        };
        let adopted = Vec::from_iter(self.waiting.extract_if(.., is_his));

        let cause =
            format_args!("{} arrives on {} {arrives} of {turns}", raw.name, R::INFO.turn_is);
        let help = format_args!("choose one from 1 to {turns}, or lengthen the battle");
        self.checker.require((1..=turns).contains(&arrives), &place.field("arrives"), cause, help);
        let is_empty = raw.units.is_empty() && raw.commands.is_empty() && adopted.is_empty();
        let cause = format_args!("{} has no units", raw.name);
        self.checker.require(
            !is_empty || R::INFO.muster == Muster::ByRoad,
            &place.field("name"),
            cause,
            "give him some, or take him out",
        );
        self.forbid(!raw.commands.is_empty() && is_lowest, place, "commands");
        self.forbid(raw.diced_entry.is_some() && !R::INFO.dices_for_entries, place, "diced_entry");

        let listed = Listed {
            name: &raw.name,
            place: raw.place,
            placed_by: "place",
            units: &raw.units,
            arrives,
            diced_entry: raw.diced_entry,
            forward: self.sides[side].baseline.inward(),
            zone: self.zone.filter(|_| arrives == 1 && !is_diced_for),
        };
        let id = self.enrol((side, superior), raw.leader.clone(), &listed, place);
        if !is_lowest {
            for (index, command) in raw.commands.iter().enumerate() {
                let place = place.field("commands").item(index);
                let is_his =
                    command.under.as_ref().is_none_or(|under| is_same_name(under, &raw.name));
                let cause =
                    format_args!("{} is written among the commands of {}", command.name, raw.name);
                self.checker.require(
                    is_his,
                    &place.field("under"),
                    cause,
                    "take `under` out, or move the command to its side's own list",
                );
                self.command(side, Some(id), command, &place);
            }
        }
        for (command, place) in adopted {
            self.command(side, Some(id), command, &place);
        }
    }

    fn units(&mut self, units: &[RawUnit<R>], place: &Place) -> Vec<UnitSetup<R>> {
        let mut names = BTreeSet::new();
        let enrol = |(index, unit): (usize, &RawUnit<R>)| {
            let (id, place) = (UnitId(self.units), place.item(index));
            self.units += 1;
            christen(&unit.name, &mut names, &place, self.checker);
            self.forbid(unit.place.is_some() && R::INFO.muster == Muster::ByRoad, &place, "place");
            UnitSetup {
                id,
                name: unit.name.clone(),
                has_namesake: false,
                arm: unit.arm,
                stands: unit.stands,
                profile: unit.troops.clone(),
                start: None,
            }
        };
        units.iter().enumerate().map(enrol).collect()
    }

    fn enrol(
        &mut self,
        (side, superior): (Side, Option<CommandId>),
        leader: R::Leader,
        listed: &Listed<'a, R>,
        place: &Place,
    ) -> CommandId {
        let id = CommandId(self.commands.len() as u32);
        let officer = match (R::INFO.muster, superior) {
            (Muster::Deployed, None) => OfficerId::commanding(side),
            _ => OfficerId(id.0 + Side::BOTH.len() as u32),
        };
        let mut command = CommandSetup {
            id,
            side,
            name: self.name(listed.name, place),
            officer,
            leader,
            superior,
            post: None,
            arrives: listed.arrives,
            diced_entry: listed.diced_entry,
            units: self.units(listed.units, &place.field("units")),
        };
        for (unit, fault) in R::inspect(&command) {
            let place = unit.map_or(place.field("name"), |unit| place.field("units").item(unit));
            let help = format_args!("change it to suit {}", R::INFO.title);
            self.checker.fault(place, format_args!("{} {fault}", listed.name), help);
        }
        if R::INFO.muster == Muster::ByRoad {
            self.forbid(listed.place.is_some(), place, "place");
        } else if let Some(parade) = &mut self.parade
            && let Some((post, bodies)) = parade.draw_up(listed, place, self.checker)
        {
            command.post = Some(post);
            for (unit, body) in command.units.iter_mut().zip(bodies) {
                unit.start = Some(body);
            }
        }
        self.commands.push(command);
        id
    }
}
