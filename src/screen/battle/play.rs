//! The course of play: who is asked what, and how each step is shown.

use super::{
    BattlePage, Pacing, Wait, counsel::Advice, panels::dispatches::Entry, playback::Playback,
};
use crate::{
    opponent::{Computer, Player},
    record::{Habit, Preferences},
    screen::desks::{Desk, Intent, Playable, Target},
    table::{PerSide, Piece, Side},
    umpire::{Decision, Event, Secrecy, Viewer},
};

/// The least time for which the end of a combat stays on screen.
const LINGER: f32 = 1.4;

impl<R: Playable> BattlePage<R> {
    pub(super) fn act_in_play(&mut self, intent: Intent<R>) {
        match (intent, &self.wait) {
            (Intent::Deselect | Intent::TakeBack, _) if self.aiming.is_some() => self.aiming = None,
            (Intent::Answer(answer), Wait::Answer(_)) => {
                self.note_for_undo();
                self.answer(answer);
            }
            (Intent::Answer(_), Wait::Offer(_)) => {
                self.note_for_undo();
                self.decline();
            }
            (Intent::MarchOn, &(Wait::Answer(side) | Wait::Offer(side))) => {
                self.note_for_undo();
                self.marching_on[side] = true;
                self.decline();
            }
            (Intent::Advise, Wait::Answer(_)) => self.advice = Some(Advice::Awaited),
            (Intent::DelegationChange(commission), _) => self.commission(commission),
            (Intent::DrawCurtain, &Wait::Offer(side)) => self.wait = Wait::Curtain(side),
            (Intent::LiftCurtain, &Wait::Curtain(side)) => self.ask(side, true),
            (Intent::LiftCurtain, Wait::DustSheet) => self.wait = Wait::Playing,
            (Intent::Stop, Wait::Playing) if self.config.humans().is_empty() => {
                self.wait = Wait::Stopped
            }
            (Intent::Stop, _) => self.marching_on = PerSide::default(),
            (Intent::Proceed, Wait::Stopped) => self.wait = Wait::Playing,
            (Intent::Proceed, Wait::Pause(_)) => self.step(),
            (Intent::Proceed, Wait::Playing) if R::Desk::pause(&self.view).is_some() => self.step(),
            (Intent::Resolve, _) if R::Desk::is_fighting(&self.view) => {
                (self.resolving, self.playback, self.wait) = (true, None, Wait::Playing);
            }
            (Intent::Skip, Wait::Playing) | (Intent::Finish, Wait::Playing | Wait::Stopped) => {
                (self.pacing, self.playback, self.wait) = (Pacing::Skipping, None, Wait::Playing);
            }
            (Intent::Step, Wait::Playing | Wait::Stopped) => {
                (self.pacing, self.playback, self.wait) = (Pacing::Stepping, None, Wait::Playing);
            }
            (Intent::Point(target), _) => self.point_at(target),
            (Intent::Drag(drag), Wait::Answer(_)) => self.desk.drag(drag),
            (Intent::TakeBack, Wait::Answer(_)) => self.desk.take_back(),
            (Intent::Deselect, _) => self.desk.select(None),
            // A second click, on a button that the first has already put away.
            _ => {}
        }
    }

    fn point_at(&mut self, target: Target) {
        if let Some(command) = self.aiming {
            return self.aim_at(command, target);
        }
        let target = Target { piece: target.piece.map(|piece| self.body_of(piece)), ..target };
        if matches!(self.wait, Wait::Answer(_)) && self.desk.click(target, &self.view) {
            return;
        }
        self.desk.select(target.piece);
        let picked_in_a_panel = target.piece.filter(|_| target.spot.is_none());
        let figure =
            picked_in_a_panel.and_then(|piece| self.at_rest.iter().find(|f| f.belongs_to(piece)));
        if let Some(figure) = figure {
            self.surface.camera.glide_to(self.surface.camera.viewport.showing(figure.at));
        }
    }

    /// What a click on a piece picks: the command that it is part of, or else the piece itself.
    fn body_of(&self, piece: Piece) -> Piece {
        if R::Desk::CONFIG.picks_units && matches!(piece, Piece::Unit(_)) {
            return piece;
        }
        self.at_rest.iter().find(|figure| figure.piece == piece).map_or(piece, |figure| figure.body)
    }

    pub(super) fn computers_answer(&mut self, computer: Computer) -> Option<R::Answer> {
        self.staff.answer(computer, &*self.battle.question()?)
    }

    fn ask(&mut self, side: Side, in_private: bool) {
        if in_private {
            self.hand_over(Some(side));
        }
        self.wait = Wait::Answer(side);
        self.look_again();
        self.take_up_begun();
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

    /// The player does nothing, but his delegates still do their part.
    fn decline(&mut self) {
        let answer = self.delegates_answer().unwrap_or(R::Desk::DECLINE);
        self.answer(answer);
    }

    fn step(&mut self) {
        self.battle.step();
        self.witness();
    }

    /// Takes in what a step has done, and begins to play it back.
    fn witness(&mut self) {
        let before = std::mem::take(&mut self.at_rest);
        self.wait = Wait::Playing;
        self.begun = None;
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

    /// Does the next thing, or settles what to wait for.
    pub(super) fn play(&mut self, preferences: &Preferences) {
        let resolves = preferences.always_resolve && R::Desk::is_fighting(&self.view);
        self.resolving |= resolves;
        let unattended = self.config.humans().is_empty() || resolves;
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
        // A player who had begun his answer is asked for the rest, whatever he has left standing.
        if self.begun.is_some() && self.config.players[side] == Player::Human {
            return self.ask(side, self.config.is_hot_seat() && secrecy != Secrecy::Open);
        }
        let habit = self.desk.habit(&self.view);
        let computer = match self.config.players[side] {
            Player::Computer(computer) => Some(computer),
            Player::Human => {
                (self.resolving || habit == Habit::Delegate).then_some(Computer::Colonel)
            }
        };
        if let Some(Computer::Marshal(budget)) = computer
            && self.think(side, budget)
        {
            return;
        }
        let answer = match computer {
            _ if self.config.players[side] == Player::Human && self.is_left_to_delegates(side) => {
                self.delegates_answer()
            }
            Some(computer) => self.computers_answer(computer),
            None => None,
        };
        if let Some(answer) = answer {
            self.battle.answer(answer).expect("a computer player's answer is legal");
            return self.witness();
        }
        let hot_seat = self.config.is_hot_seat();
        match secrecy {
            _ if habit == Habit::Decline => self.decline(),
            Secrecy::SecretIfTaken if self.marching_on[side] => self.decline(),
            Secrecy::Open => self.ask(side, false),
            _ if !hot_seat || !preferences.curtains => self.ask(side, hot_seat),
            Secrecy::Secret => self.wait = Wait::Curtain(side),
            Secrecy::SecretIfTaken => self.wait = Wait::Offer(side),
        }
    }
}
