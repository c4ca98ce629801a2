//! What a rule set asks to have drawn over the table.

use crate::table::{Base, CommandId, Inches, Outline, Path, Point, Side};

/// Which view one of a desk's marks belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overlay {
    /// All of these are in the Orders view. The others have those of the matter in hand.
    Plans,
    Command,
    Always,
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
    /// A few characters beside a unit, such as its morale.
    Badge {
        at: Point,
        text: String,
        tone: Tone,
        /// What they say, in full.
        meaning: String,
    },
    /// Crossed swords, where units are at grips.
    Melee {
        at: Point,
    },
    /// The most dangerous place on the table.
    Worst {
        at: Point,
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
    /// The way that a general's word takes.
    Command,
    /// Fire that is over.
    Fired,
    /// From an enemy to the unit that he could hit.
    Threat,
    /// From a commander, towards a fight that he cannot see.
    Gunfire,
}

impl Line {
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Trodden => "The way that they have just come",
            Self::Ridden => "The way that a rider has come",
            Self::ToRide => "The way that a rider has still to go",
            Self::March => "A move that has been ordered",
            Self::Intended => "Where an order leads, once it is carried out",
            Self::Onward => "The rest of the march, after this move",
            Self::Charge => "A charge",
            Self::Fire => "A line of fire",
            Self::Limit => "A Hold line, which the brigade may not pass",
            Self::Command => "The way that the general's word takes",
            Self::Fired => "Fire that has just been given",
            Self::Gunfire => "Gunfire was heard from this way",
            Self::Threat => "An enemy who could fire on it",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    /// Over and done with.
    Past,
    Warning,
}
