//! The checked-in saves open, lose nothing and play on. Edited, they are refused or do the same.

use std::fs;

use galloper_core::{
    chance::Seed,
    table::{CommandId, PerSide, Piece, Point, Side, UnitId},
    umpire::{Act, DynView, Marker, Viewer},
};
use galloper_opponent::Computer;
use galloper_play::{
    game::{Game, handbooks},
    print,
    record::{BattleConfig, FORMAT, Habit, Memory, Save, Underway, UnitGoal},
};
use galloper_rules::common::marching::March;
use galloper_scenario::Source;
use galloper_testing::{
    COLONELS, any_act,
    fixtures::{OVER, decisions, kind, path, saves, skirmishes},
    solo,
    tampering::survives_edits,
};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

#[test]
fn every_fixture_opens_is_reported_and_plays_on_to_a_verdict() {
    for path in saves() {
        let mut save = Save::open(&path).unwrap();
        let (before, is_over) = (save.log(Viewer::Umpire).len(), save.verdict.is_some());
        assert!(print::report(&save).contains(&save.config.setup.title));
        save.play_on(COLONELS, |_| false);
        assert!(save.verdict.is_some(), "{path:?}");
        assert_eq!(save.log(Viewer::Umpire).len() == before, is_over, "{path:?}");
    }
}

#[test]
fn nothing_in_a_fixture_is_lost_by_opening_it() {
    for path in saves() {
        let written = Save::open(&path).unwrap().to_text();
        let filed = fs::read_to_string(&path).unwrap();
        let filed = filed.replacen("\n format: 1,", &format!("\n format: {FORMAT},"), 1);
        // This said when the marshal would leave a move to chance, which he no longer does.
        let filed = filed.replace(", improvises_at: None", "");
        // Later releases may add fields, so the old text need only be found within the new.
        let mut new = written.split_whitespace().map(|word| word.trim_end_matches([',', ')', ']']));
        let mut old = filed.split_whitespace().map(|word| word.trim_end_matches([',', ')', ']']));
        assert_eq!(old.find(|word| !new.any(|it| it == *word)), None, "{path:?}");
    }
}

#[test]
fn there_is_a_fixture_for_each_kind_of_decision() {
    for rules in handbooks() {
        for wanted in decisions(rules).iter().chain([&OVER]) {
            let save = Save::open(&path(rules.name, wanted)).unwrap();
            assert_eq!(kind(&save.view(Viewer::Umpire)), *wanted);
        }
    }
}

#[test]
fn an_edited_save_is_refused_or_plays_to_its_end() {
    survives_edits(use_fully);
}

fn use_fully(mut save: Save) {
    for viewer in Side::BOTH.map(Viewer::Side) {
        let view = save.view(viewer);
        for command in &view.forces.commands {
            view.details.roster_entry(command.id);
            let units = command.units.iter().map(|unit| Piece::Unit(unit.id));
            for piece in units.chain([Piece::Command(command.id)]) {
                view.details.particulars(piece);
                view.details.dials(piece);
            }
        }
    }
    let mut steps = 0..100_000;
    save.play_on(COLONELS, |_| steps.next().is_none());
    assert!(save.verdict.is_some(), "it never ends");
    print::report(&save);
}

#[test]
#[ignore = "writes into tests/fixtures"]
fn write_the_missing_fixtures() {
    for source in skirmishes() {
        sample(&solo(&source, 1));
    }
    for rules in ["written-orders", "order-chits"] {
        let lesson = format!("assets/lessons/{rules}-saddle/battle.ron");
        let mut game = solo(&Source::open(&lesson).unwrap(), 1).begin();
        let is_a_report_riding =
            |view: DynView| view.forces.couriers.iter().any(|it| !it.id.is_numbered());
        while game.decision().is_none() || !is_a_report_riding(game.view(Viewer::Umpire)) {
            game.take_step(COLONELS);
        }
        if !path(rules, "saddle").exists() {
            fs::write(path(rules, "saddle"), game.save().to_text()).unwrap();
        }
    }
}

fn sample(config: &BattleConfig) {
    let place =
        |game: &mut dyn Game| path(config.setup.rules.name, kind(&game.view(Viewer::Umpire)));
    let keep = |game: &mut dyn Game| {
        let path = place(game);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        if !path.exists() {
            fs::write(&path, game.save().to_text()).unwrap();
        }
    };
    let mut finished = config.begin();
    while finished.clock().turn < 3 {
        finished.take_step(COLONELS);
    }
    meddle(&mut *finished);
    while finished.verdict().is_none() {
        finished.take_step(COLONELS);
    }
    keep(&mut *finished);

    // The earlier a decision is found, the smaller its file.
    for turns in 1..=config.setup.victory.turn_limit {
        for (seed, second) in (1..60).zip([Computer::Colonel, Computer::Random].into_iter().cycle())
        {
            let mut game = BattleConfig { seed: Seed(seed), ..config.clone() }.begin();
            while game.verdict().is_none() && game.clock().turn <= turns {
                if game.decision().is_some() {
                    keep(&mut *game);
                }
                game.take_step(PerSide([Computer::Colonel, second]));
            }
        }
    }
}

/// Leaves in a battle one of everything that only a player can put there.
fn meddle(game: &mut dyn Game) {
    let at = Point::new(5.0, 5.0);
    assert!(game.rewind(2));
    let marker = Act::DropMarker(Marker { at, label: "A \"soft\" ford".to_owned() });
    for act in
        [marker.clone(), marker, Act::MoveMarker { index: 0, to: at * 2.0 }, Act::LiftMarker(1)]
    {
        game.intervene(&act).unwrap();
    }
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..12 {
        let act = any_act(&game.view(Viewer::Both), &mut rng);
        let _ = game.intervene(&act);
    }
    let underway = Underway { march: March::Attack(UnitId(3)), left_at: at, stands: 3 };
    let memory = Memory {
        habits: [("Targets".to_owned(), Habit::Delegate)].into(),
        marches: [(UnitId(0), underway)].into(),
        rides: [(CommandId(0), at)].into(),
        goals: [(UnitId(0), UnitGoal { at, facing: Some(Point::Y) })].into(),
        strides: [(UnitId(0), at)].into(),
    };
    game.remember(PerSide([memory, Memory::default()]));
}
