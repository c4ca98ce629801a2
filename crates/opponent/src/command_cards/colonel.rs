//! The colonel: he gives each brigade a mission, each unit its move or its target, and keeps his
//! Command Points for the units that need them.

use std::collections::{BTreeMap, BTreeSet};

use galloper_core::{
    table::{PerSide, Ranking, Side, UnitId},
    umpire::Losses,
};
use galloper_rules::{
    command_cards::{
        Action, Answer, BEST_STATUS, Cp, Decks, Field, Orders, Question, Regiment, Shot, Spending,
        Traffic, View,
    },
    common::{
        list,
        marching::{Drill, March, Marches},
    },
};

use super::{
    Brief, plan::Notes, purse::Purse, sites::Sites, staff, style::Style, tactics::Tactics,
};
use crate::{doctrine::Style as _, fieldcraft::gist};

/// How urgent a task is.
const SENT: f32 = 0.6;

/// The share of its appeal that a target keeps when nothing is at stake on it.
const SPENT: f32 = 0.1;

pub fn answer(view: &View, brief: Brief, notes: &mut Notes) -> Answer {
    let Some((side, question)) = view.asked() else { return Answer::Pass };
    // The marshal thins a garrison out only because he has the whole army in hand.
    let garrison = brief.delegates.map_or(brief.style.garrison, |_| Style::COLONEL.garrison);
    let brief = Brief { style: Style { garrison, ..brief.style }, ..brief };
    let (field, style) = (Field::seen_in(view), brief.style);
    if question.is_for_points() {
        let losses =
            Side::BOTH.map(|side| Losses::of(side, &view.forces, &view.setup).out_of_the_fight());
        let payments =
            Purse { field: &field, decks: &view.state, side, losses, style }.payments(question);
        let may_post = matches!(question, Question::Replenish(_));
        let officers = if may_post { staff::postings(&field, side) } else { Vec::new() };
        return Answer::Spending(Spending { payments, officers });
    }
    let (shots, mut orders) = (targets(&field, brief), Orders::default());
    if question.allows_moves() {
        notes.revise(view, &field, brief);
        let drill = Drill::new(
            &field,
            &[],
            &marches(&field, brief, notes, &shots, (question, &view.state)),
        );
        orders.moves = drill.moves(&field);
        // A player who delegates keeps his commander and his reserve officers.
        if brief.delegates.is_none() && question.allows_rides() {
            orders.rides = style.discretion.rides(&drill.traffic.field, side, &view.state);
            orders.officers = staff::postings(&field, side);
        }
    }
    if question.allows_fire() {
        let moving = BTreeSet::from_iter(orders.moves.iter().map(|order| order.unit));
        let stays = |unit: &&Regiment| brief.covers(unit.command) && !moving.contains(&unit.id);
        let firing = field.of_side(side).filter(stays).filter_map(|unit| shots.get(&unit.id));
        orders.targets = firing.map(|shot| (shot.firer, shot.target)).collect();
    }
    Answer::Orders(orders)
}

/// What an answer comes to and why, as a clause.
pub fn reason(view: &View, answer: &Answer) -> String {
    let field = Field::seen_in(view);
    match (answer, view.asked()) {
        (Answer::Orders(orders), Some((_, question))) if question.allows_moves() => {
            gist(&field, &orders.moves)
        }
        (Answer::Orders(_), _) => {
            "fire where it may finish a unit, clear an objective, or add to a friend's".to_owned()
        }
        (Answer::Spending(Spending { payments, .. }), _) if !payments.is_empty() => {
            let points: Cp = payments.iter().flat_map(|payment| &payment.cards).sum();
            let mut names = Vec::from_iter(
                payments.iter().flat_map(|it| &it.on).map(|&id| field.unit_name(id)),
            );
            names.dedup();
            format!(
                "spend {points} on {}, where it is worth more stands than it is likely to be later",
                list(names)
            )
        }
        _ => "keep the cards, which should save more stands later".to_owned(),
    }
}

/// Fire goes where it may finish a unit, clear an objective, or add to a friend's.
fn targets(field: &Field, Brief { side, style, .. }: Brief) -> BTreeMap<UnitId, Shot> {
    let (mut chosen, mut firing_on) = (BTreeMap::new(), BTreeMap::<UnitId, u8>::new());
    for unit in field.of_side(side) {
        let appeal = |shot: &Shot| {
            let target = field.regiment(shot.target)?;
            let mut objectives = field.setup.victory.objectives.iter();
            let is_vital = objectives.any(|objective| objective.has(&target.body));
            let others = firing_on.get(&shot.target).map_or(0, |&others| others.min(3));
            let stakes = style.stakes_on(field, target);
            let frailty = -2.0
                + style.opportunism * (stakes - 1.0)
                + style.frailty * (5.0 - f32::from(target.stands()))
                + style.low_status * f32::from(BEST_STATUS - field.status_of(target));
            let chance = f32::from(shot.only_on.unwrap_or(10)) / 10.0;
            let cards = f32::from(shot.cards) * chance * if shot.may_escape { 0.5 } else { 1.0 };
            let worth = 10.0
                + frailty
                + style.massing * f32::from(others)
                + if is_vital { 2.0 } else { 0.0 };
            // A large regiment is worth little, but never so little that a worse shot at it is better.
            let worth = if worth < 1.0 { 1.0 / (2.0 - worth) } else { worth };
            Some(cards * worth * if stakes > 0.0 { 1.0 } else { SPENT })
        };
        if let Some(shot) = field.shots(unit).most_by(appeal) {
            let others = firing_on.entry(shot.target).or_default();
            *others = others.saturating_add(1);
            chosen.insert(unit.id, shot);
        }
    }
    chosen
}

/// Those nearest the enemy choose their ground first.
fn marches(
    field: &Field,
    brief: Brief,
    notes: &Notes,
    shots: &BTreeMap<UnitId, Shot>,
    (question, decks): (&Question, &Decks),
) -> Marches {
    let Brief { side, style, .. } = brief;
    let units = field
        .of_side(side)
        .filter(|unit| brief.covers(unit.command) && question.takes_in(unit, field));
    let mut units: Vec<(f32, &Regiment)> =
        units.map(|unit| (field.gap_to_enemy(side, &unit.body).0, unit)).collect();
    units.sort_by(|a, b| a.0.total_cmp(&b.0));
    let sites = Sites::new(field, side, style, shots.values().copied());
    let volleys = PerSide::from_fn(|side| {
        let due = 1.0 + style.card_counting * (volleys_due(decks, side) - 1.0);
        due.max(0.0) * (1.0 + style.point_counting * want_of_points(field, side.enemy()))
    });
    let mut tactics = Tactics {
        field,
        side,
        style,
        volleys,
        sites,
        posts: notes.posts(field, &style),
        attacks: Traffic::new(field.clone()),
    };
    let marches = units.into_iter().filter_map(|(_, unit)| {
        let has_shot = shots.contains_key(&unit.id);

        // A command that has been sent somewhere does not hang back.
        tactics.style =
            if brief.tasks.contains_key(&unit.command) { style.pressed(SENT) } else { style };
        if let Some(&manner) = brief.manners.get(&unit.id).filter(|_| !question.allows_fire()) {
            return Some((unit.id, tactics.in_manner(unit, manner)?));
        }
        let march =
            tactics.of(unit, notes.missions[&unit.command], has_shot, question.allows_fire())?;
        // A shot is not given up for a shuffle.
        let is_shuffle =
            matches!(march, March::To { at, .. } if at.distance(unit.body.centre()) < 2.0);
        (!(has_shot && question.allows_fire() && is_shuffle)).then_some((unit.id, march))
    });
    marches.collect()
}

/// How much emptier than usual a side's hands are, as a share of a full one.
fn want_of_points(field: &Field, side: Side) -> f32 {
    /// More cards than this make no odds, whatever the limit is.
    const FULL: usize = 7;
    const USUAL: f32 = 0.4;
    let hands = field.corps_of(side).map(|(_, corps)| corps.hand.len().min(FULL));
    let (cards, room) = hands.fold((0, 0), |(cards, room), held| (cards + held, room + FULL));
    USUAL - cards as f32 / room.max(1) as f32
}

/// How many Fire cards a side can expect before the next Halt, as a share of what it could from a
/// whole deck.
fn volleys_due(decks: &Decks, side: Side) -> f32 {
    let usual = volleys_before_a_halt(decks.action.cards().into_iter(), side);
    let is_last = decks.action.unseen().all(|card| card != Action::Halt);
    volleys_before_a_halt(decks.action.unseen(), side) / usual.max(f32::MIN_POSITIVE)
        + f32::from(is_last)
}

/// Each of a side's Fire cards comes out unless it lies after a Halt.
pub fn volleys_before_a_halt(cards: impl Iterator<Item = Action>, side: Side) -> f32 {
    let (mut fires, mut halts) = (0.0, 0.0);
    for card in cards {
        fires += f32::from(card == Action::Fire(side) || card == Action::MoveOrFire(side));
        halts += f32::from(card == Action::Halt);
    }
    fires / (halts + 1.0)
}
