//! Fire and melee. Each stand throws a d10, and each hit is a bead.

use galloper_core::table::{Arm, Inches, Point};

use crate::{
    common::{Blow, Factor, Throw, marching::Marching},
    killer_beads::{Answer, Event, Field, KillerBeads, Kind, LiveField, Regiment, Step, Umpire},
};

/// A 10 always hits, and a 1 or a 2 never does.
fn throw(
    unit: &Regiment,
    needs: u8,
    factors: impl IntoIterator<Item = (bool, Factor, i8)>,
) -> Throw {
    let (factors, help) = Factor::sum(factors);
    Throw {
        dice: unit.stands(),
        faces: 10,
        needs: (i16::from(needs) - help).clamp(3, 10) as u8,
        factors,
    }
}

/// Beads take no stands until the bound ends, so it does not matter which side fires first.
pub fn fire(mut field: LiveField, mut umpire: Umpire) {
    let (side, _) = umpire.question();
    let targets = match umpire.take_answer() {
        Some(Answer::Targets(targets)) => targets,
        _ => Default::default(),
    };
    let shot = |unit| Some(field.shot(unit, field.aim(unit, targets.get(&unit.id).copied())?));
    let shots: Vec<Blow> = field.of_side(side).filter_map(shot).collect();
    for shot in shots {
        field.strike(shot, &mut umpire);
    }
}

pub fn melee(mut field: LiveField, mut umpire: Umpire) {
    let blows: Vec<Blow> = field.regiments.iter().filter_map(|unit| field.blow(unit)).collect();
    for blow in blows {
        field.strike(blow, &mut umpire);
    }
    umpire.next([Step::Morale]);
}

impl Field {
    pub fn shot(&self, firer: &Regiment, (target, line): (&Regiment, [Point; 2])) -> Blow {
        let (values, range) = (self.values(), Inches::between(line[0], line[1]));
        let is_close =
            KillerBeads::ranges(firer, values).is_some_and(|[close, _]| range.within(close));
        let factors = [
            (!is_close, Factor::LongRange, -1),
            (firer.troops.has_moved, Factor::Moved, -1),
            (target.kind() == Kind::Pike, Factor::DenseTarget, 1),
            (target.kind() == Kind::LightHorse, Factor::SwiftTarget, -1),
            (
                self.setup.ground.shelters(&target.body, firer.body.centre()),
                Factor::Cover,
                -values.cover,
            ),
        ];
        Blow {
            by: firer.id,
            on: target.id,
            line: Some(line),
            throw: throw(firer, values.fire_on, factors),
        }
    }

    /// What a unit throws in its melee, if it is in one.
    pub fn blow(&self, unit: &Regiment) -> Option<Blow> {
        let (values, enemy) = (self.values(), self.adversary(unit)?);
        let attack = unit.attack_on(enemy.id);
        let (on_flank, into_cover) =
            attack.map_or((false, false), |it| (it.on_flank, it.into_cover));
        let is_mounted = unit.arm == Arm::Horse;
        let meets_pikes = is_mounted && enemy.kind() == Kind::Pike && !on_flank;
        let charges = attack.is_some() && unit.troops.has_moved && !meets_pikes && !into_cover;
        // Pikes that point the wrong way are no better than swords.
        let target =
            if on_flank && enemy.kind() == Kind::Pike { Kind::Sword } else { enemy.kind() };
        let factors = [
            (charges, Factor::Charge, values.charge),
            (on_flank, Factor::Flank, values.flank),
            (self.is_flanked(unit), Factor::Flanked, -values.flank),
            (into_cover, Factor::Cover, -values.cover * if is_mounted { 3 } else { 1 }),
            (unit.is_in_file(), Factor::InColumn, -1),
        ];
        let throw = throw(unit, values.melee.needs(unit.kind(), target), factors);
        Some(Blow { by: unit.id, on: enemy.id, line: None, throw })
    }

    fn strike(&mut self, blow: Blow, umpire: &mut Umpire) {
        let Some(target) = self.regiment_mut(blow.on) else { return };
        let rolls = blow.throw.roll(&mut umpire.dice);
        let beads = blow.throw.hits(&rolls);
        target.troops.add_beads(beads);
        target.troops.is_hit |= beads > 0;
        umpire.announce(target.side.enemy(), Event::Struck { blow, rolls, beads });
    }
}
