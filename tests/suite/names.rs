//! Names as people write them, and the paths in a campaign.

use std::collections::BTreeSet;

use serde_json::Value;
use unicode_width::UnicodeWidthStr;

use crate::scenario::{DEPLOYED, Folder, command, scenario};

const A_FIGHT: &str = r#"turns: 8, objectives: [(name: "The inn", at: (24, 18))], otherwise: Draw"#;

#[test]
fn units_that_share_a_name_are_told_apart_in_the_log_the_facts_and_the_report() {
    let blue = command("Abel", [24, 12], &["1st Battalion", "The Guard", "Rangers"], 4);
    let grey = command("Baker", [24, 24], &["1st Battalion", "The Guard"], 4);
    let distinct =
        ["Abel's 1st Battalion", "Baker's 1st Battalion", "The Guard (Abel)", "The Guard (Baker)"];
    for rules in DEPLOYED {
        let folder = Folder::new();
        folder.write("mine.ron", scenario(rules, A_FIGHT, [&blue, &grey]));
        folder.output("simulate mine.ron --games 3 --events log --save save.ron");
        let (log, report) = (folder.read("log"), folder.output("report save.ron"));
        let events = log.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        let named: BTreeSet<String> =
            events.filter_map(|it| Some(it["facts"]["unit"].as_str()?.to_owned())).collect();
        assert!(
            named.iter().eq(BTreeSet::from_iter(distinct.into_iter().chain(["Rangers"]))),
            "{rules}: {named:?}"
        );

        let story = report.split_once("</table>").unwrap().1.replace("<span>1st Battalion", "");
        for text in [log, story.replace("<span>The Guard", "")] {
            let rest = distinct.iter().fold(text, |text, name| text.replace(name, ""));
            assert!(!rest.contains("1st Battalion") && !rest.contains("The Guard"), "{rules}");
        }
    }
}

#[test]
fn tables_line_up_when_names_have_wide_letters() {
    let [blue, grey] =
        [command("Abel", [24, 6], &["First"], 4), command("Baker", [24, 30], &["Second"], 4)];
    let folder = Folder::new();
    folder.write(
        "mine.ron",
        scenario("order-chits", A_FIGHT, [&blue, &grey]).replace("Blue", "武田軍"),
    );
    let results = folder.output("simulate mine.ron --games 5");
    let verdicts = Vec::from_iter(results.lines().skip(1).take(3));
    assert!(verdicts[0].contains("武田軍"));
    assert!(verdicts.iter().all(|line| line.width() == verdicts[0].width()), "{results}");
}

#[test]
fn a_file_that_is_not_utf_8_is_refused_with_the_way_to_save_it_so() {
    let folder = Folder::new();
    let run = folder
        .write("mine.ron", b"(\ntitle: \"\xc1\xee\xf0\xee\xe4\xe8\xed\xee\")")
        .run("check mine.ron");
    assert_eq!(run.status, 1);
    assert!(
        run.errors.contains("line 2 is not UTF-8") && run.errors.contains("Save As"),
        "{}",
        run.errors
    );
}

fn campaign(battle: &str) -> String {
    format!(r#"(format: 1, campaign: "A Summer", battles: ["{battle}"])"#)
}

#[test]
fn a_campaigns_paths_may_have_backslashes_whether_or_not_they_are_doubled() {
    let folder = Folder::new();
    for (file, typed) in [
        ("battles/one.ron", r"battles\\one.ron"),
        ("battles/one.ron", r"battles\one.ron"),
        ("battles/newbury.ron", r".\battles\newbury.ron"),
    ] {
        folder.write(file, folder.output("show lansdown")).write("summer.ron", campaign(typed));
        assert!(folder.output("check summer.ron").contains("ok (A Summer, campaign)"), "{typed}");
    }
}

#[cfg(unix)]
#[test]
fn a_campaign_that_is_reached_through_a_link_finds_the_battles_beside_its_own_file() {
    let folder = Folder::new();
    folder.write("real/one.ron", folder.output("show lansdown"));
    folder.write("real/summer.ron", campaign("one.ron")).write("one.ron", "something else");
    std::os::unix::fs::symlink("real/summer.ron", folder.path("link.ron")).unwrap();
    assert!(folder.output("check link.ron").contains("ok (A Summer, campaign)"));
}
