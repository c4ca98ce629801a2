//! The rulebooks, built into the program. A package can embed only its own files, so this folder
//! is one.

pub const COMMAND_CARDS: &str = include_str!("command-cards.md");
pub const DICE_BAG: &str = include_str!("dice-bag.md");
pub const KILLER_BEADS: &str = include_str!("killer-beads.md");
pub const ORDER_CHITS: &str = include_str!("order-chits.md");
pub const WRITTEN_ORDERS: &str = include_str!("written-orders.md");
