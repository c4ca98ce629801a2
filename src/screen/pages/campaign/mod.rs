//! A campaign: its screen between battles, and each battle in its turn.

mod gazette;
#[cfg(test)]
mod tests;

use bevy_egui::egui::{Frame, Panel, ScrollArea, Ui};

use super::set_up::seat;
use crate::{
    chance::Seed,
    opponent::Player,
    record::{
        AnySave, Docket, FileKind, Fixture, Preferences, Progress, Save, Scribe, Shelf, Shelved,
        Unkept,
    },
    rules::{AnySetup, DiceBag},
    scenario::{Campaign, Source},
    screen::{
        app::{
            file_dialogs::{Clerk, Stationery},
            leaving::Unsaved,
            page_stack::{Page, Turn, take_down},
            settings::Handling,
        },
        battle::Sitting,
        table_view::{scene::Tableau, viewport::Lens},
        widgets::{
            self, button, margin, primary,
            theme::{self, ALARM, DIM, GOLD},
            words,
        },
    },
    table::Side,
};

const PROGRESS: Stationery = Stationery {
    file: FileKind::CampaignProgress,
    title: "Save the campaign",
    kind: "Campaign's progress",
    suffix: "progress",
    extension: "ron",
};

pub struct Headquarters {
    campaign: Campaign,
    shelf: Shelf,
    /// `None` if there is a file that cannot be read, which must be put aside before playing.
    progress: Option<Progress>,
    /// What last went wrong with the file.
    trouble: Option<String>,
    /// Whether there is progress that is not in the file.
    is_unsaved: bool,
    /// Whether the file has other progress than this, and must be put aside before it is written.
    is_file_in_the_way: bool,
    /// The battle being fought, and whether its result has been entered.
    battle: Option<(Sitting<DiceBag>, bool)>,
    /// The autosaves of the next battle, if it has been begun and left.
    unfinished: Option<Shelved>,
    is_asking_to_restart: bool,
    /// What the player has asked for, to be done before the next frame.
    wish: Option<Wish>,
    tableau: Tableau,
    /// The frame that the table will show through next.
    lens: Lens,
}

#[derive(Clone, Copy)]
enum Wish {
    Fight,
    Restart,
    Save,
}

impl Headquarters {
    pub fn new(campaign: Campaign, shelf: Shelf) -> Self {
        let (progress, trouble) = match shelf.load(&campaign) {
            Ok(saved) => (Some(saved.unwrap_or_else(|| afresh(&campaign))), None),
            Err(error @ Unkept::NoFolder) => {
                (Some(afresh(&campaign)), Some(format!("It cannot be saved: {error}")))
            }
            Err(error) => (None, Some(format!("It cannot be resumed: {error}"))),
        };
        let tableau = table(&campaign, progress.as_ref());
        let mut headquarters = Self {
            lens: tableau.lens,
            campaign,
            shelf,
            progress,
            trouble,
            is_unsaved: false,
            is_file_in_the_way: false,
            battle: None,
            unfinished: None,
            is_asking_to_restart: false,
            wish: None,
            tableau,
        };
        headquarters.look_for_unfinished();
        headquarters
    }

    /// Takes the campaign up from a copy of its progress. Any other progress is kept beside it.
    pub fn restored(campaign: Campaign, progress: Progress, shelf: Shelf) -> Self {
        let mut headquarters = Self::new(campaign, shelf);
        headquarters.is_file_in_the_way = headquarters.progress.as_ref() != Some(&progress);
        headquarters.progress = Some(progress);
        headquarters.grant(Wish::Save);
        headquarters
    }

    /// A saved battle within its campaign, if it is the one that the campaign is waiting for.
    pub fn resume(save: &Save<DiceBag>, docket: Docket, shelf: &Shelf) -> Option<Self> {
        let campaign = Source::open(save.fixture.campaign.as_ref()?).ok()?.campaign().ok()?;
        let mut headquarters = Self::new(campaign, shelf.clone());
        let is_next = headquarters.next_fixture()?.seed == save.fixture.seed;
        is_next.then(|| {
            headquarters.take_up(save.clone(), docket);
            headquarters
        })
    }

    fn take_up(&mut self, save: Save<DiceBag>, docket: Docket) {
        let scribe = Scribe::new(self.shelf.autosaves(), docket);
        self.battle = Some((Sitting::resume(save, scribe), false));
    }

    fn next_fixture(&self) -> Option<Fixture> {
        let progress = self.progress.as_ref()?;
        let (source, setup, seed) = progress.next_battle(&self.campaign)?;
        let fixture = Fixture::new(source, AnySetup::DiceBag(setup), progress.players, seed);
        Some(Fixture { campaign: Some(self.campaign.name.clone()), ..fixture })
    }

    fn look_for_unfinished(&mut self) {
        self.unfinished = self.next_fixture().and_then(|next| {
            self.shelf.autosaves().battles().into_iter().find(|shelved| {
                let heading = shelved.heading();
                heading.seed == Some(next.seed) && heading.campaign.is_some()
            })
        });
    }

    fn save(&mut self) {
        self.trouble = self.write().err().map(|error| format!("It has not been saved: {error}"));
        self.is_unsaved = self.trouble.is_some();
    }

    fn write(&mut self) -> Result<(), Unkept> {
        if self.is_file_in_the_way {
            self.shelf.put_aside(&self.campaign)?;
            self.is_file_in_the_way = false;
        }
        self.progress.as_ref().map_or(Ok(()), |progress| self.shelf.save(progress))
    }

    /// The progress, if it is still not in its file after another try.
    fn at_risk(&mut self) -> Option<Unsaved> {
        if self.is_unsaved {
            self.save();
        }
        Some(Unsaved {
            what: "this campaign",
            cause: self.trouble.clone().filter(|_| self.is_unsaved)?,
            stationery: PROGRESS,
            about: self.campaign.title.clone(),
            text: self.progress.as_ref()?.to_copy(&self.campaign),
        })
    }

    fn look_again(&mut self) {
        self.tableau = table(&self.campaign, self.progress.as_ref());
        self.look_for_unfinished();
    }

    /// Says whether there was a battle to take up. One that will not open is offered afresh.
    fn take_up_unfinished(&mut self, clerk: &mut Clerk) -> bool {
        let Some(shelved) = self.unfinished.take() else { return false };
        if let (Some((AnySave::DiceBag(mut save), docket)), Some(progress)) =
            (take_down(&shelved, clerk), &self.progress)
        {
            save.fixture.players = progress.players;
            self.take_up(*save, docket);
        }
        true
    }

    fn grant(&mut self, wish: Wish) {
        match wish {
            Wish::Fight => {
                self.save();
                let Some(fixture) = self.next_fixture() else { return };
                if let AnySetup::DiceBag(setup) = fixture.setup.clone() {
                    self.battle = Some((Sitting::new(setup, fixture, &self.shelf), false));
                }
            }
            Wish::Restart => match self.shelf.put_aside(&self.campaign) {
                Ok(()) | Err(Unkept::NoFolder) => {
                    self.progress = Some(afresh(&self.campaign));
                    self.trouble = None;
                    self.is_unsaved = false;
                }
                Err(error) => self.trouble = Some(format!("It cannot be begun again: {error}")),
            },
            Wish::Save => self.save(),
        }
        self.look_again();
    }

    fn buttons(&mut self, ui: &mut Ui, clerk: &mut Clerk) -> Option<Turn> {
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
                    wishes.push((!self.take_up_unfinished(clerk), Wish::Fight));
                }
                wishes.push((self.is_unsaved && button(ui, "Save").clicked(), Wish::Save));
                self.is_asking_to_restart = (fought != Some(0) || self.unfinished.is_some())
                    && button(ui, "Begin again").clicked();
            }
            self.wish = self
                .wish
                .or(wishes.into_iter().find(|(is_wished, _)| *is_wished).map(|(_, wish)| wish));
            button(ui, "Back").clicked().then_some(Turn::Title)
        });
        row.inner
    }

    fn papers(&mut self, ui: &mut Ui) {
        words(ui, &self.campaign.title, theme::serif(36.0), GOLD);
        let Some(progress) = &mut self.progress else { return };
        if progress.fought.is_empty() {
            words(ui, &self.campaign.briefing, theme::sans(13.0), DIM);
        }
        gazette::battles(ui, &self.campaign, progress);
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
fn table(campaign: &Campaign, progress: Option<&Progress>) -> Tableau {
    let fought = progress.map_or(0, |progress| progress.fought.len());
    Tableau::before_play(&campaign.battles[fought.min(campaign.battles.len() - 1)].1)
}

impl Page for Headquarters {
    /// A result is entered and saved as soon as there is one.
    fn advance(&mut self, seconds: f32, preferences: &Preferences) {
        self.wish.take().into_iter().for_each(|wish| self.grant(wish));
        self.tableau.reframe(self.lens.frame(), preferences);
        let (Some((sitting, is_entered)), Some(progress)) = (&mut self.battle, &mut self.progress)
        else {
            return;
        };
        Page::advance(sitting, seconds, preferences);
        if sitting.view().verdict.is_some() && !std::mem::replace(is_entered, true) {
            progress.enter(sitting.view());
            self.save();
        }
    }

    fn show(
        &mut self,
        ui: &mut Ui,
        preferences: &mut Preferences,
        clerk: &mut Clerk,
    ) -> Option<Turn> {
        if let Some((sitting, _)) = &mut self.battle {
            return sitting.show(ui, preferences, clerk).map(|_| Turn::Title);
        }
        let turn = margin(ui, |ui| {
            let foot = Panel::bottom("fight")
                .frame(Frame::new())
                .resizable(false)
                .show_separator_line(false);
            let turn = foot.show(ui, |ui| self.buttons(ui, clerk)).inner;
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.papers(ui));
            turn
        });
        self.lens = self.lens.framed(ui.available_rect_before_wrap());
        turn
    }

    fn handling(&self) -> Handling {
        self.battle.as_ref().map_or_else(Handling::plain, |(sitting, _)| sitting.handling())
    }

    fn tableau(&self) -> &Tableau {
        self.battle.as_ref().map_or(&self.tableau, |(sitting, _)| sitting.tableau())
    }

    fn names(&self) -> Vec<&str> {
        let battles = self.campaign.battles.iter().flat_map(|(_, setup)| setup.names());
        let markers = self.battle.iter().flat_map(|(sitting, _)| sitting.names());
        battles.chain(markers).chain([&*self.campaign.title]).collect()
    }

    fn put_away(&mut self, turn: &Turn) -> Vec<Unsaved> {
        let Some((sitting, _)) = &mut self.battle else { return Vec::from_iter(self.at_risk()) };
        let mut unsaved = sitting.put_away(turn);
        if !matches!(turn, Turn::Title) {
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
        let is_unframed = self.tableau.lens.frame() != self.lens.frame();
        self.wish.is_some()
            || self.battle.as_ref().map_or(is_unframed, |(sitting, _)| sitting.is_busy())
    }
}
