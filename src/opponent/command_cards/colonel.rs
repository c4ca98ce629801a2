//! The colonel: he gives each brigade a mission, each unit its move or its target, and keeps his
//! Command Points for the units that need them.

use std::collections::BTreeMap;

use super::{plan::Notes, purse::Purse, sites::Sites, staff, tactics::Tactics};
use crate::{
    rules::command_cards::{
        Answer, Field, Orders, Question, Regiment, Shot, Spending, Traffic, View,
    },
    rules::common::marching::{Drill, March, Marches},
    table::{Ranking, Side, UnitId},
    umpire::Losses,
};

pub fn answer(view: &View, notes: &mut Notes) -> Answer {
    let Some((side, question)) = view.asked() else { return Answer::Pass };
    let field = Field::seen_in(view);
    if question.is_for_points() {
        let losses = Side::BOTH.map(|side| Losses::of(side, &view.forces, &view.setup));
        let payments = Purse { field: &field, decks: &view.state, side, losses }.payments(question);
        let may_post = matches!(question, Question::Replenish(_));
        let officers = if may_post { staff::postings(&field, side) } else { Vec::new() };
        return Answer::Spending(Spending { payments, officers });
    }
    let (shots, mut orders) = (targets(&field, side), Orders::default());
    if question.allows_moves() {
        notes.revise(view, &field, side);
        let drill = Drill::new(&field, &[], &marches(&field, side, notes, &shots, question));
        orders.moves = drill.moves(&field);
        orders.rides = staff::rides(&drill.traffic.field, side);
        orders.officers = staff::postings(&field, side);
    }
    if question.allows_fire() {
        let firing =
            shots.values().filter(|shot| orders.moves.iter().all(|order| order.unit != shot.firer));
        orders.targets = firing.map(|shot| (shot.firer, shot.target)).collect();
    }
    Answer::Orders(orders)
}

/// Fire goes where it may finish a unit, clear an objective, or add to a friend's.
fn targets(field: &Field, side: Side) -> BTreeMap<UnitId, Shot> {
    let mut chosen: BTreeMap<UnitId, Shot> = BTreeMap::new();
    for unit in field.of_side(side) {
        let appeal = |shot: &Shot| {
            let target = field.regiment(shot.target)?;
            let mut objectives = field.setup.victory.objectives.iter();
            let is_vital = objectives.any(|objective| objective.has(&target.body));
            let others = chosen.values().filter(|other| other.target == shot.target).count().min(3);
            let frailty =
                12.0 - f32::from(2 * target.stands()) - f32::from(field.status_of(target));
            let cards = f32::from(shot.cards) * if shot.may_escape { 0.5 } else { 1.0 };
            Some(cards * (10.0 + frailty + others as f32 + if is_vital { 2.0 } else { 0.0 }))
        };
        let best = field.shots(unit).most_by(appeal);
        chosen.extend(best.map(|shot| (unit.id, shot)));
    }
    chosen
}

/// Those nearest the enemy choose their ground first.
fn marches(
    field: &Field,
    side: Side,
    notes: &Notes,
    shots: &BTreeMap<UnitId, Shot>,
    question: &Question,
) -> Marches {
    let mut units: Vec<(f32, &Regiment)> =
        field.of_side(side).map(|unit| (field.gap_to_enemy(side, &unit.body).0, unit)).collect();
    units.sort_by(|a, b| a.0.total_cmp(&b.0));
    let sites = Sites::new(field, side, shots.values().copied());
    let mut tactics = Tactics { field, side, sites, attacks: Traffic::new(field.clone()) };
    let marches = units.into_iter().filter_map(|(_, unit)| {
        let has_shot = shots.contains_key(&unit.id);
        let march = tactics.of(unit, notes.missions[&unit.command], has_shot)?;
        // A shot is not given up for a shuffle.
        let is_shuffle =
            matches!(march, March::To { at, .. } if at.distance(unit.body.centre()) < 2.0);
        (!(has_shot && question.allows_fire() && is_shuffle)).then_some((unit.id, march))
    });
    marches.collect()
}
