//! Everything about a battle that play never changes: a checked scenario, ready to fight.

use std::{fmt, sync::Arc};

use super::{BattleTypes, Colours, Day, Phases, RuleInfo, Rules, Victory, count};
use crate::table::{
    AnyRules, Arm, Basing, Body, Command, CommandId, DicedEntry, Edge, Feature, Forces, Ground,
    Junction, Officer, OfficerId, PerSide, Piece, Point, Resolve, Rider, RidingMap, Side, Stand,
    StandId, Unit, UnitId, Whereabouts,
};

pub struct Setup<R: BattleTypes = AnyRules> {
    pub rules: &'static RuleInfo,
    pub title: String,
    pub briefing: String,
    pub ground: Arc<Ground>,
    pub riding: Arc<RidingMap>,
    /// The ways for columns, if they are not those for riders.
    pub marching: Option<Arc<RidingMap>>,
    pub basing: Basing,
    pub day: Option<Day>,
    pub armies: PerSide<Army>,
    /// In order of id. Each is followed by all those below it.
    pub commands: Vec<CommandSetup<R>>,
    /// The side that moves first.
    pub first: Side,
    pub phases: Phases,
    pub victory: Victory,
    pub values: R::Values,
}

#[derive(Clone, Debug)]
pub struct Army {
    pub name: String,
    pub briefing: String,
    /// The colour of its coats: red, green and blue.
    pub colour: [u8; 3],
    pub baseline: Edge,
    pub commander: String,
    /// Where its commander starts.
    pub headquarters: Point,
    /// The junctions at which its commands may enter.
    pub entries: Vec<Junction>,
    /// Whether a player may rearrange it before the battle.
    pub has_zone: bool,
}

#[derive(Clone, Debug)]
pub struct CommandSetup<R: BattleTypes = AnyRules> {
    pub id: CommandId,
    pub side: Side,
    pub name: String,
    /// Its formation's name, if it goes by its officer's.
    pub title: Option<String>,
    /// The formations between its superior and it, from the top down.
    pub within: Vec<Formation>,
    pub officer: OfficerId,
    pub leader: R::Leader,
    /// The command that it answers to, which always has a lower id.
    pub superior: Option<CommandId>,
    /// Where its officer starts, if the scenario places it.
    pub post: Option<Point>,
    /// The first turn on which it may enter.
    pub arrives: u16,
    /// The junctions at which it may, which are its side's or some of them.
    pub entries: Vec<Junction>,
    /// How the place is diced for at which it enters, with the commands under it.
    pub diced_entry: Option<DicedEntry>,
    pub units: Vec<UnitSetup<R>>,
}

#[derive(Clone, Debug)]
pub struct UnitSetup<R: BattleTypes = AnyRules> {
    pub id: UnitId,
    pub name: String,
    /// Whether another unit, of either side, has the same name.
    pub has_namesake: bool,
    /// The formations between its command and it, from the top down.
    pub within: Vec<Formation>,
    pub arm: Arm,
    pub stands: u8,
    pub headcount: Option<Headcount>,
    pub livery: Livery,
    pub profile: R::Profile,
    /// Where it starts, if the scenario places it.
    pub start: Option<Body>,
}

/// A level of an army that the rules take no notice of. It only groups and names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Formation {
    /// No other formation or command has the same.
    pub name: String,
    /// The formation's own name, if it goes by its officer's.
    pub title: Option<String>,
}

/// What a unit's figures wear and carry, where that is not as the rest of their army.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Livery {
    /// Red, green and blue.
    pub coat: Option<[u8; 3]>,
    pub flag: Option<Colours>,
}

/// A unit's real strength.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Headcount {
    Men(u32),
    Guns(u32),
}

/// `I Corps (Reynolds)`.
impl fmt::Display for Formation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.title {
            Some(title) => write!(f, "{title} ({})", self.name),
            None => f.write_str(&self.name),
        }
    }
}

impl Formation {
    /// Those of a piece's formations that the piece listed before it is not in, each with its depth.
    fn opened<'a>(within: &'a [Self], before: &[Self]) -> Vec<(usize, &'a Self)> {
        let shared = within.iter().zip(before).take_while(|(ours, theirs)| ours == theirs).count();
        within.iter().enumerate().skip(shared).collect()
    }
}

impl fmt::Display for Headcount {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Men(1) => f.write_str("1 man"),
            Self::Men(men @ 1000..) => write!(f, "{},{:03} men", men / 1000, men % 1000),
            Self::Men(men) => write!(f, "{men} men"),
            Self::Guns(guns) => f.write_str(&count(guns as usize, "gun")),
        }
    }
}

impl<R: BattleTypes> CommandSetup<R> {
    /// Whether it has foot or horse of its own.
    pub fn fights(&self) -> bool {
        self.units.iter().any(|unit| unit.arm != Arm::Guns)
    }

    /// The formations whose headings come before one of its units in a roster, with their depths.
    pub fn formations_opened_by(&self, id: UnitId) -> Vec<(usize, &Formation)> {
        let Some(place) = self.units.iter().position(|unit| unit.id == id) else {
            return Vec::new();
        };
        let before = self.units[..place].last().map_or(&[][..], |unit| &unit.within);
        Formation::opened(&self.units[place].within, before)
    }

    /// Its faults for [`Rules::inspect`]: whatever `of_unit` finds in each of its units.
    pub fn faults(
        &self,
        of_unit: impl Fn(&UnitSetup<R>) -> Option<String>,
    ) -> Vec<(Option<usize>, String)> {
        let units = self.units.iter().enumerate();
        units.filter_map(|(index, unit)| Some((Some(index), of_unit(unit)?))).collect()
    }
}

impl<R: BattleTypes> UnitSetup<R> {
    /// `arm` is the one that troops of its `kind` belong to.
    pub fn fault_of_arm(&self, kind: &str, arm: Arm) -> Option<String> {
        (self.arm != arm)
            .then(|| format!("makes \"{}\" {kind}, whose `arm` must be {arm:?}", self.name))
    }
}

/// All that the scenario says, and nothing that is worked out from it.
impl<R: BattleTypes + fmt::Debug> fmt::Debug for Setup<R> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Setup")
            .field("title", &self.title)
            .field("briefing", &self.briefing)
            .field("table", &self.ground.size())
            .field("terrain", &self.ground.features())
            .field("junctions", &self.ground.roads().junctions())
            .field("basing", &self.basing)
            .field("day", &self.day)
            .field("armies", &self.armies)
            .field("commands", &self.commands)
            .field("first", &self.first)
            .field("victory", &self.victory)
            .field("values", &self.values)
            .finish_non_exhaustive()
    }
}

impl<R: BattleTypes> Setup<R> {
    pub fn command(&self, id: CommandId) -> &CommandSetup<R> {
        &self.commands[id.0 as usize]
    }

    /// A unit, and the command that it belongs to.
    pub fn unit(&self, id: UnitId) -> (&CommandSetup<R>, &UnitSetup<R>) {
        // A command with no units goes with the next that has some.
        let is_before = |command: &CommandSetup<R>| {
            let last = self.commands[command.id.index()..].iter().find_map(|it| it.units.last());
            last.is_some_and(|last| last.id < id)
        };
        let mut later = self.commands[self.commands.partition_point(is_before)..].iter();
        let found = later.find_map(|it| Some((it, it.units.iter().find(|unit| unit.id == id)?)));
        found.expect("every unit is in the order of battle")
    }

    /// All the commands below one.
    pub fn below(&self, id: CommandId) -> impl Iterator<Item = &CommandSetup<R>> + Clone {
        let later = self.commands.iter().skip(id.index() + 1);
        later.take_while(move |command| command.superior >= Some(id))
    }

    /// The commands that answer directly to one.
    pub fn subordinates(&self, id: CommandId) -> impl Iterator<Item = &CommandSetup<R>> + Clone {
        self.below(id).filter(move |command| command.superior == Some(id))
    }

    /// Whether a command is that of the side's commander himself.
    pub fn is_chiefs(&self, id: CommandId) -> bool {
        let command = self.command(id);
        command.officer == OfficerId::commanding(command.side)
    }

    /// A command, and then each one above it.
    pub fn chain(&self, id: CommandId) -> impl Iterator<Item = CommandId> {
        std::iter::successors(Some(id), |&id| self.command(id).superior)
    }

    /// The command whose roll says where this one enters, if that is diced for.
    pub fn dices_for(&self, id: CommandId) -> Option<(&CommandSetup<R>, DicedEntry)> {
        self.chain(id)
            .map(|id| self.command(id))
            .find_map(|above| Some((above, above.diced_entry?)))
    }

    pub fn led_by(&self, officer: OfficerId) -> Option<&CommandSetup<R>> {
        self.commands.iter().find(|command| command.officer == officer)
    }

    /// The command that a piece is, or that it leads.
    pub fn command_of(&self, piece: Piece) -> Option<CommandId> {
        match piece {
            Piece::Command(id) => Some(id),
            Piece::Officer(id) => self.led_by(id).map(|command| command.id),
            Piece::Unit(_) | Piece::Courier(_) => None,
        }
    }

    /// A unit's own name, which says whose it is only if another unit has the same.
    pub fn unit_name(&self, id: UnitId) -> String {
        let (_, unit) = self.unit(id);
        if unit.has_namesake { self.name(Piece::Unit(id)) } else { unit.name.clone() }
    }

    /// The formations whose headings come before a command in a roster, with their depths.
    pub fn formations_opened_by(&self, id: CommandId) -> Vec<(usize, &Formation)> {
        let (earlier, own) = (&self.commands[..id.0 as usize], self.command(id));
        let before = earlier.iter().rfind(|it| (it.side, it.superior) == (own.side, own.superior));
        Formation::opened(&own.within, before.map_or(&[], |it| &it.within))
    }

    /// `turn 7`, or `turn 7 (11:30)` if the scenario gives the time of day.
    pub fn when(&self, turn: u16) -> String {
        let time = self.day.map(|day| format!(" ({})", day.time_of(turn)));
        format!("{} {turn}{}", self.rules.turn_is, time.unwrap_or_default())
    }

    /// Every name that the scenario gives to anything.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let armies = self.armies.0.iter().flat_map(|army| [&army.name, &army.commander]);
        let commands = self.commands.iter().flat_map(|it| it.title.iter().chain([&it.name]));
        let units = self.commands.iter().flat_map(|it| &it.units);
        let formations = (self.commands.iter().flat_map(|it| &it.within))
            .chain(units.clone().flat_map(|it| &it.within))
            .flat_map(|it| it.title.iter().chain([&it.name]));
        let units = units.map(|unit| &unit.name).chain(formations);
        let objectives = self.victory.objectives.iter().map(|objective| &objective.name);
        let places = self.ground.features().iter().filter_map(Feature::name);
        let names = armies.chain(commands).chain(units).chain(objectives).chain([&self.title]);
        names.map(String::as_str).chain(places)
    }

    /// What to call a piece.
    pub fn name(&self, piece: Piece) -> String {
        match piece {
            Piece::Command(id) => self.command(id).name.clone(),
            Piece::Unit(id) => {
                let (command, unit) = self.unit(id);
                let owner = unit.within.last().map_or(&command.name, |it| &it.name);
                let stands_alone = unit.name.starts_with("The ") || unit.name.contains("'s ");
                match (stands_alone, unit.has_namesake) {
                    (true, false) => unit.name.clone(),
                    (true, true) => format!("{} ({owner})", unit.name),
                    (false, _) => format!("{owner}'s {}", unit.name),
                }
            }
            Piece::Officer(id) => match self.led_by(id) {
                Some(command) => command.name.clone(),
                None => self.armies.0[id.0 as usize].commander.clone(),
            },
            Piece::Courier(id) if !id.is_numbered() => "A rider".to_owned(),
            Piece::Courier(id) => format!("{} {}", self.rules.courier_is, id.0),
        }
    }
}

impl<R: Rules> Setup<R> {
    /// The pieces as the battle finds them. Those that the scenario places are on the table,
    /// unless they arrive later or at a place to be diced for.
    pub(super) fn muster(&self) -> Forces<R> {
        let post = |command: &CommandSetup<R>| {
            command.post.filter(|_| command.arrives == 1 && self.dices_for(command.id).is_none())
        };
        let mut ids = (0..).map(StandId);
        let mut unit = |unit: &UnitSetup<R>, is_there: bool| {
            let start = unit.start.as_ref().filter(|_| is_there);
            let stand = |(index, id)| Stand { id, base: start.map(|body| body.stand(index)) };
            let stands = (0..unit.stands.into()).zip(&mut ids).map(stand).collect();
            Unit { id: unit.id, arm: unit.arm, troops: R::first_troops(unit, &self.values), stands }
        };
        let commands = self.commands.iter().map(|command| Command {
            id: command.id,
            side: command.side,
            whereabouts: post(command).map_or(Whereabouts::Awaited, |_| Whereabouts::OnTable),
            resolve: Resolve::Firm,
            state: R::first_command_state(command, &self.values),
            units: command
                .units
                .iter()
                .map(|listed| unit(listed, post(command).is_some()))
                .collect(),
        });

        let commanders = Side::BOTH.into_iter().map(|side| Officer {
            id: OfficerId::commanding(side),
            side,
            leads: None,
            rider: Some(Rider::at(self.armies[side].headquarters)),
        });
        let leaders = self.commands.iter().map(|command| Officer {
            id: command.officer,
            side: command.side,
            leads: Some(command.id),
            rider: post(command).map(Rider::at),
        });
        let officers =
            commanders.filter(|officer| self.led_by(officer.id).is_none()).chain(leaders);
        Forces {
            commands: commands.collect(),
            officers: officers.collect(),
            couriers: Default::default(),
        }
    }
}
