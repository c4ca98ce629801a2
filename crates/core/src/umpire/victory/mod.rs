//! Who has won, and how each side's goal stands until then.

mod defeat;
mod degree;
mod telling;
#[cfg(test)]
mod tests;

use bevy_ecs::resource::Resource;
use serde::{Deserialize, Serialize};

pub use self::{
    defeat::{Defeat, DefeatRules},
    degree::{Degree, Honours, Standing},
};
use super::{Holders, Losses, Objective};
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
    /// An army is broken if this share of its strength is lost or beaten as a turn ends.
    pub break_at: Option<Percent>,
    pub turn_limit: u16,
    /// Who wins if nothing else decides it. `None` is a draw.
    pub otherwise: Option<Side>,
    pub defeat: DefeatRules,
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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub honours: Option<Honours>,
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
    /// The same, where the shares count those in beaten commands too.
    GaveUp(PerSide<Percent>),
    /// The objective with this index was cleared and held.
    Seized(usize),
    /// The loser has no officer left.
    Leaderless,
    /// The loser has no troops left, and none to come.
    NoTroops,
    /// Both sides have done what wins the battle, at the same moment.
    BothWon,
}

/// How things stand as a phase ends.
pub(super) struct Situation<'a> {
    /// Where each command is.
    pub commands: &'a [(Side, Whereabouts)],
    /// Whether each side has a unit on the table, or one still to come.
    pub has_troops: PerSide<bool>,
    pub losses: PerSide<Losses>,
    pub is_leaderless: PerSide<bool>,
    pub holders: &'a Holders,
    /// Armies break only as a turn ends.
    pub is_turn_over: bool,
    pub is_out_of_time: bool,
}

#[derive(Resource, Clone, Copy, Debug, Default)]
pub(super) struct Outcome(pub Option<Verdict>);

impl Verdict {
    fn new(winner: Option<Side>, reason: Reason) -> Self {
        Self { winner, reason, honours: None }
    }
}

impl Reason {
    /// Whether the loser's army is no longer on the field, or is flying from it.
    pub fn is_a_rout(self) -> bool {
        matches!(self, Self::Broken(_) | Self::GaveUp(_) | Self::Leaderless | Self::NoTroops)
    }
}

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

    fn is_reached(&self, all: &[(Side, Whereabouts)]) -> bool {
        let (done, needed) = self.progress(all);
        done >= needed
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

    /// With this one. Before the first, they are all still to come.
    pub fn turns_left(&self, turn: u16) -> u16 {
        (self.turn_limit + 1).saturating_sub(turn.max(1))
    }

    /// Whether the worth of the objectives can decide it.
    pub fn is_on_points(&self) -> bool {
        self.objectives.iter().any(|objective| objective.worth > 0)
    }

    /// Each test is put to both sides at once, so nothing depends on the order of the scenario's
    /// file.
    pub(super) fn judge(&self, now: &Situation) -> Option<Verdict> {
        self.won_outright(now)
            .or_else(|| wiped_out(now))
            .or_else(|| self.broken(now))
            .or_else(|| self.won_on_points(now))
            .or_else(|| self.undecided(now))
    }

    /// By a goal, or by an objective that wins the battle.
    fn won_outright(&self, now: &Situation) -> Option<Verdict> {
        let feat = |side| {
            let is_reached = |goal: &Goal| goal.side() == side && goal.is_reached(now.commands);
            let is_seized = |(objective, holder): (&Objective, Option<Side>)| {
                holder == Some(side) && objective.wins_for == Some(side)
            };
            let seized = now.holders.of(&self.objectives).position(is_seized).map(Reason::Seized);
            seized.or(self.goals.iter().position(is_reached).map(Reason::Goal))
        };
        match Side::BOTH.map(feat) {
            [None, None] => None,
            [Some(reason), None] => Some(Verdict::new(Some(Side::One), reason)),
            [None, Some(reason)] => Some(Verdict::new(Some(Side::Two), reason)),
            [Some(_), Some(_)] => Some(Verdict::new(None, Reason::BothWon)),
        }
    }

    fn broken(&self, now: &Situation) -> Option<Verdict> {
        let out = PerSide(now.losses.0.map(Losses::out_of_the_fight));
        let shares = PerSide(out.0.map(Losses::share));
        let is_spent = |side| self.break_at.is_some_and(|limit| shares[side] >= limit);
        let breaks = |side| is_spent(side) || now.is_leaderless[side];
        if !now.is_turn_over || !Side::BOTH.into_iter().any(breaks) {
            return None;
        }
        let winner = survivor(PerSide::from_fn(breaks), out);
        let by_losses = Side::BOTH.into_iter().any(|side| Some(side) != winner && is_spent(side));
        let reason = match by_losses {
            true if out == now.losses => Reason::Broken(shares),
            true => Reason::GaveUp(shares),
            false => Reason::Leaderless,
        };
        Some(Verdict::new(winner, reason))
    }

    fn won_on_points(&self, now: &Situation) -> Option<Verdict> {
        let points = now.holders.points(&self.objectives);
        let leader = now.holders.leader(&self.objectives)?;
        let verdict = Verdict::new(Some(leader), Reason::Objectives(points));
        now.is_out_of_time.then_some(verdict)
    }

    /// The scenario's own result, once time has run out or nothing is left to play for.
    fn undecided(&self, now: &Situation) -> Option<Verdict> {
        let is_hopeless = !self.goals.is_empty()
            && self.objectives.is_empty()
            && !self.goals.iter().any(|goal| goal.is_in_reach(now.commands));
        let reason = if now.is_out_of_time { Reason::TurnLimit } else { Reason::OutOfReach };
        (now.is_out_of_time || is_hopeless).then_some(Verdict::new(self.otherwise, reason))
    }
}

fn wiped_out(now: &Situation) -> Option<Verdict> {
    let is_beaten = PerSide::from_fn(|side| !now.has_troops[side]);
    let verdict = Verdict::new(survivor(is_beaten, now.losses), Reason::NoTroops);
    is_beaten.0.contains(&true).then_some(verdict)
}

/// The side that is not beaten or, if both are, the one that has lost the smaller share.
fn survivor(is_beaten: PerSide<bool>, losses: PerSide<Losses>) -> Option<Side> {
    Side::BOTH.into_iter().find(|&side| {
        let has_lost_less = losses[side].are_lighter_than(losses[side.enemy()]);
        is_beaten[side.enemy()] && (!is_beaten[side] || has_lost_less)
    })
}
