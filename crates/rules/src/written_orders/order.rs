//! A written order: the junctions to pass through, and what to do at the last.

use std::{fmt, str::FromStr};

use galloper_core::table::{Ground, Junction, Point, Roads};
use serde::{Deserialize, Serialize};

use super::Refusal;

/// The most junctions that one order may name.
const LONGEST: usize = 200;
/// Words that an order may be dressed in.
const FLOURISHES: [&str; 9] =
    ["enter", "field", "at", "to", "via", "junction", "then", "and", "march"];

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Order {
    pub line: Vec<Junction>,
    pub ending: Ending,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    #[default]
    Hold,
    /// Leave the table.
    Exit,
}

impl Order {
    /// The order with its gaps filled by the shortest road, if it can be marched at all.
    pub fn in_full(&self, ground: &Ground) -> Result<Self, Refusal> {
        let roads = ground.roads();
        if let Some(&unknown) = self.line.iter().find(|&&at| roads.place_of(at).is_none()) {
            return Err(Refusal::NoSuchJunction(unknown));
        }
        let (Some(&first), Some(&last)) = (self.line.first(), self.line.last()) else {
            return Err(Refusal::NoJunction);
        };
        if self.ending == Ending::Exit && !ground.leads_off(last) {
            return Err(Refusal::NoWayOff(last));
        }
        let mut line = vec![first];
        for leg in self.line.windows(2) {
            line.extend(roads.between(leg[0], leg[1]).ok_or(Refusal::NoRoad(leg[0], leg[1]))?);
            if line.len() > LONGEST {
                return Err(Refusal::TooLong(LONGEST));
            }
        }
        Ok(Self { line, ending: self.ending })
    }

    /// The junctions that a brigade at `from` must pass to obey. One that is already on the line
    /// goes on from where it is. Any other takes the shortest road towards the line's start, and
    /// joins the line where it first meets it.
    pub fn joined_from(&self, from: Point, roads: &Roads) -> Vec<Junction> {
        let place = |junction| self.line.iter().position(|&at| at == junction);
        let ends = roads.either_way(from);
        let at_a_junction = ends.iter().any(|(_, distance)| distance.0 < 0.01);
        let on_this_leg = |leg: &[Junction]| ends.iter().all(|(end, _)| leg.contains(end));
        if !at_a_junction && let Some(leg) = self.line.windows(2).position(on_this_leg) {
            return self.line[leg + 1..].to_vec();
        }
        let approach = self.line.first().and_then(|&start| roads.toward(from, start));
        let mut ahead = Vec::new();
        for junction in approach.into_iter().flatten() {
            if let Some(joins) = place(junction) {
                ahead.extend(&self.line[joins..]);
                break;
            }
            ahead.push(junction);
        }
        ahead
    }

    /// The order as a player would type it.
    pub fn typed(&self) -> String {
        self.to_string().replace(" ›", ",")
    }
}

/// Prints `3 › 4 › 5, hold`.
impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let line: Vec<String> = self.line.iter().map(Junction::to_string).collect();
        let ending = match self.ending {
            Ending::Hold => "hold",
            Ending::Exit => "exit",
        };
        write!(f, "{}, {ending}", line.join(" › "))
    }
}

/// Reads `3, 4, 5, 6, hold`, loosely. An order with no ending holds.
impl FromStr for Order {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let (mut line, mut ending) = (Vec::new(), None);
        let words = text.split(|c: char| c.is_whitespace() || ",;.>›→-".contains(c));
        for word in words.filter(|word| !word.is_empty()) {
            let lower = word.to_lowercase();
            match (lower.as_str(), word.parse()) {
                (flourish, _) if FLOURISHES.contains(&flourish) => {}
                _ if ending.is_some() => return Err(Refusal::AfterTheEnd(word.to_owned())),
                ("hold" | "halt", _) => ending = Some(Ending::Hold),
                ("exit" | "leave", _) => ending = Some(Ending::Exit),
                (_, Ok(number)) => line.push(Junction(number)),
                (_, Err(_)) => return Err(Refusal::Unreadable(word.to_owned())),
            }
        }
        Ok(Self { line, ending: ending.unwrap_or_default() })
    }
}
