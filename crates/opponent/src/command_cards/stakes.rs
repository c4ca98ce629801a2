//! How much a Casualty Card matters on each unit. An army breaks by the regiments that it loses, so
//! cards matter most on one that is nearly gone, and whose loss would leave its brigade beaten.

use bevy_math::ops::powf;
use galloper_core::{table::Arm, umpire::Losses};
use galloper_rules::command_cards::{Field, Regiment};

#[derive(Clone, Copy)]
pub struct Stakes {
    /// What is added for a regiment that has one stand left, and no Status.
    pub on_the_brink: f32,
    /// The share of that which remains with each further stand, and with each Status Level.
    pub per_stand: f32,
    pub per_status: f32,

    /// How much each other regiment that would be beaten with it counts.
    pub comrades: f32,
    pub on_guns: f32,
}

impl Stakes {
    /// About 1 for a fresh regiment.
    pub fn on(&self, field: &Field, unit: &Regiment) -> f32 {
        if field.is_withdrawing(unit) {
            return 0.0;
        }
        if unit.arm == Arm::Guns {
            return self.on_guns;
        }
        let status = field.status_of(unit);
        let risk = powf(self.per_stand, f32::from(unit.stands()) - 1.0)
            * powf(self.per_status, status.into());
        1.0 + self.on_the_brink * risk * self.toll(field, unit)
    }

    /// What a regiment's loss would count towards its army's breaking.
    pub fn toll(&self, field: &Field, unit: &Regiment) -> f32 {
        let listed = &field.setup.command(unit.command).units;
        let out_of = listed.iter().filter(|it| it.arm != Arm::Guns).count();
        let regiments = field.of_command(unit.command).filter(|it| it.arm != Arm::Guns);
        let others = regiments.filter(|it| it.id != unit.id).count();
        let losses = Losses { lost: out_of - others, withdrawn: 0, out_of };
        let tips_it = losses.to_spare(field.values().beaten_at) == 0 && !field.is_withdrawing(unit);
        1.0 + if tips_it { self.comrades * others as f32 } else { 0.0 }
    }
}
