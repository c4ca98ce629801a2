//! What one step looks like while it is played back.

use galloper_core::table::{Piece, UnitId};
use galloper_rules::{
    common::{
        Retreat,
        marching::{Halt, Moved},
    },
    dice_bag::{Die, Event, Face},
};

use crate::table_view::smoke::Cry;

pub fn seconds(event: &Event) -> f32 {
    match event {
        Event::Drawn { die: Die::Black, .. } | Event::Struck { .. } => 0.9,
        Event::Moved(_) | Event::Rode { .. } => 0.8,
        Event::Ordered { face: Face::Down | Face::Ambush, .. } | Event::Filled { .. } => 0.5,
        Event::Drawn { .. } => 0.3,
        _ => 0.0,
    }
}

pub fn cry(event: &Event) -> Option<Cry> {
    let of_unit = |id: UnitId, words: &str, is_bad| (Piece::Unit(id), words.to_owned(), is_bad);
    Some(match *event {
        Event::Arrived { command, is_blocked: false } => {
            (Piece::Command(command), "Arrives".to_owned(), false)
        }
        Event::Moved(Moved { unit, halt: Some(Halt::Contact(_)), .. }) => {
            of_unit(unit, "Charge!", false)
        }
        Event::Sprung { unit, .. } => of_unit(unit, "Ambush!", false),
        Event::Weakened { unit, routs: true, .. } => of_unit(unit, "Routs", true),
        Event::Weakened { unit, points, .. } => of_unit(unit, &format!("−{points}"), true),
        Event::Tested { unit, passes: false, .. } => of_unit(unit, "Gives way", true),
        Event::FellBack { unit, retreat: Retreat::OffTheTable } => {
            of_unit(unit, "Driven off", true)
        }
        Event::OfficerAtRisk { command, falls: true, .. } => {
            (Piece::Command(command), "He falls!".to_owned(), true)
        }
        Event::Rallied { unit, regained: 0, .. } => of_unit(unit, "No rally", true),
        Event::Rallied { unit, regained, .. } => {
            of_unit(unit, &format!("Rallies: +{regained}"), false)
        }
        _ => return None,
    })
}
