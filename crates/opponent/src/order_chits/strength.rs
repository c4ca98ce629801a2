//! Weighing troops up, in stands.

use galloper_core::table::{CommandId, Inches, Point, Side};
use galloper_rules::order_chits::{Field, Leader, Morale, Regiment};

fn strength(unit: &Regiment) -> f32 {
    let steadiness = match unit.troops.morale {
        Morale::Good => 1.0,
        Morale::Shaken => 0.6,
        Morale::Routed => 0.0,
    };
    f32::from(unit.stands()) * steadiness
}

/// A side's troops about a point.
pub struct Presence {
    pub stands: f32,
    pub middle: Option<Point>,
}

impl Presence {
    /// A unit counts in full within half of `reach`, and less and less out to half as far again.
    pub fn of(field: &Field, side: Side, about: Point, reach: Inches) -> Self {
        let (mut stands, mut moment) = (0.0, Point::ZERO);
        for unit in field.about(side, about, reach * 1.5) {
            let nearness =
                (1.5 - Inches::between(unit.body.centre(), about) / reach).clamp(0.0, 1.0);
            stands += strength(unit) * nearness;
            moment += unit.body.centre() * strength(unit) * nearness;
        }
        Self { stands, middle: (stands > 0.0).then(|| moment / stands) }
    }
}

fn mustered(field: &Field, id: CommandId) -> f32 {
    field.setup.command(id).units.iter().map(|unit| f32::from(unit.stands)).sum()
}

/// A brigade that has yet to arrive is at full strength.
pub fn of_brigade(field: &Field, id: CommandId) -> f32 {
    field.of_command(id).map(strength).reduce(|sum, unit| sum + unit).unwrap_or(mustered(field, id))
}

/// The share of its first strength that a brigade still has.
pub fn freshness(field: &Field, id: CommandId) -> f32 {
    of_brigade(field, id) / mustered(field, id)
}

/// Where a brigade is, or will come on.
pub fn place_of(field: &Field, leader: &Leader) -> Point {
    field.centre_of(leader.id).unwrap_or(leader.place())
}
