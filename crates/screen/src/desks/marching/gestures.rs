//! Selecting, and clicks on the table turned into marches and targets.

use bevy_math::Vec2;
use galloper_core::table::{Arm, CommandId, Inches, Piece, Point, Pose, UnitId};
use galloper_rules::common::{
    Regiment,
    marching::{Formation, March, Misorder, keeping_places},
};

use super::{MarchingUi, Sheet};
use crate::desks::{
    Target,
    drafting::{SHORT_MOVE, Selection, line_on},
    objection::Objection,
};

/// What the player has done with the selected units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    /// Clicked the cloth.
    Send(Point),
    /// Dragged them as they stand.
    Shift { from: Point, to: Point },
    /// Clicked an enemy.
    Pick(UnitId),
    /// Dragged them onto an enemy.
    Attack(UnitId),
    /// Sent them at an enemy commander.
    Raid(Point),
    /// Turned them about their pivot, and nudged them.
    Adjust { turn: Vec2, shift: Vec2 },
    /// Said what they are to be in where they are going.
    Form(Formation),
}

/// Where a unit is to go, and how it is to face there if that has been said.
type Destination = (UnitId, Point, Option<Vec2>);

impl<R: MarchingUi> Sheet<R> {
    pub fn select(&mut self, piece: Option<Piece>) {
        let field = &self.field;
        let (command, units): (_, Vec<&Regiment<R>>) = match piece {
            // Guns would lose their fire by moving off with the rest.
            Some(Piece::Command(id)) if R::LEADS_IN_PERSON => {
                let goes = |unit: &&Regiment<R>| unit.arm != Arm::Guns || self.moving().is_none();
                (Some(id), field.of_command(id).filter(goes).collect())
            }
            Some(Piece::Command(id)) if R::rides(field, field.leader(id)) => (Some(id), Vec::new()),
            Some(Piece::Command(id)) => (Some(id), field.under(id).collect()),
            Some(Piece::Unit(id)) => {
                (field.regiment(id).map(|unit| unit.command), Vec::from_iter(field.regiment(id)))
            }
            _ => (None, Vec::new()),
        };
        let own = units
            .into_iter()
            .filter(|unit| self.draft.as_ref().is_some_and(|draft| draft.side == unit.side));
        let checks: Vec<_> =
            own.map(|unit| R::takes_orders(self, unit).map(|()| unit.id)).collect();
        let units: Vec<_> = checks.iter().flatten().copied().collect();
        if let Some(draft) = self.draft.as_mut().filter(|_| units.is_empty()) {
            R::disband(draft);
        }
        self.selection = Selection { piece, command, units };
        self.notice = None;
        if let (Some(Piece::Unit(_)), [Err(reason)]) = (piece, &checks[..]) {
            self.refuse(reason.clone(), None);
        }
    }

    pub fn units(&self) -> impl Iterator<Item = &Regiment<R>> + Clone {
        self.selection.units.iter().filter_map(|&id| self.field.regiment(id))
    }

    /// The selected commander, if he is the player's to move.
    pub fn commander(&self) -> Option<CommandId> {
        let side = self.draft.as_ref().filter(|draft| draft.licence.rides)?.side;
        let mut own = self.field.commanders(side).map(|(corps, _)| corps);
        own.find(|&corps| self.selection.piece == Some(Piece::Command(corps)))
    }

    pub fn enemy(&self, piece: Option<Piece>) -> Option<&Regiment<R>> {
        let (Piece::Unit(id), draft) = (piece?, self.draft.as_ref()?) else { return None };
        self.field.regiment(id).filter(|unit| unit.side != draft.side)
    }

    /// Where an enemy commander is, if that is what a piece is.
    pub fn quarry(&self, piece: Option<Piece>) -> Option<Point> {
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
    pub fn click(&mut self, Target { piece, spot, .. }: Target) -> bool {
        let (Some(spot), Some(_)) = (spot, &self.draft) else { return false };
        let (has_units, may_move) = (!self.selection.units.is_empty(), self.moving().is_some());
        match (piece, self.enemy(piece).map(|enemy| enemy.id), self.quarry(piece), self.commander())
        {
            (_, Some(enemy), ..) if has_units => R::gesture(self, Gesture::Pick(enemy)),
            (_, _, Some(at), _) if has_units => R::gesture(self, Gesture::Raid(at)),
            (None, ..) if has_units && may_move => R::gesture(self, Gesture::Send(spot)),
            (None, .., Some(command)) => self.ride(command, spot),
            _ => return false,
        }
        true
    }

    /// Writes a gesture into the draft as marches or targets.
    pub fn plot(&mut self, gesture: Gesture) {
        let may_fire = self.draft.as_ref().is_some_and(|draft| draft.licence.fires);
        match gesture {
            Gesture::Pick(enemy) if may_fire => self.fire_on(enemy),
            Gesture::Pick(enemy) | Gesture::Attack(enemy) => self.order(|_| March::Attack(enemy)),
            Gesture::Raid(at) => {
                self.order(|unit| March::To { at, facing: None, formation: unit.formation() })
            }
            Gesture::Send(at) => self.send(self.drawn_up_at(at)),
            Gesture::Shift { from, to } => self.send(self.shifted(from, to)),
            Gesture::Adjust { turn, shift } => self.adjust(turn, shift),
            Gesture::Form(formation) => self.form(formation),
        }
    }

    /// Each selected unit that can fires at this enemy.
    fn fire_on(&mut self, enemy: UnitId) {
        let Some(enemy) = &self.field.regiment(enemy).cloned() else { return };
        let checks = self.units().map(|unit| {
            (unit.id, self.field.check_target(unit, enemy), unit.body.tape_to(&enemy.body))
        });
        let (able, unable): (Vec<_>, Vec<_>) = checks.partition(|(_, check, _)| check.is_ok());
        self.edit(|draft, _| able.iter().for_each(|&(unit, ..)| draft.aim(unit, enemy.id)));
        if let (true, Some((_, Err(refusal), tape))) = (able.is_empty(), unable.first()) {
            self.refuse(refusal.clone(), Some(*tape));
        }
    }

    fn order(&mut self, march: impl Fn(&Regiment<R>) -> March) {
        let marches: Vec<_> = self.units().map(|unit| (unit.id, march(unit))).collect();
        self.edit(|draft, _| {
            for (unit, march) in marches {
                draft.march(unit, march);
            }
        });
    }

    pub(super) fn ride(&mut self, command: CommandId, to: Point) {
        let leader = self.field.leader(command);
        match (
            R::may_ride(&self.field, command),
            leader.at.filter(|_| self.field.setup.ground.bears_rider(to)),
        ) {
            (Err(reason), _) => self.refuse(reason, None),
            (_, None) => self.refuse(Misorder::CannotRide, None),
            (_, Some(at)) if self.field.ride(leader.side, [at, to]).is_none() => {
                self.refuse(Objection::new("The enemy bars his way there", "common.ride"), None)
            }
            _ => {
                let is_alone = self.question().is_some_and(R::allows_one_ride);
                self.edit(|draft, _| {
                    draft.rides.retain(|_, _| !is_alone);
                    draft.rides.insert(command, to);
                });
            }
        }
    }

    /// A unit that gets there in one move stays in its formation. One that goes further is to be in
    /// line when it arrives.
    fn send(&mut self, goals: Vec<Destination>) {
        self.edit(|draft, field| {
            for (id, at, facing) in goals {
                let Some(unit) = field.regiment(id) else { continue };
                let is_near =
                    Inches::between(unit.body.pose().at, at) <= unit.pace(field.values()).road;
                let formation = if is_near { unit.formation() } else { Formation::Line };
                draft.march(id, March::To { at, facing, formation });
            }
        });
    }

    /// The selected units' places about a spot: as they stand, or else in one line.
    fn drawn_up_at(&self, at: Point) -> Vec<Destination> {
        let goal = |(unit, place): (UnitId, Pose)| (unit, place.at, Some(place.facing));
        if R::LEADS_IN_PERSON && self.selection.units.len() > 1 {
            keeping_places(self.units(), at, None)
                .map(|(unit, place)| goal((unit.id, place)))
                .collect()
        } else {
            line_on(self.units(), at).map(goal).collect()
        }
    }

    /// The selected units' goals when dragged as they stand. A lone column's head follows the
    /// pointer.
    fn shifted(&self, from: Point, to: Point) -> Vec<Destination> {
        let is_alone = self.selection.units.len() == 1;
        let goal = |unit: &Regiment<R>| {
            let (Pose { at, facing }, is_column) =
                (unit.body.pose(), is_alone && unit.is_in_file());
            let keeps_facing = !is_alone || !is_column && Inches::between(from, to) < SHORT_MOVE;
            (unit.id, if is_column { to } else { at + to - from }, keeps_facing.then_some(facing))
        };
        self.units().map(goal).collect()
    }

    /// Where a unit is making for, or else will end this move, and in what formation.
    pub fn aim_of(&self, unit: &Regiment<R>) -> (Pose, Formation) {
        let moved = self
            .preview
            .as_ref()
            .and_then(|preview| preview.drill.as_ref()?.traffic.field.regiment(unit.id));
        let end = moved.unwrap_or(unit);
        match self.draft.as_ref().and_then(|draft| draft.marches.get(&unit.id)) {
            Some(&March::To { at, facing, formation }) => {
                (Pose { at, facing: facing.unwrap_or(end.body.pose().facing) }, formation)
            }
            _ => (end.body.pose(), end.formation()),
        }
    }

    /// The middle of the selection's aims. A lone column has none, for it faces the way that it
    /// goes.
    pub fn middle_of_aims(&self) -> Option<Pose> {
        let can_turn = self.selection.units.len() > 1
            || self.units().any(|unit| self.aim_of(unit).1 == Formation::Line);
        let marches = self.moving().is_some_and(|draft| draft.licence.marches);
        (can_turn && marches).then(|| Pose::mean(self.units().map(|unit| self.aim_of(unit).0)))
    }

    /// Changes where each selected unit is making for, or how.
    fn amend(&mut self, change: impl Fn(&Regiment<R>, Pose, Formation) -> (Pose, Formation)) {
        let marches = self.units().map(|unit| {
            let (aim, formation) = self.aim_of(unit);
            let (Pose { at, facing }, formation) = change(unit, aim, formation);
            (unit.id, March::To { at, facing: Some(facing.normalize()), formation })
        });
        let marches: Vec<_> = marches.collect();
        self.edit(|draft, _| {
            for (unit, march) in marches {
                draft.march(unit, march);
            }
        });
    }

    /// Turns the selection about its pivot, and shifts it.
    fn adjust(&mut self, turn: Vec2, shift: Vec2) {
        let pivot = Pose::mean(self.units().map(|unit| self.aim_of(unit).0));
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
    pub fn face(&mut self, spot: Point) {
        let Some(Pose { at, facing }) = R::pivot(self) else { return };
        let turn = Vec2::from_angle(facing.angle_to((spot - at).normalize_or(facing)));
        R::gesture(self, Gesture::Adjust { turn, shift: Vec2::ZERO });
    }

    /// Says what the selected units are to be in where they are going. A column that deploys where
    /// it stands faces an enemy who is near.
    fn form(&mut self, formation: Formation) {
        let field = self.field.clone();
        self.amend(|unit, aim, _| {
            let deploys =
                unit.is_in_file() && formation == Formation::Line && aim.at == unit.body.pose().at;
            let near = field
                .nearest_enemy(unit.side, &unit.body)
                .filter(|&(_, gap)| deploys && gap < R::musketry(field.values()) * 2.5);
            let facing = near.and_then(|(enemy, _)| (enemy.body.centre() - aim.at).try_normalize());
            (Pose { facing: facing.unwrap_or(aim.facing), ..aim }, formation)
        });
    }
}
