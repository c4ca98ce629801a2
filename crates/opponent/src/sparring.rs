//! Sparring partners, who play as people do when they try to break a game. Each has one trick, which
//! he sets his commands as tasks. The colonel's rules of thumb do the rest.

use galloper_core::{
    chance::Dice,
    table::{Arm, CommandId, Inches, Point, Ranking, Side, mean},
    umpire::View,
};
use serde::{Deserialize, Serialize};

use crate::{
    Doctrine, Task,
    brief::{Brief, Tasks},
    doctrine::Style,
    outlook::{Force, Outlook},
};

/// A trick that has not come off by this share of the battle is given up for the objectives.
const PATIENCE: f32 = 0.65;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Partner {
    Sitter,
    Rusher,
    Flanker,
    Baiter,
    Hunter,
    Gatekeeper,
    Snatcher,
}

impl Partner {
    pub const ALL: [Self; 7] = [
        Self::Sitter,
        Self::Rusher,
        Self::Flanker,
        Self::Baiter,
        Self::Hunter,
        Self::Gatekeeper,
        Self::Snatcher,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Sitter => "sitter",
            Self::Rusher => "rusher",
            Self::Flanker => "flanker",
            Self::Baiter => "baiter",
            Self::Hunter => "hunter",
            Self::Gatekeeper => "gatekeeper",
            Self::Snatcher => "snatcher",
        }
    }

    pub(crate) fn answer<R: Doctrine>(
        self,
        view: &View<R>,
        side: Side,
        notes: &mut R::Notes,
        dice: &mut Dice,
    ) -> R::Answer {
        let tasks = &self.tasks(&Outlook { view, side });
        let is_bold = matches!(self, Self::Rusher | Self::Flanker | Self::Hunter);
        let style = if is_bold { R::Style::COLONEL.bolder() } else { R::Style::COLONEL };
        R::answer(view, Brief { style, tasks, ..Brief::colonels(side) }, notes, dice)
    }

    /// None, where the table gives his trick no scope.
    pub(crate) fn tasks<R: Doctrine>(self, outlook: &Outlook<R>) -> Tasks {
        let is_late = outlook.lateness() > PATIENCE && !outlook.is_winning();
        let tasks = match self {
            Self::Flanker | Self::Baiter | Self::Hunter if is_late => None,
            Self::Sitter => outlook.is_winning().then(|| outlook.each(stand)),
            Self::Rusher => outlook.rush(),
            Self::Flanker => outlook.outflank(),
            Self::Baiter => outlook.bait(),
            Self::Hunter => outlook.hunt(),
            Self::Gatekeeper => outlook.keep_the_gate(),
            Self::Snatcher => Some(outlook.snatch()),
        };
        let settled = |(id, task): (CommandId, Task)| (id, task.settled(&outlook.view.setup));
        tasks.into_iter().flatten().map(settled).collect()
    }
}

fn stand(force: Force) -> Task {
    Task::Ground(force.at)
}

impl<R: Doctrine> Outlook<'_, R> {
    fn each(&self, task: impl Fn(Force) -> Task) -> Tasks {
        self.forces(self.side).map(|force| (force.id, task(force))).collect()
    }

    /// For those that are still to come on, too.
    fn all(&self, task: Task) -> Tasks {
        let commands = self.view.forces.of(self.side).filter(|it| it.whereabouts.in_play());
        commands.map(|command| (command.id, task)).collect()
    }

    fn middle(&self, side: Side) -> Option<Point> {
        mean(self.forces(side).map(|force| force.at))
    }

    /// Everything goes for the place that is worth most for the distance.
    fn rush(&self) -> Option<Tasks> {
        const A_FAIR_MARCH: Inches = Inches(24.0);
        let from = self.middle(self.side).unwrap_or(self.view.setup.ground.size() / 2.0);
        let wanted = self.prizes().filter(|it| !it.is_ours);
        let best = wanted.most_by(|it| it.weight / (self.way(from, it.at) + A_FAIR_MARCH).0)?;
        Some(self.all(Task::Ground(best.at)))
    }

    /// Everything goes for the end of the enemy's line that it is nearer to.
    fn outflank(&self) -> Option<Tasks> {
        let (ours, theirs) = (self.middle(self.side)?, self.middle(self.side.enemy())?);
        let across = self.view.setup.armies[self.side].baseline.inward().perp();
        let outward = across * (ours - theirs).dot(across).signum();
        let end = self.forces(self.side.enemy()).most_by(|it| it.at.dot(outward))?;
        Some(self.all(Task::Engage(end.id)))
    }

    /// The smallest command shows itself, and runs back to the rest when the enemy comes. They wait
    /// until he is on them.
    fn bait(&self) -> Option<Tasks> {
        let bait = self.forces(self.side).min_by_key(|it| it.stands)?;
        let home = mean(self.forces(self.side).filter(|it| it.id != bait.id).map(|it| it.at))?;
        let nearest = |to: Point| self.forces(self.side.enemy()).least_by(|it| it.at.distance(to));
        let reach = R::a_turns_march(&self.view.setup.values) * 2.0;
        let is_near = |to| nearest(to).is_some_and(|it| Inches::between(it.at, to) < reach);
        let lure =
            if is_near(bait.at) { Task::Ground(home) } else { Task::Engage(nearest(bait.at)?.id) };
        (!is_near(home)).then(|| self.each(|it| if it.id == bait.id { lure } else { stand(it) }))
    }

    fn hunt(&self) -> Option<Tasks> {
        let general = self.view.forces.commander(self.side.enemy())?.rider?;
        Some(self.all(Task::Ground(general.at)))
    }

    /// The smallest command that has guns stands at its own end of the crossing that the enemy is
    /// nearest to or, with no river, on the objective.
    fn keep_the_gate(&self) -> Option<Tasks> {
        const CLEAR_OF_THE_BANK: f32 = 4.0;
        let has_guns = |force: &Force| {
            let mut units = self.view.setup.command(force.id).units.iter();
            units.any(|unit| unit.arm == Arm::Guns)
        };
        let keeper = self.forces(self.side).min_by_key(|it| (!has_guns(it), it.stands))?;
        let (ground, enemy) = (&self.view.setup.ground, self.middle(self.side.enemy())?);
        let ends = ground.crossings().map(|(_, at)| at.move_towards(keeper.at, CLEAR_OF_THE_BANK));
        let ends = ends.filter(|&at| ground.river_between(enemy, at));
        let held = self.prizes().filter(|it| it.is_ours).map(|it| it.at);
        let distance = |at: &Point| at.distance(enemy);
        let gate = ends.least_by(distance).or_else(|| held.least_by(distance))?;
        Some(Tasks::from([(keeper.id, Task::Ground(gate))]))
    }

    /// Each command waits, and sets out for the nearest prize when there is just time to take it.
    fn snatch(&self) -> Tasks {
        let is_held = |at| self.prizes().any(|it| it.is_ours && it.at.distance(at) < 4.0);
        self.each(|force| match self.next_prize(force.at).filter(|_| !is_held(force.at)) {
            Some(prize) if self.is_time_to_march(force.at, prize.at) => Task::Ground(prize.at),
            _ => stand(force),
        })
    }
}
