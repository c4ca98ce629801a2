//! Dice, decks and the bag over one seeded stream, and exact odds.

mod bag;
mod deck;
mod dice;
mod odds;
mod spread;

pub use bag::Bag;
pub use deck::Deck;
pub use dice::{Dice, DiceMark, Seed, Stream};
pub use odds::{Odds, Percent};
pub use spread::{Bar, Spread};
