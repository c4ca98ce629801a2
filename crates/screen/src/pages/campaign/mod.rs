//! A campaign: its screen between battles, and each battle in its turn.

mod gazette;
#[cfg(test)]
mod tests;

use bevy_egui::egui::{Frame, Panel, ScrollArea, Ui};
use galloper_core::{chance::Seed, table::Side, umpire::Rules};
use galloper_host::disk;
use galloper_opponent::Player;
use galloper_play::record::{
    AutosaveId, AutosavedBattle, Autosaver, BattleConfig, Campaign, FileKind, Preferences,
    Progress, Save, Storage, StorageError, read_campaign,
};
use galloper_rules::DiceBag;
use galloper_scenario::Source;

use super::set_up::seat;
use crate::{
    app::{
        file_dialogs::{FileDialogs, SaveDialog},
        leaving::Unsaved,
        page_stack::{Navigate, Page, open_autosave},
        settings::Handling,
    },
    battle::BattlePage,
    table_view::{scene::TableScene, viewport::Viewport},
    widgets::{
        self, button, margin, primary,
        theme::{self, ALARM, DIM, GOLD},
        words,
    },
};

const PROGRESS: SaveDialog = SaveDialog {
    file: FileKind::CampaignProgress,
    title: "Save the campaign",
    kind: "Campaign's progress",
    suffix: "progress",
    extension: "ron",
};

pub struct CampaignPage {
    campaign: Campaign,
    storage: Storage,
    /// `None` if there is a file that cannot be read, which must be put aside before playing.
    progress: Option<Progress>,
    /// What last went wrong with the file.
    trouble: Option<String>,
    /// Whether there is progress that is not in the file.
    is_unsaved: bool,
    /// Whether the file has other progress than this, and must be put aside before it is written.
    is_file_in_the_way: bool,
    /// The battle being fought, and whether its result has been entered.
    battle: Option<(BattlePage, bool)>,
    /// The autosaves of the next battle, if it has been begun and left.
    unfinished: Option<AutosavedBattle>,
    is_asking_to_restart: bool,
    /// What the player has asked for, to be done before the next frame.
    wish: Option<Wish>,
    scene: TableScene,
    /// The frame that the table will show through next.
    viewport: Viewport,
}

#[derive(Clone, Copy)]
enum Wish {
    Fight,
    /// A battle that has been fought, by its index.
    Review(usize),
    Restart,
    Save,
}

impl CampaignPage {
    pub fn new(campaign: Campaign, storage: Storage) -> Self {
        let (progress, trouble) = match storage.load(&campaign) {
            Ok(saved) => (Some(saved.unwrap_or_else(|| afresh(&campaign))), None),
            Err(error @ StorageError::NoFolder) => {
                (Some(afresh(&campaign)), Some(format!("It cannot be saved: {error}")))
            }
            Err(error) => (None, Some(format!("It cannot be resumed: {error}"))),
        };
        let scene = table(&campaign, progress.as_ref());
        let mut page = Self {
            viewport: scene.viewport,
            campaign,
            storage,
            progress,
            trouble,
            is_unsaved: false,
            is_file_in_the_way: false,
            battle: None,
            unfinished: None,
            is_asking_to_restart: false,
            wish: None,
            scene,
        };
        page.look_for_unfinished();
        page
    }

    /// Takes the campaign up from a copy of its progress. Any other progress is kept beside it.
    pub fn restored(campaign: Campaign, progress: Progress, storage: Storage) -> Self {
        let mut page = Self::new(campaign, storage);
        page.is_file_in_the_way = page.progress.as_ref() != Some(&progress);
        page.progress = Some(progress);
        page.grant(Wish::Save);
        page
    }

    /// A saved battle within its campaign, if it is the one that the campaign is waiting for.
    pub fn resume(save: &Save, autosave_id: AutosaveId, storage: &Storage) -> Option<Self> {
        let campaign = read_campaign(&Source::open(save.config.campaign.as_ref()?).ok()?).ok()?;
        let mut page = Self::new(campaign, storage.clone());
        let is_next = page.next_battle()?.seed == save.config.seed;
        is_next.then(|| {
            page.take_up(save.clone(), autosave_id);
            page
        })
    }

    fn take_up(&mut self, save: Save, autosave_id: AutosaveId) {
        let autosaver = Autosaver::new(self.storage.autosaves(), autosave_id);
        self.battle = Some((BattlePage::resume(save, autosaver), false));
    }

    fn next_battle(&self) -> Option<BattleConfig> {
        self.progress.as_ref()?.next_battle(&self.campaign)
    }

    fn look_for_unfinished(&mut self) {
        self.unfinished = self.next_battle().and_then(|next| {
            self.storage.autosaves().battles().into_iter().find(|autosaved| {
                let heading = autosaved.heading();
                heading.seed == Some(next.seed) && heading.campaign.is_some()
            })
        });
    }

    fn save(&mut self) {
        self.trouble = self.write().err().map(|error| format!("It has not been saved: {error}"));
        self.is_unsaved = self.trouble.is_some();
    }

    /// Another window or tab may have played the same campaign since this one read it.
    fn catch_up(&mut self) {
        let (Ok(Some(kept)), Some(ours)) = (self.storage.load(&self.campaign), &self.progress)
        else {
            return;
        };
        if self.is_file_in_the_way || ours.follows(&kept) {
            return;
        }
        if kept.follows(ours) {
            self.progress = Some(kept);
        } else {
            self.is_file_in_the_way = true;
        }
    }

    fn write(&mut self) -> Result<(), StorageError> {
        self.catch_up();
        if self.is_file_in_the_way {
            self.storage.put_aside(&self.campaign)?;
            self.is_file_in_the_way = false;
        }
        self.progress.as_ref().map_or(Ok(()), |progress| self.storage.save(progress))
    }

    /// The progress, if it is still not in its file after another try.
    fn at_risk(&mut self) -> Option<Unsaved> {
        if self.is_unsaved {
            self.save();
        }
        Some(Unsaved {
            what: "this campaign",
            cause: self.trouble.clone().filter(|_| self.is_unsaved)?,
            save_dialog: PROGRESS,
            about: self.campaign.title.clone(),
            text: self.progress.as_ref()?.to_copy(&self.campaign),
        })
    }

    fn look_again(&mut self) {
        self.scene = table(&self.campaign, self.progress.as_ref());
        self.look_for_unfinished();
    }

    /// Says whether there was a battle to take up. One that will not open is offered afresh.
    fn take_up_unfinished(&mut self, dialogs: &mut FileDialogs) -> bool {
        let Some(autosaved) = self.unfinished.take() else { return false };
        if let Some((mut save, autosave_id)) = open_autosave(&autosaved, dialogs)
            && save.config.setup.rules == DiceBag::INFO
            && let Some(progress) = &self.progress
        {
            save.config.players = progress.players;
            self.take_up(save, autosave_id);
        }
        true
    }

    /// Its result has been entered, and stands whatever is done with it now.
    fn review(&mut self, index: usize) {
        let file = self.progress.as_ref().and_then(|it| self.storage.file_of_battle(it, index));
        match file.map(|file| Save::open(&file)) {
            Some(Ok(save)) => {
                let autosaver = Autosaver::new(self.storage.autosaves(), AutosaveId::fresh());
                self.battle = Some((BattlePage::resume(save, autosaver), true));
            }
            Some(Err(error)) => self.trouble = Some(error.to_string()),
            None => {}
        }
    }

    fn grant(&mut self, wish: Wish) {
        match wish {
            Wish::Fight => {
                self.save();
                let Some(config) = self.next_battle() else { return };
                self.battle = Some((BattlePage::new(&config, &self.storage), false));
            }
            Wish::Restart => match self.storage.put_aside(&self.campaign) {
                Ok(()) | Err(StorageError::NoFolder) => {
                    self.progress = Some(afresh(&self.campaign));
                    self.trouble = None;
                    self.is_unsaved = false;
                }
                Err(error) => self.trouble = Some(format!("It cannot be begun again: {error}")),
            },
            Wish::Review(index) => self.review(index),
            Wish::Save => self.save(),
        }
        self.look_again();
    }

    fn buttons(&mut self, ui: &mut Ui, dialogs: &mut FileDialogs) -> Option<Navigate> {
        ui.add_space(6.0);
        if let Some(trouble) = &self.trouble {
            words(ui, trouble, theme::sans(12.5), ALARM);
        }
        if self.is_asking_to_restart {
            widgets::note(
                ui,
                "Begin again from the first battle? The old file is kept beside the new.",
            );
        }
        let fought = self.progress.as_ref().map(|progress| progress.fought.len());
        let next =
            fought.and_then(|fought| Some(self.campaign.battles.get(fought)?.1.title.clone()));
        let row = ui.horizontal(|ui| {
            let mut wishes = Vec::new();
            if self.is_asking_to_restart {
                let [yes, no] = ["Yes, begin again", "No"].map(|label| button(ui, label).clicked());
                self.is_asking_to_restart = !(yes || no);
                wishes.push((yes, Wish::Restart));
            } else {
                let verb = if self.unfinished.is_some() { "Continue" } else { "Fight" };
                if next.is_some_and(|title| primary(ui, &format!("{verb} {title}"), true)) {
                    wishes.push((!self.take_up_unfinished(dialogs), Wish::Fight));
                }
                wishes.push((self.is_unsaved && button(ui, "Save").clicked(), Wish::Save));
                self.is_asking_to_restart = (fought != Some(0) || self.unfinished.is_some())
                    && button(ui, "Begin again").clicked();
            }
            self.wish = self
                .wish
                .or(wishes.into_iter().find(|(is_wished, _)| *is_wished).map(|(_, wish)| wish));
            button(ui, "Back").clicked().then_some(Navigate::Title)
        });
        if let Some(progress) = self.progress.as_ref().filter(|it| !it.fought.is_empty())
            && ui.button("Save a copy of the progress…").clicked()
        {
            let copy = progress.to_copy(&self.campaign);
            dialogs.ask_where_to_write(PROGRESS, &self.campaign.title, copy);
        }
        row.inner
    }

    fn papers(&mut self, ui: &mut Ui) {
        words(ui, &self.campaign.title, theme::serif(36.0), GOLD);
        let Some(progress) = &mut self.progress else { return };
        if progress.fought.is_empty() {
            words(ui, &self.campaign.briefing, theme::sans(13.0), DIM);
        }
        let is_kept = |index| {
            self.storage.file_of_battle(progress, index).is_some_and(|it| disk::exists(&it))
        };
        let wanted = gazette::battles(ui, &self.campaign, progress, is_kept);
        self.wish = self.wish.or(wanted.map(Wish::Review));
        for side in Side::BOTH {
            widgets::slip().fill(theme::PANEL).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                seat(ui, (&self.campaign.battles[0].1.armies, side), &mut progress.players[side]);
                gazette::commanders(ui, &self.campaign, progress, side);
            });
        }
    }
}

fn afresh(campaign: &Campaign) -> Progress {
    Progress::new(campaign, Player::SOLO, Seed::fresh())
}

/// The next battlefield or, when the campaign is over, the last.
fn table(campaign: &Campaign, progress: Option<&Progress>) -> TableScene {
    let fought = progress.map_or(0, |progress| progress.fought.len());
    let (source, _) = &campaign.battles[fought.min(campaign.battles.len() - 1)];
    let config = BattleConfig::solo(source.clone(), Seed(0)).expect("it has been checked");
    TableScene::before_play(&config)
}

impl Page for CampaignPage {
    /// A result is entered and saved as soon as there is one.
    fn advance(&mut self, seconds: f32, preferences: &Preferences) {
        if let Some(wish) = self.wish.take() {
            self.grant(wish);
        }
        self.scene.reframe(self.viewport.frame(), preferences);
        let (Some((page, is_entered)), Some(progress)) = (&mut self.battle, &mut self.progress)
        else {
            return;
        };
        Page::advance(page, seconds, preferences);
        if page.view().verdict.is_some() && !std::mem::replace(is_entered, true) {
            let file = self.storage.file_of_battle(progress, progress.fought.len());
            let text = page.save().to_text();
            progress.enter(page.view().typed());
            self.save();
            if let Some(Err(error)) = file.map(|file| disk::write_whole(&file, text)) {
                self.trouble
                    .get_or_insert(format!("The battle cannot be kept for review: {error}"));
            }
        }
    }

    fn show(
        &mut self,
        ui: &mut Ui,
        preferences: &mut Preferences,
        dialogs: &mut FileDialogs,
    ) -> Option<Navigate> {
        if let Some((page, _)) = &mut self.battle {
            return page.show(ui, preferences, dialogs).map(|_| Navigate::Title);
        }
        let next = margin(ui, widgets::MARGIN, |ui| {
            let foot = Panel::bottom("fight")
                .frame(Frame::new())
                .resizable(false)
                .show_separator_line(false);
            let next = foot.show(ui, |ui| self.buttons(ui, dialogs)).inner;
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.papers(ui));
            next
        });
        self.viewport = self.viewport.framed(ui.available_rect_before_wrap());
        next
    }

    fn handling(&self) -> Handling {
        self.battle.as_ref().map_or_else(Handling::plain, |(page, _)| page.handling())
    }

    fn scene(&self) -> &TableScene {
        self.battle.as_ref().map_or(&self.scene, |(page, _)| page.scene())
    }

    fn names(&self) -> Vec<&str> {
        let battles = self.campaign.battles.iter().flat_map(|(_, setup)| setup.names());
        let markers = self.battle.iter().flat_map(|(page, _)| page.names());
        battles.chain(markers).chain([&*self.campaign.title]).collect()
    }

    fn put_away(&mut self, next: &Navigate) -> Vec<Unsaved> {
        let Some((page, _)) = &mut self.battle else { return Vec::from_iter(self.at_risk()) };
        let mut unsaved = page.put_away(next);
        if !matches!(next, Navigate::Title) {
            unsaved.extend(self.at_risk());
        }
        unsaved
    }

    fn close_battle(&mut self) -> bool {
        let had_one = self.battle.take().is_some();
        if had_one {
            self.look_again();
        }
        had_one
    }

    fn is_busy(&self) -> bool {
        let is_unframed = self.scene.viewport.frame() != self.viewport.frame();
        self.wish.is_some() || self.battle.as_ref().map_or(is_unframed, |(page, _)| page.is_busy())
    }
}
