//! Moves, changes of formation, and the queue at a bridge.

use bevy_math::Vec2;

use super::*;
use crate::scenes::command_cards::{Game, Unit};

fn alone(unit: Unit) -> Scene {
    Scene::new().brigade(UNION, "Hale", &[unit, foot("B", 10.0, 10.0), foot("C", 20.0, 10.0)])
}

/// Three columns on the road, nose to tail, with the first 2" from the river.
fn at_the_bridge() -> Scene {
    let column = |name, x| foot(name, x, 30.0).facing(90).in_column();
    Scene::new().with_river().brigade(
        UNION,
        "Hale",
        &[column("A", 36.0), column("B", 32.0), column("C", 28.0)],
    )
}

const OVER: [(&str, f32, f32); 3] = [("A", 70.0, 30.0), ("B", 70.0, 30.0), ("C", 70.0, 30.0)];

#[test]
fn each_arm_and_formation_has_its_move() {
    let (line, road) = (foot("A", 40.0, 30.0), "Road(through: [Via(40, 0), Via(40, 80)])");
    let moves = [
        (alone(line.clone()).terrain(road), 8.0),
        (alone(line.clone().in_column()), 12.0),
        (alone(line.clone().in_column()).terrain(road), 16.0),
        (alone(line.mounted()), 16.0),
        (alone(guns("A", 40.0, 30.0)), 8.0),
    ];
    for (scene, inches) in moves {
        assert_eq!(
            scene.begin().actions(&[]).march(&[("A", 40.0, 70.0)]).place("A"),
            (40.0, 30.0 + inches)
        );
    }
}

#[test]
fn a_change_of_formation_takes_half_a_move_before_or_after() {
    let after = |unit, is_first| {
        let mut game = alone(unit).begin();
        let order = Move {
            change: Some(Change { is_first, facing: Vec2::Y }),
            ..game.step("A", &[(40.0, 70.0)])
        };
        (game.actions(&[]).make(vec![order]).place("A").1, game.unit("A").troops.formation)
    };
    let (line, column) = (foot("A", 40.0, 30.0), foot("A", 40.0, 30.0).in_column());
    assert_eq!(
        [true, false].map(|is_first| after(line.clone(), is_first)),
        [(36.0, Formation::Column), (34.0, Formation::Column)]
    );
    assert_eq!(
        [true, false].map(|is_first| after(column.clone(), is_first)),
        [(34.0, Formation::Line), (36.0, Formation::Line)]
    );
}

#[test]
fn friends_are_passed_through_but_never_stood_on() {
    let with_friend_at = |y| {
        let mut game = Scene::new()
            .brigade(UNION, "Hale", &[foot("A", 40.0, 30.0), foot("B", 40.0, y)])
            .begin();
        game.actions(&[]).march(&[("A", 40.0, 38.0)]).place("A").1
    };
    assert_eq!([34.0, 38.0].map(with_friend_at), [38.0, 37.0]);
}

#[test]
fn a_line_cannot_cross_a_bridge() {
    let mut game = Scene::new()
        .with_river()
        .brigade(UNION, "Hale", &[foot("A", 36.0, 30.0).facing(90)])
        .begin();
    assert!(game.actions(&[]).march(&OVER[..1]).place("A").0 < 38.5);
}

#[test]
fn columns_cross_a_bridge_one_at_a_time_and_waiting_uses_up_their_move() {
    let mut game = at_the_bridge().begin();
    game.actions(&[]).march(&OVER);
    assert_eq!(game.results("cards.move"), "moves, queues, queues");
    let [a, b, c] = ["A", "B", "C"].map(|name| game.place(name).0);
    // With a clear road, B would have gone 16" to 48, and C to 44.
    assert!(a == 52.0 && (44.0..47.0).contains(&b) && c < 38.0, "{a} {b} {c}");
}

#[test]
fn a_column_that_halts_on_a_bridge_stops_those_behind_nose_to_tail() {
    let mut game = at_the_bridge().begin();
    game.actions(&[]).march(&[("A", 42.0, 30.0), OVER[1], OVER[2]]);
    let gap = |game: &mut Game, one, other| game.unit(one).body.gap(&game.unit(other).body);
    assert!(gap(&mut game, "A", "B") < Inches(1.5) && gap(&mut game, "B", "C") < Inches(0.5));
    assert!(game.place("B").0 < 38.0);
}

#[test]
fn a_column_cannot_slip_past_the_queue_or_the_enemy_by_keeping_to_the_side_of_the_road() {
    let friend = Scene::new().with_river().brigade(
        UNION,
        "Hale",
        &[
            foot("A", 36.0, 30.0).facing(90).in_column(),
            foot("B", 41.5, 30.0).facing(90).in_column(),
        ],
    );
    let enemy = Scene::new().with_river().brigade(
        UNION,
        "Hale",
        &[foot("A", 36.0, 30.0).facing(90).in_column()],
    );
    let enemy =
        enemy.brigade(CONFEDERATE, "Bragg", &[foot("X", 39.5, 30.0).facing(270).in_column()]);
    for scene in [friend, enemy] {
        let mut game = scene.begin();
        let hugging = game.step("A", &[(36.6, 30.6), (60.0, 30.6)]);
        assert!(game.actions(&[]).make(vec![hugging]).place("A").0 < 39.0);
    }
}

#[test]
fn a_line_at_the_end_of_a_bridge_stops_it_up_and_must_be_fought() {
    let mut game =
        at_the_bridge().brigade(CONFEDERATE, "Bragg", &[foot("X", 43.0, 30.0).facing(270)]).begin();
    game.actions(&[]).casualties(&[LoseStand; 2]).march(&OVER);
    assert_eq!(
        (game.results("cards.move"), game.results("cards.melee")),
        ("contact, queues, queues".to_owned(), "1, 1".to_owned())
    );
}

#[test]
fn a_move_for_an_enemy_unit_or_off_the_table_is_refused() {
    let mut game = Scene::face_to_face(8.0).begin();
    let order = |game: &Game, name, y| {
        Answer::Orders(Orders { moves: vec![game.step(name, &[(40.0, y)])], ..Orders::default() })
    };
    assert_eq!(game.refusal(order(&game, "X", 50.0)), Misorder::NoSuchUnit.into());
    for y in [-1.0, f32::NAN] {
        assert_eq!(
            game.refusal(order(&game, "A", y)),
            Misorder::UnsoundMove("A".to_owned()).into()
        );
    }
}
