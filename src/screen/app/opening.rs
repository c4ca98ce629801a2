//! What becomes of a file that has been chosen, or dropped on the window.

use std::path::Path;

use super::{file_dialogs::Clerk, page_stack::Turn};
use crate::{
    chance::Seed,
    opponent::Player,
    record::{AnySave, FileKind, Fixture, Progress, Shelf, is_save},
    scenario::{Faults, Kind, Source},
    screen::pages::editor::Manuscript,
};

/// A scenario is set up to be played, unless it is `to_edit` or has faults to be mended. House
/// rules are only put with the player's others.
pub fn of_file(
    path: &Path,
    to_edit: bool,
    shelf: &Shelf,
    clerk: &mut Clerk,
) -> Result<Option<Turn>, String> {
    if is_save(path) {
        return AnySave::open(path).map(Turn::Resume).map(Some).map_err(|it| it.to_string());
    }
    if FileKind::of(path) == Some(FileKind::CampaignProgress) {
        let (campaign, progress) = Progress::open_copy(path).map_err(|it| it.to_string())?;
        return Ok(Some(Turn::CampaignFrom(campaign, progress)));
    }
    let source = Source::read(path).map_err(|it| it.to_string())?;
    let faulty = |faults| in_words(&source, &faults);
    Ok(Some(match source.kind() {
        Kind::Campaign => Turn::Campaign(source.campaign().map_err(faulty)?),
        Kind::Scenario if to_edit => Turn::edit(manuscript(&source)?),
        Kind::Scenario => match source.set_up(&[]) {
            Ok(setup) => Turn::SetUp(Fixture::new(source, setup, Player::SOLO, Seed::fresh())),
            Err(_) => Turn::edit(manuscript(&source)?),
        },
        Kind::HouseRules => {
            let (set, library) = (source.house_rules().map_err(faulty)?, shelf.library());
            if library.has_one_like(&set) {
                return Err(format!("You have house rules called {} already", set.name));
            }
            library.keep(&set).map_err(|it| format!("The house rules cannot be kept: {it}"))?;
            clerk.remark(format!(
                "{} are now among your house rules for {}",
                set.name, set.handbook.title
            ));
            return Ok(None);
        }
    }))
}

pub fn manuscript(source: &Source) -> Result<Manuscript, String> {
    let draft = source.draft().map_err(|faults| in_words(source, &faults))?;
    Ok(Manuscript::new(draft, source))
}

fn in_words(source: &Source, faults: &Faults) -> String {
    format!("{}\n{}", source.name(), faults.in_short())
}
