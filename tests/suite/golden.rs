//! The golden logs: whole battles of every bundled scenario, kept as transcripts in `tests/golden`.
//!
//! A change to a rule or to a computer player shows in them as a diff. When it is meant,
//! `INSTA_UPDATE=always cargo test golden` writes them afresh.

use std::{fmt::Write, fs};

use galloper_core::umpire::{LogEntry, Viewer};
use galloper_play::record::Save;
use serde::Deserialize;
use serde_json::Value;

use crate::command_line::galloper;

/// Each transcript's name, its players, and how many battles it has.
const MATCHES: [(&str, &str, &str); 2] =
    [("colonels", "colonel,colonel", "2"), ("random", "random,random", "1")];

#[derive(Deserialize)]
struct Listing {
    name: String,
}

#[derive(Deserialize)]
struct Line {
    game: u32,
    turn: u16,
    stage: String,
    text: String,
    dice: Vec<u8>,
}

fn transcript(event_log: &str) -> String {
    let mut transcript = String::new();
    let mut last_heading = String::new();
    for line in event_log.lines() {
        let Line { game, turn, stage, text, dice } = serde_json::from_str(line).unwrap();
        let heading = format!("Battle {game}, turn {turn}: {stage}");
        if heading != last_heading {
            writeln!(transcript, "{heading}").unwrap();
            last_heading = heading;
        }
        let rolled =
            if dice.is_empty() { String::new() } else { format!(" {}", Value::from(dice)) };
        writeln!(transcript, "  {text}{rolled}").unwrap();
    }
    transcript
}

fn assert_golden(folder: &str, name: &str, transcript: &str) {
    let mut settings = insta::Settings::new();
    settings.set_snapshot_path(format!("../golden/{folder}"));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.bind(|| insta::assert_snapshot!(name, transcript));
}

#[test]
fn every_bundled_scenario_plays_as_its_golden_logs_have_it() {
    let scenarios: Vec<Listing> =
        serde_json::from_str(&galloper(&["list", "--json"]).output).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("events.jsonl");
    for Listing { name } in scenarios {
        for (kind, players, games) in MATCHES {
            let flags =
                ["--players", players, "--games", games, "--events", file.to_str().unwrap()];
            let run = galloper(&[&["simulate", &name], &flags[..]].concat());
            assert_eq!(run.status, 0, "{}", run.errors);
            let played = transcript(&fs::read_to_string(&file).unwrap());
            assert_golden(&name, kind, &played);
        }
    }
}

/// A change of rule must never show in these: an old battle's story is not rewritten.
#[test]
fn a_battle_saved_in_format_1_is_told_as_it_was() {
    for rules in ["written-orders", "order-chits", "command-cards", "killer-beads", "dice-bag"] {
        let path = format!("tests/fixtures/save-format-1/{rules}.over.ron");
        let mut told = String::new();
        for LogEntry { turn, telling, .. } in Save::open(path.as_ref()).unwrap().log(Viewer::Umpire)
        {
            writeln!(told, "{turn}: {} | {}", telling.headline, telling.working).unwrap();
        }
        assert_golden("save-format-1", rules, &told);
    }
}
