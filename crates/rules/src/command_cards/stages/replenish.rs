//! A Replenish card: each corps draws Command Points and gains reserve officers, and then every
//! unit that has lost stands tests morale.

use std::cmp::Reverse;

use galloper_core::{
    chance::Deck,
    table::{CommandId, Side},
};

use crate::command_cards::{Event, Field, LiveField, Question, Step, Umpire, Values};

impl Values {
    /// The cards and the reserve officers that a corps of this total Status is due.
    pub fn replenishment(&self, status: u16) -> (u16, u16) {
        let cards = status / u16::from(self.status_per_card);
        (cards, self.officers_for(cards))
    }

    fn officers_for(&self, cards: u16) -> u16 {
        cards / u16::from(self.cards_per_officer)
    }
}

/// Each corps starts with one draw of cards.
pub fn first_draw(mut field: LiveField, mut umpire: Umpire) {
    for side in Side::BOTH {
        for corps in field.corps_ids(side) {
            field.corps_mut(corps).deck.shuffle(&mut umpire.dice);
            let status = field.total_status(corps);
            let (due, _) = field.values().replenishment(status);
            let cards = field.draw(corps, due, &mut umpire);
            umpire.announce(side, Event::FirstDraw { corps, status, cards });
        }
    }
    field.tidy_up(&mut umpire);
}

pub fn replenish(mut field: LiveField, mut umpire: Umpire) {
    let &Step::Replenish(side) = umpire.step() else { return };
    for corps in field.corps_ids(side) {
        if field.corps_mut(corps).is_captured {
            umpire.announce(side, Event::Leaderless { corps });
            continue;
        }
        let status = field.total_status(corps);
        let (due, _) = field.values().replenishment(status);
        let cards = field.draw(corps, due, &mut umpire);
        let officers = field.values().officers_for(cards);
        let held = field.corps_mut(corps);
        held.reserve = held.reserve.saturating_add(officers);
        let hand = held.hand.len() as u8;
        umpire.announce(side, Event::Replenished { corps, status, cards, officers, hand });
    }
    umpire.next([Step::Raise(side, Question::Replenish(field.understrength(side)))]);
}

impl Field {
    fn corps_ids(&self, side: Side) -> Vec<CommandId> {
        self.corps_of(side).map(|(leader, _)| leader.id).collect()
    }

    /// Spent cards are shuffled back when the deck runs out. A full hand sheds its lowest. Returns
    /// how many were drawn, which is fewer than `cards` only if the whole deck is in the hand.
    fn draw(&mut self, id: CommandId, cards: u16, umpire: &mut Umpire) -> u16 {
        let Values { hand_limit, hidden_hands, .. } = *self.values();
        let (side, corps) = (self.leader(id).side, self.corps_mut(id));
        let drawn: Vec<_> = (0..cards).map_while(|_| corps.deck.take(&mut umpire.dice)).collect();
        let count = drawn.len() as u16;
        if count == 0 {
            return 0;
        }
        corps.hand.extend(&drawn);
        corps.hand.sort_by_key(|&card| Reverse(card));
        let kept = if hand_limit == 0 { usize::MAX } else { hand_limit.into() };
        let shed = corps.hand.split_off(kept.min(corps.hand.len()));
        let put_away = if hidden_hands { Deck::bury } else { Deck::discard };
        for &card in &shed {
            put_away(&mut corps.deck, card);
        }
        let event = Event::Drew { corps: id, drawn, shed };
        if hidden_hands {
            umpire.confide(side, event)
        } else {
            umpire.announce(side, event)
        }
        count
    }
}
