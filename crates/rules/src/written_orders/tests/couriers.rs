use galloper_core::table::{CourierId, RIDER_RADIUS, Rider};

use super::*;

fn plotsky_holding_at(junction: &str) -> Scene {
    Scene::default().british("Crumpett", Foot, "33, hold").french("Plotsky", Foot, junction)
}

/// The inches by road and across country of each courier's move so far.
fn rides(game: &Game) -> Vec<[f64; 2]> {
    let inches = |ride: Telling| ["road", "country"].map(|way| ride.facts[way].as_f64().unwrap());
    game.told("orders.courier").into_iter().map(inches).collect()
}

fn with_the_marshal_at(game: &mut Game, x: f32, y: f32) -> &mut Game {
    game.change(|snapshot| snapshot.forces.officers[0].rider = Some(Rider::at(Point::new(x, y))))
}

#[test]
fn a_courier_rides_twenty_inches_a_move_by_road() {
    let mut game = plotsky_holding_at("3, 17").begin();
    game.until_turn(9, Stage::SendOrders.of(FRENCH)).send("Plotsky", "5");
    game.until_turn(11, Stage::March.of(FRENCH));
    assert_eq!(rides(&game), [[20.0, 0.0], [20.0, 0.0], [4.0, 0.0]]);
    assert_eq!(game.results("orders.courier"), "rides, rides, delivers");
}

#[test]
fn he_rides_ten_across_country_and_pays_for_a_mixed_ride_pro_rata() {
    let mut game = plotsky_holding_at("3, 6").begin();
    with_the_marshal_at(game.until_turn(10, Stage::SendOrders.of(FRENCH)), 45.0, 5.0);
    let rides = rides(game.send("Plotsky", "5").until_turn(11, Stage::March.of(FRENCH)));
    assert_eq!(rides[0], [0.0, 10.0]);
    let [road, country] = rides[1];
    assert!(
        road > 1.0 && country > 1.0 && (road / 20.0 + country / 10.0 - 1.0).abs() < 0.01,
        "{rides:?}"
    );
}

#[test]
fn cavalry_holding_a_town_does_nothing_while_its_courier_is_on_the_way() {
    let scene = Scene::default().british("Crumpett", Foot, "33, hold");
    let mut game = scene.french("Dumont", Horse, "3, 17, hold").begin();
    game.until_turn(8, Stage::SendOrders.of(FRENCH)).send("Dumont", "6, hold");
    assert_eq!(game.until_turn(10, Stage::Couriers.of(FRENCH)).head("Dumont"), (30.0, 44.0));
    // The order takes effect on arrival, in time for that turn's March.
    assert_eq!(game.until(Stage::Combat.of(FRENCH)).head("Dumont"), (30.0, 62.0));
}

#[test]
fn an_order_older_than_the_one_in_force_is_ignored() {
    let mut game = plotsky_holding_at("3, 6").begin();
    game.until_turn(10, Stage::SendOrders.of(FRENCH)).send("Plotsky", "17, hold");
    with_the_marshal_at(game.until(Stage::SendOrders.of(FRENCH)), 30.0, 65.0)
        .send("Plotsky", "5, hold");
    game.until_turn(15, Stage::Combat.of(FRENCH));
    assert_eq!(game.results("orders.delivery"), "obeys, ignores");
    assert_eq!(game.head("Plotsky"), (30.0, 60.0));
}

#[test]
fn a_courier_follows_a_moving_brigade_and_arrives_when_the_forecast_says() {
    let mut game = plotsky_holding_at("3, 6").begin();
    game.until_turn(7, Stage::SendOrders.of(FRENCH));
    let letters = vec![Letter { to: game.brigade("Plotsky").id, order: "9".parse().unwrap() }];
    let draft = Answer::Dispatch { letters, commander: None };
    let forecast = Forecast::new(&game.battle.question().unwrap(), FRENCH, Some(&draft));
    game.battle.answer(draft).unwrap();
    while game.told("orders.delivery").is_empty() {
        game.step();
    }
    assert_eq!(game.battle.clock().turn, 9, "60 inches ridden, to 36 + 24 marched");
    assert_eq!(forecast.rides[0].leg.arrives, Some(9));
}

#[test]
fn the_forecast_shows_where_a_march_will_first_meet_a_threat_zone() {
    let mut game = Scene::plotsky_marches_on_simgrad().begin();
    game.until_turn(4, Stage::SendOrders.of(FRENCH));
    let forecast = Forecast::new(&game.battle.question().unwrap(), FRENCH, None);
    let (turn, halt) = forecast.marches[&game.brigade("Plotsky").id][0].halt.unwrap();
    game.until(Stage::Deploy.of(FRENCH));
    assert_eq!(
        (turn, Inches(halt.tape[0].y).on_tape()),
        (Some(game.battle.clock().turn), game.head("Plotsky").1)
    );
}

#[test]
fn a_courier_keeps_two_inches_from_the_enemy() {
    let mut game = Scene::default().holding_simgrad().french("Roche", Foot, "7, hold").begin();
    game.until_turn(5, Stage::SendOrders.of(FRENCH));
    let (setup, enemy) = (game.battle.setup().clone(), game.snapshot().forces.crowd(BRITISH));
    let (mut at, to) = (Point::new(30.0, 30.0), Point::new(30.0, 60.0));
    while at != to {
        let stint =
            crate::written_orders::stages::couriers::ride_one_move(&setup, &enemy, at, to).unwrap();
        for tenth in 0..=(stint.path.length().0 * 10.0) as u16 {
            let (point, _) = stint.path.at(Inches(f32::from(tenth) / 10.0));
            assert!((enemy.distance_to(point) - RIDER_RADIUS).on_tape() >= 2.0, "at {point}");
        }
        at = stint.end();
    }
}

#[test]
fn a_courier_who_is_cut_off_waits() {
    // Once Lisle is over the only bridge, Plotsky comes up and holds the end of it.
    let scene = Scene::default()
        .terrain("River(width: 2, course: [(0, 46.5), (50, 46.5), (62, 50), (66, 62), (66, 80)])");
    let scene = scene.brigade(FRENCH, "Plotsky", &[(Foot, 4); 3], 6, "3, 17, hold").bypass_at(40.0);
    let mut game = scene.british("Lisle", Horse, "32, 2, hold").begin();
    game.until_turn(11, Stage::SendOrders.of(BRITISH))
        .send("Lisle", "9")
        .until(Stage::March.of(BRITISH));
    assert_eq!(
        (game.results("orders.courier"), rides(&game)),
        ("waits".to_owned(), vec![[0.0, 0.0]])
    );
}

#[test]
fn a_courier_whose_brigade_has_gone_is_removed() {
    let scene = Scene::default().british("Crumpett", Foot, "33, hold").french("Roche", Foot, "2");
    let mut game = scene.french("Dumont", Horse, "3, 32, exit").begin();
    game.until_turn(8, Stage::SendOrders.of(FRENCH)).send("Dumont", "4");
    assert_eq!(game.until(Stage::Combat.of(FRENCH)).snapshot().forces.couriers[0].id, CourierId(1));
    assert!(game.until_turn(9, Stage::March.of(FRENCH)).snapshot().forces.couriers.is_empty());
}

#[test]
fn the_corps_commander_rides_as_a_courier_does_and_is_pushed_aside() {
    let scene = Scene::default().french("Roche", Foot, "7, hold");
    let mut game = scene.british("Lisle", Horse, "32, 4, hold").begin();
    let marshal = |game: &mut Game| game.snapshot().forces.officers[0].rider.unwrap().at;
    let commander = Some(Point::new(30.0, 24.0));
    game.battle.answer(Answer::Dispatch { letters: Vec::new(), commander }).unwrap();
    assert!(marshal(game.until(Stage::March.of(FRENCH))).distance(Point::new(30.0, 20.0)) < 0.01);
    assert_eq!(Some(marshal(game.until_turn(2, Stage::March.of(FRENCH)))), commander);
    let at = marshal(game.until_turn(5, Stage::March.of(FRENCH)));
    assert!((game.snapshot().forces.crowd(BRITISH).distance_to(at) - RIDER_RADIUS).on_tape() > 2.0);
}
