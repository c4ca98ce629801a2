//! Drags on the table: of regiments, brigades, commanders, the facing handle and boxes.

use bevy_math::Rect;

use super::{Sheet, gestures::Goal};
use crate::{
    rules::command_cards::{Formation, Regiment},
    screen::{
        desk::{Drag, Grip, Handle},
        drafting::{SHORT_MOVE, Selection},
    },
    table::{CommandId, Inches, Piece, Point, Pose},
};

/// What a drag has hold of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grasp {
    /// The selected units, to move as they stand.
    Units,
    /// A brigade, to draw up in line.
    Brigade,
    Commander(CommandId),
    Facing,
    Box,
}

impl Sheet {
    /// A lone column has no facing to choose: it faces the way that it goes.
    pub(super) fn handle(&self) -> Option<Handle> {
        let can_turn = self.selection.units.len() > 1
            || self.units().any(|unit| self.aim_of(unit).1 == Formation::Line);
        self.pivot()
            .filter(|_| can_turn)
            .map(|Pose { at, facing }| Handle::Turn { pivot: at, facing })
    }

    fn take_hold(&mut self, grip: Grip) -> Option<Grasp> {
        let command = match grip {
            Grip::Box => return Some(Grasp::Box),
            Grip::Handle(_) => return Some(Grasp::Facing),
            Grip::Piece(piece @ Piece::Unit(id)) => {
                if !self.selection.units.contains(&id) {
                    self.select(Some(piece));
                }
                return Some(Grasp::Units);
            }
            Grip::Piece(Piece::Command(id)) => id,
            Grip::Piece(Piece::Officer(officer)) => self.field.setup.led_by(officer)?.id,
            Grip::Piece(Piece::Courier(_)) => return None,
        };
        self.select(Some(Piece::Command(command)));
        Some(self.commander().map_or(Grasp::Brigade, Grasp::Commander))
    }

    /// A whole drag is one step for Undo: each report of it starts again from the draft before it.
    pub(super) fn drag(&mut self, Drag { grip, from, to, over, is_new }: Drag) {
        if is_new {
            self.grasp = self.take_hold(grip);
            let edits = self.grasp.is_some_and(|grasp| grasp != Grasp::Box);
            self.earlier.extend(self.draft.clone().filter(|_| edits));
        }
        let (Some(grasp), steps) = (self.grasp, self.earlier.len()) else { return };
        if grasp == Grasp::Box {
            return self.select_within(Rect::from_corners(from, to));
        }
        // The facing handle turns the selection from where the last report left it.
        if grasp != Grasp::Facing {
            self.draft = self.earlier.last().cloned();
        }
        match (grasp, self.enemy(over).map(|enemy| enemy.id), self.quarry(over)) {
            (Grasp::Commander(corps), ..) => self.ride(corps, to),
            (Grasp::Facing, ..) => self.face(to),
            (_, Some(enemy), _) => self.attack(enemy),
            (_, _, Some(at)) => self.raid(at),
            (Grasp::Units, ..) => self.send(self.shifted(from, to)),
            _ => self.send(self.drawn_up_at(to)),
        }
        self.earlier.truncate(steps);
    }

    /// The selected units' goals when dragged as they stand. A lone column's head follows the
    /// pointer.
    fn shifted(&self, from: Point, to: Point) -> Vec<Goal> {
        let is_alone = self.selection.units.len() == 1;
        let goal = |unit: &Regiment| {
            let (Pose { at, facing }, is_column) =
                (unit.body.pose(), is_alone && unit.is_in_file());
            let keeps_facing = !is_alone || !is_column && Inches::between(from, to) < SHORT_MOVE;
            (unit.id, if is_column { to } else { at + to - from }, keeps_facing.then_some(facing))
        };
        self.units().map(goal).collect()
    }

    fn select_within(&mut self, area: Rect) {
        let Some(draft) = &self.draft else { return };
        self.selection = Selection::within(area, self.field.of_side(draft.side));
    }
}
