//! Command Cards, as the suite needs to know it.

use galloper_core::{
    chance::Dice,
    table::{CommandId, Side},
    umpire::Snapshot,
};
use galloper_rules::command_cards::{
    Answer, CommandCards, Field, Orders, Payment, Question, Spending, Values, View, cheapest,
};

use super::Conformant;

impl Conformant for CommandCards {
    fn census(snapshot: &Snapshot<Self>) -> Vec<String> {
        let decks = &snapshot.state;
        let casualties =
            decks.casualty.cards().into_iter().chain(decks.dealt.iter().map(|dealt| dealt.card));
        let mut cards: Vec<String> =
            decks.action.cards().iter().map(|card| format!("{card:?}")).collect();
        cards.extend(casualties.map(|card| format!("{card:?}")));
        for command in &snapshot.forces.commands {
            let points = command
                .state
                .corps
                .iter()
                .flat_map(|corps| [corps.deck.cards(), corps.hand.clone()].concat());
            cards.extend(points.map(|card| format!("{:?}: {card}", command.id)));
        }
        cards.sort();
        cards
    }

    fn change_secrets(snapshot: &mut Snapshot<Self>, side: Side, values: &Values, dice: &mut Dice) {
        let decks = &mut snapshot.state;
        decks.action.shuffle_unseen([], dice);
        decks.casualty.shuffle_unseen(decks.dealt.iter_mut().map(|dealt| &mut dealt.card), dice);
        for command in &mut snapshot.forces.commands {
            let Some(corps) = &mut command.state.corps else { continue };
            corps.deck.shuffle_unseen(
                corps.hand.iter_mut().filter(|_| values.hidden_hands && command.side == side),
                dice,
            );
        }
    }

    /// Passing, each target, an officer for each brigade with room, and one card for each unit that
    /// the hand can pay for.
    fn offered(view: &View) -> Vec<Answer> {
        let ((side, question), field) = (view.asked().unwrap(), Field::seen_in(view));
        let shots = field
            .of_side(side)
            .filter(|_| question.allows_fire())
            .filter_map(|unit| field.shots(unit).last());
        let targets = shots.map(|shot| (shot.firer, shot.target)).collect();
        let may_post = question.allows_moves() || matches!(question, Question::Replenish(_));
        let officers =
            field.vacancies(side, &[]).take(may_post.into()).map(|brigade| brigade.id).collect();
        if !question.is_for_points() {
            return vec![
                Answer::Pass,
                Answer::Orders(Orders { targets, officers, ..Orders::default() }),
            ];
        }
        let payments =
            field.concerned(side, question, &view.state).into_iter().filter_map(|unit| {
                let corps = field.paymaster(unit);
                let cards = cheapest(&field.corps(corps)?.hand, question.price(field.values()))?;
                let enemy =
                    field.opponents(unit).next().filter(|_| matches!(question, Question::Press(_)));
                Some(vec![Payment { corps, cards, on: vec![enemy.unwrap_or(unit).id] }])
            });
        let payments: Vec<_> = payments.collect();
        assert!(
            !payments.is_empty() || !officers.is_empty(),
            "asked {question:?} with nothing to spend"
        );
        let spending =
            |payments| Answer::Spending(Spending { payments, officers: officers.clone() });
        payments.into_iter().chain([Vec::new()]).map(spending).chain([Answer::Pass]).collect()
    }

    fn nonsense() -> Answer {
        Answer::Orders(Orders { officers: vec![CommandId(u32::MAX)], ..Orders::default() })
    }
}
