//! Charges: defensive fire, and then an opposed roll.

use galloper_core::table::{Inches, UnitId};

use super::morale::Cause;
use crate::order_chits::{
    Chit, Event, Field, Formation, LiveField, Marking, Morale, Regiment, Umpire,
    regiment::FIGURES_A_STAND,
};

/// How far each side of a drawn meeting falls back.
const REBOUND: Inches = Inches(1.0);

/// The figures that each losing unit loses. The winner, or the first of several, loses one.
fn losses(margin: i16) -> u8 {
    margin.unsigned_abs().clamp(1, FIGURES_A_STAND.into()) as u8
}

pub fn resolve(mut field: LiveField, mut umpire: Umpire) {
    while let Some(defender) =
        field.regiments.iter().filter_map(|unit| Some(unit.troops.contact?.with)).min()
    {
        field.receive_charge(defender, &mut umpire);
        field.fight(defender, &mut umpire);
        let is_charging = |it: &Regiment| it.troops.contact.is_some_and(|c| c.with == defender);
        field.regiments.change_those(is_charging, |it| it.troops.contact = None);
    }
}

impl Field {
    /// A defender who has kept his fire gives it to the strongest charger that he can bear on,
    /// and any charger who is now shaken recoils.
    fn receive_charge(&mut self, defender: UnitId, umpire: &mut Umpire) {
        let has_kept_fire = |unit: &&Regiment| {
            !unit.troops.has_fired
                && matches!(
                    unit.troops.chit(),
                    Some(Chit::Hold | Chit::ConditionalHold | Chit::Fire)
                )
        };
        let volley = self.regiment(defender).filter(has_kept_fire).and_then(|firer| {
            let frontal = self
                .chargers_of(defender)
                .filter(|unit| unit.troops.contact.is_some_and(|c| !c.on_flank));
            let volleys = frontal
                .filter_map(|charger| Some((charger.stands(), self.volley(firer, charger)?)));
            volleys.max_by_key(|(stands, _)| *stands).map(|(_, volley)| volley)
        });
        self.fire(Vec::from_iter(volley), umpire);
        let shaken = self.chargers_of(defender).filter(|unit| unit.troops.morale != Morale::Good);
        for (unit, side) in shaken.map(|unit| (unit.id, unit.side)).collect::<Vec<_>>() {
            umpire.announce(side, Event::Recoiled { unit, from: defender });
            self.give_ground(unit, defender, self.values().repulse, umpire);
        }
    }

    /// Falls back straight away from an enemy.
    fn give_ground(&mut self, unit: UnitId, from: UnitId, distance: Inches, umpire: &mut Umpire) {
        let Some(regiment) = self.regiment(unit) else { return };
        let flanker = self.regiment(from).filter(|enemy| regiment.body.is_flanked_by(&enemy.body));
        let way = flanker.map_or(-regiment.body.pose().facing, |enemy| enemy.body.pose().facing);
        self.fall_back(unit, (way, distance), umpire);
    }

    fn fight(&mut self, id: UnitId, umpire: &mut Umpire) {
        let attackers: Vec<&Regiment> = self.chargers_of(id).collect();
        let (Some(defender), Some(first)) = (self.regiment(id), attackers.first()) else { return };
        let (side, first) = (first.side, first.id);
        if defender.is_routed() {
            umpire.announce(side, Event::RodeDown { unit: id, by: first });
            self.lose_figures(id, FIGURES_A_STAND, umpire);
            return self.run(id, umpire);
        }
        let is_mutual = defender.troops.morale == Morale::Good
            && attackers
                .iter()
                .any(|unit| defender.troops.plotted() == Some(&Marking::Charge(unit.id)));
        let has_guns_in_action = defender.troops.formation == Formation::Unlimbered;
        let clash = self.clash(&attackers, defender, is_mutual);
        let dice = [umpire.dice.two_d6(), umpire.dice.two_d6()];
        let totals = clash.totals(dice.map(|[one, other]| one + other), self.values());
        let margin = totals[0] - totals[1];
        self.lend(clash.attack.helper);
        self.lend(clash.defence.helper);
        let attackers = clash.attack.units.clone();
        let is_bloodless = margin == 0 && is_mutual || margin > 0 && has_guns_in_action;
        let figures = if is_bloodless { 0 } else { losses(margin) };
        umpire.announce(side, Event::Clashed { clash, dice, is_mutual, figures, totals });

        match margin {
            0 if is_mutual => {
                for &unit in &attackers {
                    self.give_ground(unit, id, REBOUND, umpire);
                }
                self.give_ground(id, first, REBOUND, umpire);
            }
            1.. if has_guns_in_action => {
                umpire.announce(side, Event::Overran { battery: id, by: first });
                self.remove(id);
            }
            1.. => self.throw_back(&[id], first, figures, umpire),
            _ => self.throw_back(&attackers, id, figures, umpire),
        }
    }

    /// The losers take their losses, fall back and test.
    fn throw_back(&mut self, losers: &[UnitId], winner: UnitId, figures: u8, umpire: &mut Umpire) {
        let mut tests: Vec<_> = losers.iter().map(|&unit| (unit, Cause::LostCharge)).collect();
        for &unit in losers {
            self.lose_figures(unit, figures, umpire);
            self.give_ground(unit, winner, self.values().repulse, umpire);
        }
        if self.lose_figures(winner, 1, umpire) {
            tests.push((winner, Cause::LostStand));
        }
        self.test_morale(tests, umpire);
    }
}
