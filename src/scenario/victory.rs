//! Checks the victory conditions.

use super::{
    armies::Roll,
    fault::Place,
    raw::{Otherwise, RawGoal, RawObjective, RawSide, RawVictory},
};
use crate::{
    table::{Inches, Junction},
    umpire::{Goal, Muster, Objective, Rules, Victory},
};

const MOST_TURNS: u16 = 200;
const MOST_OBJECTIVES: usize = 50;
const USUAL_RADIUS: Inches = Inches(4.0);

impl<'a, R: Rules> Roll<'a, R> {
    pub fn victory(&mut self, raw: &'a RawVictory) -> Option<Victory> {
        let (place, turn_limit, break_at) =
            (Place::of("victory"), raw.turns, raw.break_at.or(R::BREAK_AT));
        let fault = format_args!("a battle lasts from 1 to {MOST_TURNS} turns");
        self.checker.require((1..=MOST_TURNS).contains(&turn_limit), &place.field("turns"), fault);
        let is_share = break_at.is_none_or(|share| (1..=100).contains(&share.0));
        self.checker.require(
            is_share,
            &place.field("break_at"),
            "this is a percentage, from 1 to 100",
        );
        let fault = format_args!("a battle has at most {MOST_OBJECTIVES} objectives");
        self.checker.require(
            raw.objectives.len() <= MOST_OBJECTIVES,
            &place.field("objectives"),
            fault,
        );

        let goals: Vec<Option<Goal>> = (raw.goals.iter().enumerate())
            .map(|(index, goal)| self.goal(goal, &place.field("goals").item(index)))
            .collect();
        let objectives = (raw.objectives.iter().enumerate())
            .map(|(index, raw)| self.objective(raw, &place.field("objectives").item(index)))
            .collect();
        let otherwise = match &raw.otherwise {
            Otherwise::Wins(name) => Some(self.side_named(name, place.field("otherwise"))?),
            Otherwise::Draw => None,
        };
        let goals = goals.into_iter().collect::<Option<_>>()?;
        Some(Victory { goals, objectives, break_at, turn_limit, otherwise })
    }

    fn objective(&mut self, raw: &'a RawObjective, place: &Place) -> Objective {
        let radius = raw.radius.unwrap_or(USUAL_RADIUS);
        let worth = raw.worth.unwrap_or(raw.wins_for.is_none().into());
        let on_table = self.ground.is_none_or(|ground| ground.contains(raw.at));
        self.checker.require(
            on_table,
            &place.field("at"),
            format_args!("{} is off the table", raw.name),
        );
        let fault = "an objective's radius is from 1\" to 24\"";
        self.checker.require((1.0..=24.0).contains(&radius.0), &place.field("radius"), fault);
        self.checker.require(
            raw.worth != Some(0),
            &place.field("worth"),
            "an objective is worth at least 1",
        );
        let [held_at_first, wins_for] = [("held_by", &raw.held_by), ("wins_for", &raw.wins_for)]
            .map(|(field, name)| self.side_named(name.as_ref()?, place.field(field)));
        let fault =
            format_args!("{} is held from the start by the side that it wins for", raw.name);
        let is_open = wins_for.is_none() || wins_for != held_at_first;
        self.checker.require(is_open, &place.field("wins_for"), fault);
        let name = self.name(&raw.name, place);
        Objective { name, at: raw.at, radius, worth, held_at_first, wins_for }
    }

    fn goal(
        &mut self,
        RawGoal::Exit { side, commands, by }: &RawGoal,
        place: &Place,
    ) -> Option<Goal> {
        let fault = format_args!(
            "troops do not march off under {}: use `objectives` or `break_at`",
            R::TITLE
        );
        self.checker.require(R::MUSTER == Muster::ByRoad, place, fault).then_some(())?;
        self.ways_off(by, &place.field("by"));
        let side = self.side_named(side, place.field("side"))?;
        let RawSide { name, entries, commands: have, .. } = self.sides[side];
        let fault =
            format_args!("this must be from 1 to {}, which is all that {name} has", have.len());
        self.checker.require((1..=have.len()).contains(commands), &place.field("commands"), fault);

        let joined =
            |on, off| self.ground.is_none_or(|ground| ground.roads().distance(on, off).is_some());
        let reached = |&exit: &Junction| entries.iter().any(|&entry| joined(entry, exit));
        let fault = format_args!("no road leads to any of these from an entry of {name}");
        let unjudged = by.is_empty() || entries.is_empty();
        let in_reach = unjudged || by.iter().any(reached);
        self.checker.require(in_reach, &place.field("by"), fault);
        Some(Goal::Exit { side, commands: *commands, by: by.clone() })
    }
}
