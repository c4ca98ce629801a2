//! Each rule, with loaded dice.

mod beads;
mod command;
mod fighting;
mod morale;

use super::*;
use crate::scenes::{game::facing, killer_beads::*, log::Log};
