//! Falling back: a unit keeps its facing, and ends as near as it can to where it is sent.

use bevy_math::Vec2;

use super::manoeuvre::STEP;
use crate::table::{Base, Body, Ground, Inches, Ranking};

/// The turns from straight back that it tries, in radians.
const SLANTS: [f32; 4] = [0.5, -0.5, 1.0, -1.0];
/// To find room it would as soon go this much further as turn a radian aside.
const A_SLANT: f32 = 2.0;
/// It stops short of its friends only where it would else go this share of the distance again.
const TOO_FAR: f32 = 0.9;
/// The least share of the distance that it then goes.
const LEAST: f32 = 0.3;

#[derive(Clone, Debug, PartialEq)]
pub enum Recoil {
    To(Body),
    /// It has gone over the edge of the table.
    Gone,
    /// A river or the enemy stops it, or there is nowhere that it fits.
    Trapped,
}

impl Recoil {
    /// How much further than it must a unit goes in search of room.
    pub const SEARCH: Inches = Inches(12.0);
}

impl Body {
    pub fn fall_back(
        &self,
        ground: &Ground,
        (towards, distance): (Vec2, Inches),
        friends: &[&Self],
        enemies: &[&Self],
    ) -> Recoil {
        let steps_back = ((1.0 - LEAST) * distance.0 / STEP) as i32;
        // The best place on one line, with how far that is from what is wanted.
        let along = |slant: f32| {
            let (way, mut best) = (Vec2::from_angle(slant).rotate(towards), None);
            let strides = -((distance.0 / STEP) as i32)..=(Recoil::SEARCH.0 / STEP) as i32;
            for step in strides {
                let over = step as f32 * STEP;
                let amiss = if step < 0 { TOO_FAR * distance.0 - over / 100.0 } else { over };
                let error = amiss + A_SLANT * slant.abs();
                if step > 0 && best.as_ref().is_some_and(|&(least, _)| least <= error) {
                    break;
                }
                let body = self.shifted(way * (distance.0 + over));
                if body.blocks().iter().flat_map(Base::corners).any(|at| !ground.contains(at)) {
                    // It does not turn aside only to leave the table.
                    let is_driven_off = slant == 0.0 && (step <= 0 || best.is_none());
                    let gone = is_driven_off.then_some((over.max(0.0), Recoil::Gone));
                    return gone.or(best.filter(|_| step > 0));
                }
                if !body.has_footing(ground) || enemies.iter().any(|enemy| enemy.overlaps(&body)) {
                    // It stops short for its friends, but not for a river or the enemy.
                    return best.filter(|_| step > 0);
                }
                if step >= -steps_back && !friends.iter().any(|friend| friend.overlaps(&body)) {
                    best = Some((error, Recoil::To(body)));
                }
            }
            best
        };
        let straight = along(0.0);
        let is_exact = straight.as_ref().is_some_and(|&(error, _)| error == 0.0);
        let slanting = SLANTS.into_iter().filter(|_| !is_exact).filter_map(along);
        let best = straight.into_iter().chain(slanting).least_by(|&(error, _)| error);
        best.map_or(Recoil::Trapped, |(_, recoil)| recoil)
    }
}
