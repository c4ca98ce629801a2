//! Falling back: a unit keeps its facing, and goes on past its friends until it fits.

use bevy_math::Vec2;

use super::manoeuvre::STEP;
use crate::table::{Base, Body, Ground, Inches};

/// How much further than it must a unit goes in search of room.
const SEARCH: Inches = Inches(12.0);
/// The turns from straight back that it tries, in radians.
const SLANTS: [f32; 5] = [0.0, 0.5, -0.5, 1.0, -1.0];

#[derive(Clone, Debug, PartialEq)]
pub enum Recoil {
    To(Body),
    /// It has gone over the edge of the table.
    Gone,
    /// A river or the enemy stops it, or there is nowhere that it fits.
    Trapped,
}

impl Body {
    pub fn fall_back(
        &self,
        ground: &Ground,
        (towards, distance): (Vec2, Inches),
        friends: &[&Self],
        enemies: &[&Self],
    ) -> Recoil {
        let along = |slant: f32| {
            let way = Vec2::from_angle(slant).rotate(towards);
            for step in 1..=((distance + SEARCH).0 / STEP) as usize {
                let gone = step as f32 * STEP;
                let body = self.shifted(way * gone);
                if body.blocks().iter().flat_map(Base::corners).any(|at| !ground.contains(at)) {
                    // It does not turn aside only to leave the table.
                    return (slant == 0.0).then_some(Recoil::Gone);
                }
                if !body.has_footing(ground) || enemies.iter().any(|enemy| enemy.overlaps(&body)) {
                    return None;
                }
                if gone >= distance.0 && !friends.iter().any(|friend| friend.overlaps(&body)) {
                    return Some(Recoil::To(body));
                }
            }
            None
        };
        SLANTS.into_iter().find_map(along).unwrap_or(Recoil::Trapped)
    }
}
