//! Drafting the order for one die: the group, its one destination or target, and whose order it is.

use bevy_math::Vec2;
use galloper_core::table::{Piece, Point, Pose, Ranking, UnitId};
use galloper_rules::dice_bag::{
    Answer, Deed, Destination, DiceBag, Face, Field, Kind, Order, Question, Refusal, Regiment,
};

use super::Sheet;
use crate::desks::{
    Target,
    drafting::Selection,
    marching::{Gesture, MarchingUi},
};

impl Sheet {
    pub(super) fn is_ordering(&self) -> bool {
        self.question() == Some(&Question::Order)
    }

    pub(super) fn deed(&self) -> Option<Deed> {
        self.draft.as_ref()?.sundries.filter(|_| !self.selection.units.is_empty())
    }

    /// The field once the commander has made any ride that goes with the order.
    fn after_ride(&self) -> Field {
        let mut field = self.field.clone();
        for (&commander, &to) in self.draft.iter().flat_map(|draft| &draft.rides) {
            field.ride_towards(commander, to);
        }
        field
    }

    /// Each selected unit, with whether it could carry an order out.
    fn checks(&self, deed: Deed) -> Vec<(&Regiment, Result<(), Refusal>)> {
        let field = self.after_ride();
        self.units().map(|unit| (unit, field.check_deed(unit, deed))).collect()
    }

    /// The order is for those of the selected units that can carry it out or, if it cannot be
    /// shared, for the first of them.
    pub(super) fn able_units(&self, deed: Deed) -> Vec<UnitId> {
        self.checks(deed)
            .into_iter()
            .filter(|(_, check)| check.is_ok())
            .map(|(unit, _)| unit.id)
            .take(if deed.can_be_shared(self.field.values()) { usize::MAX } else { 1 })
            .collect()
    }

    /// Why none of the selected units can carry an order out, if none can.
    pub(super) fn objection(&self, deed: Deed) -> Option<(&Regiment, Refusal)> {
        let checks = self.checks(deed);
        let refusals: Option<Vec<_>> =
            checks.into_iter().map(|(unit, check)| Some((unit, check.err()?))).collect();
        refusals?.into_iter().next()
    }

    /// The order as drafted, with its commander inferred. It is `None` until there is one.
    pub(super) fn drafted_order(&self) -> Option<Result<Order, Refusal>> {
        let (draft, deed) = (self.draft.as_ref()?, self.deed()?);
        if let Some((_, refusal)) = self.objection(deed) {
            return Some(Err(refusal));
        }
        let units = self.able_units(deed);
        let (commander, ride) = match draft.rides.last_key_value() {
            Some((&rider, &to)) => (Ok(rider), Some(to)),
            None => {
                let group: Vec<_> =
                    units.iter().filter_map(|&id| self.field.regiment(id)).collect();
                (self.field.commander_for(draft.side, &group), None)
            }
        };
        let order = commander.map(|commander| Order { commander, units, deed, ride });
        Some(order.and_then(|order| self.field.check_order(draft.side, &order).map(|()| order)))
    }

    /// What a delegated commander would do with the die, unless the player has begun an order.
    pub(super) fn delegates_order(&self) -> Option<&Order> {
        let Some(Answer::Order(order)) = &self.entrusted else { return None };
        self.selection.units.is_empty().then_some(order)
    }

    /// Whether the delegates or the marshal would pass the die, and the player has begun no order.
    pub(super) fn is_told_to_pass(&self) -> bool {
        self.selection.units.is_empty()
            && match self.entrusted {
                Some(Answer::Pass) => true,
                Some(Answer::Order(_)) => false,
                _ => self.choice == Some(None),
            }
    }

    /// Drafts the marshal's order.
    pub(super) fn copy(&mut self, Order { commander, units, deed, ride }: Order) {
        self.edit(|draft, _| {
            draft.sundries = Some(deed);
            draft.rides = ride.map(|to| (commander, to)).into_iter().collect();
        });
        self.selection = Selection { piece: None, command: Some(commander), units };
    }

    /// A click on one of the player's units adds it to the group, or takes it out. Says whether
    /// the click was such a one.
    pub(super) fn toggle(&mut self, target: Target) -> bool {
        let (Some(Piece::Unit(id)), false) = (target.piece, self.selection.units.is_empty()) else {
            return false;
        };
        let Some(unit) = self.field.regiment(id).filter(|unit| Some(unit.side) == self.side())
        else {
            return false;
        };
        if let Err(refusal) = self.field.check_idle(unit) {
            self.refuse(refusal, None);
            return true;
        }
        let mut units = std::mem::take(&mut self.selection.units);
        if units.extract_if(.., |other| *other == id).count() == 0 {
            units.push(id);
        }
        self.regroup(units);
        true
    }

    /// Makes these the group. A destination goes with the group that it was for, and so does any
    /// order with the last of its units.
    pub(super) fn regroup(&mut self, units: Vec<UnitId>) {
        let command = units.first().map(|&id| self.field.setup.unit(id).0.id);
        self.edit(|draft, _| match units.is_empty() {
            true => DiceBag::disband(draft),
            false => _ = draft.sundries.take_if(|deed| deed.face() == Face::Advance),
        });
        self.selection = Selection { piece: None, command, units };
    }

    /// Where the group is going or else is, and how it faces.
    pub(super) fn aim_of_group(&self) -> Option<Pose> {
        self.units().next().filter(|_| self.is_ordering())?;
        let now = Pose::mean(self.units().map(|unit| unit.body.pose()));
        match self.deed() {
            Some(Deed::Advance(Destination { to, facing, .. })) => {
                Some(Pose { at: to, facing: facing.unwrap_or(now.facing) })
            }
            Some(_) => None,
            None => Some(now),
        }
    }

    /// The Advance as drafted, or one that goes nowhere.
    fn destination(&self) -> Destination {
        match self.deed() {
            Some(Deed::Advance(destination)) => destination,
            _ => Destination {
                to: Pose::mean(self.units().map(|unit| unit.body.pose())).at,
                facing: None,
                formation: None,
            },
        }
    }

    pub(super) fn order_by(&mut self, gesture: Gesture) {
        let (now, was) =
            (Pose::mean(self.units().map(|unit| unit.body.pose())), self.destination());
        let inside = |to: Point| self.field.setup.ground.nearest_inside(to);
        let advance = |to| Deed::Advance(Destination { to: inside(to), ..was });
        let deed = match gesture {
            Gesture::Send(to) | Gesture::Raid(to) => advance(to),
            Gesture::Shift { from, to } => advance(now.at + to - from),
            Gesture::Adjust { turn, shift } => {
                let facing = (turn != Vec2::X)
                    .then(|| turn.rotate(was.facing.unwrap_or(now.facing)).normalize());
                Deed::Advance(Destination {
                    to: inside(was.to + shift),
                    facing: facing.or(was.facing),
                    ..was
                })
            }
            Gesture::Form(formation) => {
                Deed::Advance(Destination { formation: Some(formation), ..was })
            }
            Gesture::Attack(enemy) => Deed::Run(enemy),
            Gesture::Pick(enemy) => {
                let is_charging = self
                    .deed()
                    .map_or(self.units().all(|unit| unit.kind() == Kind::Horse), |deed| {
                        deed.face() == Face::Run
                    });
                let [fire, run] = [Deed::Fire(enemy), Deed::Run(enemy)];
                let deeds = if is_charging { [run, fire] } else { [fire, run] };
                deeds.into_iter().find(|&deed| self.objection(deed).is_none()).unwrap_or(deeds[0])
            }
        };
        self.give(deed);
    }

    /// Drafts an order or, if none of the group could carry it out, says why.
    pub(super) fn give(&mut self, deed: Deed) {
        let Some((unit, refusal)) = self.objection(deed) else {
            return self.edit(|draft, _| draft.sundries = Some(deed));
        };
        let target = match deed {
            Deed::Run(target) | Deed::Fire(target) => self.field.regiment(target),
            _ => None,
        };
        let tape = target.map(|target| unit.body.tape_to(&target.body));
        self.refuse(refusal, tape);
    }

    /// The order that a face of the die would be. It keeps any target that will do, and otherwise
    /// takes the one that most of the group can reach. An Advance is straight ahead.
    pub(super) fn deed_for(&self, face: Face) -> Option<Deed> {
        let at = |target| if face == Face::Run { Deed::Run(target) } else { Deed::Fire(target) };
        let now = Pose::mean(self.units().map(|unit| unit.body.pose()));
        Some(match (face, self.deed()) {
            (_, Some(deed)) if deed.face() == face => deed,
            (Face::Run | Face::Fire, Some(Deed::Run(target) | Deed::Fire(target)))
                if self.objection(at(target)).is_none() =>
            {
                at(target)
            }
            (Face::Run | Face::Fire, _) => {
                let able = |enemy: &Regiment| {
                    self.units()
                        .filter(|unit| self.field.check_deed(unit, at(enemy.id)).is_ok())
                        .count()
                };
                let enemies = self.field.of_side(self.side()?.enemy());
                at(enemies.most_by(|enemy| (able(enemy), -enemy.body.distance_to(now.at).0))?.id)
            }
            (Face::Advance, _) => {
                let stride = self
                    .units()
                    .map(|unit| unit.stride(self.field.values()))
                    .least_by(|&stride| stride)?;
                let to = self.field.setup.ground.nearest_inside(now.at + now.facing * stride);
                Deed::Advance(Destination { to, facing: None, formation: None })
            }
            (Face::Down, _) => Deed::Down,
            (Face::Ambush, _) => Deed::Ambush,
            (Face::Rally, _) => Deed::Rally,
        })
    }
}
