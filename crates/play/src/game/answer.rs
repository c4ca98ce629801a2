//! An answer under any rules, as it crosses the boundary.

use std::{any::Any, fmt::Debug, sync::Arc};

use galloper_core::umpire::Plain;
use thiserror::Error;

#[derive(Clone, Debug)]
pub struct DynAnswer(Arc<dyn Comparable>);

trait Comparable: Any + Debug + Send + Sync {
    fn equals(&self, other: &DynAnswer) -> bool;
}

/// Why an answer was not taken. A refused answer changes nothing.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum AnswerRefused {
    #[error("that side has not been asked anything")]
    NotAsked,
    #[error("that is an answer under other rules")]
    OtherRules,
    #[error("{0}")]
    Illegal(String),
}

/// What the marshal would do, and why.
pub struct Advice {
    pub answer: DynAnswer,
    pub reason: String,
    /// The plan behind it, if he has just made one.
    pub plan: Option<String>,
}

impl DynAnswer {
    pub fn new(answer: impl Plain) -> Self {
        Self(Arc::new(answer))
    }

    /// `None` if it is under other rules.
    pub fn typed<A: Plain>(&self) -> Option<&A> {
        let answer: &dyn Any = &*self.0;
        answer.downcast_ref()
    }
}

impl<A: Plain> Comparable for A {
    fn equals(&self, other: &DynAnswer) -> bool {
        other.typed() == Some(self)
    }
}

impl PartialEq for DynAnswer {
    fn eq(&self, other: &Self) -> bool {
        self.0.equals(other)
    }
}
