//! A battle's rule values, in words.

use galloper_core::umpire::capitalised;
use galloper_scenario::{Handbook, Named, plainly};
use serde_json::Value;

#[derive(Clone, Debug)]
pub struct InForce {
    pub key: String,
    pub label: &'static str,
    pub value: String,
    /// What the rulebook prints, if that is something else.
    pub usual: Option<String>,
}

pub fn in_force(handbook: &Handbook, values: &Named) -> Vec<InForce> {
    let published = &handbook.published;
    let knobs = handbook.knobs.iter().map(|it| (it.key, it.label, it.unit));
    let switches = handbook.switches.iter().map(|it| (it.key, it.label, ""));
    let presets = handbook.presets.iter().map(|it| (it.key, it.label, ""));
    let tables = handbook.tables.iter().map(|it| (it.key, it.label, ""));
    let named = knobs.chain(switches).chain(presets).chain(tables);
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
