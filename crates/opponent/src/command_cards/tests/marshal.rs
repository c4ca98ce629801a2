//! What the marshal's rules of thumb have that the colonel's lack.

use galloper_core::table::{Inches, Point};
use galloper_rules::command_cards::{Action::Fire, Answer};

use crate::{
    Computer, Partner,
    command_cards::style::Style,
    doctrine::Style as _,
    manner::Manner,
    scenes::command_cards::{CONFEDERATE, Game, Scene, UNION, foot, guns},
};

const TWO_FARMS: &str = r#"turns: 20, objectives: [
    (name: "the west farm", at: (15, 55)), (name: "the east farm", at: (70, 55))]"#;

fn marshal() -> Computer {
    Computer::Marshal(0.try_into().unwrap())
}

/// Five brigades of two regiments across the table, which are named from 0 in the west.
fn ten_abreast() -> Game {
    let brigade = |scene: Scene, brigade: u8| {
        let regiment = |it: u8| foot(&it.to_string(), 9.0 + 7.0 * f32::from(it), 12.0);
        scene.brigade(
            UNION,
            &format!("Brigade {brigade}"),
            &[2 * brigade, 2 * brigade + 1].map(regiment),
        )
    };
    let scene = Scene::new().victory(TWO_FARMS).brigade(
        CONFEDERATE,
        "Bragg",
        &[foot("X", 37.0, 72.0), foot("Y", 43.0, 72.0)],
    );
    (0..5).fold(scene, brigade).begin()
}

fn widest_gap(game: &mut Game) -> Inches {
    let field = game.field();
    let mut across = Vec::from_iter(field.of_side(UNION).map(|unit| unit.body.centre().x));
    across.sort_by(f32::total_cmp);
    Inches(across.windows(2).map(|pair| pair[1] - pair[0]).fold(0.0, f32::max))
}

#[test]
fn he_keeps_his_army_together_where_the_colonel_parts_it_for_two_objectives() {
    let [marshals, colonels] = [marshal(), Computer::Colonel].map(|computer| {
        let mut game = ten_abreast();
        game.play_as((computer, &[UNION]), 5, |_| {});
        widest_gap(&mut game)
    });
    assert!(marshals < Inches(8.0) && colonels > Inches(16.0), "{marshals}, {colonels}");
}

/// The regiments that he would post in reserve.
fn reserve(game: &mut Game) -> Vec<String> {
    let (field, style) = (game.field(), Style::MARSHAL);
    let units = Vec::from_iter(field.of_side(UNION));
    let posts = style
        .line
        .unwrap()
        .posts(&field, &units, Point::new(40.0, 55.0), |it| style.stakes_on(&field, it));
    let (behind, in_front): (Vec<_>, Vec<_>) =
        posts.into_iter().partition(|(_, it)| it.is_in_reserve);
    let front = in_front[0].1.pose;
    assert!(behind.iter().all(|(_, it)| (it.pose.at - front.at).dot(front.facing) < -4.0));
    behind.into_iter().map(|(id, _)| field.setup.unit(id).1.name.clone()).collect()
}

#[test]
fn one_regiment_in_ten_is_in_reserve_and_a_worn_one_takes_its_place() {
    let mut game = ten_abreast();
    assert_eq!(reserve(&mut game).len(), 1);
    game.reduce("4", 1).set_status("Brigade 2", 0);
    assert_eq!(reserve(&mut game), ["4"]);
}

#[test]
fn he_fires_on_the_regiment_whose_loss_would_leave_its_brigade_beaten() {
    let regiments = |names: &[&str], x| {
        Vec::from_iter(names.iter().zip([38.0, 60.0, 66.0]).map(|(name, y)| foot(name, x, y)))
    };
    for [pair, three] in [[37.0, 43.0], [43.0, 37.0]] {
        let mut game = Scene::new()
            .brigade(UNION, "Hale", &[foot("A", 40.0, 30.0)])
            .brigade(CONFEDERATE, "Bragg", &regiments(&["X", "Y"], pair))
            .brigade(CONFEDERATE, "Hood", &regiments(&["U", "V", "W"], three))
            .begin();
        game.actions(&[Fire(UNION)]).pass();
        let Answer::Orders(orders) = game.advice(marshal()) else { panic!("he does not fire") };
        assert_eq!(orders.targets[&game.id("A")], game.id("X"));
    }
}

#[test]
fn of_two_large_regiments_a_battery_fires_on_the_one_that_is_in_canister_range() {
    let large = [foot("X", 36.0, 35.0).of(7), foot("Y", 50.0, 50.0).of(7)];
    let scene =
        Scene::new().brigade(UNION, "Hale", &[foot("A", 10.0, 10.0), guns("G", 40.0, 30.0)]);
    let mut game = scene.brigade(CONFEDERATE, "Bragg", &large).begin();
    game.actions(&[Fire(UNION)]).pass();
    let Answer::Orders(orders) = game.advice(marshal()) else { panic!("he does not fire") };
    assert_eq!(orders.targets[&game.id("G")], game.id("X"));
}

#[test]
fn no_post_is_over_a_river_that_runs_beside_the_line() {
    let column = |x| [10.0, 13.0, 16.0].map(|y| foot(&format!("{x} {y}"), x, y));
    let scene = Scene::new().with_river().brigade(UNION, "Hale", &column(34.0));
    let field = scene.brigade(UNION, "Burke", &column(28.0)).begin().field();
    let (units, aim) = (Vec::from_iter(field.of_side(UNION)), Point::new(31.0, 70.0));
    let posts = Style::MARSHAL.line.unwrap().posts(&field, &units, aim, |_| 1.0);
    assert_eq!(posts.values().filter(|it| it.pose.at.x < 40.0).count(), 6);
}

#[test]
fn a_regiment_steps_out_from_behind_a_friend_to_fire() {
    let mut game = Scene::new()
        .brigade(UNION, "Hale", &[foot("A", 40.0, 30.0), foot("B", 40.0, 28.5).of(3)])
        .brigade(CONFEDERATE, "Bragg", &[foot("X", 40.0, 36.0)])
        .begin();
    let firing = |game: &mut Game| {
        let field = game.field();
        field.of_side(UNION).filter(|unit| field.aim(unit, None).is_some()).count()
    };
    assert_eq!(firing(&mut game), 1);
    let advice = game.advice(marshal());
    assert_eq!(firing(game.actions(&[]).answer(advice)), 2);
}

#[test]
fn a_unit_that_is_to_seize_a_place_goes_there_with_no_enemy_on_the_table() {
    let mut game = Scene::new()
        .brigade(UNION, "Hale", &[foot("A", 40.0, 30.0)])
        .with(CONFEDERATE, "Bragg", "arrives: 9", &[foot("X", 40.0, 70.0)])
        .begin();
    let (field, farm) = (game.field(), Point::new(40.0, 36.0));
    assert_eq!(field.of_side(CONFEDERATE).count(), 0);
    assert_eq!(Manner::Seize(farm).place(&field, &game.unit("A"), Inches(8.0)).at, farm);
}

/// Grant is at (70, 2), behind the east end of his line. Some cavalry are in column at a place.
fn raided((x, y): (f32, f32)) -> Game {
    let line = [55.0, 60.5, 66.0].map(|x| foot(&x.to_string(), x, 12.0));
    let raider = foot("X", x, y).mounted().in_column();
    Scene::new().brigade(UNION, "Hale", &line).brigade(CONFEDERATE, "Stuart", &[raider]).begin()
}

#[test]
fn his_commander_puts_a_regiment_between_himself_and_a_raider_where_the_colonels_only_runs() {
    let mut game = raided((78.0, 14.0));
    let (view, grant) = (game.battle.question().unwrap(), game.command("Grant"));
    let (field, raider) = (game.field(), game.unit("X").body.centre());
    let is_screened = |style: Style| {
        let to = style.discretion.rides(&field, UNION, &view.state)[&grant];
        field.of_side(UNION).any(|it| it.body.front().is_across([raider, to]))
    };
    assert_eq!([Style::COLONEL, Style::MARSHAL].map(is_screened), [false, true]);
}

#[test]
fn the_hunters_cavalry_rides_round_the_line_and_takes_a_commander_who_stands_still() {
    let mut game = raided((62.0, 26.0));
    game.play_as((Computer::Partner(Partner::Hunter), &[CONFEDERATE]), 5, |_| {});
    assert!(game.corps("Grant").is_captured);
}
