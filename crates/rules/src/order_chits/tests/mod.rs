//! Each rule of Order Chits, with loaded dice.

mod article;
mod charges;
mod couriers;
mod divisions;
mod earnest;
mod fire;
mod fog;
mod leaders;
mod morale;
mod movement;
mod requirements;
mod victory;

use galloper_core::table::{Inches, Point};

use super::{
    Personality::{Aggressive, Cautious, Methodical, Rash},
    *,
};
use crate::scenes::{
    log::Log,
    order_chits::{Brigade, CONFEDERATE, Game, Scene, UNION, at, go},
};
