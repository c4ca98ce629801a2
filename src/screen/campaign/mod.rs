//! A campaign: its screen between battles, and each battle in its turn.

mod gazette;
#[cfg(test)]
mod tests;

use bevy_egui::egui::{Frame, Panel, ScrollArea, Ui};

use super::{
    Fixture,
    front::{Page, Turn},
    lens::Lens,
    preferences::Preferences,
    set_up::seat,
    sitting::Sitting,
    tableau::Tableau,
    theme::{self, ALARM, DIM, GOLD},
    title::margin,
    widgets::{self, button, primary, words},
};
use crate::{
    chance::Seed,
    opponent::{Computer, Player},
    record::{Progress, Shelf, Unkept},
    rules::{AnySetup, DiceBag},
    scenario::Campaign,
    table::{PerSide, Side},
};

pub struct Headquarters {
    campaign: Campaign,
    shelf: Shelf,
    /// `None` if there is a file that cannot be read, which must be put aside before playing.
    progress: Option<Progress>,
    /// What last went wrong with the file.
    trouble: Option<String>,
    /// The battle being fought, and whether its result has been entered.
    battle: Option<(Sitting<DiceBag>, bool)>,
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
    LeaveBattle,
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
        Self {
            lens: tableau.lens,
            campaign,
            shelf,
            progress,
            trouble,
            battle: None,
            is_asking_to_restart: false,
            wish: None,
            tableau,
        }
    }

    fn save(&mut self) {
        let error = self.progress.as_ref().and_then(|progress| self.shelf.save(progress).err());
        self.trouble = error.map(|error| format!("It has not been saved: {error}"));
    }

    fn grant(&mut self, wish: Wish) {
        match wish {
            Wish::Fight => {
                self.save();
                let Some(progress) = &self.progress else { return };
                self.battle = progress.next_battle(&self.campaign).map(|(source, setup, seed)| {
                    let (any, players) = (AnySetup::DiceBag(setup.clone()), progress.players);
                    let fixture = Fixture {
                        source,
                        settings: Vec::new(),
                        setup: any,
                        players,
                        seed,
                        is_in_campaign: true,
                    };
                    (Sitting::new(setup, fixture), false)
                });
            }
            Wish::LeaveBattle => self.battle = None,
            Wish::Restart => match self.shelf.put_aside(&self.campaign) {
                Ok(()) | Err(Unkept::NoFolder) => {
                    (self.progress, self.trouble) = (Some(afresh(&self.campaign)), None)
                }
                Err(error) => self.trouble = Some(format!("It cannot be begun again: {error}")),
            },
            Wish::Save => self.save(),
        }
        self.tableau = table(&self.campaign, self.progress.as_ref());
    }

    fn buttons(&mut self, ui: &mut Ui) -> Option<Turn> {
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
        let next = fought.and_then(|fought| self.campaign.battles.get(fought));
        let row = ui.horizontal(|ui| {
            let mut wishes = Vec::new();
            if self.is_asking_to_restart {
                let [yes, no] = ["Yes, begin again", "No"].map(|label| button(ui, label).clicked());
                self.is_asking_to_restart = !(yes || no);
                wishes.push((yes, Wish::Restart));
            } else {
                wishes.extend(next.map(|(_, it)| {
                    (primary(ui, &format!("Fight {}", it.title), true), Wish::Fight)
                }));
                let is_unsaved = self.trouble.is_some() && fought > Some(0);
                wishes.push((is_unsaved && button(ui, "Save").clicked(), Wish::Save));
                self.is_asking_to_restart =
                    fought != Some(0) && button(ui, "Begin again").clicked();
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
                seat(ui, &self.campaign.battles[0].1.armies[side], &mut progress.players[side]);
                gazette::commanders(ui, &self.campaign, progress, side);
            });
        }
    }
}

fn afresh(campaign: &Campaign) -> Progress {
    Progress::new(
        campaign,
        PerSide([Player::Human, Player::Computer(Computer::Colonel)]),
        Seed::fresh(),
    )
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
        self.tableau.lens = self.tableau.lens.framed(self.lens.frame());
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

    fn show(&mut self, ui: &mut Ui, preferences: &mut Preferences) -> Option<Turn> {
        if let Some((sitting, _)) = &mut self.battle {
            self.wish = self.wish.or(sitting.show(ui, preferences).map(|_| Wish::LeaveBattle));
            return None;
        }
        let turn = margin(ui, |ui| {
            let foot = Panel::bottom("fight")
                .frame(Frame::new())
                .resizable(false)
                .show_separator_line(false);
            let turn = foot.show(ui, |ui| self.buttons(ui)).inner;
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.papers(ui));
            turn
        });
        self.lens = self.lens.framed(ui.available_rect_before_wrap());
        turn
    }

    fn tableau(&self) -> &Tableau {
        self.battle.as_ref().map_or(&self.tableau, |(sitting, _)| sitting.tableau())
    }

    fn is_busy(&self) -> bool {
        let is_unframed = self.tableau.lens.frame() != self.lens.frame();
        self.wish.is_some()
            || self.battle.as_ref().map_or(is_unframed, |(sitting, _)| sitting.is_busy())
    }
}
