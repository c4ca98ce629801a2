//! Dice and decks over one seeded stream, and exact odds.

mod deck;
mod dice;
mod odds;

pub use deck::Deck;
pub use dice::{Dice, DiceMark, Seed, Stream};
pub use odds::{Odds, Percent};
