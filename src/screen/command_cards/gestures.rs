//! Selecting, and clicks on the table turned into marches and targets.

use bevy_math::Vec2;

use super::Sheet;
use crate::{
    opponent::command_cards::March,
    rules::command_cards::{Formation, Refusal, Regiment},
    screen::{
        desk::Target,
        drafting::{Selection, line_on},
    },
    table::{CommandId, Inches, Piece, Point, Pose, UnitId},
};

/// Where a unit is to go, and how it is to face there if that has been said.
pub type Goal = (UnitId, Point, Option<Vec2>);

impl Sheet {
    pub(super) fn select(&mut self, piece: Option<Piece>) {
        let field = &self.field;
        let (command, units): (_, Vec<&Regiment>) = match piece {
            Some(Piece::Command(id)) => {
                (Some(id), field.under(id).filter(|_| field.corps(id).is_none()).collect())
            }
            Some(Piece::Unit(id)) => {
                (field.regiment(id).map(|unit| unit.command), Vec::from_iter(field.regiment(id)))
            }
            _ => (None, Vec::new()),
        };
        let is_ours =
            |unit: &&Regiment| self.draft.as_ref().is_some_and(|draft| draft.side == unit.side);
        let units = units.into_iter().filter(is_ours).map(|unit| unit.id).collect();
        (self.selection, self.notice) = (Selection { piece, command, units }, None);
    }

    pub(super) fn units(&self) -> impl Iterator<Item = &Regiment> + Clone {
        self.selection.units.iter().filter_map(|&id| self.field.regiment(id))
    }

    /// The selected corps commander, if he is the player's to move.
    pub(super) fn commander(&self) -> Option<CommandId> {
        let mut own = self.field.commanders(self.moving()?.side).map(|(corps, _)| corps);
        own.find(|&corps| self.selection.piece == Some(Piece::Command(corps)))
    }

    pub(super) fn enemy(&self, piece: Option<Piece>) -> Option<&Regiment> {
        let (Piece::Unit(id), draft) = (piece?, self.draft.as_ref()?) else { return None };
        self.field.regiment(id).filter(|unit| unit.side != draft.side)
    }

    /// Where an enemy corps commander is, if that is what a piece is.
    pub(super) fn quarry(&self, piece: Option<Piece>) -> Option<Point> {
        let is_him = |corps| {
            [Piece::Command(corps), Piece::Officer(self.field.setup.command(corps).officer)]
                .map(Some)
                .contains(&piece)
        };
        self.field
            .commanders(self.moving()?.side.enemy())
            .find(|&(corps, _)| is_him(corps))
            .map(|(_, at)| at)
    }

    /// Says whether the click was used for the draft.
    pub(super) fn click(&mut self, Target { piece, spot, .. }: Target) -> bool {
        if let (Some(wallet), Some(Piece::Unit(unit))) = (&mut self.wallet, piece) {
            return wallet.turn_to(unit);
        }
        let (Some(spot), Some(draft)) = (spot, &self.draft) else { return false };
        let (has_units, may_move) =
            (!self.selection.units.is_empty(), draft.question.allows_moves());
        match (piece, self.enemy(piece).cloned(), self.quarry(piece), self.commander()) {
            (_, Some(enemy), ..) if has_units && draft.question.allows_fire() => {
                self.fire_on(&enemy)
            }
            (_, Some(enemy), ..) if has_units => self.attack(enemy.id),
            (_, _, Some(at), _) if has_units => self.raid(at),
            (None, ..) if has_units && may_move => self.send(self.drawn_up_at(spot)),
            (None, .., Some(corps)) => self.ride(corps, spot),
            _ => return false,
        }
        true
    }

    /// Each selected unit that can fires at this enemy.
    fn fire_on(&mut self, enemy: &Regiment) {
        let checks = self.units().map(|unit| {
            (unit.id, self.field.check_target(unit, enemy), unit.body.tape_to(&enemy.body))
        });
        let (able, unable): (Vec<_>, Vec<_>) = checks.partition(|(_, check, _)| check.is_ok());
        self.edit(|draft, _| able.iter().for_each(|&(unit, ..)| draft.aim(unit, enemy.id)));
        if let (true, Some((_, Err(refusal), tape))) = (able.is_empty(), unable.first()) {
            self.refuse(refusal, Some(*tape));
        }
    }

    fn order(&mut self, march: impl Fn(&Regiment) -> March) {
        let marches: Vec<_> = self.units().map(|unit| (unit.id, march(unit))).collect();
        self.edit(|draft, _| {
            marches.into_iter().for_each(|(unit, march)| draft.march(unit, march))
        });
    }

    pub(super) fn attack(&mut self, enemy: UnitId) {
        self.order(|_| March::Attack(enemy));
    }

    /// Straight at an enemy commander, as they are.
    pub(super) fn raid(&mut self, at: Point) {
        self.order(|unit| March::To { at, facing: None, formation: unit.troops.formation });
    }

    pub(super) fn ride(&mut self, corps: CommandId, to: Point) {
        let leader = self.field.leader(corps);
        match leader.at.filter(|_| self.field.setup.ground.bears_rider(to)) {
            None => self.refuse(Refusal::CannotRide, None),
            Some(at) if self.field.ride(leader.side, [at, to]).is_none() => {
                self.refuse("The enemy bars his way there", None)
            }
            Some(_) => self.edit(|draft, _| _ = draft.rides.insert(corps, to)),
        }
    }

    /// A unit that gets there in one move stays in its formation. One that goes further is to be in
    /// line when it arrives.
    pub(super) fn send(&mut self, goals: Vec<Goal>) {
        self.edit(|draft, field| {
            for (id, at, facing) in goals {
                let Some(unit) = field.regiment(id) else { continue };
                let is_near =
                    Inches::between(unit.body.pose().at, at) <= unit.pace(field.values()).road;
                let formation = if is_near { unit.troops.formation } else { Formation::Line };
                draft.march(id, March::To { at, facing, formation });
            }
        });
    }

    /// The selected units' places in a line on a spot.
    pub(super) fn drawn_up_at(&self, at: Point) -> Vec<Goal> {
        line_on(self.units(), at)
            .map(|(unit, place)| (unit, place.at, Some(place.facing)))
            .collect()
    }

    /// Where a unit is making for, or else will end this move, and in what formation.
    pub(super) fn aim_of(&self, unit: &Regiment) -> (Pose, Formation) {
        let moved = self
            .preview
            .as_ref()
            .and_then(|preview| preview.drill.as_ref()?.traffic.field.regiment(unit.id));
        let end = moved.unwrap_or(unit);
        match self.draft.as_ref().and_then(|draft| draft.marches.get(&unit.id)) {
            Some(&March::To { at, facing, formation }) => {
                (Pose { at, facing: facing.unwrap_or(end.body.pose().facing) }, formation)
            }
            _ => (end.body.pose(), end.troops.formation),
        }
    }

    /// The middle of the selection's aims.
    pub(super) fn pivot(&self) -> Option<Pose> {
        self.moving()
            .and(self.units().next())
            .map(|_| Pose::mean(self.units().map(|unit| self.aim_of(unit).0)))
    }

    /// Changes where each selected unit is making for, or how.
    fn amend(&mut self, change: impl Fn(&Regiment, Pose, Formation) -> (Pose, Formation)) {
        let marches = self.units().map(|unit| {
            let (aim, formation) = self.aim_of(unit);
            let (Pose { at, facing }, formation) = change(unit, aim, formation);
            (unit.id, March::To { at, facing: Some(facing.normalize()), formation })
        });
        let marches: Vec<_> = marches.collect();
        self.edit(|draft, _| {
            marches.into_iter().for_each(|(unit, march)| draft.march(unit, march))
        });
    }

    /// Turns the selection about its pivot, and shifts it.
    pub(super) fn adjust(&mut self, turn: Vec2, shift: Vec2) {
        let Some(pivot) = self.pivot() else { return };
        self.amend(|_, aim, formation| {
            (
                Pose {
                    at: pivot.at + turn.rotate(aim.at - pivot.at) + shift,
                    facing: turn.rotate(aim.facing),
                },
                formation,
            )
        });
    }

    /// Turns the selection towards a spot.
    pub(super) fn face(&mut self, spot: Point) {
        let Some(Pose { at, facing }) = self.pivot() else { return };
        self.adjust(
            Vec2::from_angle(facing.angle_to((spot - at).normalize_or(facing))),
            Vec2::ZERO,
        );
    }

    /// Says what the selected units are to be in where they are going. A column that deploys where
    /// it stands faces an enemy who is near.
    pub(super) fn form(&mut self, formation: Formation) {
        let field = self.field.clone();
        self.amend(|unit, aim, _| {
            let deploys =
                unit.is_in_file() && formation == Formation::Line && aim.at == unit.body.pose().at;
            let near = field
                .nearest_enemy(unit.side, &unit.body)
                .filter(|&(_, gap)| deploys && gap < field.values().rifle_range * 2.5);
            let facing = near.and_then(|(enemy, _)| (enemy.body.centre() - aim.at).try_normalize());
            (Pose { facing: facing.unwrap_or(aim.facing), ..aim }, formation)
        });
    }
}
