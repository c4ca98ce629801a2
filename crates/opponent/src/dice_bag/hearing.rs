//! Whom the colonel hears for each die. In a small army that is every commander. In a large one he
//! remembers what each had to offer, and hears again only the one who promises most.

use std::collections::BTreeMap;

use galloper_core::table::{CommandId, Ranking};
use serde::{Deserialize, Serialize};

/// An army with more commanders than this is a large one.
pub const MOST_HEARD_AT_ONCE: usize = 8;

/// An order is good enough if it is worth this share of what another commander last offered.
const GOOD_ENOUGH: f32 = 0.7;

/// A commander's next order is thought to be worth this share of the one that he has just given.
const SECOND_BEST: f32 = 0.5;

/// A small army has none.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Notes {
    #[serde(skip_serializing_if = "Option::is_none")]
    turn: Option<u16>,
    /// What each commander's best order was worth when he was last heard in that turn.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    offers: BTreeMap<CommandId, f32>,
}

impl Notes {
    /// The order for one die. `hear` gives the best of one of those who are `able` to use it.
    pub fn choose<Order>(
        &mut self,
        turn: u16,
        able: &[CommandId],
        mut hear: impl FnMut(CommandId) -> Option<(Order, f32)>,
    ) -> Option<Order> {
        if self.turn != Some(turn) {
            *self = Self { turn: Some(turn), offers: BTreeMap::new() };
        }
        let mut unheard = able.to_vec();
        let mut best: Option<(CommandId, Order, f32)> = None;
        while let Some(index) = (0..unheard.len()).most_by(|&index| self.promise(unheard[index])) {
            let id = unheard.remove(index);
            let promise = self.promise(id);
            if best.as_ref().is_some_and(|&(.., worth)| worth >= promise * GOOD_ENOUGH) {
                break;
            }
            match hear(id) {
                Some((order, worth)) => {
                    self.offers.insert(id, worth);
                    if best.as_ref().is_none_or(|&(.., most)| worth > most) {
                        best = Some((id, order, worth));
                    }
                }
                // Those who had nothing to offer are asked again in turn, one for each spare die.
                None => {
                    self.offers.insert(id, promise.min(0.0) - 1.0);
                    if promise < 0.0 {
                        break;
                    }
                }
            }
        }
        let (id, order, worth) = best?;
        self.offers.insert(id, worth * SECOND_BEST);
        Some(order)
    }

    fn promise(&self, id: CommandId) -> f32 {
        self.offers.get(&id).copied().unwrap_or(f32::INFINITY)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Who is given the die, and who is heard, when commanders' orders are worth so much.
    fn die(notes: &mut Notes, turn: u16, worths: &[f32]) -> (Option<u32>, Vec<u32>) {
        let (able, mut heard) = (Vec::from_iter((0..worths.len() as u32).map(CommandId)), vec![]);
        let chosen = notes.choose(turn, &able, |id| {
            heard.push(id.0);
            Some((id.0, worths[id.index()])).filter(|&(_, worth)| worth > 0.0)
        });
        (chosen, heard)
    }

    #[test]
    fn all_are_heard_for_the_first_die_of_a_turn_and_then_only_the_most_promising() {
        let notes = &mut Notes::default();
        assert_eq!(die(notes, 1, &[1.0, 4.0, 3.0]), (Some(1), vec![0, 1, 2]));
        assert_eq!(die(notes, 1, &[1.0, 2.0, 3.0]), (Some(2), vec![2]));
        assert_eq!(die(notes, 2, &[5.0, 2.0, 1.0]), (Some(0), vec![0, 1, 2]));
    }

    #[test]
    fn one_whose_chance_has_gone_gives_way_to_the_next() {
        let notes = &mut Notes::default();
        die(notes, 1, &[1.0, 4.0, 3.0]);
        assert_eq!(die(notes, 1, &[1.0, 2.0, 0.2]), (Some(1), vec![2, 1]));
    }

    #[test]
    fn spare_dice_go_round_those_who_had_nothing_to_offer() {
        let notes = &mut Notes::default();
        die(notes, 1, &[0.0, 0.0]);
        assert_eq!(die(notes, 1, &[0.0, 1.0]), (None, vec![0]));
        assert_eq!(die(notes, 1, &[0.0, 1.0]), (Some(1), vec![1]));
    }
}
