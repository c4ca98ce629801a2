//! The window. Bevy draws the table, and egui the panels and the marks over it.
//!
//! Each frame, what the player asked for last frame is done, then the table is painted, then the
//! panels are shown. The panels only gather intents, for egui may run them twice in a frame.

mod app;
mod battle;
mod desks;
mod pages;
mod table_view;
#[cfg(test)]
mod tests;
mod widgets;

use bevy::prelude::*;

use self::app::{
    access,
    page_stack::{self, PageStack},
};
pub use self::{
    app::{page_stack::Navigate, platform::entry::*, window::Closing},
    pages::editor::OpenedDraft,
};

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum FrameStep {
    Play,
    Paint,
}

/// Puts the game in a window, and runs it.
fn run(mut window: App, pages: PageStack) -> AppExit {
    window
        .insert_resource(pages)
        .configure_sets(Update, (FrameStep::Play, FrameStep::Paint).chain())
        .add_plugins((page_stack::plugin, table_view::plugin, access::plugin))
        .run()
}
