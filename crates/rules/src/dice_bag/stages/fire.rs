//! Fire: by muskets and pistols on an order or from ambush, and by guns on a red die.

use galloper_core::table::{Arm, Inches, Point, Side, UnitId};

use super::casualties::throw;
use crate::{
    common::{Blow, Factor, marching::Marching},
    dice_bag::{Answer, DiceBag, Field, Kind, LiveField, Load, Regiment, Umpire},
};

/// A unit tests when it loses this many points at once to fire.
const SHOCK: u8 = 2;

impl Field {
    pub fn shot(&self, firer: &Regiment, (target, line): (&Regiment, [Point; 2])) -> Blow {
        let (values, range) = (self.values(), Inches::between(line[0], line[1]));
        let is_effective =
            DiceBag::ranges(firer, values).is_some_and(|[close, _]| range.within(close));
        let dice = if firer.arm == Arm::Guns { values.gun_dice } else { firer.dice(values) };
        let factors = [
            (firer.troops.load == Load::Unloaded, Factor::Unloaded, -(dice as i8 / 2)),
            (firer.troops.load == Load::Reloaded, Factor::Reloaded, values.reload_dice),
            (firer.kind() == Kind::CommandedShot, Factor::Troops, 1),
            (firer.kind() == Kind::Horse, Factor::Troops, -1),
            (self.setup.ground.shelters(&target.body, firer.body.centre()), Factor::Cover, -1),
        ];
        let needs = if is_effective { values.hit_on } else { values.long_hit_on };
        let throw = firer.sized(throw(dice, needs, factors), target);
        Blow { by: firer.id, on: target.id, line: Some(line), throw }
    }

    /// The shots of those of some units that can fire at a target.
    pub fn volley(&self, units: &[UnitId], target: UnitId) -> Vec<Blow> {
        let firers = units.iter().filter_map(|&id| self.regiment(id));
        firers.filter_map(|unit| Some(self.shot(unit, self.aim(unit, Some(target))?))).collect()
    }

    pub(crate) fn fire(&mut self, units: &[UnitId], target: UnitId, umpire: &mut Umpire) {
        let volley = self.volley(units, target);
        self.regiments.change(units, |unit| unit.troops.load = Load::Unloaded);
        self.discharge(volley, umpire);
    }

    fn discharge(&mut self, shots: Vec<Blow>, umpire: &mut Umpire) {
        for (unit, toll) in self.strike(shots, umpire) {
            self.suffer(unit, toll.taken, umpire);
            if toll.taken >= SHOCK {
                self.test_morale(unit, 0, umpire);
            }
        }
    }

    pub fn guns(&self, side: Side) -> impl Iterator<Item = &Regiment> {
        self.of_side(side).filter(|unit| unit.arm == Arm::Guns)
    }

    /// The target that a gun has been laid on in this turn, if it can still fire at him.
    pub fn standing_target<'a>(&'a self, gun: &'a Regiment) -> Option<(&'a Regiment, [Point; 2])> {
        self.aim(gun, Some(gun.troops.laid_on?))
    }

    fn gun_target<'a>(&'a self, gun: &'a Regiment) -> Option<(&'a Regiment, [Point; 2])> {
        self.standing_target(gun).or_else(|| self.aim(gun, None))
    }
}

/// A gun keeps its target for the rest of the turn.
pub fn lay_guns(mut field: LiveField, mut umpire: Umpire) {
    let (side, _) = umpire.question();
    let mut targets = match umpire.take_answer() {
        Some(Answer::Targets(targets)) => targets,
        _ => Default::default(),
    };
    for (gun, target) in
        field.guns(side).filter_map(|gun| Some((gun.id, field.gun_target(gun)?.0.id)))
    {
        targets.entry(gun).or_insert(target);
    }
    for (gun, target) in targets {
        if let Some(gun) = field.regiment_mut(gun) {
            gun.troops.laid_on = Some(target);
        }
    }
}

/// All the guns of both sides fire at once.
pub fn cannonade(mut field: LiveField, mut umpire: Umpire) {
    let guns = Side::BOTH.into_iter().flat_map(|side| field.guns(side));
    let shots = guns.filter_map(|gun| Some(field.shot(gun, field.gun_target(gun)?))).collect();
    field.discharge(shots, &mut umpire);
    field.tidy_up(&mut umpire);
}
