//! Command from the saddle.

use galloper_core::{
    table::CommandId,
    umpire::{Rules, Viewer},
};

use super::*;

const GRANT: Viewer = Viewer::Side(UNION);

/// Grant is at (40, 2), and sees 12". Hale is out of his sight, and Bragg is beyond Hale.
fn from_the_saddle(gap: f32) -> Game {
    let scene = Scene::new(&[Brigade::new("Hale", Order::Hold, 40.0, 30.0)]);
    let scene = scene.against(&[Scene::bragg(gap)]).value("hit_on", "6");
    scene.value("sight", "saddle").value("sight_range", "12").begin()
}

impl Game {
    fn orders_of_turn(&mut self, turn: u16) -> View {
        while self.battle.clock().turn < turn {
            self.step();
        }
        self.until(Stage::Dispatch).battle.view(GRANT)
    }

    fn hale(&self) -> CommandId {
        self.id("Hale")
    }
}

#[test]
fn the_player_writes_orders_and_his_subordinates_mark_the_chits() {
    let mut game = from_the_saddle(40.0);
    assert_eq!((game.next().stage, game.battle.is_for_subordinates()), (Stage::Dispatch, false));
    assert!(game.until(Stage::Mark).battle.is_for_subordinates());
}

#[test]
fn he_writes_only_to_those_who_answer_to_him() {
    let division = Brigade::new("Ord", Order::Hold, 40.0, 20.0);
    let scene = Scene::new(&[division.over(&[Brigade::new("Hale", Order::Hold, 40.0, 30.0)])]);
    let mut game = scene.value("sight", "saddle").begin();
    assert!(game.send("Hale", Order::Move).refusal().contains("only to those who answer to you"));
    assert_eq!(game.send("Ord", Order::Move).refusal(), "");
}

#[test]
fn an_order_names_a_place_only_from_the_saddle_and_he_takes_it_up_with_the_order() {
    let letter =
        |game: &Game| Letter { aim: Some(at(60.0, 50.0)), ..Letter::new(game.hale(), Order::Move) };
    let mut table = Scene::face_to_face(40.0).begin();
    table.staff.letters = vec![letter(&table)];
    assert!(table.refusal().contains("only from the saddle"));

    let mut game = from_the_saddle(40.0);
    game.staff.letters = vec![letter(&game)];
    game.orders_of_turn(2);
    let state = game.roll(Stage::Reaction, &[6]).battle.snapshot().forces.commands[1].state.clone();
    assert_eq!((state.order, state.aim), (Order::Move, Some(at(60.0, 50.0))));
}

#[test]
fn a_lost_courier_is_known_only_by_the_silence() {
    let mut game = from_the_saddle(11.0);
    game.send("Hale", Order::Attack).roll(Stage::Casualties, &[]).roll(Stage::Casualties, &[6, 6]);
    assert_eq!(game.results("chits.courier-risk"), "safe, hit");
    assert!(game.known_to(GRANT).iter().all(|(_, it)| it.result != Some("hit".into())));

    let hale = game.hale();
    let [hopeful, silent] = [3, 7].map(|turn| {
        let view = game.orders_of_turn(turn);
        let knowledge = view.knowledge.as_ref().unwrap();
        (Field::seen_in(&view).intended_for(hale), knowledge.is_overdue(&knowledge.awaited[0]))
    });
    assert_eq!([hopeful, silent], [(Some(Order::Attack), false), (Some(Order::Hold), true)]);
}

#[test]
fn a_riders_risk_tells_nothing_of_an_enemy_who_is_out_of_sight() {
    let mut game = from_the_saddle(11.0);
    game.send("Hale", Order::Move).orders_of_turn(3);
    assert!(!game.told("chits.courier-risk").is_empty());
    assert!(game.known_to(GRANT).iter().all(|(_, it)| !it.rule.ends_with("-risk")));
}

#[test]
fn a_report_runs_the_same_risk_as_an_order() {
    let fates = [[6, 6], [6, 5]].map(|roll| {
        let mut game = from_the_saddle(11.0);
        // Hale and Bragg roll for themselves, and then Hale's rider does.
        game.roll(Stage::Casualties, &[&[1; 4][..], &roll, &[1; 2]].concat());
        game.events.retain(|event| event.side == Some(UNION));
        game.results("chits.report")
    });
    assert_eq!(fates, ["sent, lost", "sent"]);
}

#[test]
fn a_brigadier_is_not_held_to_close_on_an_enemy_whom_he_cannot_see() {
    let is_legal_to_stand = [16.0, 20.0].map(|gap| {
        let scene = Scene::face_to_face(gap).value("sight", "saddle");
        let mut game = scene.value("sight_range", "18").begin();
        game.change(|it| it.forces.commands[1].state.order = Order::Attack).until(Stage::Mark);
        let chits = [(game.unit_id("Hale 1"), Marking::HOLD)].into();
        let answer = Answer::Mark { chits, staff: Staffwork::NONE };
        OrderChits::check(&game.battle.question().unwrap(), &answer).is_ok()
    });
    assert_eq!(is_legal_to_stand, [false, true]);
}
