//! The colonel's orders to units that stay where they are: Down, Ambush and Rally.

use galloper_core::{
    chance::Odds,
    table::{Arm, Ranking},
};
use galloper_rules::dice_bag::{Deed, Field, Kind, Load, Regiment};

use super::{
    colonel::{Council, Proposal},
    style::Style,
    worth,
};

impl Council<'_> {
    /// The extra hits of a unit's next volley, if it is likely to fire one soon.
    pub(super) fn gain_by_reloading(&self, unit: &Regiment) -> f32 {
        let values = self.field.values();
        if unit.troops.load != Load::Unloaded || matches!(unit.kind(), Kind::Horse | Kind::Guns) {
            return 0.0;
        }
        self.worth_of_dice(unit, f32::from(unit.dice(values) / 2) + f32::from(values.reload_dice))
    }

    /// A unit that is loaded already gains by standing Down too, with a die that nobody needs.
    fn gain_by_standing_down(&self, unit: &Regiment) -> f32 {
        /// The share of that gain which he counts, and again for horse, who seldom fire.
        const AT_LEISURE: f32 = 0.35;
        let dice = f32::from(self.field.values().reload_dice) * AT_LEISURE;
        match (unit.kind(), unit.troops.load) {
            _ if unit.troops.is_in_ambush => self.gain_by_reloading(unit),
            (Kind::Guns, _) | (_, Load::Reloaded) => 0.0,
            (Kind::Horse, _) => self.worth_of_dice(unit, dice * AT_LEISURE),
            (_, Load::Loaded) => self.worth_of_dice(unit, dice),
            (_, Load::Unloaded) => self.gain_by_reloading(unit),
        }
    }

    fn worth_of_dice(&self, unit: &Regiment, dice: f32) -> f32 {
        let (field, values) = (self.field, self.field.values());
        let mut near =
            field.within(unit.side.enemy(), &unit.body, values.musket_effective.inches() * 1.5);
        let Style { reload_near, reload_far, .. } = self.brief.style;
        let likelihood = if near.next().is_some() { reload_near } else { reload_far };
        dice / 3.0 * likelihood
    }

    pub(super) fn reload(&self) -> Option<Proposal> {
        let gains = self
            .units
            .iter()
            .map(|unit| (unit.id, self.gain_by_standing_down(unit) - self.readiness(unit)));
        self.propose(Deed::Down, gains.filter(|&(_, gain)| gain > 0.0), None)
    }

    /// A unit waits for an enemy ahead of it who has yet to move, and must come into its reach.
    pub(super) fn ambush(&self, to_beat: f32) -> Option<Proposal> {
        let (field, style) = (self.field, &self.brief.style);
        let worth = |unit: &Regiment| {
            if self.holds_ground(unit) { style.post_ambush } else { style.ambush }
        };
        let is_ready = |unit: &&&Regiment| {
            unit.arm != Arm::Guns
                && !self.is_to_move(unit)
                && !unit.is_in_file()
                && !unit.troops.is_in_ambush
                && unit.troops.load != Load::Unloaded
        };
        let ready = self.units.iter().filter(is_ready);
        if ready.clone().all(|unit| worth(unit) <= to_beat) {
            return None;
        }
        let gain = |unit: &&Regiment| {
            let is_coming = |enemy: &&Regiment| {
                let reach = field.ambush_reach(unit) + enemy.stride(field.values()) * style.watch;
                enemy.arm != Arm::Guns
                    && unit.body.might_bear_on(&enemy.body, reach)
                    && !field.is_in_contact(enemy)
                    && field.line_of_sight(unit, enemy, reach).is_some()
            };
            let furthest = field.ambush_reach(unit) + field.longest_stride() * style.watch;
            field.near(unit.side.enemy(), &unit.body, furthest).find(is_coming)?;
            Some((unit.id, worth(unit) - self.readiness(unit))).filter(|&(_, gain)| gain > 0.0)
        };
        self.propose(Deed::Ambush, ready.filter_map(gain), None).filter(|it| it.worth > to_beat)
    }

    /// The best rally, from where he is or from beside the unit that needs it most.
    /// There is none unless it is worth more than `to_beat`.
    pub(super) fn rally(&self, to_beat: f32) -> Option<Proposal> {
        let from = |field: &Field, ride| {
            let able = self
                .units
                .iter()
                .filter(|unit| field.has_authority(field.leader(self.leader.id), unit));
            let gains = able.filter(|unit| field.rally_of(unit).is_ok()).map(|unit| {
                (unit.id, gain_by_rallying(field, unit, &self.brief.style) - self.readiness(unit))
            });
            self.propose(Deed::Rally, gains.filter(|&(_, gain)| gain > 0.0), ride)
        };
        let needs = self
            .units
            .iter()
            .map(|unit| (unit, gain_by_rallying(self.field, unit, &self.brief.style)));
        let needs: Vec<_> = needs.filter(|&(_, gain)| gain > 0.0).collect();
        let is_hopeful = needs.iter().any(|&(_, gain)| gain > to_beat);
        let (neediest, _) = needs.into_iter().most_by(|&(_, gain)| gain).filter(|_| is_hopeful)?;
        let ridden = self.field.check_rider(self.leader.id).ok().and_then(|()| {
            let reach = self.field.values().rally_reach.inches();
            let to = neediest.body.centre() - neediest.body.pose().facing * reach * 0.9;
            let mut after = self.field.clone();
            after.ride_towards(
                self.leader.id,
                Some(to).filter(|&to| after.setup.ground.bears_rider(to))?,
            )?;
            from(&after, Some(to))
        });
        from(self.field, None)
            .into_iter()
            .chain(ridden)
            .filter(|it| it.worth > to_beat)
            .most_by(|it| it.worth)
    }
}

/// A point won back, against what a failure throws away. A scratch is not worth the risk.
pub fn gain_by_rallying(field: &Field, unit: &Regiment, style: &Style) -> f32 {
    let (values, lost) = (field.values(), unit.troops.maximum - unit.troops.cohesion);
    if lost == 0 || lost == 1 && unit.troops.cohesion > values.routs_at + 3 {
        return 0.0;
    }
    let succeeds = Odds::on_two_d6(|total| total >= values.rally_on).fraction();
    let turns_left = f32::from(field.setup.victory.turn_limit - field.turn);
    succeeds * worth::of_a_point(field, unit) * style.rallying
        - (1.0 - succeeds) * style.forgone * f32::from(lost).min(turns_left)
}
