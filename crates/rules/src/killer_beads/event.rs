//! What happens in a battle of Killer Beads.

use galloper_core::{
    chance::Percent,
    table::{CommandId, Inches, OfficerId, Path, PerSide, Piece, Side, UnitId},
    umpire::{Motion, Sign},
};
use serde::{Deserialize, Serialize};

use super::{General, Leash, Test, stages::losses::Loss};
use crate::common::{Blow, Retreat, marching::Moved};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    Arrived {
        command: CommandId,
        is_blocked: bool,
    },
    Initiative {
        rolls: PerSide<u8>,
        first: Side,
    },
    /// A unit starts its move outside the command radius, or with no general.
    Outside {
        unit: UnitId,
        distance: Option<Inches>,
        leash: Leash,
        roll: Option<u8>,
    },
    Moved(Moved),
    Rode {
        general: General,
        officer: OfficerId,
        way: Path,
        is_fleeing: bool,
    },
    Struck {
        blow: Blow,
        rolls: Vec<u8>,
        #[serde(default)]
        beads: u8,
    },
    Tested {
        unit: UnitId,
        test: Test,
        roll: u8,
        #[serde(default)]
        needs: Percent,
        #[serde(default)]
        passes: bool,
    },
    Held {
        unit: UnitId,
        roll: u8,
        #[serde(default)]
        takes_a_bead: bool,
    },
    Retired {
        unit: UnitId,
        retreat: Retreat,
    },
    Transferred {
        general: General,
        from: Vec<(UnitId, u8)>,
    },
    Risked {
        general: General,
        beads: u16,
        roll: u8,
        #[serde(default)]
        risk: Percent,
        #[serde(default)]
        dies: bool,
    },
    /// With the beads and the stands that it had before.
    Lost {
        unit: UnitId,
        beads: u8,
        stands: u8,
        roll: Option<u8>,
        lost: u8,
        #[serde(default)]
        due: Loss,
    },
    Replacement {
        general: General,
        roll: u8,
        #[serde(default)]
        arrives: bool,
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
            Event::Risked { general, dies: true, .. } => {
                Sign::Fall(Piece::Command(general.division))
            }
            Event::Struck { ref blow, beads, .. } => {
                Sign::Fight { on: blow.on, line: blow.line, has_effect: beads > 0 }
            }
            Event::Outside { unit, leash: Leash::Halted, .. } => {
                Sign::Setback(Piece::Unit(unit), "no orders")
            }
            _ => return None,
        })
    }
}
