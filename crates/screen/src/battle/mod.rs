//! A battle being played at the screen: who may see what, and what it is waiting for.

mod counsel;
mod delegation;
pub mod guide;
pub mod hand;
mod keeping;
mod layout;
mod log;
mod outside;
pub mod panels;
mod play;
pub mod playback;
mod recap;
pub mod review;
mod table;
#[cfg(test)]
mod tests;
pub mod thinking;
mod undo;
mod views;

use std::time::Duration;

use bevy::platform::time::Instant;
use galloper_core::{
    table::{CommandId, PerSide, Side},
    umpire::{Clock, Decision, DynView, Secrecy, Unsound, Viewer},
};
use galloper_play::{
    game::Game,
    record::{
        AutosaveId, Autosaver, BattleConfig, Involvement, Memory, Preferences, Save, Storage,
    },
};

use self::{
    counsel::Advising,
    guide::{Guide, Lesson},
    hand::Hand,
    log::ShownLog,
    playback::Playback,
    recap::Recap,
    review::Review,
    thinking::Thinking,
    undo::DeskUndo,
    views::Views,
};
use crate::{
    app::leaving::Unsaved,
    desks::{Desk, Intent, Pause, desk_for},
    table_view::{
        figures::{Figure, figures},
        scene::TableScene,
        surface::Surface,
        viewport::Viewport,
    },
};

/// Skipping stops for a frame after so long, so that the window stays live.
const LONGEST_SKIP: Duration = Duration::from_millis(150);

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
enum Mode {
    Play,
    Hand(Hand),
    Review(Box<Review>),
}

/// The battle at one moment, with the desk and the views that go with it.
type Shown<'a> = (&'a DynView, &'a dyn Desk, &'a Views);

impl Mode {
    /// A review shows another moment than the present.
    fn shown<'a>(&'a self, present: Shown<'a>) -> Shown<'a> {
        match self {
            Self::Review(review) => (&review.scene.view, &*review.scene.desk, &review.views),
            Self::Play | Self::Hand(_) => present,
        }
    }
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

pub struct BattlePage {
    config: BattleConfig,
    game: Box<dyn Game>,
    undo: DeskUndo,
    autosaver: Autosaver,
    /// When the last autosave was made, and what the players had left standing then.
    autosaved: (Clock, PerSide<Memory>),
    /// Whether anything has happened since.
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
    mode: Mode,
    intents: Vec<Intent>,
    wait: Wait,
    /// In hot-seat play, the side that has the screen to itself.
    alone: Option<Side>,
    marching_on: PerSide<bool>,
    resolving: bool,
    pacing: Pacing,
    /// Play waits for an opponent's thinking, but not for an adviser's.
    thinking: Option<Thinking>,
    advice: Option<Advising>,
    /// The command whose objective the player is picking.
    aiming: Option<CommandId>,
    view: DynView,
    at_rest: Vec<Figure>,
    playback: Option<Playback>,
    log: ShownLog,
    recap: Recap,
    /// In a fog each viewer has his own, for no two have seen the same turn.
    other_recaps: Vec<(Viewer, Recap)>,
    views: Views,
    /// Whether the camera has been turned on the armies, as it is when the battle opens.
    is_framed: bool,
    /// How many events there had been for each side when it last had the screen to itself.
    read: PerSide<usize>,
    /// Where the camera was left by both players, and by each alone.
    cameras: (Viewport, PerSide<Option<Viewport>>),

    /// There is one only in a lesson.
    guide: Option<Guide>,
    desk: Box<dyn Desk>,
    surface: Surface,
    panels: panels::State,
    scene: TableScene,
}

impl BattlePage {
    pub fn new(config: &BattleConfig, storage: &Storage) -> Self {
        let autosaver = Autosaver::new(storage.autosaves(), AutosaveId::fresh());
        Self::seat(config.begin().save(), autosaver)
    }

    /// Whoever opens a hot-seat battle may not be the player whose turn it is.
    pub fn resume(save: Save, autosaver: Autosaver) -> Self {
        let mut page = Self::seat(save, autosaver);
        if page.config.is_hot_seat() && page.game.verdict().is_none() {
            page.wait = match page.game.decision() {
                Some(Decision { side, secrecy: Secrecy::Secret }) => Wait::Curtain(side),
                Some(Decision { side, .. }) if page.game.is_fogged() => Wait::Curtain(side),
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

    fn seat(save: Save, autosaver: Autosaver) -> Self {
        let mut game = save.resume();
        let Save { config, involvement, begun, clock, .. } = save;
        let scene = TableScene::bare(&config.setup);
        let mut page = Self {
            view: game.view(Viewer::Both),
            desk: desk_for(config.setup.rules, game.memories().clone()),
            autosaved: (clock, game.memories().clone()),
            read: PerSide([game.events_so_far(); 2]),
            game,
            guide: Lesson::being(&config).map(Guide::new),
            config,
            autosaver,
            undo: DeskUndo::default(),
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
            log: ShownLog::default(),
            recap: Recap::default(),
            other_recaps: Vec::new(),
            views: Views::new(),
            is_framed: false,
            cameras: (scene.viewport, PerSide::default()),
            surface: Surface::new(scene.viewport),
            panels: panels::State::default(),
            scene,
        };
        page.look_again();
        page
    }

    pub fn view(&self) -> &DynView {
        &self.view
    }

    fn look(&mut self) {
        let is_fogged = self.game.is_fogged();
        let viewer = match self.config.humans()[..] {
            [] if is_fogged => Viewer::Umpire,
            _ if is_fogged && self.game.verdict().is_some() => Viewer::Umpire,
            [solo] => Viewer::Side(solo),
            _ => self.alone.map_or(Viewer::Both, Viewer::Side),
        };
        if is_fogged && viewer != self.view.viewer {
            let own = self.other_recaps.extract_if(.., |(whose, _)| *whose == viewer).last();
            let last = std::mem::replace(&mut self.recap, own.map(|it| it.1).unwrap_or_default());
            self.other_recaps.push((self.view.viewer, last));
        }
        self.view = self.game.view(viewer);
        self.log.keep_up(&*self.game, viewer);
        self.thinking = None;
        self.advice = None;
        self.aiming = None;
        self.at_rest = figures(&self.view);
        self.recap.keep_up(&self.view, &self.log);
    }

    /// Looks, and clears the desk for what is seen.
    fn look_again(&mut self) {
        self.look();
        self.desk.clear(&self.view, matches!(self.wait, Wait::Answer(_)));
        self.game.remember(self.desk.memories());
        if let Wait::Answer(side) = self.wait {
            let delegated = Vec::from_iter(self.game.intentions(side).delegations.keys().copied());
            self.entrust(&delegated);
            self.desk.bar_undo();
        }
        self.noted_draft = self.desk.begun();
    }

    /// Gives the screen to one player, or back to both. Nothing of one's stays for the other to
    /// see.
    fn hand_over(&mut self, to: Option<Side>) {
        match self.alone {
            Some(side) => {
                self.cameras.1[side] = Some(self.surface.camera.viewport);
                self.read[side] = self.log.events_read();
            }
            None => self.cameras.0 = self.surface.camera.viewport,
        }
        let camera = to.and_then(|side| self.cameras.1[side]).unwrap_or(self.cameras.0);
        self.surface = Surface::new(camera.framed(self.surface.camera.viewport.frame()));
        self.panels.forget_viewer();
        self.desk.select(None);
        self.game.bar_undo();
        self.alone = to;
    }

    fn is_free_to_play(&self) -> bool {
        let is_held = self.playback.is_some() || self.thinking.is_some() || self.aiming.is_some();
        matches!(self.mode, Mode::Play) && self.wait == Wait::Playing && !is_held
    }

    fn is_skipping(&self) -> bool {
        self.pacing == Pacing::Skipping && self.is_free_to_play()
    }

    fn advance(&mut self, seconds: f32, preferences: &Preferences) {
        self.playback.take_if(|playback| !playback.play(preferences.speed.of(seconds)));
        self.watch_the_draft();
        for intent in std::mem::take(&mut self.intents) {
            self.act_on(intent);
        }
        self.consult(preferences.advice);
        let begun = Instant::now();
        while self.is_free_to_play() && !(self.is_skipping() && begun.elapsed() > LONGEST_SKIP) {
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
        self.recap.tell(&self.view, &self.log);
        self.compose_scene(seconds, preferences);
    }

    fn compose_scene(&mut self, seconds: f32, preferences: &Preferences) {
        self.scene.palette = preferences.palette;
        let camera = &mut self.surface.camera;
        let follows = preferences.follow_combats
            && !preferences.always_resolve
            && matches!(self.mode, Mode::Play);
        camera.follow(self.desk.scene(&self.view, camera.viewport.frame()).filter(|_| follows));
        self.scene.viewport = camera.advance(self.scene.viewport, preferences.speed.of(seconds));
        if let Mode::Review(review) = &mut self.mode {
            return review.advance(preferences.speed.of(seconds), &self.surface, &mut self.scene);
        }
        self.scene.figures = match &self.playback {
            Some(playback) => playback.figures(&self.at_rest),
            None => self.at_rest.clone(),
        };
        // A view keeps its old shape until the troops have finished moving.
        if self.playback.is_none() || !self.is_moving() {
            let has_acted = self.desk.revisions().back > 0 || self.surface.is_dragging();
            let is_told = self.wait != Wait::Playing && !has_acted;
            let traces = if is_told { &self.recap.marks[..] } else { &[] };
            self.views.update(&self.view, &mut *self.desk, &self.surface, traces);
            self.views.lay_on(&mut self.scene);
            self.scene.litter = self.recap.litter();
        }
    }

    fn is_moving(&self) -> bool {
        let places = |it: &Figure| (it.at, it.facing);
        self.scene.figures.iter().map(places).ne(self.at_rest.iter().map(places))
    }
}
