//! Any legal answer.

use std::f32::consts::TAU;

use bevy_math::Vec2;

use crate::{
    chance::Dice,
    rules::command_cards::{
        Answer, Change, Decks, Field, Move, Orders, Payment, Question, Regiment, Spending, View,
        cheapest, take_from,
    },
    table::{CommandId, Inches, Plot, Point, Side},
};

pub fn answer(view: &View, dice: &mut Dice) -> Answer {
    let Some((side, question)) = Question::in_view(view) else { return Answer::Pass };
    let field = Field::seen_in(view);
    if question.is_for_points() {
        Answer::Spending(spending(&field, side, question, &view.state, dice))
    } else {
        Answer::Orders(orders(&field, side, question, dice))
    }
}

fn coin(dice: &mut Dice) -> bool {
    dice.roll(2) == 1
}

fn bearing(dice: &mut Dice) -> Vec2 {
    Vec2::from_angle(dice.between(0.0, TAU)).normalize()
}

fn somewhere_near(field: &Field, at: Point, dice: &mut Dice) -> Point {
    field.setup.ground.nearest_inside(at + bearing(dice) * dice.between(0.0, 16.0))
}

fn orders(field: &Field, side: Side, question: &Question, dice: &mut Dice) -> Orders {
    let mut orders = Orders::default();
    for unit in field.of_side(side) {
        if question.allows_moves() && coin(dice) {
            orders.moves.push(wander(field, unit, dice));
        } else if question.allows_fire() {
            let shots: Vec<_> = field.shots(unit).collect();
            orders.targets.extend(dice.pick(&shots).map(|shot| (unit.id, shot.target)));
        }
    }
    if question.allows_moves() {
        for (corps, at) in field.commanders(side) {
            let to = somewhere_near(field, at, dice);
            let is_easy =
                field.setup.ground.bears_rider(to) && !field.setup.ground.river_between(at, to);
            orders.rides.extend((is_easy && dice.d6() == 1).then_some((corps, to)));
        }
        orders.officers = postings(field, side, dice);
    }
    orders
}

/// At the nearest enemy, or anywhere.
fn wander(field: &Field, unit: &Regiment, dice: &mut Dice) -> Move {
    let enemy = field.nearest_enemy(unit.side, &unit.body).filter(|_| dice.roll(3) == 1);
    let to = enemy.map_or_else(
        || somewhere_near(field, unit.body.centre(), dice),
        |(enemy, _)| enemy.body.centre(),
    );
    let change = (dice.d6() == 1).then(|| Change { is_first: coin(dice), facing: bearing(dice) });
    Move { unit: unit.id, plot: Plot::to(to, None), change, keep_off: Inches::ZERO }
}

fn postings(field: &Field, side: Side, dice: &mut Dice) -> Vec<CommandId> {
    let vacancies: Vec<CommandId> = field.vacancies(side, &[]).map(|brigade| brigade.id).collect();
    Vec::from_iter(dice.pick(&vacancies).copied().filter(|_| coin(dice)))
}

fn spending(
    field: &Field,
    side: Side,
    question: &Question,
    decks: &Decks,
    dice: &mut Dice,
) -> Spending {
    let mut spending = Spending::default();
    if let Question::Replenish(_) = question {
        spending.officers = postings(field, side, dice);
    }
    for unit in field.concerned(side, question, decks) {
        let corps = field.paymaster(unit);
        let mut hand = field.corps(corps).map(|corps| corps.hand.clone()).unwrap_or_default();
        for earlier in spending.payments.iter().filter(|payment| payment.corps == corps) {
            take_from(&mut hand, &earlier.cards);
        }
        let Some(cards) = cheapest(&hand, question.price(field.values())).filter(|_| coin(dice))
        else {
            continue;
        };
        let enemy = field.opponents(unit).next().filter(|_| matches!(question, Question::Press(_)));
        spending.payments.push(Payment { corps, cards, on: vec![enemy.unwrap_or(unit).id] });
        if spending.check(field, side, question, decks).is_err() {
            spending.payments.pop();
        }
    }
    spending
}
