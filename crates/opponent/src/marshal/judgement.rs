//! How well a battle stands for one side, by its losses and its victory conditions alone.

use bevy_math::ops::exp;
use galloper_core::{
    table::{Command, Inches, PerSide, Side, mean},
    umpire::{Objective, Reason, Setup, Snapshot},
};

use crate::Doctrine;

/// In log odds: what it is worth to have worn the enemy down to breaking, at no cost.
const ATTRITION: f32 = 5.0;
/// And to have all the ground that counts: as the battle begins, and as it ends.
const GROUND: [f32; 2] = [0.5, 2.5];
/// How much of a finished battle's score is its verdict. The rest is its margin, which tells plans
/// apart in fewer trials.
const VERDICT: f32 = 0.7;
/// The same when an army has broken, which is much more a matter of luck.
const BROKEN: f32 = 0.15;
/// Troops have some claim to an objective from this far off.
const CLAIM: Inches = Inches(30.0);

/// In stands that are fresh. A beaten command has none that count.
pub fn strength<R: Doctrine>(command: &Command<R>, setup: &Setup<R>) -> f32 {
    let units = command.units.iter().filter(|_| !command.resolve.is_beaten());
    let units = units.map(|unit| (unit, setup.unit(unit.id).1));
    units
        .map(|(unit, listed)| f32::from(listed.stands) * R::vigour(unit, listed, &setup.values))
        .sum()
}

/// The stands that a side began with.
pub fn mustered<R: Doctrine>(side: Side, setup: &Setup<R>) -> f32 {
    let listed = setup.commands.iter().filter(|it| it.side == side).flat_map(|it| &it.units);
    listed.map(|unit| f32::from(unit.stands)).sum::<f32>().max(1.0)
}

/// The share of its first strength that a side has lost.
pub fn wear<R: Doctrine>(battle: &Snapshot<R>, side: Side, setup: &Setup<R>) -> f32 {
    let left = |it: &Command<R>| strength(it, setup) - R::toll(&it.state, &setup.values) as f32;
    1.0 - battle.forces.of(side).map(left).sum::<f32>() / mustered(side, setup)
}

/// From −1 to 1: how far a place is a side's, by holding it and by having more troops about it.
pub fn claim<R: Doctrine>(
    battle: &Snapshot<R>,
    side: Side,
    (place, holder): (&Objective, Option<Side>),
    setup: &Setup<R>,
) -> f32 {
    let presence = |command: &Command<R>| {
        let distance = Inches::between(mean(command.bases().map(|base| base.centre))?, place.at);
        Some(strength(command, setup) * (1.0 - distance / CLAIM).max(0.0))
    };
    let [ours, theirs]: [f32; 2] =
        [side, side.enemy()].map(|side| battle.forces.of(side).filter_map(presence).sum());
    let held = holder.map_or(0.0, |holder| if holder == side { 1.0 } else { -1.0 });
    0.4 * held + 0.6 * (ours - theirs) / (ours + theirs + 4.0)
}

/// From −1 to 1, over all the objectives and goals.
fn ground<R: Doctrine>(battle: &Snapshot<R>, side: Side, setup: &Setup<R>) -> f32 {
    let places = battle.holders.of(&setup.victory.objectives);
    let claims = places.map(|held @ (place, _)| (place.weight(), claim(battle, side, held, setup)));
    let goals = setup.victory.goals.iter().map(|goal| {
        let (done, needed) = goal.progress(&battle.whereabouts());
        let share = done as f32 / needed.max(1) as f32;
        (Objective::DECISIVE, if goal.side() == side { share } else { -share })
    });
    let add = |(weights, sum), (weight, claim)| (weights + weight, sum + weight * claim);
    let (weights, sum): (f32, f32) = claims.chain(goals).fold((0.0, 0.0), add);
    sum / weights.max(1.0)
}

/// `worn` is the share of its strength that each side would have lost with even luck.
pub fn score<R: Doctrine>(
    battle: &Snapshot<R>,
    side: Side,
    worn: PerSide<f32>,
    setup: &Setup<R>,
) -> f32 {
    let breaks_at = setup.victory.break_at.map_or(1.0, |at| at.odds().fraction()).max(0.5);
    let attrition = (worn[side.enemy()] - worn[side]) / breaks_at;
    let lateness = setup.victory.lateness(battle.clock.turn);
    let ground = ground(battle, side, setup) * (GROUND[0] + (GROUND[1] - GROUND[0]) * lateness);
    let margin = 1.0 / (1.0 + exp(-(ATTRITION * attrition + ground)));
    battle.verdict.map_or(margin, |verdict| {
        let result = verdict.winner.map_or(0.5, |winner| f32::from(winner == side));
        let weight = if matches!(verdict.reason, Reason::Broken(_) | Reason::GaveUp(_)) {
            BROKEN
        } else {
            VERDICT
        };
        weight * result + (1.0 - weight) * margin
    })
}
