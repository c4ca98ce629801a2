//! A tally of rolls, beside the spread that fair dice would give.

use std::collections::BTreeMap;

/// A die with more faces than this is charted in so many bands.
const MOST_BARS: u8 = 10;
/// Nineteen times in twenty, a total is within this many standard deviations of its mean.
const USUAL: f32 = 1.96;
/// With fewer rolls than this, that rule of thumb does not hold.
const ENOUGH: usize = 10;

/// Some rolls of one kind of die.
pub struct Spread {
    pub faces: u8,
    pub rolls: Vec<u8>,
}

/// A face of the die, or a band of them, in the chart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bar {
    /// The lowest and the highest.
    pub faces: [u8; 2],
    pub seen: usize,
    /// How often they should have come up.
    pub due: f32,
}

impl Bar {
    /// The most that any bar, or the line across it, comes to.
    pub fn tallest(bars: &[Self]) -> f32 {
        bars.iter().fold(1.0, |most, bar| most.max(bar.due).max(bar.seen as f32))
    }
}

impl Spread {
    /// One for each kind of die among some rolls, each given as its faces and what it showed.
    pub fn of_each_die(rolls: impl Iterator<Item = (u8, u8)>) -> Vec<Self> {
        let mut by_die: BTreeMap<u8, Vec<u8>> = BTreeMap::new();
        for (faces, shows) in rolls {
            by_die.entry(faces).or_default().push(shows);
        }
        by_die.into_iter().map(|(faces, rolls)| Self { faces, rolls }).collect()
    }

    pub fn bars(&self) -> Vec<Bar> {
        let faces: Vec<u8> = (1..=self.faces).collect();
        let bar = |band: &[u8]| Bar {
            faces: [band[0], band[band.len() - 1]],
            seen: self.rolls.iter().filter(|it| band.contains(it)).count(),
            due: (self.rolls.len() * band.len()) as f32 / f32::from(self.faces),
        };
        faces.chunks(self.faces.div_ceil(MOST_BARS).into()).map(bar).collect()
    }

    pub fn verdict(&self) -> String {
        let (rolls, faces) = (self.rolls.len() as f32, f32::from(self.faces));
        let (mean, fair) =
            (self.rolls.iter().map(|&it| f32::from(it)).sum::<f32>() / rolls, (faces + 1.0) / 2.0);
        let play = USUAL * ((faces * faces - 1.0) / 12.0 / rolls).sqrt();
        let averages = format!("They average {mean:.2}, against {fair}");
        let judgement = match mean - fair {
            _ if self.rolls.len() < ENOUGH => return format!("{averages}: too few to judge."),
            luck if luck > play => "unusually high",
            luck if luck < -play => "unusually low",
            _ => "nothing unusual",
        };
        format!(
            "{averages}: {judgement}. Fair dice give {:.2} to {:.2} in 19 battles out of 20.",
            fair - play,
            fair + play
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rolls_are_counted_by_their_die_and_judged_only_when_there_are_enough() {
        let rolls = [(6, 6); 12].into_iter().chain([(100, 10), (100, 11)]);
        let [d6, d100] = &Spread::of_each_die(rolls)[..] else { panic!("there are two dice") };
        let bar = |faces, seen, due| Bar { faces, seen, due };
        assert_eq!([d6.bars()[0], d6.bars()[5]], [bar([1, 1], 0, 2.0), bar([6, 6], 12, 2.0)]);
        assert_eq!(d100.bars()[..2], [bar([1, 10], 1, 0.2), bar([11, 20], 1, 0.2)]);
        assert!(d6.verdict().contains("unusually high") && d100.verdict().contains("too few"));
    }
}
