//! `report`, `map` and `sheet`.

use std::{io::Write, path::Path};

use super::{
    Failure, Opened,
    arguments::{BattleChoice, Destination},
    output::Output,
};
use crate::{
    chance::Seed,
    print,
    record::{AnySave, FileKind, with_save},
    rules::with_setup,
    umpire::{Battle, Viewer},
};

pub fn report(path: &Path, to: &Destination, output: &mut dyn Write) -> Result<(), Failure> {
    let page = with_save!(AnySave::open(path)?, |save| print::report(&save));
    to.deliver(&page, FileKind::Report, output)
}

pub fn map(battle: &BattleChoice, to: &Destination, output: &mut dyn Write) -> Result<(), Failure> {
    let map = match battle.open_either()? {
        Opened::Scenario(config) => with_setup!(config.setup, |setup| {
            print::map(&Battle::new(setup, Seed(0)).view(Viewer::Both), "Before play")
        }),
        Opened::Save(save) => with_save!(save, |save| {
            print::map(&save.view(&save.now.snapshot, Viewer::Both), &save.reached())
        }),
    };
    to.deliver(&map, FileKind::Map, output)
}

pub fn sheet(
    battle: &BattleChoice,
    to: &Destination,
    output: &mut dyn Write,
) -> Result<(), Failure> {
    let sheet = match battle.open_either()? {
        Opened::Scenario(config) => with_setup!(config.setup, |setup| print::sheet(
            &Battle::new(setup, Seed(0)).view(Viewer::Both)
        )),
        Opened::Save(save) => {
            with_save!(save, |save| print::sheet(&save.view(&save.now.snapshot, Viewer::Both)))
        }
    };
    to.deliver(&sheet, FileKind::Sheet, output)
}

impl Destination {
    fn deliver(&self, text: &str, kind: FileKind, output: &mut dyn Write) -> Result<(), Failure> {
        let Some(path) = &self.output else { return Ok(output.write_all(text.as_bytes())?) };
        let mut file = Output::create(path, kind)?;
        file.write(text)?;
        file.commit()
    }
}
