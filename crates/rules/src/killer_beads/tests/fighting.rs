use super::*;

fn face_to_face(ours: &str, theirs: String) -> Scene {
    Scene::default().command(BLUE, "Weeb", (40.0, 35.0), &[unit("A", ours, 40.0, 40.0)]).command(
        RED,
        "Linguini",
        (60.0, 70.0),
        &[theirs],
    )
}

/// What Blue's unit needs to hit by fire, with so much space between it and its target.
fn needs_to_hit(scene: Scene) -> String {
    let mut game: Game = scene.game();
    game.start_at("Fire", &[1; 10]);
    let shots = game.told("beads.fire").into_iter().filter(|shot| shot.facts["unit"] == "A");
    shots.map(|shot| shot.facts["needs"].to_string()).collect()
}

#[test]
fn shot_hits_on_8_within_5_inches_and_on_9_within_10() {
    let at = |gap: f32| needs_to_hit(face_to_face("Shot", unit("X", "Sword", 40.0, 40.75 + gap)));
    assert_eq!([at(5.0), at(5.01), at(10.0), at(10.01)], ["8", "9", "9", ""]);
}

#[test]
fn guns_reach_30_inches_and_pike_blocks_and_cover_change_the_number() {
    let at = |kind, gap: f32| face_to_face("Guns", unit("X", kind, 40.0, 41.125 + gap));
    assert_eq!([needs_to_hit(at("Sword", 30.0)), needs_to_hit(at("Sword", 30.01))], ["9", ""]);
    assert_eq!(needs_to_hit(at("Pike", 10.0)), "7");
    assert_eq!(needs_to_hit(at("Sword", 10.0).terrain("Wall(course: [(30, 50), (50, 50)])")), "9");
}

#[test]
fn shot_that_has_moved_fires_worse_and_guns_that_have_moved_not_at_all() {
    for (kind, needs) in [("Shot", "9"), ("Guns", "")] {
        let mut game: Game = face_to_face(kind, unit("X", "Sword", 40.0, 46.0)).game();
        game.start_at("First Move", &[]).march(&[("A", 40.0, 41.0)]).answer(Answer::Pass);
        assert_eq!(game.facts("beads.fire", "needs"), needs);
    }
}

/// What each needs, Blue's first, when Blue's unit charges Red's, which faces so many degrees.
fn charge(ours: &str, theirs: &str, degrees: u16) -> Game {
    let mut game: Game = face_to_face(ours, facing(degrees, unit("X", theirs, 40.0, 45.0))).game();
    game.start_at("First Move", &[])
        .march(&[("A", 40.0, 45.0)])
        .dice(&[1; 10])
        .answer(Answer::Pass);
    game
}

#[test]
fn pike_stops_horse_from_the_front_but_not_from_behind() {
    assert_eq!(charge("HeavyHorse", "Pike", 180).facts("beads.melee", "needs"), "10, 7");
    assert_eq!(charge("HeavyHorse", "Pike", 0).facts("beads.melee", "needs"), "4, 9");
}

#[test]
fn horse_rides_down_shot_in_the_open_and_nobody_fires_in_a_melee() {
    let game = charge("HeavyHorse", "Shot", 180);
    assert_eq!([game.facts("beads.melee", "needs"), game.results("beads.fire")], ["5, 10", ""]);
}

#[test]
fn a_melee_goes_on_without_the_charge_and_nobody_walks_out_of_it() {
    let mut game = charge("Pike", "Pike", 180);
    game.start_at("Initiative", &[10, 1]);
    assert_eq!(game.refusal(game.moves(&[("A", 40.0, 30.0)])), Refusal::InMelee("A".into()));
    game.answer(Answer::Pass).answer(Answer::Pass);
    assert_eq!(game.facts("beads.melee", "needs"), "7, 8, 8, 8");
}
