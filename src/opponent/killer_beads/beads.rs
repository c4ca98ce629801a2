//! The colonel's judgement of the Transfer phase: the beads' cost in stands against the general's.

use crate::{
    rules::killer_beads::{Field, Regiment, Transfer, View},
    table::{CommandId, Ranking, Side},
    umpire::Losses,
};

/// What it costs a division, in stands, to be a bound or two without a general who takes beads.
const DISORDER: f32 = 1.5;
/// What a bead that a unit carries into the next bound will cost, in stands.
const CARRIED: f32 = 0.25;

pub fn transfer(view: &View, field: &Field, side: Side) -> Transfer {
    let (values, losses) = (field.values(), Losses::of(side, &view.forces, &view.setup));
    let limit = view.setup.victory.break_at.map_or(usize::MAX, |at| losses.that_breaks(at));
    // An army can break only once, so near that point his death costs no more than is left.
    let margin = limit.saturating_sub(losses.lost).max(1);
    let worth = margin.min(values.general_worth.into()) as f32 + DISORDER;
    let every = field.every_bead(side);
    let divisions = field.commanders(side).map(|(division, _)| division);
    divisions.flat_map(|division| best(field, division, &every, worth)).collect()
}

/// What so many beads will cost a unit, now and later.
fn cost(field: &Field, unit: &Regiment, beads: u8) -> f32 {
    let loss = field.values().loss(beads, unit.stands());
    let keeps_them = if loss.certain == 0 { loss.risk.odds().against().fraction() } else { 0.0 };
    loss.expected() + keeps_them * CARRIED * f32::from(beads)
}

/// Finds the best way to take each number of beads, and then the best number to take.
fn best(field: &Field, division: CommandId, every: &Transfer, worth: f32) -> Transfer {
    let mut ways: Vec<(f32, Transfer)> = vec![(0.0, Transfer::new())];
    for unit in field.of_command(division) {
        let Some(&beads) = every.get(&unit.id) else { continue };
        let best_way = |total: usize| {
            let option = |taken: u8| {
                let (so_far, transfer) = ways.get(total.checked_sub(taken.into())?)?;
                Some((so_far + cost(field, unit, beads - taken), transfer, taken))
            };
            let (cost, transfer, taken) = (0..=beads).filter_map(option).least_by(|it| it.0)?;
            let own = (taken > 0).then_some((unit.id, taken));
            Some((cost, transfer.clone().into_iter().chain(own).collect()))
        };
        ways = (0..ways.len() + usize::from(beads)).map_while(best_way).collect();
    }
    let (values, untouched) = (field.values(), ways[0].0);
    let total = |(beads, (kept, _)): &(usize, (f32, Transfer))| {
        let risk = values.bead_risk.times(*beads).odds().fraction();
        let if_he_dies = worth + if values.beads_return { untouched } else { *kept };
        risk * if_he_dies + (1.0 - risk) * kept
    };
    ways.into_iter().enumerate().least_by(total).map(|(_, (_, way))| way).unwrap_or_default()
}
