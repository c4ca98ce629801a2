//! The small vocabulary in which a rule set describes itself to the screen.

use super::{Rules, View};
use crate::table::{
    Base, Command, CommandId, Inches, Outline, Path, Piece, Point, Side, Unit, UnitId,
};

pub trait Describe: Rules {
    /// The rulebook, in Markdown. A heading is followed by a comment listing its rules' names.
    const RULEBOOK: &'static str;
    /// The article that the rules follow.
    const SOURCE: &'static str;
    const COLOURS: [Colours; 2];

    /// A command's line in the order of battle.
    fn roster_entry(view: &View<Self>, command: &Command<Self>) -> RosterEntry;

    fn decks(_: &View<Self>) -> Vec<DeckPiece> {
        Vec::new()
    }

    /// The figures at a command's headquarters.
    fn retinue(_: &View<Self>, _: &Command<Self>) -> Retinue {
        Retinue::Followers(0)
    }

    /// What a player learns by pointing at a piece, a line at a time.
    fn particulars(view: &View<Self>, piece: Piece) -> Vec<String>;

    fn guise(unit: &Unit<Self>) -> Guise;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Retinue {
    /// Its officer, with so many others behind him.
    Followers(u16),
    /// So many officers, who stand for something to be counted. There may be none.
    Cluster(u8),
    /// The command is only a name in the order of battle.
    Unseen,
}

/// The figures on a unit's stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guise {
    /// Six men in shakos.
    Battalion,
    /// Four men in forage caps.
    Regiment,
    Skirmishers,
    Horse,
    /// Horsemen in forage caps.
    Troopers,
    /// Troopers on foot, with their horses held behind.
    Dismounted,
    Gun,
    Limber,
}

/// The pattern of a side's flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colours {
    Tricolour,
    Cross,
    Stripes,
    Saltire,
}

#[derive(Clone, Debug, PartialEq)]
pub struct RosterEntry {
    pub command: CommandId,
    /// The leader's rating, in a few characters.
    pub rating: String,
    pub status: String,
    pub tone: Tone,
    pub tracks: Vec<Track>,
}

/// A unit's row of boxes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Track {
    pub unit: UnitId,
    pub boxes: u8,
    pub crossed: u8,
}

#[derive(Clone, Debug, PartialEq)]
pub struct DeckPiece {
    pub name: &'static str,
    pub face_down: usize,
    pub face_up: Option<Face>,
    /// The odds that matter for the next card.
    pub outlook: String,
}

/// What is printed on a card.
#[derive(Clone, Debug, PartialEq)]
pub struct Face {
    pub title: &'static str,
    pub lines: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Overlay {
    CourierRoutes,
    ThreatZones,
    ChargeReach,
    RidersDanger,
    LinesOfMarch,
    /// It has no switch, and is never hidden.
    Alarms,
}

/// Something drawn over the table. One that concerns a command stands out when that is selected.
#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    /// Ground that a side threatens.
    Zone {
        side: Side,
        threat: Threat,
        reach: Reach,
    },
    /// Where a unit would stand after its move.
    Ghost {
        side: Side,
        stands: Vec<Base>,
        command: Option<CommandId>,
    },
    Route {
        side: Side,
        line: Line,
        path: Path,
        command: Option<CommandId>,
    },
    /// Where a piece will be at the end of a turn.
    Tick {
        at: Point,
        turn: u16,
        line: Line,
        command: Option<CommandId>,
    },
    Note {
        at: Point,
        text: String,
        tone: Tone,
        command: Option<CommandId>,
    },
    /// A ring round a piece that is in danger, with a line from what threatens it.
    Alarm {
        at: Point,
        from: Point,
        text: String,
        is_urgent: bool,
    },
    /// A measured line.
    Tape {
        ends: [Point; 2],
        command: Option<CommandId>,
    },
}

/// Each is drawn in a pattern of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Threat {
    Close,
    Distant,
    Charge,
    ToRiders,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Reach {
    /// All the ground within so far of these bases.
    Around(Vec<Base>, Inches),
    /// All the ground inside any of these.
    Arcs(Vec<Outline>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line {
    Ridden,
    ToRide,
    /// A line of march in force.
    March,
    /// A line of march that has not been delivered yet.
    Intended,
    /// The rest of a march, beyond this turn's move.
    Onward,
    Charge,
    Fire,
    /// A line that troops may not advance beyond.
    Limit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    /// Over and done with.
    Past,
    Warning,
}
