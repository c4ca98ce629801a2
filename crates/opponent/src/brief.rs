//! What the rules of thumb are asked to do: for whom, in what style, and to what ends.

use std::collections::BTreeMap;

use galloper_core::{
    table::{CommandId, Feature, Inches, Junction, Piece, Point, Ranking, Side},
    umpire::{BattleTypes, Muster, Objective, Setup, View},
};
use serde::{Deserialize, Serialize};

use crate::{Doctrine, doctrine::Style, manner::Manners, outlook::Outlook};

/// Where a command is pointed, by a player or by the marshal.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Task {
    /// Take this place and keep it. A brigade on the roads goes to the nearest junction, and leaves
    /// by it if that is how its side wins.
    Ground(Point),
    /// Go for this command of the enemy's.
    Engage(CommandId),
}

pub type Tasks = BTreeMap<CommandId, Task>;

/// For troops who keep to the roads, the junctions that each command is to pass.
pub type Routes = BTreeMap<CommandId, Vec<Junction>>;

/// The commands that a player has handed to the computer. One with no task does as it thinks best.
pub type Delegations = BTreeMap<CommandId, Option<Task>>;

pub struct Brief<'a, R: Doctrine> {
    pub side: Side,
    pub style: R::Style,
    pub tasks: &'a Tasks,
    pub manners: &'a Manners,
    pub routes: &'a Routes,
    /// `None` if it is for the whole side.
    pub delegates: Option<&'a Delegations>,
}

impl<R: Doctrine> Clone for Brief<'_, R> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<R: Doctrine> Copy for Brief<'_, R> {}

impl<R: Doctrine> Brief<'_, R> {
    /// The colonel's, for a whole side.
    pub fn colonels(side: Side) -> Self {
        static NO_TASKS: Tasks = Tasks::new();
        static AS_USUAL: Manners = Manners::new();
        static NO_ROUTES: Routes = Routes::new();
        Self {
            side,
            style: R::Style::COLONEL,
            tasks: &NO_TASKS,
            manners: &AS_USUAL,
            routes: &NO_ROUTES,
            delegates: None,
        }
    }

    pub fn covers(&self, command: CommandId) -> bool {
        self.delegates.is_none_or(|delegates| delegates.contains_key(&command))
    }
}

/// A style as the clock bends it. The marshal's is patient, which would have a side that is not
/// winning stand and look at the enemy until nightfall.
pub fn by_the_clock<R: Doctrine>(
    style: R::Style,
    view: &View<R>,
    side: Side,
    least_urgency: f32,
) -> R::Style {
    /// The share of the battle after which he grows pressed: with a place to storm, and with points
    /// to gather. It takes this much more to be wholly so.
    const FROM: [f32; 2] = [0.2, 0.6];
    const OVER: f32 = 0.3;
    let (outlook, is_on_points) = (Outlook { view, side }, view.setup.victory.is_on_points());
    let is_winning = outlook.is_winning();
    let urgency = (outlook.lateness() - FROM[usize::from(is_on_points)]) / OVER;
    let urgency = if is_winning { least_urgency } else { urgency.clamp(least_urgency, 1.0) };
    let style = style.pressed(urgency);
    if !is_winning && outlook.is_short_of_time() { style.for_the_objectives() } else { style }
}

impl Task {
    /// Where it is, unless it is an enemy who is not on the table.
    pub fn place<R: BattleTypes>(self, view: &View<R>) -> Option<Point> {
        match self {
            Self::Ground(at) => Some(at),
            Self::Engage(enemy) => {
                view.forces.command(enemy)?.bases().next()?;
                view.forces.place_of(Piece::Command(enemy))
            }
        }
    }

    /// The index of the objective that it is for, if it is for one.
    pub fn objective(self, objectives: &[Objective]) -> Option<usize> {
        let Self::Ground(at) = self else { return None };
        objectives.iter().position(|it| Inches::between(it.at, at).within(it.radius))
    }

    /// The same, exactly on any objective that it is in, or on a junction if troops keep to roads.
    pub fn settled<R: BattleTypes>(self, setup: &Setup<R>) -> Self {
        let Self::Ground(at) = self else { return self };
        let objectives = &setup.victory.objectives;
        let at = self.objective(objectives).map_or(at, |index| objectives[index].at);
        let junctions = setup
            .ground
            .roads()
            .junctions()
            .iter()
            .filter(|_| setup.rules.muster == Muster::ByRoad);
        let nearest = junctions.map(|site| site.at).least_by(|site| site.distance(at));
        Self::Ground(nearest.unwrap_or(setup.ground.nearest_inside(at)))
    }

    /// Whether one that has been read from a file could be for a command of this side.
    pub fn is_sound<R: BattleTypes>(self, side: Side, setup: &Setup<R>) -> bool {
        match self {
            Self::Ground(at) => setup.ground.contains(at),
            Self::Engage(enemy) => setup.command(enemy).side != side,
        }
    }

    /// What it is aimed at: `the camp`, `junction 22` or `Burke`.
    pub fn name<R: BattleTypes>(self, view: &View<R>) -> String {
        const AT_A_LANDMARK: Inches = Inches(4.0);
        let setup = &view.setup;
        let at = match self {
            Self::Engage(enemy) => return setup.command(enemy).name.clone(),
            Self::Ground(at) => at,
        };
        let mut junctions = setup.ground.roads().junctions().iter();
        let junction = junctions.find(|site| setup.rules.muster == Muster::ByRoad && site.at == at);
        let is_here = |place: Point| Inches::between(place, at) < AT_A_LANDMARK;
        let mut near = setup.ground.features().iter().filter(|it| it.middle().is_some_and(is_here));
        let landmark = near.find_map(Feature::name);
        match (self.objective(&setup.victory.objectives), junction, landmark) {
            (Some(index), ..) => setup.victory.objectives[index].name.replacen("The ", "the ", 1),
            (_, Some(site), _) => format!("junction {}", site.number),
            (.., Some(name)) => name.to_owned(),
            _ => format!("ground in the {}", setup.part_of_table(at)),
        }
    }
}
