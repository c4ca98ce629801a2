//! A plan, and the others that the marshal thinks of trying in its place.

use galloper_core::{
    chance::{Dice, Seed, Stream},
    table::{CommandId, Junction, Piece, Point, Ranking, Side},
    umpire::{BattleTypes, Goal, Rules, Setup, View},
};
use serde::{Deserialize, Serialize};

use crate::{
    Doctrine, Task,
    brief::{Brief, Routes, Tasks, by_the_clock},
    doctrine::Style,
    manner::Manners,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Temper {
    #[default]
    Steady,
    Bold,
    Wary,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub temper: Temper,
    /// A command that has none goes where the rules of thumb send it.
    pub tasks: Tasks,
    /// The seed of whatever those rules leave to chance, such as the road for the main effort.
    pub whim: Seed,
    /// What is for one turn only.
    #[serde(default)]
    handling: Option<Handling>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Handling {
    turn: u16,
    manners: Manners,
    routes: Routes,
}

impl Plan {
    pub fn with(mut self, tasks: &Tasks) -> Self {
        self.tasks.extend(tasks);
        self
    }

    pub(super) fn without(mut self, tasks: &Tasks) -> Self {
        self.tasks.retain(|id, _| !tasks.contains_key(id));
        self
    }

    pub(super) fn fresh(whim: Seed) -> Self {
        Self { whim, ..Self::default() }
    }

    pub(super) fn handled<R: Rules>(self, manners: Manners, view: &View<R>) -> Self {
        Self {
            handling: Some(Handling { turn: view.clock.turn, manners, ..Handling::default() }),
            ..self
        }
    }

    pub(super) fn routed<R: Rules>(self, routes: Routes, view: &View<R>) -> Self {
        Self {
            handling: Some(Handling { turn: view.clock.turn, routes, ..Handling::default() }),
            ..self
        }
    }

    /// Its tasks, and the end of each route.
    pub(super) fn aims<R: BattleTypes>(&self, setup: &Setup<R>) -> Tasks {
        let routes = self.handling.iter().flat_map(|it| &it.routes);
        let ends = routes.filter_map(|(&id, route)| {
            Some((id, Task::Ground(setup.ground.roads().place_of(*route.last()?)?)))
        });
        self.tasks.clone().into_iter().chain(ends).collect()
    }

    /// How many have a manner.
    pub(super) fn units_handled(&self) -> usize {
        self.handling.as_ref().map_or(0, |it| it.manners.len())
    }

    /// Whether one that has been read from a file could be a side's.
    pub fn is_sound<R: BattleTypes>(&self, side: Side, setup: &Setup<R>) -> bool {
        let is_ours = |id: CommandId| setup.command(id).side == side;
        let is_known = |&junction: &Junction| setup.ground.roads().place_of(junction).is_some();
        let can_follow = |Handling { manners, routes, .. }: &Handling| {
            manners.keys().all(|&unit| is_ours(setup.unit(unit).0.id))
                && routes.iter().all(|(&id, route)| is_ours(id) && route.iter().all(is_known))
        };
        self.tasks.iter().all(|(&id, task)| is_ours(id) && task.is_sound(side, setup))
            && self.handling.iter().all(can_follow)
    }

    pub(super) fn brief<R: Doctrine>(&self, view: &View<R>, side: Side) -> Brief<'_, R> {
        let steady = by_the_clock(R::Style::MARSHAL, view, side, 0.0);
        let style = match self.temper {
            Temper::Steady => steady,
            Temper::Bold => steady.bolder(),
            Temper::Wary => steady.warier(),
        };
        let brief = Brief { style, tasks: &self.tasks, ..Brief::colonels(side) };
        match &self.handling {
            Some(Handling { turn, manners, routes }) if *turn == view.clock.turn => {
                Brief { manners, routes, ..brief }
            }
            _ => brief,
        }
    }

    pub fn answer<R: Doctrine>(
        &self,
        view: &View<R>,
        side: Side,
        notes: &mut R::Notes,
    ) -> R::Answer {
        R::answer(view, self.brief(view, side), notes, &mut self.dice(view, side))
    }

    pub(super) fn dice<R: Rules>(&self, view: &View<R>, side: Side) -> Dice {
        Dice::new(
            self.whim,
            Stream::Player { seat: side as u8, decision: view.clock.decisions_made },
        )
    }

    /// What is left of it for a new turn, without the tasks for or against commands that have gone.
    pub(super) fn pruned<R: Rules>(mut self, view: &View<R>) -> Self {
        let is_there = |id| view.forces.command(id).is_some_and(|it| it.whereabouts.in_play());
        self.tasks.retain(|&id, task| is_there(id) && task.place(view).is_some());
        Self { handling: None, ..self }
    }

    /// Whether it has the same commands doing the same things, if not in the same way.
    pub(super) fn is_much_like(&self, other: &Self) -> bool {
        (self.temper, &self.tasks) == (other.temper, &other.tasks)
    }

    /// The same, with one thing about it changed.
    pub(super) fn varied<R: Doctrine>(mut self, options: &Options<R>, dice: &mut Dice) -> Self {
        let Some(&one) = dice.pick(&options.commands) else { return self };

        match dice.d10() {
            _ if options.view.clock.turn == 0 && dice.roll(2) == 1 => self.whim = dice.seed(),
            1 => self.temper = Temper::Steady,
            2 => self.temper = Temper::Bold,
            3 => self.temper = Temper::Wary,
            4 => _ = self.tasks.remove(&one),
            _ if !R::CAN_SHIFT_GROUND => {
                self.tasks.extend(options.task_ahead(one, dice).map(|task| (one, task)))
            }
            5 => self.tasks.extend(options.posts()),
            6 | 7 => {
                let task = options.task_for(one, dice);
                self.tasks.extend(options.neighbours(one, dice).filter_map(|id| Some((id, task?))));
            }
            _ => self.tasks.extend(options.task_for(one, dice).map(|task| (one, task))),
        }
        self
    }
}

/// What there is to make plans of: the commands, and the places that the victory conditions name.
pub(super) struct Options<'a, R: Rules> {
    view: &'a View<R>,
    side: Side,
    commands: Vec<CommandId>,
    places: Vec<Point>,
}

impl<'a, R: Rules> Options<'a, R> {
    /// Commands that a player has `delegated` are left out.
    pub fn new(view: &'a View<R>, side: Side, delegated: &[CommandId]) -> Self {
        let (victory, roads) = (&view.setup.victory, view.setup.ground.roads());
        let exits = victory.goals.iter().filter(|goal| goal.side() == side);
        let exits = exits.flat_map(|Goal::Exit { by, .. }| by).filter_map(|&it| roads.place_of(it));
        let commands = view.forces.of(side).filter(|command| {
            let is_due = view.setup.command(command.id).arrives <= view.clock.turn + 1;
            is_due && command.whereabouts.in_play() && !command.units.is_empty()
        });
        Self {
            view,
            side,
            commands: commands.map(|it| it.id).filter(|id| !delegated.contains(id)).collect(),
            places: victory.objectives.iter().map(|it| it.at).chain(exits).collect(),
        }
    }

    fn place_of(&self, command: CommandId) -> Option<Point> {
        self.view.forces.place_of(Piece::Command(command))
    }

    fn ground(&self, at: Point) -> Task {
        Task::Ground(at).settled(&self.view.setup)
    }

    /// Every command stands where it is.
    fn posts(&self) -> impl Iterator<Item = (CommandId, Task)> {
        self.commands.iter().filter_map(|&id| Some((id, self.ground(self.place_of(id)?))))
    }

    /// A command, and some of those that are nearest to it.
    fn neighbours(&self, one: CommandId, dice: &mut Dice) -> impl Iterator<Item = CommandId> {
        let distance = move |&id: &CommandId| {
            self.place_of(id).zip(self.place_of(one)).map_or(f32::MAX, |(a, b)| a.distance(b))
        };
        self.commands
            .iter()
            .copied()
            .least_first(distance)
            .take(2 + dice.below(self.commands.len()))
    }

    /// To go for the nearest enemy, or to make for the nearest place.
    fn task_ahead(&self, one: CommandId, dice: &mut Dice) -> Option<Task> {
        let here = self.place_of(one)?;
        let enemies =
            self.view.forces.of(self.side.enemy()).filter(|it| it.bases().next().is_some());
        let enemies = enemies.filter_map(|it| Some((Task::Engage(it.id), self.place_of(it.id)?)));
        let places = self.places.iter().map(|&at| (self.ground(at), at));
        let distance = |&(_, at): &(Task, Point)| at.distance(here);
        let nearest =
            if dice.d6() > 3 { enemies.least_by(distance) } else { places.least_by(distance) };
        nearest.map(|(task, _)| task)
    }

    /// To stand, to join a neighbour, to go for one of the nearest enemies, or to make for a place.
    fn task_for(&self, one: CommandId, dice: &mut Dice) -> Option<Task> {
        const NEAREST: usize = 3;
        let here = self.place_of(one);
        let near = |side, dice: &mut Dice| {
            let here = here?;
            let others =
                self.view.forces.of(side).filter(|it| it.id != one && it.bases().next().is_some());
            let others = others.filter_map(|it| Some((it.id, self.place_of(it.id)?)));
            others.least_first(|&(_, at)| at.distance(here)).nth(dice.below(NEAREST))
        };
        let task = match dice.d6() {
            1 => here.map(|at| self.ground(at)),
            2 => near(self.side, dice).map(|(_, at)| self.ground(at)),
            3 | 4 => near(self.side.enemy(), dice).map(|(enemy, _)| Task::Engage(enemy)),
            _ => None,
        };
        task.or_else(|| dice.pick(&self.places).map(|&at| self.ground(at)))
    }
}
