//! Coming into contact: closing the last half inch, and lining up.

use bevy_math::Vec2;

use super::{Field, Regiment, regiment::Attack};
use crate::table::{Body, Inches, Point, UnitId};

/// Stopping this far short keeps later rounding from turning a touch into an overlap.
const HAIR: f32 = 0.008;

impl Field {
    /// The last part of a step that would have gone into an enemy: as far as touching him.
    pub(super) fn close_on(
        &self,
        body: &Body,
        [from, to]: [Point; 2],
        enemy: &Regiment,
    ) -> Option<Body> {
        const HALVINGS: usize = 8;
        const LONGEST: f32 = 0.75;
        let is_clear =
            |body: &Body| !self.of_side(enemy.side).any(|enemy| enemy.body.overlaps(body));
        let stride = (to - from).clamp_length_max(LONGEST);
        let halve = |[near, far]: [f32; 2], _| match near.midpoint(far) {
            middle if is_clear(&body.shifted(stride * middle)) => [middle, far],
            middle => [near, middle],
        };
        let [ours, theirs] = body.tape_to(&enemy.body);
        let straight_on =
            (stride * (0..HALVINGS).fold([0.0, 1.0], halve)[0]).move_towards(Vec2::ZERO, HAIR);
        let ways = [straight_on, (theirs - ours).clamp_length_max(LONGEST)];
        let mut ends = ways.into_iter().map(|way| body.shifted(way));
        ends.find(|end| {
            end.touches(&enemy.body) && is_clear(end) && end.has_footing(&self.setup.ground)
        })
    }

    /// Lines a unit up against an enemy that it has just reached, if there is room, and notes its
    /// attacks as they look from where it started. Returns that enemy.
    pub(super) fn make_contact(&self, unit: &mut Regiment, start: &Body) -> Option<UnitId> {
        let is_new = |enemy: &&Regiment| !enemy.body.touches(start);
        let met = self.opponents(unit).find(is_new)?.id;
        let flush = unit.body.squared_against(&self.regiment(met)?.body);
        let stays_put = Inches::between(flush.centre(), unit.body.centre())
            <= unit.body.frontage_in_line() * 0.5;
        if stays_put && self.has_room_for(&flush, unit.id) {
            unit.body = flush;
        }
        let ground = &self.setup.ground;
        let is_high = |body: &Body| body.mostly(|stand| ground.is_high(stand));
        let attack = |enemy: &Regiment| Attack {
            target: enemy.id,
            on_flank: enemy.body.is_flanked_by(start),
            into_cover: ground.shelters(&enemy.body, start.centre())
                || is_high(&enemy.body) && !is_high(start),
        };
        let attacks: Vec<Attack> = self.opponents(unit).filter(is_new).map(attack).collect();
        unit.troops.attacks.extend(attacks);
        Some(met)
    }
}
