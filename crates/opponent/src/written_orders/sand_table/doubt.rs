//! What the marshal cannot know of the enemy's orders, which is diced for in each game.

use galloper_core::{chance::Dice, table::Ranking};

use super::{
    Terms,
    counter::{Counter, State},
    map::Spot,
};

/// The chance that an enemy has other orders than the colonel would give him now: one who has yet to
/// come on, and one who is on the march.
const ENTERS_ELSEWHERE: f32 = 0.7;
const MARCHES_ON: f32 = 0.5;

impl Counter {
    /// An enemy's orders were written earlier, and perhaps by somebody else. So he may come on
    /// anywhere, or march on as he is going.
    pub(super) fn guess_again(&mut self, terms: &Terms, dice: &mut Dice) {
        let (roll, map) = (dice.between(0.0, 1.0), &terms.map);
        match self.state {
            State::Awaited if roll < ENTERS_ELSEWHERE => {
                let Some(&entry) = dice.pick(&terms.entries[self.side]) else { return };
                self.spot = Spot::at(entry);
                self.route = [entry].into_iter().chain(self.route.last().copied()).collect();
            }
            State::Marching if roll < MARCHES_ON => {
                let (next, end) = (self.spot.to, self.post());
                let is_leaving = terms.exits[self.side].contains(&end);
                let exit =
                    terms.exits[self.side].iter().least_by(|&&exit| map.distance(next, exit));
                self.route =
                    [next].into_iter().chain(exit.copied().filter(|_| is_leaving)).collect();
            }
            _ => {}
        }
    }
}
