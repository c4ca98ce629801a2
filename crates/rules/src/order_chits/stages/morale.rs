//! Morale tests, routs and rallies.

use std::collections::VecDeque;

use bevy_math::Vec2;
use galloper_core::{
    chance::Odds,
    table::{Body, Inches, Point, RIDER_RADIUS, Recoil, UnitId},
};
use serde::{Deserialize, Serialize};

use crate::order_chits::{
    Chit, Duty, Event, Field, Formation, LiveField, Morale, Regiment, Shows, Umpire, Values,
    event::{Retreat, Who},
    regiment::FIGURES_A_STAND,
};

/// Why a unit tests.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cause {
    LostStand,
    LostCharge,
    FriendRouted,
    LeaderFell,
    Rally,
}

/// Everything that bears on a morale test but the dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Test {
    pub bmp: u8,
    pub helper: Option<Helper>,
    pub stands_lost: u8,
    pub is_shaken: bool,
    pub is_flanked: bool,
}

/// A leader who lends his benefit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Helper {
    pub who: Who,
    pub benefit: u8,
}

impl Test {
    /// What is taken off the roll, by cause: lost stands, being shaken, and being flanked.
    pub fn penalties(&self, values: &Values) -> [i16; 3] {
        let table = values.morale;
        [
            (self.stands_lost, table.lost_stand),
            (self.is_shaken.into(), table.shaken),
            (self.is_flanked.into(), table.flanked),
        ]
        .map(|(times, each)| i16::from(times) * i16::from(each))
    }

    /// The least 2d6 that passes.
    pub fn needs(&self, values: &Values) -> i16 {
        let benefit = self.helper.map_or(0, |helper| helper.benefit);
        let to_beat = i16::from(self.bmp + values.morale_margin);
        to_beat + 1 + self.penalties(values).iter().sum::<i16>() - i16::from(benefit)
    }

    pub fn passes(&self, two_d6: u8, values: &Values) -> bool {
        i16::from(two_d6) >= self.needs(values)
    }

    pub fn odds(&self, values: &Values) -> Odds {
        Odds::on_two_d6(|roll| self.passes(roll, values))
    }
}

/// Rout and Rally: a test lifts a unit one level, and a routed unit that fails runs.
pub fn rally(mut field: LiveField, mut umpire: Umpire) {
    let unsteady = field.regiments.iter().filter(|regiment| regiment.troops.morale != Morale::Good);
    for unit in unsteady.map(|regiment| regiment.id).collect::<Vec<_>>() {
        if field.test(unit, Cause::Rally, &mut umpire) == Some(Morale::Routed) {
            field.run(unit, &mut umpire);
        }
    }
}

impl Field {
    /// The best benefit among a unit's own leaders within reach. A commander who has sent a
    /// courier cannot lend his, and of equals the junior does, to leave his commander free.
    pub fn helper(&self, regiment: &Regiment) -> Option<Helper> {
        let leaders = self.setup.chain(regiment.command).map(|id| self.leader(id));
        let able = leaders.filter(|leader| {
            let is_near = |at| {
                (regiment.body.distance_to(at) - RIDER_RADIUS).within(self.values().benefit_reach)
            };
            let state = &leader.state;
            leader.at.is_some_and(is_near)
                && state.benefit > 0
                && state.duty != Duty::SentCourier
                && !state.withholds
        });
        let best = able.min_by_key(|leader| std::cmp::Reverse(leader.state.benefit))?;
        Some(Helper { who: self.who(best.id), benefit: best.state.benefit })
    }

    pub(crate) fn lend(&mut self, helper: Option<Helper>) {
        if let Some(Helper { who, .. }) = helper {
            self.leader_mut(who.command).state.duty = Duty::LentBenefit;
        }
    }

    pub fn morale_test(&self, regiment: &Regiment) -> Test {
        let flanks = |enemy: &Regiment| {
            !enemy.is_routed()
                && regiment.body.is_flanked_by(&enemy.body)
                && enemy.body.has_in_arc(regiment.body.centre())
        };
        Test {
            bmp: regiment.bmp(self.values()),
            helper: self.helper(regiment),
            stands_lost: regiment.losses_felt(),
            is_shaken: regiment.troops.morale != Morale::Good,
            is_flanked: self
                .within(regiment.side.enemy(), &regiment.body, self.values().flank_reach)
                .any(flanks),
        }
    }

    /// Rolls one test, and returns the morale that it leaves the unit in.
    fn test(&mut self, unit: UnitId, cause: Cause, umpire: &mut Umpire) -> Option<Morale> {
        let (test, dice) = (self.morale_test(self.regiment(unit)?), umpire.dice.two_d6());
        let passes = test.passes(dice[0] + dice[1], self.values());
        let needs = test.needs(self.values());
        self.lend(test.helper);
        let regiment = self.regiment_mut(unit)?;
        let was = regiment.troops.morale;
        let (now, shows) = match (cause == Cause::Rally, passes, was) {
            (true, true, Morale::Routed) => (Morale::Shaken, Shows::FaceUp(Chit::ConditionalHold)),
            (true, true, _) => (Morale::Good, regiment.troops.shows),
            (false, false, Morale::Good) => (Morale::Shaken, regiment.troops.shows),
            (false, false, _) => (Morale::Routed, Shows::Nothing),
            _ => (was, regiment.troops.shows),
        };
        regiment.troops.morale = now;
        regiment.troops.shows = shows;
        umpire.announce(regiment.side, Event::Tested { unit, cause, test, dice, was, now, needs });
        Some(now)
    }

    /// Tests each unit in turn. One that routs runs at once, and its near friends test too,
    /// though none twice for the same cause.
    pub(crate) fn test_morale(&mut self, tests: Vec<(UnitId, Cause)>, umpire: &mut Umpire) {
        let (mut queue, mut taken) = (VecDeque::from(tests), Vec::new());
        while let Some((unit, cause)) = queue.pop_front() {
            if taken.contains(&(unit, cause)) || self.regiment(unit).is_none_or(Regiment::is_routed)
            {
                continue;
            }
            taken.push((unit, cause));
            if self.test(unit, cause, umpire) == Some(Morale::Routed) {
                queue.extend(self.alarmed_by(unit).map(|friend| (friend, Cause::FriendRouted)));
                self.run(unit, umpire);
            }
        }
    }

    fn alarmed_by(&self, unit: UnitId) -> impl Iterator<Item = UnitId> {
        self.regiment(unit).into_iter().flat_map(move |routed| {
            let near = self.within(routed.side, &routed.body, self.values().panic_reach);
            near.map(|friend| friend.id).filter(move |&friend| friend != unit)
        })
    }

    /// Straight back, unless the nearest enemy is not ahead, and then straight away from him.
    pub fn way_back(&self, regiment: &Regiment) -> Vec2 {
        let (back, centre) = (-regiment.body.pose().facing, regiment.body.centre());
        match self.nearest_enemy(regiment.side, &regiment.body) {
            Some((enemy, _)) if regiment.body.has_in_arc(enemy.body.centre()) => back,
            Some((enemy, _)) => (centre - enemy.body.centre()).normalize_or(back),
            None => -self.forward(regiment.side),
        }
    }

    /// A routed unit runs a full move, bearing towards its own baseline. Unlimbered guns run as a
    /// line does.
    pub(crate) fn run(&mut self, unit: UnitId, umpire: &mut Umpire) {
        let Some(regiment) = self.regiment(unit) else { return };
        let (values, back) = (self.values(), self.way_back(regiment));
        let distance = match regiment.troops.formation {
            Formation::Unlimbered => values.line_move,
            _ => regiment.pace(values).country,
        };
        let way = (back * 1.5 - self.forward(regiment.side)).normalize_or(back);
        self.fall_back(unit, (way, distance), umpire);
    }

    /// Puts a unit where it has fallen back to. A brigadier who was with it goes too.
    fn retire_to(&mut self, unit: UnitId, body: Body) {
        let Some(regiment) = self.regiment(unit) else { return };
        let (command, shift) = (regiment.command, body.centre() - regiment.body.centre());
        let is_with_it = |&at: &Point| {
            let gap = regiment.body.distance_to(at);
            gap.within(self.values().benefit_reach)
                && self.of_command(command).all(|other| other.body.distance_to(at) >= gap)
        };
        let along = self.leader(command).at.filter(is_with_it).map(|at| at + shift);
        if let Some(at) = along.filter(|&at| self.setup.ground.bears_rider(at)) {
            self.leader_mut(command).at = Some(at);
        }
        if let Some(regiment) = self.regiment_mut(unit) {
            regiment.body = body;
        }
    }

    pub(crate) fn fall_back(&mut self, unit: UnitId, flight: (Vec2, Inches), umpire: &mut Umpire) {
        self.break_contact(unit);
        let Some(regiment) = self.regiment(unit) else { return };
        let (side, is_routed) = (regiment.side, regiment.is_routed());
        let recoil = self.recoil(regiment, flight);
        let retreat = Retreat::of(&regiment.body, &recoil);
        umpire.announce(side, Event::FellBack { unit, is_routed, retreat });
        match recoil {
            Recoil::To(body) => self.retire_to(unit, body),
            Recoil::Gone => self.remove(unit),
            Recoil::Trapped => _ = self.lose_figures(unit, FIGURES_A_STAND, umpire),
        }
    }
}
