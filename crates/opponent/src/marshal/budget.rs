//! How much the marshal may think. It is a count of work, so a seed plays alike on any machine.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

/// The work for one side's turn. A point is about a millisecond on one core, in a release build.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
pub struct Budget(u32);

impl Budget {
    pub const QUICK: Self = Self(250);
    pub const USUAL: Self = Self(1000);
    pub const DEEP: Self = Self(5000);
    const MOST: Self = Self(100_000);

    /// How many trials it pays for, if each takes so many points.
    pub(crate) fn trials(self, each: f32) -> usize {
        (self.0 as f32 / each) as usize
    }

    fn refusal(given: impl fmt::Display) -> String {
        format!(
            "the marshal's budget is a whole number from 0 to {}, and not \"{given}\"",
            Self::MOST
        )
    }
}

impl TryFrom<u32> for Budget {
    type Error = String;

    fn try_from(points: u32) -> Result<Self, String> {
        (points <= Self::MOST.0).then_some(Self(points)).ok_or_else(|| Self::refusal(points))
    }
}

impl From<Budget> for u32 {
    fn from(budget: Budget) -> Self {
        budget.0
    }
}

impl FromStr for Budget {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.trim().parse::<u32>().map_err(|_| Self::refusal(text))?.try_into()
    }
}

impl fmt::Display for Budget {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}
