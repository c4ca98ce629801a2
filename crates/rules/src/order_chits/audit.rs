//! What must hold of a saved battle of Order Chits.

use galloper_core::{
    ensure,
    table::{Command, Piece, Side, Unit},
    umpire::{Audited, Snapshot, Unsound, are_d6},
};

use super::{
    Event, FIGURES_A_STAND, Formation, Letter, Marking, OrderChits, Setup, Staffwork, Stage, Values,
};
use crate::common::audit_bodies;

/// There are only so many kinds of thing that change a volley.
const MOST_FACTORS: usize = 6;

impl Audited for OrderChits {
    fn audit(snapshot: &Snapshot<Self>, setup: &Setup) -> Result<(), Unsound> {
        audit_bodies(snapshot, setup)?;
        let is_opening = |stage| matches!(stage, Stage::Leaders | Stage::FirstOrders);
        let mut steps = snapshot.agenda.iter();
        let is_timely = steps.all(|step| is_opening(step.stage) == (snapshot.clock.turn == 0));
        ensure!(is_timely, "it has a step to do that is out of its turn");
        for command in &snapshot.forces.commands {
            audit_leader(command, snapshot.clock.turn, setup)?;
            command.units.iter().try_for_each(|unit| audit_unit(unit, command.side, setup))?;
        }
        for courier in &snapshot.forces.couriers {
            let is_sound = courier.message.iter().all(|despatch| {
                let is_dated =
                    despatch.date.0 <= snapshot.clock.turn && despatch.due < u16::MAX / 2;
                is_dated && can_be_sent(&despatch.letter, courier.side, setup)
            });
            ensure!(is_sound, "courier {} carries an order that was never sent", courier.id.0);
        }
        for side in Side::BOTH {
            let Staffwork { letters, stop_after, .. } = &snapshot.state.0[side];
            let is_sound = letters.iter().all(|letter| can_be_sent(letter, side, setup))
                && stop_after.is_none_or(|phase| phase < setup.phases.turn.len());
            ensure!(
                is_sound,
                "the {} staff has orders that it cannot send",
                setup.armies[side].name
            );
        }
        Ok(())
    }

    fn complete_format_1(event: &mut Event, values: &Values) {
        super::upgrade::complete(event, values);
    }

    fn can_tell(event: &Event, values: &Values) -> bool {
        match event {
            Event::Fired { volley, .. } => volley.factors.len() <= MOST_FACTORS,
            Event::Tested { test, .. } => test.bmp.checked_add(values.morale_margin + 1).is_some(),
            Event::Clashed { clash, dice, .. } => {
                let sides = [&clash.attack, &clash.defence];
                are_d6(dice.as_flattened())
                    && sides
                        .iter()
                        .all(|it| !it.units.is_empty() && it.factors.len() <= MOST_FACTORS)
            }
            _ => true,
        }
    }
}

fn can_be_sent(letter: &Letter, side: Side, setup: &Setup) -> bool {
    let to = setup.command(letter.to);
    to.side == side
        && to.superior.is_some()
        && letter.via.len() <= Letter::MOST_WAYPOINTS
        && letter.via.iter().chain(&letter.aim).all(|&at| setup.ground.contains(at))
}

fn audit_leader(command: &Command<OrderChits>, turn: u16, setup: &Setup) -> Result<(), Unsound> {
    let (listed, state) = (setup.command(command.id), &command.state);
    let name = &listed.name;
    let best = setup.values.best_benefit();
    ensure!(state.benefit <= best, "{name} has a benefit above {best}");
    ensure!(u16::from(state.succession) <= turn, "{name} has had more successors than turns");
    ensure!(setup.ground.contains(state.stood), "{name} is off the table");
    let mut aims = state.aim.into_iter().chain(state.pending.and_then(|it| it.aim));
    ensure!(aims.all(|at| setup.ground.contains(at)), "{name} is sent off the table");
    let has_temper = state.personality.is_some() || listed.superior.is_none() || turn == 0;
    ensure!(has_temper, "{name} has no personality");
    ensure!(state.pending.is_none_or(|it| it.order.is_some()), "{name} has a blank order");
    Ok(())
}

fn audit_unit(unit: &Unit<OrderChits>, side: Side, setup: &Setup) -> Result<(), Unsound> {
    let (name, troops) = (setup.name(Piece::Unit(unit.id)), &unit.troops);
    let formations = Formation::of(unit.arm);
    ensure!(formations.contains(&troops.formation), "{name} cannot be {}", troops.formation);
    ensure!(troops.hits < FIGURES_A_STAND, "{name} has more hits on a stand than it has figures");
    let can_obey = troops.marking.iter().all(|marking| match marking {
        Marking::Move(plot) => plot.is_sound(&setup.ground),
        Marking::Form { into, facing } => {
            formations.contains(into) && facing.is_none_or(|way| way.is_normalized())
        }
        _ => true,
    });
    let target = troops.marking.as_ref().and_then(Marking::target);
    let mut enemies = target.into_iter().chain(troops.contact.map(|contact| contact.with));
    let faces_foes = enemies.all(|enemy| setup.unit(enemy).0.side != side);
    ensure!(can_obey && faces_foes, "{name} has a chit that it cannot carry out");
    Ok(())
}
