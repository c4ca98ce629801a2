//! Drags on the table: of regiments, brigades, commanders, the facing handle and boxes.

use bevy_math::Rect;
use galloper_core::table::{CommandId, Piece, Pose};

use super::{Gesture, MarchingUi, Sheet};
use crate::desks::{Drag, Grip, Handle, drafting::Selection};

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

impl<R: MarchingUi> Sheet<R> {
    pub(super) fn handle(&self) -> Option<Handle> {
        R::pivot(self).map(|Pose { at, facing }| Handle::Turn { pivot: at, facing })
    }

    fn take_hold(&mut self, grip: Grip) -> Option<Grasp> {
        let command = match grip {
            Grip::Box => return Some(Grasp::Box),
            Grip::Handle(_) => return Some(Grasp::Facing),
            Grip::Piece(piece @ Piece::Unit(id)) => {
                if !self.selection.units.contains(&id) {
                    self.select(Some(piece));
                }
                return self.selection.units.contains(&id).then_some(Grasp::Units);
            }
            Grip::Piece(Piece::Command(id)) => id,
            Grip::Piece(Piece::Officer(officer)) => self.field.setup.led_by(officer)?.id,
            Grip::Piece(Piece::Courier(_)) => return None,
        };
        // An officer who is moved as part of an order leaves the units that it is for selected.
        let is_officer = self.field.commanders(self.moving()?.side).any(|(id, _)| id == command);
        if is_officer && !self.moving()?.licence.marches && !self.selection.units.is_empty() {
            return Some(Grasp::Commander(command));
        }
        self.select(Some(Piece::Command(command)));
        Some(self.commander().map_or(Grasp::Brigade, Grasp::Commander))
    }

    /// A whole drag is one step for Undo: each report of it starts again from the draft before it.
    pub fn drag(&mut self, Drag { grip, from, to, over, is_new }: Drag) {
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
        // The facing handle turns the selection from where the last report left it.
        if grasp != Grasp::Facing {
            self.draft = self.revisions.last().cloned();
        }
        match (grasp, self.enemy(over).map(|enemy| enemy.id), self.quarry(over)) {
            (Grasp::Commander(corps), ..) => self.ride(corps, to),
            (Grasp::Facing, ..) => self.face(to),
            (_, Some(enemy), _) => R::gesture(self, Gesture::Attack(enemy)),
            (_, _, Some(at)) => R::gesture(self, Gesture::Raid(at)),
            (Grasp::Units, ..) => R::gesture(self, Gesture::Shift { from, to }),
            _ => R::gesture(self, Gesture::Send(to)),
        }
        self.revisions.truncate(steps);
    }

    fn select_within(&mut self, area: Rect) {
        let Some(draft) = &self.draft else { return };
        self.selection = Selection::within(
            area,
            self.field.of_side(draft.side).filter(|unit| R::takes_orders(self, unit).is_ok()),
        );
    }
}
