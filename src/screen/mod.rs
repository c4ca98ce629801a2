//! The window. Bevy draws the table, and egui the panels and the marks over it.
//!
//! Each frame, what the player asked for last frame is done, then the table is painted, then the
//! panels are shown. The panels only gather intents, for egui may run them twice in a frame.

mod access;
mod begun;
mod campaign;
mod chits;
mod clerk;
mod command_cards;
mod desk;
mod dice_bag;
mod drafting;
mod editor;
mod fields;
#[cfg(test)]
mod fit;
mod front;
mod guide;
mod hand;
#[cfg(test)]
mod harness;
mod house_rules;
mod killer_beads;
mod lab;
mod leaving;
mod lens;
mod marching;
mod objection;
mod opening;
mod order_chits;
mod paint;
mod panels;
mod playback;
mod review;
mod revisions;
mod rule_options;
mod rule_tables;
mod rulebook;
mod set_up;
mod settings;
mod sitting;
mod smoke;
mod surface;
mod tableau;
#[cfg(test)]
mod tests;
mod theme;
mod thinking;
mod timing;
mod title;
mod widgets;
mod window;
mod written_orders;

use bevy::prelude::*;

pub use self::{
    editor::Manuscript,
    front::Turn,
    timing::overlay_jobs,
    window::{Closing, NoWindow},
};
use crate::record::Shelf;

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Beat {
    Play,
    Paint,
}

/// Opens the window on a page, and returns when it is closed.
pub fn open(first: Turn) -> Result<Closing, NoWindow> {
    window::run(|app| {
        app.insert_resource(front::Front::new(first, Shelf::usual()))
            .configure_sets(Update, (Beat::Play, Beat::Paint).chain())
            .add_plugins((front::plugin, paint::plugin, access::plugin));
    })
}
