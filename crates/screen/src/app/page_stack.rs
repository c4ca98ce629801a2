//! What the window is showing: the title screen, a battle, a campaign, the lab or the editor.
//!
//! The lab and the editor stay as they are under a battle that is opened from them. Going anywhere
//! else asks each open page whether it may be left.

use std::path::Path;

use bevy::{prelude::*, window::WindowCloseRequested};
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{LayerId, Ui, UiBuilder},
};
use galloper_play::record::{Preferences, Storage};

pub use super::navigate::{Navigate, open_autosave};
use super::{
    access,
    file_dialogs::FileDialogs,
    leaving::{Reply, Unsaved},
    opening,
    settings::{Handling, Settings, Showing},
    window::{Clock, Closing, Interruption},
};
use crate::{FrameStep, pages::title::Title, table_view::scene::TableScene, widgets::theme};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, advance.in_set(FrameStep::Play))
        .add_systems(EguiPrimaryContextPass, show);
}

pub trait Page: Send + Sync {
    /// Does what the player has asked for, and lets so many seconds pass.
    fn advance(&mut self, seconds: f32, preferences: &Preferences);

    /// Shows the panels, and says if the player wants another page.
    fn show(
        &mut self,
        ui: &mut Ui,
        preferences: &mut Preferences,
        dialogs: &mut FileDialogs,
    ) -> Option<Navigate>;

    fn scene(&self) -> &TableScene;

    /// Whether it will change without the player's doing anything more.
    fn is_busy(&self) -> bool;

    #[cfg(test)]
    fn is_thinking(&self) -> bool {
        false
    }

    /// Its own part of the list of keys.
    fn handling(&self) -> Handling {
        Handling::plain()
    }

    /// Every name that it may show which a player has written.
    fn names(&self) -> Vec<&str> {
        Vec::new()
    }

    /// Says whether it has taken a file that has been chosen or dropped. If not, that is opened.
    fn takes(&mut self, _: &Path) -> bool {
        false
    }

    /// Gets whatever it has onto the disk, for it is about to be left. Returns what it could not.
    fn put_away(&mut self, _: &Navigate) -> Vec<Unsaved> {
        Vec::new()
    }

    /// Leaves a battle that it has open within it, and says whether it had one.
    fn close_battle(&mut self) -> bool {
        false
    }

    /// Says whether it may be left. If not, it asks the player, and may ask to leave again.
    fn lets_go(&mut self, _: &Navigate) -> bool {
        true
    }

    /// What it is, to a page that is opened on top of it.
    fn home(&self) -> Home {
        Home::Title
    }

    /// Tells it where [`Navigate::Title`] leads.
    fn lies_over(&mut self, _: Home) {}
}

/// The page that another has been opened from, and goes back to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Home {
    #[default]
    Title,
    Lab,
    Editor,
}

impl Home {
    pub fn way_back(self) -> &'static str {
        match self {
            Self::Title => "Title screen",
            Self::Lab => "Back to the lab",
            Self::Editor => "Back to the editor",
        }
    }
}

#[derive(Resource)]
pub struct PageStack {
    page: Box<dyn Page>,
    /// The pages under it, from the bottom up.
    parked: Vec<Box<dyn Page>>,
    /// A page finds out where its table goes by being shown once, so that once is not seen.
    is_laid_out: bool,
    next: Option<Navigate>,
    leaving: Option<Leaving>,
    pub settings: Settings,
    storage: Storage,
    pub dialogs: FileDialogs,
    pub closing: Option<Closing>,
}

/// A change of page that waits until the player has said what is to become of each piece of unsaved work.
struct Leaving {
    next: Navigate,
    unsaved: Vec<Unsaved>,
}

impl PageStack {
    pub fn new(first: Navigate, storage: Storage) -> Self {
        let mut dialogs = FileDialogs::new(&storage);
        let page = first
            .page(&storage, &mut dialogs)
            .unwrap_or_else(|| Box::new(Title::new(None, &storage)));
        Self {
            page,
            parked: Vec::new(),
            is_laid_out: false,
            next: None,
            leaving: None,
            settings: Settings::on(&storage, &mut dialogs),
            storage,
            dialogs,
            closing: None,
        }
    }

    pub fn scene(&self) -> &TableScene {
        self.page.scene()
    }

    #[cfg(test)]
    pub fn is_thinking(&self) -> bool {
        self.page.is_thinking()
    }

    pub fn ask_for(&mut self, next: Navigate) {
        self.next = Some(next);
    }

    pub fn advance(&mut self, seconds: f32) {
        if let Some(next) = self.next.take() {
            self.try_to_leave(next);
        }
        if let Some(leaving) = self.leaving.take_if(|leaving| leaving.unsaved.is_empty()) {
            self.leave(leaving.next);
        }
        self.settings.keep(&mut self.dialogs);
        let seconds = if self.is_asking() { 0.0 } else { seconds };
        self.page.advance(seconds, &self.settings.preferences);
    }

    fn is_asking(&self) -> bool {
        self.dialogs.is_asking() || self.leaving.is_some()
    }

    /// Every way out of a page comes through here, so none loses work unasked.
    fn try_to_leave(&mut self, next: Navigate) {
        self.leaving = None;
        if !matches!(next, Navigate::Visit(_)) && !self.page.lets_go(&next) {
            return;
        }
        let mut unsaved = self.page.put_away(&next);
        unsaved.retain(|work| !self.dialogs.has_written(&work.text));
        if unsaved.is_empty() {
            self.leave(next);
        } else {
            self.leaving = Some(Leaving { next, unsaved });
        }
    }

    fn leave(&mut self, next: Navigate) {
        let is_a_visit = matches!(next, Navigate::Visit(_));
        self.is_laid_out = false;
        if matches!(next, Navigate::Title) && self.page.close_battle() {
            return;
        }
        // Any page that is not opened from this one takes the place of all that are open.
        if !is_a_visit
            && !matches!(next, Navigate::Deployed(_))
            && let Some(under) = self.parked.pop()
        {
            self.page = under;
            if !matches!(next, Navigate::Title) {
                self.try_to_leave(next);
            }
            return;
        }
        if let Navigate::Quit(closing) = next {
            self.closing = Some(closing);
        }
        if let Some(page) = next.page(&self.storage, &mut self.dialogs) {
            let left = std::mem::replace(&mut self.page, page);
            if is_a_visit {
                self.parked.push(left);
                self.dialogs.hush();
            }
            self.page.lies_over(self.parked.last().map_or(Home::Title, |under| under.home()));
        }
    }

    fn ask_before_leaving(&mut self, ui: &Ui) {
        let Some(leaving) = &mut self.leaving else { return };
        let Some(unsaved) = leaving.unsaved.first() else { return };
        match unsaved.ask(ui.ctx(), "Leave", &mut self.dialogs) {
            Some(Reply::Go) => _ = leaving.unsaved.remove(0),
            Some(Reply::Stay) => self.leaving = None,
            None => return,
        }
        ui.ctx().request_repaint();
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let was_asking = self.dialogs.is_asking();
        // The file dialogs and the editor show what is in a file, so they show it as it is.
        Showing::default().apply(ui.ctx());
        let chosen = self.dialogs.show(ui).filter(|path| !self.page.takes(path));
        let opened = chosen.and_then(|path| {
            let opened = opening::of_file(
                &path,
                self.page.home() == Home::Editor,
                &self.storage,
                &mut self.dialogs,
            );
            opened.map_err(|cause| self.dialogs.complain("It cannot be opened", cause)).ok()?
        });
        if self.page.home() != Home::Editor {
            Showing::new(&self.settings.preferences, || self.page.names()).apply(ui.ctx());
        }
        let next = self.page.show(ui, &mut self.settings.preferences, &mut self.dialogs);
        self.next = next.or(opened).or(self.next.take());
        self.settings.show(ui, || self.page.handling());
        Showing::default().apply(ui.ctx());
        self.ask_before_leaving(ui);
        if !std::mem::replace(&mut self.is_laid_out, true) {
            ui.ctx().debug_painter().rect_filled(ui.ctx().viewport_rect(), 0, theme::ROOM);
            ui.ctx().request_repaint();
        }
        let is_busy = if self.dialogs.is_asking() {
            !was_asking
        } else {
            self.leaving.is_none() && self.page.is_busy()
        };
        if self.next.is_some() || is_busy {
            ui.ctx().request_repaint();
        }
    }
}

impl Drop for PageStack {
    /// After a panic the battle may be half way through a step, and the last autosave is better.
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.page.put_away(&Navigate::Quit(Closing::Asked));
        }
    }
}

fn advance(
    mut pages: ResMut<PageStack>,
    clock: Res<Clock>,
    mut interruption: ResMut<Interruption>,
    mut closes: MessageReader<WindowCloseRequested>,
    mut exits: MessageWriter<AppExit>,
) {
    if closes.read().count() > 0 {
        pages.ask_for(Navigate::Quit(Closing::Asked));
    }
    let is_interrupted = interruption.has_just_come();
    if is_interrupted {
        pages.ask_for(Navigate::Quit(Closing::Interrupted));
    }
    pages.advance(clock.step().as_secs_f32());
    match (pages.closing, &pages.leaving) {
        (Some(Closing::Asked), _) => _ = exits.write(AppExit::Success),
        (Some(Closing::Interrupted), _) => _ = exits.write(Interruption::exit()),
        (None, Some(Leaving { unsaved, .. })) if is_interrupted => {
            for work in unsaved {
                eprintln!("{}.", work.cause);
            }
            eprintln!("The window offers another place. Press Ctrl-C again to lose it.");
        }
        (None, Some(_)) => {}
        (None, None) => interruption.forget(),
    }
}

fn show(
    mut contexts: EguiContexts,
    mut pages: ResMut<PageStack>,
    mut dressed_for: Local<Option<u64>>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let dressed_in = *dressed_for.get_or_insert_with(|| {
        theme::install(context);
        access::install(context);
        context.cumulative_frame_nr()
    });
    // New fonts come into use on the next frame.
    if dressed_in == context.cumulative_frame_nr() {
        context.request_repaint();
        return Ok(());
    }
    let whole = UiBuilder::new().layer_id(LayerId::background()).max_rect(context.viewport_rect());
    pages.show(&mut Ui::new(context.clone(), "window".into(), whole));
    Ok(())
}
