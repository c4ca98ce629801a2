//! What the umpire's hand can change under Order Chits.

use std::sync::Arc;

use galloper_core::{
    table::Piece,
    umpire::{Dial, HandRefusal, Handled, Scale, Shift, Snapshot},
};

use super::{
    FIGURES_A_STAND, Field, Formation, Leader, Morale, Order, OrderChits, Personality, Regiment,
    Setup, Shows, View,
};

const MORALE: [Morale; 3] = [Morale::Good, Morale::Shaken, Morale::Routed];

impl Handled for OrderChits {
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

fn place<T: PartialEq>(value: T, among: &[T]) -> u8 {
    among.iter().position(|it| *it == value).unwrap_or_default() as u8
}

fn of_regiment(unit: &Regiment) -> Vec<Dial<OrderChits>> {
    let (id, formations) = (unit.id, Formation::of(unit.arm));
    let figures = ("Figures", Scale::Count(0..=unit.mustered * FIGURES_A_STAND), unit.figures());
    let figures = Field::dial(figures, move |field, to| {
        let stands = to.div_ceil(FIGURES_A_STAND);
        field.set_stands(id, stands)?;
        let unit = field.regiment_mut(id);
        if let Some(unit) = unit {
            unit.troops.hits = stands * FIGURES_A_STAND - to;
        }
        Ok(())
    });
    let morale = ("Morale", Scale::named(MORALE), place(unit.troops.morale, &MORALE));
    let morale = unit.dial(morale, |troops, to| {
        let morale = MORALE[usize::from(to)];
        // A unit in rout has no chit, and one that is lifted out of it has yet to be given one.
        if morale == Morale::Routed || troops.morale == Morale::Routed {
            troops.shows = Shows::Nothing;
            troops.marking = None;
        }
        troops.morale = morale;
    });
    let formation =
        ("Formation", Scale::named(formations), place(unit.troops.formation, formations));
    let formation = Field::dial(formation, move |field, to| {
        let formation = formations[usize::from(to)];
        field.set_shape(id, formation.shape())?.formation = formation;
        Ok(())
    });
    vec![figures, morale, formation]
}

fn of_leader(field: &Field, leader: &Leader) -> Vec<Dial<OrderChits>> {
    let state = &leader.state;
    let benefit = ("Benefit", Scale::Count(0..=field.values().best_benefit()), state.benefit);
    let mut dials = vec![leader.dial(benefit, |state, to| state.benefit = to)];
    dials.extend(state.personality.map(|now| {
        let reading =
            ("Personality", Scale::named(Personality::ALL), place(now, &Personality::ALL));
        leader.dial(reading, |it, to| it.personality = Some(Personality::ALL[usize::from(to)]))
    }));
    if field.superior(leader.id).is_some() && field.turn > 0 {
        let order = ("Order in force", Scale::named(Order::ALL), place(state.order, &Order::ALL));
        dials.push(leader.dial(order, |state, to| {
            state.order = Order::ALL[usize::from(to)];
            state.limit = None;
        }));
    }
    dials
}
