//! The pages that can be turned to, and how each is opened.

use std::path::PathBuf;

use galloper_core::{chance::Seed, umpire::Rules};
use galloper_play::record::{
    AutosaveId, AutosavedBattle, Autosaver, BattleConfig, Campaign, OpenedAutosave, Progress, Save,
    Storage,
};
use galloper_rules::DiceBag;
use galloper_scenario::Handbook;

use super::{file_dialogs::FileDialogs, page_stack::Page, window::Closing};
use crate::{
    battle::{BattlePage, guide::Lesson},
    pages::{
        campaign::CampaignPage,
        editor::{Deployment, Editor, OpenedDraft},
        lab::Lab,
        set_up::SetUp,
        title::Title,
    },
};

const STRAY: &str =
    "Its campaign cannot be read, or is not waiting for it. It can be played on by itself";

/// A page to go to.
#[derive(Clone)]
pub enum Navigate {
    /// The title screen, unless this page was opened on top of another.
    Title,
    /// The set-up screen, filled in as for this battle.
    SetUp(BattleConfig),
    /// The same, for a battle that is made up from a seed.
    Quick(&'static Handbook, Seed),
    /// By way of deployment, if a player has a zone.
    Battle(BattleConfig),
    Deployed(BattleConfig),
    Resume(Save),
    /// A battle from among the autosaves.
    Continue(AutosavedBattle),
    Campaign(Campaign),
    /// A campaign as a copy of its progress has it.
    CampaignFrom(Campaign, Progress),
    /// The lab, ready to try this battle.
    Lab(BattleConfig),
    /// The lab, already trying it.
    Balance(BattleConfig),
    Edit(Box<OpenedDraft>),
    /// The editor, asking for a spreadsheet of armies or showing what it makes of this one.
    Import(Option<PathBuf>),
    /// Another page, on top of this one, which is kept as it is.
    Visit(Box<Self>),
    Quit(Closing),
}

impl Navigate {
    /// A rule set's guided first battle.
    pub fn lesson(rules: &Handbook) -> Self {
        Self::Battle(Lesson::in_rules(rules).config())
    }

    /// `None` if the rule set is not played from the saddle.
    pub fn saddle_lesson(rules: &Handbook) -> Option<Self> {
        Lesson::from_the_saddle(rules).map(|it| Self::Battle(it.config()))
    }

    pub fn edit(opened_draft: OpenedDraft) -> Self {
        Self::Edit(Box::new(opened_draft))
    }

    /// `None` if there is no page to go to.
    pub(crate) fn page(
        self,
        storage: &Storage,
        dialogs: &mut FileDialogs,
    ) -> Option<Box<dyn Page>> {
        Some(match self {
            Self::Title => Box::new(Title::new(None, storage)),
            Self::SetUp(config) => Box::new(Title::new(Some(SetUp::new(config, storage)), storage)),
            Self::Quick(rules, seed) => {
                Box::new(Title::new(Some(SetUp::quick(rules, seed, storage)), storage))
            }
            Self::Battle(config) => match Deployment::before(&config) {
                Some(deployment) => Box::new(deployment),
                None => Self::Deployed(config).page(storage, dialogs)?,
            },
            Self::Deployed(config) => Box::new(BattlePage::new(&config, storage)),
            Self::Resume(save) => resume(save, AutosaveId::fresh(), storage, dialogs),
            Self::Continue(autosaved) => {
                let (save, autosave_id) = open_autosave(&autosaved, dialogs)?;
                resume(save, autosave_id, storage, dialogs)
            }
            Self::Campaign(campaign) => Box::new(CampaignPage::new(campaign, storage.clone())),
            Self::CampaignFrom(campaign, progress) => {
                Box::new(CampaignPage::restored(campaign, progress, storage.clone()))
            }
            Self::Lab(config) => Box::new(Lab::new(config)),
            Self::Balance(config) => Box::new(Lab::new(config).begun()),
            Self::Edit(opened_draft) => Box::new(Editor::new(*opened_draft, storage.library())),
            Self::Import(file) => Box::new(Editor::importing(file.as_deref(), storage.library())),
            Self::Visit(next) => next.page(storage, dialogs)?,
            Self::Quit(_) => return None,
        })
    }
}

/// Opens a battle's newest sound autosave, and tells of any that was not sound.
pub fn open_autosave(
    autosaved: &AutosavedBattle,
    dialogs: &mut FileDialogs,
) -> Option<(Save, AutosaveId)> {
    let taken = autosaved.open().map_err(|fault| dialogs.complain("It cannot be continued", fault));
    let OpenedAutosave { save, autosave_id, passed_over } = taken.ok()?;
    if let Some(fault) = passed_over {
        dialogs.complain("An earlier autosave has been opened", fault);
    }
    Some((save, autosave_id))
}

/// A campaign's battle goes on within its campaign, if that is still waiting for it.
fn resume(
    mut save: Save,
    mut autosave_id: AutosaveId,
    storage: &Storage,
    dialogs: &mut FileDialogs,
) -> Box<dyn Page> {
    if save.config.campaign.is_some() && save.config.setup.rules == DiceBag::INFO {
        match CampaignPage::resume(&save, autosave_id, storage) {
            Some(page) => return Box::new(page),
            None if save.verdict.is_some() => {}
            None => dialogs.complain("This battle will not count", STRAY),
        }
        // The campaign may yet want its own autosaves.
        autosave_id = AutosaveId::fresh();
    }
    save.config.campaign = None;
    Box::new(BattlePage::resume(save, Autosaver::new(storage.autosaves(), autosave_id)))
}
