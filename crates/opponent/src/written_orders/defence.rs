//! Covering the exits: guess which roads the enemy will take, and post each brigade where most of
//! him would otherwise get through.

use std::collections::BTreeMap;

use bevy_math::ops::exp;
use galloper_core::{
    chance::Dice,
    table::{Inches, Junction},
};
use galloper_rules::written_orders::{Posture, pace_of};
use smallvec::SmallVec;

use super::{
    Command, Notes, Objective,
    chart::{Chart, Tolls, strength},
};

/// A brigade going to its post would rather march a long way round than meet the enemy.
pub struct Wary;

impl Tolls for Wary {
    fn enemy(&self, _: &Command) -> Inches {
        Inches(80.0)
    }
}

/// How the enemy would spread over the roads to one exit, if nobody stopped him.
struct Approach {
    /// The indices of the junctions that he might pass, furthest from the exit first.
    order: Vec<usize>,
    /// From each junction: the next, the share that goes that way, and how far it is.
    forks: Vec<SmallVec<[(usize, f32, Inches); 2]>>,
    /// The enemy that sets out from each junction.
    sources: Vec<Flow>,
}

/// An amount of enemy, with sums from which to take his mean pace and time of arrival.
#[derive(Clone, Copy, Default)]
struct Flow {
    strength: f32,
    turns: f32,
    turns_an_inch: f32,
}

impl Flow {
    fn add(&mut self, other: Self, share: f32, distance: Inches) {
        self.strength += other.strength * share;
        self.turns += (other.turns + other.turns_an_inch * distance.0) * share;
        self.turns_an_inch += other.turns_an_inch * share;
    }
}

struct Appreciation<'a> {
    chart: &'a Chart<'a>,
    approaches: Vec<Approach>,
    /// For each junction, how many times an ordinary attack is coming its way, or 1 if less.
    pressure: Vec<f32>,
}

impl<'a> Appreciation<'a> {
    fn new(chart: &'a Chart<'a>, exits: &[Junction]) -> Self {
        let junctions = chart.roads.junctions().len();
        let approaches = exits.iter().map(|&exit| Approach::to(exit, chart)).collect();
        let mut appreciation = Self { chart, approaches, pressure: vec![1.0; junctions] };
        let enemies = chart.view.forces.of(chart.side.enemy()).filter(|c| c.whereabouts.in_play());
        for enemy in enemies {
            appreciation.add_enemy(enemy, exits);
        }
        appreciation.approaches.iter_mut().for_each(Approach::keep_to_his_roads);
        let unguarded = appreciation.leaks(&vec![0.0; junctions]);
        appreciation.pressure =
            unguarded.iter().map(|flow| (flow.strength / chart.style.an_attack).max(1.0)).collect();
        appreciation
    }

    /// Shares an enemy brigade out among the ways that it might start, and the exits.
    fn add_enemy(&mut self, enemy: &Command, exits: &[Junction]) {
        let mut options = Vec::new();
        for (start, near) in self.chart.starts(enemy) {
            for (approach, &exit) in exits.iter().enumerate() {
                let far = self.chart.roads.distance(start, exit);
                options
                    .extend(far.map(|far| (approach, self.chart.index(start), near, near + far)));
            }
        }
        let best = options.iter().map(|option| option.3).fold(Inches::ENDLESS, Inches::min);
        let total: f32 = options.iter().map(|option| likelihood(option.3 - best, self.chart)).sum();
        let strength = strength(enemy);
        let turns_an_inch = strength / pace_of(enemy, &self.chart.view.setup).0;
        for (approach, start, near, length) in options {
            let share = likelihood(length - best, self.chart) / total;
            let flow = Flow { strength, turns: 0.0, turns_an_inch };
            self.approaches[approach].sources[start].add(flow, share, near);
        }
    }

    /// For each junction, whether it is on a way out that passes no guard.
    fn open_ways(&self, guards: &[f32]) -> Vec<bool> {
        let walls = guards.iter().map(|&guard| if guard > 0.0 { f32::INFINITY } else { 0.0 });
        self.leaks(&Vec::from_iter(walls)).iter().map(|flow| flow.strength > 0.0).collect()
    }

    /// For each junction, the enemy that would pass it and go on to get out, given the guards.
    fn leaks(&self, guards: &[f32]) -> Vec<Flow> {
        let passes = guards.iter().zip(&self.pressure).map(|(&guard, pressure)| {
            if guard > 0.0 { exp(-self.chart.style.stops * guard / pressure) } else { 1.0 }
        });
        let (passes, mut leaks) = (Vec::from_iter(passes), vec![Flow::default(); guards.len()]);
        let (mut gets_out, mut arriving) = (Vec::new(), Vec::new());
        for Approach { order, forks, sources } in &self.approaches {
            gets_out.clone_from(&passes);
            for &at in order.iter().rev().filter(|&&at| !forks[at].is_empty()) {
                gets_out[at] *= forks[at].iter().map(|fork| fork.1 * gets_out[fork.0]).sum::<f32>();
            }
            arriving.clone_from(sources);
            for &at in order {
                let here = arriving[at];
                leaks[at].add(here, gets_out[at], Inches::ZERO);
                for &(next, share, distance) in &forks[at] {
                    arriving[next].add(here, share * passes[at], distance);
                }
            }
        }
        leaks
    }
}

impl Approach {
    fn to(exit: Junction, chart: &Chart) -> Self {
        let (roads, sites) = (chart.roads, chart.roads.junctions());
        let to_go = |junction| roads.distance(junction, exit).unwrap_or(Inches::ENDLESS);
        let mut order: Vec<usize> = (0..sites.len()).collect();
        let distances: Vec<Inches> = sites.iter().map(|site| to_go(site.number)).collect();
        order.sort_by(|&a, &b| distances[b].0.total_cmp(&distances[a].0));
        let forks = sites.iter().zip(&distances).map(|(site, &here)| {
            let legs =
                roads.neighbours(site.number).iter().map(|&(to, far)| (chart.index(to), far));
            let nearer = legs.filter(|&(next, _)| distances[next] < here);
            let mut forks =
                SmallVec::from_iter(nearer.map(|(next, far)| {
                    (next, likelihood(far + distances[next] - here, chart), far)
                }));
            let total: f32 = forks.iter().map(|fork: &(usize, f32, Inches)| fork.1).sum();
            forks.iter_mut().for_each(|fork| fork.1 /= total);
            forks
        });
        Self { order, forks: forks.collect(), sources: vec![Flow::default(); sites.len()] }
    }

    /// Leaves out the junctions that none of him would come to.
    fn keep_to_his_roads(&mut self) {
        let mut is_reached = Vec::from_iter(self.sources.iter().map(|it| it.strength > 0.0));
        self.order.retain(|&at| {
            for &(next, ..) in &self.forks[at] {
                is_reached[next] |= is_reached[at];
            }
            is_reached[at]
        });
    }
}

fn likelihood(detour: Inches, chart: &Chart) -> f32 {
    exp(-(detour / chart.style.detour))
}

/// Gives each of `brigades` a post against an enemy who is making for `exits`.
pub fn plan<'a>(
    brigades: &[&'a Command],
    exits: &[Junction],
    chart: &'a Chart<'a>,
    notes: &mut Notes,
    dice: &mut Dice,
) {
    let (setup, sites) = (&chart.view.setup, chart.roads.junctions());
    let appreciation = Appreciation::new(chart, exits);
    let (opening, style) = (chart.view.clock.turn == 0, chart.style);
    let merits: Vec<f32> = (sites.iter())
        .map(|site| {
            let depth = exits.iter().filter_map(|&exit| chart.roads.distance(site.number, exit));
            let cramped = setup.ground.is_on_edge(site.at)
                || setup.ground.bridges().iter().any(|bridge| bridge.carries(site.at));
            let whim =
                if opening { dice.between(1.0 - style.caprice, 1.0 + style.caprice) } else { 1.0 };
            let room = 1.0 + style.depth * depth.reduce(Inches::min).unwrap_or_default().0;
            whim * if cramped { style.cramped } else { room }
        })
        .collect();

    let mut posts: BTreeMap<_, _> =
        brigades.iter().map(|b| (b.id, chart.expected_post(b))).collect();
    // However unlikely a road is, the last brigade goes there if no other has.
    let is_last = |brigade: &Command| brigades.last().is_some_and(|last| last.id == brigade.id);
    for &brigade in brigades {
        if chart.awaits_courier(brigade.id) {
            notes
                .objectives
                .extend(posts[&brigade.id].map(|post| (brigade.id, Objective::Guard(post))));
            continue;
        }
        let mut guards = vec![0.0; sites.len()];
        for other in brigades.iter().filter(|other| other.id != brigade.id) {
            if let Some(post) = posts[&other.id] {
                guards[chart.index(post)] += strength(other);
            }
        }
        let (leaks, lines) = (appreciation.leaks(&guards), chart.lines(brigade, &Wary));
        let (present, delay) = (posts[&brigade.id], chart.courier_delay(brigade));
        // A battered brigade that has been beaten on the way to its post does not cling to it.
        let repulsed = brigade.state.posture == Posture::Reforming
            && !brigade.state.ahead().is_empty()
            && strength(brigade) < style.battered;
        let worth = |at: usize| {
            let (leak, stays) = (leaks[at], Some(sites[at].number) == present && !repulsed);
            let turns = lines.cost(sites[at].number)? / pace_of(brigade, setup) + delay;
            let lead = leak.turns / leak.strength.max(f32::MIN_POSITIVE) - turns;
            let in_time =
                (style.barely_in_time + 0.4 * lead).clamp(0.02, 1.0) / (1.0 + 0.05 * turns);
            // The small constant picks the nearest post when no enemy can get out at all.
            Some((leak.strength + 1e-3) * merits[at] * if stays { style.new_post } else { in_time })
        };
        let worths = (0..sites.len()).filter_map(|at| Some((sites[at].number, worth(at)?)));
        let best = |a: &(Junction, f32), b: &(Junction, f32)| a.1.total_cmp(&b.1);
        let mut post = worths.clone().max_by(best).map(|(post, _)| post);
        if opening && is_last(brigade) {
            let open = appreciation.open_ways(&guards);
            let unwatched = worths.filter(|&(post, _)| open[chart.index(post)]);
            post = unwatched.max_by(best).map(|(post, _)| post).or(post);
        }

        posts.insert(brigade.id, post);
        notes.objectives.extend(post.map(|post| (brigade.id, Objective::Guard(post))));
    }
}
