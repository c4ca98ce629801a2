//! The colonel's handling of each unit: whom it attacks, where it goes, what it fires at, and
//! whether it holds when it wavers.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    opponent::fieldcraft::{closing_on, garrisons},
    rules::{
        common::marching::{March, Marches, Marching, Route, Traffic},
        killer_beads::{Field, KillerBeads, Kind, Regiment},
    },
    table::{Arm, Inches, Pose, Ranking, Recoil, Side, UnitId},
    umpire::Objective,
};

/// An attack must gain this many beads a bound.
const WORTH_ATTACKING: f32 = 0.05;
/// In choosing whom to make for, each point of advantage on the melee table is worth so far.
const PREFERENCE: Inches = Inches(3.5);
/// More advantage than this is no more tempting.
const DECISIVE: f32 = 1.5;
/// Horse that has nobody to charge keeps this far from the foot that it would rather not meet.
const WARY: Inches = Inches(7.0);

pub fn marches(field: &Field, side: Side) -> Marches {
    let garrisons = garrisons(field, side);
    let free = field.of_side(side).filter(|unit| field.check_mover(unit).is_ok());
    let mut units: Vec<(Inches, &Regiment)> =
        free.map(|unit| (field.gap_to_enemy(side, &unit.body), unit)).collect();
    units.sort_by(|a, b| a.0.0.total_cmp(&b.0.0));
    let mut attacks = Traffic::new(field.clone());
    let march = |(_, unit): (Inches, &Regiment)| {
        let post = garrisons.get(&unit.id).copied();
        let march = attack(&mut attacks, unit, post).or_else(|| approach(field, unit, post))?;
        Some((unit.id, march))
    };
    units.into_iter().filter_map(march).collect()
}

/// The beads that a unit and the others in its melee can expect to deal, less those they take.
fn exchange(field: &Field, enemy: &Regiment) -> f32 {
    let expected = |unit| field.blow(unit).map_or(0.0, |blow| blow.throw.expected());
    field.opponents(enemy).map(expected).sum::<f32>() - expected(enemy)
}

/// The best attack that gets home in this move, if it is better than what the unit's fire would do.
fn attack(
    attacks: &mut Traffic<KillerBeads>,
    unit: &Regiment,
    post: Option<&Objective>,
) -> Option<March> {
    let (field, reach) = (&attacks.field, unit.pace(attacks.field.values()).country);
    let by_fire =
        field.targets(unit).map(|aim| field.shot(unit, aim).throw.expected()).fold(0.0, f32::max);
    let near = field
        .of_side(unit.side.enemy())
        .filter(|enemy| unit.arm != Arm::Guns && enemy.body.is_within(reach, &unit.body));
    let options = near.filter_map(|enemy| {
        let mut marched =
            Route::new(field, unit, March::Attack(enemy.id))?.likely_attack(attacks, enemy)?;
        marched.unit.troops.has_moved = true;
        let mut after = attacks.clone();
        after.make(&marched);
        let gain = exchange(&after.field, enemy) - exchange(field, enemy);
        // Contact silences an enemy's fire, and the objectives are not won by waiting.
        let silenced = if enemy.range(field.values()).is_some() && !field.is_in_contact(enemy) {
            0.6
        } else {
            0.0
        };
        let urge = match post {
            Some(post) if post.has(&enemy.body) => 0.8,
            Some(post) if post.has(&unit.body) && !post.has(&marched.unit.body) => -1.0,
            _ => 0.0,
        };
        let merit = gain + silenced + urge + impatience(field) - by_fire;
        (merit > WORTH_ATTACKING).then_some((merit, enemy.id, marched))
    });
    let (_, target, marched) = options.most_by(|&(merit, ..)| merit)?;
    attacks.make(&marched);
    Some(March::Attack(target))
}

/// As time runs out, worse attacks will do.
fn impatience(field: &Field) -> f32 {
    0.8 * f32::from(field.turn) / f32::from(field.setup.victory.turn_limit)
}

/// How many points better a unit is on the melee table than an enemy is against it.
fn advantage(field: &Field, unit: &Regiment, enemy: &Regiment) -> f32 {
    let needs =
        |a: &Regiment, b: &Regiment| f32::from(field.values().melee.needs(a.kind(), b.kind()));
    needs(enemy, unit) - needs(unit, enemy)
}

fn approach(field: &Field, unit: &Regiment, post: Option<&Objective>) -> Option<March> {
    let (values, ranges) = (field.values(), KillerBeads::ranges(unit, field.values()));
    let enemies = field.of_side(unit.side.enemy());
    let appeal = |enemy: &&Regiment| match ranges {
        Some(_) => {
            Inches(if field.is_in_contact(enemy) { 8.0 } else { 0.0 }) + unit.body.gap(&enemy.body)
        }
        None => {
            unit.body.gap(&enemy.body) - PREFERENCE * advantage(field, unit, enemy).min(DECISIVE)
        }
    };
    let nearest = field.nearest_enemy(unit.side, &unit.body);
    // No enemy beyond this can have more appeal than the nearest.
    let furthest = nearest.map_or(Inches::ZERO, |(it, _)| appeal(&it) + PREFERENCE * DECISIVE);
    let enemy = enemies.filter(|it| it.body.is_near(furthest, &unit.body)).least_by(appeal);
    if let Some(post) = post.filter(|post| !post.has(&unit.body)) {
        let facing = (post.at - unit.body.centre()).normalize_or(unit.body.pose().facing);
        return Some(March::in_line(Pose { at: post.at, facing }));
    }
    let (enemy, has_target) = (enemy?, field.targets(unit).next().is_some());
    let gap = match (unit.kind(), ranges) {
        _ if post.is_some() => Inches::ENDLESS,
        (Kind::Guns | Kind::Shot, _) if has_target => return None,
        (Kind::Guns, _) => values.gun_range * 0.6,
        (Kind::Shot, _) => values.shot_range * 0.7,
        _ if unit.arm == Arm::Horse && advantage(field, unit, enemy) < 0.0 => WARY,
        _ => Inches(2.0),
    };
    let place = closing_on(unit, enemy, gap);
    // Horse does not outstrip the foot in the first bound, and so meet the whole enemy army alone.
    let most = if field.turn == 1 { values.foot_move } else { Inches::ENDLESS };
    Some(March::in_line(Pose { at: unit.body.pose().at.move_towards(place.at, most.0), ..place }))
}

/// Fire goes where it places most beads, and by choice where there are some already.
pub fn targets(field: &Field, side: Side) -> BTreeMap<UnitId, UnitId> {
    let best = |unit: &Regiment| {
        let appeal = |&aim: &(&Regiment, _)| {
            let worth = if aim.0.arm == Arm::Guns { 0.7 } else { 1.0 }
                + 0.05 * f32::from(aim.0.troops.beads.min(4));
            field.shot(unit, aim).throw.expected() * worth
        };
        Some((unit.id, field.targets(unit).most_by(appeal)?.0.id))
    };
    field.of_side(side).filter_map(best).collect()
}

/// A unit pays to hold if it is on an objective, is winning its melee, or has nowhere to go.
pub fn holders(field: &Field, wavering: &[UnitId]) -> BTreeSet<UnitId> {
    let holds = |unit: &&Regiment| {
        let flight = (field.way_back(unit), field.values().retire);
        let is_winning = field.adversary(unit).is_some_and(|enemy| exchange(field, enemy) > 0.5);
        is_winning
            || !matches!(field.recoil(unit, flight), Recoil::To(_))
            || field.setup.victory.objectives.iter().any(|objective| objective.has(&unit.body))
    };
    wavering.iter().filter_map(|&id| field.regiment(id)).filter(holds).map(|unit| unit.id).collect()
}
