//! The command line's contract: what is printed where, and with which status.

use std::{fs, path::Path};

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};

pub struct Run {
    pub status: i32,
    pub output: String,
    pub errors: String,
}

pub fn galloper(arguments: &[&str]) -> Run {
    galloper_in(Path::new("."), arguments)
}

pub fn galloper_in(folder: &Path, arguments: &[&str]) -> Run {
    let mut program = cargo_bin_cmd!("galloper");
    let run = program.current_dir(folder).args(arguments).env_remove("DISPLAY").output().unwrap();
    let [output, errors] = [run.stdout, run.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { status: run.status.code().unwrap(), output, errors }
}

fn simulate(flags: &[&str]) -> Value {
    let run = galloper(&[&["simulate", "simgrad", "--json"], flags].concat());
    assert_eq!(run.status, 0, "{}", run.errors);
    serde_json::from_str(&run.output).unwrap()
}

fn events(flags: &[&str]) -> String {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("events.jsonl");
    simulate(&[&["--events", file.to_str().unwrap()], flags].concat());
    fs::read_to_string(file).unwrap()
}

#[test]
fn list_names_the_bundled_scenarios() {
    let listed: Value = serde_json::from_str(&galloper(&["list", "--json"]).output).unwrap();
    let simgrad = json!({
        "name": "simgrad", "title": "The Road to Simgrad", "rules": "written-orders",
        "sides": ["French", "British"],
    });
    assert!(listed.as_array().unwrap().contains(&simgrad));
}

#[test]
fn what_show_prints_passes_check_and_plays_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("mine.ron");
    fs::write(&file, galloper(&["show", "simgrad"]).output).unwrap();
    let file = file.to_str().unwrap();
    assert!(galloper(&["check", file]).output.contains("ok"));
    let play = |scenario| galloper(&["simulate", scenario, "--games", "3"]).output;
    assert_eq!(play(file), play("simgrad"));
}

#[test]
fn simulate_gives_the_same_battles_on_every_run_with_any_number_of_jobs() {
    let log = events(&["--games", "6", "--jobs", "1"]);
    assert!(log == events(&["--games", "6", "--jobs", "3"]));
    assert!(log != events(&["--games", "6", "--seed", "2"]));
    assert!(
        log.starts_with(&events(&["--games", "2"])),
        "a battle depends only on its seed and index"
    );
}

#[test]
fn the_results_add_up_and_follow_a_changed_rule() {
    let results = simulate(&["--games", "8"]);
    let counts = [&results["wins"][0], &results["wins"][1], &results["draws"]];
    assert_eq!(counts.iter().map(|count| count.as_u64().unwrap()).sum::<u64>(), 8);
    assert!((1.0..=16.0).contains(&results["mean_turns"].as_f64().unwrap()));
    let crawling = simulate(&["--games", "8", "--set", "foot_march=4", "--set", "horse_march=4"]);
    assert_eq!(crawling["wins"], json!([0, 8]));
}

/// Works each ruling out again from the dice and facts that were logged with it.
#[test]
fn the_event_log_keeps_its_contract() {
    let mut rules_seen = std::collections::BTreeSet::new();
    for line in events(&["--games", "8"]).lines() {
        let event: Value = serde_json::from_str(line).unwrap();
        assert!(["game", "turn"].iter().all(|key| event[key].is_u64()), "{line}");
        assert!(["stage", "rule", "text"].iter().all(|key| event[key].is_string()), "{line}");
        let number = |value: &Value| value.as_u64().unwrap();
        let dice: Vec<u64> = event["dice"].as_array().unwrap().iter().map(number).collect();
        let (facts, result) = (&event["facts"], &event["result"]);
        let holds = match event["rule"].as_str().unwrap() {
            "orders.courier" => {
                let [road, country] = ["road", "country"].map(|way| facts[way].as_f64().unwrap());
                road / 20.0 + country / 10.0 <= 1.002
                    && ["rides", "waits", "delivers"].iter().any(|errand| result == errand)
            }
            "orders.threat" => facts["distance"].as_f64().unwrap() <= 8.0 && result == "halts",
            "orders.deploy" => {
                let rating = number(&facts["initiative"]);
                let allowed = 1 + u64::from(dice[0] <= rating) + u64::from(dice[0] * 2 <= rating);
                *result == allowed.min(number(&facts["units"]))
            }
            "orders.card" => ["advance-2", "advance-4", "advance-6", "deploy", "hold"]
                .iter()
                .any(|card| result == card),
            "orders.fire" => {
                let total = dice[0] + number(&facts["stands"]);
                *result == u64::from(total >= 10) + u64::from(total >= 12)
            }
            "orders.kill-dice" => {
                let (stands, least) = (number(&facts["stands"]), number(&facts["units"]));
                (least + stands / 4..=least + stands.div_ceil(4)).contains(&(dice.len() as u64))
                    && *result == dice.iter().filter(|&&die| die <= 5).count()
            }
            "orders.melee" => {
                let total = |side: usize| {
                    dice[side] * (number(&facts["stands"][side]) + number(&facts["hits"][side]))
                };
                result
                    == ["defender", "tie", "attacker"][(total(0).cmp(&total(1)) as i8 + 1) as usize]
            }
            _ => continue,
        };
        assert!(holds, "{line}");
        rules_seen.insert(event["rule"].to_string());
    }
    assert_eq!(rules_seen.len(), 7, "{rules_seen:?}");
}

/// A rule, how many dice it may log, its facts, and its results with spaces between.
type Clause = (&'static str, &'static [usize], &'static [&'static str], &'static str);

/// Plays some battles, and checks that every clause is logged and that each event keeps to its own.
fn assert_contract(battles: &[&str], contract: &[Clause]) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("events.jsonl");
    let run = galloper(&[&["simulate", "--events", file.to_str().unwrap()], battles].concat());
    assert_eq!(run.status, 0, "{}", run.errors);
    let log = fs::read_to_string(file).unwrap();
    let events: Vec<Value> = log.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    for &(rule, dice, facts, results) in contract {
        let logged: Vec<&Value> = events.iter().filter(|event| event["rule"] == rule).collect();
        assert!(!logged.is_empty(), "{rule} is never logged");
        for event in logged {
            let result = event["result"].to_string();
            assert!(results.split(' ').any(|known| known == result.trim_matches('"')), "{event}");
            assert!(dice.contains(&event["dice"].as_array().unwrap().len()), "{event}");
            assert!(facts.iter().all(|fact| event["facts"].get(fact).is_some()), "{event}");
        }
    }
}

#[test]
fn the_event_log_keeps_its_contract_under_command_cards() {
    let contract: [Clause; 5] = [
        ("cards.action", &[0], &[], "halt fire move-or-fire replenish morale"),
        ("cards.buy-off", &[0], &["paid"], "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15"),
        ("cards.casualty", &[0], &[], "fall-back lose-stand lose-status test-morale"),
        (
            "cards.morale",
            &[1],
            &["stands", "status", "cp"],
            "flees falls-back holds regains-1 regains-2",
        ),
        ("cards.replenish", &[0], &["status", "officers", "hand"], "0 1 2 3 4 5 6 7 8"),
    ];
    assert_contract(&["key-bridge", "--games", "2", "--set", "draft=early"], &contract);
}

#[test]
fn the_event_log_keeps_its_contract_under_killer_beads() {
    let contract: [Clause; 5] = [
        ("beads.morale", &[1], &["level", "casualties", "penalty"], "passes fails"),
        ("beads.hold", &[1], &[], "casualty none"),
        ("beads.officer", &[1], &["beads"], "dies lives"),
        ("beads.loss", &[0, 1], &["beads", "stands", "left"], "0 1 2 3 4 5 6"),
        ("beads.replacement", &[1], &[], "arrives none"),
    ];
    assert_contract(&["ceresole", "--games", "4"], &contract);
}

#[test]
fn the_event_log_keeps_its_contract_under_dice_bag() {
    let contract: [Clause; 5] = [
        ("bag.fill", &[0], &["armies", "red", "black"], "null"),
        ("bag.draw", &[0], &[], "army red black"),
        ("bag.order", &[0], &["commander", "units"], "run advance fire down ambush rally"),
        ("bag.rally", &[2], &["distance", "cohesion", "maximum", "new_maximum"], "0 1 2"),
        ("bag.morale", &[2], &["cohesion"], "passes fails"),
    ];
    assert_contract(&["cheriton", "--games", "2"], &contract);
}

#[test]
fn a_campaign_is_checked_and_is_not_taken_for_a_scenario() {
    assert!(
        galloper(&["check", "war-in-the-west"])
            .output
            .contains("ok (The War in the West, campaign)")
    );
    assert!(galloper(&["simulate", "war-in-the-west"]).errors.contains("this is a campaign"));
    assert!(galloper(&["campaign", "cheriton"]).errors.contains("this is a scenario"));
}

#[test]
fn the_event_log_keeps_its_contract_under_order_chits() {
    let contract: [Clause; 8] = [
        ("chits.personality", &[2], &[], "rash aggressive methodical cautious"),
        ("chits.benefit", &[2], &[], "0 1 2 3"),
        ("chits.reaction", &[0, 1], &["personality", "order"], "accepts delays"),
        ("chits.temper", &[1], &["personality", "order"], "attack move hold disengage"),
        ("chits.initiative", &[1], &["bmp", "chit", "brigade"], "stands ch"),
        ("chits.chit", &[0], &["brigade_order"], "c move fm fr h d"),
        ("chits.dispatch", &[0], &["from", "to", "order"], "courier in-person"),
        ("chits.courier-risk", &[0, 2], &["closest"], "hit safe"),
    ];
    assert_contract(&["champion-hill", "--games", "6"], &contract);
}

#[test]
fn bad_input_exits_with_1_and_bad_usage_with_2_and_each_names_its_cause() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let (broken, binary, nowhere) = (path("broken.ron"), path("binary.ron"), path("no/log.jsonl"));
    fs::write(&broken, "(\n  format: 1,\n  title: \"Unclosed,\n)").unwrap();
    fs::write(&binary, b"(\n\xff\0").unwrap();
    for (arguments, status, cause) in [
        (&["check", "missing.ron"][..], 1, "\"missing.ron\" is neither a file nor"),
        (&["check", &broken], 1, "broken.ron:3:"),
        (&["check", &binary], 1, "binary.ron: line 2 is not UTF-8 text"),
        (&["check", &path("")], 1, "cannot read"),
        (&["play", "simgard"], 1, "did you mean \"simgrad\"?"),
        (&["simulate", "simgrad", "--set", "thraet=6"], 1, "did you mean \"threat\"?"),
        (&["simulate", "simgrad", "--events", &nowhere], 1, "cannot write"),
        (&["simulate", "simgrad", "--set", "threat"], 2, "KEY=VALUE"),
        (&["simulate", "simgrad", "--players", "colonel,major"], 2, "no player called \"major\""),
        (&["simulate", "simgrad", "--players", "marshal:-1,colonel"], 2, "from 0 to 100000"),
        (
            &["simulate", "simgrad", "--players", "marshal,colonel:9"],
            2,
            "only marshal has a budget",
        ),
        (&["simulate", "simgrad", "--players", "human,colonel"], 2, "needs the window"),
        (&["simulate", "simgrad", "--games", "0"], 2, "--games"),
        (&["skirmish"], 2, "skirmish"),
    ] {
        let run = galloper(arguments);
        assert_eq!((run.status, run.output.as_str()), (status, ""), "{arguments:?}");
        assert!(run.errors.contains(cause) && !run.errors.contains("panicked"), "{}", run.errors);
    }
}

#[test]
fn check_goes_on_past_a_bad_file() {
    let run = galloper(&["check", "missing.ron", "simgrad"]);
    assert!(
        run.status == 1 && run.output.contains("simgrad: ok") && run.errors.contains("missing.ron")
    );
}

#[test]
fn the_program_carries_its_version_its_licences_and_its_completions() {
    assert_eq!(
        galloper(&["--version"]).output.trim(),
        concat!("galloper ", env!("CARGO_PKG_VERSION"))
    );
    assert!(galloper(&["--help"]).output.contains("Examples:\n  galloper learn"));
    let licences = galloper(&["licence"]).output;
    assert!(licences.contains("MIT License") && licences.contains("The font Inter"));
    for shell in ["bash", "zsh", "fish"] {
        assert!(galloper(&["completions", shell]).output.contains("house-rules"), "{shell}");
    }
}

#[cfg(all(feature = "window", target_os = "linux"))]
#[test]
fn with_no_display_the_window_says_so() {
    for arguments in [&[][..], &["play", "simgrad"], &["learn"]] {
        let run = galloper(arguments);
        assert!(run.status == 1 && run.errors.contains("no display"), "{}", run.errors);
    }
}

#[test]
fn a_quick_battle_passes_check_and_its_seed_makes_it_again() {
    let folder = tempfile::tempdir().unwrap();
    let (file, quick) = (folder.path().join("quick.ron"), |seed| {
        galloper(&["quick", "dice-bag", "--seed", seed]).output
    });
    fs::write(&file, quick("3")).unwrap();
    assert!(galloper(&["check", file.to_str().unwrap()]).output.contains("dice-bag"));
    assert!(quick("3") == quick("3") && quick("3") != quick("4"));
    assert!(galloper(&["quick", "dice"]).errors.contains("choose from written-orders"));
}

#[test]
fn house_rules_lie_over_a_scenario_and_under_its_settings() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("slow.ron");
    let values = r#"{"courier_road": 25.4cm, "threat": 6}"#;
    fs::write(
        &file,
        format!(r#"(format: 1, house_rules: "Slow", rules: "written-orders", values: {values})"#),
    )
    .unwrap();
    let file = file.to_str().unwrap();
    assert!(galloper(&["check", file]).output.contains("Slow, house rules for written-orders"));
    let listed =
        galloper(&["values", "simgrad", "--house-rules", file, "--set", "threat=7"]).output;
    assert!(listed.contains("courier_road=10 ") && listed.contains("threat=7 "), "{listed}");
    assert!(
        galloper(&["values", "zlett", "--house-rules", file])
            .errors
            .contains("is under Killer Beads")
    );
    assert!(
        galloper(&["values", "zlett", "--house-rules", "Nonesuch"])
            .errors
            .contains("neither a file nor house rules")
    );
}
