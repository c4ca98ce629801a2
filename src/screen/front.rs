//! What the window is showing: the title screen, a battle or a campaign.

use bevy::{prelude::*, window::RequestRedraw};
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{LayerId, Ui, UiBuilder},
};

use super::{
    Beat, Fixture, campaign::Headquarters, preferences::Preferences, probe, sitting::Sitting,
    tableau::Tableau, theme, title::Title,
};
use crate::{record::Shelf, rules::with_setup, scenario::Campaign};

/// A frame that comes after a long sleep must not skip the animation that woke it.
const LONGEST_FRAME: f32 = 0.25;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, advance.in_set(Beat::Play)).add_systems(EguiPrimaryContextPass, show);
}

pub trait Page: Send + Sync {
    /// Does what the player has asked for, and lets so many seconds pass.
    fn advance(&mut self, seconds: f32, preferences: &Preferences);

    /// Shows the panels, and says if the player wants another page.
    fn show(&mut self, ui: &mut Ui, preferences: &mut Preferences) -> Option<Turn>;

    fn tableau(&self) -> &Tableau;

    /// Whether it will change without the player's doing anything more.
    fn is_busy(&self) -> bool;
}

/// A page to turn to.
pub enum Turn {
    Title,
    /// The set-up screen, filled in as for this battle.
    SetUp(Fixture),
    Battle(Fixture),
    Campaign(Campaign),
    Quit,
}

#[derive(Resource)]
pub struct Front {
    page: Box<dyn Page>,
    next: Option<Turn>,
    preferences: Preferences,
    shelf: Shelf,
    quitting: bool,
}

impl Front {
    pub fn new(first: Turn, shelf: Shelf) -> Self {
        let page = first.page(&shelf).unwrap_or_else(|| Box::new(Title::new(None)));
        Self { page, next: None, preferences: Preferences::default(), shelf, quitting: false }
    }

    pub fn tableau(&self) -> &Tableau {
        self.page.tableau()
    }

    pub fn advance(&mut self, seconds: f32) {
        match self.next.take().map(|turn| turn.page(&self.shelf)) {
            Some(Some(page)) => self.page = page,
            Some(None) => self.quitting = true,
            None => {}
        }
        self.page.advance(seconds, &self.preferences);
    }

    pub fn show(&mut self, ui: &mut Ui) {
        if let Some(turn) = self.page.show(ui, &mut self.preferences) {
            self.next = Some(turn);
        }
        if self.next.is_some() || self.page.is_busy() {
            ui.ctx().request_repaint();
        }
    }
}

impl Turn {
    fn page(self, shelf: &Shelf) -> Option<Box<dyn Page>> {
        Some(match self {
            Self::Title => Box::new(Title::new(None)),
            Self::SetUp(fixture) => Box::new(Title::new(Some(fixture))),
            Self::Battle(fixture) => {
                with_setup!(fixture.setup.clone(), |setup| Box::new(Sitting::new(setup, fixture)))
            }
            Self::Campaign(campaign) => Box::new(Headquarters::new(campaign, shelf.clone())),
            Self::Quit => return None,
        })
    }
}

fn advance(mut front: ResMut<Front>, time: Res<Time<Real>>, mut exits: MessageWriter<AppExit>) {
    front.advance(time.delta_secs().min(LONGEST_FRAME));
    if front.quitting {
        exits.write(AppExit::Success);
    }
}

fn show(
    mut contexts: EguiContexts,
    mut front: ResMut<Front>,
    mut redraws: MessageWriter<RequestRedraw>,
    mut dressed_for: Local<Option<u64>>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let dressed_in = *dressed_for.get_or_insert_with(|| {
        theme::install(context);
        probe::install(context);
        context.cumulative_frame_nr()
    });
    // New fonts come into use on the next frame.
    if dressed_in == context.cumulative_frame_nr() {
        redraws.write(RequestRedraw);
        return Ok(());
    }
    let whole = UiBuilder::new().layer_id(LayerId::background()).max_rect(context.viewport_rect());
    front.show(&mut Ui::new(context.clone(), "window".into(), whole));
    Ok(())
}
