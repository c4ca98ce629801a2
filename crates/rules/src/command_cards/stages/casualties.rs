//! Casualty Cards: dealt face down, bought off unseen, and then turned up.

use bevy_ecs::system::ResMut;
use galloper_core::table::{Side, UnitId};

use crate::command_cards::{
    Casualty, Decks, Event, LiveField, Question, Spending, Step, Umpire, cards::Dealt,
};

pub fn deal(field: LiveField, mut umpire: Umpire, mut decks: ResMut<Decks>) {
    decks.owed.retain(|&unit| field.regiment(unit).is_some());
    decks.deal(&mut umpire.dice);
    let side_of = |unit: UnitId| field.setup.unit(unit).0.side;
    for pile in decks.dealt.chunk_by(|a, b| a.unit == b.unit) {
        let (unit, cards) = (pile[0].unit, pile.len() as u8);
        umpire.announce(side_of(unit), Event::Dealt { unit, cards });
    }
    let first = field.setup.first;
    let is_hit = |side: &Side| decks.dealt.iter().any(|dealt| side_of(dealt.unit) == *side);
    let owners = [first, first.enemy()].into_iter().filter(is_hit);
    umpire
        .next(owners.map(|side| Step::Raise(side, Question::BuyOff)).chain([Step::TurnCasualties]));
}

/// A unit's cards are cancelled from the top of its pile, and nobody ever sees them.
pub fn buy_off(mut field: LiveField, mut umpire: Umpire, mut decks: ResMut<Decks>) {
    let (side, _) = umpire.question();
    for payment in Spending::taken_from(&mut umpire).payments {
        field.pay(&payment);
        for &unit in &payment.on {
            let top = decks.dealt.iter().rposition(|dealt| dealt.unit == unit);
            let cancelled = decks.dealt.remove(top.expect("the payment has been checked"));
            decks.casualty.bury(cancelled.card);
        }
        umpire.announce(side, Event::BoughtOff(payment));
    }
}

pub fn turn_up(mut field: LiveField, mut umpire: Umpire, mut decks: ResMut<Decks>) {
    for Dealt { unit, card, .. } in std::mem::take(&mut decks.dealt) {
        decks.casualty.discard(card);
        let effects = match card {
            Casualty::FallBack => field.fall_back(unit),
            Casualty::LoseStand => field.lose_stand(unit),
            Casualty::LoseStatus => field.lose_status(unit),
            Casualty::TestMorale => {
                decks.testing.push(unit);
                Vec::new()
            }
        };
        umpire.announce(field.setup.unit(unit).0.side, Event::Casualty { unit, card, effects });
    }
    if decks.owed.is_empty() {
        let (testing, first) = (std::mem::take(&mut decks.testing), field.setup.first);
        let tests = [first, first.enemy()].map(|side| {
            let units = field.of_side(side).map(|unit| unit.id).filter(|id| testing.contains(id));
            (side, units.collect::<Vec<_>>())
        });
        let tests = tests.into_iter().filter(|(_, units)| !units.is_empty());
        umpire.next(tests.map(|(side, units)| Step::Raise(side, Question::Morale(units))));
    } else {
        umpire.next([Step::Deal]);
    }
    field.tidy_up(&mut umpire);
}
