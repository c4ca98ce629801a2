//! Drags on the table: of regiments, brigades, officers, handles and boxes.

use bevy_math::Rect;
use galloper_core::table::{CommandId, Inches, Piece, Point, Pose};
use galloper_play::record::UnitGoal;
use galloper_rules::order_chits::{Chit, Letter, Marking, Regiment};

use super::{Sheet, draft::Goals, gestures::post};
use crate::desks::{
    Drag, Grip, Handle,
    drafting::{SHORT_MOVE, Selection},
};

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
                [Inches::ZERO].into_iter().chain(stops).chain([path.length()]).collect();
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
            if let (Some(draft), Some(grasp)) = (&self.draft, self.grasp)
                && grasp != Grasp::Box
            {
                self.revisions.note(draft.clone());
            }
        }
        let (Some(grasp), steps) = (self.grasp, self.revisions.steps()) else { return };
        if grasp == Grasp::Box {
            return self.select_within(Rect::from_corners(from, to));
        }
        self.draft = self.revisions.last().cloned();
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
        self.revisions.truncate(steps);
    }

    /// The selected units' goals when dragged as they stand. A lone column's head follows the
    /// pointer.
    fn shifted(&self, from: Point, to: Point) -> Goals {
        let is_alone = self.selection.units.len() == 1;
        let goal = |unit: &Regiment| {
            let Pose { at, facing } = unit.body.pose();
            let keeps_facing = !is_alone || Inches::between(from, to) < SHORT_MOVE;
            UnitGoal {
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
            for (unit, _) in &able {
                draft.mark_or_gamble(field, unit, marking.clone());
            }
        });
        if let (true, Some((unit, Err(refusal)))) = (able.is_empty(), unable.first()) {
            self.refuse(refusal.clone(), Some(unit.body.tape_to(&enemy.body)));
        }
    }

    fn select_within(&mut self, area: Rect) {
        let Some(draft) = self.marking() else { return };
        let units = draft.chits.keys().filter_map(|&id| self.field.regiment(id));
        self.selection = Selection::within(area, units);
    }
}
