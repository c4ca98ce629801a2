//! Events: every change, as a typed value that says who may see it. They are worded when read.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{Defeat, Rules, Setup, Tidings, Verdict, hand::Touch};
use crate::{
    chance::Spread,
    table::{Path, PerSide, Piece, Point, Side, UnitId},
};

/// Whose knowledge something is limited to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewer {
    Side(Side),
    /// Both players watching together, who are shown only what both may know.
    Both,
    /// Anyone looking back on a battle that is over, from whom nothing is kept.
    Umpire,
}

impl Viewer {
    pub fn knows_secrets_of(self, side: Side) -> bool {
        self == Self::Side(side) || self == Self::Umpire
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Event<R: Rules> {
    pub turn: u16,
    pub phase: usize,
    /// The side that it happens to, or that does it.
    pub side: Option<Side>,
    /// Known only to `side`.
    pub secret: bool,
    /// In a fog, whether each side's commander saw it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub witnesses: Option<PerSide<bool>>,
    pub what: Happening<R>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub enum Happening<R: Rules> {
    Rule(R::Event),
    /// The objective with this index has changed hands.
    Taken {
        objective: usize,
        by: Side,
    },
    Defeat(Defeat),
    Verdict(Verdict),
    Tidings(Tidings),
    Hand(Touch),
    /// The battle had reached this turn when it was taken back to here.
    Rewound {
        from: u16,
    },
}

impl<R: Rules> Event<R> {
    pub fn is_known_to(&self, viewer: Viewer) -> bool {
        let was_seen = self.witnesses.is_none_or(|witnesses| match viewer {
            Viewer::Side(side) => witnesses[side],
            // Neither may learn what the other saw.
            Viewer::Both => false,
            Viewer::Umpire => true,
        });
        was_seen && (!self.secret || self.side.is_some_and(|side| viewer.knows_secrets_of(side)))
    }

    /// The name of the phase in which it happened.
    pub fn stage(&self, setup: &Setup<R>) -> &'static str {
        setup.phases.of_turn(self.turn)[self.phase].name
    }

    /// The rule set's own account of it, unless it is the umpire's.
    pub fn ruling(&self) -> Option<&R::Event> {
        match &self.what {
            Happening::Rule(event) => Some(event),
            _ => None,
        }
    }

    pub fn tell(&self, setup: &Setup<R>) -> Telling {
        match &self.what {
            Happening::Rule(event) => R::tell(event, setup),
            &Happening::Taken { objective, by } => {
                let (army, name) =
                    (&setup.armies[by].name, &setup.victory.objectives[objective].name);
                Telling::new("table.objective", format!("{name} is in {army} hands"))
                    .fact("objective", name.as_str())
                    .news()
            }
            Happening::Defeat(defeat) => defeat.tell(setup),
            Happening::Verdict(verdict) => verdict.tell(setup),
            Happening::Tidings(tidings) => {
                tidings.tell(self.turn, self.side.unwrap_or(setup.first), setup)
            }
            Happening::Hand(touch) => touch.tell(setup),
            Happening::Rewound { from } => {
                Telling::new("table.hand", "The battle is rewound to here")
                    .because(format!("It had reached {} {from}", R::INFO.turn_is))
            }
        }
    }
}

/// A piece's movement, for the screen to play back.
#[derive(Clone, Copy, Debug)]
pub struct Motion<'a> {
    pub piece: Piece,
    pub path: &'a Path,
}

/// What an event leaves on the cloth, and how it stands out in the log.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sign {
    /// One unit fires at another along a line, or with none is at grips with it.
    Fight {
        on: UnitId,
        line: Option<[Point; 2]>,
        has_effect: bool,
    },
    /// An order has failed, with a word or two for how.
    Setback(Piece, &'static str),
    /// The leader of this command has fallen.
    Fall(Piece),
    Arrival,
}

/// One die as it fell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Roll {
    pub faces: u8,
    pub shows: u8,
}

/// An event in words, with the dice and the facts behind it.
#[derive(Clone, Debug, PartialEq)]
pub struct Telling {
    /// The rule that it applies, such as `orders.deploy`.
    pub rule: &'static str,
    pub headline: String,
    /// The sums or the reason, if there is more to say.
    pub working: String,
    pub dice: Vec<Roll>,
    /// The sides that threw the dice, in equal shares, unless it was the event's own side alone.
    pub throwers: Vec<Side>,
    pub facts: Map<String, Value>,
    pub result: Option<Value>,
    pub pieces: Vec<Piece>,
    /// Too ordinary for the log panel to show unasked.
    pub routine: bool,
    /// Part of the blow-by-blow of a combat, which it shows unasked only while that lasts.
    pub detail: bool,
    /// Something that a player marching on would want to stop for.
    pub news: bool,
}

impl Telling {
    pub fn new(rule: &'static str, headline: impl Into<String>) -> Self {
        Self {
            rule,
            headline: headline.into(),
            working: String::new(),
            dice: Vec::new(),
            throwers: Vec::new(),
            facts: Map::new(),
            result: None,
            pieces: Vec::new(),
            routine: false,
            detail: false,
            news: false,
        }
    }

    pub fn because(self, working: impl Into<String>) -> Self {
        Self { working: working.into(), ..self }
    }

    pub fn rolled(mut self, faces: u8, rolls: &[u8]) -> Self {
        self.dice.extend(rolls.iter().map(|&shows| Roll { faces, shows }));
        self
    }

    pub fn thrown_by(self, throwers: &[Side]) -> Self {
        Self { throwers: throwers.to_vec(), ..self }
    }

    pub fn fact(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.facts.insert(name.to_owned(), value.into());
        self
    }

    pub fn result(self, result: impl Into<Value>) -> Self {
        Self { result: Some(result.into()), ..self }
    }

    pub fn about(mut self, piece: Piece) -> Self {
        self.pieces.push(piece);
        self
    }

    pub fn routine(self) -> Self {
        Self { routine: true, ..self }
    }

    pub fn detail(self) -> Self {
        Self { detail: true, ..self }
    }

    pub fn news(self) -> Self {
        Self { news: true, ..self }
    }

    /// Each die with the side that threw it. `side` is the event's own.
    pub fn rolls_by_side(&self, side: Option<Side>) -> impl Iterator<Item = (Side, Roll)> {
        self.dice.iter().enumerate().filter_map(move |(index, &roll)| {
            let thrower = self.throwers.get(index * self.throwers.len() / self.dice.len());
            Some((thrower.copied().or(side)?, roll))
        })
    }

    /// The tally of a side's dice in some events, each of which comes with its own side.
    pub fn spreads<'a>(
        told: impl Iterator<Item = (Option<Side>, &'a Self)>,
        side: Side,
    ) -> Vec<Spread> {
        let rolls = told.flat_map(|(own, telling)| telling.rolls_by_side(own));
        Spread::of_each_die(rolls.filter(|&(by, _)| by == side).map(|(_, it)| (it.faces, it.shows)))
    }

    /// The headline and the working, as sentences.
    pub fn text(&self) -> String {
        match self.working.as_str() {
            "" => format!("{}.", self.headline),
            working => format!("{}. {working}.", self.headline),
        }
    }
}

/// `no stands`, `1 stand`, `2 stands`.
pub fn count(number: impl Into<usize>, noun: &str) -> String {
    match number.into() {
        0 => format!("no {noun}s"),
        1 => format!("1 {noun}"),
        number => format!("{number} {noun}s"),
    }
}

/// Words with their first letter made a capital.
pub fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
