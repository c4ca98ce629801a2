//! Each rule of Order Chits, with loaded dice.

mod article;
mod charges;
mod couriers;
mod divisions;
mod fire;
mod leaders;
mod morale;
mod movement;
mod requirements;
pub mod scene;
mod victory;

use self::scene::{Brigade, CONFEDERATE, Game, Scene, UNION, at, go};
use super::{
    Personality::{Aggressive, Cautious, Methodical, Rash},
    *,
};
use crate::{
    rules::log::Log,
    table::{Inches, Point},
};
