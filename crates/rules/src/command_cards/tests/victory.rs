//! Breaking an army, and taking the camp.

use super::*;

const CAMP: &str = r#"turns: 3, objectives: [(name: "the camp", at: (40, 36), radius: 4, wins_for: "Confederate")]"#;

#[test]
fn a_place_that_wins_the_battle_must_be_clear_of_the_enemy_as_a_bound_ends() {
    // X is inside the ring, and A's front edge is on it or a hair outside.
    for (y, verdict) in [(31.625, ""), (31.6, "Confederate")] {
        let scene = Scene::new().brigade(UNION, "Hale", &[foot("A", 40.0, y)]).brigade(
            CONFEDERATE,
            "Bragg",
            &[foot("X", 40.0, 37.0)],
        );
        let mut game = scene.victory(CAMP).begin();
        assert_eq!(game.actions(&[]).pass().results("table.victory"), "");
        assert_eq!(game.actions(&[]).pass().results("table.victory"), verdict);
    }
}

#[test]
fn an_army_breaks_on_losing_a_third_of_its_regiments_and_batteries_do_not_count() {
    let regiments = |y, names: [&str; 3]| {
        [20.0, 30.0, 40.0]
            .into_iter()
            .zip(names)
            .map(|(x, name)| foot(name, x, y))
            .collect::<Vec<_>>()
    };
    let scene = Scene::new().brigade(UNION, "Hale", &regiments(20.0, ["A", "B", "C"])).brigade(
        UNION,
        "Burke",
        &regiments(30.0, ["D", "E", "F"]),
    );
    let scene =
        scene.brigade(UNION, "Pelham", &[guns("G", 50.0, 20.0)]).value("draft", "\"early\"");
    for (lost, verdict) in [(["A", "G"], ""), (["A", "D"], "Confederate")] {
        let mut game = scene.begin();
        game.reduce(lost[0], 1)
            .reduce(lost[1], 1)
            .actions(&[Action::Morale(UNION)])
            .dice(&[1, 1])
            .pass();
        assert_eq!(
            (game.results("cards.morale"), game.results("table.victory")),
            ("flees, flees".to_owned(), String::new())
        );
        assert_eq!(game.actions(&[]).pass().results("table.victory"), verdict);
    }
}
