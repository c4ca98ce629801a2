//! A side's move: the command radius is measured, the troops march, and then the generals ride.

use bevy_ecs::system::Res;

use crate::{
    common::marching::{Moved, Traffic},
    killer_beads::{Answer, Event, Initiative, Leash, LiveField, Question, Step, Umpire},
};

pub fn measure(mut field: LiveField, mut umpire: Umpire, initiative: Res<Initiative>) {
    let &Step::Measure { is_first } = umpire.step() else { return };
    let side = initiative.order()[usize::from(!is_first)];
    for id in field.regiments.ids() {
        let unit = &field.regiments[id];
        let is_free = unit.side == side && !field.is_in_contact(unit);
        if is_free && field.is_outside(unit, field.leader(unit.command).at) {
            let ((leash, roll), distance) =
                (field.leash(&mut umpire.dice), field.distance_to_general(unit));
            umpire.announce(side, Event::Outside { unit: unit.id, distance, leash, roll });
            field.regiments[id].troops.leash = leash;
        }
    }
    umpire.next([field.put(side, Question::Move)]);
}

pub fn march(mut field: LiveField, mut umpire: Umpire) {
    let (side, _) = umpire.question();
    let mut traffic = Traffic::new(field.clone());
    let (moves, rides) = match umpire.take_answer() {
        Some(Answer::Moves { moves, rides }) => (moves, rides),
        _ => Default::default(),
    };
    for order in &moves {
        let Some(was) = traffic.field.regiment(order.unit) else { continue };
        let mut marched = traffic.trial(was, order);
        marched.unit.troops.has_moved = marched.unit.body != was.body;
        umpire.announce(side, Event::Moved(Moved::new(was, &marched)));
        traffic.make(&marched);
    }
    field.replace(traffic.field);
    for (division, to) in rides {
        let Some(way) = field.ride_towards(division, to) else { continue };
        umpire.announce(side, field.rode(division, way, false));
    }
    field.regiments.change_those(
        |unit| unit.troops.leash != Leash::Free,
        |unit| unit.troops.leash = Leash::Free,
    );
    field.tidy_up(&mut umpire);
}
