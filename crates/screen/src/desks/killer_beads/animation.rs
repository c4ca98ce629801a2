//! What one step looks like while it is played back.

use galloper_core::{
    table::{Piece, UnitId},
    umpire::count,
};
use galloper_rules::{
    common::{
        Retreat,
        marching::{Halt, Moved},
    },
    killer_beads::{Event, Leash},
};

use crate::table_view::smoke::Cry;

pub fn seconds(event: &Event) -> f32 {
    match event {
        Event::Moved(_) | Event::Struck { .. } | Event::Retired { .. } => 1.1,
        Event::Rode { .. } | Event::Transferred { .. } => 0.8,
        Event::Initiative { .. } => 0.4,
        _ => 0.0,
    }
}

pub fn cry(event: &Event) -> Option<Cry> {
    let of_unit = |id: UnitId, words: &str, is_bad| (Piece::Unit(id), words.to_owned(), is_bad);
    Some(match *event {
        Event::Arrived { command, is_blocked: false } => {
            (Piece::Command(command), "Arrives".to_owned(), false)
        }
        Event::Outside { unit, leash: Leash::Halted, .. } => of_unit(unit, "No orders!", true),
        Event::Moved(Moved { unit, halt: Some(Halt::Contact(_)), .. }) => {
            of_unit(unit, "Charge!", false)
        }
        Event::Struck { ref blow, beads: beads @ 1.., .. } => {
            of_unit(blow.on, &format!("+{beads}"), true)
        }
        Event::Tested { unit, passes: true, .. } => of_unit(unit, "Steady", false),
        Event::Tested { unit, .. } => of_unit(unit, "Wavers", true),
        Event::Held { unit, takes_a_bead: true, .. } => of_unit(unit, "Holds: +1", true),
        Event::Held { unit, .. } => of_unit(unit, "Holds", false),
        Event::Retired { unit, retreat: Retreat::OffTheTable } => of_unit(unit, "Driven off", true),
        Event::Retired { unit, retreat: Retreat::Trapped } => of_unit(unit, "Trapped", true),
        Event::Risked { general, dies, .. } => (
            Piece::Command(general.division),
            if dies { "Killed!" } else { "Lives" }.to_owned(),
            dies,
        ),
        Event::Lost { unit, stands, lost, .. } if lost == stands => {
            of_unit(unit, "Destroyed", true)
        }
        Event::Lost { unit, lost: lost @ 1.., .. } => {
            of_unit(unit, &format!("−{}", count(lost, "stand")), true)
        }
        Event::Replacement { general, arrives: true, .. } => {
            (Piece::Command(general.division), "A new general".to_owned(), false)
        }
        _ => return None,
    })
}
