//! A rule set's numbers, which a scenario or a player may override by name.

use std::ops::RangeInclusive;

use serde_json::{Map, Value};

use super::Plain;

pub trait RuleValues: Plain {
    /// The values as published, in RON.
    const PUBLISHED: &'static str;
    /// The values that are single numbers, with their limits.
    const KNOBS: &'static [Knob];
    /// The values that are on or off.
    const SWITCHES: &'static [Switch] = &[];

    /// What is wrong with the tables and decks, each with the key of the value at fault.
    fn faults(&self) -> Vec<(&'static str, String)>;

    /// Every value, under its key.
    fn by_key(&self) -> Map<String, Value> {
        match serde_json::to_value(self) {
            Ok(Value::Object(table)) => table,
            _ => unreachable!("rule values are a struct of plain data"),
        }
    }
}

/// A rule value that is a single number.
#[derive(Clone, Debug)]
pub struct Knob {
    pub key: &'static str,
    pub label: &'static str,
    pub unit: &'static str,
    pub limits: RangeInclusive<u16>,
    pub authority: Authority,
}

impl Authority {
    /// A knob for a value that rests on this authority.
    pub const fn knob(
        self,
        key: &'static str,
        label: &'static str,
        limits: RangeInclusive<u16>,
        unit: &'static str,
    ) -> Knob {
        Knob { key, label, unit, limits, authority: self }
    }
}

/// An optional rule.
#[derive(Clone, Copy, Debug)]
pub struct Switch {
    pub key: &'static str,
    pub label: &'static str,
}

/// Where a rule comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Authority {
    Article,
    /// Our reading, where the article is unclear.
    Ruling,
    /// Our own rule, where the article has none.
    House,
}
