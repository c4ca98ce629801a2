//! Files in a browser. The page's `disk.js` has them all in memory, and keeps IndexedDB in step. It
//! is the page that tells the player if the browser will not keep them.

use std::{
    io,
    path::{Path, PathBuf},
    time::Duration,
};

use web_time::UNIX_EPOCH;

use super::Facts;

mod page {
    use wasm_bindgen::prelude::wasm_bindgen;

    #[wasm_bindgen(raw_module = "./disk.js")]
    extern "C" {
        pub fn home() -> String;
        pub fn paths() -> Vec<String>;
        pub fn size(path: &str) -> Option<f64>;
        /// In milliseconds since 1970.
        pub fn written(path: &str) -> Option<f64>;
        pub fn read(path: &str, most: f64) -> Option<Vec<u8>>;
        pub fn write(path: &str, bytes: &[u8]);
        pub fn remove(path: &str) -> bool;
    }
}

pub fn home() -> Option<PathBuf> {
    Some(page::home().into())
}

pub fn is_lasting(path: &Path) -> bool {
    path.starts_with(page::home())
}

pub fn absolute(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    Ok(Path::new("/").join(path))
}

pub fn exists(path: &Path) -> bool {
    facts(path).is_some()
}

pub fn facts(path: &Path) -> Option<Facts> {
    let path = path.to_str()?;
    let written = UNIX_EPOCH + Duration::from_millis(page::written(path)? as u64);
    Some(Facts { size: page::size(path)? as u64, written })
}

pub fn list(folder: &Path) -> Vec<PathBuf> {
    let paths = page::paths().into_iter().map(PathBuf::from);
    paths.filter(|path| path.parent() == Some(folder)).collect()
}

pub fn read(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    page::read(&path.to_string_lossy(), most as f64).ok_or(io::ErrorKind::NotFound.into())
}

/// A folder is only the start of some paths.
pub fn make_folder(_: impl AsRef<Path>) -> io::Result<()> {
    Ok(())
}

pub fn write_whole(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    page::write(&path.to_string_lossy(), contents.as_ref());
    Ok(())
}

pub fn remove(path: impl AsRef<Path>) -> io::Result<()> {
    let was_there = page::remove(&path.as_ref().to_string_lossy());
    if was_there { Ok(()) } else { Err(io::ErrorKind::NotFound.into()) }
}

/// The page keeps both changes or neither.
pub fn rename(from: impl AsRef<Path>, to: impl AsRef<Path>) -> io::Result<()> {
    write_whole(to.as_ref(), read(from.as_ref(), u64::MAX)?)?;
    remove(from)
}
