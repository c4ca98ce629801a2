//! `quick --armies`, `--rules` and `--vary rules`.

use std::{fs, path::Path};

use serde_json::Value;

use crate::command_line::{Run, galloper, galloper_in};

const RULES: [&str; 5] =
    ["written-orders", "order-chits", "command-cards", "killer-beads", "dice-bag"];

fn json(run: &Run) -> Value {
    assert_eq!(run.status, 0, "{}", run.errors);
    serde_json::from_str(&run.output).unwrap()
}

/// Writes `battle.ron` from some rows of a spreadsheet.
fn quick(folder: &Path, rules: &str, rows: &str) -> Run {
    fs::write(folder.join("armies.csv"), rows).unwrap();
    let run = galloper_in(folder, &["quick", rules, "--armies", "armies.csv", "--seed", "3"]);
    fs::write(folder.join("battle.ron"), &run.output).unwrap();
    run
}

fn wins(folder: &Path, players: &str, games: &str) -> [u64; 2] {
    let flags = ["simulate", "battle.ron", "--json", "--players", players, "--games", games];
    serde_json::from_value(json(&galloper_in(folder, &flags))["wins"].clone()).unwrap()
}

#[test]
fn a_spreadsheet_makes_a_battle_with_its_real_strengths_and_its_scale_is_told() {
    let (folder, rows) =
        (tempfile::tempdir().unwrap(), include_str!("../fixtures/armies/mill-creek.csv"));
    for rules in RULES {
        let run = quick(folder.path(), rules, rows);
        assert!(run.status == 0 && run.errors.contains("a scale chosen to suit"), "{}", run.errors);
        let sheet = galloper_in(folder.path(), &["sheet", "battle.ron"]).output;
        for shown in ["410 men", "6 guns", "I Corps", "(10:30)"] {
            assert!(sheet.contains(shown), "{rules}: {shown}");
        }
    }
}

#[test]
fn a_faulty_spreadsheet_prints_no_scenario() {
    let folder = tempfile::tempdir().unwrap();
    let run = quick(folder.path(), "dice-bag", "Side,Unit,Men\nRed,Guard,lots\nBlue,Guard,500");
    assert_eq!((run.status, &*run.output), (1, ""));
    assert!(run.errors.contains("armies.csv, row 2, column C (Men)"), "{}", run.errors);
}

#[test]
fn armies_of_the_largest_and_the_smallest_sizes_fight_to_a_result() {
    let mut rows = "Side,Army,Corps,Division,Brigade,Unit,Arm,Stands\n".to_owned();
    for side in ["Red", "Blue"] {
        for (brigade, stands) in [("Giants", 12), ("Dwarfs", 1)] {
            for (number, arm) in (1..=12).zip(["Foot", "Foot", "Horse", "Guns"].iter().cycle()) {
                rows += &format!("{side},North,I,1st,{brigade},No. {number},{arm},{stands}\n");
            }
        }
        rows += &format!("{side},North,I,,,Escort,Horse,7\n{side},,,,,Guard,Foot,9\n");
    }
    let folder = tempfile::tempdir().unwrap();
    for rules in RULES {
        let run = quick(folder.path(), rules, &rows);
        assert_eq!(run.status, 0, "{}", run.errors);
        for players in ["colonel,colonel", "marshal:0,random"] {
            let flags = [
                "simulate",
                "battle.ron",
                "--games",
                "2",
                "--players",
                players,
                "--save",
                "end.ron",
            ];
            let run = galloper_in(folder.path(), &flags);
            assert_eq!(run.status, 0, "{rules}: {}", run.errors);
            assert!(
                galloper_in(folder.path(), &["report", "end.ron"]).output.contains("12 stands")
            );
        }
    }
}

#[test]
fn under_dice_bag_the_same_units_with_more_stands_win() {
    let mut rows = "Side,Wing,Unit,Arm,Stands\n".to_owned();
    for (side, stands) in [("Few", 3), ("Many", 5)] {
        for (wing, arm) in [("Right", "Horse"), ("Centre", "Foot"), ("Left", "Horse")] {
            rows.extend(
                (1..=3).map(|number| format!("{side},{wing},No. {number},{arm},{stands}\n")),
            );
        }
    }
    let folder = tempfile::tempdir().unwrap();
    quick(folder.path(), "dice-bag", &rows);
    assert!(wins(folder.path(), "colonel,colonel", "20")[1] >= 18);
}

#[test]
fn under_written_orders_the_colonel_takes_objectives_from_random() {
    let folder = tempfile::tempdir().unwrap();
    let mut rows = "Side,Brigade,Unit,Stands\n".to_owned();
    for (side, brigade) in
        ["Red", "Blue"].into_iter().flat_map(|side| (1..=4).map(move |it| (side, it)))
    {
        rows += &format!("{side},No. {brigade},First,4\n,,Second,4\n");
    }
    quick(folder.path(), "written-orders", &rows);
    let won = wins(folder.path(), "colonel,random", "100")[0]
        + wins(folder.path(), "random,colonel", "100")[1];
    assert!(won >= 180, "{won} of 200");
}

#[test]
fn rules_go_wherever_set_does_and_the_changes_go_to_standard_error() {
    let flags = ["--rules", "Killer Beads", "--set", "bead_risk=7", "--json"];
    let run = galloper(&[&["values", "cheriton"], &flags[..]].concat());
    assert!(
        json(&run)
            .as_array()
            .unwrap()
            .iter()
            .any(|it| it["key"] == "bead_risk" && it["value"] == 7)
    );
    assert!(run.errors.contains("note: Quality Veteran becomes Morale Level 90"), "{}", run.errors);
    assert!(
        galloper(&["sheet", "cheriton", "--rules", "order-chits"]).output.contains("Order Chits")
    );
    assert!(galloper(&["show", "zlett", "--rules", "dice-bag"]).output.contains("\"dice-bag\""));

    let run =
        galloper(&["map", "tests/fixtures/save-format-1/dice-bag.over.ron", "--rules", "dice-bag"]);
    assert!(run.status == 1 && run.errors.contains("--rules cannot be used"), "{}", run.errors);
}

#[test]
fn rule_sets_are_compared_on_the_measures_that_they_share() {
    let compare = |rules| {
        json(&galloper(&["compare", "crossroads", "--games", "4", "--json", "--vary", rules]))
    };
    let keys = |found: &Value, version: usize| {
        let measures = found["versions"][version]["measures"].as_array().unwrap().iter();
        let mut keys = Vec::from_iter(measures.map(|it| it["key"].as_str().unwrap().to_owned()));
        keys.dedup();
        keys.join(" ")
    };
    let found = compare("rules=order-chits,written-orders");
    assert_eq!(
        keys(&found, 0),
        "wins draws turns losses couriers courier_delay news_age report_delay \
         winner_losses loser_losses decisive ground_wins"
    );
    assert_eq!(keys(&found, 1), keys(&found, 0));

    let found = compare("rules=order-chits,dice-bag");
    let alone = json(&galloper(&[
        "simulate",
        "crossroads",
        "--games",
        "4",
        "--json",
        "--rules",
        "dice-bag",
    ]));
    assert_eq!(
        (&found["key"], &found["versions"][1]["value"]),
        (&"rules".into(), &"dice-bag".into())
    );
    let shared = found["versions"][1]["measures"].as_array().unwrap();
    assert_eq!(shared.len(), 11);
    assert!(shared.iter().all(|it| alone["measures"].as_array().unwrap().contains(it)));
}
