//! When to charge, and whom.

use galloper_core::table::{Ranking, UnitId};
use galloper_rules::order_chits::{Chit, Morale, Regiment};

use super::situation::{ENGAGED, Situation};
use crate::manner::Manner;

impl Situation<'_> {
    /// The enemy best worth charging. One that friends have `taken` has room only on its flank.
    pub fn best_charge(&self, taken: &[UnitId], manner: Option<Manner>) -> Option<UnitId> {
        let least = match (self.must_take_within(2), self.allows(Chit::Charge)) {
            _ if manner == Some(Manner::Close) => self.style.forlorn_hope,
            _ if manner.is_some() => return None,
            (true, _) => self.style.forlorn_hope,
            (false, true) => self.style.good_odds,
            (false, false) => self.style.too_good_to_miss,
        };
        let has_room = |enemy: &Regiment| {
            !taken.contains(&enemy.id) || enemy.body.is_flanked_by(&self.unit.body)
        };
        let targets = self
            .enemies_near(self.unit.charge_reach(self.field.values())?)
            .filter(|enemy| has_room(enemy) && self.is_fair_game(enemy) && self.can_get_at(enemy));
        let chances = targets.map(|enemy| (enemy.id, self.chance_against(enemy)));
        chances
            .filter(|&(_, chance)| chance >= least)
            .most_by(|&(_, chance)| chance)
            .map(|(enemy, _)| enemy)
    }

    /// A column does not charge a line, and nobody is drawn away from his post in pursuit.
    fn is_fair_game(&self, enemy: &Regiment) -> bool {
        let [ours, theirs] =
            [self.unit, enemy].map(|unit| unit.body.distance_to(self.mission.post.at));
        !enemy.is_routed()
            && (!self.unit.is_in_file() || enemy.is_in_file())
            && theirs < ours.max(ENGAGED)
    }

    /// Whether it can charge, and would fit where the charge would bring it.
    fn can_get_at(&self, enemy: &Regiment) -> bool {
        self.field.can_charge(self.unit, enemy) && {
            let [from, to] = self.unit.body.tape_to(&enemy.body);
            self.field.has_room_for(&self.unit.body.shifted((to - from) * 0.98), self.unit.id)
        }
    }

    /// A steady enemy that can fire into it is reckoned to stop two charges in five.
    fn chance_against(&self, enemy: &Regiment) -> f32 {
        let values = self.field.values();
        let can_fire = enemy.range(values).is_some()
            && !enemy.is_in_file()
            && !enemy.body.is_flanked_by(&self.unit.body);
        let gets_home = match (can_fire, enemy.troops.morale) {
            (false, _) => 1.0,
            (true, Morale::Good) => 0.6,
            (true, _) => 0.9,
        };
        self.field.clash(&[self.unit], enemy, false).odds(values).fraction() * gets_home
    }
}
