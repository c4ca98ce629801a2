//! What happens in a battle of Dice Bag.

use galloper_core::{
    table::{CommandId, OfficerId, Path, PerSide, Piece, Side, UnitId},
    umpire::{Motion, Sign},
};
use serde::{Deserialize, Serialize};

use super::{Die, Face, Rally};
use crate::common::{Blow, Retreat, marching::Moved};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    Arrived {
        command: CommandId,
        is_blocked: bool,
    },
    Filled {
        armies: PerSide<u16>,
    },
    Drawn {
        die: Die,
        black_left: u8,
    },
    Passed {
        side: Side,
        is_final: bool,
    },
    Ordered {
        commander: CommandId,
        face: Face,
        units: Vec<UnitId>,
    },
    Moved(Moved),
    Rode {
        officer: OfficerId,
        way: Path,
        is_fleeing: bool,
    },
    Sprung {
        unit: UnitId,
        victim: UnitId,
        face: Face,
    },
    Struck {
        blow: Blow,
        rolls: Vec<u8>,
        #[serde(default)]
        hits: u8,
    },
    /// With the Cohesion that it has left.
    Weakened {
        unit: UnitId,
        points: u8,
        cohesion: u8,
        #[serde(default)]
        routs: bool,
    },
    OfficerAtRisk {
        command: CommandId,
        unit: UnitId,
        hits: u8,
        dice: [u8; 2],
        #[serde(default)]
        falls: bool,
    },
    Tested {
        unit: UnitId,
        cohesion: u8,
        dice: [u8; 2],
        #[serde(default)]
        passes: bool,
    },
    FellBack {
        unit: UnitId,
        retreat: Retreat,
    },
    Rallied {
        unit: UnitId,
        rally: Rally,
        dice: [u8; 2],
        #[serde(default)]
        regained: u8,
        /// The most Cohesion that it can have from now on.
        #[serde(default)]
        maximum: u8,
    },
    Counted {
        side: Side,
        routed: usize,
        breaks_at: usize,
    },
}

impl Event {
    pub(super) fn motion(&self) -> Option<Motion<'_>> {
        match self {
            Self::Moved(moved) => moved.motion(),
            Self::Rode { officer, way, .. } => {
                Some(Motion { piece: Piece::Officer(*officer), path: way })
            }
            _ => None,
        }
    }
}

impl Event {
    pub(super) fn sign(&self) -> Option<Sign> {
        Some(match *self {
            Event::Arrived { is_blocked: false, .. } => Sign::Arrival,
            Event::OfficerAtRisk { command, falls: true, .. } => {
                Sign::Fall(Piece::Command(command))
            }
            Event::Struck { ref blow, hits, .. } => {
                Sign::Fight { on: blow.on, line: blow.line, has_effect: hits > 0 }
            }
            Event::Rallied { unit, regained: 0, .. } => {
                Sign::Setback(Piece::Unit(unit), "no rally")
            }
            _ => return None,
        })
    }
}
