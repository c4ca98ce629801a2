//! The computer finds its way over a river, wherever the crossing is.

use galloper_core::{
    table::{PerSide, Side},
    umpire::Viewer,
};
use galloper_opponent::Computer;
use galloper_scenario::Source;
use galloper_testing::solo;

/// The enemy does not come on until then.
const LAST_TURN: u16 = 32;

/// An objective that nobody defends, straight ahead over a river that has one crossing.
fn far_bank(rules: &str, crossing: &str) -> Source {
    let brigade = |name: &str, arrives: u16, y: u8| {
        let units = (1..=3).map(|it| format!("(name: \"{name} {it}\", arm: Foot, stands: 4)"));
        let leader = if rules == "command-cards" { "leader: (status: 4)," } else { "" };
        format!(
            "(name: \"{name}\", {leader} arrives: {arrives}, place: (at: (12, {y})), units: [{}])",
            Vec::from_iter(units).join(", ")
        )
    };
    let text = format!(
        r#"(format: 1, rules: "{rules}", title: "The Far Bank", table: (56, 44), first: "Ours",
        victory: (turns: {LAST_TURN}, objectives: [(name: "The farm", at: (12, 31))], otherwise: Draw),
        sides: [
            (name: "Ours", colour: (40, 70, 150), baseline: South,
             commander: (name: "General Ash", at: (20, 2)), commands: [{}]),
            (name: "Theirs", colour: (190, 50, 40), baseline: North,
             commander: (name: "General Elm", at: (40, 43)), commands: [{}])],
        terrain: [River(width: 2.5, course: [(0, 20), (56, 20)]), {crossing}])"#,
        brigade("Van", 1, 6),
        brigade("Laggards", LAST_TURN, 42),
    );
    Source::new("far-bank.ron", text)
}

#[test]
fn the_colonel_and_the_marshal_take_an_empty_objective_beyond_any_ford() {
    let players = [Computer::Colonel, Computer::Marshal(0.try_into().unwrap())];
    let mut failures = Vec::new();
    for rules in ["order-chits", "command-cards", "killer-beads", "dice-bag"] {
        for (x, player) in (4..=52).step_by(4).flat_map(|x| players.map(|it| (x, it))) {
            let mut game = solo(&far_bank(rules, &format!("Ford(at: ({x}, 20))")), 1).begin();
            while game.clock().turn < LAST_TURN {
                game.take_step(PerSide([player, Computer::Colonel]));
            }
            if game.view(Viewer::Both).holders.0[0] != Some(Side::One) {
                failures.push((rules, player, x));
            }
        }
    }
    assert_eq!(failures, []);
}
