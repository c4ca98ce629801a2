//! What the umpire's hand can change under Command Cards.

use std::sync::Arc;

use galloper_core::{
    table::Piece,
    umpire::{Dial, HandRefusal, Handled, Scale, Shift, Snapshot},
};

use super::{BEST_STATUS, CommandCards, Field, Leader, Regiment, Setup, View, command::is_brigade};

impl Handled for CommandCards {
    fn dials(view: &View, piece: Piece) -> Vec<Dial<Self>> {
        Field::dials(view, piece, of_regiment, of_leader)
    }

    fn shift(
        setup: &Arc<Setup>,
        snapshot: &mut Snapshot<Self>,
        piece: Piece,
        shift: Shift,
    ) -> Result<(), HandRefusal> {
        // A brigade's officers only show its Status, and go with it.
        let brigade = setup.command_of(piece).filter(|&id| is_brigade(setup.command(id)));
        let piece = brigade.map_or(piece, Piece::Command);
        Field::shift(setup, snapshot, piece, shift)
    }
}

fn of_regiment(unit: &Regiment) -> Vec<Dial<CommandCards>> {
    vec![unit.dial_of_stands(), unit.dial_of_formation()]
}

fn of_leader(field: &Field, leader: &Leader) -> Vec<Dial<CommandCards>> {
    let status = leader.state.status.map(|status| {
        leader
            .dial(("Status", Scale::Count(0..=BEST_STATUS), status), |it, to| it.status = Some(to))
    });
    let reserve = field.corps(leader.id).filter(|corps| !corps.is_captured).map(|corps| {
        let officers = u8::try_from(corps.reserve).unwrap_or(u8::MAX);
        leader.dial(("Reserve officers", Scale::Count(0..=u8::MAX), officers), |state, to| {
            if let Some(corps) = &mut state.corps {
                corps.reserve = to.into();
            }
        })
    });
    status.into_iter().chain(reserve).collect()
}
