//! Paying Command Points: in whole cards, with no change.

use galloper_core::table::{CommandId, UnitId};
use serde::{Deserialize, Serialize};

use super::{Answer, Cp, Field, Spending, Umpire};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Payment {
    pub corps: CommandId,
    pub cards: Vec<Cp>,
    /// A unit for each Casualty Card that it cancels or adds, or else the one unit whose morale it
    /// helps.
    pub on: Vec<UnitId>,
}

impl Payment {
    pub fn points(&self) -> Cp {
        self.cards.iter().sum()
    }
}

/// The cards of a hand that meet a price with the least wasted, if any do. Of two such sets it is
/// the one with more cards, which leaves more room in the hand.
pub fn cheapest(hand: &[Cp], price: Cp) -> Option<Vec<Cp>> {
    // For each total, the most cards that make it.
    let mut totals: Vec<Option<Vec<Cp>>> = vec![None; usize::from(hand.iter().sum::<Cp>().0) + 1];
    totals[0] = Some(Vec::new());
    for &card in hand {
        for total in (usize::from(card.0)..totals.len()).rev() {
            let Some(rest) = &totals[total - usize::from(card.0)] else { continue };
            if totals[total].as_ref().is_none_or(|best| best.len() <= rest.len()) {
                totals[total] = Some([&rest[..], &[card]].concat());
            }
        }
    }
    totals.into_iter().skip(price.0.into()).flatten().next()
}

/// Takes cards out of a hand, and says whether they were all in it.
pub fn take_from(hand: &mut Vec<Cp>, cards: &[Cp]) -> bool {
    cards.iter().all(|card| {
        hand.iter().position(|held| held == card).map(|index| hand.remove(index)).is_some()
    })
}

impl Spending {
    /// The answer to the step in hand, or nothing if the side was not asked.
    pub(super) fn taken_from(umpire: &mut Umpire) -> Self {
        match umpire.take_answer() {
            Some(Answer::Spending(spending)) => spending,
            _ => Self::default(),
        }
    }
}

impl Field {
    pub(super) fn pay(&mut self, payment: &Payment) {
        let corps = self.corps_mut(payment.corps);
        take_from(&mut corps.hand, &payment.cards);
        for &card in &payment.cards {
            corps.deck.discard(card);
        }
    }
}
