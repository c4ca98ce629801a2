//! What a rule set asks to have drawn over the table.

use serde::{Deserialize, Serialize};

use crate::table::{Base, CommandId, Inches, Outline, Path, Point, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Overlay {
    CourierRoutes,
    ThreatZones,
    ChargeReach,
    RidersDanger,
    LinesOfMarch,
    Command,
    Ambushes,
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
    /// All the ground within so far of an officer's base.
    Ring {
        side: Side,
        at: Point,
        reach: Inches,
        /// Written on its rim.
        legend: String,
        command: Option<CommandId>,
    },
    /// A few characters on a unit, such as its morale.
    Badge {
        at: Point,
        text: String,
        tone: Tone,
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
    Ambush,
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
    /// The way that troops have come.
    Trodden,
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
    /// From an officer to one of his units.
    Command,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    /// Over and done with.
    Past,
    Warning,
}
