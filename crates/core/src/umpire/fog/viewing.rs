//! Making a view from a belief. Nothing is kept of the true table but what is in sight.

use super::{
    Awaited, Eyesight, Fog, Fogged, Horizons, Knowledge, LastKnown, Sight, SightValues,
    belief::{Belief, Sighting},
    eyesight::{AT_HAND, Silhouette},
    watch::eyes_of,
};
use crate::{
    table::{
        Courier, CourierId, Forces, Inches, OfficerId, Path, Point, Rider, Side, are_within, mean,
    },
    umpire::{Holders, Rules, Setup, Snapshot, Viewer},
};

/// An enemy who is known to have moved is taken off the map after so many turns, or when a friend
/// in sight is so near that he might be shot at or charged.
const REMEMBERED: u16 = 2;
const TOO_NEAR: Inches = Inches(14.0);

struct Viewing<'a, R: Rules> {
    rules: &'static dyn Fogged<R>,
    values: SightValues,
    setup: &'a Setup<R>,
}

impl<R: Rules> Fog<R> {
    /// Turns the true snapshot into what a viewer believes. The umpire is shown the gallopers too.
    pub(in crate::umpire) fn cloud(
        &self,
        snapshot: &mut Snapshot<R>,
        viewer: Viewer,
        setup: &Setup<R>,
    ) -> Option<Knowledge> {
        let (rules, values) = setup.fog()?;
        let viewing = Viewing { rules, values, setup };
        let gallopers = self.gallopers.iter().map(|it| stranger(it.id, it.side, it.at));
        snapshot.forces.couriers.extend(gallopers);
        match viewer {
            Viewer::Umpire => None,
            Viewer::Both => Some(viewing.for_both(snapshot)),
            Viewer::Side(side) => Some(viewing.for_one(snapshot, side, &self.beliefs[side])),
        }
    }

    /// What each of a side's leaders knows by his own eyes.
    pub(in crate::umpire) fn horizons(
        side: Side,
        forces: &Forces<R>,
        setup: &Setup<R>,
    ) -> Option<Horizons> {
        Some(Horizons::new(side, forces, setup, setup.fog()?.1))
    }
}

/// A rider of whom nothing is known but his coat.
fn stranger<R: Rules>(id: CourierId, side: Side, at: Point) -> Courier<R> {
    Courier { id, side, at, ridden: Path::from(vec![at]), message: None }
}

impl<R: Rules> Sighting<R> {
    /// Sets it in place of the true command.
    pub fn stand_in(&self, forces: &mut Forces<R>, setup: &Setup<R>) {
        forces.commands[self.command.id.index()].clone_from(&self.command);
        forces.put_officer(setup.command(self.command.id).officer, self.officer.map(Rider::at));
    }

    fn last_known(&self) -> LastKnown {
        let at = mean(self.command.bases().map(|base| base.centre)).or(self.officer);
        let Self { date: (turn, _), reported_by, has_moved_on, .. } = *self;
        LastKnown { turn, reported_by, at, has_moved_on }
    }
}

impl<R: Rules> Viewing<'_, R> {
    /// To show what both have seen would tell each what the other has. So it is the table as the
    /// scenario sets it out.
    fn for_both(&self, snapshot: &mut Snapshot<R>) -> Knowledge {
        let (turn, setup) = (snapshot.clock.turn, self.setup);
        let mut last_known = vec![None; setup.commands.len()];
        if turn > 0 {
            snapshot.forces = setup.muster();
            snapshot.holders = Holders::at_first(&setup.victory.objectives);
            (snapshot.clock.decisions_made, snapshot.clock.couriers_sent) = (0, 0);
            self.rules.obscure(snapshot, None, &|_| false, setup);
            let at_first = |id| Sighting::new(id, (0, 0), &snapshot.forces, (self.rules, setup));
            last_known =
                setup.commands.iter().map(|it| Some(at_first(it.id).last_known())).collect();
        }
        let (eyes, awaited, gunfire) = Default::default();
        Knowledge { values: self.values, turn, eyes, last_known, awaited, gunfire }
    }

    fn for_one(&self, snapshot: &mut Snapshot<R>, side: Side, belief: &Belief<R>) -> Knowledge {
        let (turn, setup, forces) = (snapshot.clock.turn, self.setup, &mut snapshot.forces);
        let silhouettes = Silhouette::all(forces, setup);
        let eyes = eyes_of(side, belief.eye, &silhouettes, setup, self.values.sight);
        let eyesight = Eyesight { ground: &setup.ground, values: self.values };
        let is_seen = |at| eyes.iter().any(|eye| eyesight.sees(eye, &Silhouette::of_rider(at)));
        self.keep_riders_in_sight(forces, side, belief, is_seen);
        let chief = OfficerId::commanding(side.enemy());
        if turn > 0
            && setup.led_by(chief).is_none()
            && !forces.place_of_officer(chief).is_some_and(is_seen)
        {
            forces.put_officer(chief, None);
        }

        let friends = setup.commands.iter().zip(&silhouettes);
        let friends = friends.filter(|(it, _)| it.side == side && belief.is_in_sight(it.id));
        let friends = Vec::from_iter(friends.filter_map(|(_, it)| it.as_ref()));
        for sighting in belief.sightings.iter().flatten() {
            sighting.stand_in(forces, setup);
            let (id, is_enemy) = (sighting.command.id, sighting.command.side != side);
            let is_misleading = || {
                let is_near =
                    |it: Silhouette| friends.iter().any(|own| own.is_within(TOO_NEAR, &it));
                sighting.date.0 + REMEMBERED < turn || sighting.silhouette().is_some_and(is_near)
            };
            let is_struck = is_enemy && sighting.has_moved_on && is_misleading();
            if is_struck {
                forces.commands[id.index()].place([]);
            }
            // Nobody can be given an order in person who is plainly not there.
            if is_struck || sighting.officer.is_some_and(|at| are_within(at, belief.eye, AT_HAND)) {
                forces.put_officer(setup.command(id).officer, None);
            }
        }
        self.presume_orders(forces, belief, turn);

        snapshot.holders = Holders(belief.holders.iter().map(|&(_, holder)| holder).collect());
        snapshot.clock.decisions_made = belief.decisions;
        snapshot.clock.couriers_sent = 2 * belief.couriers_sent;
        self.rules.obscure(snapshot, Some(side), &|id| belief.is_in_sight(id), setup);
        let heard = belief.gunfire.iter().filter(|&&(then, _)| then + 1 >= turn);
        let mut gunfire = Vec::from_iter(heard.map(|&(_, quarter)| quarter));
        gunfire.sort_by_key(|&quarter| quarter as u8);
        gunfire.dedup();
        Knowledge {
            values: self.values,
            turn,
            eyes: eyes.iter().flat_map(|it| it.middles.iter().copied()).collect(),
            last_known: belief
                .sightings
                .iter()
                .map(|it| it.as_ref().map(Sighting::last_known))
                .collect(),
            awaited: self.awaited(belief),
            gunfire,
        }
    }

    fn keep_riders_in_sight(
        &self,
        forces: &mut Forces<R>,
        side: Side,
        belief: &Belief<R>,
        is_seen: impl Fn(Point) -> bool,
    ) {
        let seen = |courier: Courier<R>| {
            if courier.side != side || !courier.id.is_numbered() {
                let &(_, known_as) = belief.riders.iter().find(|(id, _)| *id == courier.id)?;
                return is_seen(courier.at).then(|| stranger(known_as, courier.side, courier.at));
            }
            if self.values.sight == Sight::Troops {
                return Some(courier);
            }
            let is_watched = courier.ridden.points().iter().all(|&at| is_seen(at));
            let ridden = if is_watched { courier.ridden } else { Path::from(vec![courier.at]) };
            is_seen(courier.at).then_some(Courier { ridden, ..courier })
        };
        forces.couriers = forces.couriers.iter().cloned().filter_map(seen).collect();
        forces.couriers.sort_by_key(|courier| courier.id);
    }

    /// An order that has ridden out of sight is taken to arrive, until its answer is overdue.
    fn presume_orders(&self, forces: &mut Forces<R>, belief: &Belief<R>, turn: u16) {
        for errand in belief.errands.iter().filter(|it| !it.is_overdue(turn)) {
            let Some((courier, order)) = &errand.order else { continue };
            if !belief.is_in_sight(errand.to) && forces.couriers.iter().all(|it| it.id != *courier)
            {
                let state = &mut forces.commands[errand.to.index()].state;
                self.rules.presume(state, *courier, order, self.setup);
            }
        }
    }

    fn awaited(&self, belief: &Belief<R>) -> Vec<Awaited> {
        let awaited = belief.errands.iter().map(|errand| {
            let from = errand.to;
            let order = errand.order.as_ref().map(|(_, it)| self.rules.address(it, self.setup).1);
            Awaited {
                from,
                order,
                sent: errand.sent,
                due: errand.due(),
                answer_by: errand.answer_by(),
            }
        });
        awaited.collect()
    }
}
