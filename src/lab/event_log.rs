//! The event log: one JSON object a line, with nothing hidden.

use serde::Serialize;
use serde_json::{Map, Value};

use crate::umpire::{Event, Rules, Setup};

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

pub fn lines<R: Rules>(game: u32, events: &[Event<R>], setup: &Setup<R>) -> String {
    let line = |event: &Event<R>| {
        let telling = event.tell(setup);
        let line = Line {
            game,
            turn: event.turn,
            stage: event.stage(setup),
            side: event.side.map(|side| setup.armies[side].name.as_str()),
            rule: telling.rule,
            text: telling.text(),
            dice: telling.dice.iter().map(|roll| roll.shows).collect(),
            facts: telling.facts,
            result: telling.result,
        };
        serde_json::to_string(&line).expect("a line is plain data") + "\n"
    };
    events.iter().map(line).collect()
}
