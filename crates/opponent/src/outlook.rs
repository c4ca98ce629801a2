//! How a battle stands for one side against the clock: who would win if it ended now, what there is
//! to take, and how long the march to it would be.

use galloper_core::{
    table::{Command, CommandId, Inches, Piece, Point, Ranking, Side},
    umpire::{Goal, Objective, View},
};

use crate::Doctrine;

pub struct Outlook<'a, R: Doctrine> {
    pub view: &'a View<R>,
    pub side: Side,
}

/// A command that is on the table, and still in the fight.
#[derive(Clone, Copy)]
pub struct Force {
    pub id: CommandId,
    pub at: Point,
    pub stands: usize,
}

/// A place that counts in the verdict.
#[derive(Clone, Copy)]
pub struct Prize {
    pub at: Point,
    pub weight: f32,
    pub is_ours: bool,
}

impl<R: Doctrine> Outlook<'_, R> {
    /// Whether it would win if time ran out now.
    pub fn is_winning(&self) -> bool {
        let victory = &self.view.setup.victory;
        self.view.holders.leader(&victory.objectives).or(victory.otherwise) == Some(self.side)
    }

    /// The share of the battle that is gone.
    pub fn lateness(&self) -> f32 {
        self.view.setup.victory.lateness(self.view.clock.turn)
    }

    /// With this one.
    pub fn turns_left(&self) -> f32 {
        self.view.setup.victory.turns_left(self.view.clock.turn).into()
    }

    /// The objectives, and the side's own ways off the table.
    pub fn prizes(&self) -> impl Iterator<Item = Prize> {
        let (setup, side) = (&self.view.setup, self.side);
        let objectives = self.view.holders.of(&setup.victory.objectives);
        let objectives = objectives.map(move |(it, holder)| Prize {
            at: it.at,
            weight: it.weight(),
            is_ours: holder == Some(side),
        });
        let goals = setup.victory.goals.iter().filter(move |goal| goal.side() == side);
        let exits = goals.flat_map(|Goal::Exit { by, .. }| by);
        let exits = exits.filter_map(|&junction| setup.ground.roads().place_of(junction));
        objectives.chain(exits.map(|at| Prize { at, weight: Objective::DECISIVE, is_ours: false }))
    }

    pub fn forces(&self, side: Side) -> impl Iterator<Item = Force> {
        let force = |command: &Command<R>| {
            let (id, stands) = (command.id, command.bases().count());
            let at = self.view.forces.place_of(Piece::Command(id))?;
            (stands > 0 && !command.resolve.is_beaten()).then_some(Force { id, at, stands })
        };
        self.view.forces.of(side).filter_map(force)
    }

    /// By a bridge or a ford, if it must be.
    pub fn way(&self, from: Point, to: Point) -> Inches {
        Inches::between(from, to) + self.view.setup.ground.detour(from, to)
    }

    /// The nearest place that the side has still to take.
    pub fn next_prize(&self, from: Point) -> Option<Prize> {
        self.prizes().filter(|it| !it.is_ours).least_by(|it| self.way(from, it.at))
    }

    /// Whether foot must set out now, if they are to take a place before the end.
    pub fn is_time_to_march(&self, from: Point, to: Point) -> bool {
        /// What forming column, queuing and bad going add to a march, and the turns for a fight.
        const FRICTION: f32 = 1.4;
        const TO_TAKE_IT: f32 = 1.5;
        let march = self.way(from, to) / R::a_turns_march(&self.view.setup.values);
        self.turns_left() < march * FRICTION + TO_TAKE_IT
    }

    /// Whether it has no time to spare for even the nearest place that it has still to take.
    pub fn is_short_of_time(&self) -> bool {
        let march = |force: Force| Some((force.at, self.next_prize(force.at)?.at));
        let shortest = self.forces(self.side).filter_map(march).least_by(|it| self.way(it.0, it.1));
        shortest.is_some_and(|(from, to)| self.is_time_to_march(from, to))
    }
}
