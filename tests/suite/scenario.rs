//! A small scenario for tests to vary, and a folder to run Galloper in.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use tempfile::TempDir;

use crate::command_line::{Run, galloper_in};

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// What is in each of its files.
    pub fn contents(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let paths = fs::read_dir(self.root()).unwrap().map(|entry| entry.unwrap().path());
        paths.filter_map(|path| Some((path.clone(), fs::read(path).ok()?))).collect()
    }

    /// Runs a command line whose words have no spaces in them.
    pub fn run(&self, line: &str) -> Run {
        galloper_in(self.root(), &Vec::from_iter(line.split(' ')))
    }

    /// The output of one that must succeed.
    pub fn output(&self, line: &str) -> String {
        let run = self.run(line);
        assert_eq!(run.status, 0, "{line}: {}", run.errors);
        run.output
    }
}

/// A command of foot, whose units all have so many stands.
pub fn command(name: &str, [east, north]: [u8; 2], units: &[&str], stands: u8) -> String {
    let unit = |name: &&str| format!("(name: {name:?}, arm: Foot, stands: {stands})");
    let units = Vec::from_iter(units.iter().map(unit)).join(", ");
    format!("(name: {name:?}, place: (at: ({east}, {north})), units: [{units}])")
}

/// Blue is in the south of a bare table of 48" by 36", and Grey in the north.
pub fn scenario(rules: &str, victory: &str, [blue, grey]: [&str; 2]) -> String {
    format!(
        r#"(format: 1, rules: "{rules}", title: "The Bare Field", table: (48, 36), first: "Blue",
            victory: ({victory}),
            sides: [
                (name: "Blue", colour: (40, 70, 150), baseline: South,
                    commander: (name: "Lord South", at: (24, 1)), commands: [{blue}]),
                (name: "Grey", colour: (120, 120, 120), baseline: North,
                    commander: (name: "Lord North", at: (24, 35)), commands: [{grey}]),
            ])"#
    )
}

/// The rule sets whose troops start on the table.
pub const DEPLOYED: [&str; 4] = ["order-chits", "command-cards", "killer-beads", "dice-bag"];
