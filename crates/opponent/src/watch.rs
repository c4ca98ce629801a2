//! Noticing that a command is stuck, and finding it another way on.
//!
//! Rules of thumb look at one move at a time, so they would have a brigade queue at a bridge that is
//! held, or stare at the enemy from out of range, until nightfall.

use std::collections::BTreeMap;

use galloper_core::{
    table::{Arm, Base, CommandId, Inches, Point, Ranking, Side, compass},
    umpire::{Muster, View},
};
use serde::{Deserialize, Serialize};

use crate::{
    Doctrine, Task,
    brief::Tasks,
    marshal::strength,
    outlook::{Force, Outlook},
};

/// A command is stuck once it has been in one place for so many turns, if its side is not winning.
const PATIENCE: u16 = 3;

/// As a share of a turn's march: how far it must go to be in another place.
const HEADWAY: f32 = 0.6;

/// In turns' marches: how near to a crossing or an objective it is when it is at it.
const AT_HAND: f32 = 1.5;

/// Where each of a side's commands has got to.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Watch {
    /// That in which they were last looked at.
    turn: u16,
    halts: BTreeMap<CommandId, Halt>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Halt {
    at: Point,
    since: u16,
    /// The strength of the enemy about it and its own, which change while there is any fighting.
    strengths: f32,
    /// Where it has been sent for being stuck.
    way_on: Option<Point>,
}

impl Watch {
    /// Does nothing but once a turn. Brigades that keep to the roads need no watching, since what
    /// bars each road is weighed again for every order.
    pub fn keep<R: Doctrine>(&mut self, view: &View<R>, side: Side) {
        let turn = view.clock.turn;
        if std::mem::replace(&mut self.turn, turn) == turn
            || view.setup.rules.muster == Muster::ByRoad
        {
            return;
        }
        let (outlook, march) = (Outlook { view, side }, R::a_turns_march(&view.setup.values));
        let halt = |force: Force| {
            let fresh = Halt {
                at: force.at,
                since: turn,
                strengths: outlook.strengths_about(force),
                way_on: None,
            };
            let Some(&last) = self.halts.get(&force.id) else { return fresh };
            let is_ahead = |&place: &Point| Inches::between(force.at, place) > march * HEADWAY;
            let way_on = last.way_on.filter(is_ahead);
            if is_ahead(&last.at) {
                return Halt { way_on, ..fresh };
            }
            let is_stuck = turn.saturating_sub(last.since) >= PATIENCE;
            Halt {
                strengths: fresh.strengths,
                way_on: if is_stuck {
                    outlook.way_on(force, fresh.strengths == last.strengths)
                } else {
                    way_on
                },
                ..last
            }
        };
        let watched = outlook.forces(side).filter(|_| !outlook.is_winning());
        self.halts = watched.map(|force| (force.id, halt(force))).collect();
    }

    /// For those that have been stuck.
    pub fn tasks(&self) -> Tasks {
        self.halts.iter().filter_map(|(&id, it)| Some((id, Task::Ground(it.way_on?)))).collect()
    }
}

impl<R: Doctrine> Outlook<'_, R> {
    fn strengths_about(&self, force: Force) -> f32 {
        const IN_RANGE: Inches = Inches(30.0);
        let (forces, setup) = (&self.view.forces, &self.view.setup);
        let is_near = |base: Base| Inches::between(base.centre, force.at) < IN_RANGE;
        let enemies =
            forces.of(self.side.enemy()).filter(|it| it.bases().next().is_some_and(is_near));
        enemies.chain(forces.command(force.id)).map(|it| strength(it, setup)).sum()
    }

    /// Another crossing, if there is time to go by it. Otherwise the place that has to be taken, if
    /// it `is_idle` and there is no time to lose. `None` for guns, and for a command that is at an
    /// objective already.
    fn way_on(&self, force: Force, is_idle: bool) -> Option<Point> {
        let at_hand = R::a_turns_march(&self.view.setup.values) * AT_HAND;
        let is_posted = self.prizes().any(|it| self.way(force.at, it.at) < at_hand);
        let mut units = self.view.forces.command(force.id)?.units.iter();
        let is_free = !is_posted && units.any(|unit| unit.arm != Arm::Guns);
        let prize = self.next_prize(force.at).filter(|_| is_free)?.at;
        let straight_on = is_idle && self.is_time_to_march(force.at, prize);
        self.other_crossing(force.at, prize).or(straight_on.then_some(prize))
    }

    /// For troops who are held up at one crossing, their own end of the next best.
    fn other_crossing(&self, from: Point, to: Point) -> Option<Point> {
        const CLEAR_OF_THE_BANK: Inches = Inches(4.0);
        let (ground, march) = (&self.view.setup.ground, R::a_turns_march(&self.view.setup.values));
        let crossings =
            ground.crossings().map(|(_, at)| at).filter(|_| ground.river_between(from, to));
        let by = |at: Point| Inches::between(from, at) + Inches::between(at, to);
        let mut crossings = crossings.least_first(|&at| by(at).0);
        crossings
            .next()
            .filter(|&held| Inches::between(from, held) < march * AT_HAND + CLEAR_OF_THE_BANK)?;
        let other = crossings.next().filter(|&other| by(other) / march < self.turns_left())?;
        let ends = compass(8).map(|way| other + way * CLEAR_OF_THE_BANK);
        let dry = ends.filter(|&end| ground.bears_rider(end) && ground.river_between(end, to));
        dry.least_by(|end| end.distance(from))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use galloper_core::{
        chance::Seed,
        umpire::{Battle, Viewer},
    };
    use galloper_rules::KillerBeads;
    use galloper_scenario::Source;

    use super::*;

    /// Where a command that stands still at a place is first sent, and in which turn. The farm is
    /// beyond a river, which has a ford on the way to it and another far to the east.
    fn sent_from(place: (u8, u8), turns: u16, holder: &str) -> Option<(u16, Point)> {
        let army = |name: &str, edge: &str, at: (u8, u8)| {
            format!(
                r#"(name: "{name}", colour: (40, 70, {}), baseline: {edge},
                commander: (name: "{name} general", at: {at:?}), commands: [(name: "{name} van",
                place: (at: {at:?}), units: [(name: "{name} foot", arm: Foot, stands: 4)])])"#,
                at.1 * 4
            )
        };
        let text = format!(
            r#"(format: 1, rules: "killer-beads", title: "Two Fords", table: (56, 60), first: "Ours",
            victory: (turns: {turns}, objectives: [(name: "The farm", at: (12, 50))], otherwise: {holder}),
            sides: [{}, {}], terrain: [River(width: 2.5, course: [(0, 30), (56, 30)]),
            Ford(at: (12, 30)), Ford(at: (44, 30))])"#,
            army("Ours", "South", place),
            army("Theirs", "North", (20, 56)),
        );
        let setup = Source::new("fords.ron", text).set_up_under::<KillerBeads>(&[]).unwrap();
        let (mut battle, mut watch) = (Battle::new(Arc::new(setup), Seed(1)), Watch::default());
        (1..=turns).find_map(|turn| {
            let mut snapshot = battle.snapshot();
            snapshot.clock.turn = turn;
            battle.restore(snapshot).unwrap();
            watch.keep(&battle.view(Viewer::Side(Side::One)), Side::One);
            watch.halts.values().find_map(|halt| Some((turn, halt.way_on?)))
        })
    }

    #[test]
    fn one_that_is_held_up_at_a_ford_is_sent_to_its_own_end_of_the_next() {
        let (turn, place) = sent_from((12, 24), 30, "Draw").unwrap();
        assert_eq!((turn, place.round()), (4, Point::new(41.0, 27.0)));
    }

    #[test]
    fn with_no_time_to_go_round_it_is_sent_straight_on() {
        assert_eq!(sent_from((12, 24), 7, "Draw"), Some((4, Point::new(12.0, 50.0))));
    }

    #[test]
    fn one_that_hangs_back_is_left_until_it_must_march() {
        let (turn, place) = sent_from((12, 4), 30, "Draw").unwrap();
        assert!((15..26).contains(&turn) && place == Point::new(12.0, 50.0), "{turn}, {place}");
    }

    #[test]
    fn nobody_is_stuck_on_a_side_that_wins_by_waiting() {
        assert_eq!(sent_from((12, 24), 30, r#"Wins("Ours")"#), None);
    }
}
