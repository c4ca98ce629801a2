//! The computer players of Dice Bag.

mod advance;
mod colonel;
mod fighting;
mod officers;
mod random;
mod standing;
#[cfg(test)]
mod tests;
mod worth;

use super::Doctrine;
use crate::{
    chance::Dice,
    rules::dice_bag::{Answer, DiceBag, View},
    table::Side,
};

impl Doctrine for DiceBag {
    type Notes = ();

    fn random(view: &View, _: Side, dice: &mut Dice) -> Answer {
        random::answer(view, dice)
    }

    fn colonel(view: &View, _: Side, (): &mut (), _: &mut Dice) -> Answer {
        colonel::answer(view)
    }
}
