//! What the tests of saves share.

mod autosaves;
mod campaign;
mod files;
pub mod fixtures;
mod preferences;
pub mod tampering;

use std::sync::Arc;

use rand::{RngExt, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;

use super::{AnySave, BattleConfig, Recorded, Save, with_save};
use crate::{
    chance::Seed,
    opponent::{Computer, Player},
    rules::with_setup,
    scenario::Source,
    table::{PerSide, Piece, Point},
    umpire::{Act, Marker, Scale, Shift, View},
};

pub const COLONELS: PerSide<Computer> = PerSide([Computer::Colonel; 2]);

/// The text of a save of a battle that colonels have played up to a turn, or to its end.
pub fn played(source: &Source, turn: u16) -> String {
    let config =
        BattleConfig::new(source.clone(), source.set_up(&[]).unwrap(), Player::SOLO, Seed(3));
    with_setup!(&config.setup, |setup| {
        let mut save = Save::begin(Arc::clone(setup), config.clone());
        save.play_on(COLONELS, |battle| battle.clock().turn >= turn && battle.decision().is_some());
        save.to_text()
    })
}

pub fn zlett(turn: u16) -> String {
    played(&Source::open("zlett").unwrap(), turn)
}

fn reached(save: &AnySave) -> String {
    with_save!(save, |save| save.reached())
}

/// Something that the umpire's hand might try. It may well be refused.
pub fn any_act<R: Recorded>(view: &View<R>, rng: &mut ChaCha8Rng) -> Act {
    let forces = &view.forces;
    let commands = forces.commands.iter().map(|it| Piece::Command(it.id));
    let units = forces.commands.iter().flat_map(|it| &it.units).map(|it| Piece::Unit(it.id));
    let officers = forces.officers.iter().map(|it| Piece::Officer(it.id));
    let couriers = forces.couriers.iter().map(|it| Piece::Courier(it.id));
    let pieces: Vec<Piece> = commands.chain(units).chain(officers).chain(couriers).collect();
    let piece = *pieces.choose(rng).unwrap();
    let share = Point::new(rng.random(), rng.random());
    match (rng.random_range(0..10), R::dials(view, piece).choose(rng)) {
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
