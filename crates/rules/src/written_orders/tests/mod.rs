//! Each rule at both sides of its thresholds, and the article's examples.

mod combat;
mod couriers;
mod fog;
mod march;
mod orders;
mod real_armies;

use galloper_core::table::{
    Arm::{Foot, Horse},
    Inches, Junction, Point, Whereabouts,
};

use super::{combat::*, *};
use crate::scenes::log::Log;
use crate::scenes::written_orders::{BRITISH, FRENCH, Game, Scene};
