//! Reserve officers, and the capture of a corps commander.

use super::*;
use crate::scenes::command_cards::Game;

impl Game {
    fn sending(&self, brigades: &[&str]) -> Answer {
        Answer::Orders(Orders {
            officers: brigades.iter().map(|name| self.command(name)).collect(),
            ..Orders::default()
        })
    }

    /// Both sides stand still through a bound of nothing but Halts.
    fn next_bound(&mut self) -> &mut Self {
        self.actions(&[]).pass().actions(&[]).pass()
    }
}

/// Hale's officers are 20" due north of Grant, who has two in reserve.
fn in_reserve() -> Game {
    let mut game = Scene::new()
        .brigade(UNION, "Hale", &[foot("A", 70.0, 23.6), foot("B", 70.0, 33.6)])
        .victory("turns: 30, break_at: 100")
        .begin();
    game.change_corps("Grant", |corps| corps.reserve = 2);
    game
}

/// X is so far north of Grant's base.
fn threatened(gap: f32) -> Game {
    let scene = Scene::new().with(UNION, "Hale", "leader: (status: 4)", &[foot("A", 20.0, 30.0)]);
    let mut game = scene.brigade(CONFEDERATE, "Bragg", &[foot("X", 70.0, 2.75 + gap)]).begin();
    game.hand("Grant", &[2]).change_corps("Grant", |corps| corps.reserve = 2);
    game
}

#[test]
fn an_officer_rides_sixteen_inches_in_each_of_his_sides_moves_and_raises_status_on_arrival() {
    let mut game = in_reserve();
    let send = game.sending(&["Hale"]);
    game.actions(&[MoveOrFire(CONFEDERATE), MoveOrFire(UNION)]).answer(send).pass();
    assert_eq!(
        (game.facts("cards.ride", "distance"), game.status("Hale")),
        ("16.0".to_owned(), Some(3))
    );
    game.pass();
    assert_eq!(
        (game.facts("cards.ride", "distance"), game.status("Hale")),
        ("16.0, 4.0".to_owned(), Some(4))
    );
    assert_eq!((game.corps("Grant").reserve, game.field().couriers.len()), (1, 0));
}

#[test]
fn no_more_are_sent_than_make_status_four_or_than_there_are() {
    let mut game = in_reserve();
    assert_eq!(game.refusal(game.sending(&["Hale"; 2])), Refusal::StatusIsFull("Hale".to_owned()));
    game.set_status("Hale", 0);
    assert_eq!(game.refusal(game.sending(&["Hale"; 3])), Refusal::NoReserve("Grant".to_owned()));
    assert_eq!(game.refusal(game.sending(&["Far"])), Refusal::NoSuchBrigade);
}

#[test]
fn an_officer_whose_brigade_is_gone_returns() {
    let scene = Scene::new()
        .brigade(UNION, "Hale", &[foot("A", 70.0, 23.6), foot("B", 70.0, 33.6)])
        .brigade(UNION, "Burke", &[foot("C", 20.0, 20.0)]);
    let mut game = scene.victory("turns: 30, break_at: 100").value("draft", "\"early\"").begin();
    let send = game.change_corps("Grant", |corps| corps.reserve = 1).sending(&["Hale"]);
    game.reduce("A", 1)
        .reduce("B", 1)
        .actions(&[Action::Morale(UNION)])
        .dice(&[1, 1])
        .answer(send)
        .next_bound();
    assert_eq!(
        (game.results("cards.officer"), game.corps("Grant").reserve),
        ("sent, turns-back, returns".to_owned(), 1)
    );
}

#[test]
fn a_commander_rides_sixteen_inches() {
    let mut game = in_reserve();
    let rides = [(game.command("Grant"), Point::new(30.0, 2.0))].into();
    game.actions(&[]).answer(Answer::Orders(Orders { rides, ..Orders::default() }));
    assert_eq!(game.field().leader(game.command("Grant")).at, Some(Point::new(54.0, 2.0)));
}

#[test]
fn the_warning_agrees_with_what_an_enemy_can_do() {
    // A line goes 8" in a move. In two it can form column and go 6", and then 12".
    let near = [(8.0, Some(true), 1), (8.02, Some(false), 0), (16.1, Some(false), 0)];
    for (gap, warning, captures) in near.into_iter().chain([(20.5, None, 0)]) {
        let mut game = threatened(gap);
        assert_eq!(
            game.field().peril(UNION, Point::new(70.0, 2.0)).map(|peril| peril.is_imminent),
            warning,
            "at {gap}"
        );
        game.actions(&[]).pass().actions(&[]).march(&[("X", 70.0, 2.0)]);
        assert_eq!(game.told("cards.capture").len(), captures, "at {gap}");
    }
}

#[test]
fn the_warning_allows_for_an_enemy_who_forms_column_on_a_road() {
    let scene = Scene::new().with(UNION, "Hale", "leader: (status: 4)", &[foot("A", 20.0, 30.0)]);
    let scene = scene.terrain("Road(through: [Via(70, 0), Via(70, 40)])");
    let mut game = scene.brigade(CONFEDERATE, "Bragg", &[foot("X", 70.0, 20.5)]).begin();
    let peril = game.field().peril(UNION, Point::new(70.0, 2.0));
    assert_eq!(peril.map(|peril| peril.is_imminent), Some(false));
}

#[test]
fn a_captured_commanders_corps_keeps_its_hand_and_tests_but_gets_nothing_more() {
    let mut game = threatened(4.0);
    game.reduce("A", 4).actions(&[]).pass().actions(&[Replenish(UNION)]).march(&[("X", 70.0, 1.0)]);
    assert_eq!(
        (game.facts("cards.capture", "officers"), game.results("cards.replenish")),
        ("2".to_owned(), String::new())
    );
    assert_eq!((game.corps("Grant").hand, game.corps("Grant").reserve), (vec![Cp(2)], 0));
    assert_eq!(game.dice(&[20]).pay("Grant", &[2], &["A"]).results("cards.morale"), "holds");
}

#[test]
fn a_corps_commander_does_not_arrive_in_the_enemys_arms() {
    let scene = Scene::new().brigade(UNION, "Hale", &[foot("A", 60.0, 30.0)]).brigade(
        CONFEDERATE,
        "Bragg",
        &[foot("X", 10.0, 3.0)],
    );
    let brigades =
        scene.command(UNION, "Reno", "", &[foot("E", 40.0, 10.0), foot("F", 50.0, 10.0)]);
    let mut game = scene
        .with(
            UNION,
            "Sumner",
            &format!("leader: (corps: true), arrives: 2, commands: [{brigades}]"),
            &[],
        )
        .begin();
    assert_eq!(game.next_bound().told("cards.capture").len(), 0);
    assert_eq!(game.field().commanders(UNION).count(), 2);
}

#[test]
fn a_brigades_own_officers_cannot_be_captured() {
    let scene =
        Scene::new().brigade(UNION, "Hale", &[foot("A", 40.0, 30.0), foot("B", 40.0, 50.0)]);
    let mut game = scene.brigade(CONFEDERATE, "Bragg", &[foot("X", 36.0, 26.0).facing(90)]).begin();
    game.actions(&[]).pass().actions(&[]).march(&[("X", 44.0, 26.0)]);
    assert_eq!(
        (game.told("cards.capture").len(), game.status("Hale"), game.place("X").0),
        (0, Some(3), 44.0)
    );
}
