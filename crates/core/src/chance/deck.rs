//! A deck of cards with its discards.

use serde::{Deserialize, Serialize};

use super::{Dice, Odds};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Deck<C> {
    /// Face down, with the top card last.
    stock: Vec<C>,
    /// Face up, with the latest card last.
    discards: Vec<C>,
    /// Discarded face down.
    #[serde(default = "Vec::new")]
    buried: Vec<C>,
}

impl<C: Copy + Ord> Deck<C> {
    /// An unshuffled deck, which deals its cards in the order given.
    pub fn new(cards: impl IntoIterator<Item = C>) -> Self {
        let mut stock: Vec<C> = cards.into_iter().collect();
        stock.reverse();
        Self { stock, discards: Vec::new(), buried: Vec::new() }
    }

    /// Shuffles the discards back in.
    pub fn shuffle(&mut self, dice: &mut Dice) {
        self.stock.append(&mut self.discards);
        self.stock.append(&mut self.buried);
        dice.shuffle(&mut self.stock);
    }

    /// Takes the top card out of the deck, shuffling first if the deck has run out.
    pub fn take(&mut self, dice: &mut Dice) -> Option<C> {
        if self.stock.is_empty() {
            self.shuffle(dice);
        }
        self.stock.pop()
    }

    /// Turns the top card onto the discards.
    pub fn turn(&mut self, dice: &mut Dice) -> Option<C> {
        let card = self.take(dice)?;
        self.discard(card);
        Some(card)
    }

    pub fn discard(&mut self, card: C) {
        self.discards.push(card);
    }

    /// Discards a card that nobody has seen.
    pub fn bury(&mut self, card: C) {
        self.buried.push(card);
    }

    /// The cards that are face up, with the latest last.
    pub fn discards(&self) -> &[C] {
        &self.discards
    }

    /// The cards that are face down, in the stock or among the discards.
    pub fn unseen(&self) -> impl Iterator<Item = C> {
        self.stock.iter().chain(&self.buried).copied()
    }

    pub fn face_down(&self) -> usize {
        self.stock.len()
    }

    pub fn face_up(&self) -> Option<C> {
        self.discards.last().copied()
    }

    /// Every card, wherever it lies, in sorted order.
    pub fn cards(&self) -> Vec<C> {
        let mut cards = [&self.stock[..], &self.discards[..], &self.buried[..]].concat();
        cards.sort();
        cards
    }

    /// The chance that the next card turned is one of those wanted.
    pub fn odds_of_next(&self, wanted: impl Fn(C) -> bool) -> Odds {
        let pile = if self.stock.is_empty() { &self.discards } else { &self.stock };
        Odds::of(pile.iter().map(|&card| wanted(card)))
    }

    /// Rearranges the face-down cards, counting those `held` outside the deck.
    fn rearrange<'a>(
        &'a mut self,
        held: impl IntoIterator<Item = &'a mut C>,
        arrange: impl FnOnce(&mut [C]),
    ) {
        let places: Vec<&mut C> =
            self.stock.iter_mut().chain(&mut self.buried).chain(held).collect();
        let mut cards: Vec<C> = places.iter().map(|card| **card).collect();
        arrange(&mut cards);
        for (place, card) in places.into_iter().zip(cards) {
            *place = card;
        }
    }

    /// Forgets which face-down card is which. Anyone can work out what they are, but not where.
    pub fn conceal<'a>(&'a mut self, held: impl IntoIterator<Item = &'a mut C>) {
        self.rearrange(held, <[C]>::sort);
    }

    /// Guesses which face-down card is which.
    pub fn shuffle_unseen<'a>(
        &'a mut self,
        held: impl IntoIterator<Item = &'a mut C>,
        dice: &mut Dice,
    ) {
        self.rearrange(held, |cards| dice.shuffle(cards));
    }

    /// Makes these the next cards to be drawn, if they are in the deck.
    pub fn stack(&mut self, cards: &[C]) {
        self.stock.append(&mut self.discards);
        self.stock.append(&mut self.buried);
        for card in cards {
            let index = self.stock.iter().position(|other| other == card);
            self.stock.remove(index.expect("the deck has such a card"));
        }
        self.stock.extend(cards.iter().rev());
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
