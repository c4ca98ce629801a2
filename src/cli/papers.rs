//! `report`, `map` and `sheet`.

use std::{fs, io::Write, path::Path};

use super::{
    Failure, Opened,
    arguments::{BattleChoice, Destination},
};
use crate::{
    chance::Seed,
    print,
    record::{AnySave, is_save, with_save, write_whole},
    rules::with_setup,
    umpire::{Battle, Viewer},
};

pub fn report(path: &Path, to: &Destination, output: &mut dyn Write) -> Result<(), Failure> {
    let page = with_save!(AnySave::open(path)?, |save| print::report(&save));
    to.deliver(&page, path, output)
}

pub fn map(battle: &BattleChoice, to: &Destination, output: &mut dyn Write) -> Result<(), Failure> {
    let map = match battle.open_either()? {
        Opened::Scenario(fixture) => with_setup!(fixture.setup, |setup| {
            print::map(&Battle::new(setup, Seed(0)).view(Viewer::Both), "Before play")
        }),
        Opened::Save(save) => with_save!(save, |save| {
            print::map(&save.view(&save.now.snapshot, Viewer::Both), &save.reached())
        }),
    };
    to.deliver(&map, Path::new(&battle.scenario), output)
}

pub fn sheet(
    battle: &BattleChoice,
    to: &Destination,
    output: &mut dyn Write,
) -> Result<(), Failure> {
    let sheet = match battle.open_either()? {
        Opened::Scenario(fixture) => with_setup!(fixture.setup, |setup| print::sheet(
            &Battle::new(setup, Seed(0)).view(Viewer::Both)
        )),
        Opened::Save(save) => {
            with_save!(save, |save| print::sheet(&save.view(&save.now.snapshot, Viewer::Both)))
        }
    };
    to.deliver(&sheet, Path::new(&battle.scenario), output)
}

impl Destination {
    fn deliver(&self, text: &str, input: &Path, output: &mut dyn Write) -> Result<(), Failure> {
        match &self.output {
            Some(path) => spare_saves(input, path).and_then(|()| write(path, text, input)),
            None => Ok(output.write_all(text.as_bytes())?),
        }
    }
}

/// Writes a file whole, unless it is the very one that was read.
pub(super) fn write(path: &Path, text: &str, input: &Path) -> Result<(), Failure> {
    spare(input, path)?;
    write_whole(path, text).map_err(|error| Failure::Write(path.display().to_string(), error))
}

/// Refuses to write to the file that is being read.
fn spare(input: &Path, path: &Path) -> Result<(), Failure> {
    let is_same =
        fs::canonicalize(path).is_ok_and(|path| fs::canonicalize(input).is_ok_and(|it| it == path));
    if is_same { Err(Failure::OverInput(path.display().to_string())) } else { Ok(()) }
}

/// The same for a file that is not itself a save, which must not take the place of one either.
pub(super) fn spare_saves(input: &Path, path: &Path) -> Result<(), Failure> {
    spare(input, path)?;
    if is_save(path) { Err(Failure::OverSave(path.display().to_string())) } else { Ok(()) }
}
