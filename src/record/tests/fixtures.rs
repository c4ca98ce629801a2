//! The checked-in saves, which every later Galloper must open.
//!
//! They are skirmishes, stopped at each kind of decision and at the end. When there is a new format
//! or a new kind of decision, `cargo test --lib write_the_missing_fixtures -- --ignored` adds its
//! files. It never rewrites one. `killer-beads.delegated.ron` was saved from the window, and has a
//! delegation and a marshal's plans. Those named `begun` hold orders that were being written.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::{COLONELS, any_act};
use crate::{
    chance::Seed,
    opponent::{Computer, Player},
    print,
    record::{
        AnySave, BattleConfig, Habit, Memory, Position, Recorded, Save, Underway, UnitGoal,
        save_file::FORMAT, with_save,
    },
    rules::{
        CommandCards, DiceBag, KillerBeads, OrderChits, WrittenOrders, common::marching::March,
        with_setup,
    },
    scenario::Source,
    table::{CommandId, PerSide, Point, UnitId},
    umpire::{Act, Marker, Setup, Snapshot, Viewer},
};

const OVER: &str = "Over";

pub trait Sampled: Recorded {
    /// The names of its kinds of decision, as a step that asks for one prints them.
    const DECISIONS: &'static [&'static str];
}

impl Sampled for WrittenOrders {
    const DECISIONS: &[&str] = &["FirstOrders", "SendOrders", "Stance"];
}

impl Sampled for OrderChits {
    const DECISIONS: &[&str] = &["FirstOrders", "Mark", "Dispatch"];
}

impl Sampled for CommandCards {
    const DECISIONS: &[&str] =
        &["Move", "MoveOrFire", "Fire", "Press", "BuyOff", "Morale", "Replenish"];
}

impl Sampled for KillerBeads {
    const DECISIONS: &[&str] = &["Move", "Fire", "Waver", "Transfer"];
}

impl Sampled for DiceBag {
    const DECISIONS: &[&str] = &["Order", "Guns", "Ambush", "Officers"];
}

/// The kind of decision that is pending, or [`OVER`].
pub fn kind<R: Sampled>(snapshot: &Snapshot<R>) -> &'static str {
    let Some(step) = snapshot.next_step().map(|step| format!("{step:?}")) else { return OVER };
    let is_named =
        |name: &&&str| step.split(|it: char| !it.is_alphabetic()).any(|word| word == **name);
    R::DECISIONS.iter().find(is_named).unwrap_or_else(|| panic!("{step} has no fixture"))
}

fn folder(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

fn files_in(name: &str) -> Vec<PathBuf> {
    let mut paths: Vec<_> =
        fs::read_dir(folder(name)).unwrap().map(|it| it.unwrap().path()).collect();
    paths.sort();
    paths
}

/// Those of every format.
pub fn saves() -> impl Iterator<Item = PathBuf> {
    (1..=FORMAT).flat_map(|format| files_in(&format!("save-format-{format}")))
}

pub fn skirmishes() -> impl Iterator<Item = Source> {
    files_in("skirmishes").into_iter().map(|path| Source::open(path.to_str().unwrap()).unwrap())
}

pub fn path(rules: &str, kind: &str) -> PathBuf {
    folder(&format!("save-format-{FORMAT}")).join(format!("{rules}.{}.ron", kind.to_lowercase()))
}

#[test]
fn every_fixture_opens_is_reported_and_plays_on_to_a_verdict() {
    for path in saves() {
        with_save!(&mut AnySave::open(&path).unwrap(), |save| {
            let (before, is_over) =
                (save.history.events.len(), save.now.snapshot.verdict.is_some());
            assert!(print::report(save).contains(&save.setup.title));
            save.play_on(COLONELS, |_| false);
            assert!(save.now.snapshot.verdict.is_some(), "{path:?}");
            assert_eq!(save.history.events.len() == before, is_over, "{path:?}");
        });
    }
}

#[test]
fn nothing_in_a_fixture_of_this_format_is_lost_by_opening_it() {
    for path in files_in(&format!("save-format-{FORMAT}")) {
        let written = with_save!(AnySave::open(&path).unwrap(), |save| save.to_text());
        let filed = fs::read_to_string(&path).unwrap();
        // Later releases may add fields, so the old text need only be found within the new.
        let mut new = written.split_whitespace().map(|word| word.trim_end_matches([',', ')', ']']));
        let mut old = filed.split_whitespace().map(|word| word.trim_end_matches([',', ')', ']']));
        assert_eq!(old.find(|word| !new.any(|it| it == *word)), None, "{path:?}");
    }
}

#[test]
fn there_is_a_fixture_for_each_kind_of_decision() {
    fn check<R: Sampled>(_: &Setup<R>) {
        for wanted in R::DECISIONS.iter().chain([&OVER]) {
            let save = AnySave::open(&path(R::NAME, wanted)).unwrap();
            assert_eq!(with_save!(save, |save| kind(&save.now.snapshot)), *wanted);
        }
    }
    Source::bundled().for_each(|it| with_setup!(it.set_up(&[]).unwrap(), |setup| check(&setup)));
}

#[test]
#[ignore = "writes into tests/fixtures"]
fn write_the_missing_fixtures() {
    for source in skirmishes() {
        let config =
            BattleConfig::new(source.clone(), source.set_up(&[]).unwrap(), Player::SOLO, Seed(1));
        with_setup!(&config.setup, |setup| sample(setup, &config));
    }
}

fn sample<R: Sampled>(setup: &Arc<Setup<R>>, config: &BattleConfig) {
    let keep = |save: &Save<R>| {
        let path = path(R::NAME, kind(&save.now.snapshot));
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        if !path.exists() {
            fs::write(&path, save.to_text()).unwrap();
        }
    };
    let mut finished = Save::begin(Arc::clone(setup), config.clone());
    finished.play_on(COLONELS, |battle| battle.clock().turn == 2);
    meddle(&mut finished);
    finished.play_on(COLONELS, |_| false);
    keep(&finished);

    // The earlier a decision is found, the smaller its file.
    for turns in 1..=setup.victory.turn_limit {
        for (seed, second) in (1..60).zip([Computer::Colonel, Computer::Random].into_iter().cycle())
        {
            let mut save =
                Save::begin(Arc::clone(setup), BattleConfig { seed: Seed(seed), ..config.clone() });
            save.play_on(PerSide([Computer::Colonel, second]), |battle| {
                let is_new = battle.decision().is_some()
                    && !path(R::NAME, kind(&battle.snapshot())).exists();
                is_new || battle.clock().turn > turns
            });
            if save.now.snapshot.decision().is_some() {
                keep(&save);
            }
        }
    }
}

/// Leaves in a save one of everything that only a player can put there.
fn meddle<R: Sampled>(save: &mut Save<R>) {
    let ((mut battle, staff), at) = (save.resume(), Point::new(5.0, 5.0));
    battle.note_rewind(3);
    let marker = Act::DropMarker(Marker { at, label: "A \"soft\" ford".to_owned() });
    for act in
        [marker.clone(), marker, Act::MoveMarker { index: 0, to: at * 2.0 }, Act::LiftMarker(1)]
    {
        battle.intervene(&act).unwrap();
    }
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..12 {
        let act = any_act(&battle.view(Viewer::Both), &mut rng);
        let _ = battle.intervene(&act);
    }
    let underway = Underway { march: March::Attack(UnitId(3)), left_at: at, stands: 3 };
    let memory = Memory {
        habits: [("Targets".to_owned(), Habit::Delegate)].into(),
        marches: [(UnitId(0), underway)].into(),
        rides: [(CommandId(0), at)].into(),
        goals: [(UnitId(0), UnitGoal { at, facing: Some(Point::Y) })].into(),
        strides: [(UnitId(0), at)].into(),
    };
    save.history.keep_up(&mut battle, &staff, PerSide::default);
    save.now = Position::of(&mut battle, &staff, PerSide([memory, Memory::default()]));
}
