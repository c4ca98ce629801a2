//! What can be seen, and who has cover.

use super::going::steps_in;
use crate::table::{Body, Ground, Inches, Point};

/// How far one sees into or out of woods, a town or a camp.
const GLIMPSE: Inches = Inches(2.0);
/// From a hill, woods and towns hide this much of the ground behind them.
const DEAD_GROUND: Inches = Inches(4.0);
/// A wall shelters those who are this near it.
const SHELTER: Inches = Inches(1.5);

impl Ground {
    /// Whether either end of a line can be seen from the other.
    pub fn is_clear(&self, [from, to]: [Point; 2]) -> bool {
        // Always looking from the same end makes sight the same both ways, whatever the rounding.
        let [from, to] = if (from.x, from.y) <= (to.x, to.y) { [from, to] } else { [to, from] };
        let steps = steps_in(from.distance(to));
        let is_a_glimpse =
            |depth: usize| Inches(depth as f32 * from.distance(to) / steps as f32).within(GLIMPSE);
        let heights = [from, to].map(|end| self.going().cell(end).hill);
        // Any woods must be where the line begins or where it ends.
        let (mut depth, mut has_been_open) = (0, false);
        for (cell, count) in self.going().in_sight([from, to], steps) {
            let rises = cell.hill.is_some() && !heights.contains(&cell.hill);
            let is_hidden = if cell.screened {
                !is_a_glimpse(depth + count)
            } else {
                has_been_open && depth > 0
            };
            if rises || is_hidden {
                return false;
            }
            depth = if cell.screened { depth + count } else { 0 };
            has_been_open |= !cell.screened;
        }
        true
    }

    /// Whether a place can be seen by one who looks over the trees and roofs from a hill.
    pub fn overlooks(&self, from: Point, to: Point) -> bool {
        let heights = [from, to].map(|end| self.going().cell(end).hill);
        let mut cells = self.going().in_sight([from, to], steps_in(from.distance(to)));
        let is_behind_a_hill =
            cells.any(|(it, _)| it.hill.is_some() && !heights.contains(&it.hill));
        !is_behind_a_hill && self.is_clear([to.move_towards(from, DEAD_GROUND.0), to])
    }

    pub fn is_high(&self, point: Point) -> bool {
        self.going().cell(point).hill.is_some()
    }

    /// Whether a point is in woods, a town or a camp.
    pub fn is_screened(&self, point: Point) -> bool {
        self.going().cell(point).screened
    }

    /// Whether a body has cover from someone at `from`: it is mostly in woods, a town or a camp,
    /// or close behind a wall, hedge or earthwork.
    pub fn shelters(&self, body: &Body, from: Point) -> bool {
        body.mostly(|stand| self.is_screened(stand) || self.is_walled(stand, from))
    }

    /// Whether a point is close behind a wall, hedge or earthwork, as seen from another.
    pub fn is_walled(&self, point: Point, from: Point) -> bool {
        self.going()
            .walls_across([from, point])
            .any(|wall| Inches::between(wall, point).within(SHELTER))
    }
}
