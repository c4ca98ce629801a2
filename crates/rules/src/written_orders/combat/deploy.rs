//! Deployment: each brigadier dices for how many units he gets into line, and each side picks a
//! stance.

use bevy_ecs::prelude::*;
use galloper_core::chance::Percent;

use super::{Inset, Ranks, Stance};
use crate::written_orders::{Answer, Command, Event, LiveField, Posture, Stage, Umpire};

/// Half the Initiative Rating or less deploys three units; up to the rating, two; above it, one.
pub fn units_deployed(initiative: Percent, d100: u8) -> u8 {
    match d100 {
        roll if roll <= initiative.0 / 2 => 3,
        roll if initiative.covers(roll) => 2,
        _ => 1,
    }
}

/// A brigade that is holding is fully deployed. Any other rolls, attackers first.
pub fn deploy(mut field: LiveField, mut umpire: Umpire) {
    let (attacker, mut ranks) = (umpire.step().side, Ranks::of(&field));
    for side in [attacker, attacker.enemy()] {
        for &Command { id, state: ref brigade, .. } in &field.commands {
            let units = ranks.side(side).filter(|unit| unit.brigade == id).count() as u8;
            if units == 0 {
                continue;
            }
            let (deployed, event) = if brigade.posture == Posture::Holding {
                (units, Event::StoodReady { brigade: id, units })
            } else {
                let (initiative, roll) = (brigade.initiative, umpire.dice.d100());
                let allowed = units_deployed(initiative, roll);
                let deployed = allowed.min(units);
                (
                    deployed,
                    Event::Deployed { brigade: id, roll, initiative, units, deployed, allowed },
                )
            };
            for _ in 0..deployed {
                ranks.bring_up(|unit| unit.brigade == id);
            }
            umpire.announce(side, event);
        }
    }
    ranks.apply(&mut field, &mut umpire);
}

/// A side with only one stance open to it takes that one unasked.
pub fn ask_for_stances(field: LiveField, mut umpire: Umpire, mut inset: ResMut<Inset>) {
    let (attacker, ranks) = (umpire.step().side, Ranks::of(&field));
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
