//! Saves that cannot be opened, and writes that fail.

use std::fs;

use galloper_host::disk::write_whole;
use galloper_scenario::Source;
use galloper_testing::zlett;

use crate::record::{Save, save_file::Cause};

fn refusal(text: &str) -> String {
    Save::from_text(text).unwrap_err().to_string()
}

/// Zlett with the first `old` after the start of its present position made `new`.
fn edited(old: &str, new: &str) -> String {
    let text = zlett(2);
    let (head, rest) = text.split_at(text.find("\n now:").unwrap());
    assert!(rest.contains(old), "no {old} in {rest}");
    format!("{head}{}", rest.replacen(old, new, 1))
}

#[test]
fn a_save_cut_off_anywhere_is_said_to_be_cut_off() {
    let text = zlett(2);
    let ends = (0..text.len() - 2).step_by(397).chain([90, text.len() - 2]);
    for end in ends.filter(|&end| text.is_char_boundary(end)) {
        let cause = Save::from_text(&text[..end]).unwrap_err();
        assert!(matches!(cause, Cause::CutOff), "at {end}: {cause}");
    }
}

#[test]
fn damage_is_given_its_line() {
    let text = edited("agenda:", "agenda#");
    let line = text.lines().position(|line| line.contains("agenda#")).unwrap() + 1;
    assert!(refusal(&text).starts_with(&format!("is damaged at line {line}: ")));
}

#[test]
fn a_newer_save_is_said_to_be_newer_whatever_else_is_in_it() {
    let text = edited("agenda:", "order_of_play:").replacen("format: 2", "format: 3", 1);
    assert!(refusal(&text).contains("format 3, from a newer Galloper"));
}

#[test]
fn a_scenario_is_not_a_save() {
    assert_eq!(refusal(Source::open("zlett").unwrap().text()), "is not a saved battle");
}

#[test]
fn an_impossible_battle_is_refused_with_what_is_impossible() {
    for (old, new, fault) in [
        ("turn: 2", "turn: 200", "its turn or phase is not in the sequence"),
        ("turn: 2", "turn: 3", "its history is not of the turns that it has played"),
        ("id: 0", "id: 77", "it names command 77, and there is none"),
        ("markers: []", "markers: [(at: (-4, 2), label: \"x\")]", "a marker is off the table"),
    ] {
        let refusal = refusal(&edited(old, new));
        assert!(refusal.contains(fault), "{new}: {refusal}");
    }
}

#[test]
fn a_save_that_an_editor_has_given_a_mark_and_windows_line_ends_is_the_same_battle() {
    let text = zlett(2);
    let save = Save::from_text(&format!("\u{feff}{}", text.replace('\n', "\r\n"))).unwrap();
    assert_eq!(save.to_text().replace('\r', ""), text);
}

#[test]
fn a_write_that_fails_keeps_the_old_file_and_leaves_no_draft() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("battle.ron");
    write_whole(&path, "first").unwrap();
    write_whole(&path, "second").unwrap();
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();

    assert_eq!(write_whole(&path, "third").unwrap_err().to_string(), "the file is read-only");
    assert_eq!(fs::read_to_string(&path).unwrap(), "second");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_write_through_a_link_keeps_the_link_even_if_its_target_is_missing() {
    let folder = tempfile::tempdir().unwrap();
    let [link, next, target, astray] =
        ["link.ron", "next.ron", "real/battle.ron", "astray.ron"].map(|it| folder.path().join(it));
    fs::create_dir(folder.path().join("real")).unwrap();
    for (to, from) in [("next.ron", &link), ("real/battle.ron", &next), ("gone/x.ron", &astray)] {
        std::os::unix::fs::symlink(to, from).unwrap();
    }
    for text in ["first", "second"] {
        write_whole(&link, text).unwrap();
        assert_eq!(fs::read_to_string(&target).unwrap(), text);
    }
    assert_eq!(write_whole(&astray, "third").unwrap_err().to_string(), "there is no such folder");
    assert!([link, next, astray].iter().all(|it| it.is_symlink()));
}
