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
    /// The values that each stand for several others.
    const PRESETS: &'static [Preset] = &[];
    /// The values that are decks or tables.
    const TABLES: &'static [Table] = &[];

    /// What is wrong with the tables and decks, each with the key of the value at fault.
    fn faults(&self) -> Vec<(&'static str, String)>;

    fn published() -> Self {
        ron::from_str(Self::PUBLISHED).expect("the published values are well formed")
    }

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
    pub fn name(self) -> &'static str {
        match self {
            Self::Article => "article",
            Self::Ruling => "ruling",
            Self::House => "house rule",
        }
    }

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

/// A rule value that has several entries.
#[derive(Clone, Copy, Debug)]
pub struct Table {
    pub key: &'static str,
    pub label: &'static str,
    /// What each entry of a row is for. A list that has none may be of any length.
    pub heads: &'static [&'static str],
}

impl Table {
    pub const fn new(key: &'static str, label: &'static str) -> Self {
        Self { key, label, heads: &[] }
    }

    pub const fn headed(self, heads: &'static [&'static str]) -> Self {
        Self { heads, ..self }
    }
}

/// A value that names one version of the rules, and so sets others. They can still be overridden.
#[derive(Clone, Copy, Debug)]
pub struct Preset {
    pub key: &'static str,
    pub label: &'static str,
    /// In RON, a map from the name of each version to the values that it sets.
    pub versions: &'static str,
    /// What each version is, in the same order.
    pub legends: &'static [&'static str],
}

impl Preset {
    pub fn versions(&self) -> Vec<(String, Map<String, Value>)> {
        let versions: Map<String, Value> =
            ron::from_str(self.versions).expect("a preset is well formed");
        let table = |(name, values)| match values {
            Value::Object(table) => (name, table),
            _ => unreachable!("a version is a map of values"),
        };
        versions.into_iter().map(table).collect()
    }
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
