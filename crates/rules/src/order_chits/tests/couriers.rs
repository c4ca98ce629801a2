//! Couriers: their limits, their ride and their risk.

use Order::{Attack, Disengage, Hold, Move};
use galloper_core::table::RIDER_RADIUS;

use super::*;

/// Hale stands 1.5" behind his brigade's centre, and Grant is at (40, 2).
fn hale_at(distance: f32) -> Brigade {
    Brigade::new("Hale", Hold, 40.0, 2.0 + distance + 1.5)
}

fn has_it(game: &mut Game, name: &str) -> Option<Order> {
    game.leader(name).state.pending.and_then(|pending| pending.order)
}

#[test]
fn a_courier_rides_eighteen_inches_on_the_turn_that_he_is_sent() {
    for (distance, turns) in [(18.0, 1), (18.5, 2)] {
        let mut game = Scene::new(&[hale_at(distance)]).begin();
        game.send("Hale", Move);
        let delivered: Vec<bool> = (0..turns)
            .map(|_| has_it(game.roll(Stage::Casualties, &[]), "Hale").is_some())
            .collect();
        assert_eq!(delivered.iter().position(|&has| has), Some(turns - 1), "at {distance}");
    }
}

#[test]
fn a_commander_sends_one_courier_a_turn_and_any_number_of_orders_in_person() {
    let near = |name, x| Brigade::new(name, Hold, x, 3.5).of(&[Brigade::GUNS]);
    let scene = Scene::new(&[
        hale_at(15.0),
        Brigade::new("Burke", Hold, 60.0, 10.0),
        near("Left", 38.5),
        near("Right", 41.5),
    ]);
    let mut game = scene.begin();
    assert!(
        game.send("Hale", Move).send("Burke", Move).refusal().contains("only 1 courier a turn")
    );
    game.staff.stop_after = Some(2);
    game.send("Left", Move).send("Hale", Move).send("Right", Move).until(Stage::Dispatch);
    assert_eq!(game.results("chits.dispatch"), "in-person, courier, in-person");
    assert!(game.send("Burke", Move).refusal().contains("only 1 courier a turn"));
}

#[test]
fn within_an_inch_an_order_is_obeyed_next_turn_with_no_roll_but_a_temper() {
    let gap = |inches: f32| hale_at(inches + 2.0 * RIDER_RADIUS.0).led(Cautious, 0);
    assert_eq!(
        Scene::new(&[gap(1.01)])
            .begin()
            .send("Hale", Move)
            .roll(Stage::Send, &[])
            .results("chits.dispatch"),
        "courier"
    );
    for (temper, order) in [(4, Move), (5, Hold)] {
        let mut game = Scene::new(&[gap(1.0)]).begin();
        assert_eq!(game.send("Hale", Move).until(Stage::Casualties).order("Hale"), Hold);
        assert_eq!(game.roll(Stage::Reaction, &[temper]).order("Hale"), order);
        assert_eq!(game.results("chits.reaction"), "accepts");
    }
    let mut game = Scene::new(&[gap(1.0)]).value("in_person_rolls", "true").begin();
    assert_eq!(
        game.send("Hale", Move).roll(Stage::Reaction, &[4]).results("chits.reaction"),
        "delays"
    );
}

/// A ride due north that passes so far from the end of an enemy line.
fn ride_past(closest: f32) -> Game {
    let bragg = Brigade::new("Bragg", Hold, 40.0 + RIDER_RADIUS.0 + closest + 2.0, 10.0);
    let mut game = Scene::new(&[hale_at(17.0)])
        .against(&[bragg])
        .value("rifle", "[(within: 1, dice: 1)]")
        .begin();
    game.send("Hale", Move);
    game
}

#[test]
fn a_courier_is_hit_on_ten_eleven_or_twelve_by_his_closest_approach_and_the_order_is_lost() {
    for (closest, hit_on) in [(4.0, 10), (4.01, 11), (8.0, 11), (8.01, 12), (16.0, 12)] {
        for (total, result, order) in [(hit_on - 1, "safe", Some(Move)), (hit_on, "hit", None)] {
            let mut game = ride_past(closest);
            game.roll(Stage::Casualties, &[6, total - 6]);
            assert_eq!(
                (game.results("chits.courier-risk").as_str(), has_it(&mut game, "Hale")),
                (result, order),
                "at {closest}"
            );
            assert_eq!(
                game.told("chits.courier-risk")[0].facts["closest"],
                Inches(closest).on_tape()
            );
            assert!(game.field().couriers.is_empty());
        }
    }
    assert!(
        ride_past(16.01).roll(Stage::Casualties, &[6, 6]).told("chits.courier-risk")[0]
            .dice
            .is_empty()
    );
}

#[test]
fn a_courier_rolls_on_every_turn_of_a_long_ride_and_the_preview_multiplies_the_chances() {
    let bragg = Brigade::new("Bragg", Hold, 40.0 + RIDER_RADIUS.0 + 6.0 + 2.0, 20.0);
    let mut game = Scene::new(&[hale_at(30.0)]).against(&[bragg]).begin();
    let prospect = game.field().prospect_of(&Letter::new(game.id("Hale"), Move));
    assert_eq!((prospect.arrives, prospect.closest.map(Inches::on_tape)), (Some(2), Some(6.0)));
    assert!((prospect.gets_through.fraction() - 33.0 * 33.0 / 36.0 / 36.0).abs() < 1e-6);
    game.send("Hale", Move).roll(Stage::Casualties, &[5, 5]).roll(Stage::Casualties, &[5, 6]);
    assert_eq!(game.results("chits.courier-risk"), "safe, hit");
}

#[test]
fn the_safest_way_keeps_out_of_a_band_that_the_quickest_enters_and_the_courier_takes_it() {
    let mut game = ride_past(3.0);
    let quickest = game.staff.letters[0].clone();
    let field = game.field();
    let via = field.ways(field.leader(quickest.to).side).safest_way(&quickest);
    let safest = Letter { via, ..quickest.clone() };
    let [quick, safe] = [&quickest, &safest].map(|letter| game.field().prospect_of(letter));
    assert!(safe.gets_through > quick.gets_through && safe.path.length() > quick.path.length());

    game.staff.letters = vec![safest];
    while game.results("chits.delivery").is_empty() {
        game.roll(Stage::Casualties, &[1, 1]);
    }
    let risks = game.told("chits.courier-risk");
    let closest = risks.iter().filter_map(|told| told.facts["closest"].as_f64()).reduce(f64::min);
    assert_eq!(
        (closest, safe.arrives),
        (safe.closest.map(Inches::on_tape), Some(risks.len() as u16))
    );
}

#[test]
fn a_recipient_who_rides_towards_the_courier_gets_his_order_no_sooner() {
    let mut game = Scene::new(&[hale_at(25.0)]).begin();
    game.staff.stations.insert(game.id("Hale"), Station::At(at(40.0, 10.0)));
    game.staff.stop_after = Some(4);
    game.until(Stage::Dispatch).send("Hale", Move);
    assert_eq!(game.leader("Hale").at, Some(at(40.0, 10.0)));
    assert_eq!(has_it(game.roll(Stage::Casualties, &[]), "Hale"), None);
    assert_eq!(has_it(game.roll(Stage::Casualties, &[]), "Hale"), Some(Move));
}

#[test]
fn a_later_order_replaces_one_still_pending_and_an_overtaken_one_is_ignored() {
    let mut game = Scene::new(&[hale_at(10.0)]).begin();
    game.send("Hale", Move)
        .roll(Stage::Reaction, &[1])
        .send("Hale", Attack)
        .roll(Stage::Reaction, &[4]);
    assert_eq!(game.order("Hale"), Attack);

    let the_long_way =
        Letter { via: vec![at(18.0, 6.0)], ..Letter::new(game.id("Hale"), Disengage) };
    game.staff.letters.push(the_long_way);
    game.roll(Stage::Reaction, &[]).send("Hale", Hold).roll(Stage::Reaction, &[6]);
    game.roll(Stage::Reaction, &[6]).roll(Stage::Reaction, &[6]);
    assert_eq!(
        (game.results("chits.delivery").rsplit(' ').next(), game.order("Hale")),
        (Some("overtaken"), Hold)
    );
}

#[test]
fn the_enemy_sees_the_courier_and_a_face_down_order_but_never_what_it_is() {
    let mut game = Scene::new(&[hale_at(10.0)]).begin();
    game.send("Hale", Disengage).step();
    assert!(
        game.battle.question().unwrap().forces.couriers.is_empty(),
        "he marks without knowing of it"
    );
    game.roll(Stage::Reaction, &[1]);
    let theirs = game.battle.view(Viewer::Side(CONFEDERATE));
    assert_eq!(theirs.forces.command(game.id("Hale")).unwrap().state.pending.unwrap().order, None);
    let heard = game.events.iter().filter(|event| event.is_known_to(Viewer::Side(CONFEDERATE)));
    let heard: Vec<String> = heard.map(|event| event.tell(&theirs.setup).text()).collect();
    assert!(
        heard.iter().any(|text| text.contains("Courier 1 rides"))
            && !heard.iter().any(|text| text.contains("Disengage"))
    );
}

#[test]
fn a_side_whose_courier_has_gone_is_not_stopped() {
    let mut game = Scene::new(&[hale_at(10.0)]).begin();
    game.staff.stop_after = Some(1);
    assert_eq!(game.send("Hale", Move).roll(Stage::Rally, &[]).next().stage, Stage::Reveal);
}

#[test]
fn a_stop_can_be_asked_for_only_before_officer_casualties() {
    let mut game = Scene::new(&[hale_at(10.0)]).begin();
    let mut refusal = |phase| {
        game.staff.stop_after = Some(phase);
        game.refusal()
    };
    assert_eq!([0, 1, 6, 7].map(|phase| refusal(phase).is_empty()), [false, true, true, false]);
}

#[test]
fn waypoints_may_add_no_more_than_two_moves() {
    let mut game = Scene::new(&[hale_at(10.0)]).begin();
    for (beyond, is_allowed) in [(18.0, true), (18.1, false)] {
        game.staff.letters.push(Letter {
            aim: None,
            to: game.id("Hale"),
            order: Move,
            via: vec![at(40.0, 12.0 + beyond)],
        });
        assert_eq!(game.refusal().is_empty(), is_allowed);
    }
}

#[test]
fn a_courier_who_is_overrun_is_pushed_aside_and_rides_on() {
    let mut game =
        Scene::new(&[hale_at(30.0)]).against(&[Brigade::new("Bragg", Hold, 50.0, 20.0)]).begin();
    game.send("Hale", Move)
        .until(Stage::Movement)
        .change(|snapshot| snapshot.forces.couriers[0].at = at(50.0, 20.0));
    for _ in 0..3 {
        game.roll(Stage::Casualties, &[1, 1]);
    }
    assert_eq!(game.results("chits.delivery"), "delivered");
}
