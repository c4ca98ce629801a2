//! The folder of autosaves. Each battle has its own few, so that beginning one battle never
//! pushes out the last state of another.
//!
//! A file is named `title.battle.serial.ron`. Serials rise through the whole folder, so the newest
//! file is known without trusting a clock.

use std::{
    cmp::Reverse,
    io,
    path::{Path, PathBuf},
    time::Duration,
};

use galloper_host::disk::{self, DRAFT, Facts};

use super::{
    Involvement, OpenError, Save, StorageError, file_name, heading::Heading, save_file::FORMAT,
};

pub(super) const KEPT_OF_A_BATTLE: usize = 3;
/// So many that are over, and as many again that nobody has played in. One that has been played in
/// and not finished is always kept.
pub(super) const BATTLES_KEPT: usize = 20;
/// A draft this old was left by a program that was killed.
const ABANDONED: Duration = Duration::from_secs(3600);

#[derive(Clone, Debug)]
pub struct Autosaves {
    /// `None` if the player has no home folder.
    pub(super) folder: Option<PathBuf>,
}

/// What tells one battle's autosaves from another's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AutosaveId(u32);

/// One battle's autosaves.
#[derive(Clone, Debug)]
pub struct AutosavedBattle {
    autosave_id: AutosaveId,
    /// Each with its serial, newest first. There is at least one.
    files: Vec<(u64, PathBuf)>,
}

/// A battle opened from its autosaves.
pub struct OpenedAutosave {
    pub save: Save,
    /// Where its next autosaves belong. If a newer one had to be passed over they start afresh,
    /// for that must not be rotated away.
    pub autosave_id: AutosaveId,
    pub passed_over: Option<OpenError>,
}

impl AutosaveId {
    pub fn fresh() -> Self {
        Self(rand::random())
    }
}

impl Autosaves {
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.folder.iter().flat_map(|folder| disk::list(folder))
    }

    /// The battles, from the one last played.
    pub fn battles(&self) -> Vec<AutosavedBattle> {
        let mut files: Vec<_> =
            self.paths().filter_map(|path| Some((numbers(&path)?, path))).collect();
        files.sort_by_key(|&((_, serial), _)| Reverse(serial));
        let mut battles: Vec<AutosavedBattle> = Vec::new();
        for ((autosave_id, serial), path) in files {
            match battles.iter_mut().find(|battle| battle.autosave_id == autosave_id) {
                Some(battle) => battle.files.push((serial, path)),
                None => battles.push(AutosavedBattle { autosave_id, files: vec![(serial, path)] }),
            }
        }
        battles
    }

    /// The serial of a battle's newest autosave.
    pub(super) fn newest(&self, autosave_id: AutosaveId) -> Option<u64> {
        let numbers = self.paths().filter_map(|path| numbers(&path));
        numbers.filter(|&(of, _)| of == autosave_id).map(|(_, serial)| serial).max()
    }

    /// Nothing old is thrown away until the new file is safely written.
    pub fn write(
        &self,
        autosave_id: AutosaveId,
        title: &str,
        text: &str,
    ) -> Result<(), StorageError> {
        let folder = self.folder.as_ref().ok_or(StorageError::NoFolder)?;
        let serial = self.battles().first().map_or(0, |latest| latest.files[0].0).saturating_add(1);
        let name = Some(file_name(title)).filter(|name| !name.is_empty());
        let name = name.unwrap_or_else(|| "battle".to_owned());
        let path = folder.join(format!("{name}.{:08x}.{serial:06}.ron", autosave_id.0));
        let written = disk::make_folder(folder).and_then(|()| disk::write_whole(&path, text));
        written.map_err(|error| StorageError::Write(folder.clone(), error))?;
        self.rotate();
        Ok(())
    }

    /// A file that cannot be removed does no harm, and one from a newer Galloper is left to it.
    fn rotate(&self) {
        let (mut finished, mut unplayed) = (0, 0);
        let spare = self.battles().into_iter().flat_map(|battle| {
            let heading = battle.heading();
            let is_kept = if heading.is_over {
                finished += 1;
                finished <= BATTLES_KEPT
            } else if heading.involvement() < Involvement::Played {
                unplayed += 1;
                unplayed <= BATTLES_KEPT
            } else {
                true
            };
            battle.files.into_iter().skip(if is_kept { KEPT_OF_A_BATTLE } else { 0 })
        });
        let spare =
            spare.map(|(_, path)| path).filter(|it| Heading::of_file(it).format <= Some(FORMAT));
        let drafts = self.paths().filter(|path| {
            let is_draft =
                path.file_name().is_some_and(|it| it.to_string_lossy().starts_with(DRAFT));
            is_draft && disk::facts(path).is_some_and(|file| file.age() > ABANDONED)
        });
        for path in spare.chain(drafts) {
            let _ = disk::remove(path);
        }
    }
}

fn numbers(path: &Path) -> Option<(AutosaveId, u64)> {
    let mut parts = path.file_name()?.to_str()?.strip_suffix(".ron")?.rsplit('.');
    let (serial, autosave_id) =
        (parts.next()?.parse().ok()?, parts.next().filter(|it| it.len() == 8)?);
    Some((AutosaveId(u32::from_str_radix(autosave_id, 16).ok()?), serial))
}

impl AutosavedBattle {
    /// That of the newest file that has one.
    pub fn heading(&self) -> Heading {
        let mut headings = self.files.iter().map(|(_, path)| Heading::of_file(path));
        headings.find(|heading| heading.reached.is_some()).unwrap_or_default()
    }

    /// How long ago it was last played.
    pub fn age(&self) -> Option<Duration> {
        disk::facts(&self.files[0].1).map(Facts::age)
    }

    /// Only the player may ask for this.
    pub fn delete(&self) -> io::Result<()> {
        self.files.iter().rev().try_for_each(|(_, path)| disk::remove(path))
    }

    /// Opens the newest file that will open. If none will, says why the newest would not.
    pub fn open(&self) -> Result<OpenedAutosave, OpenError> {
        let fault = match Save::open(&self.files[0].1) {
            Ok(save) => {
                return Ok(OpenedAutosave {
                    save,
                    autosave_id: self.autosave_id,
                    passed_over: None,
                });
            }
            Err(fault) => fault,
        };
        match self.files[1..].iter().find_map(|(_, path)| Save::open(path).ok()) {
            Some(save) => Ok(OpenedAutosave {
                save,
                autosave_id: AutosaveId::fresh(),
                passed_over: Some(fault),
            }),
            None => Err(fault),
        }
    }
}
