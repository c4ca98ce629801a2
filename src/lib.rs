//! Galloper: a miniatures wargames table on screen, with the computer as umpire.
//!
//! The library's whole interface is [`run`], which takes the same arguments as the program.
//! Each module uses only those declared above it.

// Much of the rules' vocabulary is there for the screen.
#![cfg_attr(not(feature = "window"), allow(dead_code, unused_imports))]

mod chance;

mod table;

mod umpire;

mod rules;

mod scenario;

mod opponent;

mod game;

mod record;

mod print;

mod lab;

#[cfg(feature = "window")]
mod screen;

mod cli;

#[cfg(test)]
mod testing;

pub use self::cli::run;
#[cfg(feature = "window")]
#[doc(hidden)]
pub use self::screen::overlay_jobs;
