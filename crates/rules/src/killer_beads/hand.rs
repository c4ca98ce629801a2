//! What the umpire's hand can change under Killer Beads.

use std::sync::Arc;

use galloper_core::{
    table::Piece,
    umpire::{Dial, HandRefusal, Handled, Scale, Shift, Snapshot},
};

use super::{Field, KillerBeads, Leader, Regiment, Setup, View};

impl Handled for KillerBeads {
    fn dials(view: &View, piece: Piece) -> Vec<Dial<Self>> {
        Field::dials(view, piece, of_regiment, of_leader)
    }

    fn shift(
        setup: &Arc<Setup>,
        snapshot: &mut Snapshot<Self>,
        piece: Piece,
        shift: Shift,
    ) -> Result<(), HandRefusal> {
        Field::shift(setup, snapshot, piece, shift)
    }
}

fn of_regiment(unit: &Regiment) -> Vec<Dial<KillerBeads>> {
    let beads = ("Beads", Scale::Count(0..=u8::MAX), unit.troops.beads);
    let beads = unit.dial(beads, |troops, to| troops.beads = to);
    vec![unit.dial_of_stands(), beads, unit.dial_of_formation()]
}

/// A general who falls counts against his army, and one who is stood up again no longer does.
fn of_leader(field: &Field, leader: &Leader) -> Vec<Dial<KillerBeads>> {
    let fall = leader.dial_of_fall(|state, has_fallen| {
        state.deaths = state.deaths.saturating_add_signed(if has_fallen { 1 } else { -1 });
        state.burden.clear();
    });
    Vec::from_iter(field.of_command(leader.id).next().map(|_| fall))
}
