//! `report`, `map` and `sheet`.

use std::{io::Write, path::Path};

use galloper_core::{
    table::Side,
    umpire::{Setup, Viewer},
};
use galloper_picture::{file, study::Aspect};
use galloper_play::{
    print,
    record::{FileKind, Save},
};

use super::{Failure, Opened, arguments::Destination, battle_choice::BattleChoice, output::Output};

pub fn report(path: &Path, to: &Destination, output: &mut dyn Write) -> Result<(), Failure> {
    to.deliver(print::report(&Save::open(path)?), FileKind::Report, output)
}

pub fn map(
    battle: &BattleChoice,
    (view, side): (Option<Aspect>, Option<&str>),
    to: &Destination,
    output: &mut dyn Write,
) -> Result<(), Failure> {
    let svg = match (battle.open_either()?, view) {
        (opened, Some(aspect)) => {
            let save = opened.into_save();
            let usual = save.config.humans().first().copied().unwrap_or(Side::One);
            let side = side.map_or(Ok(usual), |name| side_named(&save.config.setup, name))?;
            file::of_battle(&save, aspect, side)
        }
        (Opened::Scenario(config), None) => {
            print::map(&config.begin().view(Viewer::Both), "Before play")
        }
        (Opened::Save(save), None) => print::map(&save.table(), &save.reached()),
    };
    let extension = to.output.as_deref().and_then(Path::extension);
    if extension.is_some_and(|it| it.eq_ignore_ascii_case("png")) {
        return to.deliver(file::png(&svg)?, FileKind::Map, output);
    }
    to.deliver(svg, FileKind::Map, output)
}

fn side_named(setup: &Setup, name: &str) -> Result<Side, Failure> {
    let sides = Side::BOTH.map(|side| setup.armies[side].name.clone());
    let is_named = |&side: &Side| setup.armies[side].name.to_lowercase() == name.to_lowercase();
    Side::BOTH
        .into_iter()
        .find(is_named)
        .ok_or(Failure::NoSuchSide { name: name.to_owned(), sides })
}

pub fn sheet(
    battle: &BattleChoice,
    to: &Destination,
    output: &mut dyn Write,
) -> Result<(), Failure> {
    let view = battle.open_either()?.into_save().table();
    to.deliver(print::sheet(&view), FileKind::Sheet, output)
}

impl Destination {
    fn deliver(
        &self,
        contents: impl AsRef<[u8]>,
        kind: FileKind,
        output: &mut dyn Write,
    ) -> Result<(), Failure> {
        let Some(path) = &self.output else { return Ok(output.write_all(contents.as_ref())?) };
        let mut file = Output::create(path, kind)?;
        file.write(contents)?;
        file.commit()
    }
}
