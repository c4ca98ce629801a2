//! What the computer players of the marching rule sets share: who is to hold which objective, how
//! to close with an enemy, and where an officer does most good.

use std::collections::{BTreeMap, BTreeSet};

use bevy_math::Vec2;
use galloper_core::{
    table::{
        Arm, CommandId, Crowd, Inches, Point, Pose, RIDER_RADIUS, Ranking, Shape, Side, UnitId,
        compass, mean,
    },
    umpire::{Objective, count},
};
use galloper_rules::common::{
    Field, Regiment, list,
    marching::{Drill, Halt, Marched, Marches, Marching, Move},
    places_in_line,
};

use crate::{Doctrine, Task, brief::Brief};

/// A unit that has been given a place in a line is on it from this far.
const A_PLACE: Inches = Inches(2.0);
/// And one that supports an objective, this far outside it.
const IN_SUPPORT: Inches = Inches(6.0);

/// The ground that each unit is to stand on, if it is to stand on any.
pub type Posts = BTreeMap<UnitId, Objective>;

/// A command that has been sent to a place forms line there. If `wants_objectives`, each is given
/// to whichever other foot can soonest be there, and those that are worth most choose first.
/// With no enemy on the table, the rest close up on the chief one.
pub fn posts<R: Marching + Doctrine>(
    field: &Field<R>,
    brief: Brief<R>,
    wants_objectives: bool,
) -> Posts {
    const HORSE_ARE_WANTED_ELSEWHERE: f32 = 2.5;
    let (side, mut posts) = (brief.side, Posts::new());
    for (&command, &task) in brief.tasks {
        let Task::Ground(at) = task else { continue };
        let enemy = mean(field.of_side(side.enemy()).map(|enemy| enemy.body.centre()));
        let facing =
            enemy.and_then(|enemy| (enemy - at).try_normalize()).unwrap_or(field.forward(side));
        let places = places_in_line(field.of_command(command), Pose { at, facing }).into_iter();
        let spot = |at| Objective::spot(field.setup.ground.nearest_inside(at), A_PLACE);
        posts.extend(places.map(|(unit, place)| (unit.id, spot(place.at))));
    }
    let mut objectives: Vec<&Objective> =
        field.setup.victory.objectives.iter().filter(|_| wants_objectives).collect();
    objectives.sort_by_key(|objective| (objective.wins_for.is_none(), u8::MAX - objective.worth));
    let is_free = |unit: &Regiment<R>| {
        let is_free = brief.covers(unit.command) && !brief.tasks.contains_key(&unit.command);
        is_free && unit.arm != Arm::Guns && !field.is_withdrawing(unit)
    };
    let fastest = field
        .of_side(side)
        .map(|unit| unit.pace(field.values()).country)
        .fold(Inches::ZERO, Inches::max);
    for objective in &objectives {
        let moves = |unit: &&Regiment<R>| {
            let way = unit.body.distance_to(objective.at)
                + field.setup.ground.detour(unit.body.pose().at, objective.at);
            let moves = way / unit.pace(field.values()).country;
            moves + if unit.arm == Arm::Horse { HORSE_ARE_WANTED_ELSEWHERE } else { 0.0 }
        };
        let is_unposted = |unit: &Regiment<R>| is_free(unit) && !posts.contains_key(&unit.id);
        let Some(likely) = field.nearest_to(side, objective.at, is_unposted) else { break };
        let near = field
            .about(side, objective.at, fastest * moves(&likely))
            .filter(|unit| is_unposted(unit));
        let nearest = near.least_by(moves).map(|unit| unit.id);
        posts.extend(nearest.map(|unit| (unit, Objective::spot(objective.at, objective.radius))));
    }
    if let (Some(chief), None) = (objectives.first(), field.of_side(side.enemy()).next()) {
        for unit in field.of_side(side).filter(|unit| is_free(unit)) {
            posts.entry(unit.id).or_insert(Objective::spot(chief.at, chief.radius + IN_SUPPORT));
        }
    }
    posts
}

/// The share of the battle that is gone.
pub fn lateness<R: Marching>(field: &Field<R>) -> f32 {
    field.setup.victory.lateness(field.turn)
}

/// Whether an enemy is so near that a unit must deal with him before it goes on with its task.
pub fn is_beset<R: Marching>(field: &Field<R>, unit: &Regiment<R>) -> bool {
    let reach = R::musketry(field.values()) * 0.5;
    field.within(unit.side.enemy(), &unit.body, reach).next().is_some()
}

/// Whether a unit that has been given a task must stop on its way, to fight or to fire its guns.
pub fn is_detained<R: Marching + Doctrine>(
    field: &Field<R>,
    unit: &Regiment<R>,
    brief: Brief<R>,
) -> bool {
    brief.tasks.contains_key(&unit.command)
        && (is_beset(field, unit) || unit.arm == Arm::Guns && field.targets(unit).next().is_some())
}

/// The nearest unit of the command that a unit has been sent at, unless it is beset.
pub fn quarry<'a, R: Marching + Doctrine>(
    field: &'a Field<R>,
    unit: &Regiment<R>,
    brief: Brief<R>,
) -> Option<&'a Regiment<R>> {
    let &Task::Engage(command) = brief.tasks.get(&unit.command)? else { return None };
    let nearest =
        field.of_command(command).least_by(|enemy| enemy.body.distance_to(unit.body.centre()));
    nearest.filter(|_| !is_beset(field, unit))
}

/// The place beside the nearer end of an enemy from which a unit would attack his flank.
pub fn on_the_flank<R: Marching>(
    field: &Field<R>,
    unit: &Regiment<R>,
    enemy: &Regiment<R>,
) -> Option<Pose> {
    const RUN_UP: f32 = 2.0;
    let front = enemy.body.front();
    let outward = front.right() * (unit.body.centre() - front.centre).dot(front.right()).signum();
    let at = front.centre + outward * (front.size.width.0 / 2.0 + RUN_UP) - front.facing * 0.5;
    let pose = Pose { at, facing: -outward };
    let is_open = !enemy.is_in_file() && !enemy.body.is_flanked_by(&unit.body);
    (is_open && field.has_room_for(&unit.body.reformed(Shape::Row, pose), unit.id)).then_some(pose)
}

/// Each once, in order of id.
pub fn commands_of<'a, R: Marching>(
    units: impl Iterator<Item = &'a Regiment<R>>,
) -> Vec<CommandId> {
    Vec::from_iter(BTreeSet::from_iter(units.map(|unit| unit.command)))
}

/// What some moves come to, as a clause.
pub fn gist<R: Marching>(field: &Field<R>, moves: &[Move]) -> String {
    let legs = Drill::new(field, moves, &Marches::new()).legs;
    let (mut attacks, mut closing, mut others) = (Vec::new(), 0, 0);
    for Marched { unit, halt, .. } in legs.iter().map(|leg| &leg.marched) {
        let gap = |it: &Regiment<R>| field.gap_to_enemy(it.side, &it.body);
        match halt {
            Some(Halt::Contact(enemy)) => attacks.push(field.unit_name(*enemy)),
            _ if field.regiment(unit.id).is_some_and(|was| gap(unit) < gap(was)) => closing += 1,
            _ => others += 1,
        }
    }
    attacks.sort();
    attacks.dedup();
    let parts = [
        (attacks.len(), format!("attack {}, where the melee promises most", list(&attacks))),
        (closing, format!("bring {} nearer the enemy", count(closing, "unit"))),
        (others, format!("move {} to better ground", count(others, "unit"))),
    ];
    let parts =
        Vec::from_iter(parts.into_iter().filter(|(number, _)| *number > 0).map(|(_, words)| words));
    if parts.is_empty() { "stand, for nobody gains by moving".to_owned() } else { parts.join("; ") }
}

/// Where a unit would stand, facing an enemy, if it went straight at him until it was `gap` away.
/// One that is nearer already only turns.
pub fn closing_on<R: Marching>(unit: &Regiment<R>, enemy: &Regiment<R>, gap: Inches) -> Pose {
    let Pose { at, facing } = unit.body.pose();
    let way = (enemy.body.centre() - at).normalize_or(facing);
    let to_go = (unit.body.gap(&enemy.body) - gap).max(Inches::ZERO);
    Pose { at: at + way * to_go, facing: turned(facing, way) }
}

/// A line's facing once it has turned to an enemy. It does not wheel for one who is nearly ahead.
pub fn turned(facing: Vec2, to_the_enemy: Vec2) -> Vec2 {
    /// As a cosine.
    const AHEAD: f32 = 0.9;
    if to_the_enemy.dot(facing) > AHEAD { facing } else { to_the_enemy }
}

/// Where a column that has no enemy on the table forms line, towards the edge that he will come by.
pub fn awaiting_the_enemy<R: Marching>(field: &Field<R>, unit: &Regiment<R>) -> Option<Pose> {
    let facing = -field.forward(unit.side.enemy());
    unit.is_in_file().then(|| Pose { at: unit.body.pose().at, facing })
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
    let near = field.about(side.enemy(), now, pace + RIDER_RADIUS * 4.0);
    let enemy: Crowd = near.map(|it| it.body.blocks().iter().copied()).collect();
    let around = |at: Point| compass(6).map(move |way| at + way * 2.0).chain([at]);
    let spots = likely.flat_map(around).map(|at| now.move_towards(at, pace.0));
    let spots = spots
        .filter(|&at| field.setup.ground.bears_rider(at) && !enemy.reaches(at, RIDER_RADIUS * 4.0));
    let (staying, (least, best)) =
        (cost(now), spots.map(|at| (cost(at), at)).least_by(|&(cost, _)| cost)?);
    (least < staying - staying.abs() * TROUBLE).then_some(best)
}
