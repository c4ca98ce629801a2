//! The plan that the marshal has settled on, and his account of it.

use galloper_core::{
    chance::Percent,
    table::{CommandId, Inches, PerSide, Piece, Side},
    umpire::{BattleTypes, Clock, Rules, View, count},
};
use galloper_rules::common::list;
use serde::{Deserialize, Serialize};

use super::{
    Problem,
    plan::{Plan, Temper},
    trial::Showing,
};
use crate::{Doctrine, Task};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Counsel {
    pub plan: Plan,
    /// The time of the decision that it was made for.
    made: Clock,
    /// How many plans he tried, and how often this one, to the end of which turn.
    plans: usize,
    trials: u32,
    horizon: u16,
    /// What it came to in those trials.
    victories: u32,
    losses: PerSide<Percent>,
    /// The trials of how its units are handled.
    #[serde(default)]
    of_handling: u32,
}

/// What a plan was chosen on.
pub(super) struct Grounds {
    /// How many were tried, and how this one did.
    pub plans: usize,
    pub showing: Showing,
    /// The trials of how its units are handled.
    pub of_handling: usize,
}

impl Counsel {
    pub(super) fn new<R: Doctrine>(
        problem: &Problem<R>,
        plan: Plan,
        Grounds { plans, showing, of_handling }: Grounds,
    ) -> Self {
        let Showing { trials, victories, losses, .. } = showing;
        let losses = PerSide(
            losses.0.map(|sum| Percent((100.0 * sum / trials.max(1) as f32).round() as u8)),
        );
        let (made, horizon) = (problem.view.clock, problem.horizon(R::HORIZON));
        Self {
            plan,
            made,
            plans,
            trials,
            horizon,
            victories,
            losses,
            of_handling: of_handling as u32,
        }
    }

    /// Whether it was made for the pending decision.
    pub fn is_for<R: Rules>(&self, view: &View<R>) -> bool {
        self.made.decisions_made == view.clock.decisions_made
    }

    /// Its plan, unless a whole turn has gone by without another, as it may for a player who takes
    /// advice only now and then.
    pub fn plan_for<R: Rules>(&self, view: &View<R>) -> Option<Plan> {
        (view.clock.turn.saturating_sub(self.made.turn) <= 1).then(|| self.plan.clone())
    }

    /// `press hard, with Burke and Hale making for the crossroads; Pruitt holding Stone Ridge.`
    pub fn wording<R: BattleTypes>(&self, view: &View<R>) -> String {
        let mut aims: Vec<(String, Vec<String>)> = Vec::new();
        let is_firm = |id| view.forces.command(id).is_some_and(|it| !it.resolve.is_beaten());
        for (id, task) in self.plan.aims(&view.setup).into_iter().filter(|&(id, _)| is_firm(id)) {
            let (aim, name) = (aim(id, task, view), view.setup.command(id).name.clone());
            match aims.iter_mut().find(|(other, _)| *other == aim) {
                Some((_, names)) => names.push(name),
                None => aims.push((aim, vec![name])),
            }
        }
        let aims =
            Vec::from_iter(aims.into_iter().map(|(aim, names)| format!("{} {aim}", list(names))));
        let temper = match self.plan.temper {
            Temper::Steady => "fight steadily",
            Temper::Bold => "press hard",
            Temper::Wary => "take no risks",
        };
        let aims = if aims.is_empty() {
            "each command where it is most needed".to_owned()
        } else {
            aims.join("; ")
        };
        format!("{temper}, with {aims}.")
    }

    /// How it did in its trials, if it had any.
    pub fn evidence<R: Rules>(&self, view: &View<R>, side: Side) -> Option<String> {
        let Self { plans, trials, horizon, victories, losses, .. } = *self;
        let outcome = if horizon == view.setup.victory.turn_limit {
            format!("Played to the end, it won {victories} of {}", count(trials as usize, "trial"))
        } else {
            format!(
                "In {} to the end of {} {horizon}, the enemy lost {} of his strength and we lost {}",
                count(trials as usize, "trial"),
                R::INFO.turn_is,
                losses[side.enemy()],
                losses[side]
            )
        };
        let of_plans = (trials > 0).then(|| format!("It is the best of {plans} plans. {outcome}."));
        let of_handling = (self.of_handling > 0).then(|| {
            let changed = match self.plan.units_handled() {
                0 => "found none better than the usual".to_owned(),
                units => format!("changed his mind about {}", count(units, "unit")),
            };
            format!("He tried other moves in {} trials, and {changed}.", self.of_handling)
        });
        of_plans.into_iter().chain(of_handling).reduce(|first, second| format!("{first} {second}"))
    }
}

/// What follows a command's name.
fn aim<R: BattleTypes>(command: CommandId, task: Task, view: &View<R>) -> String {
    const THERE: Inches = Inches(4.0);
    let here = view.forces.place_of(Piece::Command(command));
    match task {
        Task::Engage(_) => format!("going for {}", task.name(view)),
        Task::Ground(at) if here.is_some_and(|here| Inches::between(here, at) < THERE) => {
            format!("holding {}", task.name(view))
        }
        Task::Ground(_) => format!("making for {}", task.name(view)),
    }
}
