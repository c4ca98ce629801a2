//! Base contact, and lining up against the edge that a unit has hit.

use crate::table::{Body, Inches, Pose, Ranking, movement::manoeuvre::STEP};

impl Body {
    /// Bodies this close are in contact.
    pub const CONTACT: Inches = Inches(0.05);

    #[inline]
    pub fn touches(&self, other: &Self) -> bool {
        self.is_within(Self::CONTACT, other)
    }

    /// The same stands, square against the edge of `enemy` that they most nearly face.
    #[inline]
    pub fn squared_against(&self, enemy: &Self) -> Self {
        let block = enemy.blocks().iter().least_by(|block| block.distance_to(self.centre()));
        let (block, front) = (block.expect("a body has a stand"), self.front());
        let (width, depth) = (block.size.width.0, block.size.depth.0);
        let edges = [(block.facing, depth, width), (block.right(), width, depth)];
        let edges = edges.into_iter().flat_map(|(out, a, b)| [(out, a, b), (-out, a, b)]);
        let (out, thickness, length) =
            edges.least_by(|(out, ..)| out.dot(front.facing)).expect("four edges");
        let play = ((length + front.size.width.0) / 2.0 - STEP).max(0.0);
        let along = (front.centre - block.centre).dot(out.perp()).clamp(-play, play);
        let at = block.centre + out * (thickness + front.size.depth.0) / 2.0 + out.perp() * along;
        self.reformed(self.shape(), Pose { at, facing: -out })
    }
}
