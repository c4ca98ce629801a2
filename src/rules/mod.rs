//! The rule sets, one folder each, and the closed list of them.

pub mod command_cards;
pub mod common;
pub mod dice_bag;
#[cfg(test)]
pub mod game;
pub mod killer_beads;
#[cfg(test)]
pub mod log;
pub mod order_chits;
pub mod written_orders;

use std::sync::Arc;

pub use command_cards::CommandCards;
pub use dice_bag::DiceBag;
pub use killer_beads::KillerBeads;
pub use order_chits::OrderChits;
pub use written_orders::WrittenOrders;

use crate::umpire::Setup;

/// A set-up under any of the rule sets.
#[derive(Clone, Debug)]
pub enum AnySetup {
    WrittenOrders(Arc<Setup<WrittenOrders>>),
    OrderChits(Arc<Setup<OrderChits>>),
    CommandCards(Arc<Setup<CommandCards>>),
    KillerBeads(Arc<Setup<KillerBeads>>),
    DiceBag(Arc<Setup<DiceBag>>),
}

/// Evaluates `$body` with `$setup` bound to the typed set-up inside an [`AnySetup`].
macro_rules! with_setup {
    ($any:expr, |$setup:ident| $body:expr) => {
        match $any {
            $crate::rules::AnySetup::WrittenOrders($setup) => $body,
            $crate::rules::AnySetup::OrderChits($setup) => $body,
            $crate::rules::AnySetup::CommandCards($setup) => $body,
            $crate::rules::AnySetup::KillerBeads($setup) => $body,
            $crate::rules::AnySetup::DiceBag($setup) => $body,
        }
    };
}
pub(crate) use with_setup;
