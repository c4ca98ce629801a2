//! What the command line writes over, and what it leaves alone.

use std::process::{Command, Stdio};

use crate::scenario::Folder;

/// Each kind of output, to be followed by its file.
const OUTPUTS: [&str; 6] = [
    "simulate zlett --games 1 --save",
    "simulate zlett --games 1 --csv",
    "simulate zlett --games 1 --events",
    "report battle.ron -o",
    "map zlett -o",
    "sheet zlett -o",
];

fn with_a_battle() -> Folder {
    let folder = Folder::new();
    folder.output("simulate zlett --games 1 --save battle.ron");
    folder
}

#[test]
fn an_output_replaces_an_earlier_one_of_its_own_kind_and_no_other() {
    let folder = with_a_battle();
    for (first, command) in OUTPUTS.iter().enumerate() {
        folder.write(&first.to_string(), "").output(&format!("{command} {first}"));
    }
    let before = folder.contents();
    for (second, command) in OUTPUTS.iter().enumerate() {
        for (first, earlier) in OUTPUTS.iter().enumerate() {
            let run = folder.run(&format!("{command} {first}"));
            assert_eq!(run.status == 0, first == second, "{command} over {earlier}");
        }
    }
    assert!(folder.contents() == before);
}

#[test]
fn no_output_replaces_a_players_own_file() {
    let folder = with_a_battle();
    let simulated = folder.read("battle.ron");
    let of_the_first_release = include_str!("../fixtures/save-format-1/killer-beads.over.ron");
    for (text, kind) in [
        (&*folder.output("show cheriton"), "a scenario"),
        (&folder.output("show war-in-the-west"), "a campaign"),
        (r#"(format: 1, house_rules: "Ours", rules: "dice-bag", values: {})"#, "house rules"),
        (of_the_first_release, "a saved battle"),
        // One that a person began, and then left the computer to finish.
        (&simulated.replacen("Some(Simulated)", "Some(Played)", 1), "a saved battle"),
        ("name,stands\n1st Foot,4\n", "does not know"),
        ("<!DOCTYPE html><html><body>Our club</body></html>", "does not know"),
    ] {
        for command in OUTPUTS {
            let run = folder.write("mine", text).run(&format!("{command} mine"));
            assert!(run.status == 1 && run.errors.contains(kind), "{command}: {}", run.errors);
            assert_eq!(folder.read("mine"), text);
        }
    }
}

#[test]
fn a_command_that_fails_leaves_every_file_as_it_was() {
    let folder = Folder::new();
    folder.output("simulate zlett --games 1 --save save --events events --csv csv");
    let before = folder.contents();
    let mut failures = vec![
        "--save save --events events --csv no/such/folder.csv",
        "--save no/such/folder.ron --events events --csv csv",
        "--save save --events new --csv events",
        "--save save --events new --csv ./new",
    ];
    if cfg!(target_os = "linux") {
        failures.push("--save save --events events --csv /dev/full");
    }
    for flags in failures {
        assert_eq!(folder.run(&format!("simulate zlett --games 2 {flags}")).status, 1, "{flags}");
        assert!(folder.contents() == before, "{flags}");
    }
}

/// The status of a command whose output and errors nobody is reading.
fn status_unread(folder: &Folder, line: &str) -> Option<i32> {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut program = Command::new(env!("CARGO_BIN_EXE_galloper"));
    program.current_dir(folder.root()).args(line.split(' ')).stdin(Stdio::null());
    program.stdout(writer.try_clone().unwrap()).stderr(writer).status().unwrap().code()
}

#[test]
fn a_closed_pipe_is_no_failure_and_hides_none() {
    let folder = Folder::new();
    folder.write("faulty.ron", "(format: 1");
    assert_eq!(status_unread(&folder, "check zlett simgrad"), Some(0));
    assert_eq!(status_unread(&folder, "check zlett simgrad faulty.ron"), Some(1));
    assert_eq!(status_unread(&folder, "simulate zlett --games 3 --csv battles.csv"), Some(0));
    assert_eq!(folder.read("battles.csv").lines().count(), 4);
}

#[cfg(target_os = "linux")]
#[test]
fn an_output_may_be_sent_to_a_stream() {
    let log = Folder::new().output("simulate zlett --games 1 --json --events /dev/stdout");
    assert!(log.starts_with("{\"game\":0,") && log.lines().last().unwrap().contains("\"wins\""));
}
