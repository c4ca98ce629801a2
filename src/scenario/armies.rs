//! Checks the two armies and their victory conditions, and gives every piece its id.

use std::collections::BTreeSet;

use super::{
    fault::{Checker, Place},
    raw::{Otherwise, RawCommand, RawGoal, RawScenario, RawSide, reflowed},
};
use crate::{
    table::{CommandId, Ground, Junction, PerSide, Side, UnitId},
    umpire::{Army, CommandSetup, Goal, Rules, UnitSetup, Victory},
};

const MOST_COMMANDS: usize = 500;
const MOST_TURNS: u16 = 200;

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
    let mut muster = Muster {
        sides: PerSide([one, two]),
        turns: raw.victory.turns,
        ground,
        checker,
        names: BTreeSet::new(),
        commands: Vec::new(),
        units: 0,
    };
    let armies = PerSide::from_fn(|side| muster.army(side));
    let (first, victory) = (muster.side_named(&raw.first, Place::of("first")), muster.victory(raw));
    Some(Armies { armies, commands: muster.commands, first: first?, victory: victory? })
}

struct Muster<'a, R: Rules> {
    sides: PerSide<&'a RawSide<R>>,
    turns: u16,
    /// `None` if the terrain has faults of its own, so that places cannot be checked against it.
    ground: Option<&'a Ground>,
    checker: &'a mut Checker,
    /// The names of sides and commands so far, which the log must be able to tell apart.
    names: BTreeSet<&'a str>,
    commands: Vec<CommandSetup<R>>,
    units: u32,
}

impl<'a, R: Rules> Muster<'a, R> {
    fn name(&mut self, name: &'a str, place: &Place) -> String {
        let place = place.field("name");
        if self.checker.require(!name.trim().is_empty(), &place, "a name cannot be blank") {
            let fault = format_args!("the name \"{name}\" is used twice");
            self.checker.require(self.names.insert(name), &place, fault);
        }
        name.to_owned()
    }

    fn side_named(&mut self, name: &str, place: Place) -> Option<Side> {
        let side = Side::BOTH.into_iter().find(|&side| self.sides[side].name == name);
        if side.is_none() {
            self.checker.unknown(place, "side", name, self.sides.0.map(|side| side.name.as_str()));
        }
        side
    }

    /// Checks a list of junctions at which troops come on or go off.
    fn ways_off(&mut self, junctions: &[Junction], place: &Place) {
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
        self.ways_off(&raw.entries, &place.field("entries"));
        let mounted = self.ground.is_none_or(|ground| ground.bears_rider(raw.commander.at));
        let fault = format_args!("{} is off the table or in a river", raw.commander.name);
        self.checker.require(mounted, &place.field("commander").field("at"), fault);
        let (count, place) = (raw.commands.len(), place.field("commands"));
        let fault =
            format_args!("a side has from 1 to {MOST_COMMANDS} commands, and this has {count}");
        self.checker.require((1..=MOST_COMMANDS).contains(&count), &place, fault);
        for (index, command) in raw.commands.iter().enumerate() {
            self.command(side, command, &place.item(index));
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

    fn command(&mut self, side: Side, raw: &'a RawCommand<R>, place: &Place) {
        let units = (self.units..).zip(&raw.units).map(|(id, unit)| UnitSetup {
            id: UnitId(id),
            name: unit.name.clone(),
            arm: unit.arm,
            stands: unit.stands,
        });
        let command = CommandSetup {
            id: CommandId(self.commands.len() as u32),
            side,
            name: self.name(&raw.name, place),
            leader: raw.leader.clone(),
            arrives: raw.arrives.unwrap_or(1),
            units: units.collect(),
        };
        let (turn, turns) = (command.arrives, self.turns.max(1));
        let fault = format_args!("{} arrives on turn {turn} of {turns}", raw.name);
        self.checker.require((1..=turns).contains(&turn), &place.field("arrives"), fault);
        for (unit, fault) in R::inspect(&command) {
            let place = unit.map_or(place.field("name"), |unit| place.field("units").item(unit));
            self.checker.fault(place, format!("{} {fault}", raw.name));
        }
        self.units += raw.units.len() as u32;
        self.commands.push(command);
    }

    fn victory(&mut self, raw: &RawScenario<R>) -> Option<Victory> {
        let (place, turn_limit) = (Place::of("victory"), raw.victory.turns);
        let fault = format_args!("a battle lasts from 1 to {MOST_TURNS} turns");
        self.checker.require((1..=MOST_TURNS).contains(&turn_limit), &place.field("turns"), fault);
        let goals: Vec<Option<Goal>> = (raw.victory.goals.iter().enumerate())
            .map(|(index, goal)| self.goal(goal, &place.field("goals").item(index)))
            .collect();
        let otherwise = match &raw.victory.otherwise {
            Otherwise::Wins(name) => Some(self.side_named(name, place.field("otherwise"))?),
            Otherwise::Draw => None,
        };
        Some(Victory { goals: goals.into_iter().collect::<Option<_>>()?, turn_limit, otherwise })
    }

    fn goal(
        &mut self,
        RawGoal::Exit { side, commands, by }: &RawGoal,
        place: &Place,
    ) -> Option<Goal> {
        self.ways_off(by, &place.field("by"));
        let side = self.side_named(side, place.field("side"))?;
        let RawSide { name, entries, commands: have, .. } = self.sides[side];
        let fault =
            format_args!("this must be from 1 to {}, which is all that {name} has", have.len());
        self.checker.require((1..=have.len()).contains(commands), &place.field("commands"), fault);
        let joined =
            |on, off| self.ground.is_none_or(|ground| ground.roads().distance(on, off).is_some());
        let reached = |&exit: &Junction| entries.iter().any(|&entry| joined(entry, exit));
        let fault = format_args!("no road leads to any of these from an entry of {name}");
        let unjudged = by.is_empty() || entries.is_empty();
        let in_reach = unjudged || by.iter().any(reached);
        self.checker.require(in_reach, &place.field("by"), fault);
        Some(Goal::Exit { side, commands: *commands, by: by.clone() })
    }
}
