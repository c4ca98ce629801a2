//! Each rule at both sides of its thresholds, and the article's examples.

mod combat;
mod couriers;
mod march;
mod orders;
mod scene;
mod whole_battles;

pub use scene::{BRITISH, FRENCH, Game, Scene};

use super::{combat::*, *};

use crate::{
    rules::log::Log,
    table::{
        Arm::{Foot, Horse},
        Inches, Junction, Point, Whereabouts,
    },
};
