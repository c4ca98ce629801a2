//! A Replenish card: each corps draws Command Points and gains reserve officers, and then every
//! unit that has lost stands tests morale.

use std::cmp::Reverse;

use super::{Event, Field, Pieces, Question, Step, Umpire, Values};
use crate::table::{CommandId, Side};

impl Values {
    /// The cards and the reserve officers that a corps of this total Status is due.
    pub fn replenishment(&self, status: u16) -> (u16, u16) {
        let cards = status / u16::from(self.status_per_card);
        (cards, cards / u16::from(self.cards_per_officer))
    }
}

/// Each corps starts with one draw of cards.
pub fn first_draw(mut umpire: Umpire, mut pieces: Pieces) {
    let mut field = Field::lift(&umpire, &pieces);
    for side in Side::BOTH {
        for corps in field.corps_ids(side) {
            field.corps_mut(corps).deck.shuffle(&mut umpire.dice);
            let status = field.total_status(corps);
            let (cards, _) = field.values().replenishment(status);
            umpire.announce(side, Event::FirstDraw { corps, status, cards });
            field.draw(corps, cards, &mut umpire);
        }
    }
    field.close(&mut umpire, &mut pieces);
}

pub fn replenish(mut umpire: Umpire, mut pieces: Pieces) {
    let &Step::Replenish(side) = umpire.step() else { return };
    let mut field = Field::lift(&umpire, &pieces);
    for corps in field.corps_ids(side) {
        if field.corps_mut(corps).is_captured {
            umpire.announce(side, Event::Leaderless { corps });
            continue;
        }
        let status = field.total_status(corps);
        let (cards, officers) = field.values().replenishment(status);
        field.draw(corps, cards, &mut umpire);
        let held = field.corps_mut(corps);
        held.reserve = held.reserve.saturating_add(officers);
        let hand = held.hand.len() as u8;
        umpire.announce(side, Event::Replenished { corps, status, cards, officers, hand });
    }
    umpire.next([Step::Raise(side, Question::Replenish(field.understrength(side)))]);
    field.put_back(&mut pieces);
}

impl Field {
    fn corps_ids(&self, side: Side) -> Vec<CommandId> {
        self.corps_of(side).map(|(leader, _)| leader.id).collect()
    }

    /// Spent cards are shuffled back when the deck runs out. A full hand sheds its lowest.
    fn draw(&mut self, id: CommandId, cards: u16, umpire: &mut Umpire) {
        let Values { hand_limit, hidden_hands, .. } = *self.values();
        let (side, corps) = (self.leader(id).side, self.corps_mut(id));
        let drawn: Vec<_> = (0..cards).map_while(|_| corps.deck.take(&mut umpire.dice)).collect();
        if drawn.is_empty() {
            return;
        }
        corps.hand.extend(&drawn);
        corps.hand.sort_by_key(|&card| Reverse(card));
        let kept = if hand_limit == 0 { usize::MAX } else { hand_limit.into() };
        let shed = corps.hand.split_off(kept.min(corps.hand.len()));
        shed.iter().for_each(|&card| corps.deck.discard(card));
        let event = Event::Drew { corps: id, drawn, shed };
        if hidden_hands { umpire.confide(side, event) } else { umpire.announce(side, event) }
    }
}
