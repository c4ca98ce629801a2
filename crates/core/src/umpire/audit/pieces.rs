//! Whether the pieces are the scenario's, and stand where pieces can.

use std::collections::BTreeSet;

use super::Unsound;
use crate::{
    ensure,
    table::{Base, Command, Footprint, Forces, Inches, Piece, Resolve, Whereabouts},
    umpire::{Muster, Rules, Setup, Snapshot},
};

/// Stands that sink no further than this into each other are let be. A slip of the rules must not
/// cost a player his battle.
const LEEWAY: Inches = Inches(0.1);

/// Checks, in whatever order they are listed, that the pieces were all mustered.
pub(super) fn check_roll<R: Rules>(ours: &Forces<R>, setup: &Setup<R>) -> Result<(), Unsound> {
    let mustered = setup.muster();
    let commands = |forces: &Forces<R>| -> BTreeSet<_> {
        forces.commands.iter().map(|command| (command.id, command.side)).collect()
    };
    let stands = |forces: &Forces<R>| -> BTreeSet<_> {
        let units = forces.commands.iter().flat_map(|c| c.units.iter().map(|u| (c.id, u)));
        units
            .flat_map(|(c, u)| u.stands.iter().map(move |s| (c, u.id, u.arm as u8, s.id)))
            .collect()
    };
    let officers = |forces: &Forces<R>| -> BTreeSet<_> {
        forces.officers.iter().map(|officer| (officer.id, officer.side, officer.leads)).collect()
    };
    let is_whole = ours.commands.len() == mustered.commands.len();
    ensure!(
        is_whole && commands(ours) == commands(&mustered),
        "its commands are not the scenario's"
    );
    ensure!(stands(ours).is_subset(&stands(&mustered)), "its units are not the scenario's");
    ensure!(officers(ours) == officers(&mustered), "its officers are not the scenario's");
    for command in &ours.commands {
        let name = &setup.command(command.id).name;
        let has_footing = command.bases().all(|base| setup.ground.bears(&base));
        ensure!(has_footing, "a stand of {name}'s is off the table or in a river");
    }
    Ok(())
}

/// Checks each command by itself. Those that were seen at different times may overlap.
pub(in crate::umpire) fn check_pieces_alone<R: Rules>(
    forces: &Forces<R>,
    setup: &Setup<R>,
) -> Result<(), Unsound> {
    check_roll(forces, setup)?;
    let is_in_order = forces.commands.iter().all(|it| it.units.is_sorted_by(|a, b| a.id < b.id));
    ensure!(is_in_order, "its units are out of order, or one is listed twice");
    let mustered = setup.muster();
    let mut commands = forces.commands.iter().zip(&mustered.commands);
    commands.try_for_each(|(command, mustered)| check_command(command, mustered, setup))
}

pub(super) fn check<R: Rules>(snapshot: &Snapshot<R>, setup: &Setup<R>) -> Result<(), Unsound> {
    let (forces, mustered) = (&snapshot.forces, setup.muster());
    let is_in_order = forces.commands.is_sorted_by(|a, b| a.id < b.id)
        && forces.officers.is_sorted_by(|a, b| a.id < b.id)
        && forces.couriers.is_sorted_by(|a, b| a.id < b.id)
        && forces.commands.iter().all(|command| command.units.is_sorted_by(|a, b| a.id < b.id));
    ensure!(is_in_order, "its pieces are out of order, or one is listed twice");
    for (command, mustered) in forces.commands.iter().zip(&mustered.commands) {
        check_command(command, mustered, setup)?;
    }
    for officer in &forces.officers {
        let places = officer.rider.into_iter().flat_map(|it| [Some(it.at), it.bound_for]);
        let name = setup.name(Piece::Officer(officer.id));
        ensure!(places.flatten().all(|at| setup.ground.contains(at)), "{name} is off the table");
    }
    for courier in &forces.couriers {
        let name = setup.name(Piece::Courier(courier.id));
        let is_counted = courier.id.0 <= snapshot.clock.couriers_sent || snapshot.fog.is_some();
        let was_sent = is_counted && courier.message.is_some();
        ensure!(was_sent && courier.ridden.end().is_some(), "{name} was never sent");
        ensure!(setup.ground.contains(courier.at), "{name} is off the table");
    }
    check_apart(forces, setup)
}

fn check_command<R: Rules>(
    command: &Command<R>,
    mustered: &Command<R>,
    setup: &Setup<R>,
) -> Result<(), Unsound> {
    let name = &setup.command(command.id).name;
    let is_placed = match command.whereabouts {
        _ if command.resolve == Resolve::Withdrawn => command.bases().next().is_none(),
        // The tail of a column may have yet to come on, and may be all that is left of it.
        Whereabouts::OnTable if R::INFO.muster == Muster::ByRoad => true,
        Whereabouts::OnTable => command.stands().all(|stand| stand.base.is_some()),
        Whereabouts::Awaited => {
            command.bases().next().is_none()
                && command.stands().count() == mustered.stands().count()
        }
        _ => command.bases().next().is_none(),
    };
    ensure!(is_placed, "{name}'s stands do not agree with his being {:?}", command.whereabouts);
    for unit in &command.units {
        let name = setup.name(Piece::Unit(unit.id));
        let listed = mustered.units.iter().filter(|it| it.id == unit.id).flat_map(|it| &it.stands);
        let are_the_first =
            unit.stands.iter().map(|it| it.id).eq(listed.map(|it| it.id).take(unit.stands.len()));
        ensure!(
            are_the_first && !unit.stands.is_empty(),
            "{name} has no stands, or the wrong ones"
        );
        let is_true =
            |base: Base| base.size == setup.basing.of(unit.arm) && base.facing.is_normalized();
        let are_true = unit.stands.iter().filter_map(|stand| stand.base).all(is_true);
        ensure!(are_true, "a stand of {name} is the wrong size, or faces no way");
    }
    Ok(())
}

fn check_apart<R: Rules>(forces: &Forces<R>, setup: &Setup<R>) -> Result<(), Unsound> {
    let pared = |base: Base| {
        let (width, depth) = (base.size.width - LEEWAY, base.size.depth - LEEWAY);
        Base { size: Footprint { width, depth }, ..base }
    };
    let stands = forces.commands.iter().flat_map(|it| it.bases().map(|base| (it.id, pared(base))));
    let mut stands: Vec<_> = stands.collect();
    stands.sort_by(|a, b| a.1.centre.x.total_cmp(&b.1.centre.x));
    let reach = stands.iter().map(|(_, base)| base.radius() * 2.0).fold(Inches::ZERO, Inches::max);
    for (index, (command, base)) in stands.iter().enumerate() {
        let others = stands[index + 1..].iter().map(|(_, other)| other);
        let mut near = others.take_while(|other| other.centre.x - base.centre.x < reach.0);
        let name = &setup.command(*command).name;
        ensure!(
            !near.any(|other| other.is_on_top_of(base)),
            "a stand of {name}'s is on top of another"
        );
    }
    Ok(())
}
