//! Dice, decks and the bag over one seeded stream, and exact odds.

mod bag;
mod deck;
mod dice;
mod odds;
mod spread;

pub use self::{
    bag::Bag,
    deck::Deck,
    dice::{Dice, DiceMark, Seed, Stream},
    odds::{Odds, Percent},
    spread::{Bar, Spread},
};
