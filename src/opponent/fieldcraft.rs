//! What the computer players of the marching rule sets share: who is to hold which objective, how
//! to close with an enemy, and where an officer does most good.

use std::collections::BTreeMap;

use crate::{
    rules::common::{Field, Regiment, marching::Marching},
    table::{Arm, Crowd, Inches, Point, Pose, RIDER_RADIUS, Ranking, Side, UnitId, compass},
    umpire::Objective,
};

/// The unit that is to stand on each objective: whichever foot can soonest be there. The objectives
/// that are worth most choose first.
pub fn garrisons<R: Marching>(field: &Field<R>, side: Side) -> BTreeMap<UnitId, &Objective> {
    const HORSE_ARE_WANTED_ELSEWHERE: f32 = 2.5;
    let mut objectives: Vec<&Objective> = field.setup.victory.objectives.iter().collect();
    objectives.sort_by_key(|objective| (objective.wins_for.is_none(), u8::MAX - objective.worth));
    let mut garrisons = BTreeMap::new();
    for objective in objectives {
        let moves = |unit: &&Regiment<R>| {
            let moves = unit.body.distance_to(objective.at) / unit.pace(field.values()).country;
            moves + if unit.arm == Arm::Horse { HORSE_ARE_WANTED_ELSEWHERE } else { 0.0 }
        };
        let free = field
            .of_side(side)
            .filter(|unit| unit.arm != Arm::Guns && !garrisons.contains_key(&unit.id));
        let nearest = free.least_by(moves).map(|unit| unit.id);
        garrisons.extend(nearest.map(|unit| (unit, objective)));
    }
    garrisons
}

/// Where a unit would stand, facing an enemy, if it went straight at him until it was `gap` away.
/// One that is nearer already only turns.
pub fn closing_on<R: Marching>(unit: &Regiment<R>, enemy: &Regiment<R>, gap: Inches) -> Pose {
    /// A line does not wheel for an enemy who is this nearly ahead, as a cosine.
    const AHEAD: f32 = 0.9;
    let Pose { at, facing } = unit.body.pose();
    let way = (enemy.body.centre() - at).normalize_or(facing);
    let to_go = (unit.body.gap(&enemy.body) - gap).max(Inches::ZERO);
    Pose { at: at + way * to_go, facing: if way.dot(facing) > AHEAD { facing } else { way } }
}

/// The place within one move of an officer, and clear of the enemy, that costs least. It is `None`
/// if he does as well where he is. `likely` are places worth trying.
pub fn best_post<R: Marching>(
    field: &Field<R>,
    (side, now): (Side, Point),
    likely: impl Iterator<Item = Point>,
    cost: impl Fn(Point) -> f32,
) -> Option<Point> {
    /// He does not stir for less than this share of the cost.
    const TROUBLE: f32 = 0.04;
    let pace = R::pace(field.values()).country * 0.95;
    let near =
        field.of_side(side.enemy()).filter(|it| it.body.is_about(now, pace + RIDER_RADIUS * 4.0));
    let enemy: Crowd = near.map(|it| it.body.blocks().iter().copied()).collect();
    let around = |at: Point| compass(6).map(move |way| at + way * 2.0).chain([at]);
    let spots = likely.flat_map(around).map(|at| now.move_towards(at, pace.0));
    let spots = spots
        .filter(|&at| field.setup.ground.bears_rider(at) && !enemy.reaches(at, RIDER_RADIUS * 4.0));
    let (staying, (least, best)) =
        (cost(now), spots.map(|at| (cost(at), at)).least_by(|&(cost, _)| cost)?);
    (least < staying - staying.abs() * TROUBLE).then_some(best)
}
