//! The pages that can be turned to, and how each is opened.

use super::{file_dialogs::Clerk, page_stack::Page, window::Closing};
use crate::{
    chance::Seed,
    record::{AnySave, Docket, Fixture, Progress, Scribe, Shelf, Shelved, Taken, with_save},
    rules::with_setup,
    scenario::{Campaign, Handbook},
    screen::{
        battle::{Sitting, guide::Lesson},
        pages::{
            campaign::Headquarters,
            editor::{Deployment, Editor, Manuscript},
            lab::Lab,
            set_up::SetUp,
            title::Title,
        },
    },
};

const STRAY: &str =
    "Its campaign cannot be read, or is not waiting for it. It can be played on by itself";

/// A page to turn to.
#[derive(Clone)]
pub enum Turn {
    /// The title screen, unless this page was opened on top of another.
    Title,
    /// The set-up screen, filled in as for this battle.
    SetUp(Fixture),
    /// The same, for a battle that is made up from a seed.
    Quick(&'static Handbook, Seed),
    /// By way of deployment, if a player has a zone.
    Battle(Fixture),
    Deployed(Fixture),
    Resume(AnySave),
    /// A battle from among the autosaves.
    Continue(Shelved),
    Campaign(Campaign),
    /// A campaign as a copy of its progress has it.
    CampaignFrom(Campaign, Progress),
    /// The lab, ready to try this battle.
    Lab(Fixture),
    /// The lab, already trying it.
    Balance(Fixture),
    Edit(Box<Manuscript>),
    /// Another page, on top of this one, which is kept as it is.
    Visit(Box<Self>),
    Quit(Closing),
}

impl Turn {
    /// A rule set's guided first battle.
    pub fn lesson(rules: &Handbook) -> Self {
        Self::Battle(Lesson::in_rules(rules).fixture())
    }

    pub fn edit(manuscript: Manuscript) -> Self {
        Self::Edit(Box::new(manuscript))
    }

    /// `None` if there is no page to turn to.
    pub(crate) fn page(self, shelf: &Shelf, clerk: &mut Clerk) -> Option<Box<dyn Page>> {
        Some(match self {
            Self::Title => Box::new(Title::new(None, shelf)),
            Self::SetUp(fixture) => Box::new(Title::new(Some(SetUp::new(fixture, shelf)), shelf)),
            Self::Quick(rules, seed) => {
                Box::new(Title::new(Some(SetUp::quick(rules, seed, shelf)), shelf))
            }
            Self::Battle(fixture) => match Deployment::before(&fixture) {
                Some(deployment) => Box::new(deployment),
                None => Self::Deployed(fixture).page(shelf, clerk)?,
            },
            Self::Deployed(fixture) => with_setup!(fixture.setup.clone(), |setup| {
                Box::new(Sitting::new(setup, fixture, shelf))
            }),
            Self::Resume(save) => resume(save, Docket::fresh(), shelf, clerk),
            Self::Continue(shelved) => {
                let (save, docket) = take_down(&shelved, clerk)?;
                resume(save, docket, shelf, clerk)
            }
            Self::Campaign(campaign) => Box::new(Headquarters::new(campaign, shelf.clone())),
            Self::CampaignFrom(campaign, progress) => {
                Box::new(Headquarters::restored(campaign, progress, shelf.clone()))
            }
            Self::Lab(fixture) => Box::new(Lab::new(fixture)),
            Self::Balance(fixture) => Box::new(Lab::new(fixture).begun()),
            Self::Edit(manuscript) => Box::new(Editor::new(*manuscript, shelf.library())),
            Self::Visit(turn) => turn.page(shelf, clerk)?,
            Self::Quit(_) => return None,
        })
    }
}

/// Opens a battle's newest sound autosave, and has the clerk tell of any that was not sound.
pub fn take_down(shelved: &Shelved, clerk: &mut Clerk) -> Option<(AnySave, Docket)> {
    let taken = shelved.open().map_err(|fault| clerk.complain("It cannot be continued", fault));
    let Taken { save, docket, passed_over } = taken.ok()?;
    if let Some(fault) = passed_over {
        clerk.complain("An earlier autosave has been opened", fault);
    }
    Some((save, docket))
}

/// A campaign's battle goes on within its campaign, if that is still waiting for it.
fn resume(
    mut save: AnySave,
    mut docket: Docket,
    shelf: &Shelf,
    clerk: &mut Clerk,
) -> Box<dyn Page> {
    if let AnySave::DiceBag(save) = &save
        && save.fixture.campaign.is_some()
    {
        match Headquarters::resume(save, docket, shelf) {
            Some(headquarters) => return Box::new(headquarters),
            None if save.now.snapshot.verdict.is_some() => {}
            None => clerk.complain("This battle will not count", STRAY),
        }
        // The campaign may yet want its own autosaves.
        docket = Docket::fresh();
    }
    save.fixture_mut().campaign = None;
    with_save!(save, |save| Box::new(Sitting::resume(
        *save,
        Scribe::new(shelf.autosaves(), docket)
    )))
}
