//! A side's move: the command radius is measured, the troops march, and then the generals ride.

use bevy_ecs::system::Res;

use crate::rules::{
    common::marching::{Moved, Traffic},
    killer_beads::{Answer, Event, Field, Initiative, Leash, Pieces, Question, Step, Umpire},
};

pub fn measure(mut umpire: Umpire, mut pieces: Pieces, initiative: Res<Initiative>) {
    let &Step::Measure { is_first } = umpire.step() else { return };
    let (mut field, side) =
        (Field::lift(&umpire, &pieces), initiative.order()[usize::from(!is_first)]);
    for index in 0..field.regiments.len() {
        let unit = &field.regiments[index];
        let is_free = unit.side == side && !field.is_in_contact(unit);
        if is_free && field.is_outside(unit, field.leader(unit.command).at) {
            let ((leash, roll), distance) =
                (field.leash(&mut umpire.dice), field.distance_to_general(unit));
            umpire.announce(side, Event::Outside { unit: unit.id, distance, leash, roll });
            field.regiments[index].troops.leash = leash;
        }
    }
    umpire.next([field.put(side, Question::Move)]);
    field.put_back(&mut pieces);
}

pub fn march(mut umpire: Umpire, mut pieces: Pieces) {
    let (mut traffic, (side, _)) = (Traffic::new(Field::lift(&umpire, &pieces)), umpire.question());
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
    let mut field = traffic.field;
    for (division, to) in rides {
        let Some(way) = field.ride_towards(division, to) else { continue };
        umpire.announce(side, field.rode(division, way, false));
    }
    field.regiments.iter_mut().for_each(|unit| unit.troops.leash = Leash::Free);
    field.close(&mut umpire, &mut pieces);
}
