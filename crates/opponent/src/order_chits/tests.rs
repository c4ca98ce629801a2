//! The colonel's habits.

use std::sync::Arc;

use galloper_core::{
    chance::Seed,
    table::{CommandId, PerSide, Side},
    umpire::{Battle, Setup},
};
use galloper_rules::order_chits::{
    Answer, Chit, Formation, Marking, Morale, Order, OrderChits, Personality, Stage,
};
use galloper_scenario::Source;

use crate::{
    Computer, Staff,
    scenes::{
        log::Log,
        order_chits::{Brigade, Game, Scene},
    },
};

const FAR_HILL: &str =
    "turns: 12, objectives: [(name: \"Hill\", at: (40, 50), held_by: \"Confederate\")]";

fn bundled(name: &str) -> Arc<Setup<OrderChits>> {
    Arc::new(Source::open(name).unwrap().set_up_under(&[]).unwrap())
}

/// The colonel plays the Union for so many turns, against an enemy who stands still.
fn play(game: &mut Game, turns: u16) {
    let mut staff = Staff::new(Seed(1));
    while game.battle.clock().turn <= turns && game.battle.verdict().is_none() {
        match game
            .battle
            .question()
            .filter(|view| view.decision().unwrap().side == view.setup.first)
        {
            Some(view) => {
                game.battle.answer(staff.answer(Computer::Colonel, &view).unwrap()).unwrap()
            }
            None => _ = game.step(),
        }
    }
}

#[test]
fn at_the_crossroads_the_rash_man_attacks_the_cautious_one_holds_and_the_third_is_in_reserve() {
    let mut battle = Battle::new(bundled("crossroads"), Seed(1));
    battle.play_on();
    let orders = Staff::new(Seed(1)).answer(Computer::Colonel, &battle.question().unwrap());
    let expected = (1..).map(CommandId).zip([Order::Attack, Order::Move, Order::Hold]);
    assert_eq!(orders, Some(Answer::FirstOrders(expected.collect(), Default::default())));
}

#[test]
fn he_marches_in_column_and_is_in_one_line_before_the_enemy_can_fire() {
    let column =
        Brigade::new("Hale", Order::Attack, 40.0, 14.0).of(&[Brigade::FOOT; 3]).in_column();
    let mut game = Scene::new(&[column]).against(&[Scene::bragg(20.0)]).victory(FAR_HILL).begin();
    let names = ["Hale 1", "Hale 2", "Hale 3"];
    play(&mut game, 1);
    assert!(names.iter().all(|name| game.unit(name).is_in_file()) && game.place("Hale 1").1 > 20.0);
    let mut turn = 1;
    while game.told("chits.fire").is_empty() {
        turn += 1;
        play(&mut game, turn);
    }
    let units = names.map(|name| game.unit(name));
    assert!(units.iter().all(|unit| unit.troops.formation == Formation::Line));
    let mut across = units.map(|unit| unit.body.centre().x);
    across.sort_by(f32::total_cmp);
    assert!(across[1] - across[0] > 3.5 && across[2] - across[1] > 3.5, "{across:?}");
}

#[test]
fn he_sites_his_guns_where_they_can_see_round_a_wood() {
    let guns = Brigade::new("Hunt", Order::Attack, 40.0, 14.0).of(&[Brigade::GUNS]).in_column();
    let scene = Scene::new(&[guns]).against(&[Scene::bragg(20.0)]).victory(FAR_HILL);
    let mut game =
        scene.terrain("Woods(outline: [(35, 38), (45, 38), (45, 45), (35, 45)])").begin();
    play(&mut game, 6);
    assert_eq!(game.told("chits.fire")[0].facts["unit"], "Hunt 1");
    assert!(game.gap("Hunt 1", "Bragg 1") > 10.0, "out of rifle shot");
}

#[test]
fn he_charges_a_shaken_enemy_and_fires_at_a_steady_one() {
    for (morale, chit) in [(Morale::Good, Chit::Fire), (Morale::Shaken, Chit::Charge)] {
        let mut game = Scene::face_to_face(3.0).begin();
        let view = game.morale("Bragg 1", morale).battle.question().unwrap();
        let Some(Answer::Mark { chits, .. }) = Staff::new(Seed(1)).answer(Computer::Colonel, &view)
        else {
            panic!()
        };
        assert_eq!(chits.values().map(Marking::chit).collect::<Vec<_>>(), [chit]);
    }
}

#[test]
fn he_sends_a_courier_to_a_brigade_whose_order_keeps_it_from_its_task() {
    let mut game = Scene::new(&[Brigade::new("Hale", Order::Hold, 40.0, 14.0)])
        .against(&[Scene::bragg(20.0)])
        .victory(FAR_HILL)
        .begin();
    play(&mut game, 1);
    assert_eq!(game.told("chits.dispatch")[0].facts["order"], "attack");
    assert_eq!(game.next().stage, Stage::Reaction);
}

#[test]
fn he_takes_a_brigade_over_a_bridge() {
    let scene =
        Scene::new(&[Brigade::new("Hale", Order::Attack, 25.0, 20.0).of(&[Brigade::FOOT; 3])])
            .victory(FAR_HILL);
    let scene = scene
        .terrain("Road(through: [Via(34, 0), Via(34, 80)])")
        .terrain("River(width: 3, course: [(0, 32), (80, 34)])");
    let mut game = scene.begin();
    play(&mut game, 8);
    assert!(["Hale 1", "Hale 2", "Hale 3"].iter().all(|name| game.place(name).1 > 38.0));
}

#[test]
fn he_beats_random_play_from_either_seat() {
    for name in ["crossroads", "champion-hill"] {
        for (seat, players) in
            [[Computer::Colonel, Computer::Random], [Computer::Random, Computer::Colonel]]
                .into_iter()
                .enumerate()
        {
            let setup = bundled(name);
            let wins = |seed: &Seed| {
                let mut battle = Battle::new(Arc::clone(&setup), *seed);
                let mut staff = Staff::new(*seed);
                while battle.verdict().is_none() {
                    staff.take_step(&mut battle, PerSide(players));
                }
                battle.verdict().unwrap().winner == Some(Side::BOTH[seat])
            };
            let seeds = (0..10).map(|game| Seed(1).of_game(game));
            assert!(seeds.filter(wins).count() >= 9, "{name}, seat {seat}");
        }
    }
}

/// What Hale marks when he is delegated, with a shaken enemy 3" in front of him.
fn delegated(order: Order, personality: Personality) -> Chit {
    let mut game = Scene::face_to_face(3.0).begin();
    let mut snapshot = game.morale("Bragg 1", Morale::Shaken).battle.snapshot();
    let hale = game.battle.setup().commands.iter().find(|it| it.name == "Hale").unwrap().id;
    let state = &mut snapshot.forces.commands[hale.0 as usize].state;
    state.order = order;
    state.personality = Some(personality);
    game.battle.restore(snapshot).unwrap();
    let mut staff = Staff::new(Seed(1));
    staff.delegate(Side::One, [(hale, None)].into());
    let answer = staff.delegates_answer(&game.battle.question().unwrap());
    let Some(Answer::Mark { chits, .. }) = answer else { panic!("he marks") };
    chits.values().next().unwrap().chit()
}

#[test]
fn a_delegated_brigadier_fights_in_character_and_keeps_to_his_order() {
    assert_eq!(delegated(Order::Attack, Personality::Rash), Chit::Charge);
    assert_eq!(delegated(Order::Attack, Personality::Cautious), Chit::Fire);
    assert_eq!(delegated(Order::Hold, Personality::Rash), Chit::Hold);
    assert_eq!(delegated(Order::Disengage, Personality::Rash), Chit::Disengage);
}

#[test]
fn from_the_saddle_a_brigadier_acts_on_his_order_and_on_no_enemy_that_he_cannot_see() {
    let marks = |enemy_at: f32| {
        let scene = Scene::new(&[Brigade::new("Hale", Order::Attack, 40.0, 20.0)]);
        let scene = scene.against(&[Brigade::new("Bragg", Order::Hold, enemy_at, 34.0)]);
        let mut game = scene.value("sight", "saddle").begin();
        let view = game.until(Stage::Mark).battle.question().unwrap();
        Staff::new(Seed(1)).answer(Computer::Random, &view).unwrap()
    };
    assert_eq!(marks(5.0), marks(75.0));
    assert_ne!(marks(30.0), marks(50.0));
}
