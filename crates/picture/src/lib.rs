//! The table as a picture. Nothing here needs a window.
//!
//! A [`scene::TableScene`] says what is on the table. [`paint`] turns it into patches of colour,
//! which the window gives to Bevy, and [`annotate`] writes over it with egui. A [`file`] is the same
//! patches and the same writing, as SVG.

pub mod annotate;
pub mod chits;
pub mod figures;
pub mod file;
mod fog;
pub mod paint;
pub mod scene;
pub mod showing;
pub mod study;
#[cfg(test)]
mod tests;
pub mod theme;
pub mod viewport;
