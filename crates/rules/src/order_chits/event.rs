//! Everything that can happen under Order Chits.

use galloper_core::{
    table::{CommandId, CourierId, Inches, OfficerId, Path, Piece, Point, UnitId},
    umpire::{Motion, Sign},
};
use serde::{Deserialize, Serialize};

use super::{
    Bearer, Chit, Formation, Morale, Order, Personality,
    clash::Clash,
    regiment::Contact,
    stages::morale::{Cause, Test},
    volley::Volley,
};
pub use crate::common::Retreat;

/// The man who leads a command, after so many before him have fallen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Who {
    pub command: CommandId,
    pub succession: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    Personality {
        who: Who,
        dice: [u8; 2],
        personality: Personality,
    },
    Benefit {
        who: Who,
        dice: [u8; 2],
        benefit: u8,
    },
    FirstOrder {
        who: Who,
        order: Order,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        aim: Option<Point>,
    },
    Succeeded(Who),
    Arrived {
        command: CommandId,
        is_blocked: bool,
    },
    Reacted(Reaction),
    Temper {
        who: Who,
        personality: Personality,
        order: Order,
        roll: u8,
        now: Order,
    },
    Sent {
        from: Who,
        to: Who,
        order: Order,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        aim: Option<Point>,
        bearer: Bearer,
    },
    Rode {
        courier: CourierId,
        way: Path,
    },
    OfficerRode {
        officer: OfficerId,
        way: Path,
    },
    /// A chit that its brigade's order allows. A division's battery is under no order.
    Revealed {
        unit: UnitId,
        chit: Chit,
        order: Option<Order>,
    },
    Initiative {
        unit: UnitId,
        chit: Chit,
        bmp: u8,
        roll: u8,
        stands: bool,
    },
    Fired {
        volley: Volley,
        rolls: Vec<u8>,
        is_halved: bool,
        figures: u8,
    },
    LostStands {
        unit: UnitId,
        lost: u8,
        left: u8,
    },
    Tested {
        unit: UnitId,
        cause: Cause,
        test: Test,
        dice: [u8; 2],
        was: Morale,
        now: Morale,
        #[serde(default)]
        needs: i16,
    },
    FellBack {
        unit: UnitId,
        is_routed: bool,
        retreat: Retreat,
    },
    Formed {
        unit: UnitId,
        into: Formation,
        had_room: bool,
    },
    Moved {
        unit: UnitId,
        spent: Inches,
        halt: Option<Halt>,
    },
    Charged {
        unit: UnitId,
        target: UnitId,
        spent: Inches,
        halt: Option<Halt>,
    },
    /// A charger was shaken before it could fight.
    Recoiled {
        unit: UnitId,
        from: UnitId,
    },
    Clashed {
        clash: Clash,
        dice: [[u8; 2]; 2],
        is_mutual: bool,
        /// What each losing unit loses.
        figures: u8,
        /// The attack's, and the defence's.
        #[serde(default)]
        totals: [i16; 2],
    },
    /// A routed unit was caught by a charge.
    RodeDown {
        unit: UnitId,
        by: UnitId,
    },
    Overran {
        battery: UnitId,
        by: UnitId,
    },
    CourierAtRisk {
        courier: CourierId,
        risk: Risk,
    },
    Errand {
        courier: CourierId,
        to: Who,
        order: Order,
        fate: Fate,
    },
    LeaderAtRisk {
        who: Who,
        risk: Risk,
        wound: Option<u8>,
        #[serde(default)]
        falls: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reaction {
    pub who: Who,
    pub personality: Personality,
    pub order: Order,
    pub bearer: Bearer,
    pub roll: Option<u8>,
    pub accepts: bool,
    /// The least roll on which he would accept, if he had to roll.
    #[serde(default)]
    pub needs: Option<u8>,
}

/// What cut a move short.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Halt {
    Enemy(UnitId),
    Crowded(UnitId),
    Contact(Contact),
}

/// A rider's roll. Out of all danger he makes none.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Risk {
    pub closest: Option<Inches>,
    pub dice: Option<[u8; 2]>,
    pub is_hit: bool,
    /// The least roll that would hit him.
    #[serde(default)]
    pub hit_on: Option<u8>,
}

/// What became of an order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fate {
    Delivered,
    Lost,
    /// A later order got there first.
    Overtaken,
    NobodyLeft,
}

impl Event {
    pub(super) fn motion(&self) -> Option<Motion<'_>> {
        match self {
            Self::Rode { courier, way } => {
                Some(Motion { piece: Piece::Courier(*courier), path: way })
            }
            Self::OfficerRode { officer, way } => {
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
            Event::LeaderAtRisk { who, falls: true, .. } => Sign::Fall(Piece::Command(who.command)),
            Event::Fired { ref volley, figures, .. } => {
                Sign::Fight { on: volley.target, line: Some(volley.line), has_effect: figures > 0 }
            }
            Event::Clashed { ref clash, .. } => {
                Sign::Fight { on: *clash.defence.units.first()?, line: None, has_effect: true }
            }
            Event::Reacted(it) if !it.accepts => {
                Sign::Setback(Piece::Command(it.who.command), "delays")
            }
            Event::Temper { who, order, now, .. } if now != order => {
                Sign::Setback(Piece::Command(who.command), "disobeys")
            }
            Event::Initiative { unit, stands: false, .. } => {
                Sign::Setback(Piece::Unit(unit), "hesitates")
            }
            Event::Errand { to, fate: Fate::Lost, .. } => {
                Sign::Setback(Piece::Command(to.command), "order lost")
            }
            _ => return None,
        })
    }
}
