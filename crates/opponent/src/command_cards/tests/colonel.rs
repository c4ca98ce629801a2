//! The colonel does what a wargamer would expect of him.

use galloper_core::table::{Inches, Point, Side};
use galloper_rules::{
    command_cards::{
        Action::{Fire, Replenish},
        Casualty::FallBack,
        Formation, Question, Regiment,
    },
    common::marching::{Drill, March},
};

use crate::{
    Computer,
    scenes::{
        command_cards::{CONFEDERATE, Game, Scene, UNION, foot, guns},
        log::Log,
    },
};

const HELD_CAMP: &str =
    r#"turns: 30, objectives: [(name: "the camp", at: (70, 40), wins_for: "Union")]"#;

impl Game {
    fn play_until(&mut self, bound: u16, colonels: &[Side], watch: impl FnMut(&mut Self)) {
        self.play_as((Computer::Colonel, colonels), bound, watch);
    }
}

/// After a roll of 04: how many of the eight regiments west of the river are east of it before a
/// bound begins, and the most that are ever queuing for Key Bridge.
fn crossing(seed: u64, colonels: &[Side], bound: u16) -> (usize, usize) {
    let mut game = Game::at_key_bridge(4, seed);
    let (camp, bridge, field) = (Point::new(86.0, 22.0), Point::new(45.0, 20.0), game.field());
    let is_west = |unit: &Regiment| field.setup.ground.river_between(unit.body.centre(), camp);
    let mut waiting: Vec<_> =
        field.of_side(UNION).filter(|unit| is_west(unit)).map(|unit| unit.id).collect();
    assert_eq!(waiting.len(), 8);
    let mut longest_queue = 0;
    game.play_until(bound, colonels, |game| {
        let field = game.field();
        waiting.retain(|&id| field.regiment(id).is_none_or(is_west));
        let units = waiting.iter().filter_map(|&id| field.regiment(id));
        longest_queue = longest_queue
            .max(units.filter(|unit| unit.body.distance_to(bridge) < Inches(20.0)).count());
    });
    (8 - waiting.len(), longest_queue)
}

#[test]
fn on_a_roll_of_four_two_divisions_queue_for_key_bridge_and_both_are_over_within_eight_bounds() {
    for seed in 1..=4 {
        let (over, longest_queue) = crossing(seed, &[UNION], 9);
        assert!(
            over == 8 && longest_queue >= 4,
            "seed {seed}: {over} over, {longest_queue} queued"
        );
    }
}

#[test]
fn against_a_colonel_three_in_four_of_them_still_get_over() {
    let over: usize = (1..=6).map(|seed| crossing(seed, &Side::BOTH, 25).0).sum();
    assert!(over >= 36, "{over} of 48");
}

#[test]
fn he_goes_round_by_another_bridge_if_the_nearer_is_held_in_strength() {
    let scene = Scene::new()
        .with_river()
        .terrain("Road(through: [Via(0, 60), Via(80, 60)])")
        .victory(HELD_CAMP);
    let wall = |x, names: [&str; 3]| {
        [24.0, 30.0, 36.0]
            .into_iter()
            .zip(names)
            .map(|(y, name)| foot(name, x, y).facing(270))
            .collect::<Vec<_>>()
    };
    let scene = scene.brigade(CONFEDERATE, "Bragg", &wall(43.0, ["U", "V", "W"])).brigade(
        CONFEDERATE,
        "Hood",
        &wall(46.0, ["X", "Y", "Z"]),
    );
    let mut game =
        scene.brigade(UNION, "Hale", &[foot("A", 10.0, 30.0), foot("B", 10.0, 36.0)]).begin();
    game.play_until(12, &[UNION], |_| {});
    assert_eq!(
        (game.results("table.victory"), game.told("cards.fire").len()),
        ("Union".to_owned(), 0)
    );
}

#[test]
fn he_stops_up_the_end_of_a_bridge_that_the_enemy_needs() {
    let scene = Scene::new().with_river().victory(HELD_CAMP).brigade(
        UNION,
        "Hale",
        &[foot("A", 10.0, 30.0), foot("B", 10.0, 36.0)],
    );
    let mut game = scene
        .brigade(CONFEDERATE, "Bragg", &[foot("X", 60.0, 50.0), foot("Y", 66.0, 50.0)])
        .begin();
    game.play_until(5, &[CONFEDERATE], |_| {});
    let field = game.field();
    let stopper = field
        .of_side(CONFEDERATE)
        .find(|unit| unit.body.distance_to(Point::new(42.5, 30.0)) < Inches(0.5))
        .unwrap();
    assert!(!stopper.is_in_file() && stopper.body.pose().facing.x < -0.99);
}

#[test]
fn he_sends_a_lone_battery_to_watch_a_second_bridge_that_the_enemy_is_near() {
    let scene = Scene::new()
        .with_river()
        .terrain("Road(through: [Via(0, 50), Via(80, 50)])")
        .victory(HELD_CAMP);
    let scene = scene.brigade(UNION, "Hale", &[foot("A", 25.0, 30.0), foot("B", 25.0, 36.0)]);
    let scene =
        scene.brigade(CONFEDERATE, "Bragg", &[foot("X", 60.0, 30.0), foot("Y", 66.0, 30.0)]);
    let mut game = scene.brigade(CONFEDERATE, "Pelham", &[guns("G", 60.0, 60.0)]).begin();
    game.play_until(5, &[CONFEDERATE], |_| {});
    let battery = game.unit("G");
    assert!(
        !battery.is_in_file() && battery.body.distance_to(Point::new(40.0, 50.0)) < Inches(9.0)
    );
}

#[test]
fn a_regiment_in_the_middle_of_the_camp_finds_its_way_out() {
    let mut game = Game::at_key_bridge(4, 1);
    let march = |y| March::To { at: Point::new(68.0, y), facing: None, formation: Formation::Line };
    let marches =
        [(game.id("16th Michigan"), march(30.0)), (game.id("4th Michigan"), march(36.0))].into();
    for _ in 0..7 {
        let field = game.field();
        game.actions(&[]).make(Drill::new(&field, &[], &marches).moves(&field)).actions(&[]).pass();
    }
    assert_eq!(
        ["16th Michigan", "4th Michigan"].map(|name| game.place(name)),
        [(68.0, 30.0), (68.0, 36.0)]
    );
}

#[test]
fn with_few_cards_he_keeps_them_from_a_fresh_regiment_and_spends_them_on_a_remnant() {
    let cancels = |stands| {
        let mut game = Scene::face_to_face(8.0).begin();
        game.reduce("A", stands)
            .hand("Grant", &[4])
            .actions(&[Fire(CONFEDERATE)])
            .casualties(&[FallBack])
            .pass();
        let advice = game.advice(Computer::Colonel);
        game.answer(advice).results("cards.buy-off")
    };
    assert_eq!([5, 1].map(cancels), ["", "1"]);
}

#[test]
fn he_sends_an_officer_where_status_is_lowest() {
    let scene = Scene::new().brigade(UNION, "Hale", &[foot("A", 60.0, 20.0)]).brigade(
        UNION,
        "Burke",
        &[foot("B", 20.0, 20.0)],
    );
    let mut game = scene.begin();
    game.set_status("Burke", 1)
        .change_corps("Grant", |corps| corps.reserve = 2)
        .actions(&[Replenish(UNION)])
        .pass();
    assert!(matches!(game.asked(), Some((UNION, Question::Replenish(_)))));
    let advice = game.advice(Computer::Colonel);
    assert_eq!(game.answer(advice).facts("cards.officer", "command"), "Burke, Burke");
}

#[test]
fn he_takes_his_commander_out_of_reach_and_captures_one_who_is_left_in_it() {
    let scene = Scene::new().brigade(UNION, "Hale", &[foot("A", 20.0, 20.0)]).brigade(
        CONFEDERATE,
        "Bragg",
        &[foot("X", 70.0, 9.0)],
    );
    for (colonels, captures) in [(&Side::BOTH[..], 0), (&[CONFEDERATE], 1)] {
        let mut game = scene.begin();
        game.play_until(6, colonels, |_| {});
        assert_eq!(
            game.told("cards.capture")
                .iter()
                .filter(|told| told.facts["command"] == "Grant")
                .count(),
            captures
        );
    }
}

#[test]
fn he_plays_on_a_table_with_a_ford_cavalry_and_guns_and_no_objective() {
    let scene =
        Scene::new().terrain("River(width: 3, course: [(0, 40), (80, 40)]), Ford(at: (30, 40))");
    let scene = scene.brigade(
        UNION,
        "Hale",
        &[foot("A", 40.0, 20.0).mounted(), foot("B", 50.0, 20.0), guns("G", 60.0, 20.0)],
    );
    let mut game = scene
        .brigade(CONFEDERATE, "Bragg", &[foot("X", 40.0, 65.0), foot("Y", 50.0, 65.0)])
        .begin();
    game.play_until(31, &[UNION], |_| {});
    assert_eq!(game.results("table.victory"), "Union");
}

#[test]
fn a_line_sent_over_a_river_forms_column_crosses_and_forms_line_again() {
    let mut game =
        Scene::new().with_river().brigade(UNION, "Hale", &[foot("A", 20.0, 45.0)]).begin();
    let march = March::To {
        at: Point::new(60.0, 45.0),
        facing: Some(Point::Y),
        formation: Formation::Line,
    };
    let mut formations = Vec::new();
    while !march.is_done(&game.unit("A"), &game.field()) {
        let field = game.field();
        let moves = Drill::new(&field, &[], &[(game.id("A"), march)].into()).moves(&field);
        formations.push(game.actions(&[]).make(moves).actions(&[]).pass().unit("A").is_in_file());
        assert!(formations.len() <= 6, "{formations:?}");
    }
    assert_eq!(
        (formations[0], formations.last(), game.place("A")),
        (true, Some(&false), (60.0, 45.0))
    );
}
