//! Clicks and drags on the table, turned into chits, plots and waypoints.

use bevy_math::{Rect, Vec2};

use super::{
    Sheet,
    draft::{Draft, Goal, Goals},
};
use crate::{
    opponent::order_chits::places_in_line,
    rules::order_chits::{Chit, Field, Letter, Marking, Regiment, Station},
    screen::desk::{Drag, Grip, Handle, Target},
    table::{CommandId, Piece, Point, Pose, UnitId},
};

/// A line that is sent less far than this keeps its facing.
const SHORT_MOVE: f32 = 9.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Selection {
    /// What was clicked.
    pub piece: Option<Piece>,
    /// The command that it is, or is part of.
    pub command: Option<CommandId>,
    /// The player's own units among it that take chits.
    pub units: Vec<UnitId>,
}

/// What a drag has hold of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grasp {
    /// The selected units, to move as they stand.
    Units,
    /// A brigade, to draw up in line.
    Brigade,
    Officer(CommandId),
    Facing,
    /// A waypoint of the letter to a leader. A new one is put in before the one with this index.
    Waypoint {
        to: CommandId,
        index: usize,
        is_new: bool,
    },
    Box,
}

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

    fn enemy(&self, piece: Option<Piece>) -> Option<&Regiment> {
        let (Piece::Unit(id), draft) = (piece?, self.marking()?) else { return None };
        self.field.regiment(id).filter(|unit| unit.side != draft.side)
    }

    /// Says whether the click was used for the draft.
    pub(super) fn click(&mut self, Target { piece, spot, .. }: Target) -> bool {
        let (Some(spot), has_units) = (spot, !self.selection.units.is_empty()) else {
            return false;
        };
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
    fn face(&mut self, spot: Point) {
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
            markings.into_iter().for_each(|(unit, marking)| draft.mark(unit, marking))
        });
    }

    /// The middle of the selected units as they stand, and the way that most face.
    pub(super) fn middle(&self) -> Pose {
        mean(self.units().map(|unit| unit.body.pose()))
    }

    /// The selected units' places in a line on a spot.
    fn drawn_up_at(&self, at: Point) -> Goals {
        let now = self.middle();
        let (heading, is_far) =
            ((at - now.at).normalize_or(now.facing), now.at.distance(at) > SHORT_MOVE);
        let is_marching = self.units().all(Regiment::is_in_file);
        let facing = if is_marching || is_far && heading.dot(now.facing) < 0.8 {
            heading
        } else {
            now.facing
        };
        let places = places_in_line(self.units(), Pose { at, facing });
        places
            .into_iter()
            .map(|(unit, place)| (unit.id, Goal { at: place.at, facing: Some(facing) }))
            .collect()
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
        (!aims.is_empty()).then(|| mean(aims.into_iter().map(|(_, pose)| pose)))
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
                            Goal { at: pivot.at + turn.rotate(aim.at - pivot.at) + shift, facing },
                        )
                    }
                }
            }
            draft.march(field, &goals);
        });
    }

    /// The knobs on the table, each with what dragging it takes hold of.
    pub(super) fn handles(&self) -> Vec<(Handle, Grasp)> {
        let Some(draft) = &self.draft else { return Vec::new() };
        // A lone column has no facing to choose: it faces the way that it goes.
        let can_turn = self.selection.units.len() > 1
            || self
                .units()
                .any(|unit| !unit.is_in_file() || draft.chits[&unit.id].chit() == Chit::Form);
        let turn = self
            .pivot()
            .filter(|_| can_turn)
            .map(|Pose { at, facing }| (Handle::Turn { pivot: at, facing }, Grasp::Facing));
        let mut handles = Vec::from_iter(turn);
        let letter = self.selection.command.and_then(|id| draft.letter_to(id));
        let prospect = letter.and_then(|letter| self.preview.as_ref()?.prospects.get(&letter.to));
        if let (Some(Letter { to, via, .. }), Some(prospect)) = (letter, prospect) {
            let (to, path) = (*to, &prospect.path);
            handles.extend(via.iter().enumerate().map(|(index, &at)| {
                (Handle::Waypoint(at), Grasp::Waypoint { to, index, is_new: false })
            }));
            let stops = via.iter().map(|&at| path.closest(at).0);
            let stops: Vec<_> =
                [Default::default()].into_iter().chain(stops).chain([path.length()]).collect();
            let middles =
                stops.windows(2).map(|leg| path.at((leg[0] + leg[1]) * 0.5).0).enumerate();
            let spares = middles.map(|(index, at)| {
                (Handle::Spare(at), Grasp::Waypoint { to, index, is_new: true })
            });
            handles.extend(spares.filter(|_| via.len() < Letter::MOST_WAYPOINTS));
        }
        handles
    }

    fn take_hold(&mut self, grip: Grip) -> Option<Grasp> {
        Some(match grip {
            Grip::Box => Grasp::Box,
            Grip::Handle(index) => self.handles().get(index)?.1,
            Grip::Piece(piece @ Piece::Unit(id)) => {
                if !self.selection.units.contains(&id) {
                    self.select(Some(piece));
                }
                Grasp::Units
            }
            Grip::Piece(piece @ Piece::Command(id)) => {
                self.select(Some(piece));
                if self.field.is_higher_command(id) { Grasp::Officer(id) } else { Grasp::Brigade }
            }
            Grip::Piece(Piece::Officer(officer)) => {
                let id = self.field.setup.led_by(officer)?.id;
                self.select(Some(Piece::Command(id)));
                Grasp::Officer(id)
            }
            Grip::Piece(Piece::Courier(_)) => return None,
        })
    }

    /// A whole drag is one step for Undo: each report of it starts again from the draft before it.
    pub(super) fn drag(&mut self, Drag { grip, from, to, over, is_new }: Drag) {
        if is_new {
            self.grasp = self.take_hold(grip);
            self.earlier.extend(
                self.draft.clone().filter(|_| self.grasp.is_some_and(|grasp| grasp != Grasp::Box)),
            );
        }
        let (Some(grasp), steps) = (self.grasp, self.earlier.len()) else { return };
        if grasp == Grasp::Box {
            return self.select_within(Rect::from_corners(from, to));
        }
        self.draft = self.earlier.last().cloned();
        match (grasp, self.enemy(over).cloned()) {
            (Grasp::Units | Grasp::Brigade, Some(enemy)) => self.charge(&enemy),
            (Grasp::Units | Grasp::Brigade, None) => {
                let goals = if grasp == Grasp::Units {
                    self.shifted(from, to)
                } else {
                    self.drawn_up_at(to)
                };
                self.edit(|draft, field| draft.march(field, &goals));
            }
            (Grasp::Officer(id), _) => self.edit(|draft, field| post(draft, field, id, to, over)),
            (Grasp::Facing, _) => self.face(to),
            (Grasp::Waypoint { to: recipient, index, is_new }, _) => self.edit(|draft, _| {
                let letter = draft.staff.letters.iter_mut().find(|letter| letter.to == recipient);
                if let Some(Letter { via, .. }) = letter {
                    via.splice(index..index + usize::from(!is_new), [to]);
                }
            }),
            (Grasp::Box, _) => {}
        }
        self.earlier.truncate(steps);
    }

    /// The selected units' goals when dragged as they stand. A lone column's head follows the pointer.
    fn shifted(&self, from: Point, to: Point) -> Goals {
        let is_alone = self.selection.units.len() == 1;
        let goal = |unit: &Regiment| {
            let Pose { at, facing } = unit.body.pose();
            let keeps_facing = !is_alone || from.distance(to) < SHORT_MOVE;
            Goal {
                at: if is_alone && unit.is_in_file() { to } else { at + to - from },
                facing: keeps_facing.then_some(facing),
            }
        };
        self.units().map(|unit| (unit.id, goal(unit))).collect()
    }

    /// Each selected unit that can charges this enemy, though only one if that is a gamble.
    fn charge(&mut self, enemy: &Regiment) {
        let marking = Marking::Charge(enemy.id);
        let checks =
            self.units().map(|unit| (unit.clone(), self.field.check_marking(unit, &marking)));
        let (able, unable): (Vec<_>, Vec<_>) = checks.partition(|(_, check)| check.is_ok());
        self.edit(|draft, field| {
            able.iter().for_each(|(unit, _)| draft.mark_or_gamble(field, unit, marking.clone()))
        });
        if let (true, Some((unit, Err(refusal)))) = (able.is_empty(), unable.first()) {
            self.refuse(refusal, Some(unit.body.tape_to(&enemy.body)));
        }
    }

    fn select_within(&mut self, area: Rect) {
        let Some(draft) = self.marking() else { return };
        let is_inside =
            |unit: &&Regiment| unit.body.stands().iter().any(|stand| area.contains(stand.centre));
        let units: Vec<&Regiment> = draft
            .chits
            .keys()
            .filter_map(|&id| self.field.regiment(id))
            .filter(is_inside)
            .collect();
        let command = units
            .first()
            .map(|first| first.command)
            .filter(|&id| units.iter().all(|unit| unit.command == id));
        self.selection =
            Selection { piece: None, command, units: units.iter().map(|unit| unit.id).collect() };
    }
}

/// Sends an officer to stay with one of his own units, or else to a spot.
fn post(draft: &mut Draft, field: &Field, officer: CommandId, spot: Point, over: Option<Piece>) {
    let unit = field.under(officer).find(|unit| over == Some(Piece::Unit(unit.id)));
    let spot = field.setup.ground.bears_rider(spot).then_some(Station::At(spot));
    draft
        .staff
        .stations
        .extend(unit.map(|unit| Station::With(unit.id)).or(spot).map(|station| (officer, station)));
}

fn mean(poses: impl Iterator<Item = Pose>) -> Pose {
    let (at, facing, count) = poses
        .fold((Point::ZERO, Vec2::ZERO, 0.0), |(at, facing, count), pose| {
            (at + pose.at, facing + pose.facing, count + 1.0)
        });
    Pose { at: at / f32::max(count, 1.0), facing: facing.normalize_or(Vec2::Y) }
}
