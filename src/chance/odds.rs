//! Percentages, and odds worked out by counting.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A chance or a rating out of a hundred.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Percent(pub u8);

impl Percent {
    /// Low rolls are the named chance: 70% is 1 to 70 on a d100.
    pub fn covers(self, d100: u8) -> bool {
        d100 <= self.0
    }
}

impl fmt::Display for Percent {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}%", self.0)
    }
}

/// An exact chance: so many cases out of so many, all equally likely.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Odds {
    favourable: u32,
    cases: u32,
}

impl Odds {
    pub fn of(cases: impl IntoIterator<Item = bool>) -> Self {
        cases.into_iter().fold(Self { favourable: 0, cases: 0 }, |odds, favourable| Self {
            favourable: odds.favourable + u32::from(favourable),
            cases: odds.cases + 1,
        })
    }

    /// The chance that one roll of a die does what is wanted.
    pub fn on_die(faces: u8, wanted: impl Fn(u8) -> bool) -> Self {
        Self::of((1..=faces).map(wanted))
    }

    pub fn fraction(self) -> f32 {
        self.favourable as f32 / self.cases.max(1) as f32
    }
}

impl fmt::Display for Odds {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:.0}%", self.fraction() * 100.0)
    }
}
