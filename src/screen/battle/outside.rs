//! What the players may do outside the rules: use the umpire's hand, review and rewind.

use super::{BattlePage, Mode, Wait, hand::Hand, review::Review};
use crate::{
    screen::{
        desks::{Desk, Intent, Playable},
        widgets::revisions::Way,
    },
    umpire::Act,
};

impl<R: Playable> BattlePage<R> {
    pub(super) fn act_on(&mut self, intent: Intent<R>) {
        match (intent, &mut self.mode) {
            (Intent::Rewind(turn), _) => {
                self.is_unsaved = true;
                match self.autosave_and_wait() {
                    Some(unsaved) => self.rewinding = Some((turn, unsaved)),
                    None => self.rewind(turn),
                }
            }
            (Intent::RewindRegardless(turn), _) => self.rewind(turn),
            (Intent::Review, _) => {
                let review = Review::new(self.save(), self.view.viewer);
                (self.mode, self.playback) = (Mode::Review(Box::new(review)), None);
            }
            (Intent::TakeUpHand, _) => {
                (self.mode, self.playback) = (Mode::Hand(Hand::default()), None)
            }
            (Intent::BackToPlay, _) => {
                (self.mode, self.panels.result_put_away) = (Mode::Play, false)
            }
            (Intent::Revise(way), Mode::Play | Mode::Hand(_)) => self.revise(way),
            (intent, Mode::Play) => self.act_in_play(intent),

            (Intent::TakeBack, Mode::Hand(_)) => self.revise(Way::Back),
            (Intent::Deselect, Mode::Hand(hand)) => *hand = Hand::default(),
            (Intent::Drag(drag), Mode::Hand(hand)) => hand.drag(drag, &self.view),
            (Intent::Drop, Mode::Hand(hand)) => {
                hand.let_go().iter().for_each(|act| self.intervene(act))
            }
            (Intent::Point(target), Mode::Hand(hand)) => {
                hand.click(target).iter().for_each(|act| self.intervene(act))
            }
            (Intent::Intervene(act), Mode::Hand(_)) => self.intervene(&act),

            (Intent::Point(target), Mode::Review(review)) => review.select(target.piece),
            (Intent::Deselect, Mode::Review(review)) => review.select(None),
            _ => {}
        }
    }

    fn intervene(&mut self, act: &Act) {
        let outcome = act.on(&self.view, self.battle.snapshot()).and_then(|_| {
            self.note_for_undo();
            self.battle.intervene(act)
        });
        if let Mode::Hand(hand) = &mut self.mode {
            hand.settle(act, outcome);
        }
        if outcome.is_err() {
            return;
        }
        if matches!(act, Act::Shift(..) | Act::Set { .. }) {
            // Any draft or plan was made for the table as it was.
            self.desk = R::Desk::recalling(self.desk.memories());
            self.begun = None;
            self.staff.forget_plans();
            self.look_again();
        } else {
            self.look();
        }
        self.note_play();
        self.chronicle();
    }

    /// The battle as it stood is left among the autosaves, as if it were another.
    fn rewind(&mut self, turn: u16) {
        let reached = self.battle.clock().turn;

        let Some(position) = self.history.rewind(turn) else { return };
        self.autosaver.turn_over();
        self.begun = None;
        self.undo.bar();
        (self.mode, self.wait) = (Mode::Play, Wait::Playing);
        self.panels.forget_viewer();
        self.desk = R::Desk::recalling(position.memories.clone());
        self.go_back_to(position);
        self.battle.note_rewind(reached);
        self.look_again();
        self.chronicle();
    }
}
