//! Files on a desktop's disk. One that is written is whole or not there.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Read, Write},
    path::{Path, PathBuf},
    time::UNIX_EPOCH,
};
pub use std::{
    fs::{create_dir_all as make_folder, remove_file as remove, rename},
    path::absolute,
};

use etcetera::BaseStrategy;
use tempfile::TempPath;

use super::{DRAFT, Facts};

/// The names of streams that are open already, which may lead to ordinary files.
const STREAMS: [&str; 4] = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"];

/// Galloper's own folder, among the platform's folders for programs' data.
pub fn home() -> Option<PathBuf> {
    Some(etcetera::base_strategy::choose_native_strategy().ok()?.data_dir().join("galloper"))
}

/// Whether a file at this path would still be there the next time that Galloper runs.
pub fn is_lasting(_: &Path) -> bool {
    true
}

pub fn exists(path: &Path) -> bool {
    path.exists()
}

pub fn facts(path: &Path) -> Option<Facts> {
    let file = fs::metadata(path).ok().filter(|it| it.is_file())?;
    Some(Facts { size: file.len(), written: file.modified().unwrap_or(UNIX_EPOCH) })
}

/// A folder that cannot be read has nothing in it.
pub fn list(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
}

/// No more than the first so many bytes of a file.
pub fn read(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// A file that is written beside its place, and moved there by [`Self::commit`]. Until then, and if
/// it is dropped, any old file is as it was.
pub struct PendingFile {
    file: BufWriter<File>,
    /// Where it is, and where it is to go. A device or a pipe is written to directly.
    places: Option<(TempPath, PathBuf)>,
}

impl PendingFile {
    pub fn create(path: &Path) -> io::Result<Self> {
        if is_stream(path) {
            let file = BufWriter::new(File::options().append(true).open(path)?);
            return Ok(Self { file, places: None });
        }
        let (path, old) = (destination(path)?, fs::metadata(path).ok());
        if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        let folder = path.parent().unwrap_or(&path);
        let create = |draft: &Path| File::create_new(draft);
        let (file, draft) =
            tempfile::Builder::new().prefix(DRAFT).make_in(folder, create)?.into_parts();
        if let Some(old) = old {
            file.set_permissions(old.permissions())?;
        }
        Ok(Self { file: BufWriter::new(file), places: Some((draft, path)) })
    }

    /// Gets all that has been written onto the disk, after which a commit needs no more room.
    pub fn sync(&mut self) -> io::Result<()> {
        self.flush()?;
        if self.places.is_some() { self.file.get_ref().sync_all() } else { Ok(()) }
    }

    pub fn commit(mut self) -> io::Result<()> {
        self.sync()?;
        drop(self.file);
        self.places.map_or(Ok(()), |(draft, path)| Ok(draft.persist(path)?))
    }
}

impl Write for PendingFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// If it fails, the old file is as it was.
pub fn write_whole(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    let mut file = PendingFile::create(path)?;
    file.write_all(contents.as_ref())?;
    file.commit()
}

/// Whether a path names something that is written to, and cannot be replaced.
pub fn is_stream(path: &Path) -> bool {
    STREAMS.iter().any(|stream| path.starts_with(stream))
        || fs::metadata(path).is_ok_and(|it| !it.is_file())
}

/// The file that writing to a path makes or replaces. A link is followed and kept, even if there is
/// nothing at its end yet.
pub fn destination(path: &Path) -> io::Result<PathBuf> {
    match fs::canonicalize(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {}
        found => return found,
    }
    let path = std::path::absolute(path)?;
    let folder = path.parent().and_then(|folder| fs::canonicalize(folder).ok());
    let (Some(folder), Some(name)) = (folder, path.file_name()) else {
        return Err(io::Error::new(io::ErrorKind::NotFound, "there is no such folder"));
    };
    match fs::read_link(&path) {
        Ok(target) => destination(&folder.join(target)),
        Err(_) => Ok(folder.join(name)),
    }
}
