//! Scenario files: from RON text to a checked set-up, or to every fault with its place.

mod armies;
mod campaign;
mod deployment;
mod fault;
mod layout;
mod locate;
mod raw;
mod source;
#[cfg(test)]
mod tests;
mod values;
mod victory;

use std::sync::Arc;

use ron::{Options, extensions::Extensions};
use serde::{Deserialize, de::DeserializeOwned};

pub use self::{
    campaign::Campaign,
    fault::Faults,
    source::{Source, Unreadable},
    values::{Setting, plainly},
};
use self::{
    fault::{Checker, Place},
    raw::RawScenario,
};
use crate::{
    rules::{AnySetup, CommandCards, DiceBag, KillerBeads, OrderChits, WrittenOrders},
    table::RidingMap,
    umpire::{Rules, Setup},
};

/// The version of the file format that this program writes and reads.
const FORMAT: u32 = 1;

type Reader = fn(&Source, &[Setting]) -> Result<AnySetup, Faults>;

/// Each rule set's name, and how a scenario for it is read.
const READERS: [(&str, Reader); 5] = [
    (WrittenOrders::NAME, |source, set| {
        Ok(AnySetup::WrittenOrders(Arc::new(source.set_up_under(set)?)))
    }),
    (OrderChits::NAME, |source, set| Ok(AnySetup::OrderChits(Arc::new(source.set_up_under(set)?)))),
    (CommandCards::NAME, |source, set| {
        Ok(AnySetup::CommandCards(Arc::new(source.set_up_under(set)?)))
    }),
    (KillerBeads::NAME, |source, set| {
        Ok(AnySetup::KillerBeads(Arc::new(source.set_up_under(set)?)))
    }),
    (DiceBag::NAME, |source, set| Ok(AnySetup::DiceBag(Arc::new(source.set_up_under(set)?)))),
];

/// As much of a file as says how to read the rest.
#[derive(Deserialize)]
struct Heading {
    format: Option<u32>,
    rules: Option<String>,
    campaign: Option<String>,
}

impl Source {
    /// Checks the scenario, with `settings` laid over its own rule values.
    pub fn set_up(&self, settings: &[Setting]) -> Result<AnySetup, Faults> {
        let (heading, mut checker) = (self.heading()?, Checker::new(self));
        if heading.campaign.is_some() {
            checker.fault(
                Place::of("campaign"),
                "this is a campaign, which `galloper campaign` opens",
            );
            return Err(checker.into_faults());
        }
        // With no `rules` at all, a full reading says best what is missing or misspelt.
        let rules = heading.rules.as_deref().unwrap_or(WrittenOrders::NAME);
        match READERS.into_iter().find(|&(name, _)| name == rules) {
            Some((_, read)) => read(self, settings),
            None => {
                checker.unknown(
                    Place::of("rules"),
                    "rule set",
                    rules,
                    READERS.map(|(name, _)| name),
                );
                Err(checker.into_faults())
            }
        }
    }

    pub fn set_up_under<R: Rules>(&self, settings: &[Setting]) -> Result<Setup<R>, Faults> {
        let raw: RawScenario<R> = self.parse()?;
        let mut checker = Checker::new(self);
        let values = values::resolve::<R::Values>(&raw.values, settings, &mut checker);
        let ground = layout::check(&raw, &mut checker);
        let forces = armies::check(&raw, ground.as_ref(), &mut checker);
        let (Some(values), Some(ground), Some(forces), true) =
            (values, ground, forces, checker.is_clean())
        else {
            return Err(checker.into_faults());
        };
        Ok(Setup {
            title: raw.title,
            briefing: raw::reflowed(&raw.briefing),
            riding: RidingMap::new(&ground, R::pace(&values)),
            marching: R::column_pace(&values).map(|pace| RidingMap::new(&ground, pace)),
            ground: Arc::new(ground),
            basing: raw.basing,
            armies: forces.armies,
            commands: forces.commands,
            first: forces.first,
            victory: forces.victory,
            values,
        })
    }

    pub fn is_campaign(&self) -> bool {
        self.parse().is_ok_and(|heading: Heading| heading.campaign.is_some())
    }

    fn heading(&self) -> Result<Heading, Faults> {
        let (heading, mut checker): (Heading, _) = (self.parse()?, Checker::new(self));
        let Some(format) = heading.format.filter(|&format| format != FORMAT) else {
            return Ok(heading);
        };
        checker.fault(
            Place::of("format"),
            format!("the file is in format {format}, and this Galloper reads {FORMAT}"),
        );
        Err(checker.into_faults())
    }

    fn parse<T: DeserializeOwned>(&self) -> Result<T, Faults> {
        let options = Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
        options.from_str(self.text()).map_err(|error| Faults::of_syntax(self, &error))
    }
}
