//! The fog's own events.

use serde::{Deserialize, Serialize};

use crate::{
    chance::Percent,
    table::{CommandId, CourierId, Piece, Point, Ranking, Side, compass},
    umpire::{Rules, Setup, Telling, count},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Tidings {
    /// An enemy who has not been seen for some time.
    Sighted(CommandId),
    Gunfire(Quarter),
    SentForNews(CommandId),
    /// One who was going to ask this command for news.
    GalloperLost(CommandId),
    /// A courier has come to where his man was thought to be.
    Searches(CourierId),
    /// `roll` is the one that hit its bearer.
    Report {
        note: Note,
        fate: ReportFate,
        roll: Option<[u8; 2]>,
    },
    /// The ages of a commander's news of so many of his commands, added up.
    Stock {
        turns: u32,
        commands: u32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ReportFate {
    Sent,
    Delivered,
    Lost,
}

/// What a leader writes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Note {
    pub from: CommandId,
    pub written: u16,
    pub voice: Voice,
    pub occasion: Occasion,
    /// Whether he has had an order since he last wrote.
    pub answers: bool,
    pub at: Point,
    pub doing: Doing,
    /// Those in his sight, nearest first.
    pub enemies: Vec<CommandId>,
    pub lost: Percent,
}

/// Why a leader writes, from the least pressing reason to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Occasion {
    /// He writes of it only when it is over.
    Fighting,
    Asked,
    Ordered,
    CameOn,
    Arrived,
    MetEnemy,
    FightOver,
    Trouble,
    Repulsed,
    Beaten,
    /// He has marched off the table.
    Left,
    /// The galloper's own word, that the command is no more.
    NotFound,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Voice {
    Rash,
    Plain,
    Cautious,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Doing {
    Waiting,
    Marching,
    Holding,
    Attacking,
    Withdrawing,
    Reforming,
}

/// A point of the compass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Quarter {
    East,
    NorthEast,
    North,
    NorthWest,
    West,
    SouthWest,
    South,
    SouthEast,
}

impl Quarter {
    const ALL: [(Self, &'static str); 8] = [
        (Self::East, "east"),
        (Self::NorthEast, "north-east"),
        (Self::North, "north"),
        (Self::NorthWest, "north-west"),
        (Self::West, "west"),
        (Self::SouthWest, "south-west"),
        (Self::South, "south"),
        (Self::SouthEast, "south-east"),
    ];

    /// The nearest to a direction.
    pub fn of(way: Point) -> Self {
        let quarters = Self::ALL.into_iter().map(|(quarter, _)| quarter);
        quarters.most_by(|it| it.heading().dot(way)).unwrap_or(Self::East)
    }

    pub fn heading(self) -> Point {
        compass(8).nth(self as usize).unwrap_or(Point::X)
    }

    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }
}

impl Tidings {
    /// `turn` is that of the event, and `side` the side that it concerns.
    pub(in crate::umpire) fn tell<R: Rules>(
        &self,
        turn: u16,
        side: Side,
        setup: &Setup<R>,
    ) -> Telling {
        const SIGHT: &str = "table.sight";
        let (commander, name) = (&setup.armies[side].commander, |id| &setup.command(id).name);
        let rule = R::FOG.map_or(SIGHT, |fog| fog.rule());
        match *self {
            Self::Sighted(id) => Telling::new(SIGHT, format!("{} is in sight", name(id)))
                .about(Piece::Command(id))
                .fact("command", name(id).as_str())
                .result("sighted")
                .news(),
            Self::Gunfire(quarter) => {
                Telling::new(SIGHT, format!("{commander} hears gunfire to the {}", quarter.name()))
                    .fact("direction", quarter.name())
                    .result("gunfire")
                    .news()
            }
            Self::SentForNews(id) => {
                Telling::new(rule, format!("A galloper rides to {} for news", name(id)))
                    .about(Piece::Command(id))
                    .fact("command", name(id).as_str())
                    .result("asked")
            }
            Self::GalloperLost(id) => {
                Telling::new(rule, format!("The galloper to {} is hit", name(id)))
                    .fact("command", name(id).as_str())
                    .result("unasked")
            }
            Self::Searches(id) => {
                let courier = setup.name(Piece::Courier(id));
                Telling::new(
                    SIGHT,
                    format!("{courier} does not find his man, and must look for him"),
                )
                .result("searches")
            }
            Self::Report { ref note, fate, roll } => {
                let (from, age) = (name(note.from), turn.saturating_sub(note.written));
                let when = setup.when(note.written);
                let (headline, result) = match fate {
                    ReportFate::Sent => (format!("{from} sends a report"), "sent"),
                    ReportFate::Delivered => (format!("From {from}, {when}"), "delivered"),
                    ReportFate::Lost => (format!("{from}'s report of {when} is lost"), "lost"),
                };
                let telling = Telling::new(rule, headline)
                    .because(note.words(setup))
                    .about(Piece::Command(note.from))
                    .rolled(6, roll.as_ref().map_or(&[], |dice| dice))
                    .fact("command", from.as_str())
                    .fact("occasion", note.occasion.name())
                    .fact("written", note.written)
                    .fact("age", age)
                    .result(result);
                match fate {
                    ReportFate::Sent => telling.routine(),
                    ReportFate::Delivered if note.occasion != Occasion::Ordered => telling.news(),
                    _ => telling,
                }
            }
            Self::Stock { turns, commands } => {
                let age = f64::from(turns) / f64::from(commands.max(1));
                let commands = count(commands as usize, "command");
                let headline = format!("{commander}'s news of {commands} is {age:.1} turns old");
                Telling::new(SIGHT, headline).fact("age", age).result("news").routine()
            }
        }
    }
}

impl Occasion {
    /// As the log has it.
    fn name(self) -> &'static str {
        match self {
            Self::Fighting | Self::FightOver => "fight",
            Self::Asked | Self::NotFound => "asked",
            Self::Ordered => "order",
            Self::CameOn => "entry",
            Self::Arrived | Self::Left => "objective",
            Self::MetEnemy => "enemy",
            Self::Trouble | Self::Repulsed | Self::Beaten => "trouble",
        }
    }
}
