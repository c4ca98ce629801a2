//! A battle being played at the screen: who may see what, and what it is waiting for.

mod counsel;
mod delegation;
pub mod guide;
pub mod hand;
mod keeping;
mod layout;
mod outside;
pub mod panels;
mod play;
pub mod playback;
pub mod review;
#[cfg(test)]
mod tests;
pub mod thinking;
mod undo;

use std::sync::Arc;

use self::{
    counsel::Advice,
    guide::{Guide, Lesson},
    hand::Hand,
    panels::dispatches::Entry,
    playback::Playback,
    review::Review,
    thinking::Thinking,
    undo::Undo,
};
use super::{
    app::leaving::Unsaved,
    desks::{Desk, Intent, Pause, Playable},
    table_view::{
        scene::{self, Figure, TableScene},
        surface::Surface,
        viewport::Viewport,
    },
};
use crate::{
    opponent::Staff,
    record::{
        AutosaveId, Autosaver, BattleConfig, History, Involvement, Position, Preferences, Save,
        Storage,
    },
    table::{CommandId, PerSide, Side},
    umpire::{Battle, Decision, Event, Secrecy, Setup, Unsound, View, Viewer},
};

/// What the battle is waiting for.
#[derive(Clone, Debug, PartialEq)]
pub enum Wait {
    /// Nothing: it is playing.
    Playing,
    /// A yes or no, in the open, to a secret decision.
    Offer(Side),
    Curtain(Side),
    /// A saved hot-seat battle has been opened, and is not yet shown.
    DustSheet,
    Answer(Side),
    Pause(Pause),
    /// A battle between computers has been stopped.
    Stopped,
    Over,
}

/// What the players are doing. The battle stands still unless they are playing it.
enum Mode<R: Playable> {
    Play,
    Hand(Hand),
    Review(Box<Review<R>>),
}

/// How the battle goes on while nobody is being asked anything.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Pacing {
    Shown,
    /// With nothing played back, up to the next question or the result.
    Skipping,
    /// Until there is something to play back, and then it pauses.
    Stepping,
}

pub struct BattlePage<R: Playable> {
    config: BattleConfig,
    battle: Battle<R>,
    staff: Staff<R>,
    history: History<R>,
    undo: Undo<R>,
    autosaver: Autosaver<R>,
    /// The last autosave, and whether anything has happened since.
    autosaved: Position<R>,
    is_unsaved: bool,
    involvement: Involvement,
    /// The orders that a save had begun, until their player is asked for them.
    begun: Option<String>,
    /// Why those could not be taken up, until he has been told.
    unsound_draft: Option<Unsound>,
    /// The desk's draft, as it was when it was last looked at.
    noted_draft: Option<String>,
    /// The turn that the player would rewind to, while he is asked about the battle as it stands.
    rewinding: Option<(u16, Unsaved)>,
    mode: Mode<R>,
    intents: Vec<Intent<R>>,
    wait: Wait,
    /// In hot-seat play, the side that has the screen to itself.
    alone: Option<Side>,
    marching_on: PerSide<bool>,
    resolving: bool,
    pacing: Pacing,
    /// Play waits for an opponent's thinking, but not for an adviser's.
    thinking: Option<Thinking>,
    advice: Option<Advice>,
    /// The command whose objective the player is picking.
    aiming: Option<CommandId>,
    view: View<R>,
    at_rest: Vec<Figure>,
    playback: Option<Playback>,
    log: Vec<Entry<R>>,
    /// How much of the log each side had been shown when it last had the screen to itself.
    read: PerSide<usize>,
    /// Where the camera was left by both players, and by each alone.
    cameras: (Viewport, PerSide<Option<Viewport>>),

    /// There is one only in a lesson.
    guide: Option<Guide>,
    desk: R::Desk,
    surface: Surface,
    panels: panels::State,
    scene: TableScene,
}

impl<R: Playable> BattlePage<R> {
    pub fn new(setup: Arc<Setup<R>>, config: BattleConfig, storage: &Storage) -> Self {
        Self::seat(
            Save::begin(setup, config),
            Autosaver::new(storage.autosaves(), AutosaveId::fresh()),
        )
    }

    /// Whoever opens a hot-seat battle may not be the player whose turn it is.
    pub fn resume(save: Save<R>, autosaver: Autosaver<R>) -> Self {
        let mut page = Self::seat(save, autosaver);
        if page.config.is_hot_seat() && page.battle.verdict().is_none() {
            page.wait = match page.battle.decision() {
                Some(Decision { side, secrecy: Secrecy::Secret }) => Wait::Curtain(side),
                Some(Decision { side, secrecy: Secrecy::SecretIfTaken })
                    if page.begun.is_some() =>
                {
                    Wait::Curtain(side)
                }
                _ => Wait::DustSheet,
            };
        }
        page
    }

    fn seat(save: Save<R>, autosaver: Autosaver<R>) -> Self {
        let ((mut battle, staff), scene) = (save.resume(), TableScene::bare(&save.setup));
        let Save { config, now, history, involvement, begun, .. } = save;
        let mut page = Self {
            view: battle.view(Viewer::Both),
            battle,
            staff,
            guide: Lesson::being(&config).map(Guide::new),
            config,
            autosaver,
            undo: Undo::default(),
            autosaved: now.clone(),
            is_unsaved: false,
            involvement: involvement.max(Involvement::Watched),
            begun,
            unsound_draft: None,
            noted_draft: None,
            rewinding: None,
            mode: Mode::Play,
            intents: Vec::new(),
            wait: Wait::Playing,
            alone: None,
            marching_on: PerSide::default(),
            resolving: false,
            pacing: Pacing::Shown,
            thinking: None,
            advice: None,
            aiming: None,
            at_rest: Vec::new(),
            playback: None,
            log: Vec::new(),
            read: PerSide([history.events.len(); 2]),
            history,
            cameras: (scene.viewport, PerSide::default()),
            desk: R::Desk::recalling(now.memories),
            surface: Surface::new(scene.viewport),
            panels: panels::State::default(),
            scene,
        };
        page.look_again();
        page.write_up_log();
        page
    }

    pub fn view(&self) -> &View<R> {
        &self.view
    }

    fn look(&mut self) {
        let viewer = match self.config.humans()[..] {
            [solo] => Viewer::Side(solo),
            _ => self.alone.map_or(Viewer::Both, Viewer::Side),
        };
        self.view = self.battle.view(viewer);
        (self.thinking, self.advice, self.aiming) = (None, None, None);
        self.at_rest = scene::figures(&self.view);
    }

    /// Looks, and clears the desk for what is seen.
    fn look_again(&mut self) {
        self.look();
        self.desk.clear(&self.view, matches!(self.wait, Wait::Answer(_)));
        if let Wait::Answer(side) = self.wait {
            self.entrust(&Vec::from_iter(
                self.staff.intentions()[side].delegations.keys().copied(),
            ));
        }
        self.noted_draft = self.desk.begun();
    }

    /// Makes the log agree with the history, which has either grown or been cut short.
    fn write_up_log(&mut self) {
        let events = &self.history.events;
        self.log.truncate(events.len());
        let tell = |event: &Arc<_>| Entry {
            event: Arc::clone(event),
            telling: Event::tell(event, &self.view.setup),
        };
        self.log.extend(events[self.log.len()..].iter().map(tell));
    }

    /// Gives the screen to one player, or back to both. Nothing of one's stays for the other to
    /// see.
    fn hand_over(&mut self, to: Option<Side>) {
        match self.alone {
            Some(side) => {
                (self.cameras.1[side], self.read[side]) =
                    (Some(self.surface.camera.viewport), self.log.len())
            }
            None => self.cameras.0 = self.surface.camera.viewport,
        }
        let camera = to.and_then(|side| self.cameras.1[side]).unwrap_or(self.cameras.0);
        self.surface = Surface::new(camera.framed(self.surface.camera.viewport.frame()));
        self.panels.forget_viewer();
        self.desk.select(None);
        self.undo.bar();
        self.alone = to;
    }

    /// Enters the latest events in the history and the log, and returns the index of the first.
    fn chronicle(&mut self) -> usize {
        let fresh = self.history.events.len();
        self.history.keep_up(&mut self.battle, &self.staff, || self.desk.memories());
        self.write_up_log();
        self.undo.follow(&self.battle, &self.history.events[fresh..]);
        fresh
    }

    fn is_free_to_play(&self) -> bool {
        let is_held = self.playback.is_some() || self.thinking.is_some() || self.aiming.is_some();
        matches!(self.mode, Mode::Play) && self.wait == Wait::Playing && !is_held
    }

    fn advance(&mut self, seconds: f32, preferences: &Preferences) {
        self.playback.take_if(|playback| !playback.play(preferences.speed.of(seconds)));
        self.undo.watch(self.desk.revisions());
        std::mem::take(&mut self.intents).into_iter().for_each(|intent| self.act_on(intent));
        self.consult(preferences.advice);
        while self.is_free_to_play() {
            self.play(preferences);
            self.playback.take_if(|_| self.pacing == Pacing::Skipping);
            if self.pacing == Pacing::Stepping && self.playback.is_some() {
                self.wait = Wait::Stopped;
            }
        }
        if self.wait != Wait::Playing {
            self.pacing = Pacing::Shown;
        }
        self.autosave_if_due();
        self.compose_scene(seconds, preferences);
    }

    fn compose_scene(&mut self, seconds: f32, preferences: &Preferences) {
        self.scene.palette = preferences.palette;
        let camera = &mut self.surface.camera;
        let follows = preferences.follow_combats
            && !preferences.always_resolve
            && matches!(self.mode, Mode::Play);
        camera.follow(R::Desk::scene(&self.view, camera.viewport.frame()).filter(|_| follows));
        self.scene.viewport = camera.advance(self.scene.viewport, preferences.speed.of(seconds));
        if let Mode::Review(review) = &mut self.mode {
            return review.advance(preferences.speed.of(seconds), &mut self.scene);
        }
        self.scene.figures = match &self.playback {
            Some(playback) => playback.figures(&self.at_rest),
            None => self.at_rest.clone(),
        };
        // A zone keeps its old shape until its troops have finished moving.
        if self.playback.is_none() || self.scene.figures == self.at_rest {
            self.scene.show_zones(self.desk.marks(&self.view), preferences);
        }
    }
}
