//! The event log: one JSON object a line, with nothing hidden.

use galloper_core::umpire::{LogEntry, Setup};
use serde::Serialize;
use serde_json::{Map, Value};

#[derive(Serialize)]
struct Line<'a> {
    game: u32,
    turn: u16,
    stage: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    side: Option<&'a str>,
    rule: &'static str,
    text: String,
    dice: Vec<u8>,
    facts: Map<String, Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<Value>,
}

pub fn lines(game: u32, events: Vec<LogEntry>, setup: &Setup) -> String {
    let line = |LogEntry { turn, stage, side, telling, .. }| {
        let line = Line {
            game,
            turn,
            stage,
            side: side.map(|side| setup.armies[side].name.as_str()),
            rule: telling.rule,
            text: telling.text(),
            dice: telling.dice.iter().map(|roll| roll.shows).collect(),
            facts: telling.facts,
            result: telling.result,
        };
        serde_json::to_string(&line).expect("a line is plain data") + "\n"
    };
    events.into_iter().map(line).collect()
}
