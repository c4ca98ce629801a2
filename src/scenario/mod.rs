//! Scenario files: from RON text to a checked set-up, or to every fault with its place.

mod armies;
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
    fault::Faults,
    source::{Source, Unreadable},
    values::Setting,
};
use self::{
    fault::{Checker, Place},
    raw::RawScenario,
};
use crate::{
    rules::{AnySetup, CommandCards, OrderChits, WrittenOrders},
    table::RidingMap,
    umpire::{Rules, Setup},
};

/// The version of the file format that this program writes and reads.
const FORMAT: u32 = 1;

/// As much of a file as says how to read the rest.
#[derive(Deserialize)]
struct Heading {
    format: Option<u32>,
    rules: Option<String>,
}

impl Source {
    /// Checks the scenario, with `settings` laid over its own rule values.
    pub fn set_up(&self, settings: &[Setting]) -> Result<AnySetup, Faults> {
        let heading: Heading = self.parse()?;
        let mut checker = Checker::new(self);
        if let Some(format) = heading.format.filter(|&format| format != FORMAT) {
            let fault = format!("the file is in format {format}, and this Galloper reads {FORMAT}");
            checker.fault(Place::of("format"), fault);
            return Err(checker.into_faults());
        }
        match heading.rules.as_deref() {
            Some(OrderChits::NAME) => {
                self.set_up_under(settings).map(Arc::new).map(AnySetup::OrderChits)
            }
            Some(CommandCards::NAME) => {
                self.set_up_under(settings).map(Arc::new).map(AnySetup::CommandCards)
            }
            Some(rules) if rules != WrittenOrders::NAME => {
                checker.unknown(
                    Place::of("rules"),
                    "rule set",
                    rules,
                    [WrittenOrders::NAME, OrderChits::NAME, CommandCards::NAME],
                );
                Err(checker.into_faults())
            }
            // With no `rules` at all, the full reading says best what is missing or misspelt.
            _ => self.set_up_under(settings).map(Arc::new).map(AnySetup::WrittenOrders),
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

    fn parse<T: DeserializeOwned>(&self) -> Result<T, Faults> {
        let options = Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
        options.from_str(self.text()).map_err(|error| Faults::of_syntax(self, &error))
    }
}
