//! Breaking out: pick a main effort, find the cheapest way through, and gang up on what bars it.

use std::collections::BTreeMap;

use super::{
    Command, Notes, Objective,
    chart::{Chart, Tolls, strength},
};
use crate::{
    chance::Dice,
    rules::written_orders::Posture,
    table::{CommandId, Inches, Junction},
};

/// Beating an ordinary brigade in position takes about as long as marching this far.
const A_FIGHT: Inches = Inches(60.0);
/// What a column adds to a leg for those behind it.
const A_COLUMN: Inches = Inches(0.8);
/// Queueing to come on costs more, for the whole column waits its turn.
const A_QUEUE: Inches = Inches(6.0);
/// The most that first orders will go out of their way to leave by the chosen road.
const MAIN_EFFORT: [f32; 2] = [10.0, 40.0];
/// A new line must save this much to be worth a courier, and the muddle of turning a column.
const WORTH_A_COURIER: Inches = Inches(14.0);

/// The lines that the other brigades are taking, and the enemies that they will meet.
#[derive(Default)]
struct Traffic {
    /// Whether brigades are still choosing their entries.
    opening: bool,
    columns: BTreeMap<[Junction; 2], f32>,
    attackers: BTreeMap<CommandId, f32>,
}

impl Traffic {
    /// Counts a brigade's line in, or with a `share` of −1 takes it out again.
    fn add(&mut self, line: &[Junction], share: f32, chart: &Chart) {
        let froms = [None].into_iter().chain(line.iter().copied().map(Some));
        for (from, &to) in froms.zip(line) {
            *self.columns.entry([from.unwrap_or(to), to]).or_default() += share;
            for enemy in chart.met(from, to) {
                *self.attackers.entry(enemy.id).or_default() += share;
            }
        }
    }
}

impl Tolls for Traffic {
    fn leg(&self, leg: [Junction; 2]) -> Inches {
        let each = match leg {
            [from, to] if from != to => A_COLUMN,
            _ if self.opening => A_QUEUE,
            _ => Inches::ZERO,
        };
        each * self.columns.get(&leg).copied().unwrap_or(0.0)
    }

    /// An enemy costs less the more friends attack him, and less again if caught on the march.
    fn enemy(&self, enemy: &Command) -> Inches {
        let friends = self.attackers.get(&enemy.id).copied().unwrap_or(0.0).clamp(0.0, 2.0);
        let ready = if enemy.standing.posture == Posture::Holding { 1.0 } else { 0.7 };
        A_FIGHT * (strength(enemy) * ready / (1.0 + 0.4 * friends))
    }
}

/// Gives each of `brigades` a line to one of the exits. Returns those that can reach none.
pub fn plan<'a>(
    brigades: Vec<&'a Command>,
    exits: &[Junction],
    chart: &Chart<'a>,
    notes: &mut Notes,
    dice: &mut Dice,
) -> Vec<&'a Command> {
    let opening = chart.view.clock.turn == 0;
    let main_effort = dice.pick(exits).copied().filter(|_| opening);
    let detour = Inches(dice.between(MAIN_EFFORT[0], MAIN_EFFORT[1]));
    let mut traffic = Traffic { opening, ..Traffic::default() };
    brigades.iter().for_each(|brigade| traffic.add(chart.expected_line(brigade), 1.0, chart));

    let mut stranded = Vec::new();
    for brigade in brigades {
        let present = chart.expected_line(brigade);
        traffic.add(present, -1.0, chart);
        let lines = chart.lines(brigade, &traffic);
        let aside =
            |exit| if main_effort.is_some_and(|main| main != exit) { detour } else { Inches::ZERO };
        let costs = exits.iter().filter_map(|&exit| Some((exit, lines.cost(exit)? + aside(exit))));
        let Some((exit, cost)) = costs.min_by(|a, b| a.1.0.total_cmp(&b.1.0)) else {
            stranded.push(brigade);
            continue;
        };
        let heads_out = present.last().is_some_and(|last| exits.contains(last));
        let margin =
            WORTH_A_COURIER + brigade.pace(&chart.view.setup) * chart.courier_delay(brigade);
        let as_good =
            || chart.cost(brigade, present, &traffic).is_some_and(|now| now <= cost + margin);
        let keeps = heads_out && (chart.awaits_courier(brigade.id) || as_good());
        let line = if keeps { present.to_vec() } else { lines.to(exit) };
        traffic.add(&line, 1.0, chart);
        notes.objectives.insert(brigade.id, Objective::BreakOut(line));
    }
    stranded
}
