//! Selecting, and clicks on the table turned into chits and plots.

use bevy_math::Vec2;
use galloper_core::table::{CommandId, Piece, Point, Pose, UnitId};
use galloper_play::record::UnitGoal;
use galloper_rules::order_chits::{Chit, Field, Marking, Regiment, Station};

use super::{
    Sheet,
    draft::{Draft, Goals},
};
use crate::desks::{
    Target,
    drafting::{Selection, line_on},
};

impl Sheet {
    pub(super) fn select(&mut self, piece: Option<Piece>) {
        let field = &self.field;
        let (command, units): (_, Vec<&Regiment>) = match piece {
            Some(Piece::Command(id)) => {
                (Some(id), field.in_hand(id).filter(|_| !field.is_higher_command(id)).collect())
            }
            Some(Piece::Unit(id)) => {
                (field.regiment(id).map(|unit| unit.command), Vec::from_iter(field.regiment(id)))
            }
            _ => (None, Vec::new()),
        };
        let takes_chit = |unit: &&Regiment| {
            self.marking().is_some_and(|draft| draft.chits.contains_key(&unit.id))
        };
        self.selection = Selection {
            piece,
            command,
            units: units.into_iter().filter(takes_chit).map(|unit| unit.id).collect(),
        };
        self.notice = None;
    }

    pub(super) fn units(&self) -> impl Iterator<Item = &Regiment> + Clone {
        self.selection.units.iter().filter_map(|&id| self.field.regiment(id))
    }

    /// The selected division or corps commander, if he is the player's to move.
    pub(super) fn commander(&self) -> Option<CommandId> {
        let (Piece::Command(id), draft) = (self.selection.piece?, self.marking()?) else {
            return None;
        };
        (self.field.is_higher_command(id) && self.field.leader(id).side == draft.side).then_some(id)
    }

    pub(super) fn enemy(&self, piece: Option<Piece>) -> Option<&Regiment> {
        let (Piece::Unit(id), draft) = (piece?, self.marking()?) else { return None };
        self.field.regiment(id).filter(|unit| unit.side != draft.side)
    }

    /// Says whether the click was used for the draft.
    pub(super) fn click(&mut self, Target { piece, spot, .. }: Target) -> bool {
        let (Some(spot), has_units) = (spot, !self.selection.units.is_empty()) else {
            return false;
        };
        if self.in_the_saddle().is_some() {
            return self.name_a_place(piece, spot);
        }
        match (piece, self.enemy(piece).cloned(), self.commander()) {
            (_, Some(enemy), _) if has_units => self.engage(&enemy),
            (None, ..) if has_units && self.is_forming() => self.face(spot),
            (None, ..) if has_units => {
                let goals = self.drawn_up_at(spot);
                self.edit(|draft, field| draft.march(field, &goals));
            }
            (None, _, Some(commander)) => {
                self.edit(|draft, field| post(draft, field, commander, spot, None))
            }
            _ => return false,
        }
        true
    }

    /// Whether all the selected units have FM.
    pub(super) fn is_forming(&self) -> bool {
        self.marking().is_some_and(|draft| {
            self.units().all(|unit| draft.chits[&unit.id].chit() == Chit::Form)
        })
    }

    /// Turns the selection towards a spot.
    pub(super) fn face(&mut self, spot: Point) {
        let Some(Pose { at, facing }) = self.pivot() else { return };
        self.adjust(
            Vec2::from_angle(facing.angle_to((spot - at).normalize_or(facing))),
            Vec2::ZERO,
        );
    }

    /// Each selected unit that is charging takes this enemy as its target, and each other fires
    /// at him. If none can, they march on him.
    fn engage(&mut self, enemy: &Regiment) {
        let (field, Some(draft)) = (&self.field, self.marking()) else { return };
        let marking = |unit: &Regiment| match draft.chits[&unit.id].chit() {
            Chit::Charge if field.can_charge(unit, enemy) => Some(Marking::Charge(enemy.id)),
            _ if field.volley(unit, enemy).is_none() => None,
            _ if field.is_forbidden(unit, Chit::Fire) => Some(Marking::Hold(Some(enemy.id))),
            _ => Some(Marking::Fire(Some(enemy.id))),
        };
        let markings: Vec<_> =
            self.units().filter_map(|unit| Some((unit.id, marking(unit)?))).collect();
        if markings.is_empty() {
            let from = self.middle().at;
            let goals = self.drawn_up_at(enemy.body.centre().move_towards(from, 3.0));
            return self.edit(|draft, field| draft.march(field, &goals));
        }
        self.edit(|draft, _| {
            for (unit, marking) in markings {
                draft.mark(unit, marking);
            }
        });
    }

    /// The middle of the selected units as they stand, and the way that most face.
    pub(super) fn middle(&self) -> Pose {
        Pose::mean(self.units().map(|unit| unit.body.pose()))
    }

    /// The selected units' places in a line on a spot.
    pub(super) fn drawn_up_at(&self, at: Point) -> Goals {
        let goal = |Pose { at, facing }| UnitGoal { at, facing: Some(facing) };
        line_on(self.units(), at).map(|(unit, place)| (unit, goal(place))).collect()
    }

    /// Where each selected unit is making for, or else stands, and how it will face there.
    fn aims(&self) -> Vec<(UnitId, Pose)> {
        let Some(draft) = self.marking() else { return Vec::new() };
        let aim = |unit: &Regiment| {
            let end = self
                .field
                .end_of(unit, &draft.chits[&unit.id])
                .map_or(unit.body.pose(), |body| body.pose());
            draft
                .goals
                .get(&unit.id)
                .map_or(end, |goal| Pose { at: goal.at, facing: goal.facing.unwrap_or(end.facing) })
        };
        self.units().map(|unit| (unit.id, aim(unit))).collect()
    }

    /// The middle of the selection's aims.
    pub(super) fn pivot(&self) -> Option<Pose> {
        let aims = self.aims();
        (!aims.is_empty()).then(|| Pose::mean(aims.into_iter().map(|(_, pose)| pose)))
    }

    /// Turns the selection about its pivot, and shifts it. Units that are changing formation stay
    /// where they are, and all face alike.
    pub(super) fn adjust(&mut self, turn: Vec2, shift: Vec2) {
        let (aims, Some(pivot)) = (self.aims(), self.pivot()) else { return };
        self.edit(|draft, field| {
            let mut goals = Goals::new();
            for (unit, aim) in aims {
                let facing = Some(turn.rotate(aim.facing).normalize());
                match draft.chits[&unit] {
                    Marking::Form { into, .. } => draft.mark(
                        unit,
                        Marking::Form { into, facing: Some(turn.rotate(pivot.facing).normalize()) },
                    ),
                    _ => {
                        _ = goals.insert(
                            unit,
                            UnitGoal {
                                at: pivot.at + turn.rotate(aim.at - pivot.at) + shift,
                                facing,
                            },
                        )
                    }
                }
            }
            draft.march(field, &goals);
        });
    }
}

/// Sends an officer to stay with one of his own units, or else to a spot.
pub fn post(
    draft: &mut Draft,
    field: &Field,
    officer: CommandId,
    spot: Point,
    over: Option<Piece>,
) {
    let unit = field.under(officer).find(|unit| over == Some(Piece::Unit(unit.id)));
    let spot = field.setup.ground.bears_rider(spot).then_some(Station::At(spot));
    draft
        .staff
        .stations
        .extend(unit.map(|unit| Station::With(unit.id)).or(spot).map(|station| (officer, station)));
}
