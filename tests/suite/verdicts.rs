//! Who is given the battle.

use serde_json::{Value, json};

use crate::scenario::{DEPLOYED, Folder, command, scenario};

fn simulated(scenario: &str) -> Value {
    let folder = Folder::new();
    let results = folder.write("mine.ron", scenario).output("simulate mine.ron --games 10 --json");
    serde_json::from_str(&results).unwrap()
}

#[test]
fn a_side_that_is_wiped_out_loses_then_though_time_would_have_given_it_the_battle() {
    let strong = command("Abel", [24, 22], &["First", "Second", "Third"], 5);
    let weak = command("Baker", [24, 27], &["Fourth"], 1);
    let results = simulated(&scenario(
        "order-chits",
        r#"turns: 30, otherwise: Wins("Grey")"#,
        [&strong, &weak],
    ));
    assert_eq!(results["wins"], json!([10, 0]));
    assert!(results["mean_turns"].as_f64().unwrap() < 15.0, "{results}");
}

#[test]
fn two_sides_that_each_take_their_prize_at_once_draw_whichever_is_written_first() {
    let blue = command("Abel", [24, 6], &["First", "Second"], 4);
    let grey = command("Baker", [24, 30], &["Third", "Fourth"], 4);
    let south = r#"(name: "The mill", at: (24, 3), radius: 14, wins_for: "Blue")"#;
    let north = r#"(name: "The farm", at: (24, 33), radius: 14, wins_for: "Grey")"#;
    for [one, other] in [[south, north], [north, south]] {
        let victory = format!("turns: 4, objectives: [{one}, {other}], otherwise: Draw");
        assert_eq!(simulated(&scenario(DEPLOYED[0], &victory, [&blue, &grey]))["draws"], 10);
    }
}
