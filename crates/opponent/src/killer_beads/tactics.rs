//! The colonel's handling of each unit: whom it attacks, where it goes, what it fires at, and
//! whether it holds when it wavers.

use std::{
    cell::LazyCell,
    collections::{BTreeMap, BTreeSet},
};

use galloper_core::{
    table::{Arm, Inches, Pose, Ranking, Recoil, UnitId},
    umpire::Objective,
};
use galloper_rules::{
    common::marching::{March, Marches, Marching, Route, Traffic},
    killer_beads::{Field, KillerBeads, Kind, Regiment},
};

use super::{Brief, style::Style};
use crate::{
    Task,
    doctrine::Style as _,
    fieldcraft::{
        awaiting_the_enemy, closing_on, is_detained, lateness, on_the_flank, posts, quarry,
    },
    footwork::{Harm, exposure},
    manner::Manner,
    reserve::stations,
};

/// More advantage than this is no more tempting.
const DECISIVE: f32 = 1.5;

pub fn marches(field: &Field, brief: Brief) -> Marches {
    let (side, posts) =
        (brief.side, posts(field, brief, lateness(field) >= brief.style.objectives_from));
    let reserve = stations(field, brief, brief.style.keeps_a_reserve);

    let free = field
        .of_side(side)
        .filter(|unit| brief.covers(unit.command) && field.check_mover(unit).is_ok());
    let briefed = |unit: &Regiment| {
        // A unit that has been sent at an enemy does not hang back.
        let is_sent = matches!(brief.tasks.get(&unit.command), Some(Task::Engage(_)));
        let style = if is_sent { brief.style.bolder() } else { brief.style };
        let least_merit = match brief.manners.get(&unit.id) {
            None if reserve.contains_key(&unit.id) => f32::INFINITY,
            None => style.least_merit,
            Some(Manner::Close) => f32::MIN,
            Some(_) => f32::INFINITY,
        };
        Brief { style: Style { least_merit, ..style }, ..brief }
    };
    let mut units: Vec<_> =
        free.map(|unit| (field.gap_to_enemy(side, &unit.body), unit, briefed(unit))).collect();
    units.sort_by(|a, b| a.0.0.total_cmp(&b.0.0));
    let (mut attacks, mut marches) = (Traffic::new(field.clone()), Marches::new());
    for (_, unit, brief) in &units {
        let attack = attack(&mut attacks, unit, posts.get(&unit.id), &brief.style);
        marches.extend(attack.map(|attack| (unit.id, attack)));
    }
    // The rest place themselves by those attacks.
    units.retain(|(_, unit, _)| !marches.contains_key(&unit.id));
    for (_, unit, brief) in units {
        if let Some(manner) = brief.manners.get(&unit.id) {
            marches.insert(unit.id, manner.march(&mut attacks.field, unit));
            continue;
        }
        if let Some(&station) = reserve.get(&unit.id) {
            marches.insert(unit.id, March::in_line(station));
            continue;
        }
        let post = posts.get(&unit.id);
        let march = approach(&attacks.field, field, unit, post, brief);
        let march = match brief.style.footwork.filter(|_| post.is_none()) {
            Some(footwork) => {
                footwork.refine((field, &mut attacks), unit, march, |a, b| harm(field, a, b))
            }
            None => march,
        };
        marches.extend(march.map(|march| (unit.id, march)));
    }
    marches
}

/// In beads, on level ground and in the open.
fn harm(field: &Field, unit: &Regiment, enemy: &Regiment) -> Harm {
    let beads = |by: &Regiment, on: Kind, bonus: f32| {
        let needs = f32::from(field.values().melee.needs(by.kind(), on)) - bonus;
        f32::from(by.stands()) * (11.0 - needs.clamp(3.0, 10.0)) / 10.0
    };
    let is_pike = enemy.kind() == Kind::Pike;
    let charge = f32::from(!is_pike || unit.arm != Arm::Horse);
    let melee = [
        beads(unit, enemy.kind(), charge) - beads(enemy, unit.kind(), 0.0),
        beads(unit, if is_pike { Kind::Sword } else { enemy.kind() }, 3.0)
            - beads(enemy, unit.kind(), -2.0),
    ];
    Harm { melee, fire: f32::from(unit.stands()) * if is_pike { 0.3 } else { 0.2 } }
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
    style: &Style,
) -> Option<March> {
    let (field, reach) = (&attacks.field, unit.pace(attacks.field.values()).country);
    let by_fire = LazyCell::new(|| {
        field.targets(unit).map(|aim| field.shot(unit, aim).throw.expected()).fold(0.0, f32::max)
    });
    let near = field
        .within(unit.side.enemy(), &unit.body, reach)
        .filter(|_| unit.arm != Arm::Guns && style.least_merit < f32::INFINITY);
    let options = near.filter_map(|enemy| {
        let mut marched =
            Route::new(field, unit, March::Attack(enemy.id))?.likely_attack(attacks, enemy)?;
        marched.unit.troops.has_moved = true;
        let mut after = attacks.clone();
        after.make(&marched);
        let gain = exchange(&after.field, enemy) - exchange(field, enemy);
        // Contact silences an enemy's fire, and the objectives are not won by waiting.
        let silenced = if enemy.range(field.values()).is_some() && !field.is_in_contact(enemy) {
            style.silencing
        } else {
            0.0
        };
        let urge = match post {
            Some(post) if post.has(&enemy.body) => style.clearing,
            Some(post) if post.has(&unit.body) && !post.has(&marched.unit.body) => -style.staying,
            _ => 0.0,
        };
        let wiles = style
            .footwork
            .map_or(0.0, |_| wiles([field, &after.field], [unit, &marched.unit, enemy], style));
        let merit =
            gain + silenced + urge + wiles + impatience(field, style) - *by_fire * style.own_fire;
        (merit > style.least_merit).then_some((merit, enemy.id, marched))
    });
    let (_, target, marched) = options.most_by(|&(merit, ..)| merit)?;
    attacks.make(&marched);
    Some(March::Attack(target))
}

/// What the marshal sees in an attack besides its first round. `charger` is the unit once it is
/// home.
fn wiles(
    [before, after]: [&Field; 2],
    [unit, charger, enemy]: [&Regiment; 3],
    style: &Style,
) -> f32 {
    let his_charge =
        if before.is_in_contact(enemy) { 0.0 } else { harm(before, enemy, unit).melee[0] };
    style.flank * f32::from(enemy.body.is_flanked_by(&unit.body))
        + style.weight * (f32::from(unit.stands()) - f32::from(enemy.stands()))
        - style.respect * his_charge
        - style.exposure * exposure(after, charger, |a, b| harm(after, a, b))
}

/// As time runs out, worse attacks will do.
fn impatience(field: &Field, style: &Style) -> f32 {
    style.impatience * f32::from(field.turn) / f32::from(field.setup.victory.turn_limit)
}

/// How many points better a unit is on the melee table than an enemy is against it.
fn advantage(field: &Field, unit: &Regiment, enemy: &Regiment) -> f32 {
    let needs =
        |a: &Regiment, b: &Regiment| f32::from(field.values().melee.needs(a.kind(), b.kind()));
    needs(enemy, unit) - needs(unit, enemy)
}

/// The enemy that a unit makes for.
fn choose_enemy<'a>(field: &'a Field, unit: &Regiment, style: &Style) -> Option<&'a Regiment> {
    let fires = KillerBeads::ranges(unit, field.values()).is_some();
    let remoteness = |enemy: &&Regiment| {
        let gap = unit.body.gap(&enemy.body);
        if fires {
            return Inches(if field.is_in_contact(enemy) { 8.0 } else { 0.0 }) + gap;
        }
        gap - style.preference * advantage(field, unit, enemy).min(DECISIVE)
    };
    let (nearest, _) = field.nearest_enemy(unit.side, &unit.body)?;
    // No enemy beyond this can have more appeal than the nearest.
    let furthest = remoteness(&nearest) + style.preference * DECISIVE;
    field.near(unit.side.enemy(), &unit.body, furthest).least_by(remoteness)
}

/// `joined` is the field with this move's attacks made.
fn approach(
    joined: &Field,
    field: &Field,
    unit: &Regiment,
    post: Option<&Objective>,
    brief: Brief,
) -> Option<March> {
    let (values, style, from) = (field.values(), &brief.style, unit.body.pose().at);
    let has_target = || field.targets(unit).next().is_some();
    if let Some(post) =
        post.filter(|post| !post.has(&unit.body) && !is_detained(field, unit, brief))
    {
        let facing = (post.at - unit.body.centre()).normalize_or(unit.body.pose().facing);
        return Some(March::in_line(Pose { at: post.at, facing }));
    }
    let Some(enemy) = quarry(field, unit, brief).or_else(|| choose_enemy(field, unit, style))
    else {
        return awaiting_the_enemy(field, unit).map(March::in_line);
    };
    let gap = match unit.kind() {
        _ if post.is_some() => Inches::ENDLESS,
        Kind::Guns | Kind::Shot if has_target() => return None,
        Kind::Guns => values.gun_range * style.gun_range,
        Kind::Shot => values.shot_range * style.shot_range,
        _ if unit.arm == Arm::Foot => style.foot_gap,
        _ if advantage(field, unit, enemy) < 0.0 => style.wary_gap,
        _ => style.horse_gap,
    };
    let outflanks = style.outflanking > Inches::ZERO
        && post.is_none()
        && !matches!(unit.kind(), Kind::Guns | Kind::Shot)
        && joined.is_in_contact(enemy);
    let flank = outflanks.then(|| on_the_flank(joined, unit, enemy)).flatten();
    let flank = flank.filter(|place| {
        Inches::between(from, place.at) < unit.body.gap(&enemy.body) + style.outflanking
    });
    let place = flank.unwrap_or_else(|| closing_on(unit, enemy, gap));
    // Horse does not outstrip the foot in the first bound, and so meet the whole enemy army alone.
    let most = if field.turn == 1 { values.foot_move } else { Inches::ENDLESS };
    Some(March::in_line(Pose { at: from.move_towards(place.at, most.0), ..place }))
}

/// Fire goes where it places most beads, and by choice where there are some already.
pub fn targets(field: &Field, brief: Brief) -> BTreeMap<UnitId, UnitId> {
    let best = |unit: &Regiment| {
        let appeal = |&aim: &(&Regiment, _)| {
            let worth = if aim.0.arm == Arm::Guns { 0.7 } else { 1.0 }
                + 0.05 * f32::from(aim.0.troops.beads.min(4));
            field.shot(unit, aim).throw.expected() * worth
        };
        Some((unit.id, field.targets(unit).most_by(appeal)?.0.id))
    };
    field.of_side(brief.side).filter(|unit| brief.covers(unit.command)).filter_map(best).collect()
}

/// A unit pays to hold if it is on an objective, is winning its melee, or has nowhere to go.
pub fn holders(field: &Field, wavering: &[UnitId], brief: Brief) -> BTreeSet<UnitId> {
    let holds = |unit: &&Regiment| {
        let flight = (field.way_back(unit), field.values().retire);
        let is_winning = field
            .adversary(unit)
            .is_some_and(|enemy| exchange(field, enemy) > brief.style.holds_at);
        is_winning
            || !matches!(field.recoil(unit, flight), Recoil::To(_))
            || lateness(field) >= brief.style.objectives_from
                && field.setup.victory.objectives.iter().any(|objective| objective.has(&unit.body))
    };
    let units = wavering.iter().filter_map(|&id| field.regiment(id));
    units.filter(|unit| brief.covers(unit.command)).filter(holds).map(|unit| unit.id).collect()
}
