//! Rule values: the published ones, overridden by the scenario and then by the player.

use std::{collections::BTreeMap, str::FromStr};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::fault::{Checker, Place};
use crate::umpire::RuleValues;

/// A player's change to one rule value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setting {
    pub key: String,
    pub value: Value,
}

/// Reads `KEY=VALUE`, where the value is written as it would be in a scenario.
impl FromStr for Setting {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (key, value) = text.split_once('=').ok_or("write it as KEY=VALUE")?;
        let parsed = ron::from_str(value).ok().filter(|parsed: &Value| !parsed.is_null());
        Ok(Self { key: key.trim().to_owned(), value: parsed.unwrap_or(value.trim().into()) })
    }
}

impl Setting {
    /// One for each of several values of a key. A comma inside brackets is part of a value, such
    /// as a deck.
    pub fn each_of(key: &str, values: &str) -> Result<Vec<Self>, &'static str> {
        let mut depth = 0;
        let values = values.split(|it| {
            depth += i32::from("([{".contains(it)) - i32::from(")]}".contains(it));
            it == ',' && depth == 0
        });
        values
            .filter(|it| !it.trim().is_empty())
            .map(|value| format!("{key}={value}").parse())
            .collect()
    }
}

/// A value as it would be typed after `--set`.
pub fn plainly(value: &Value) -> String {
    match value {
        Value::String(word) => word.clone(),
        Value::Number(number) => (number.as_f64().unwrap_or_default() as f32).to_string(),
        _ => value.to_string(),
    }
}

pub(super) fn resolve<'a, V: RuleValues>(
    scenario: &'a BTreeMap<String, Value>,
    settings: &'a [Setting],
    checker: &mut Checker,
) -> Option<V> {
    let mut table = V::published().by_key();
    let place = |key: &str| {
        let in_file = scenario.contains_key(key) && settings.iter().all(|set| set.key != key);
        in_file.then(|| Place::of("values").field(key))
    };
    let before = checker.count();
    let own: Vec<(&String, &Value)> = scenario.iter().collect();
    let layers = [own, settings.iter().map(|set| (&set.key, &set.value)).collect()];
    let presets_first = |mut layer: Vec<(&'a String, &'a Value)>| {
        layer.sort_by_key(|(key, _)| V::PRESETS.iter().all(|preset| preset.key != *key));
        layer
    };
    for (key, value) in layers.into_iter().flat_map(presets_first) {
        if !table.contains_key(key) {
            checker.unknown(place(key), "rule value", key, table.keys().map(String::as_str));
        } else if let Err(fault) = set::<V>(&mut table, key, value) {
            checker.fault(place(key), format!("`{key}` cannot be {value}: {fault}"));
        }
    }
    let values: V = serde_json::from_value(Value::Object(table)).ok()?;
    for (key, fault) in values.faults() {
        checker.fault(place(key), format!("`{key}` {fault}"));
    }
    (checker.count() == before).then_some(values)
}

/// Changes one value, if the new one is of the right kind and within its limits.
fn set<V: RuleValues>(
    table: &mut Map<String, Value>,
    key: &str,
    value: &Value,
) -> Result<(), String> {
    if let Some(knob) = V::KNOBS.iter().find(|knob| knob.key == key) {
        let (least, most) = (*knob.limits.start(), *knob.limits.end());
        if !value.as_f64().is_some_and(|number| (least.into()..=most.into()).contains(&number)) {
            return Err(format!("it must be a number from {least} to {most}"));
        }
    }
    let mut changed = table.clone();
    changed[key] = value.clone();
    if let Some(preset) = V::PRESETS.iter().find(|preset| preset.key == key) {
        let versions = preset.versions();
        let Some((_, values)) = versions.iter().find(|(name, _)| value == name) else {
            let names: Vec<&str> = versions.iter().map(|(name, _)| name.as_str()).collect();
            return Err(format!("it must be {}", names.join(" or ")));
        };
        changed.extend(values.clone());
    }
    match serde_json::from_value::<V>(Value::Object(changed.clone())) {
        Ok(_) => *table = changed,
        Err(_) if value.is_f64() && table[key].is_u64() => {
            return Err("it must be a whole number".to_owned());
        }
        Err(error) => return Err(format!("{error} (the usual value is {})", table[key])),
    }
    Ok(())
}
