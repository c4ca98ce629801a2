//! A battle's rule values, in words.

use serde_json::Value;

use crate::{
    scenario::plainly,
    umpire::{RuleValues, capitalised},
};

#[derive(Clone, Debug)]
pub struct InForce {
    pub key: String,
    pub label: &'static str,
    pub value: String,
    /// What the rulebook prints, if that is something else.
    pub usual: Option<String>,
}

pub fn in_force<V: RuleValues>(values: &V) -> Vec<InForce> {
    let published = V::published().by_key();
    let knobs = V::KNOBS.iter().map(|it| (it.key, it.label, it.unit));
    let others = (V::SWITCHES.iter().map(|it| (it.key, it.label)))
        .chain(V::PRESETS.iter().map(|it| (it.key, it.label)))
        .chain(V::TABLES.iter().map(|it| (it.key, it.label)));
    let (named, values) =
        (knobs.chain(others.map(|(key, label)| (key, label, ""))), values.by_key());
    let entry = |(key, label, unit): (&str, _, &str)| {
        let [value, usual] =
            [&values[key], &published[key]].map(|it| capitalised(&told(it)) + unit);
        InForce { key: key.to_owned(), label, usual: (usual != value).then_some(usual), value }
    };
    named.map(entry).collect()
}

fn told(value: &Value) -> String {
    let between = |is_nested: bool| if is_nested { "; " } else { ", " };
    match value {
        Value::Bool(is_on) => if *is_on { "on" } else { "off" }.to_owned(),
        Value::Array(items) => {
            Vec::from_iter(items.iter().map(told)).join(between(items.iter().any(Value::is_object)))
        }
        Value::Object(fields) => {
            let field =
                |(key, value): (&String, _)| format!("{} {}", key.replace('_', " "), told(value));
            Vec::from_iter(fields.iter().map(field))
                .join(between(fields.values().any(Value::is_array)))
        }
        _ => plainly(value),
    }
}
