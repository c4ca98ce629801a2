//! Seeded dice. Ranges and shuffles are our own, so that no `rand` upgrade changes a battle.

use bevy_ecs::resource::Resource;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

/// The number from which all of a battle's chance follows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Seed(pub u64);

impl Seed {
    /// A fresh seed, short enough to read out and type in.
    pub fn fresh() -> Self {
        Self(rand::random_range(1..1_000_000))
    }

    /// The seed of one battle in a series. The first battle has the series' own seed.
    pub fn of_game(self, index: u32) -> Self {
        match index {
            0 => self,
            _ => Dice::new(self, Stream::Series(index)).seed(),
        }
    }
}

/// What a stream of dice is for. Rolling from one never disturbs another.
#[derive(Clone, Copy, Debug)]
pub enum Stream {
    Rules,
    /// A computer player's whims at one decision.
    Player {
        seat: u8,
        decision: u32,
    },
    /// The painting of one terrain feature.
    Decoration(u32),
    /// The seed of one battle in a series.
    Series(u32),
    /// The fortunes of the commanders after one battle of a campaign.
    Campaign(u32),
    /// The table and the armies of a quick battle.
    QuickBattle,
    /// One phase of a battle that the marshal is playing forward.
    Trial {
        turn: u16,
        phase: u8,
    },
}

impl Stream {
    fn number(self) -> u64 {
        let (kind, index) = match self {
            Self::Rules => (0, 0),
            Self::Decoration(feature) => (1, feature),
            Self::Series(game) => (2, game),
            Self::Campaign(battle) => (5, battle),
            Self::QuickBattle => (7, 0),
            Self::Trial { turn, phase } => (6, u32::from(turn) << 8 | u32::from(phase)),
            Self::Player { seat, decision } => (3 + u64::from(seat), decision),
        };
        (kind << 32) | u64::from(index)
    }
}

/// How far a stream of dice has been rolled: all that a snapshot needs to carry on from there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DiceMark {
    seed: Seed,
    stream: u64,
    words: u64,
}

#[derive(Resource, Clone, Debug)]
pub struct Dice {
    seed: Seed,
    source: ChaCha8Rng,
    /// The rolls that they have been loaded with.
    script: std::collections::VecDeque<u8>,
}

impl Dice {
    pub fn new(seed: Seed, stream: Stream) -> Self {
        Self::resume(DiceMark { seed, stream: stream.number(), words: 0 })
    }

    pub fn resume(mark: DiceMark) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&mark.seed.0.to_le_bytes());
        let mut source = ChaCha8Rng::from_seed(key);
        source.set_stream(mark.stream);
        source.set_word_pos(mark.words.into());
        Self { seed: mark.seed, source, script: Default::default() }
    }

    pub fn mark(&self) -> DiceMark {
        DiceMark {
            seed: self.seed,
            stream: self.source.get_stream(),
            words: self.source.get_word_pos() as u64,
        }
    }

    /// Makes the next rolls come up as given.
    pub fn load(&mut self, rolls: &[u8]) {
        self.script = rolls.iter().copied().collect();
    }

    /// Rolls one die, from 1 to `faces`.
    pub fn roll(&mut self, faces: u8) -> u8 {
        if let Some(roll) = self.script.pop_front() {
            assert!((1..=faces).contains(&roll), "a d{faces} cannot show {roll}");
            return roll;
        }
        self.below(faces.into()) as u8 + 1
    }

    pub fn d6(&mut self) -> u8 {
        self.roll(6)
    }

    pub fn two_d6(&mut self) -> [u8; 2] {
        [self.d6(), self.d6()]
    }

    pub fn d10(&mut self) -> u8 {
        self.roll(10)
    }

    pub fn d100(&mut self) -> u8 {
        self.roll(100)
    }

    /// An even choice from `0..bound`. Draws that would favour the low numbers are thrown away.
    pub fn below(&mut self, bound: usize) -> usize {
        let bound = u32::try_from(bound).expect("nothing on the table is that numerous");
        let fair = u32::MAX - u32::MAX % bound;
        loop {
            let word = self.source.next_u32();
            if word < fair {
                return (word % bound) as usize;
            }
        }
    }

    /// A seed for other dice.
    pub fn seed(&mut self) -> Seed {
        Seed(self.source.next_u64())
    }

    /// An even choice from `low..high`.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        const STEPS: usize = 1 << 24;
        low + (high - low) * (self.below(STEPS) as f32 / STEPS as f32)
    }

    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> Option<&'a T> {
        (!choices.is_empty()).then(|| &choices[self.below(choices.len())])
    }

    pub fn shuffle<T>(&mut self, cards: &mut [T]) {
        for last in (1..cards.len()).rev() {
            cards.swap(last, self.below(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ten_rolls(dice: &mut Dice) -> [u8; 10] {
        std::array::from_fn(|_| dice.d100())
    }

    #[test]
    fn rolls_and_shuffles_are_pinned() {
        let mut dice = Dice::new(Seed(1993), Stream::Rules);
        assert_eq!(ten_rolls(&mut dice), [45, 8, 13, 37, 14, 3, 43, 46, 16, 72]);
        let mut cards = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
        dice.shuffle(&mut cards);
        assert_eq!(cards, [8, 2, 7, 1, 6, 4, 0, 3, 5, 9]);
        assert_eq!(Seed(1993).of_game(1), Seed(13_390_865_358_177_814_464));
    }

    #[test]
    fn dice_resume_from_their_mark() {
        let mut dice = Dice::new(Seed(5), Stream::Player { seat: 1, decision: 9 });
        ten_rolls(&mut dice);
        let mut twin = Dice::resume(dice.mark());
        assert_eq!(ten_rolls(&mut dice), ten_rolls(&mut twin));
    }

    #[test]
    fn streams_of_one_seed_differ() {
        let rolls = |stream| ten_rolls(&mut Dice::new(Seed(5), stream));
        assert_ne!(rolls(Stream::Rules), rolls(Stream::Decoration(0)));
        assert_ne!(rolls(Stream::Rules), rolls(Stream::Player { seat: 0, decision: 0 }));
    }

    #[test]
    fn a_d10_shows_each_face_about_equally() {
        let mut dice = Dice::new(Seed(2), Stream::Rules);
        let mut counts = [0; 10];
        for _ in 0..10_000 {
            counts[usize::from(dice.d10()) - 1] += 1;
        }
        assert!(counts.iter().all(|count| (900..1100).contains(count)), "{counts:?}");
    }
}
