//! Whether a fog that has been read from a file could be this battle's.

use super::{
    Fog,
    belief::{Belief, Sighting},
    gallopers::Mission,
};
use crate::{
    ensure,
    table::{Courier, Path, Side},
    umpire::{Audited, Setup, Snapshot, Unsound, audit::check_pieces_alone},
};

/// No count of riders or decisions comes near this.
const MOST_COUNTED: u32 = 1 << 18;

impl<R: Audited> Fog<R> {
    /// Each belief is set out as a table of its own, and must be as sound as the true one.
    pub(in crate::umpire) fn audit(
        &self,
        truth: &Snapshot<R>,
        setup: &Setup<R>,
    ) -> Result<(), Unsound> {
        let (commands, ground) = (setup.commands.len(), &setup.ground);
        let places = (self.diaries.iter().flat_map(|it| [it.post, it.headquarters]))
            .chain(self.gallopers.iter().flat_map(|it| it.lead.into_iter().chain([it.at])))
            .chain(self.leads.values().copied())
            .chain(self.beliefs.0.iter().map(|it| it.eye));
        let are_placed = places.into_iter().all(|at| ground.nearest_inside(at).distance(at) < 1.0);
        let is_whole = self.diaries.len() == commands && self.unnumbered < MOST_COUNTED;
        ensure!(is_whole && are_placed, "its leaders or gallopers are not on this table");
        for side in Side::BOTH {
            let belief = &self.beliefs[side];
            belief.audit(side, truth, setup)?;
            let known = belief.sightings.iter().flatten();
            audit_table(known.clone(), (side, belief), truth, setup)?;
            for galloper in self.gallopers.iter().filter(|it| it.side == side) {
                let (writer, report) = match &galloper.mission {
                    Mission::Asking(id) => (*id, None),
                    Mission::Bearing(report) => (report.note.from, Some(report)),
                };
                ensure!(setup.command(writer).side == side, "a galloper rides for the enemy");
                let Some(report) = report else { continue };
                let objectives = setup.victory.objectives.len();
                let is_sound = report.holders.iter().all(|&(index, _)| index < objectives)
                    && report.eyes.iter().all(|&at| ground.contains(at));
                ensure!(is_sound, "a report is of places that are not on this table");
                let fresh = report.sightings.iter().filter(|it| !belief.is_in_sight(it.command.id));
                audit_table(known.clone().chain(fresh), (side, belief), truth, setup)?;
            }
        }
        Ok(())
    }
}

impl<R: Audited> Belief<R> {
    fn audit(&self, side: Side, truth: &Snapshot<R>, setup: &Setup<R>) -> Result<(), Unsound> {
        let (army, turn) = (&setup.armies[side].name, truth.clock.turn);
        let mut sightings = self.sightings.iter().enumerate();
        let is_whole = self.sightings.len() == setup.commands.len()
            && sightings.all(|(index, it)| it.iter().all(|it| it.command.id.index() == index))
            && self.holders.len() == setup.victory.objectives.len();
        ensure!(is_whole, "the {army} commander's beliefs are not of this scenario");
        let is_dated = self.gunfire.iter().all(|&(then, _)| then <= turn)
            && self.errands.iter().all(|it| it.sent <= turn && setup.command(it.to).side == side)
            && [self.riders_seen, self.couriers_sent, self.decisions]
                .iter()
                .all(|&it| it < MOST_COUNTED);
        ensure!(is_dated, "the {army} commander remembers what cannot have happened");
        Ok(())
    }
}

/// The table with some sightings in place of the truth, and a side's unanswered orders on the road.
fn audit_table<'a, R: Audited>(
    sightings: impl Iterator<Item = &'a Sighting<R>>,
    (side, belief): (Side, &Belief<R>),
    truth: &Snapshot<R>,
    setup: &Setup<R>,
) -> Result<(), Unsound> {
    let Some((rules, _)) = setup.fog() else { return Ok(()) };
    let mut table = truth.clone();
    for sighting in sightings {
        let is_sound = sighting.date.0 <= truth.clock.turn
            && sighting.officer.is_none_or(|at| setup.ground.contains(at));
        ensure!(is_sound, "a sighting is from the future, or from off the table");
        sighting.stand_in(&mut table.forces, setup);
    }
    let orders = belief.errands.iter().filter_map(|errand| errand.order.clone());
    table.forces.couriers = crate::table::Shared::from_iter(orders.map(|(id, order)| {
        let at = belief.eye;
        Courier { id, side, at, ridden: Path::from(vec![at]), message: Some(order) }
    }));
    rules.obscure(&mut table, Some(side), &|id| belief.is_in_sight(id), setup);
    let believed = |Unsound(fault)| Unsound(format!("as it is believed to be, {fault}"));
    check_pieces_alone(&table.forces, setup)
        .and_then(|()| R::audit(&table, setup))
        .map_err(believed)
}
