//! Fighting for objectives: each brigade goes where it adds most to what the side can expect to
//! hold when time runs out.

use bevy_math::ops::exp;
use galloper_core::{
    table::{Arm, Inches, Junction, Ranking},
    umpire,
};

use super::{
    Command, Notes, Objective, assault,
    chart::{Chart, Tolls, strength},
};

/// A brigade that is sent to take a place goes this far round an enemy who is not on it.
pub struct Resolute;

impl Tolls for Resolute {
    fn enemy(&self, _: &Command) -> Inches {
        Inches(20.0)
    }
}

/// An enemy is a third as likely to come to an objective that is this much further off than another.
const AN_ENEMYS_DETOUR: Inches = Inches(12.0);
/// The strength that is thought to threaten any objective, however far off the enemy is.
const A_STRAGGLER: f32 = 0.1;
/// What a turn on the road costs a brigade, as a share of what it is worth on arriving.
const A_TURNS_MARCH: f32 = 0.06;
/// A brigade changes its objective only for one where it is so many times as useful.
const A_NEW_OBJECTIVE: f32 = 6.0;
/// With more turns than this to spare, a brigade can wait to see where the enemy goes.
const TIME_TO_SPARE: f32 = 8.0;
/// Each brigade's choice is made again so many times, once the others have made theirs.
const SECOND_THOUGHTS: usize = 2;

/// An objective, as the roads have it.
struct Prize {
    junction: Junction,
    weight: f32,
    is_ours: bool,
    /// The enemy's strength that is likely to fight for it.
    enemy: f32,
    /// The turns in which he could first be there.
    soonest: f32,
}

impl Prize {
    fn all(chart: &Chart) -> Vec<Self> {
        let (view, side) = (chart.view, chart.side);
        let prize = |(objective, holder): (&umpire::Objective, _)| {
            let sites = chart.roads.junctions().iter();
            let junction = sites.least_by(|site| site.at.distance(objective.at))?.number;
            let (weight, is_ours) = (objective.weight(), holder == Some(side));
            Some(Self { junction, weight, is_ours, enemy: A_STRAGGLER, soonest: f32::MAX })
        };
        let mut prizes =
            Vec::from_iter(view.holders.of(&view.setup.victory.objectives).filter_map(prize));
        for enemy in view.forces.of(side.enemy()).filter(|it| it.whereabouts.in_play()) {
            let is_in_time = |&way: &Inches| chart.turns_for(enemy, way) <= chart.turns_left();
            let distance = |prize: &Self| chart.way_to(enemy, prize.junction).filter(is_in_time);
            let distances = Vec::from_iter(prizes.iter().map(distance));
            let nearest = distances.iter().flatten().copied().fold(Inches::ENDLESS, Inches::min);
            let likelihood =
                |way: &Option<Inches>| way.map_or(0.0, |it| exp((nearest - it) / AN_ENEMYS_DETOUR));
            let total: f32 = distances.iter().map(likelihood).sum();
            for (prize, way) in prizes.iter_mut().zip(&distances).filter(|it| it.1.is_some()) {
                prize.enemy += strength(enemy) * likelihood(way) / total;
                prize.soonest =
                    way.map_or(prize.soonest, |it| chart.turns_for(enemy, it).min(prize.soonest));
            }
        }
        prizes
    }

    /// Where a brigade that the enemy may beat to it waits, so as not to run into him alone. It does
    /// not wait if time is short.
    fn short_of(&self, brigade: &Command, chart: &Chart) -> Option<Junction> {
        let turns = chart.turns_for(brigade, chart.way_to(brigade, self.junction)?).ceil();
        let starts_second = chart.view.clock.turn == 0 && chart.side != chart.view.setup.first;
        let is_forestalled = self.soonest.ceil() < turns + f32::from(starts_second);
        let is_empty = !self.is_ours && chart.met(None, self.junction).is_empty();
        let may_wait = is_forestalled && is_empty && chart.turns_left() - turns > TIME_TO_SPARE;
        let line =
            may_wait.then(|| chart.lines_to(brigade, &Resolute, |it| it == self.junction))?;
        line.to(self.junction).into_iter().nth_back(1)
    }

    /// What the side can expect of it, with so much strength sent there. Numbers tell as their
    /// squares do, and a place that is ours stays so unless somebody comes.
    fn expected(&self, ours: f32) -> f32 {
        let ours = ours + if self.is_ours { A_STRAGGLER } else { 0.0 };
        self.weight * ours * ours / (ours * ours + self.enemy * self.enemy)
    }
}

/// The strength that a brigade would bring to each prize. `None` where it cannot be in time.
fn reach_of(brigade: &Command, prizes: &[Prize], chart: &Chart) -> Vec<Option<f32>> {
    let has_only_guns = brigade.units.iter().all(|unit| unit.arm == Arm::Guns);
    let bring = |prize: &Prize| {
        let is_going = chart.is_bound_for(brigade, prize.junction);
        let delay = if is_going { 0.0 } else { chart.courier_delay(brigade) };
        let turns = chart.turns_for(brigade, chart.way_to(brigade, prize.junction)?) + delay;
        // Guns alone can hold a place, and never take one.
        let is_fit = !has_only_guns || chart.met(None, prize.junction).is_empty();
        let fresh = strength(brigade) * if is_fit { 1.0 } else { 0.2 };
        (turns <= chart.turns_left()).then(|| fresh / (1.0 + A_TURNS_MARCH * turns))
    };
    prizes.iter().map(bring).collect()
}

/// Gives each of `brigades` an objective to take or to hold, if it can reach any.
pub fn plan<'a>(brigades: &[&'a Command], chart: &Chart<'a>, notes: &mut Notes) {
    let prizes = Prize::all(chart);
    let reaches = Vec::from_iter(brigades.iter().map(|it| reach_of(it, &prizes, chart)));
    let bound_for = |brigade: &&'a Command| {
        prizes.iter().position(|prize| match notes.objectives.get(&brigade.id) {
            Some(&Objective::Gather { to_take, .. }) => to_take == prize.junction,
            _ => chart.is_bound_for(brigade, prize.junction),
        })
    };
    let present = Vec::from_iter(brigades.iter().map(bound_for));
    let mut chosen = present.clone();
    for index in (0..brigades.len()).cycle().take(brigades.len() * SECOND_THOUGHTS) {
        if chart.awaits_courier(brigades[index].id) && present[index].is_some() {
            continue;
        }
        let gain = |prize: usize| {
            let others =
                (0..brigades.len()).filter(|&other| other != index && chosen[other] == Some(prize));
            let sent: f32 = others.filter_map(|other| reaches[other][prize]).sum();
            let with_it = prizes[prize].expected(sent + reaches[index][prize]?);
            let habit = if present[index] == Some(prize) { A_NEW_OBJECTIVE } else { 1.0 };
            Some((prize, (with_it - prizes[prize].expected(sent)) * habit))
        };
        let best = (0..prizes.len()).filter_map(gain).most_by(|&(_, gain)| gain);
        chosen[index] = best.map(|(prize, _)| prize).or(present[index]);
    }
    for brigade in brigades {
        notes.objectives.remove(&brigade.id);
    }
    let tasks =
        brigades.iter().zip(chosen).filter_map(|(&it, prize)| Some((it, prizes[prize?].junction)));
    let tasks = Vec::from_iter(tasks);
    let worth = |side| {
        let held = chart.view.holders.of(&chart.view.setup.victory.objectives);
        held.filter(|&(_, holder)| holder == Some(side)).map(|(it, _)| it.weight()).sum::<f32>()
    };
    let objectives = assault::plan(&tasks, worth(chart.side) <= worth(chart.side.enemy()), chart);
    for ((brigade, to_take), objective) in tasks.into_iter().zip(objectives) {
        let prize = prizes.iter().find(|it| it.junction == to_take);
        let short = prize
            .filter(|_| objective == Objective::Take(to_take))
            .and_then(|it| it.short_of(brigade, chart));
        notes
            .objectives
            .insert(brigade.id, short.map_or(objective, |at| Objective::Gather { at, to_take }));
    }
}
