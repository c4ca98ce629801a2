//! Questions, for a rule set whose steps each carry one out.

use serde::{Deserialize, Serialize};

use super::{Decision, Rules, Secrecy, Umpire, View};
use crate::table::Side;

/// A rule set in which a step may carry out a question: as a side answers, or without asking.
pub trait Asking: Rules {
    type Question: Clone;

    /// The question that a step carries out, if it does, and whose it is.
    fn question(step: &Self::Step) -> Option<(Side, &Self::Question)>;
}

/// A question that is answered with both players watching.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OpenQuestion<Q> {
    pub side: Side,
    pub question: Q,
    /// One that leaves the side no choice is carried out without asking.
    pub is_asked: bool,
}

impl<Q> OpenQuestion<Q> {
    pub fn decision(&self) -> Option<Decision> {
        self.is_asked.then_some(Decision { side: self.side, secrecy: Secrecy::Open })
    }
}

impl<R: Asking> View<R> {
    /// The question that is waiting for an answer, and whose it is.
    pub fn asked(&self) -> Option<(Side, &R::Question)> {
        R::question(self.next_step()?).filter(|_| self.decision().is_some())
    }
}

impl<R: Asking> Umpire<'_, R> {
    /// The question of the step in hand, and whose it is.
    pub fn question(&self) -> (Side, R::Question) {
        let (side, question) = R::question(self.step()).expect("this stage is for a question");
        (side, question.clone())
    }
}
