//! First Fire and Moving Fire. All the volleys of a phase are fired at once.

use galloper_core::table::{Arm, UnitId};

use super::morale::Cause;
use crate::order_chits::{
    Chit, Event, Field, LiveField, Regiment, Umpire, regiment::FIGURES_A_STAND, volley::Volley,
};

pub fn first_fire(mut field: LiveField, mut umpire: Umpire) {
    let volleys = field.volleys(|regiment| regiment.troops.chit() == Some(Chit::Fire));
    field.fire(volleys, &mut umpire);
}

pub fn moving_fire(mut field: LiveField, mut umpire: Umpire) {
    // A unit that is holding keeps its fire for whoever is charging it.
    let is_charged =
        |field: &Field, regiment: &Regiment| field.chargers_of(regiment.id).next().is_some();
    let volleys = field.volleys(|regiment| match regiment.troops.chit() {
        Some(Chit::Hold) => !is_charged(&field, regiment),
        Some(Chit::Move) => regiment.arm != Arm::Guns,
        _ => false,
    });
    field.fire(volleys, &mut umpire);
    let replies = field.volleys(|regiment| {
        regiment.troops.chit() == Some(Chit::ConditionalHold)
            && regiment.troops.was_fired_on
            && !is_charged(&field, regiment)
    });
    field.fire(replies, &mut umpire);
}

impl Field {
    fn volleys(&self, fires: impl Fn(&Regiment) -> bool) -> Vec<Volley> {
        let firers = self.regiments.iter().filter(|regiment| fires(regiment));
        let told = |firer: &Regiment| firer.troops.plotted().and_then(|marking| marking.target());
        firers.filter_map(|firer| self.aim(firer, told(firer))).collect()
    }

    /// Rolls the volleys, takes off the losses, and tests those who have lost a stand.
    pub(crate) fn fire(&mut self, volleys: Vec<Volley>, umpire: &mut Umpire) {
        let setup = umpire.setup();
        let mut losses: Vec<(UnitId, u8)> = Vec::new();
        for volley in volleys {
            let rolls: Vec<u8> =
                (0..volley.dice(&setup.values)).map(|_| umpire.dice.d6()).collect();
            let hits = rolls.iter().filter(|&&roll| roll >= setup.values.hit_on).count() as u8;
            let Some(target) = self.regiment_mut(volley.target) else { continue };
            let (side, is_halved) =
                (target.side.enemy(), target.troops.chit() == Some(Chit::Disengage));
            let figures = if is_halved { hits / 2 } else { hits };
            target.troops.was_fired_on = true;
            if let Some(firer) = self.regiment_mut(volley.firer) {
                firer.troops.has_fired = true;
            }
            losses.push((volley.target, figures));
            umpire.announce(side, Event::Fired { volley, rolls, is_halved, figures });
        }
        losses.sort_by_key(|&(unit, _)| unit);
        let mut tests = Vec::new();
        for on_one in losses.chunk_by(|a, b| a.0 == b.0) {
            let (unit, figures) =
                (on_one[0].0, on_one.iter().fold(0, |sum: u8, loss| sum.saturating_add(loss.1)));
            if self.lose_figures(unit, figures, umpire) {
                tests.push((unit, Cause::LostStand));
            }
        }
        self.test_morale(tests, umpire);
    }

    /// Takes figures off a unit, and says whether that cost it a stand.
    pub(crate) fn lose_figures(&mut self, unit: UnitId, figures: u8, umpire: &mut Umpire) -> bool {
        let Some(regiment) = self.regiment_mut(unit) else { return false };
        let hits = regiment.troops.hits.saturating_add(figures);
        let (side, lost) = (regiment.side, (hits / FIGURES_A_STAND).min(regiment.stands()));
        let left = regiment.stands() - lost;
        regiment.troops.hits = hits % FIGURES_A_STAND;
        match regiment.body.shortened(left.into()) {
            Some(body) => regiment.body = body,
            None => self.remove(unit),
        }
        if lost > 0 {
            umpire.announce(side, Event::LostStands { unit, lost, left });
        }
        lost > 0
    }

    pub(crate) fn remove(&mut self, unit: UnitId) {
        self.regiments.remove(unit);
        self.break_contact(unit);
    }
}
