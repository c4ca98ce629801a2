//! A battle being played at the screen: who may see what, and when it moves on.

mod keeping;
mod layout;
mod outside;
#[cfg(test)]
mod tests;
mod undo;

use std::sync::Arc;

use self::undo::Undo;
use super::{
    desk::{Desk, Intent, Pause, Playable, Target},
    hand::Hand,
    lens::Lens,
    panels::{self, dispatches::Entry},
    playback::Playback,
    preferences::Preferences,
    review::Review,
    surface::Surface,
    tableau::{self, Figure, Tableau},
};
use crate::{
    opponent::{Computer, Player, Staff},
    record::{Docket, Fixture, Habit, History, Save, Scribe, Shelf},
    table::{PerSide, Piece, Side},
    umpire::{Battle, Decision, Event, Secrecy, Setup, View, Viewer},
};

/// The least time for which the end of a combat stays on screen.
const LINGER: f32 = 1.4;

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

pub struct Sitting<R: Playable> {
    fixture: Fixture,
    battle: Battle<R>,
    staff: Staff<R>,
    history: History<R>,
    undo: Undo<R>,
    scribe: Scribe<R>,
    /// The turn and phase of the last autosave, and whether anything has happened since.
    autosaved: (u16, usize),
    is_unsaved: bool,
    mode: Mode<R>,
    intents: Vec<Intent<R>>,
    wait: Wait,
    /// In hot-seat play, the side that has the screen to itself.
    alone: Option<Side>,
    marching_on: PerSide<bool>,
    resolving: bool,

    view: View<R>,
    at_rest: Vec<Figure>,
    playback: Option<Playback>,
    log: Vec<Entry<R>>,
    /// How much of the log each side had been shown when it last had the screen to itself.
    read: PerSide<usize>,
    /// Where the camera was left by both players, and by each alone.
    cameras: (Lens, PerSide<Option<Lens>>),

    desk: R::Desk,
    surface: Surface,
    panels: panels::State,
    tableau: Tableau,
}

impl<R: Playable> Sitting<R> {
    pub fn new(setup: Arc<Setup<R>>, fixture: Fixture, shelf: &Shelf) -> Self {
        Self::seat(Save::begin(setup, fixture), Scribe::new(shelf.autosaves(), Docket::fresh()))
    }

    /// Whoever opens a hot-seat battle may not be the player whose turn it is.
    pub fn resume(save: Save<R>, scribe: Scribe<R>) -> Self {
        let mut sitting = Self::seat(save, scribe);
        if sitting.fixture.is_hot_seat() && sitting.battle.verdict().is_none() {
            sitting.wait = match sitting.battle.decision() {
                Some(Decision { side, secrecy: Secrecy::Secret }) => Wait::Curtain(side),
                _ => Wait::DustSheet,
            };
        }
        sitting
    }

    fn seat(save: Save<R>, scribe: Scribe<R>) -> Self {
        let ((mut battle, staff), tableau) = (save.resume(), Tableau::bare(&save.setup));
        let Save { fixture, now, history, .. } = save;
        let mut sitting = Self {
            view: battle.view(Viewer::Both),
            battle,
            staff,
            fixture,
            scribe,
            undo: Undo::default(),
            autosaved: (now.turn(), now.snapshot.clock.phase),
            is_unsaved: false,
            mode: Mode::Play,
            intents: Vec::new(),
            wait: Wait::Playing,
            alone: None,
            marching_on: PerSide::default(),
            resolving: false,
            at_rest: Vec::new(),
            playback: None,
            log: Vec::new(),
            read: PerSide([history.events.len(); 2]),
            history,
            cameras: (tableau.lens, PerSide::default()),
            desk: R::Desk::recalling(now.memories),
            surface: Surface::new(tableau.lens),
            panels: panels::State::default(),
            tableau,
        };
        sitting.look_again();
        sitting.write_up_log();
        sitting
    }

    pub fn view(&self) -> &View<R> {
        &self.view
    }

    fn look(&mut self) {
        let viewer = match self.fixture.humans()[..] {
            [solo] => Viewer::Side(solo),
            _ => self.alone.map_or(Viewer::Both, Viewer::Side),
        };
        self.view = self.battle.view(viewer);
        self.at_rest = tableau::figures(&self.view);
    }

    /// Looks, and clears the desk for what is seen.
    fn look_again(&mut self) {
        self.look();
        self.desk.clear(&self.view, matches!(self.wait, Wait::Answer(_)));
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
                    (Some(self.surface.camera.lens), self.log.len())
            }
            None => self.cameras.0 = self.surface.camera.lens,
        }
        let camera = to.and_then(|side| self.cameras.1[side]).unwrap_or(self.cameras.0);
        self.surface = Surface::new(camera.framed(self.surface.camera.lens.frame()));
        self.panels.forget_viewer();
        self.desk.select(None);
        self.undo.bar();
        self.alone = to;
    }

    fn act_in_play(&mut self, intent: Intent<R>) {
        match (intent, &self.wait) {
            (Intent::Answer(answer), Wait::Answer(_) | Wait::Offer(_)) => {
                self.note_for_undo();
                self.answer(answer);
            }
            (Intent::MarchOn, &(Wait::Answer(side) | Wait::Offer(side))) => {
                self.note_for_undo();
                self.marching_on[side] = true;
                self.answer(R::Desk::DECLINE);
            }
            (Intent::Advise, Wait::Answer(_)) => {
                if let Some(advice) = self.computers_answer(Computer::Colonel) {
                    self.desk.advise(advice, &self.view);
                }
            }
            (Intent::DrawCurtain, &Wait::Offer(side)) => self.wait = Wait::Curtain(side),
            (Intent::LiftCurtain, &Wait::Curtain(side)) => self.ask(side, true),
            (Intent::LiftCurtain, Wait::DustSheet) => self.wait = Wait::Playing,
            (Intent::Stop, Wait::Playing) if self.fixture.humans().is_empty() => {
                self.wait = Wait::Stopped
            }
            (Intent::Stop, _) => self.marching_on = PerSide::default(),
            (Intent::Proceed, Wait::Stopped) => self.wait = Wait::Playing,
            (Intent::Proceed, Wait::Pause(_)) => self.step(),
            (Intent::Proceed, Wait::Playing) if R::Desk::pause(&self.view).is_some() => self.step(),
            (Intent::Resolve, _) if R::Desk::is_fighting(&self.view) => {
                (self.resolving, self.playback, self.wait) = (true, None, Wait::Playing);
            }
            (Intent::Skip | Intent::Finish, _) => self.playback = None,
            (Intent::Point(target), _) => self.point_at(target),
            (Intent::Drag(drag), Wait::Answer(_)) => self.desk.drag(drag),
            (Intent::TakeBack, Wait::Answer(_)) => self.desk.take_back(),
            (Intent::Deselect, _) => self.desk.select(None),
            // A second click, on a button that the first has already put away.
            _ => {}
        }
    }

    fn point_at(&mut self, target: Target) {
        let target = Target { piece: target.piece.map(|piece| self.body_of(piece)), ..target };
        if matches!(self.wait, Wait::Answer(_)) && self.desk.click(target, &self.view) {
            return;
        }
        self.desk.select(target.piece);
        let picked_in_a_panel = target.piece.filter(|_| target.spot.is_none());
        let figure =
            picked_in_a_panel.and_then(|piece| self.at_rest.iter().find(|f| f.belongs_to(piece)));
        if let Some(figure) = figure {
            self.surface.camera.glide_to(self.surface.camera.lens.showing(figure.at));
        }
    }

    fn computers_answer(&mut self, computer: Computer) -> Option<R::Answer> {
        self.staff.answer(computer, &*self.battle.question()?)
    }

    fn ask(&mut self, side: Side, in_private: bool) {
        if in_private {
            self.hand_over(Some(side));
        }
        self.wait = Wait::Answer(side);
        self.look_again();
    }

    fn answer(&mut self, answer: R::Answer) {
        // The desk shows any refusal while the answer is being written, so one here needs no words.
        if self.battle.answer(answer).is_ok() {
            if self.alone.is_some() {
                self.hand_over(None);
            }
            self.witness();
        }
    }

    fn step(&mut self) {
        self.battle.step();
        self.witness();
    }

    /// Takes in what a step has done, and begins to play it back.
    fn witness(&mut self) {
        let before = std::mem::take(&mut self.at_rest);
        self.wait = Wait::Playing;
        self.look_again();
        self.is_unsaved |= self.battle.clock().decisions_made > 0;
        let fresh = self.chronicle();

        let mut seen = Vec::new();
        for Entry { event, telling } in &self.log[fresh..] {
            seen.extend(event.is_known_to(self.view.viewer).then(|| Event::clone(event)));
            for side in Side::BOTH {
                self.marching_on[side] &= !(telling.news && event.is_known_to(Viewer::Side(side)));
            }
        }
        let mut seconds = self.desk.witness(&seen);
        if !R::Desk::is_fighting(&self.view) {
            self.resolving = false;
        } else if R::Desk::pause(&self.view).is_some_and(|pause| pause.is_last) {
            seconds = LINGER;
        } else if self.resolving {
            seconds = 0.0;
        }
        let motions = seen.iter().filter_map(|event| R::motion(event.ruling()?));
        let paths = motions.map(|motion| (motion.piece, motion.path.clone())).collect();
        self.playback = (seconds > 0.0).then(|| Playback::new(before, paths, seconds));
    }

    /// Enters the latest events in the history and the log, and returns the index of the first.
    fn chronicle(&mut self) -> usize {
        let fresh = self.history.events.len();
        self.history.keep_up(&mut self.battle, &self.staff, || self.desk.memories());
        self.write_up_log();
        self.undo.follow(&self.battle, &self.history.events[fresh..]);
        fresh
    }

    /// Does the next thing, or settles what to wait for.
    fn play(&mut self, preferences: &Preferences) {
        let resolves = preferences.always_resolve && R::Desk::is_fighting(&self.view);
        self.resolving |= resolves;
        let unattended = self.fixture.humans().is_empty() || resolves;
        match (self.battle.decision(), R::Desk::pause(&self.view)) {
            _ if self.battle.verdict().is_some() => self.wait = Wait::Over,
            (Some(decision), _) => self.decide(decision, preferences),
            (None, Some(pause)) if !unattended && (pause.is_last || !self.resolving) => {
                self.wait = Wait::Pause(pause);
            }
            (None, _) => self.step(),
        }
    }

    fn decide(&mut self, Decision { side, secrecy }: Decision, preferences: &Preferences) {
        self.undo.turn_to(side);
        let habit = self.desk.habit(&self.view);
        let computer = match self.fixture.players[side] {
            Player::Computer(computer) => Some(computer),
            Player::Human => {
                (self.resolving || habit == Habit::Delegate).then_some(Computer::Colonel)
            }
        };
        if let Some(answer) = computer.and_then(|computer| self.computers_answer(computer)) {
            self.battle.answer(answer).expect("a computer player's answer is legal");
            return self.witness();
        }
        let hot_seat = self.fixture.is_hot_seat();
        match secrecy {
            _ if habit == Habit::Decline => self.answer(R::Desk::DECLINE),
            Secrecy::SecretIfTaken if self.marching_on[side] => self.answer(R::Desk::DECLINE),
            Secrecy::Open => self.ask(side, false),
            _ if !hot_seat || !preferences.curtains => self.ask(side, hot_seat),
            Secrecy::Secret => self.wait = Wait::Curtain(side),
            Secrecy::SecretIfTaken => self.wait = Wait::Offer(side),
        }
    }

    fn advance(&mut self, seconds: f32, preferences: &Preferences) {
        self.playback.take_if(|playback| !playback.play(seconds * preferences.speed));
        // Between computers there is no next question to skip to, so only one step is skipped.
        let skips = self.intents.contains(if self.fixture.humans().is_empty() {
            &Intent::Finish
        } else {
            &Intent::Skip
        });
        self.undo.watch(self.desk.revisions());
        std::mem::take(&mut self.intents).into_iter().for_each(|intent| self.act_on(intent));
        while matches!(self.mode, Mode::Play)
            && self.wait == Wait::Playing
            && self.playback.is_none()
        {
            self.play(preferences);
            self.playback.take_if(|_| skips);
        }
        self.autosave_if_due();
        self.compose_tableau(seconds, preferences);
    }

    fn compose_tableau(&mut self, seconds: f32, preferences: &Preferences) {
        let camera = &mut self.surface.camera;
        let follows = preferences.follow_combats
            && !preferences.always_resolve
            && matches!(self.mode, Mode::Play);
        camera.follow(R::Desk::scene(&self.view, camera.lens.frame()).filter(|_| follows));
        self.tableau.lens = camera.advance(self.tableau.lens, seconds * preferences.speed);
        if let Mode::Review(review) = &mut self.mode {
            return review.advance(seconds * preferences.speed, &mut self.tableau);
        }
        self.tableau.figures = match &self.playback {
            Some(playback) => playback.figures(&self.at_rest),
            None => self.at_rest.clone(),
        };
        // A zone keeps its old shape until its troops have finished moving.
        if self.playback.is_none() || self.tableau.figures == self.at_rest {
            self.tableau.show_zones(self.desk.marks(&self.view), preferences);
        }
    }

    /// What a click on a piece picks: the command that it is part of, or else the piece itself.
    fn body_of(&self, piece: Piece) -> Piece {
        if R::Desk::MANNER.picks_units && matches!(piece, Piece::Unit(_)) {
            return piece;
        }
        self.at_rest.iter().find(|figure| figure.piece == piece).map_or(piece, |figure| figure.body)
    }
}
