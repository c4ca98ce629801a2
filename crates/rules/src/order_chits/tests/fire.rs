//! The fire table, and who fires when.

use Order::{Attack, Hold};

use super::*;

const MISSES: [u8; 8] = [1; 8];

/// The dice that Hale's first unit would roll at Bragg's.
fn dice(game: &mut Game) -> Option<u8> {
    let field = game.field();
    field
        .volley(&game.unit("Hale 1"), &game.unit("Bragg 1"))
        .map(|volley| volley.dice(field.values()))
}

fn hale() -> Brigade {
    Brigade::new("Hale", Attack, 40.0, 30.0)
}

#[test]
fn each_weapon_rolls_its_dice_up_to_each_range_and_no_further() {
    let smoothbores = "arm: Foot, stands: 4, troops: (weapon: Smoothbore)";
    let table = [
        (smoothbores, 0.0, &[(2.0, 12), (4.0, 8)][..]),
        (Brigade::FOOT, 0.0, &[(4.0, 8), (10.0, 4)]),
        (Brigade::GUNS, 0.375, &[(5.0, 8), (18.0, 4), (36.0, 2)]),
    ];
    for (unit, deeper, ranges) in table {
        let at = |range: f32| {
            dice(
                &mut Scene::new(&[hale().of(&[unit])])
                    .against(&[Scene::bragg(range + deeper)])
                    .begin(),
            )
        };
        for (index, &(range, expected)) in ranges.iter().enumerate() {
            let beyond = ranges.get(index + 1).map(|&(_, dice)| dice);
            assert_eq!(
                [at(range - 0.01), at(range), at(range + 0.01)],
                [Some(expected), Some(expected), beyond],
                "{unit}"
            );
        }
    }
}

#[test]
fn cover_formation_and_enfilade_change_the_dice() {
    let at = |bragg: Brigade| Scene::new(&[hale()]).against(&[bragg]);
    let wall = |y: f32| format!("Wall(course: [(30, {y}), (50, {y})])");
    let woods = "Woods(outline: [(20, 33), (60, 33), (60, 50), (20, 50)])";
    let table = [
        (at(Scene::bragg(3.0)).terrain(&wall(32.5)), 4),
        (at(Scene::bragg(3.0)).terrain(&wall(32.0)), 8),
        (at(Scene::bragg(3.5)).terrain(woods), 4),
        (at(Scene::bragg(3.0).in_column()), 12),
        (at(Scene::bragg(3.0).of(&[Brigade::HORSE])), 12),
        (at(Scene::bragg(3.0).of(&[Brigade::GUNS])), 4),
        (at(Scene::bragg(4.0).placed("facing: 90")), 16),
        (Scene::new(&[hale().in_column()]).against(&[Scene::bragg(3.0)]), 2),
    ];
    for (index, (scene, expected)) in table.into_iter().enumerate() {
        assert_eq!(dice(&mut scene.begin()), Some(expected), "row {index}");
    }
}

#[test]
fn halvings_multiply_but_always_leave_one_die() {
    let mut game = Scene::face_to_face(8.0).begin();
    assert_eq!(dice(game.morale("Hale 1", Morale::Shaken)), Some(2));
    assert_eq!(dice(game.set("Hale 1", |troops| troops.formation = Formation::Skirmish)), Some(1));
    assert_eq!(dice(game.set("Bragg 1", |troops| troops.formation = Formation::Skirmish)), Some(1));
}

#[test]
fn mounted_horse_and_limbered_guns_do_not_fire() {
    for brigade in [hale().of(&[Brigade::HORSE]), hale().of(&[Brigade::GUNS]).in_column()] {
        assert_eq!(dice(&mut Scene::new(&[brigade]).against(&[Scene::bragg(3.0)]).begin()), None);
    }
}

#[test]
fn friends_mask_fire_but_guns_on_a_hill_fire_over_them() {
    let in_front = Brigade::new("Burke", Hold, 40.0, 40.0).of(&["arm: Foot, stands: 5"]);
    let scene = || {
        Scene::new(&[hale().of(&[Brigade::GUNS]), in_front.clone()]).against(&[Scene::bragg(14.0)])
    };
    assert_eq!(dice(&mut scene().begin()), None);
    assert_eq!(
        dice(
            &mut scene().terrain("Hill(outline: [(34, 24), (46, 24), (46, 36), (34, 36)])").begin()
        ),
        Some(4)
    );
}

#[test]
fn fives_and_sixes_remove_figures_and_every_fourth_a_stand() {
    let mut game = Scene::face_to_face(3.0).begin();
    game.mark("Hale 1", Marking::Fire(None)).roll(Stage::FirstFire, &[1, 2, 3, 4, 4, 5, 6, 6]);
    assert_eq!((game.unit("Bragg 1").figures(), game.told("chits.morale").len()), (13, 0));
    game.roll(Stage::MovingFire, &MISSES).roll(Stage::Reaction, &[]);
    game.mark("Hale 1", Marking::Fire(None))
        .roll(Stage::FirstFire, &[5, 1, 1, 1, 1, 1, 1, 1, 6, 6]);
    assert_eq!((game.unit("Bragg 1").stands(), game.results("chits.morale").as_str()), (3, "good"));
}

#[test]
fn first_fire_thins_a_holding_enemy_but_volleys_of_one_phase_are_fired_at_once() {
    let rolled = |game: &Game| {
        game.told("chits.fire").iter().map(|told| told.dice.len()).collect::<Vec<_>>()
    };
    let a_stand = [6, 6, 6, 6, 1, 1, 1, 1];
    let mut game = Scene::face_to_face(3.0).begin();
    game.mark("Hale 1", Marking::Fire(None))
        .roll(Stage::FirstFire, &[&a_stand[..], &[6, 6]].concat());
    assert_eq!(rolled(game.roll(Stage::MovingFire, &MISSES)), [8, 6]);

    let mut game = Scene::face_to_face(3.0).begin();
    assert_eq!(
        rolled(game.mark("Hale 1", Marking::HOLD).roll(Stage::MovingFire, &a_stand)),
        [8, 8]
    );
}

#[test]
fn a_unit_that_moves_fires_at_half_effect_where_it_ends() {
    let mut game = Scene::face_to_face(9.0).begin();
    game.mark("Hale 1", go(40.0, 36.0)).roll(Stage::MovingFire, &MISSES);
    let volley = &game.told("chits.fire")[0];
    assert_eq!((volley.dice.len(), volley.facts["range"].as_f64()), (4, Some(3.0)));
}

#[test]
fn a_unit_that_is_disengaging_takes_half_losses_and_does_not_fire() {
    let hale = Brigade::new("Hale", Order::Disengage, 40.0, 30.0);
    let mut game = Scene::new(&[hale]).against(&[Scene::bragg(2.0)]).begin();
    game.mark("Hale 1", Marking::Disengage).roll(Stage::MovingFire, &[6, 6, 6, 1]);
    assert_eq!((game.results("chits.fire").as_str(), game.place("Hale 1")), ("1", (40.0, 24.0)));
}

#[test]
fn conditional_hold_fires_only_if_fired_on() {
    let hale = Brigade::new("Hale", Hold, 40.0, 30.0)
        .of(&[Brigade::FOOT, "arm: Foot, stands: 4, place: (at: (10, 10))"]);
    for (bragg, volleys) in
        [(Marking::HOLD, 2), (Marking::Form { into: Formation::Skirmish, facing: None }, 0)]
    {
        let bragg_far = "arm: Foot, stands: 4, place: (at: (70, 70))";
        let mut game = Scene::new(std::slice::from_ref(&hale))
            .against(&[Scene::bragg(6.0).of(&[Brigade::FOOT, bragg_far])])
            .begin();
        game.mark("Hale 1", Marking::Disengage).mark("Bragg 1", bragg).roll(Stage::Reveal, &[1]);
        assert_eq!(game.roll(Stage::MovingFire, &MISSES).told("chits.fire").len(), volleys);
    }
}

#[test]
fn a_unit_fires_at_the_nearest_enemy_unless_told_otherwise() {
    let further = "arm: Foot, stands: 4, place: (at: (46, 37))";
    let scene = Scene::new(&[hale()]).against(&[Scene::bragg(5.0).of(&[Brigade::FOOT, further])]);
    for (told, target) in [(None, "Bragg 1"), (Some("Bragg 2"), "Bragg 2")] {
        let mut game = scene.begin();
        let marking = Marking::Fire(told.map(|name| game.unit_id(name)));
        assert_eq!(
            game.mark("Hale 1", marking).roll(Stage::FirstFire, &MISSES).told("chits.fire")[0]
                .facts["target"],
            target
        );
    }
}
