//! What the tests of several crates share. It is no part of the program.

pub mod fixtures;
pub mod fog;
pub mod tampering;

use galloper_core::{
    chance::Seed,
    table::{PerSide, Piece, Point},
    umpire::{Act, DynView, Marker, Scale, Shift},
};
use galloper_opponent::Computer;
use galloper_play::record::BattleConfig;
use galloper_scenario::Source;
use rand::{RngExt, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;

pub const COLONELS: PerSide<Computer> = PerSide([Computer::Colonel; 2]);

/// Works something out with `$R` as the type of a rule set, for a test that looks behind the battle
/// boundary.
#[macro_export]
macro_rules! with_rules {
    ($rules:expr, $R:ident => $body:expr) => {
        $crate::with_rules!($rules, $R => $body, WrittenOrders OrderChits CommandCards KillerBeads DiceBag)
    };
    ($rules:expr, $R:ident => $body:expr, $($set:ident)*) => {
        match $rules {
            $(rules if rules == <galloper_rules::$set as galloper_core::umpire::Rules>::INFO => {
                type $R = galloper_rules::$set;
                $body
            })*
            rules => panic!("{} is not among those of `with_rules`", rules.title),
        }
    };
}

/// A sound scenario, for a player against the colonel.
pub fn solo(source: &Source, seed: u64) -> BattleConfig {
    BattleConfig::solo(source.clone(), Seed(seed)).unwrap_or_else(|faults| panic!("{faults}"))
}

/// The same for a bundled one, with rule values as `--set` takes them.
pub fn bundled(name: &str, settings: &[&str]) -> BattleConfig {
    let settings = settings.iter().map(|setting| setting.parse().unwrap()).collect();
    solo(&Source::open(name).unwrap(), 1).under(settings).unwrap()
}

/// The text of a save of a battle that colonels have played up to a turn, or to its end.
pub fn played(source: &Source, turn: u16) -> String {
    let mut save = solo(source, 3).begin().save();
    save.play_on(COLONELS, |game| game.clock().turn >= turn && game.decision().is_some());
    save.to_text()
}

pub fn zlett(turn: u16) -> String {
    played(&Source::open("zlett").unwrap(), turn)
}

/// A bundled scenario, with the first of each of some texts replaced.
pub fn changed(name: &str, changes: &[(&str, &str)]) -> Source {
    let mut text = Source::open(name).unwrap().text().to_owned();
    for (from, to) in changes {
        assert!(text.contains(from), "{name} has no {from}");
        text = text.replacen(from, to, 1);
    }
    Source::new("mine.ron", text)
}

/// All that a sound scenario comes to.
pub fn meaning(source: &Source) -> String {
    format!("{:#?}", solo(source, 0).setup)
}

/// Something that the umpire's hand might try. It may well be refused.
pub fn any_act(view: &DynView, rng: &mut ChaCha8Rng) -> Act {
    let forces = &view.forces;
    let commands = forces.commands.iter().map(|it| Piece::Command(it.id));
    let units = forces.commands.iter().flat_map(|it| &it.units).map(|it| Piece::Unit(it.id));
    let officers = forces.officers.iter().map(|it| Piece::Officer(it.id));
    let couriers = forces.couriers.iter().map(|it| Piece::Courier(it.id));
    let pieces: Vec<Piece> = commands.chain(units).chain(officers).chain(couriers).collect();
    let piece = *pieces.choose(rng).unwrap();
    let share = Point::new(rng.random(), rng.random());
    match (rng.random_range(0..10), view.details.dials(piece).choose(rng)) {
        (0, _) => {
            Act::DropMarker(Marker { at: share * view.setup.ground.size(), label: "Mud".into() })
        }
        (1, _) => Act::Shift(piece, Shift::turning(Point::from_angle(share.x * 6.0))),
        (5.., Some(dial)) => {
            let to = match &dial.scale {
                Scale::Count(range) => rng.random_range(range.clone()),
                Scale::Named(names) => rng.random_range(0..names.len() as u8),
            };
            Act::Set { piece, dial: dial.name, to }
        }
        _ => Act::Shift(piece, Shift::by((share - 0.5) * 16.0)),
    }
}
