//! All that differs at the screen between a desktop and a browser. Each has the same names:
//!
//! - `entry` and `CAN_QUIT`: how the program starts and ends.
//! - `Chooser`, `dropped` and `deliver`: how files come from the player and go to him.
//! - `window`, `plugins`, `plugin`, `install` and `on_interrupt`: the window, and what goes with it.
//! - `is_a_mac` and `paste`: the keyboard and the clipboard.

#[cfg_attr(target_family = "wasm", path = "browser/mod.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "desktop/mod.rs")]
mod this;

pub use self::this::*;
