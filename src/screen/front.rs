//! What the window is showing: the title screen, a battle or a campaign.

use bevy::{prelude::*, window::RequestRedraw};
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{LayerId, Ui, UiBuilder},
};

use super::{
    Beat, campaign::Headquarters, clerk::Clerk, lab::Lab, preferences::Preferences, probe,
    sitting::Sitting, tableau::Tableau, theme, title::Title,
};
use crate::{
    record::{AnySave, Docket, Fixture, Scribe, Shelf, Shelved, Taken, with_save},
    rules::with_setup,
    scenario::Campaign,
};

/// A frame that comes after a long sleep must not skip the animation that woke it.
const LONGEST_FRAME: f32 = 0.25;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, advance.in_set(Beat::Play)).add_systems(EguiPrimaryContextPass, show);
}

pub trait Page: Send + Sync {
    /// Does what the player has asked for, and lets so many seconds pass.
    fn advance(&mut self, seconds: f32, preferences: &Preferences);

    /// Shows the panels, and says if the player wants another page.
    fn show(
        &mut self,
        ui: &mut Ui,
        preferences: &mut Preferences,
        clerk: &mut Clerk,
    ) -> Option<Turn>;

    fn tableau(&self) -> &Tableau;

    /// Whether it will change without the player's doing anything more.
    fn is_busy(&self) -> bool;

    #[cfg(test)]
    fn is_thinking(&self) -> bool {
        false
    }

    /// Gets whatever it has onto the disk, for it is about to be left.
    fn put_away(&mut self) {}
}

/// A page to turn to.
pub enum Turn {
    Title,
    /// The set-up screen, filled in as for this battle.
    SetUp(Fixture),
    Battle(Fixture),
    Resume(AnySave),
    /// A battle from among the autosaves.
    Continue(Shelved),
    Campaign(Campaign),
    /// The lab, ready to try this battle.
    Lab(Fixture),
    /// One of the lab's battles. The lab is kept as it is, and takes the place of the title screen.
    Watch(Fixture),
    Quit,
}

#[derive(Resource)]
pub struct Front {
    page: Box<dyn Page>,
    /// The lab, while one of its battles is being watched.
    lab: Option<Box<dyn Page>>,
    next: Option<Turn>,
    pub preferences: Preferences,
    shelf: Shelf,
    pub clerk: Clerk,
    quitting: bool,
}

impl Front {
    pub fn new(first: Turn, shelf: Shelf) -> Self {
        let mut clerk = Clerk::new(&shelf);
        let page =
            first.page(&shelf, &mut clerk).unwrap_or_else(|| Box::new(Title::new(None, &shelf)));
        Self {
            page,
            lab: None,
            next: None,
            preferences: Preferences::default(),
            shelf,
            clerk,
            quitting: false,
        }
    }

    pub fn tableau(&self) -> &Tableau {
        self.page.tableau()
    }

    #[cfg(test)]
    pub fn is_thinking(&self) -> bool {
        self.page.is_thinking()
    }

    pub fn advance(&mut self, seconds: f32) {
        if let Some(turn) = self.next.take() {
            self.page.put_away();
            self.quitting = matches!(turn, Turn::Quit);
            let (keeps_the_lab, lab) = (
                matches!(turn, Turn::Watch(_)),
                self.lab.take().filter(|_| matches!(turn, Turn::Title)),
            );
            if let Some(page) = lab.or_else(|| turn.page(&self.shelf, &mut self.clerk)) {
                self.lab = Some(std::mem::replace(&mut self.page, page)).filter(|_| keeps_the_lab);
            }
        }
        self.page.advance(if self.clerk.is_asking() { 0.0 } else { seconds }, &self.preferences);
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let was_asking = self.clerk.is_asking();
        let opened = self.clerk.show(ui).map(Turn::Resume);
        if let Some(turn) = self.page.show(ui, &mut self.preferences, &mut self.clerk).or(opened) {
            self.next = Some(turn);
        }
        let is_busy = if self.clerk.is_asking() { !was_asking } else { self.page.is_busy() };
        if self.next.is_some() || is_busy {
            ui.ctx().request_repaint();
        }
    }
}

impl Drop for Front {
    /// After a panic the battle may be half way through a step, and the last autosave is better.
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.page.put_away();
        }
    }
}

impl Turn {
    /// `None` if there is no page to turn to.
    fn page(self, shelf: &Shelf, clerk: &mut Clerk) -> Option<Box<dyn Page>> {
        Some(match self {
            Self::Title => Box::new(Title::new(None, shelf)),
            Self::SetUp(fixture) => Box::new(Title::new(Some(fixture), shelf)),
            Self::Battle(fixture) => with_setup!(fixture.setup.clone(), |setup| {
                Box::new(Sitting::new(setup, fixture, shelf))
            }),
            Self::Resume(save) => resume(save, Docket::fresh(), shelf, clerk),
            Self::Continue(shelved) => {
                let (save, docket) = take_down(&shelved, clerk)?;
                resume(save, docket, shelf, clerk)
            }
            Self::Campaign(campaign) => Box::new(Headquarters::new(campaign, shelf.clone())),
            Self::Lab(fixture) => Box::new(Lab::new(fixture)),
            Self::Watch(fixture) => with_setup!(fixture.setup.clone(), |setup| {
                Box::new(Sitting::new(setup, fixture, shelf).for_the_lab())
            }),
            Self::Quit => return None,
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
            None => clerk.complain("This battle will not count", "Its campaign cannot be read, or is not waiting for it. It can be played on by itself"),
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
