//! What the players may do outside the rules: use the umpire's hand, review and rewind.

use galloper_core::umpire::Act;
use galloper_play::game::Way;

use super::{BattlePage, Mode, Wait, hand::Hand, review::Review};
use crate::desks::{Intent, desk_for};

impl BattlePage {
    pub(super) fn act_on(&mut self, intent: Intent) {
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
                self.mode = Mode::Review(Box::new(review));
                self.playback = None;
            }
            (Intent::TakeUpHand, _) => {
                self.mode = Mode::Hand(Hand::default());
                self.playback = None;
            }
            (Intent::BackToPlay, _) => {
                self.mode = Mode::Play;
                self.panels.result_put_away = false;
            }
            (Intent::Revise(way), Mode::Play | Mode::Hand(_)) => self.revise(way),
            (intent, Mode::Play) => self.act_in_play(intent),

            (Intent::TakeBack, Mode::Hand(_)) => self.revise(Way::Back),
            (Intent::Deselect, Mode::Hand(hand)) => *hand = Hand::default(),
            (Intent::Drag(drag), Mode::Hand(hand)) => hand.drag(drag, &self.view),
            (Intent::Drop, Mode::Hand(hand)) => {
                if let Some(act) = hand.let_go() {
                    self.intervene(&act);
                }
            }
            (Intent::Point(target), Mode::Hand(hand)) => {
                if let Some(act) = hand.click(target) {
                    self.intervene(&act);
                }
            }
            (Intent::Intervene(act), Mode::Hand(_)) => self.intervene(&act),

            (Intent::Point(target), Mode::Review(review)) => review.select(target.piece),
            (Intent::Deselect, Mode::Review(review)) => review.select(None),
            _ => {}
        }
    }

    fn intervene(&mut self, act: &Act) {
        self.game.remember(self.desk.memories());
        let outcome = self.game.intervene(act);
        if let Mode::Hand(hand) = &mut self.mode {
            hand.settle(act, outcome);
        }
        if outcome.is_err() {
            return;
        }
        self.note_the_desk();
        if act.changes_a_piece() {
            // Any draft was made for the table as it was.
            self.begin_the_desk_afresh();
        } else {
            self.look();
        }
    }

    /// The battle as it stood is left among the autosaves, as if it were another.
    fn rewind(&mut self, turn: u16) {
        if !self.game.rewind(turn) {
            return;
        }
        self.autosaver.turn_over();
        self.mode = Mode::Play;
        self.wait = Wait::Playing;
        self.panels.forget_viewer();
        self.forget_what_followed();
        self.begin_the_desk_afresh();
    }

    fn begin_the_desk_afresh(&mut self) {
        self.desk = desk_for(self.view.setup.rules, self.game.memories().clone());
        self.begun = None;
        self.look_again();
    }
}
