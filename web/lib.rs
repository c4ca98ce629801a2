//! What the page calls, once it has loaded the program and the player's files.

#![cfg(target_family = "wasm")]

use wasm_bindgen::prelude::wasm_bindgen;

/// The names and the values are those in the page's link, in pairs.
#[wasm_bindgen]
pub fn start(names: Vec<String>, values: Vec<String>) {
    galloper_screen::open(&Vec::from_iter(names.into_iter().zip(values)));
}
