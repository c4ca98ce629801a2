//! Files, by their paths. On a desktop they are on its disk. In a browser those under [`home`] are
//! in IndexedDB, and any others last as long as the page.

#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "desktop.rs")]
mod platform;

use std::{path::Path, time::Duration};

use web_time::SystemTime;

pub use self::platform::*;

/// How the name of a file that is still being written starts.
pub const DRAFT: &str = ".galloper-draft";

/// What is known of an ordinary file without reading it.
#[derive(Clone, Copy, Debug)]
pub struct Facts {
    /// In bytes.
    pub size: u64,
    pub written: SystemTime,
}

impl Facts {
    pub fn age(self) -> Duration {
        SystemTime::now().duration_since(self.written).unwrap_or_default()
    }
}

/// A folder, a pipe and a device are not.
pub fn is_file(path: &Path) -> bool {
    facts(path).is_some()
}
