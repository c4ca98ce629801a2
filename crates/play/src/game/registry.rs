//! The rule sets. Whatever names one is looked up here, and the generic code for each is
//! compiled here, once.

use std::sync::LazyLock;

use galloper_core::umpire::{Audited, Handled, Measured, Reported, RuleInfo};
use galloper_opponent::Doctrine;
use galloper_rules::{CommandCards, DiceBag, KillerBeads, OrderChits, WrittenOrders};
use galloper_scenario::{Handbook, Handbooks};

use super::{Game, Running};
use crate::{
    lab::Measure,
    record::{BattleConfig, Cause, Save},
};

static REGISTRY: LazyLock<Registry> = LazyLock::new(|| {
    Registry::default()
        .with::<WrittenOrders>()
        .with::<OrderChits>()
        .with::<CommandCards>()
        .with::<KillerBeads>()
        .with::<DiceBag>()
});

/// A rule set whose battles can be played by the computer, saved, altered by hand, reported and
/// measured.
pub trait Runnable: Doctrine + Audited + Handled + Reported + Measured {}

impl<R: Doctrine + Audited + Handled + Reported + Measured> Runnable for R {}

#[derive(Default)]
struct Registry {
    handbooks: Vec<Handbook>,
    /// In the same order.
    rule_sets: Vec<RuleSet>,
}

/// The ways into one rule set's code.
pub struct RuleSet {
    pub(crate) begin: fn(&BattleConfig) -> Box<dyn Game>,
    pub(crate) read_save: fn(&str) -> Result<Save, Cause>,
    /// What the lab measures of its battles.
    pub measures: Vec<Measure>,
}

impl Registry {
    fn with<R: Runnable>(mut self) -> Self {
        self.handbooks.push(Handbook::of::<R>());
        self.rule_sets.push(RuleSet {
            begin: |config| Box::new(Running::<R>::begin(config.clone())),
            read_save: Save::read::<R>,
            measures: Measure::all::<R>(),
        });
        self
    }
}

/// One for each rule set, for reading and editing files.
pub fn handbooks() -> Handbooks {
    &REGISTRY.handbooks
}

impl RuleSet {
    pub(crate) fn named(name: &str) -> Option<&'static Self> {
        let index = handbooks().iter().position(|handbook| handbook.name == name)?;
        Some(&REGISTRY.rule_sets[index])
    }

    pub fn of(rules: &RuleInfo) -> &'static Self {
        Self::named(rules.name).expect("every rule set is in the registry")
    }

    pub fn handbook(rules: &RuleInfo) -> &'static Handbook {
        Handbook::named(handbooks(), rules.name).expect("every rule set is in the registry")
    }
}
