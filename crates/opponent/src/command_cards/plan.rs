//! The colonel's plan: which brigades go for which objective, and which stop the enemy at a bridge.

use std::collections::BTreeMap;

use bevy_math::Vec2;
use galloper_core::{
    table::{Arm, CommandId, Inches, Point, Pose, Ranking, Side, Whereabouts, mean},
    umpire::Objective,
};
use galloper_rules::command_cards::{Field, Regiment, View};
use serde::{Deserialize, Serialize};

use super::{
    Brief,
    line::{Line, Posts, wings},
    style::Style,
};
use crate::{Task, fieldcraft::lateness};

/// A command keeps its mission unless another is this many inches nearer.
const LOYALTY: f32 = 12.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Mission {
    /// Take or hold the objective with this index.
    Objective(usize),
    /// Stand at this end of a bridge or a ford, facing over it.
    Block { end: Point, facing: Vec2 },
    /// There is no ground worth having, so go for the enemy.
    Hunt,
    /// Take or hold a place that is no objective.
    Ground(Point),
    /// Keep a place in the line that is making for the objective with this index.
    InLine(usize),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Notes {
    pub missions: BTreeMap<CommandId, Mission>,
}

pub fn is_regiment(unit: &&Regiment) -> bool {
    unit.arm != Arm::Guns
}

/// Where a line stands to stop up each end of each crossing, facing over it.
pub fn bridgeheads(field: &Field) -> Vec<[Pose; 2]> {
    const CLEAR_OF_THE_BANK: f32 = 1.0;
    let ground = &field.setup.ground;
    let bridges =
        ground.bridges().iter().map(|bridge| (bridge.centre, bridge.along, bridge.length.0 / 2.0));
    let fords = ground.fords().iter().map(|ford| (ford.centre, ford.across, ford.radius.0));
    let ends = |(centre, along, half): (Point, Vec2, f32)| {
        [along, -along]
            .map(|way| Pose { at: centre + way * (half + CLEAR_OF_THE_BANK), facing: -way })
    };
    bridges.chain(fords).map(ends).collect()
}

/// The crossing that is most nearly on the way between two places, with the end at `to` first.
/// `toll` is what that end adds to the way, in inches.
pub fn crossing_between(
    field: &Field,
    from: Point,
    to: Point,
    toll: impl Fn(Pose) -> f32,
) -> Option<[Pose; 2]> {
    let ground = &field.setup.ground;
    let both_ways =
        bridgeheads(field).into_iter().flat_map(|[one, other]| [[one, other], [other, one]]);
    both_ways
        .filter(|[far, near]| {
            ground.river_between(near.at, to) && !ground.river_between(far.at, to)
        })
        .least_by(|[far, near]| from.distance(near.at) + far.at.distance(to) + toll(*far))
}

impl Mission {
    fn of(task: Task, view: &View) -> Option<Self> {
        let objective = task.objective(&view.setup.victory.objectives);
        objective.map(Self::Objective).or_else(|| task.place(view).map(Self::Ground))
    }
}

impl Notes {
    /// Puts each wing in line, unless a river is in its way or a place wins the battle outright.
    fn draw_up(
        &mut self,
        view: &View,
        field: &Field,
        (side, line): (Side, Line),
        idle: &[(CommandId, Point)],
        earlier: &BTreeMap<CommandId, Mission>,
    ) {
        let (objectives, ground) = (&field.setup.victory.objectives, &field.setup.ground);
        if objectives.iter().any(|it| it.wins_for.is_some()) {
            return;
        }
        let mut free = Vec::from_iter(0..objectives.len());
        for wing in wings(field, side, idle) {
            let Some(middle) = mean(wing.iter().map(|&(_, at)| at)) else { continue };
            let earlier = wing.iter().find_map(|(id, _)| match earlier.get(id) {
                Some(&Mission::InLine(index)) => Some(index),
                _ => None,
            });
            let Some(aim) = line.aim(view, (side, middle), &free, earlier) else { continue };
            free.retain(|&index| index != aim);
            let dry = wing.iter().filter(|&&(_, at)| !ground.river_between(at, objectives[aim].at));
            self.missions.extend(dry.map(|&(id, _)| (id, Mission::InLine(aim))));
        }
    }

    /// The places of all who are in line and not beaten, once the notes have been revised in this style.
    pub fn posts(&self, field: &Field, style: &Style) -> Posts {
        let Some(line) = style.line else { return Posts::new() };
        let mut wings = BTreeMap::<usize, Vec<&Regiment>>::new();
        for (&id, &mission) in &self.missions {
            if let Mission::InLine(aim) = mission {
                wings
                    .entry(aim)
                    .or_default()
                    .extend(field.of_command(id).filter(|it| !field.is_withdrawing(it)));
            }
        }
        let objectives = &field.setup.victory.objectives;
        let posts = |(aim, units): (usize, Vec<_>)| {
            line.posts(field, &units, objectives[aim].at, |it| style.stakes_on(field, it))
        };
        wings.into_iter().flat_map(posts).collect()
    }

    pub fn revise(&mut self, view: &View, field: &Field, brief: Brief) {
        let Brief { side, style, .. } = brief;
        let centre = |id| mean(field.of_command(id).map(|unit| unit.body.centre()));
        let mut idle: Vec<(CommandId, Point)> = field
            .leaders_of(side)
            .filter_map(|leader| Some((leader.id, centre(leader.id)?)))
            .collect();
        let (objectives, earlier) =
            (&field.setup.victory.objectives, std::mem::take(&mut self.missions));
        idle.retain(|(id, _)| {
            let mission = brief.tasks.get(id).and_then(|&task| Mission::of(task, view));
            self.missions.extend(mission.map(|mission| (*id, mission)));
            mission.is_none()
        });
        if let Some(line) = style.line.filter(|line| lateness(field) < line.until) {
            self.draw_up(view, field, (side, line), &idle, &earlier);
            idle.retain(|(id, _)| !self.missions.contains_key(id));
        }
        let worth = |(index, objective): (usize, &Objective)| match objective.wins_for {
            None if view.holders.0[index] == Some(side) => style.held * objective.weight(),
            _ => objective.weight(),
        };
        let mut needs: Vec<f32> = objectives.iter().enumerate().map(worth).collect();
        let Some(prize) = (0..needs.len()).most_by(|&index| needs[index]) else {
            return self.missions.extend(idle.into_iter().map(|(id, _)| (id, Mission::Hunt)));
        };
        let distance = |(id, at): (CommandId, Point), mission: Mission, to: Point| {
            at.distance(to) - if earlier.get(&id) == Some(&mission) { LOYALTY } else { 0.0 }
        };

        let goal = objectives[prize].at;
        let is_brigade = |id: CommandId| field.leader(id).state.status.is_some();
        let mut spare = spare_brigades(field, side, goal, style.spares_one_in);
        let threats = threatened_crossings(field, side, goal);
        for &(Pose { at: end, facing }, regiments) in &threats {
            let block = Mission::Block { end, facing };
            for _ in 0..regiments.div_ceil(style.a_brigade_stops).min(spare) {
                let able = (0..idle.len()).filter(|&index| {
                    is_brigade(idle[index].0)
                        && !field.setup.ground.river_between(idle[index].1, end)
                });
                let Some(nearest) = able.least_by(|&index| distance(idle[index], block, end))
                else {
                    break;
                };
                self.missions.insert(idle.remove(nearest).0, block);
                spare -= 1;
            }
        }
        // A lone battery watches a crossing that is left open, if the enemy is making for it.
        let is_approached = |end: Point| {
            field.of_side(side.enemy()).any(|enemy| {
                enemy.body.distance_to(end) < field.values().gun_range
                    && field.setup.ground.river_between(enemy.body.centre(), goal)
            })
        };
        for &(Pose { at: end, facing }, _) in
            threats.iter().filter(|(end, _)| is_approached(end.at))
        {
            let block = Mission::Block { end, facing };
            let is_open = !self.missions.values().any(|&mission| mission == block);
            let guns = idle.iter().position(|&(id, at)| {
                !is_brigade(id) && !field.setup.ground.river_between(at, end)
            });
            if is_open && let Some(guns) = guns {
                self.missions.insert(idle.remove(guns).0, block);
            }
        }

        while !idle.is_empty() {
            let pairs = (0..idle.len())
                .flat_map(|command| (0..needs.len()).map(move |index| (command, index)));
            let appeal = |&(command, index): &(usize, usize)| {
                needs[index]
                    / (3.0 * LOYALTY
                        + distance(idle[command], Mission::Objective(index), objectives[index].at))
            };
            let Some((command, index)) = pairs.most_by(appeal) else { break };
            self.missions.insert(idle.remove(command).0, Mission::Objective(index));
            needs[index] *= style.massing_on_ground;
        }
    }
}

/// Where each of a side's regiments is, or is known to be coming on.
fn whereabouts(field: &Field, side: Side) -> impl Iterator<Item = Point> {
    let awaited = field.leaders_of(side).filter(|leader| {
        leader.whereabouts == Whereabouts::Awaited && field.setup.dices_for(leader.id).is_none()
    });
    let listed = awaited
        .flat_map(|leader| &field.setup.command(leader.id).units)
        .filter(|unit| unit.arm != Arm::Guns);
    let coming = listed.filter_map(|unit| Some(unit.start.as_ref()?.centre()));
    field.of_side(side).filter(is_regiment).map(|unit| unit.body.centre()).chain(coming)
}

/// How many brigades can be spared from `goal`: all of them, until some enemy is on its bank.
fn spare_brigades(field: &Field, side: Side, goal: Point, one_in: usize) -> usize {
    let on_this_bank = |side| {
        whereabouts(field, side).filter(|&at| !field.setup.ground.river_between(at, goal)).count()
    };
    let brigades = field.leaders_of(side).filter(|leader| leader.state.status.is_some()).count();
    match on_this_bank(side.enemy()) {
        0 => brigades,
        enemies if on_this_bank(side) > enemies => brigades / one_in,
        _ => 0,
    }
}

/// If any enemy must cross the river to reach `goal`: our end of each crossing, with the regiments
/// that are likeliest to use it, from the most down.
fn threatened_crossings(field: &Field, side: Side, goal: Point) -> Vec<(Pose, usize)> {
    const LOST: Inches = Inches(8.0);
    let ground = &field.setup.ground;
    let beyond = whereabouts(field, side.enemy()).filter(|&at| ground.river_between(at, goal));
    let used: Vec<Pose> =
        beyond.filter_map(|at| Some(crossing_between(field, at, goal, |_| 0.0)?[0])).collect();
    let ends = bridgeheads(field)
        .into_iter()
        .flatten()
        .filter(|end| !used.is_empty() && !ground.river_between(end.at, goal));
    // A crossing that more have passed than have still to pass is not worth going for.
    let is_lost = |&(end, waiting): &(Pose, usize)| {
        let over = field
            .of_side(side.enemy())
            .filter(|enemy| !ground.river_between(enemy.body.centre(), goal));
        over.filter(|enemy| enemy.body.distance_to(end.at) < LOST).count() > waiting.max(1)
    };
    let counted = ends.map(|end| (end, used.iter().filter(|&&other| other == end).count()));
    let mut threats: Vec<(Pose, usize)> = counted.filter(|threat| !is_lost(threat)).collect();
    threats.sort_by_key(|&(_, regiments)| std::cmp::Reverse(regiments));
    threats
}
