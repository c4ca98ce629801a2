use super::*;

const AFTER_FRENCH_MARCH: Step = Stage::Combat.of(FRENCH);

fn with_the_british_far_away() -> Scene {
    Scene::default().british("Crumpett", Foot, "33, hold")
}

#[test]
fn foot_marches_twelve_inches_and_horse_eighteen() {
    let scene =
        with_the_british_far_away().french("Plotsky", Foot, "3, 6").french("Dumont", Horse, "2, 9");
    let mut game = scene.begin();
    game.until_turn(5, AFTER_FRENCH_MARCH);
    assert_eq!((game.head("Plotsky"), game.head("Dumont")), ((30.0, 24.0), (6.0, 36.0)));
}

#[test]
fn a_brigade_at_its_objective_deploys_and_waits() {
    let mut game = with_the_british_far_away().french("Plotsky", Foot, "3, 4, hold").begin();
    let plotsky = game.until_turn(9, AFTER_FRENCH_MARCH).brigade("Plotsky");
    assert_eq!(plotsky.state.posture, Posture::Holding);
    assert!(plotsky.bases().all(|base| base.centre.y == 24.0), "all abreast");
}

#[test]
fn a_brigade_ordered_off_the_table_leaves_it() {
    let scene = with_the_british_far_away().french("Dumont", Horse, "3, 32, exit");
    let mut game = scene.with_a_french_reserve().begin();
    assert_eq!(
        game.until_turn(7, AFTER_FRENCH_MARCH).brigade("Dumont").whereabouts,
        Whereabouts::OnTable
    );
    let dumont = game.until_turn(8, AFTER_FRENCH_MARCH).brigade("Dumont");
    assert_eq!(
        (dumont.whereabouts, dumont.bases().count()),
        (Whereabouts::Exited(Junction(32)), 0)
    );
}

#[test]
fn brigades_that_share_an_entry_queue_in_the_order_written_and_horse_does_not_overtake() {
    let scene =
        with_the_british_far_away().french("Plotsky", Foot, "3, 6").french("Dumont", Horse, "3, 6");
    let mut game = scene.begin();
    for turn in 5..=8 {
        game.until_turn(turn, AFTER_FRENCH_MARCH);
        assert!(game.head("Dumont").1 < game.head("Plotsky").1);
        assert!(game.gap("Plotsky", "Dumont") < 1.0, "closed up on turn {turn}");
    }
}

#[test]
fn a_column_passes_halted_and_oncoming_friends_without_losing_an_inch() {
    let scene = with_the_british_far_away().french("Roche", Foot, "3, 4, hold");
    let mut game =
        scene.french("Vasseur", Horse, "2, 17, 3, exit").french("Plotsky", Foot, "3, 6").begin();
    let start = game.until_turn(5, AFTER_FRENCH_MARCH).head("Plotsky").1;
    game.until_turn(9, AFTER_FRENCH_MARCH);
    assert!((game.head("Plotsky").1 - start - 48.0).abs() < 1.1, "{:?}", game.head("Plotsky"));
    assert!(game.head("Vasseur").1 < 6.0);
}

#[test]
fn a_column_attacks_through_friends_who_are_in_line_at_the_edge_of_the_threat_zone() {
    for threat in ["18.25", "18.5", "18.75", "19"] {
        let scene = Scene::default().french("Roche", Foot, "3, 4, hold").value("threat", threat);
        let mut game = scene.french("Plotsky", Foot, "3, 4, 17, hold").holding_simgrad().begin();
        game.until_turn(9, Stage::Dispatch.of(FRENCH));
        let combats = game.told("orders.combat");
        assert!(combats.iter().any(|it| it.headline.contains("Plotsky")), "at {threat}");
    }
}

#[test]
fn columns_meeting_at_one_bridge_all_get_across() {
    let mut scene =
        with_the_british_far_away().terrain("River(width: 2, course: [(20, 34), (50, 34)])");
    for (name, order) in [("A", "3, 32, exit"), ("B", "3, 32, exit"), ("C", "3, 32, exit")] {
        scene = scene.french(name, Foot, order);
    }
    scene = scene.french("D", Horse, "2, 17, 3, exit").french("E", Horse, "2, 17, 3, exit");
    let mut game = scene.with_a_french_reserve().begin();
    game.until_turn(16, AFTER_FRENCH_MARCH);
    for name in ["A", "B", "C", "D", "E"] {
        assert!(matches!(game.brigade(name).whereabouts, Whereabouts::Exited(_)), "{name}");
    }
}

#[test]
fn plotsky_halts_eight_inches_from_the_enemy_in_simgrad() {
    let mut game = Scene::plotsky_marches_on_simgrad().begin();
    game.until(Stage::Deploy.of(FRENCH));
    assert_eq!(game.gap("Plotsky", "Crumpett"), 8.0);
    assert_eq!(game.told("orders.threat")[0].facts["distance"], 8.0);
    assert_eq!(game.brigade("Plotsky").state.ahead()[0], Junction(17));
}

#[test]
fn a_friend_arriving_in_the_same_move_joins_the_fight() {
    let scene = Scene::plotsky_marches_on_simgrad();
    let mut game = scene.brigade(FRENCH, "Dumont", &[(Horse, 4); 3], 4, "2, 9, 6, hold").begin();
    game.until(Stage::Deploy.of(FRENCH));
    assert_eq!(game.told("orders.combat")[0].headline, "Plotsky and Dumont attack Crumpett");
}

#[test]
fn a_friend_on_the_same_road_draws_alongside_a_halted_one_if_he_has_the_legs() {
    let scene = Scene::plotsky_marches_on_simgrad().french("Dumont", Horse, "3, 6, hold");
    let mut game = scene.value("horse_march", "24").begin();
    game.until(Stage::Deploy.of(FRENCH));
    assert_eq!(game.told("orders.combat")[0].headline, "Plotsky and Dumont attack Crumpett");
    assert_eq!(game.gap("Dumont", "Crumpett"), 8.0);
}

fn fights_from_the_bypass(scene: Scene) -> bool {
    let scene = scene.holding_simgrad().french("Roche", Foot, "7, 33, exit");
    let mut game = scene.with_a_french_reserve().begin();
    !game.until_turn(11, AFTER_FRENCH_MARCH).told("orders.combat").is_empty()
}

#[test]
fn a_line_that_passes_within_eight_inches_forces_a_combat_and_one_at_nine_marches_by() {
    let fights = |gap| fights_from_the_bypass(Scene::default().bypass_at(gap));
    assert_eq!([7.99, 8.0, 8.01, 9.0].map(fights), [true, true, false, false]);
}

#[test]
fn unbridged_river_excuses_a_combat_but_a_bridge_at_hand_does_not() {
    let river =
        || Scene::default().bypass_at(7.0).terrain("River(width: 2, course: [(40, 0), (40, 80)])");
    assert!(!fights_from_the_bypass(river()));
    assert!(fights_from_the_bypass(river().terrain("Road(through: [At(17), Via(42.5, 44)])")));
}

#[test]
fn a_brigade_whose_line_leads_away_from_the_enemy_marches_on() {
    let mut game = Scene::plotsky_marches_on_simgrad().begin();
    // Call off the attack, and turn Plotsky about while he is still in the threat zone.
    game.until_turn(6, AFTER_FRENCH_MARCH).change(|snapshot| {
        let plotsky = &mut snapshot.forces.commands[0].state;
        plotsky.posture = Posture::Marching;
        plotsky.orders.as_mut().unwrap().ahead = vec![Junction(4), Junction(3)];
    });
    assert_eq!(game.gap("Plotsky", "Crumpett"), 8.0);
    game.until_turn(8, AFTER_FRENCH_MARCH);
    assert!(game.told("orders.combat").is_empty() && game.head("Plotsky").1 < 12.0);
}

#[test]
fn a_brigade_never_leaves_its_line_to_help_a_friend() {
    let scene =
        Scene::plotsky_marches_on_simgrad().bypass_at(9.0).french("Roche", Foot, "7, 33, exit");
    let mut game = scene.begin();
    game.until_turn(7, AFTER_FRENCH_MARCH);
    assert_eq!(game.told("orders.combat")[0].headline, "Plotsky attacks Crumpett");
    assert_eq!(game.head("Roche"), (45.8, 48.0));
}
