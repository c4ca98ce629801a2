//! Each rule, with stacked decks and loaded dice.

mod article;
mod casualties;
mod fire;
mod melee;
mod movement;
mod officers;
mod replenish;
pub mod scene;
mod victory;

use self::scene::{CONFEDERATE, Scene, UNION, foot, guns};
use super::{
    Action::{Fire, Halt, MoveOrFire, Replenish},
    Casualty::{FallBack, LoseStand, LoseStatus, TestMorale},
    *,
};
use crate::{
    rules::{
        common::marching::{Change, Misorder},
        log::Log,
    },
    table::{Inches, Point},
};
