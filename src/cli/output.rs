//! Where results go: files that are replaced only if all goes well, and pipes that may be closed.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use galloper_host::disk::{PendingFile, destination, is_stream};
use galloper_play::record::FileKind;

use super::Failure;

/// A reader such as `head` that has seen enough is not a failure, and must not hide one. So the
/// command goes on to its end, and the rest of what it writes is dropped.
pub struct Pipe<W>(pub W);

fn unless_closed<T>(result: io::Result<T>, otherwise: T) -> io::Result<T> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(otherwise),
        result => result,
    }
}

impl<W: Write> Write for Pipe<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        unless_closed(self.0.write(bytes), bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_closed(self.0.flush(), ())
    }
}

/// Writes to standard error, which may have been closed too.
pub fn complain(complaint: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{complaint}");
}

/// A file that a command has been asked to write.
pub struct Output {
    path: PathBuf,
    kind: FileKind,
    pub file: Pipe<PendingFile>,
}

impl Output {
    /// Refuses a path that has anything at it but an earlier output of the same kind.
    pub fn create(path: &Path, kind: FileKind) -> Result<Self, Failure> {
        replaces(path, kind)?;
        let file = PendingFile::create(path).map_err(unwritten(path))?;
        Ok(Self { path: path.to_owned(), kind, file: Pipe(file) })
    }

    /// Whether an earlier output is there now. Anything else may have come during a long run, and
    /// is refused as it would have been at the start.
    pub fn replaces(&self) -> Result<bool, Failure> {
        replaces(&self.path, self.kind)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn write(&mut self, contents: impl AsRef<[u8]>) -> Result<(), Failure> {
        self.file.write_all(contents.as_ref()).map_err(unwritten(&self.path))
    }

    pub fn sync(&mut self) -> Result<(), Failure> {
        unless_closed(self.file.0.sync(), ()).map_err(unwritten(&self.path))
    }

    pub fn commit(self) -> Result<(), Failure> {
        self.replaces()?;
        unless_closed(self.file.0.commit(), ()).map_err(unwritten(&self.path))
    }
}

fn replaces(path: &Path, new: FileKind) -> Result<bool, Failure> {
    match FileKind::of(path).filter(|_| !is_stream(path)) {
        Some(old) if old != new => Err(Failure::InTheWay { path: path.to_owned(), old, new }),
        old => Ok(old.is_some()),
    }
}

pub fn unwritten(path: &Path) -> impl Fn(io::Error) -> Failure + use<> {
    let path = path.display().to_string();
    move |error| Failure::Write(path.clone(), error)
}

/// Refuses two outputs that would be one file.
pub fn check_apart<'a>(paths: impl Iterator<Item = &'a Path>) -> Result<(), Failure> {
    let mut taken = Vec::new();
    for path in paths.filter(|path| !is_stream(path)) {
        let file = destination(path).map_err(unwritten(path))?;
        if taken.contains(&file) {
            return Err(Failure::SameFile(path.to_owned()));
        }
        taken.push(file);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_file_that_comes_while_an_output_is_being_written_is_not_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("battle.ron");
        let mut output = Output::create(&path, FileKind::Simulation).unwrap();
        output.write("a battle").unwrap();
        fs::write(&path, "a player's own").unwrap();
        assert!(matches!(output.commit(), Err(Failure::InTheWay { .. })));
        assert_eq!(fs::read_to_string(path).unwrap(), "a player's own");
    }
}
