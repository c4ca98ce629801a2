//! What a commander sees, and how news reaches him.

use galloper_core::{
    table::{CommandId, Piece},
    umpire::{NewsRefusal, Telling, Viewer},
};

use super::*;

const PLOTSKY: CommandId = CommandId(0);
const CRUMPETT: CommandId = CommandId(1);
const MARSHAL: Viewer = Viewer::Side(FRENCH);

/// The Marshal sits at junction 3, and Plotsky comes on past him on turn 4.
fn from_the_saddle(scene: Scene) -> Game {
    scene.value("sight", "saddle").value("sight_range", "6").begin()
}

fn plotsky_marches(order: &str) -> Scene {
    Scene::default().french("Plotsky", Foot, order).british("Crumpett", Foot, "33, hold")
}

impl Game {
    fn orders_of_turn(&mut self, turn: u16) -> View {
        self.until_turn(turn, Stage::SendOrders.of(FRENCH)).battle.view(MARSHAL)
    }

    fn reports(&self) -> Vec<(u16, Telling)> {
        let is_a_report =
            |it: &Telling| it.rule == "orders.report" && it.result == Some("delivered".into());
        self.known_to(MARSHAL).into_iter().filter(|(_, it)| is_a_report(it)).collect()
    }
}

fn head(view: &View, id: CommandId) -> f32 {
    view.forces.command(id).unwrap().state.trail.end().unwrap().y.round()
}

#[test]
fn troops_see_an_enemy_only_within_their_sight() {
    let scene = Scene::plotsky_marches_on_simgrad().value("sight", "troops");
    let mut game = scene.value("sight_range", "24").begin();
    let far = game.orders_of_turn(5);
    assert_eq!((far.age_of(PLOTSKY), far.age_of(CRUMPETT)), (None, Some(5)));
    assert_eq!(far.forces.place_of(Piece::Command(CRUMPETT)), None);
    let near = game.orders_of_turn(6);
    assert_eq!(near.forces.command(CRUMPETT).unwrap().units, game.brigade("Crumpett").units);
    assert!(game.known_to(MARSHAL).iter().any(|(_, it)| it.headline == "Crumpett is in sight"));
}

#[test]
fn a_side_is_told_the_same_wherever_an_unseen_enemy_marches() {
    let [one, other] = ["32, 6, hold", "33, hold"].map(|order| {
        let scene = Scene::default().french("Plotsky", Foot, "3, 4, hold");
        let mut game = scene.british("Crumpett", Foot, order).value("sight", "troops").begin();
        game.orders_of_turn(3);
        game.send("Plotsky", "3, hold");
        if order.starts_with("33") {
            game.send("Crumpett", "33, hold");
        }
        let view = game.orders_of_turn(8);
        (game.brigade("Crumpett"), (game.known_to(MARSHAL), (*view).clone(), view.knowledge))
    });
    assert_ne!(one.0, other.0);
    assert_eq!(one.1, other.1);
}

#[test]
fn from_the_saddle_a_brigade_stays_where_it_was_last_seen_until_its_report_comes() {
    let mut game = from_the_saddle(plotsky_marches("3, 4, 17, hold"));
    let silent = game.orders_of_turn(8);
    assert_eq!((head(&silent, PLOTSKY), silent.age_of(PLOTSKY)), (12.0, Some(3)));
    assert_eq!(game.head("Plotsky"), (30.0, 44.0));

    // He wrote as turn 7 ended, and it is three moves' ride.
    let told = game.orders_of_turn(10);
    assert_eq!((head(&told, PLOTSKY), told.age_of(PLOTSKY)), (44.0, Some(3)));
    let [(9, report)] = &game.reports()[..] else { panic!("{:?}", game.reports()) };
    assert_eq!((&report.facts["age"], &report.facts["occasion"]), (&2.into(), &"objective".into()));
}

#[test]
fn a_fight_out_of_sight_is_only_gunfire_and_its_stance_is_not_the_players() {
    let mut game = from_the_saddle(Scene::plotsky_marches_on_simgrad().with_a_french_reserve());
    game.until(Stage::Stance.of(BRITISH));
    assert!(game.battle.is_for_subordinates());
    assert_eq!(game.battle.view(MARSHAL).state.combat, None);
    game.until(Stage::Dispatch.of(BRITISH));
    let known = game.known_to(MARSHAL);
    assert_eq!(known.last().unwrap().1.headline, "Marshal hears gunfire to the north");
    assert!(known.iter().all(|(_, it)| it.dice.is_empty() && it.rule != "orders.combat"));

    game.orders_of_turn(12);
    assert!(game.reports()[0].1.working.contains("I have lost"), "{:?}", game.reports());
}

#[test]
fn gunfire_is_not_heard_beyond_earshot() {
    let mut game = from_the_saddle(Scene::plotsky_marches_on_simgrad().value("earshot", "20"));
    game.until(Stage::Stance.of(BRITISH));
    assert!(game.known_to(MARSHAL).iter().all(|(_, it)| !it.headline.contains("gunfire")));
}

#[test]
fn a_courier_rides_to_where_his_man_was_and_then_looks_for_him() {
    let mut game = from_the_saddle(plotsky_marches("3, 4, 17, hold"));
    game.orders_of_turn(8);
    game.send("Plotsky", "17, 9, hold").until(Stage::March.of(FRENCH));
    assert_eq!(game.snapshot().forces.couriers[0].at.round(), Point::new(30.0, 12.0));
    assert!(game.results("table.sight").ends_with("searches"));

    let presumed = game.orders_of_turn(9);
    assert_eq!(presumed.forces.command(PLOTSKY).unwrap().state.ahead().last(), Some(&Junction(9)));
    assert_eq!(game.brigade("Plotsky").state.ahead(), []);
    game.orders_of_turn(11);
    assert_eq!(game.results("orders.delivery"), "obeys");
}

#[test]
fn a_galloper_goes_for_news_and_comes_back_with_it() {
    let scene = plotsky_marches("3, 4, hold").french("Rostov", Foot, "2, 9, hold");
    let mut game = from_the_saddle(scene.value("gallopers", "1"));
    game.orders_of_turn(12);
    let rostov = game.brigade("Rostov").id;
    let enemy = game.brigade("Crumpett").id;
    assert_eq!(game.battle.ask_for_news(FRENCH, enemy, true), Err(NewsRefusal::NoNeed));
    assert_eq!(game.battle.ask_for_news(BRITISH, enemy, true), Err(NewsRefusal::NotNow));
    assert_eq!(game.battle.ask_for_news(FRENCH, PLOTSKY, true), Ok(()));
    assert_eq!(game.battle.ask_for_news(FRENCH, PLOTSKY, true), Err(NewsRefusal::Asked));
    assert_eq!(game.battle.ask_for_news(FRENCH, rostov, true), Err(NewsRefusal::NoGalloper));

    // It is two moves' ride each way.
    let answered = game.orders_of_turn(16);
    assert_eq!(answered.age_of(PLOTSKY), Some(3));
    assert_eq!(answered.knowledge.as_ref().unwrap().gallopers_at_hand(), 1);
    assert_eq!(game.reports().last().unwrap().1.facts["occasion"], "asked");
}

#[test]
fn a_commander_on_a_hill_sees_further_and_over_the_trees() {
    let hill = "Hill(outline: [(24, 0), (36, 0), (36, 5), (24, 5)])";
    let woods = "Woods(outline: [(20, 8), (40, 8), (40, 13), (20, 13)])";
    let ages = [&[woods][..], &[hill, woods]].map(|terrain| {
        let scene = terrain.iter().fold(plotsky_marches("3, 4, hold"), |it, more| it.terrain(more));
        scene.value("sight", "saddle").begin().orders_of_turn(7).age_of(PLOTSKY)
    });
    assert!(matches!(ages, [Some(_), None]), "{ages:?}");
}

#[test]
fn a_rash_man_and_a_cautious_one_tell_the_same_news_in_other_words() {
    let [rash, cautious] = [70, 50].map(|rating| {
        let mut game = from_the_saddle(plotsky_marches("3, 4, hold"));
        game.change(|it| it.forces.commands[0].state.initiative.0 = rating).orders_of_turn(9);
        game.reports().remove(0).1
    });
    assert_eq!(rash.facts, cautious.facts);
    assert_eq!(rash.working, "I am on the ground. I am near junction 4, kicking my heels");
    assert!(cautious.working.ends_with("I am near junction 4, making my ground secure"));
}
