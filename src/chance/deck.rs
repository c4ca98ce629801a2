//! A deck of cards with its discards.

use serde::{Deserialize, Serialize};

use super::{Dice, Odds};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Deck<C> {
    /// Face down, with the top card last.
    stock: Vec<C>,
    /// Face up, with the latest card last.
    discards: Vec<C>,
}

impl<C: Copy + Ord> Deck<C> {
    /// An unshuffled deck, which deals its cards in the order given.
    pub fn new(cards: impl IntoIterator<Item = C>) -> Self {
        let mut stock: Vec<C> = cards.into_iter().collect();
        stock.reverse();
        Self { stock, discards: Vec::new() }
    }

    /// Shuffles the discards back in.
    pub fn shuffle(&mut self, dice: &mut Dice) {
        self.stock.append(&mut self.discards);
        dice.shuffle(&mut self.stock);
    }

    /// Turns the top card, shuffling first if the deck has run out.
    pub fn turn(&mut self, dice: &mut Dice) -> Option<C> {
        if self.stock.is_empty() {
            self.shuffle(dice);
        }
        let card = self.stock.pop()?;
        self.discards.push(card);
        Some(card)
    }

    pub fn face_down(&self) -> usize {
        self.stock.len()
    }

    pub fn face_up(&self) -> Option<C> {
        self.discards.last().copied()
    }

    /// Every card, wherever it lies, in sorted order.
    pub fn cards(&self) -> Vec<C> {
        let mut cards = [&self.stock[..], &self.discards[..]].concat();
        cards.sort();
        cards
    }

    /// The chance that the next card turned is one of those wanted.
    pub fn odds_of_next(&self, wanted: impl Fn(C) -> bool) -> Odds {
        let pile = if self.stock.is_empty() { &self.discards } else { &self.stock };
        Odds::of(pile.iter().map(|&card| wanted(card)))
    }

    #[cfg(test)]
    pub fn shuffle_undrawn(&mut self, dice: &mut Dice) {
        dice.shuffle(&mut self.stock);
    }

    /// Forgets the order of the face-down cards. Anyone can count which they are.
    pub fn conceal(&mut self) {
        self.stock.sort();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chance::{Seed, Stream};

    #[test]
    fn a_deck_that_runs_out_is_shuffled_and_loses_no_card() {
        let mut dice = Dice::new(Seed(1), Stream::Rules);
        let mut deck = Deck::new([1, 2, 3]);
        let turned: Vec<_> = (0..4).filter_map(|_| deck.turn(&mut dice)).collect();
        assert_eq!(turned[..3], [1, 2, 3]);
        assert_eq!(deck.face_down(), 2);
        assert_eq!(deck.cards(), [1, 2, 3]);
    }

    #[test]
    fn odds_count_only_the_cards_still_to_come() {
        let mut dice = Dice::new(Seed(1), Stream::Rules);
        let mut deck = Deck::new([1, 1, 2, 2, 2]);
        deck.turn(&mut dice);
        assert_eq!(deck.odds_of_next(|card| card == 1).to_string(), "25%");
    }
}
