//! Rule values: the published ones, overridden by the scenario and then by the player.

use std::str::FromStr;

use galloper_core::{
    table::Measure,
    umpire::{RuleValues, Rules, capitalised},
};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    Named,
    fault::Checker,
    notation::{self, Place, Quantity, is_same_keyword},
};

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
        let parsed = notation::parse(value);
        let root = parsed.root.filter(|_| parsed.slips.kept.is_empty());
        let read = root.map(|root| notation::read::<Value>(&root, Measure::Inches));
        let parsed = read
            .filter(|it| it.slips.kept.is_empty())
            .and_then(|it| it.value)
            .filter(|it| !it.is_null());
        Ok(Self { key: key.trim().to_owned(), value: parsed.unwrap_or(value.trim().into()) })
    }
}

impl Setting {
    pub fn all_of(values: &Named) -> Vec<Self> {
        values.clone().into_iter().map(|(key, value)| Self { key, value }).collect()
    }

    /// Of two for one key, the later counts.
    pub fn by_key(settings: &[Self]) -> Named {
        settings.iter().map(|it| (it.key.clone(), it.value.clone())).collect()
    }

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

/// A change under the key that it is for, with its keywords and lengths as the rule set has them.
/// `None` if there is no such key among the `usual` values.
fn conformed((key, value): (&str, &Value), usual: &Named, measure: Measure) -> Option<Setting> {
    let (key, usual) = usual.iter().find(|(known, _)| is_same_keyword(known, key))?;
    Some(Setting { key: key.clone(), value: conform(value, usual, measure) })
}

pub(super) fn conformed_all(values: &Named, usual: &Named, measure: Measure) -> Named {
    let field = |(key, value): (&String, &Value)| {
        conformed((key, value), usual, measure)
            .map_or((key.clone(), value.clone()), |it| (it.key, it.value))
    };
    values.iter().map(field).collect()
}

/// What cannot be made like `usual` is left as it is, to be refused.
fn conform(value: &Value, usual: &Value, measure: Measure) -> Value {
    let conformed = match (value, usual) {
        (Value::String(text), Value::Number(usual)) => {
            Quantity::parse(text).and_then(|it| match usual.is_f64() {
                true => Some(it.length([measure; 2]).into()),
                false => it.plain().filter(|it| it.fract() == 0.0).map(|it| (it as i64).into()),
            })
        }
        (Value::String(word), Value::Bool(_)) => {
            word.trim().to_lowercase().parse::<bool>().ok().map(Value::from)
        }
        (Value::String(word), Value::String(usual)) => {
            let word = word.trim().to_lowercase().replace(['_', ' '], "-");
            Some(
                if usual.starts_with(char::is_uppercase) { capitalised(&word) } else { word }
                    .into(),
            )
        }
        (Value::Array(items), Value::Array(usual)) => {
            usual.first().map(|usual| items.iter().map(|it| conform(it, usual, measure)).collect())
        }
        (Value::Object(fields), Value::Object(usual)) => {
            Some(conformed_all(fields, usual, measure).into())
        }
        _ => None,
    };
    conformed.unwrap_or_else(|| value.clone())
}

pub(super) fn resolve<R: Rules>(
    own: &Named,
    settings: &[Setting],
    checker: &mut Checker,
) -> Option<R::Values> {
    let (usual, before) = (R::Values::published().by_key(), checker.count());
    let place = |key: &str| {
        let is_set = settings.iter().any(|set| is_same_keyword(&set.key, key));
        let in_file = own.keys().any(|given| is_same_keyword(given, key));
        (in_file && !is_set).then(|| Place::of("values").field(key))
    };
    let cause = format_args!("{} has only {} rule values", R::INFO.title, usual.len());
    checker
        .require(
            own.len() <= 4 * usual.len(),
            &Place::of("values"),
            cause,
            "`galloper values` lists them",
        )
        .then_some(())?;
    let layers = [Vec::from_iter(own), settings.iter().map(|set| (&set.key, &set.value)).collect()];
    let mut table = usual.clone();
    for mut layer in layers {
        // A preset comes first, so that the values that it sets can still be changed.
        layer.sort_by_key(|(key, _)| {
            !R::Values::PRESETS.iter().any(|it| is_same_keyword(it.key, key))
        });
        for (given, value) in layer {
            let Some(Setting { key, value }) = conformed((given, value), &usual, R::INFO.measure)
            else {
                checker.unknown(
                    place(given),
                    "rule value",
                    given,
                    usual.keys().map(String::as_str),
                );
                continue;
            };
            if let Err(fault) = set::<R::Values>(&mut table, &key, &value) {
                let help = format_args!("the usual value is {}", plainly(&usual[&key]));
                checker.fault(
                    place(&key),
                    format_args!("`{key}` cannot be {value}: {fault}"),
                    help,
                );
            }
        }
    }
    let values: R::Values = serde_json::from_value(Value::Object(table)).ok()?;
    for (key, fault) in values.faults() {
        let help = format_args!("the usual value is {}", plainly(&usual[key]));
        // A value may be at fault only for the sake of another.
        let place =
            place(key).or((!own.is_empty() && settings.is_empty()).then(|| Place::of("values")));
        checker.fault(place, format_args!("`{key}` {fault}"), help);
    }
    (checker.count() == before).then_some(values)
}

/// Changes one value, if the new one is of the right kind and within its limits.
fn set<V: RuleValues>(table: &mut Named, key: &str, value: &Value) -> Result<(), String> {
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
        Err(error) => return Err(error.to_string()),
    }
    Ok(())
}
