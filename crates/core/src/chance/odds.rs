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

    /// So many times this chance, which is never more than certain.
    pub fn times(self, times: impl Into<usize>) -> Self {
        Self((usize::from(self.0) * times.into()).min(100) as u8)
    }

    pub fn odds(self) -> Odds {
        Odds(f64::from(self.0.min(100)) / 100.0)
    }
}

impl fmt::Display for Percent {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}%", self.0)
    }
}

/// An exact chance, found by counting cases that are all equally likely.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Odds(f64);

impl Odds {
    pub const CERTAIN: Self = Self(1.0);
    pub const NEVER: Self = Self(0.0);

    pub fn of(cases: impl IntoIterator<Item = bool>) -> Self {
        let count = |(favourable, all): (u32, u32), case| (favourable + u32::from(case), all + 1);
        let (favourable, all) = cases.into_iter().fold((0, 0), count);
        Self(f64::from(favourable) / f64::from(all.max(1)))
    }

    pub fn of_so_many(favourable: u16, all: u16) -> Self {
        Self(f64::from(favourable) / f64::from(all))
    }

    /// The chance that one roll of a die does what is wanted.
    pub fn on_die(faces: u8, wanted: impl Fn(u8) -> bool) -> Self {
        Self::of((1..=faces).map(wanted))
    }

    /// The chance that the total of two d6 does what is wanted.
    pub fn on_two_d6(wanted: impl Fn(u8) -> bool) -> Self {
        Self::of(totals_of_two_d6().map(wanted))
    }

    /// The chance that one roll of two d6 against another does what is wanted.
    pub fn on_opposed_roll(wanted: impl Fn(u8, u8) -> bool) -> Self {
        let pairs = totals_of_two_d6()
            .flat_map(|ours| totals_of_two_d6().map(move |theirs| (ours, theirs)));
        Self::of(pairs.map(|(ours, theirs)| wanted(ours, theirs)))
    }

    /// The chance of this and of something independent of it.
    pub fn and(self, other: Self) -> Self {
        Self(self.0 * other.0)
    }

    /// The chance that this happens at least `times` in so many `tries`.
    pub fn at_least(self, times: u8, tries: u8) -> Self {
        // The chance of each number of successes so far.
        let mut spread = vec![1.0];
        for _ in 0..tries {
            let (failed, succeeded) = (spread.iter().chain(&[0.0]), [0.0].iter().chain(&spread));
            spread = failed.zip(succeeded).map(|(f, s)| f * (1.0 - self.0) + s * self.0).collect();
        }
        Self(spread.iter().skip(times.into()).fold(0.0, |sum, chance| sum + chance))
    }

    /// The chance that so many cards drawn from a `pile` have exactly `wanted` of the `marked`
    /// ones.
    pub fn of_drawing(wanted: usize, drawn: usize, marked: usize, pile: usize) -> Self {
        let ways = |of: usize, pick: usize| {
            (0..pick).map(|i| of.saturating_sub(i) as f64 / (i + 1) as f64).product::<f64>()
        };
        let others = drawn.checked_sub(wanted).map_or(0.0, |rest| ways(pile - marked, rest));
        Self(ways(marked, wanted) * others / ways(pile, drawn).max(1.0))
    }

    /// The chance of this or of something that cannot happen with it.
    pub fn or(self, other: Self) -> Self {
        Self((self.0 + other.0).min(1.0))
    }

    pub fn against(self) -> Self {
        Self(1.0 - self.0)
    }

    pub fn fraction(self) -> f32 {
        self.0 as f32
    }
}

fn totals_of_two_d6() -> impl Iterator<Item = u8> {
    (1..=6).flat_map(|first| (1..=6).map(move |second| first + second))
}

impl fmt::Display for Odds {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:.*}%", f.precision().unwrap_or(0), self.0 * 100.0)
    }
}
