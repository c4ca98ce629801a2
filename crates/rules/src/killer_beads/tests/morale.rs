use super::*;

/// Red shot, 4" in front of Globb, put two beads on him. He then rolls `test`.
fn shot_at(scene: Scene, test: u8) -> Game {
    let mut game: Game =
        scene.command(RED, "Orzo", (40.0, 50.0), &[unit("Shot", "Shot", 40.0, 44.75)]).game();
    game.start_at("Fire", &[10, 10, 1, 1, 1, test]);
    game
}

#[test]
fn two_casualties_at_25_inches_test_at_45() {
    let game = shot_at(globb(25.0), 45);
    let facts = ["level", "casualties", "penalty"].map(|fact| game.facts("beads.morale", fact));
    assert_eq!(
        (facts, game.results("beads.morale")),
        (["80", "2", "25"].map(String::from), "passes".into())
    );
    assert_eq!(shot_at(globb(25.0), 46).results("beads.morale"), "fails");
}

#[test]
fn only_whole_inches_count_and_under_a_radius_none_do() {
    let penalty = |scene| shot_at(scene, 1).facts("beads.morale", "penalty");
    assert_eq!([penalty(globb(24.99)), penalty(globb(0.5))], ["24", "0"]);
    assert_eq!(penalty(globb(25.0).value("command", "\"radius-half\"")), "0");
}

#[test]
fn a_unit_that_takes_no_bead_does_not_test() {
    let scene = globb(5.0).command(RED, "Orzo", (40.0, 50.0), &[unit("Shot", "Shot", 40.0, 44.75)]);
    let mut game: Game = scene.game();
    assert_eq!(game.with_beads("Globb", 2).start_at("Fire", &[1; 5]).results("beads.morale"), "");
}

#[test]
fn one_that_fails_takes_a_bead_and_may_retire_with_all_three() {
    let mut game = shot_at(globb(25.0), 100);
    assert_eq!(game.asked(), Some((BLUE, Question::Waver(vec![game.id("Globb")]))));
    game.answer(Answer::Pass);
    assert_eq!((game.place("Globb"), game.beads("Globb")), ((40.0, 34.0), 3));
    assert_eq!(game.results("beads.morale"), "fails");
}

#[test]
fn holding_costs_another_bead_on_70_or_less_and_no_new_test() {
    for (roll, beads, result) in [(70, 4, "casualty"), (71, 3, "none")] {
        let mut game = shot_at(globb(25.0), 100);
        let hold = Answer::Hold([game.id("Globb")].into());
        game.dice(&[roll]).answer(hold);
        assert_eq!((game.place("Globb"), game.beads("Globb")), ((40.0, 40.0), beads));
        assert_eq!([game.results("beads.hold"), game.results("beads.morale")], [result, "fails"]);
    }
}

#[test]
fn only_a_unit_that_has_failed_can_be_told_to_hold() {
    let mut game = shot_at(globb(25.0), 100);
    let hold = Answer::Hold([game.id("Far Blue's foot")].into());
    assert_eq!(game.refusal(hold), Refusal::NotWavering("Far Blue's foot".into()));
}

#[test]
fn one_that_cannot_retire_loses_a_stand() {
    let river = "River(width: 2, course: [(0, 37.5), (80, 37.5)])";
    let mut game = shot_at(globb(25.0).terrain(river), 100);
    game.answer(Answer::Pass);
    assert_eq!((game.results("beads.retire"), game.unit("Globb").stands()), ("trapped".into(), 4));
}
