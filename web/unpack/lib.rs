//! The program is packed with xz, which is a third smaller than gzip, and which no browser unpacks.

#![cfg(target_family = "wasm")]

use std::io::Read;

use lzma_rust2::XzReader;
use wasm_bindgen::{JsError, prelude::wasm_bindgen};

#[wasm_bindgen]
pub fn unpack(packed: &[u8]) -> Result<Vec<u8>, JsError> {
    let mut program = Vec::new();
    XzReader::new(packed, false).read_to_end(&mut program)?;
    Ok(program)
}
