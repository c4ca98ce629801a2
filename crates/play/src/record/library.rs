//! The player's own scenarios and house rules, and whatever the editor has not yet saved.

use std::{
    collections::BTreeSet,
    ffi::OsStr,
    io,
    path::{Path, PathBuf},
};

use galloper_host::disk::{self, write_whole};
use galloper_scenario::{Handbook, HouseRules, Kind, Source, Unreadable};

use super::file_name;
use crate::game::handbooks;

/// In the scenarios' folder: the paths of those that were saved in other folders, one to a line.
const ELSEWHERE: &str = "elsewhere.txt";
/// No more files than this are read from one folder, and the newest come first.
const MOST_LISTED: usize = 200;

#[derive(Clone, Debug)]
pub struct Library {
    /// `None` if the player has no home folder.
    pub(super) folder: Option<PathBuf>,
}

/// A scenario on the disk, which may have faults.
#[derive(Clone, Debug)]
pub struct ListedScenario {
    pub path: PathBuf,
    pub title: String,
    pub handbook: Option<&'static Handbook>,
}

impl Library {
    /// The folder is made if it is not there.
    fn open(&self, name: &str) -> io::Result<PathBuf> {
        let missing = || io::Error::new(io::ErrorKind::NotFound, "there is no home folder");
        let folder = self.folder.as_ref().ok_or_else(missing)?.join(name);
        disk::make_folder(&folder).map(|()| folder)
    }

    fn files_in(&self, name: &str) -> impl Iterator<Item = PathBuf> + use<> {
        let paths = self.folder.as_ref().map(|folder| disk::list(&folder.join(name)));
        let paths = paths.into_iter().flatten();
        paths.filter(|path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("ron")))
    }

    pub fn scenarios_folder(&self) -> Option<PathBuf> {
        self.open("scenarios").ok()
    }

    fn elsewhere(&self) -> BTreeSet<PathBuf> {
        let file = self.folder.as_ref().map(|it| it.join("scenarios").join(ELSEWHERE));
        let list = file.and_then(|file| disk::read(&file, u64::MAX).ok()).unwrap_or_default();
        String::from_utf8_lossy(&list).lines().map(PathBuf::from).collect()
    }

    pub fn scenarios(&self) -> Vec<ListedScenario> {
        volumes(self.files_in("scenarios").chain(self.elsewhere()))
    }

    /// Has a scenario listed with the rest, and returns where it is from now on. If its file would
    /// not last, that is a copy.
    pub fn remember(&self, path: &Path) -> io::Result<PathBuf> {
        let (folder, path) = (self.open("scenarios")?, disk::absolute(path)?);
        if !disk::is_lasting(&path) {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            return Ok(folder.join(keep_copy(&folder, &name, &disk::read(&path, u64::MAX)?)?));
        }
        let mut paths = self.elsewhere();
        if path.parent() != Some(&folder) && paths.insert(path.clone()) {
            let lines = paths.iter().map(|it| format!("{}\n", it.display()));
            write_whole(&folder.join(ELSEWHERE), String::from_iter(lines))?;
        }
        Ok(path)
    }

    /// Copies in a scenario or a campaign under its own name, by which a campaign may know it. A
    /// different file of that name is kept, with a number added to its own.
    pub fn take_in(&self, path: &Path) -> io::Result<PathBuf> {
        let copy = self.remember(path)?;
        let named = copy.with_file_name(path.file_name().unwrap_or_default());
        if named != copy {
            let [new, old] = [&copy, &named].map(|it| disk::read(it, u64::MAX));
            write_whole(&copy, old?)?;
            write_whole(&named, new?)?;
        }
        Ok(named)
    }

    /// What editors have left behind, having been closed with no chance to ask.
    pub fn unsaved(&self) -> Vec<ListedScenario> {
        volumes(self.files_in("unsaved"))
    }

    /// A place for one editor's unsaved work.
    pub fn place_for_unsaved(&self) -> io::Result<PathBuf> {
        Ok(self.open("unsaved")?.join(format!("{:08x}.ron", rand::random::<u32>())))
    }

    /// Where a picture that has been kept under a name would be.
    pub fn picture(&self, name: &OsStr) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join("pictures").join(name))
    }

    /// Keeps a copy of a picture of a map, so that a scenario need not say where the player's is.
    /// Returns the copy's name.
    pub fn keep_picture(&self, name: &str, bytes: &[u8]) -> io::Result<String> {
        keep_copy(&self.open("pictures")?, name, bytes)
    }

    /// Every sound set, in order of name.
    pub fn house_rules(&self) -> Vec<HouseRules> {
        let mut sets = Vec::from_iter(
            newest(self.files_in("house-rules"))
                .filter_map(|(_, it)| it.ok()?.house_rules(handbooks()).ok()),
        );
        sets.sort_by_key(|set| set.name.to_lowercase());
        sets
    }

    /// What is wrong with each file among the house rules that is not a sound set.
    pub fn unsound_house_rules(&self) -> Vec<String> {
        let fault = |(path, source): (PathBuf, Result<Source, Unreadable>)| match source {
            Ok(source) => Some(format!(
                "{}: {}",
                path.display(),
                source.house_rules(handbooks()).err()?.in_short()
            )),
            Err(unreadable) => Some(unreadable.to_string()),
        };
        newest(self.files_in("house-rules")).filter_map(fault).collect()
    }

    fn file_of(set: &HouseRules) -> String {
        format!("{}.{}.ron", file_name(&set.name), set.handbook.name)
    }

    /// Whether keeping a set would replace a file.
    pub fn has_one_like(&self, set: &HouseRules) -> bool {
        self.folder
            .as_ref()
            .is_some_and(|it| disk::exists(&it.join("house-rules").join(Self::file_of(set))))
    }

    pub fn keep(&self, set: &HouseRules) -> io::Result<PathBuf> {
        let path = self.open("house-rules")?.join(Self::file_of(set));
        write_whole(&path, set.to_text()).map(|()| path)
    }
}

/// Returns the copy's name, which has a number added if a different file has that one.
fn keep_copy(folder: &Path, name: &str, bytes: &[u8]) -> io::Result<String> {
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    let numbered = (2u32..).map(|number| format!("{stem} {number}.{extension}"));
    let is_free = |name: &String| {
        disk::read(&folder.join(name), u64::MAX).ok().is_none_or(|old| old == bytes)
    };
    let name = [name.to_owned()].into_iter().chain(numbered).find(is_free);
    let name = name.expect("the numbers do not run out");
    write_whole(&folder.join(&name), bytes).map(|()| name)
}

fn newest(
    paths: impl Iterator<Item = PathBuf>,
) -> impl Iterator<Item = (PathBuf, Result<Source, Unreadable>)> {
    let mut paths = Vec::from_iter(paths.filter(|path| disk::is_file(path)));
    paths.sort_by_cached_key(|path| std::cmp::Reverse(disk::facts(path).map(|it| it.written)));
    paths.into_iter().take(MOST_LISTED).map(|path| (path.clone(), Source::read(&path)))
}

/// One that cannot be read is listed under its file's name, and opening it says why.
fn volumes(paths: impl Iterator<Item = PathBuf>) -> Vec<ListedScenario> {
    let volume = |(path, source): (PathBuf, Result<Source, Unreadable>)| {
        let (title, handbook) =
            source.map(|source| source.heading(handbooks())).unwrap_or_default();
        let named = || path.file_stem().unwrap_or_default().display().to_string();
        ListedScenario {
            title: title.filter(|it| !it.is_empty()).unwrap_or_else(named),
            handbook,
            path,
        }
    };
    newest(paths.filter(|path| !super::is_save(path)))
        .filter(|(_, source)| !source.as_ref().is_ok_and(|it| it.kind() == Kind::HouseRules))
        .map(volume)
        .collect()
}
