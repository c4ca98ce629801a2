//! What the umpire's hand can change under Dice Bag.

use std::sync::Arc;

use galloper_core::{
    table::{Arm, Piece},
    umpire::{Dial, HandRefusal, Handled, Scale, Shift, Snapshot},
};

use super::{DiceBag, Field, Leader, Load, Regiment, Setup, Values, View};

impl Handled for DiceBag {
    fn dials(view: &View, piece: Piece) -> Vec<Dial<Self>> {
        Field::dials(view, piece, |unit| of_regiment(unit, &view.setup.values), of_leader)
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

fn of_regiment(unit: &Regiment, values: &Values) -> Vec<Dial<DiceBag>> {
    const LOADS: [Load; 3] = [Load::Loaded, Load::Unloaded, Load::Reloaded];
    let (id, troops, routs_at) = (unit.id, &unit.troops, values.routs_at);
    let full = unit.profile.cohesion(values);
    let cohesion = ("Cohesion", Scale::Count(routs_at..=full), troops.cohesion);
    let cohesion = Field::dial(cohesion, move |field, to| {
        let troops = &mut field.regiment_mut(id).ok_or(HandRefusal::NotThere)?.troops;
        troops.cohesion = to;
        troops.maximum = troops.maximum.max(to);
        if to == routs_at {
            field.remove(id);
        }
        Ok(())
    });
    let maximum = ("Rallies to at most", Scale::Count(troops.cohesion..=full), troops.maximum);
    let load = ("Load", Scale::named(["loaded", "unloaded", "reloaded"]), troops.load as u8);
    let ambush = ("In ambush", Scale::no_or_yes(), troops.is_in_ambush.into());
    let mut dials = vec![
        cohesion,
        unit.dial(maximum, |troops, to| troops.maximum = to),
        unit.dial_of_formation(),
    ];
    if unit.arm != Arm::Guns {
        dials.push(unit.dial(load, |troops, to| troops.load = LOADS[usize::from(to)]));
        dials.push(unit.dial(ambush, |troops, to| troops.is_in_ambush = to == 1));
    }
    dials
}

fn of_leader(_: &Field, leader: &Leader) -> Vec<Dial<DiceBag>> {
    vec![leader.dial_of_fall(|state, has_fallen| state.has_fallen = has_fallen)]
}
