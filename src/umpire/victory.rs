//! Who has won, and how each side's goal stands until then.

use bevy_ecs::resource::Resource;
use serde::{Deserialize, Serialize};

use super::{Holders, Losses, Objective, Rules, Setup, Telling};
use crate::{
    chance::Percent,
    table::{Junction, PerSide, Side, Whereabouts},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Victory {
    /// The first side to reach a goal of its own wins.
    pub goals: Vec<Goal>,
    /// When time runs out, the side whose objectives are worth more wins.
    pub objectives: Vec<Objective>,
    /// An army that has lost this share of its strength at the end of a turn is broken.
    pub break_at: Option<Percent>,
    pub turn_limit: u16,
    /// Who wins if nothing else decides it. `None` is a draw.
    pub otherwise: Option<Side>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Goal {
    /// March so many commands off the table at any of these junctions.
    Exit { side: Side, commands: usize, by: Vec<Junction> },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Verdict {
    pub winner: Option<Side>,
    pub reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reason {
    /// The goal with this index was reached.
    Goal(usize),
    /// No goal can be reached any more.
    OutOfReach,
    TurnLimit,
    /// Time ran out with each side holding objectives worth so much.
    Objectives(PerSide<u32>),
    /// An army broke, with each side having lost this share.
    Broken(PerSide<Percent>),
    /// The objective with this index was cleared and held.
    Seized(usize),
    /// The loser has no officer left.
    Leaderless,
}

#[derive(Resource, Clone, Copy, Debug, Default)]
pub(super) struct Outcome(pub Option<Verdict>);

impl Goal {
    pub fn side(&self) -> Side {
        let Self::Exit { side, .. } = self;
        *side
    }

    /// How much of the goal is done, and how much it asks for.
    pub fn progress(&self, all: &[(Side, Whereabouts)]) -> (usize, usize) {
        let Self::Exit { side, commands, by } = self;
        let out = |place: Whereabouts| matches!(place, Whereabouts::Exited(at) if by.contains(&at));
        (all.iter().filter(|&&(of, place)| of == *side && out(place)).count(), *commands)
    }

    fn is_in_reach(&self, all: &[(Side, Whereabouts)]) -> bool {
        let (done, needed) = self.progress(all);
        let left = all.iter().filter(|(side, place)| *side == self.side() && place.in_play());
        done + left.count() >= needed
    }

    /// The goal as an instruction to the side that has it.
    pub fn wording(&self) -> String {
        let Self::Exit { commands, by, .. } = self;
        let mut roads: Vec<String> = by.iter().map(Junction::to_string).collect();
        let last = roads.pop().unwrap_or_default();
        let roads = if roads.is_empty() { last } else { format!("{} or {last}", roads.join(", ")) };
        let plural = if *commands == 1 { "" } else { "s" };
        format!("march {commands} brigade{plural} off at junction {roads}")
    }
}

impl Victory {
    /// The share of the battle that is gone.
    pub fn lateness(&self, turn: u16) -> f32 {
        f32::from(turn) / f32::from(self.turn_limit)
    }

    /// Whether the worth of the objectives can decide it.
    pub fn is_on_points(&self) -> bool {
        self.objectives.iter().any(|objective| objective.worth > 0)
    }

    /// Judges the battle at the end of a turn, on any objective that wins it outright, then on
    /// losses, and then on the worth of the objectives.
    pub(super) fn reckon(
        &self,
        losses: PerSide<Losses>,
        is_leaderless: PerSide<bool>,
        holders: &Holders,
        out_of_time: bool,
    ) -> Option<Verdict> {
        let mut held = holders.of(&self.objectives);
        let seized = held.position(|(place, holder)| holder.is_some() && holder == place.wins_for);
        if let Some(index) = seized {
            return Some(Verdict { winner: holders.0[index], reason: Reason::Seized(index) });
        }
        let shares = PerSide(losses.0.map(Losses::share));
        let points = holders.points(&self.objectives);
        let side = |leads: &dyn Fn(Side) -> bool| Side::BOTH.into_iter().find(|&side| leads(side));
        let is_spent = |side| self.break_at.is_some_and(|limit| shares[side] >= limit);
        let breaks = |side| is_spent(side) || is_leaderless[side];
        if let Some(broken) = side(&breaks) {
            let has_lost_less = |side: Side| losses[side].are_lighter_than(losses[side.enemy()]);
            let winner =
                if breaks(broken.enemy()) { side(&has_lost_less) } else { Some(broken.enemy()) };
            let by_losses = is_spent(winner.map_or(broken, Side::enemy));
            let reason = if by_losses { Reason::Broken(shares) } else { Reason::Leaderless };
            return Some(Verdict { winner, reason });
        }
        let winner = side(&|side| points[side] > points[side.enemy()]).filter(|_| out_of_time);
        winner.map(|_| Verdict { winner, reason: Reason::Objectives(points) })
    }

    /// Judges the battle at the end of a phase. `out_of_time` is the end of the last turn.
    pub(super) fn judge(&self, all: &[(Side, Whereabouts)], out_of_time: bool) -> Option<Verdict> {
        let reached = |goal: &Goal| {
            let (done, needed) = goal.progress(all);
            done >= needed
        };
        if let Some(index) = self.goals.iter().position(reached) {
            let winner = Some(self.goals[index].side());
            return Some(Verdict { winner, reason: Reason::Goal(index) });
        }
        let hopeless = !self.goals.is_empty() && !self.goals.iter().any(|g| g.is_in_reach(all));
        let reason = if out_of_time { Reason::TurnLimit } else { Reason::OutOfReach };
        (out_of_time || hopeless).then_some(Verdict { winner: self.otherwise, reason })
    }
}

impl Verdict {
    pub fn tell<R: Rules>(&self, setup: &Setup<R>) -> Telling {
        let winner = self.winner.map(|side| setup.armies[side].name.as_str());
        let headline = winner.map_or("A draw".to_owned(), |name| format!("{name} victory"));
        let victor = self.winner.unwrap_or(Side::One);
        let (turn, last) = (R::TURN_IS, setup.victory.turn_limit);
        let reason = match (self.reason, &setup.victory.goals[..]) {
            (Reason::Goal(index), goals) => {
                format!("They had to {}, and did", goals[index].wording())
            }
            (Reason::OutOfReach, [goal]) => {
                let name = &setup.armies[goal.side()].name;
                format!("The {name} have too few troops left to {}", goal.wording())
            }
            (Reason::OutOfReach, _) => "Too few troops are left to reach any goal".to_owned(),
            (Reason::Seized(index), _) => {
                format!("They have cleared {}, and hold it", setup.victory.objectives[index].name)
            }
            (Reason::Objectives(points), _) => format!(
                "After {turn} {last} they hold objectives worth {}, against {}",
                points[victor],
                points[victor.enemy()]
            ),
            (Reason::Broken(lost), _) if self.winner.is_none() => format!(
                "Both armies have broken, with {} of their {}",
                lost[victor],
                R::STRENGTH.lost()
            ),
            (Reason::Broken(lost), _) => format!(
                "The {} army has broken, with {} of its {}, against {}",
                setup.armies[victor.enemy()].name,
                lost[victor.enemy()],
                R::STRENGTH.lost(),
                lost[victor]
            ),
            (Reason::Leaderless, _) if self.winner.is_none() => {
                "Both armies have broken".to_owned()
            }
            (Reason::Leaderless, _) => {
                format!("The {} army has no commander left", setup.armies[victor.enemy()].name)
            }
            (Reason::TurnLimit, _) => format!("Time ran out after {turn} {last}"),
        };
        Telling::new("table.victory", headline).because(reason).result(winner.unwrap_or("draw"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Whereabouts::{Destroyed, Exited, OnTable};

    fn judge(places: [Whereabouts; 3], out_of_time: bool) -> Option<(Option<Side>, Reason)> {
        let goal = Goal::Exit { side: Side::One, commands: 2, by: vec![Junction(9)] };
        let victory = Victory {
            goals: vec![goal],
            objectives: Vec::new(),
            break_at: None,
            turn_limit: 16,
            otherwise: Some(Side::Two),
        };
        let verdict = victory.judge(&places.map(|place| (Side::One, place)), out_of_time)?;
        Some((verdict.winner, verdict.reason))
    }

    const OUT: Whereabouts = Exited(Junction(9));

    #[test]
    fn enough_exits_win_even_on_the_last_turn() {
        assert_eq!(judge([OUT, OnTable, OnTable], false), None);
        assert_eq!(judge([OUT, OUT, OnTable], true), Some((Some(Side::One), Reason::Goal(0))));
    }

    #[test]
    fn leaving_by_the_wrong_road_counts_for_nothing() {
        let lost = Some((Some(Side::Two), Reason::OutOfReach));
        assert_eq!(judge([OUT, Exited(Junction(1)), Destroyed], false), lost);
    }

    #[test]
    fn the_turn_limit_gives_the_stated_result() {
        assert_eq!(
            judge([OUT, OnTable, OnTable], true),
            Some((Some(Side::Two), Reason::TurnLimit))
        );
    }
}
