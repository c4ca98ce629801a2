//! The course of play: who is asked what, and how each step is shown.

use galloper_core::{
    table::{CommandId, PerSide, Piece, Side},
    umpire::{Decision, Secrecy, Viewer},
};
use galloper_opponent::{Computer, Player};
use galloper_play::{
    game::DynAnswer,
    record::{Habit, Preferences},
};

use super::{BattlePage, Pacing, Wait, counsel::Advising, playback::Playback};
use crate::desks::{Intent, Target};

/// The least time for which the end of a combat stays on screen.
const LINGER: f32 = 1.4;

impl BattlePage {
    pub(super) fn act_in_play(&mut self, intent: Intent) {
        match (intent, &self.wait) {
            (Intent::Deselect | Intent::TakeBack, _) if self.aiming.is_some() => self.aiming = None,
            (Intent::Answer(answer), &Wait::Answer(side)) => {
                self.note_for_undo();
                self.answer(side, &answer);
            }
            (Intent::Answer(_), &Wait::Offer(side)) => {
                self.note_for_undo();
                self.decline(side);
            }
            (Intent::MarchOn, &(Wait::Answer(side) | Wait::Offer(side))) => {
                self.note_for_undo();
                self.marching_on[side] = true;
                self.decline(side);
            }
            (Intent::Advise, Wait::Answer(_)) => self.advice = Some(Advising::Awaited),
            (Intent::AskForNews(of, is_wanted), &Wait::Answer(side)) => {
                self.ask_for_news(side, of, is_wanted)
            }
            (Intent::DelegationChange(change), _) => self.change_delegations(change),
            (Intent::DrawCurtain, &Wait::Offer(side)) => self.wait = Wait::Curtain(side),
            (Intent::LiftCurtain, &Wait::Curtain(side)) => self.ask(side, true),
            (Intent::LiftCurtain, Wait::DustSheet) => self.wait = Wait::Playing,
            (Intent::Stop, Wait::Playing) if self.config.humans().is_empty() => {
                self.wait = Wait::Stopped
            }
            (Intent::Stop, _) => self.marching_on = PerSide::default(),
            (Intent::Proceed, Wait::Stopped) => self.wait = Wait::Playing,
            (Intent::Proceed, Wait::Pause(_)) => self.step(),
            (Intent::Proceed, Wait::Playing) if self.desk.pause(&self.view).is_some() => {
                self.step()
            }
            (Intent::Resolve, _) if self.desk.is_fighting(&self.view) => {
                self.resolving = true;
                self.playback = None;
                self.wait = Wait::Playing;
            }
            (Intent::Skip, Wait::Playing) | (Intent::Finish, Wait::Playing | Wait::Stopped) => {
                self.pacing = Pacing::Skipping;
                self.playback = None;
                self.wait = Wait::Playing;
            }
            (Intent::Step, Wait::Playing | Wait::Stopped) => {
                self.pacing = Pacing::Stepping;
                self.playback = None;
                self.wait = Wait::Playing;
            }
            (Intent::Replay, wait) if *wait != Wait::Playing => {
                self.playback = self.recap.replay(&self.log);
            }
            (Intent::Point(target), _) => self.point_at(target),
            (Intent::Drag(drag), Wait::Answer(_)) => self.desk.drag(drag),
            (Intent::TakeBack, Wait::Answer(_)) => self.desk.take_back(),
            (Intent::Deselect, _) => self.desk.select(None),
            // A second click, on a button that the first has already put away.
            _ => {}
        }
    }

    /// The panel offers only what will be granted, so a refusal needs no words.
    fn ask_for_news(&mut self, side: Side, of: CommandId, is_wanted: bool) {
        if self.game.ask_for_news(side, of, is_wanted).is_ok() {
            self.note_play();
            self.look();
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
        if self.desk.config().picks_units && matches!(piece, Piece::Unit(_)) {
            return piece;
        }
        self.at_rest.iter().find(|figure| figure.piece == piece).map_or(piece, |figure| figure.body)
    }

    fn ask(&mut self, side: Side, in_private: bool) {
        if in_private {
            self.hand_over(Some(side));
        }
        self.wait = Wait::Answer(side);
        self.look_again();
        self.take_up_begun();
    }

    fn answer(&mut self, side: Side, answer: &DynAnswer) {
        // The desk shows any refusal while the answer is being written, so one here needs no words.
        if self.game.answer(side, answer).is_ok() {
            if self.alone.is_some() {
                self.hand_over(None);
            }
            self.witness();
        }
    }

    /// The player does nothing, but his delegates still do their part.
    fn decline(&mut self, side: Side) {
        let answer = self.game.delegates_answer().unwrap_or_else(|| self.desk.decline());
        self.answer(side, &answer);
    }

    fn step(&mut self) {
        self.game.step();
        self.witness();
    }

    /// Takes in what a step has done, and begins to play it back.
    fn witness(&mut self) {
        let before = std::mem::take(&mut self.at_rest);
        self.wait = Wait::Playing;
        self.begun = None;
        let (fresh, was) = (self.log.events_read(), self.view.clone());
        self.look_again();
        self.recap.bury([&was, &self.view], &before, self.log.events_read());
        self.is_unsaved |= self.game.clock().decisions_made > 0;
        for side in Side::BOTH {
            let has_news =
                || self.game.log(Viewer::Side(side), fresh).iter().any(|it| it.telling.news);
            self.marching_on[side] = self.marching_on[side] && !has_news();
        }

        let seen = self.log.since(fresh);
        let mut seconds = self.desk.witness(seen);
        if !self.desk.is_fighting(&self.view) {
            self.resolving = false;
        } else if self.desk.pause(&self.view).is_some_and(|pause| pause.is_last) {
            seconds = LINGER;
        } else if self.resolving {
            seconds = 0.0;
        }
        self.playback = (seconds > 0.0).then(|| Playback::new(before, seen, seconds));
    }

    /// Does the next thing, or settles what to wait for.
    pub(super) fn play(&mut self, preferences: &Preferences) {
        let resolves = preferences.always_resolve && self.desk.is_fighting(&self.view);
        self.resolving |= resolves;
        // In a fog there is nothing that two players can watch together.
        let is_unseen = self.game.is_fogged() && self.view.viewer == Viewer::Both;
        let unattended = self.config.humans().is_empty() || resolves || is_unseen;
        match (self.game.decision(), self.desk.pause(&self.view)) {
            _ if self.game.verdict().is_some() => self.wait = Wait::Over,
            (Some(decision), _) => self.decide(decision, preferences),
            (None, Some(pause)) if !unattended && (pause.is_last || !self.resolving) => {
                self.wait = Wait::Pause(pause);
            }
            (None, _) => self.step(),
        }
    }

    fn decide(&mut self, Decision { side, secrecy }: Decision, preferences: &Preferences) {
        let is_behind_the_curtain = self.config.is_hot_seat() && self.game.is_fogged();
        // A player who had begun his answer is asked for the rest, whatever he has left standing.
        if self.begun.is_some() && self.config.players[side] == Player::Human {
            return self.ask(
                side,
                is_behind_the_curtain || self.config.is_hot_seat() && secrecy != Secrecy::Open,
            );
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
            _ if self.config.players[side] == Player::Human && self.game.is_left_to_delegates() => {
                self.game.delegates_answer()
            }
            Some(computer) => self.game.computers_answer(computer),
            None => None,
        };
        if let Some(answer) = answer {
            self.game.answer(side, &answer).expect("a computer player's answer is legal");
            return self.witness();
        }
        let hot_seat = self.config.is_hot_seat();
        match secrecy {
            _ if habit == Habit::Decline => self.decline(side),
            Secrecy::SecretIfTaken if self.marching_on[side] => self.decline(side),
            Secrecy::Open if !is_behind_the_curtain => self.ask(side, false),
            _ if !hot_seat || !preferences.curtains => self.ask(side, hot_seat),
            Secrecy::SecretIfTaken if !is_behind_the_curtain => self.wait = Wait::Offer(side),
            _ => self.wait = Wait::Curtain(side),
        }
    }
}
