//! The charge table: who can charge whom, and what each side adds to its roll.

use galloper_core::{
    chance::Odds,
    table::{Ground, Inches, Point, UnitId},
};
use serde::{Deserialize, Serialize};

use super::{Field, Formation, Morale, Regiment, Values, stages::morale::Helper};

/// One side of a charge, before the dice.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Strength {
    pub units: Vec<UnitId>,
    pub stands: u8,
    pub helper: Option<Helper>,
    pub factors: Vec<Factor>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Factor {
    Shaken,
    /// Caught in column, skirmishing or limbered.
    Unready,
    Flank,
    Mounted,
    Uphill,
    Cover,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clash {
    pub attack: Strength,
    pub defence: Strength,
}

impl Factor {
    pub fn worth(self, values: &Values) -> i8 {
        let table = &values.charge;
        match self {
            Self::Shaken => table.shaken,
            Self::Unready => table.unready,
            Self::Flank => table.flank,
            Self::Mounted => table.mounted,
            Self::Uphill => table.uphill,
            Self::Cover => table.cover,
        }
    }
}

impl Strength {
    pub fn total(&self, two_d6: u8, values: &Values) -> i16 {
        let factors: i16 = self.factors.iter().map(|factor| i16::from(factor.worth(values))).sum();
        let benefit = self.helper.map_or(0, |helper| helper.benefit);
        i16::from(two_d6) + i16::from(self.stands) + i16::from(benefit) + factors
    }
}

impl Clash {
    /// By how much the attack wins. The defender holds on a tie.
    pub fn margin(&self, rolls: [u8; 2], values: &Values) -> i16 {
        let [attack, defence] = self.totals(rolls, values);
        attack - defence
    }

    pub fn totals(&self, [attack, defence]: [u8; 2], values: &Values) -> [i16; 2] {
        [self.attack.total(attack, values), self.defence.total(defence, values)]
    }

    /// The chance that the attack wins, if it comes through the defender's fire as it is.
    pub fn odds(&self, values: &Values) -> Odds {
        Odds::on_opposed_roll(|attack, defence| self.margin([attack, defence], values) > 0)
    }
}

impl Regiment {
    /// Whether a charge along a line would get to its end, and could see to.
    pub(super) fn could_charge_along(
        &self,
        line: [Point; 2],
        reach: Inches,
        ground: &Ground,
    ) -> bool {
        ground.is_clear(line)
            && ground
                .cost_of_line(line, self.is_in_file().then_some(1.0))
                .is_some_and(|cost| cost.within(reach))
    }
}

impl Field {
    pub fn can_charge(&self, charger: &Regiment, target: &Regiment) -> bool {
        charger.charge_reach(self.values()).is_some_and(|reach| {
            let is_open = |line| charger.could_charge_along(line, reach, &self.setup.ground);
            charger.body.line_to(&target.body, reach, is_open).is_some()
        })
    }

    /// The units that have charged home on one.
    pub(super) fn chargers_of(&self, unit: UnitId) -> impl Iterator<Item = &Regiment> + Clone {
        self.regiments
            .iter()
            .filter(move |other| other.troops.contact.is_some_and(|contact| contact.with == unit))
    }

    pub(super) fn break_contact(&mut self, unit: UnitId) {
        let is_joined =
            |it: &Regiment| it.troops.contact.is_some_and(|c| c.with == unit || it.id == unit);
        self.regiments.change_those(is_joined, |it| it.troops.contact = None);
    }

    /// How a charge stands. A defender who is charging too has left any cover, and is ready.
    pub fn clash(&self, attackers: &[&Regiment], defender: &Regiment, is_mutual: bool) -> Clash {
        let ground = &self.setup.ground;
        let is_high = |unit: &Regiment| unit.body.mostly(|stand| ground.is_high(stand));
        let flanks = |unit: &Regiment| {
            unit.troops
                .contact
                .map_or_else(|| defender.body.is_flanked_by(&unit.body), |contact| contact.on_flank)
        };
        let any = |holds: &dyn Fn(&Regiment) -> bool| attackers.iter().any(|unit| holds(unit));
        let all = |holds: &dyn Fn(&Regiment) -> bool| attackers.iter().all(|unit| holds(unit));
        let is_exposed = defender.is_in_file() || defender.troops.formation == Formation::Skirmish;
        let attack = [
            (Factor::Flank, any(&flanks)),
            (Factor::Mounted, any(&Regiment::is_mounted)),
            (Factor::Uphill, all(&is_high) && !is_high(defender)),
        ];
        let defence = [
            (Factor::Shaken, defender.troops.morale == Morale::Shaken),
            (Factor::Unready, is_exposed && !is_mutual),
            (Factor::Mounted, defender.is_mounted() && is_mutual),
            (Factor::Uphill, is_high(defender) && !any(&is_high)),
            (
                Factor::Cover,
                !is_mutual && all(&|unit| ground.shelters(&defender.body, unit.body.centre())),
            ),
        ];
        Clash {
            attack: self.strength(attackers, &attack),
            defence: self.strength(&[defender], &defence),
        }
    }

    fn strength(&self, units: &[&Regiment], factors: &[(Factor, bool)]) -> Strength {
        Strength {
            units: units.iter().map(|unit| unit.id).collect(),
            stands: units.iter().fold(0, |stands: u8, unit| stands.saturating_add(unit.stands())),
            helper: units
                .iter()
                .filter_map(|unit| self.helper(unit))
                .max_by_key(|helper| helper.benefit),
            factors: factors
                .iter()
                .filter_map(|&(factor, applies)| applies.then_some(factor))
                .collect(),
        }
    }
}
