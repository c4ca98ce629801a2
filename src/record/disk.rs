//! Writing a file so that it is whole or not there, and naming one.

use std::{
    fs,
    io::{self, Write},
    path::Path,
};

/// How the name of a file that is still being written starts.
pub(super) const DRAFT: &str = ".galloper-draft";
const LONGEST_NAME: usize = 50;

/// Writes a draft beside a file, and only then puts it in the file's place. If that fails, the old
/// file is as it was.
pub fn write_whole(path: &Path, text: &str) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe cannot be replaced.
        return fs::write(path, text);
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    // A link is followed, and not replaced.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().filter(|folder| folder.is_dir());
    let folder =
        folder.ok_or(io::Error::new(io::ErrorKind::NotFound, "there is no such folder"))?;
    let create = |draft: &Path| fs::File::create_new(draft);
    let mut draft = tempfile::Builder::new().prefix(DRAFT).make_in(folder, create)?;
    draft.as_file_mut().write_all(text.as_bytes())?;
    old.map_or(Ok(()), |old| draft.as_file().set_permissions(old.permissions()))?;
    draft.as_file().sync_all()?;
    Ok(draft.persist(path).map(drop)?)
}

/// Words as the stem of a file's name: `the-road-to-simgrad`.
pub fn file_name(words: &str) -> String {
    let words = words.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty());
    words.collect::<Vec<_>>().join("-").to_lowercase().chars().take(LONGEST_NAME).collect()
}
