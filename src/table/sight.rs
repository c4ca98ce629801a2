//! What can be seen, and who has cover.

use super::{Body, Ground, Inches, Point, going::CELL};

/// How far one sees into or out of woods, a town or a camp.
const GLIMPSE: Inches = Inches(2.0);
/// A wall shelters those who are this near it.
const SHELTER: Inches = Inches(1.5);

impl Ground {
    /// Whether either end of a line can be seen from the other.
    pub fn is_clear(&self, [from, to]: [Point; 2]) -> bool {
        // Always looking from the same end makes sight the same both ways, whatever the rounding.
        let [from, to] = if (from.x, from.y) <= (to.x, to.y) { [from, to] } else { [to, from] };
        let steps = (from.distance(to) / CELL).ceil().max(1.0) as usize;
        let step = from.distance(to) / steps as f32;
        let cell = |index| self.going().cell(from.lerp(to, (index as f32 + 0.5) / steps as f32));
        let depth = |cells: &mut dyn Iterator<Item = usize>| {
            cells.take_while(|&index| cell(index).screened).count()
        };
        let [out_of, into] = [depth(&mut (0..steps)), depth(&mut (0..steps).rev())];
        let heights = [from, to].map(|end| self.going().cell(end).hill);
        let blocks = |index| {
            let between = cell(index);
            let rises = between.hill.is_some() && !heights.contains(&between.hill);
            rises || between.screened && (out_of..steps - into).contains(&index)
        };
        Inches(out_of.max(into) as f32 * step).within(GLIMPSE) && !(0..steps).any(blocks)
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
