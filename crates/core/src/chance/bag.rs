//! A bag of coloured dice, drawn blind.

use serde::{Deserialize, Serialize};

use super::{Dice, Odds};

/// It keeps no order, so there is nothing in it to hide.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bag<D> {
    /// Sorted.
    inside: Vec<D>,
    /// With the latest last.
    drawn: Vec<D>,
}

impl<D: Copy + Ord> Bag<D> {
    pub fn new(dice: impl IntoIterator<Item = D>) -> Self {
        let mut inside: Vec<D> = dice.into_iter().collect();
        inside.sort();
        Self { inside, drawn: Vec::new() }
    }

    /// The dice that are left, sorted.
    pub fn inside(&self) -> &[D] {
        &self.inside
    }

    /// The dice that have come out, with the latest last.
    pub fn drawn(&self) -> &[D] {
        &self.drawn
    }

    pub fn left(&self, colour: D) -> usize {
        self.inside.iter().filter(|&&die| die == colour).count()
    }

    pub fn draw(&mut self, dice: &mut Dice) -> Option<D> {
        let index = match u8::try_from(self.inside.len()) {
            Ok(0) => return None,
            Ok(size) => usize::from(dice.roll(size)) - 1,
            Err(_) => dice.below(self.inside.len()),
        };
        let die = self.inside.remove(index);
        self.drawn.push(die);
        Some(die)
    }

    /// The chance that every die of one colour comes out before any of another does.
    pub fn odds_of_all_before(&self, all: D, any: D) -> Odds {
        let (all, any) = (self.left(all), self.left(any));
        Odds::of_drawing(all, all, all, all + any)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chance::{Seed, Stream};

    #[test]
    fn every_die_comes_out_once() {
        let (mut bag, mut dice) = (Bag::new([2, 1, 1, 3]), Dice::new(Seed(1), Stream::Rules));
        let mut drawn: Vec<u8> = std::iter::from_fn(|| bag.draw(&mut dice)).collect();
        assert_eq!(drawn, bag.drawn());
        drawn.sort();
        assert_eq!((drawn, bag.inside()), (vec![1, 1, 2, 3], &[][..]));
    }

    #[test]
    fn the_odds_of_one_colour_running_out_first_ignore_the_other_colours() {
        let odds = |dice: &str| Bag::new(dice.chars()).odds_of_all_before('k', 'a').to_string();
        assert_eq!([odds("kaaa"), odds("kaaarrbb"), odds("kkaaa")], ["25%", "25%", "10%"]);
        assert_eq!(odds("kkbb"), "100%");
    }
}
