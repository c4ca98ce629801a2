//! Deployment: each brigadier dices for how many units he gets into line, and each side picks a
//! stance.

use bevy_ecs::prelude::*;

use super::{Inset, Stance, ranks::Fighters};
use crate::{
    chance::Percent,
    rules::written_orders::{Answer, Brigade, Event, Posture, Stage, Umpire},
    table::CommandId,
};

/// Half the Initiative Rating or less deploys three units; up to the rating, two; above it, one.
pub fn units_deployed(initiative: Percent, d100: u8) -> u8 {
    match d100 {
        roll if roll <= initiative.0 / 2 => 3,
        roll if initiative.covers(roll) => 2,
        _ => 1,
    }
}

/// A brigade that is holding is fully deployed. Any other rolls, attackers first.
pub fn deploy(mut umpire: Umpire, mut fighters: Fighters, brigades: Query<(&CommandId, &Brigade)>) {
    let (attacker, mut ranks) = (umpire.step().side, fighters.ranks());
    for side in [attacker, attacker.enemy()] {
        for (&id, brigade) in brigades.iter().sort::<&CommandId>() {
            let units = ranks.side(side).filter(|unit| unit.brigade == id).count() as u8;
            if units == 0 {
                continue;
            }
            let (deployed, event) = if brigade.posture == Posture::Holding {
                (units, Event::StoodReady { brigade: id, units })
            } else {
                let (initiative, roll) = (brigade.initiative, umpire.dice.d100());
                let deployed = units_deployed(initiative, roll).min(units);
                (deployed, Event::Deployed { brigade: id, roll, initiative, units, deployed })
            };
            for _ in 0..deployed {
                ranks.bring_up(|unit| unit.brigade == id);
            }
            umpire.announce(side, event);
        }
    }
    fighters.put_back(&ranks, &mut umpire);
}

/// A side with only one stance open to it takes that one unasked.
pub fn ask_for_stances(mut umpire: Umpire, fighters: Fighters, mut inset: ResMut<Inset>) {
    let (attacker, ranks) = (umpire.step().side, fighters.ranks());
    let mut questions = Vec::new();
    for side in [attacker, attacker.enemy()] {
        match (&Stance::open_to(side, &inset, &ranks)[..], &mut inset.combat) {
            (&[only], Some(combat)) => combat.stances[side] = Some(only),
            _ => questions.push(Stage::Stance.of(side)),
        }
    }
    umpire.next(questions);
}

pub fn take_stance(mut umpire: Umpire, mut inset: ResMut<Inset>) {
    let side = umpire.step().side;
    if let (Some(Answer::Stance(stance)), Some(combat)) = (umpire.take_answer(), &mut inset.combat)
    {
        combat.stances[side] = Some(stance);
        umpire.announce(side, Event::TookStance { side, stance });
    }
}
